//! Small levels in which features meet, each of which stands for a kind of fault.

use braincell::brain::Brain;
use braincell::grid::{Corners, Tile};
use braincell::level::{Draft, Level};
use braincell::sim::{Action, Ending, Status, UnitId};

use crate::support::*;

fn text(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("tests/faults/{name}.ron"))).unwrap()
}

fn fault(name: &str) -> Draft {
    draft(&text(name))
}

#[test]
fn a_plan_from_where_someone_was_caught_ends() {
    assert_eq!(
        finish(&fault("caught-bystander")).ending(),
        Some(Ending::Certain)
    );
}

#[test]
fn a_door_that_blocks_no_route_changes_none() {
    for (name, ticks) in [("plate-shortcut", 13), ("far-door", 6)] {
        assert_eq!(finish(&fault(name)).census().won_at, Some(ticks), "{name}");
    }
}

#[test]
fn a_run_waits_for_an_escape_that_is_coming() {
    for (name, ticks) in [("patrol-opens-door", 61), ("late-escape", 462)] {
        assert_eq!(finish(&fault(name)).census().won_at, Some(ticks), "{name}");
    }
}

#[test]
fn a_guard_goes_round_someone_in_hiding_at_any_pace() {
    for pace in 1..=6 {
        let mut sim = start(&draft(
            &text("slow-guard").replace("pace: 3", &format!("pace: {pace}")),
        ));
        let mut ends = Vec::new();
        for _ in 0..900 / pace {
            sim.tick();
            let tile = sim.tiles()(UnitId(1));
            if [Tile::new(1, 0), Tile::new(9, 0)].contains(&tile) && ends.last() != Some(&tile) {
                ends.push(tile);
            }
        }
        assert!(ends.len() >= 6, "pace {pace}: {ends:?}");
    }
}

#[test]
fn a_guard_goes_round_another_who_stands_still() {
    let mut sim = start(&draft(
        r#"Level(map: [".......", ".#####.", "......."], guards: [(at: (3, 0)), (at: (1, 0), beat: [(5, 0)])])"#,
    ));
    let gets_there = (0..60).any(|_| {
        sim.tick();
        sim.tiles()(UnitId(1)) == Tile::new(5, 0)
    });
    assert!(gets_there);
}

#[test]
fn a_walled_off_exit_is_passed_over_or_warned_of() {
    for brain in <Brain as strum::VariantArray>::VARIANTS.iter().copied() {
        let level = Draft {
            brain,
            ..fault("walled-exit")
        };
        let warnings = Level::build(&level).unwrap().warnings(&level);
        assert!(
            finish(&level).census().won_at == Some(6) || !brain.gives_way(),
            "{brain}"
        );
        assert_eq!(warnings.is_empty(), brain.gives_way(), "{brain}");
    }
}

#[test]
fn an_exit_that_is_walled_off_on_the_way_is_changed_for_another() {
    let mut sim = start(&draft(r#"Level(map: ["E...P......E"], brain: Veteran)"#));
    sim.tick();
    sim.act(&Action::Crate {
        at: Tile::new(1, 0),
    })
    .unwrap();
    sim.run_until(100);
    assert_eq!(sim.tiles()(UnitId(0)), Tile::new(11, 0));
}

#[test]
fn no_walk_beats_the_optimum_by_opening_a_door() {
    let rows = Folder::new()
        .write("key.ron", text("key-shortcut"))
        .run("compare key.ron --json")
        .json();
    let ratios: Vec<_> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["distance_over_optimal"].as_f64().unwrap())
        .collect();
    assert!(
        ratios.contains(&1.0) && ratios.iter().all(|&ratio| ratio >= 1.0),
        "{ratios:?}"
    );
}

#[test]
fn endless_goals_can_be_reached_even_after_one_is_painted_over() {
    let mut sim = start(&fault("endless-pocket"));
    for _ in 0..500 {
        sim.tick();
        assert_eq!(sim.census().stuck, 0);
    }

    let mut sim = start(&draft(
        r#"Level(map: ["........", "........"], brain: Veteran, endless: true, sandbox: true,
        prisoners: [(at: (0, 0), goal: (7, 0))])"#,
    ));
    sim.tick();
    sim.act(&Action::Paint {
        tiles: vec![Tile::new(7, 0)],
        wall: true,
    })
    .unwrap();
    sim.run_until(100);
    assert!(sim.census().escaped > 10 && sim.census().stuck == 0);
}

#[test]
fn a_run_says_why_each_is_stuck() {
    let folder = Folder::new();
    folder.write(
        "a.ron",
        r#"Level(map: ["..#."], prisoners: [(at: (0, 0), goal: (3, 0), brain: AStar)])"#,
    );
    let ran = folder.run("run a.ron");
    assert!(
        ran.out
            .contains("prisoner 0 at (0, 0): no way to its target")
            && !ran.out.contains("gave up"),
        "{}",
        ran.out
    );
    assert_eq!(
        folder.run("run a.ron --json").json()["units"][0]["why_stuck"],
        "no way to its target"
    );
}

#[test]
fn a_run_that_never_repeats_says_that_it_gave_up() {
    // The beats' lengths share no factor, so all are back where they began only after millions of ticks.
    let beats = [7, 11, 13, 17, 19, 23]
        .iter()
        .zip(2..)
        .map(|(length, y)| format!("(at: (0, {y}), beat: [({length}, {y})], sight: 0),"));
    let mut map = vec![format!("P#E{}", "#".repeat(21)), "#".repeat(24)];
    map.extend(vec![".".repeat(24); 6]);
    let folder = Folder::new();
    folder.write(
        "a.ron",
        format!(
            "Level(map: {map:?}, guards: [{}])",
            beats.collect::<String>()
        ),
    );
    assert!(folder.run("run a.ron").out.contains("gave up"));
}

/// A corridor one tile wide that winds in to the middle, and its length.
fn spiral(side: i16) -> (Draft, u32) {
    let mut rows = vec![vec!['#'; side as usize]; side as usize];
    let (mut at, mut steps) = (Tile::new(0, 0), 0);
    let legs = std::iter::once(side - 1).chain((1..=side / 2).rev().flat_map(|half| [2 * half; 2]));
    for (length, (dx, dy)) in legs.zip([(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle()) {
        for _ in 0..length {
            at = Tile::new(at.x + dx, at.y + dy);
            rows[at.y as usize][at.x as usize] = '.';
            steps += 1;
        }
    }
    rows[0][0] = 'P';
    rows[at.y as usize][at.x as usize] = 'E';
    let map = rows.into_iter().map(String::from_iter).collect();
    (
        Draft {
            map,
            corners: Corners::Strict,
            ..Draft::default()
        },
        steps,
    )
}

#[test]
fn nobody_turns_back_in_a_wide_spiral() {
    let (level, steps) = spiral(801);
    let survey = braincell::brain::Survey::new(Level::build(&level).unwrap().grid());
    let end = Level::build(&level).unwrap().exits().next().unwrap();
    for brain in [Brain::Veteran, Brain::Bfs] {
        for (from, to) in [(Tile::new(0, 0), end), (end, Tile::new(0, 0))] {
            let walk = braincell::brain::Mind::new(brain.into()).forecast(
                from,
                to,
                &survey,
                &mut Default::default(),
                1_000_000,
            );
            assert!(
                walk.route.len() as u32 <= steps + steps / 200,
                "{brain}: {} for {steps}",
                walk.route.len()
            );
        }
    }
}

#[test]
fn a_planner_that_doors_turn_back_for_ever_is_flagged() {
    // Each way out is open only while the prisoner stands on a plate on the other side.
    let level = draft(
        r#"Level(map: ["E.....P.....E"], brain: AStar,
        doors: [(at: (1, 0), plates: [(6, 0), (7, 0), (8, 0), (9, 0), (10, 0)]), (at: (11, 0), plates: [(2, 0), (3, 0), (4, 0)])])"#,
    );
    let sim = finish(&level);
    assert_eq!(
        (sim.statuses()[0], sim.ending()),
        (Status::Stuck, Some(Ending::Certain))
    );
    assert!(sim.entries()[0].walked.steps() > 30);
}

#[test]
fn three_get_past_each_other_in_a_tunnel_with_one_siding() {
    for brain in [Brain::Veteran, Brain::Bfs, Brain::Dfs, Brain::AStar] {
        let sim = finish(&Draft {
            brain,
            ..fault("three-in-a-tunnel")
        });
        assert_eq!(sim.census().escaped, 3, "{brain}");
    }
}
