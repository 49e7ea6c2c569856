//! Making a level.

use crate::session::Session;

#[test]
fn a_level_is_drawn_played_and_saved() {
    let mut session = Session::new();
    session.start("");
    session.keys("ctrl+n");
    session.settle_after("name=My level");
    session.on_tile(10, 4, "key l mousedown 1");
    session.on_tile(10, 8, "mouseup 1");
    session.on_tile(3, 6, "key 1 click 1");
    session.on_tile(23, 6, "key 2 click 1");
    session.keys("e plus plus");
    session.settle_after("outcome=won");
    session.keys("ctrl+s");
    session.settle_after("Save");
    session.xdotool("type mine");
    session.keys("Return");
    session.wait_for("notice Saved");
    assert_eq!(
        session
            .read("mine.ron")
            .matches("#.........#............")
            .count(),
        5
    );
    assert_eq!(session.run("mine.ron", "outcome"), "won");
}

#[test]
fn unsaved_work_outlives_a_change_on_disk_and_a_quit() {
    let (mut session, level) = (Session::new(), "// mine\r\nLevel(map: [\"P......E\"])\r\n");
    session.write("a.ron", level);
    session.start("play a.ron");
    session.keys("e");
    session.settle_after("ToggleEditor");
    session.on_tile(3, 0, "click 1");
    session.settle_after("Release");
    session.keys("ctrl+q");
    session.settle_after("Quit");
    assert!(!session.has_quit());
    session.keys("Escape");
    session.settle_after("Back");

    session.write("a.ron", &level.replace("mine", "theirs"));
    session.wait_for("file changed");
    // "Keep my changes", and then "Cancel" when asked to replace theirs.
    session.keys("Return ctrl+s Return");
    session.settle_after("Save");
    assert_eq!(session.read("a.ron"), level.replace("mine", "theirs"));

    session.write("a.ron", level);
    session.wait_for("file changed");
    session.keys("ctrl+q Return");
    session.wait_until("the end", Session::has_quit);
    assert_eq!(session.read("a.ron"), level.replace("P...", "P..#"));
}

#[test]
fn a_test_finds_a_win_that_sets_par_and_can_be_watched() {
    let mut session = Session::new();
    let level = r#"Level(map: ["...E"], prisoners: [(at: (0, 0), waits: true)])"#;
    session.write("a.ron", level);
    session.start("play a.ron");
    session.keys("e s");
    session.wait_for("tested Won in 0 moves and 3 ticks");
    session.press("Par from this win");
    session.wait_for("notice Par is");
    session.keys("ctrl+s s");
    session.wait_for("tested Won");
    session.press("Watch it");
    session.wait_for("finished won");
    assert!(session.read("a.ron").contains("moves: 0"));
}

#[test]
fn edits_outlive_a_kill() {
    let mut session = Session::new();
    session.write("a.ron", r#"Level(map: ["P......E"])"#);
    session.start("play a.ron");
    session.keys("e");
    session.settle_after("ToggleEditor");
    session.on_tile(3, 0, "click 1");
    session.wait_for("recovery copy written");

    // This kills the first game.
    session.start("");
    session.press("Restore them");
    session.settle_after("snapshot");
    session.keys("ctrl+s");
    session.wait_for("notice Saved");
    assert_eq!(session.read("a.ron"), r#"Level(map: ["P..#...E"])"#);
}
