//! The rules that hold for every unit, whatever its brain.

use std::collections::HashMap;

use braincell::brain::Brain;
use braincell::grid::{Area, Dir, Regions, Tile};
use braincell::level::{Dice, Level};
use braincell::sim::{Action, Outcome, Recording, Simulation, Status, UnitId};
use pathfinding::prelude::connected_components;
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_step_is_legal_and_agrees_with_its_reason(map in any_map(), percent in 5..70usize, brains in prop::collection::vec(any_brain(), 1..4)) {
        let level = populate(map, percent, &brains);
        let mut sim = start(&level);
        for _ in 0..60 {
            let before: HashMap<_, _> = sim.prisoner_ids().filter_map(|id| Some((sim.unit(id)?.unit.tile, id))).collect();
            sim.tick();
            let (tile_of, mut after) = (sim.tiles(), HashMap::new());
            for (&from, &id) in &before {
                let to = tile_of(id);
                prop_assert!(is_legal_step(&level, from, to), "{from} to {to}");
                prop_assert!(after.insert(to, id).is_none(), "two on {to}");
                prop_assert!(from == to || before.get(&to).is_none_or(|&other| tile_of(other) != from), "a swap at {to}");
                prop_assert_eq!(sim.recorder().unwrap().reason(id).taken(), from.heading(to));
            }
        }
    }

    #[test]
    fn regions_are_those_of_a_plain_flood(map in any_map()) {
        let (grid, area) = (Level::build(&map).unwrap().grid(), map.size().area());
        let kinds = [(Regions::of_floor(&grid), false, &Dir::STRAIGHT[..]), (Regions::of_walls(&grid), true, &Dir::ALL)];
        for (regions, of_walls, touching) in kinds {
            let counts = |tile: &Tile| area.contains(*tile) && grid.is_wall(*tile) == of_walls;
            let tiles: Vec<_> = area.tiles().filter(counts).collect();
            let groups = connected_components(&tiles, |&tile| touching.iter().map(move |&dir| tile.step(dir)).filter(counts));
            prop_assert_eq!(regions.count(), groups.len());
            for group in groups {
                let first = *group.iter().next().unwrap();
                prop_assert!(group.iter().all(|&tile| regions.joins(first, tile)));
                prop_assert_eq!(regions.bounds(first), Some(group.into_iter().fold(Area::of(first), Area::including)));
            }
        }
    }

    #[test]
    fn recording_changes_nothing(map in any_map()) {
        let level = Level::build(&populate(map, 25, Brain::VARIANTS)).unwrap();
        let [off, heat] = [Recording::Off, Recording::Heat].map(|recording| {
            let mut sim = Simulation::new(level.clone(), recording);
            sim.run_until(80);
            sim.digest()
        });
        prop_assert_eq!(off, heat);
    }
}

#[test]
fn a_queue_walks_in_file_whichever_way_it_is_numbered() {
    for &brain in Brain::VARIANTS {
        let ticks = |row: &str| {
            finish(&draft(&format!(r#"Level(map: ["{row}"], brain: {brain})"#)))
                .census()
                .won_at
        };
        assert_eq!(
            (ticks("PPPPPP.....E"), ticks("E.....PPPPPP")),
            (Some(11), Some(11)),
            "{brain}"
        );
    }
}

#[test]
fn a_decision_is_told_in_words() {
    let mut sim = start(&draft(
        r#"Level(map: ["P#E", ".#.", "..."], brain: Classic)"#,
    ));
    sim.tick();
    let reason = sim.recorder().unwrap().reason(UnitId(0));
    assert_eq!(
        reason.to_string(),
        "heading E: wall. Turned right: SE wall, S free."
    );
    assert_eq!(reason.crash(), Some(Dir::E));
}

#[test]
fn the_nearest_exit_is_picked_with_ties_in_reading_order() {
    assert_eq!(
        path(&draft(r#"Level(map: ["..E..", ".....", "E.P.E"])"#)).last(),
        Some(&Tile::new(2, 0))
    );
}

#[test]
fn starting_on_the_goal_is_an_escape() {
    let sim = finish(&draft(
        r#"Level(map: [".."], prisoners: [(at: (0, 0), goal: (0, 0))])"#,
    ));
    assert_eq!((sim.outcome(), sim.census().tick), (Outcome::Won, 0));
}

#[test]
fn an_order_is_waited_at_and_going_on_is_free() {
    let mut sim = start(&draft(
        r#"Level(map: ["......E"], orders: 1, prisoners: [(at: (0, 0), waits: true)])"#,
    ));
    let units = vec![UnitId(0)];
    sim.act(&Action::Send {
        units: units.clone(),
        to: Tile::new(3, 0),
    })
    .unwrap();
    sim.run_until(100);
    assert_eq!((sim.statuses()[0], sim.census().tick), (Status::Waiting, 3));
    assert!(
        sim.act(&Action::Send {
            units: units.clone(),
            to: Tile::new(6, 0)
        })
        .is_err()
    );
    sim.act(&Action::Go { units }).unwrap();
    sim.run_until(100);
    assert_eq!((sim.census().won_at, sim.spent().orders), (Some(6), 1));
}

#[test]
fn the_stuck_flag_clears_when_the_way_opens() {
    let mut sim = finish(&draft(r#"Level(map: ["P..#.E", "...#.."], sandbox: true)"#));
    assert_eq!(sim.statuses()[0], Status::Stuck);
    sim.act(&Action::Paint {
        tiles: vec![Tile::new(3, 0), Tile::new(3, 1)],
        wall: false,
    })
    .unwrap();
    sim.run_until(1000);
    assert_eq!(sim.outcome(), Outcome::Won);
}

/// Saved levels and replays depend on these.
#[test]
fn seeds_give_the_same_crowds_for_good() {
    let mut dice = Dice::new(7);
    assert_eq!(
        [dice.below(1000), dice.below(1000), dice.below(1000)],
        [55, 172, 717]
    );
    let level = draft(
        r#"Level(map: ["........", "...#....", "........"], seed: 7, crowds: [(count: 3, from: ((0, 0), (2, 2)), to: ((5, 0), (7, 2)))])"#,
    );
    assert_eq!(
        (
            level.fingerprint().as_str(),
            finish(&level).digest().as_str()
        ),
        ("031a3b92123053d5", "bc6346f2353b54c8")
    );
}
