//! Playing.

use crate::session::Session;

#[test]
fn level_1_is_won_from_the_title_screen_and_opens_level_2_for_good() {
    let mut session = Session::new();
    session.start("");
    session.press("Levels and crowds");
    session.press("02-the-u");
    session.keys("Escape Return");
    session.settle_after("name=First steps");
    assert!(
        !session.log().contains("name=The U"),
        "level 2 was open from the start"
    );
    session.on_tile(2, 2, "click 1");
    session.on_tile(19, 5, "click 3 key space");
    session.settle_after("outcome=won");
    session.keys("ctrl+q");
    session.wait_until("the end", Session::has_quit);
    assert!(
        session
            .read("data/braincell/progress.ron")
            .contains(r#""01-first-steps": 3"#)
    );

    session.start("");
    session.press("Levels and crowds");
    session.press("02-the-u");
    session.wait_for("name=The U");
}

#[test]
fn a_win_by_single_steps_shows_its_card() {
    let mut session = Session::new();
    session.start("play 01-first-steps");
    session.keys(&format!("g {}", "period ".repeat(40)));
    session.settle_after("outcome=won");
    session.keys("Return");
    session.wait_for("name=The U");
}

#[test]
fn progress_that_cannot_be_saved_does_not_stop_play() {
    let mut session = Session::new();
    session.write("data", "a file where the folder should be");
    session.start("play 01-first-steps");
    session.keys("g plus plus space");
    session.settle_after("notice Progress cannot be saved");
    session.keys("Return");
    session.wait_for("name=The U");
}

#[test]
fn the_window_ends_on_the_digest_of_run_at_any_speed() {
    let mut session = Session::new();
    let level = r#"Level(map: ["..........", "....#.....", "....#.....", ".........."], brain: Veteran,
        crowds: [(count: 5, from: ((0, 0), (2, 3)), to: ((7, 0), (9, 3))), (count: 1, from: ((7, 0), (9, 3)), to: ((0, 0), (0, 0)), brain: Scan)])"#;
    session.write("a.ron", level);
    for faster in [0, 3, 9] {
        session.start("play a.ron");
        session.keys(&format!("{} space", "plus ".repeat(faster)));
        session.settle_after("outcome=won");
        assert_eq!(session.latest("digest"), session.run("a.ron", "digest"));
    }
}

#[test]
fn one_key_is_one_action_and_rewinding_is_exact() {
    let mut session = Session::new();
    session.start("play crowd --tick 30");
    session.settle_after("tick=30 ");
    for (keys, tick) in [
        ("period period period", 33),
        ("plus plus plus plus plus plus period", 34),
        ("comma comma", 32),
        ("z z z", 14),
    ] {
        session.keys(&format!("--delay 0 {keys}"));
        session.settle_after(&format!("tick={tick} "));
        assert_eq!(
            session.latest("digest"),
            session.run(&format!("crowd --ticks {tick}"), "digest"),
            "{keys}"
        );
    }
}

#[test]
fn a_saved_replay_does_what_the_attempt_did() {
    let mut session = Session::new();
    session.start("play 02-the-u");
    session.settle_after("snapshot");
    session.on_tile(4, 4, "mousedown 1");
    session.on_tile(7, 8, "mouseup 1");
    session.on_tile(
        14,
        10,
        "keydown shift click 3 keyup shift key plus plus space",
    );
    session.settle_after("outcome=won");
    session.keys("F5");
    session.settle_after("notice Saved");
    assert_eq!(
        session.run(
            "02-the-u --replay data/braincell/replays/02-the-u-1.replay.ron",
            "digest"
        ),
        session.latest("digest")
    );
}

#[test]
fn with_no_graphics_adapter_the_game_says_so() {
    let session = Session::new();
    let output = session
        .braincell("play yard")
        .env("VK_ICD_FILENAMES", "none")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2)
            && said.contains("no graphics adapter")
            && !said.contains("panic"),
        "{said}"
    );
}
