//! Guards, lights, doors and the rest of a puzzle's furniture.

use braincell::brain::{Brain, Forecast, ForecastEnd};
use braincell::draw::marks::{Marks, Shape};
use braincell::draw::overlay::draw_hazards;
use braincell::grid::Tile;
use braincell::level::{Draft, Terrain};
use braincell::sim::{Action, Alert, Loss, Outcome, Refusal, Simulation, UnitId};
use strum::VariantArray;

use crate::support::*;

fn after(ticks: u32, level: &str) -> Simulation {
    let mut sim = start(&draft(level));
    (0..ticks).for_each(|_| sim.tick());
    sim
}

fn alert(sim: &Simulation) -> Alert {
    sim.unit(sim.guard_ids().next().unwrap())
        .unwrap()
        .guard
        .unwrap()
        .alert
}

fn watched(row: &str, facing: &str) -> String {
    format!(
        r#"Level(map: ["{row}"], prisoners: [(at: (1, 0), waits: true)], guards: [(at: (5, 0), facing: {facing})])"#
    )
}

#[test]
fn a_guard_notices_chases_and_catches() {
    let level = watched("E.....", "W");
    assert!(matches!(alert(&after(1, &level)), Alert::Noticing { .. }));
    assert!(matches!(alert(&after(5, &level)), Alert::Chasing { .. }));
    assert_eq!(after(6, &level).outcome(), Outcome::Unfinished);
    assert_eq!(after(7, &level).outcome(), Outcome::Lost(Loss::TooFewLeft));
}

#[test]
fn walls_and_baskets_hide_but_fences_do_not() {
    for (row, facing, is_seen) in [
        ("E..#..", "W", false),
        ("EH....", "W", false),
        ("E.....", "E", false),
        ("E..=..", "W", true),
        ("E..|..", "W", true),
    ] {
        assert_eq!(
            alert(&after(2, &watched(row, facing))) != Alert::Calm,
            is_seen,
            "{row} facing {facing}"
        );
    }
}

#[test]
fn a_guard_circles_in_a_u_and_then_goes_back() {
    let level = r#"Level(map: ["....=.......", "...==.......", "E..=........", "...==.......", "....=......."],
        prisoners: [(at: (1, 2), waits: true)], guards: [(at: (9, 2), facing: W, sight: 9, patience: 10)])"#;
    let (mut sim, guard) = (after(60, level), UnitId(1));
    assert!(sim.unit(guard).unwrap().stuck.is_some() && sim.census().caught == 0);
    sim.act(&Action::Go {
        units: vec![UnitId(0)],
    })
    .unwrap();
    (0..40).for_each(|_| sim.tick());
    assert_eq!(
        (alert(&sim), sim.tiles()(guard)),
        (Alert::Calm, Tile::new(9, 2))
    );
}

#[test]
fn a_guard_keeps_its_pace() {
    let sim = after(
        12,
        r#"Level(map: ["............"], guards: [(at: (0, 0), beat: [(11, 0)], pace: 2)])"#,
    );
    assert_eq!(sim.tiles()(UnitId(0)), Tile::new(4, 0));
}

#[test]
fn a_searchlight_calls_a_guard_who_cannot_see() {
    let level = r#"Level(map: ["E.......#..."], prisoners: [(at: (5, 0), waits: true)],
        guards: [(at: (11, 0), facing: E)], lights: [(path: [(0, 0), (7, 0)], radius: 1, pace: 6)])"#;
    assert_eq!(alert(&after(3, level)), Alert::Calm);
    assert!(matches!(alert(&after(4, level)), Alert::Chasing { .. }));
}

#[test]
fn a_key_and_cutters_each_open_one_way() {
    assert_eq!(
        after(
            6,
            r#"Level(map: ["P.....E"], doors: [(at: (4, 0), key: (1, 0))])"#
        )
        .outcome(),
        Outcome::Won
    );
    assert_eq!(
        after(
            60,
            r#"Level(map: [".P....E"], doors: [(at: (4, 0), key: (5, 0))])"#
        )
        .outcome(),
        Outcome::Unfinished
    );
    assert_eq!(
        after(6, r#"Level(map: ["PC..=.E"])"#).outcome(),
        Outcome::Won
    );
    assert_eq!(
        after(60, r#"Level(map: ["PC.=.=E"])"#).outcome(),
        Outcome::Unfinished
    );
}

#[test]
fn a_preview_is_the_walk_that_follows_with_keys_and_cutters_too() {
    for level in [
        r#"Level(map: ["....#...", "P......E", "....#..."], doors: [(at: (4, 1), key: (1, 1))])"#,
        r#"Level(map: ["....=...", "PC..=..E", "....=..."])"#,
        r#"Level(map: ["...=..#..", "PC.=....E", "...=..#.."], doors: [(at: (6, 1), key: (2, 1))])"#,
    ] {
        for brain in [Brain::Classic, Brain::NoBacktrack, Brain::Scan] {
            let draft = Draft {
                brain,
                ..draft(level)
            };
            let preview = start(&draft).preview(&[]).unwrap();
            let walk = Forecast {
                route: path(&draft),
                end: ForecastEnd::Arrives,
            };
            assert_eq!(preview.route(UnitId(0)), Some(&walk), "{brain} in {level}");
        }
    }
}

#[test]
fn doors_that_open_together_share_a_letter() {
    let sim = after(
        0,
        r#"Level(map: ["P......E"], doors: [(at: (2, 0), plates: [(1, 0)]), (at: (3, 0), plates: [(1, 0)]),
        (at: (5, 0), key: (4, 0), plates: [(1, 0)])])"#,
    );
    let mut marks = Marks::default();
    draw_hazards(&mut marks, &sim, sim.level().size().area());
    let labels = marks.0.iter().filter_map(|(shape, _)| {
        if let Shape::Label(_, text) = shape {
            Some(text)
        } else {
            None
        }
    });
    assert_eq!(labels.collect::<Vec<_>>(), ["AB", "A", "A", "B", "B"]);
}

#[test]
fn a_door_that_shuts_ahead_of_a_unit_is_never_entered() {
    let door = Tile::new(6, 0);
    for &brain in Brain::VARIANTS {
        for release in 0..5 {
            let mut sim = after(
                release,
                &format!(
                    r#"Level(map: ["P.......E", "=========", "E........"], brain: {brain},
                prisoners: [(at: (4, 2), goal: (0, 2), waits: true)], doors: [(at: (6, 0), plates: [(4, 2)])])"#
                ),
            );
            assert_eq!(sim.terrain()[door], Terrain::OpenDoor);
            sim.act(&Action::Send {
                units: vec![UnitId(0)],
                to: Tile::new(8, 0),
            })
            .unwrap();
            sim.act(&Action::Go {
                units: vec![UnitId(1)],
            })
            .unwrap();
            for _ in 0..40 {
                sim.tick();
                assert!(
                    sim.tiles()(UnitId(0)).x < door.x,
                    "{brain}, released on tick {release}"
                );
            }
        }
    }
}

#[test]
fn crates_keep_to_their_budget_and_their_spots() {
    let mut sim = after(0, r#"Level(map: ["P.++.E"], crates: 1)"#);
    let results = [1, 2, 3].map(|x| {
        sim.act(&Action::Crate {
            at: Tile::new(x, 0),
        })
    });
    assert_eq!(
        results,
        [Err(Refusal::NotCrateSpot), Ok(()), Err(Refusal::NoCrates)]
    );
}

#[test]
fn time_runs_out_and_stars_follow_par() {
    assert_eq!(
        after(3, r#"Level(map: ["P....E"], time: 3)"#).outcome(),
        Outcome::Lost(Loss::TimeRanOut)
    );
    let stars = [5, 4].map(|ticks| {
        after(
            5,
            &format!(r#"Level(map: ["P....E"], par: (moves: 0, ticks: {ticks}))"#),
        )
        .stars()
    });
    assert_eq!(stars, [3, 2]);
}
