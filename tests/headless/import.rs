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

#[test]
fn the_dialects_of_other_projects_give_the_same_level() {
    let clean = import(MAP, SCENARIO).0.read("pit.ron");
    let lacam = SCENARIO
        .replace("version 1\n", "")
        .replace("pit.map\t5\t3", "pit.map\t0\t0")
        .replace("3.0", "0");
    let renamed = SCENARIO.replace("pit.map", "original.map");
    for (map, scenario) in [
        (MAP.replace('G', "E").as_str(), SCENARIO),
        (MAP, &lacam),
        (MAP, &renamed),
    ] {
        let (folder, ran) = import(map, scenario);
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert_eq!(folder.read("pit.ron"), clean);
    }
}

#[test]
fn warthogs_scenarios_and_those_that_mostly_miss_the_floor_are_refused() {
    let warthog = SCENARIO.replace("version 1", "version 2");
    import(MAP, &warthog).1.assert_refused("Warthog");
    let foreign = "0 den.map 5 3 1 1 0 0 1\n0 den.map 5 3 0 0 0 1 1\n";
    import(MAP, foreign).1.assert_refused("another map, `den`");
}

fn import_text(text: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    let ran = folder.write("a.txt", text).run("import a.txt -o a.ron");
    (folder, ran)
}

#[test]
fn a_text_map_becomes_a_level_however_it_was_saved() {
    let rows = ["#####", "#P .E", "#####"];
    for text in [
        rows.join("\n"),
        rows.join("\r\n") + "\r\n",
        format!("\u{feff}\n\n{}\n\n\n", rows.join("\n")),
        "#####  \n#P .E\n##### \t\n".to_owned(),
        "##### \n#P .E \n##### \n".to_owned(),
    ] {
        let (folder, ran) = import_text(&text);
        assert!(ran.out.contains("1 prisoners"), "{}", ran.err);
        assert_eq!(draft(&folder.read("a.ron")).map, rows, "{text:?}");
        assert_eq!(folder.run("run a.ron --json").json()["outcome"], "won");
    }
}

#[test]
fn mistakes_in_a_text_map_are_pointed_at() {
    for (text, place, cause) in [
        (
            "\n#####\n#PxE#\n#####",
            "a.txt:3:3",
            "unknown map letter `x`",
        ),
        ("#####\n#P.E\n#####", "a.txt:2:5", "row 1 is 4 tiles long"),
        ("#####\n#P..#\n#####", "a.txt:2:2", "add an exit"),
        (r#"Level(map: ["PE"])"#, "a.txt:1:1", "already a level"),
    ] {
        let (folder, ran) = import_text(text);
        ran.assert_refused(place);
        ran.assert_refused(cause);
        assert!(!folder.path("a.ron").exists());
    }
}
