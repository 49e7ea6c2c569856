//! Moving AI maps and scenarios.

use braincell::brain::Brain;
use braincell::grid::{Corners, Tile};

use crate::support::*;

pub const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.G.@.\nST.O.\n..W@.\n";
pub const SCENARIO: &str = "version 1\n\
    0\tpit.map\t5\t3\t0\t0\t2\t1\t3.0\n\
    0\tpit.map\t5\t3\t0\t0\t1\t2\t3.0\n\
    0\tpit.map\t5\t3\t1\t1\t0\t0\t1.0\n\
    0\tpit.map\t5\t3\t2\t0\t4\t0\t2.0\n\
    0\tpit.map\t5\t3\t4\t0\t4\t2\t2.0\n";

fn import(map: &str, scenario: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    let ran = folder
        .write("pit.map", map)
        .write("pit.scen", scenario)
        .run("import pit.map --scen pit.scen -o pit.ron");
    (folder, ran)
}

#[test]
fn usable_trips_become_prisoners_and_the_rest_are_counted() {
    let (folder, ran) = import(MAP, SCENARIO);
    assert!(
        [
            "Skipped 3",
            "1: starts or ends on a blocked",
            "1: has no route",
            "1: starts where"
        ]
        .iter()
        .all(|part| ran.out.contains(part)),
        "{}",
        ran.out
    );
    let level = draft(&folder.read("pit.ron"));
    assert_eq!(
        (level.map.join(" ").as_str(), level.brain, level.corners),
        ("...#. .#.#. ..##.", Brain::Veteran, Corners::Strict)
    );
    assert_eq!(
        level
            .prisoners
            .iter()
            .map(|prisoner| prisoner.goal.unwrap())
            .collect::<Vec<_>>(),
        [Tile::new(2, 1), Tile::new(4, 2)]
    );
    folder
        .run("import pit.map -o pit.ron")
        .assert_refused("--force");
}

#[test]
fn the_quirks_of_real_files_change_nothing() {
    let quirky = SCENARIO
        .replace("version 1", "version 1.0")
        .replace('\t', " ")
        .replace("pit.map", "maps/old place/pit.map")
        + "\n\n";
    assert_eq!(
        import(MAP.replace('\n', "\r\n").trim_end(), &quirky)
            .0
            .read("pit.ron"),
        import(MAP, SCENARIO).0.read("pit.ron")
    );
}

#[test]
fn a_truncated_map_and_a_foreign_scenario_are_refused() {
    for (map, scenario, cause) in [
        (&MAP[..MAP.len() - 6], SCENARIO, "truncated"),
        (&MAP[..MAP.len() - 3], SCENARIO, "truncated"),
        (
            MAP,
            &SCENARIO.replace("pit.map\t5", "den.map\t9"),
            "another map",
        ),
    ] {
        let (folder, ran) = import(map, scenario);
        ran.assert_refused(cause);
        assert!(!folder.path("pit.ron").exists());
    }
}
