//! Crowds that give way get home, and jams that cannot be solved end.

use braincell::brain::Brain;
use braincell::grid::Size;
use braincell::level::generate::{Kind, generate};
use braincell::level::{Draft, Level};
use braincell::sim::Outcome;
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::*;

#[track_caller]
fn assert_all_get_home(map: &[String], units: &str) {
    for (brain, corners) in [
        ("Veteran", "Cut"),
        ("Veteran", "Strict"),
        ("Bfs", "Cut"),
        ("AStar", "Strict"),
    ] {
        let sim = finish(&draft(&format!(
            "Level(map: {map:?}, brain: {brain}, corners: {corners}, {units})"
        )));
        assert_eq!(
            sim.outcome(),
            Outcome::Won,
            "{brain}, {corners}: {:?}",
            sim.census()
        );
    }
}

/// Two rooms `side` tiles square, joined by a passage in the middle of the wall between them.
fn two_rooms(side: usize, length: usize, width: usize) -> Vec<String> {
    let between = |y| {
        if (side / 2..side / 2 + width).contains(&y) {
            "."
        } else {
            "#"
        }
    };
    (0..side)
        .map(|y| {
            [
                ".".repeat(side),
                between(y).repeat(length),
                ".".repeat(side),
            ]
            .concat()
        })
        .collect()
}

fn crossing(count: usize, side: usize, length: usize) -> String {
    let (west, east) = (
        ((0, 0), (side - 1, side - 1)),
        ((side + length, 0), (2 * side + length - 1, side - 1)),
    );
    format!(
        "crowds: [(count: {count}, from: {west:?}, to: {east:?}), (count: {count}, from: {east:?}, to: {west:?})]"
    )
}

#[test]
fn two_streams_pass_in_a_corridor_two_wide() {
    assert_all_get_home(&two_rooms(12, 30, 2), &crossing(50, 12, 30));
    assert_all_get_home(
        &[".".repeat(60), ".".repeat(60)],
        "crowds: [(count: 20, from: ((0, 0), (14, 1)), to: ((55, 0), (59, 1))), (count: 20, from: ((45, 0), (59, 1)), to: ((0, 0), (4, 1)))]",
    );
}

#[test]
fn five_hundred_share_one_door_from_both_sides() {
    assert_all_get_home(&two_rooms(25, 1, 1), &crossing(250, 25, 1));
}

#[test]
fn a_pair_passes_in_a_passage_one_wide() {
    assert_all_get_home(
        &two_rooms(3, 20, 1),
        "prisoners: [(at: (0, 1), goal: (25, 1)), (at: (25, 1), goal: (0, 1))]",
    );
}

#[test]
fn prisoners_change_dead_end_cells() {
    let map = [
        ".#.#.#.#.#.",
        ".#.#.#.#.#.",
        ".#.#.#.#.#.",
        "...........",
        "...........",
    ]
    .map(String::from);
    let swaps = (0..6).flat_map(|cell| {
        (0..2).map(move |y| format!("(at: ({}, {y}), goal: ({}, 0)),", 2 * cell, 10 - 2 * cell))
    });
    assert_all_get_home(&map, &format!("prisoners: [{}]", swaps.collect::<String>()));
}

#[test]
fn a_hopeless_jam_ends_soon_as_stuck() {
    for &brain in Brain::VARIANTS {
        let level = format!(
            r#"Level(map: ["........."], brain: {brain}, prisoners: [(at: (1, 0), goal: (8, 0)), (at: (7, 0), goal: (0, 0))])"#
        );
        let census = *finish(&draft(&level)).census();
        assert!(
            census.escaped + census.stuck == 2 && census.tick < 2000,
            "{brain}: {census:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn dense_veteran_crowds_get_home(kind in prop::sample::select(Kind::VARIANTS), width in 24..48u16, height in 24..40u16, seed: u64) {
        let empty = generate(kind, Size::new(width, height), 1, seed).unwrap();
        let level: Draft = generate(kind, empty.size(), floor(&empty).len() as u64 * 35 / 100, seed).unwrap();
        prop_assert_eq!(Level::build(&level).unwrap().warnings(&level), []);
        prop_assert_eq!(finish(&level).outcome(), Outcome::Won);
    }

    #[test]
    fn any_crowd_comes_to_an_end(map in any_map(), brains in prop::collection::vec(any_brain(), 1..3)) {
        prop_assert_eq!(finish(&populate(map, 30, &brains)).census().walking, 0);
    }
}

#[test]
fn the_digest_is_the_same_for_any_number_of_threads() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run("generate cave --size 200x150 --units 5000 --seed 2 -o cave.ron")
            .status,
        0
    );
    let [one, four] = ["1", "4"].map(|threads| {
        folder
            .command("run cave.ron --ticks 40")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    });
    assert!(one == four && String::from_utf8(one).unwrap().contains("digest"));
}

fn mean_arrival(sim: &braincell::sim::Simulation) -> f64 {
    assert_eq!(sim.census().present(), 0);
    let ticks = sim
        .entries()
        .iter()
        .filter_map(|entry| Some(f64::from(entry.left?.1)));
    ticks.sum::<f64>() / sim.entries().len() as f64
}

#[test]
fn a_crowd_spreads_over_the_gates() {
    // Everyone is nearest to the first gate, which alone would take 600 ticks.
    let mut map = vec![".".repeat(60); 30];
    map.push(format!(
        "{:#<60}",
        "##########E#######################E########E########E"
    ));
    let level = format!(
        "Level(map: {map:?}, brain: Veteran, crowds: [(count: 600, from: ((0, 0), (21, 29)))])"
    );
    assert!(
        finish(&draft(&level))
            .census()
            .won_at
            .is_some_and(|ticks| ticks < 400)
    );
}

#[test]
fn a_crowd_goes_round_a_queue_by_a_free_door() {
    let mut map = two_rooms(31, 1, 1);
    map[2] = ".".repeat(63);
    let crowd = "crowds: [(count: 280, from: ((0, 11), (20, 24)), to: ((45, 11), (62, 24)))]";
    let sim = finish(&draft(&format!(
        "Level(map: {map:?}, brain: Veteran, {crowd})"
    )));
    // One door lets one through a tick.
    assert!(
        sim.census().won_at.is_some_and(|ticks| ticks < 280),
        "{:?}",
        sim.census()
    );
}

#[test]
fn opposite_streams_take_different_aisles() {
    // No goal is ever put on a hiding place, so nobody has business in an aisle.
    let shelves = format!("{0}{1}{0}", ".".repeat(10), "#".repeat(40));
    let map: Vec<_> = (0..17)
        .map(|y| {
            if y % 3 == 2 {
                shelves.replace('#', "H")
            } else {
                shelves.clone()
            }
        })
        .collect();
    let (west, east) = (((0, 0), (8, 16)), ((51, 0), (59, 16)));
    let crowds = format!(
        "crowds: [(count: 60, from: {west:?}, to: {east:?}), (count: 60, from: {east:?}, to: {west:?})]"
    );
    let mut sim = start(&draft(&format!(
        "Level(map: {map:?}, brain: Veteran, endless: true, {crowds})"
    )));
    sim.run_until(200);
    // For each aisle, the steps west and east in it.
    let mut steps = [[0; 2]; 5];
    for _ in 0..400 {
        sim.tick();
        sim.for_each_unit(|view| {
            if let Some(step) = view.unit.stepped
                && (12..48).contains(&view.unit.tile.x)
            {
                steps[view.unit.tile.y as usize / 3][usize::from(step.delta().0 > 0)] += 1;
            }
        });
    }
    let with_the_flow: u32 = steps.iter().map(|&[west, east]| u32::max(west, east)).sum();
    let alternate = steps
        .windows(2)
        .all(|pair| (pair[0][0] > pair[0][1]) != (pair[1][0] > pair[1][1]));
    assert!(
        alternate && with_the_flow * 3 > steps.as_flattened().iter().sum::<u32>() * 2,
        "{steps:?}"
    );
}

#[test]
fn a_queue_stands_still() {
    let level = format!(
        "Level(map: {:?}, brain: Veteran, crowds: [(count: 300, from: ((0, 0), (24, 24)), to: ((26, 0), (50, 24)))])",
        two_rooms(25, 1, 1)
    );
    let sim = finish(&draft(&level));
    let steps = sim
        .entries()
        .iter()
        .map(|entry| entry.walked.steps())
        .sum::<u32>()
        / 300;
    assert!(f64::from(steps) < mean_arrival(&sim) / 3.0, "{steps} steps");
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Large enough for what a crowd learns to be part of the state.
    #[test]
    fn a_crowd_that_learns_is_the_same_after_a_rewind(map in any_map(), endless: bool) {
        let level = Draft { endless, ..populate(map, 30, &[Brain::Veteran]) };
        let mut sim = start(&level);
        sim.run_until(13);
        let mut copy = sim.clone();
        sim.run_until(80);
        copy.run_until(80);
        prop_assert_eq!((copy.digest(), copy.state_hash()), (sim.digest(), sim.state_hash()));
    }
}
