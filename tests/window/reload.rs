//! Saving a level's file while it is open.

use std::fs;

use crate::session::Session;

fn level(name: &str) -> String {
    format!(
        r#"Level(name: "{name}", map: ["P...B...", "........", "P......E"], guards: [(at: (7, 0))])"#
    )
}

#[test]
fn any_kind_of_save_reloads_and_a_broken_one_keeps_the_level() {
    let mut session = Session::new();
    session.write("a.ron", &level("first"));
    session.start("play a.ron");
    session.keys("Prior Left period");
    session.settle_after("tick=1 ");
    let camera = session.pixel(1.0, 1.0);

    session.write("a.ron", &level("in-place"));
    session.settle_after("name=in-place");
    assert_eq!(session.latest("tick"), "1");
    session.write("a.tmp", &level("renamed"));
    fs::rename(session.path("a.tmp"), session.path("a.ron")).unwrap();
    session.settle_after("name=renamed");
    fs::remove_file(session.path("a.ron")).unwrap();
    session.wait_for("refused");
    session.write("a.ron", &level("created"));
    session.settle_after("name=created");

    let before = session.screen();
    session.write("a.ron", &level("broken").replace("map", "mop"));
    session.wait_for("refused");
    session.wait_until("the diagnostic", |session| session.screen() != before);
    session.keys("period");
    session.settle_after("tick=2 ");
    assert_eq!(
        (session.latest("name").as_str(), session.pixel(1.0, 1.0)),
        ("created", camera)
    );
}

#[test]
fn the_entity_count_is_level_after_100_reloads() {
    let mut session = Session::new();
    session.write("a.ron", &level("0"));
    session.start("play a.ron");
    session.settle_after("snapshot");
    let count = session.latest("entities");
    for number in 1..=100 {
        session.write(
            "a.ron",
            &level(&number.to_string()).replace('B', if number % 2 == 0 { "B" } else { "#" }),
        );
        session.wait_for(&format!("name={number}\n"));
    }
    session.settle_after("name=100");
    assert_eq!(session.latest("entities"), count);
}

#[test]
fn touching_the_file_keeps_the_orders() {
    let mut session = Session::new();
    session.write("a.ron", r#"Level(map: ["P......E"], orders: 1)"#);
    session.start("play a.ron");
    session.settle_after("snapshot");
    session.on_tile(4, 0, "click 3 key period");
    session.settle_after("tick=1 ");
    session.output("touch", "a.ron");
    session.output("chmod", "600 a.ron");
    session.xdotool("sleep 1 key period");
    session.settle_after("snapshot");
    assert_eq!(
        [session.latest("tick"), session.latest("moves")],
        ["2", "1"]
    );
}
