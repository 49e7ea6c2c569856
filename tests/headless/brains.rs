//! Each brain, alone.

use std::collections::HashMap;

use braincell::brain::Brain;
use braincell::grid::{Area, Corners, Tile};
use braincell::level::{Dice, Draft, Prisoner};
use braincell::sim::{Action, Status, UnitId};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

const COMPLETE: [Brain; 4] = [Brain::Veteran, Brain::Bfs, Brain::Dfs, Brain::AStar];

#[test]
fn the_published_cases_are_walked_tile_for_tile() {
    #[derive(serde::Deserialize)]
    struct Case {
        level: String,
        brain: String,
        status: String,
        path: Vec<Tile>,
    }
    let cases = std::fs::read_to_string(root().join("tests/cases/expected.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 27);
    for case in cases
        .lines()
        .map(|line| serde_json::from_str::<Case>(line).unwrap())
    {
        let folder = if case.level.starts_with("rubble") {
            "tests/cases"
        } else {
            "levels/classroom"
        };
        let mut level =
            draft(&std::fs::read_to_string(root().join(folder).join(&case.level)).unwrap());
        level.set_brain(case.brain.parse().unwrap());
        let mut walked = path(&level);
        if case.status == "stuck" {
            walked.truncate(case.path.len());
        }
        assert_eq!(walked, case.path, "{} on {}", case.brain, case.level);
        assert_eq!(
            finish(&level).statuses()[0].to_string(),
            case.status,
            "{} on {}",
            case.brain,
            case.level
        );
    }
}

/// The least cost from `start` to every tile that can be reached, by relaxing until nothing changes.
fn flood(draft: &Draft, start: Tile, diagonal: f64) -> HashMap<Tile, f64> {
    let (mut costs, mut queue) = (
        HashMap::from([(start, 0.0)]),
        std::collections::VecDeque::from([start]),
    );
    while let Some(from) = queue.pop_front() {
        for to in Area::of(from)
            .grown(1)
            .tiles()
            .filter(|&to| is_legal_step(draft, from, to))
        {
            let cost = costs[&from]
                + if from.x != to.x && from.y != to.y {
                    diagonal
                } else {
                    1.0
                };
            if costs.get(&to).is_none_or(|&known| cost < known - 1e-9) {
                costs.insert(to, cost);
                queue.push_back(to);
            }
        }
    }
    costs
}

fn trip(mut map: Draft, ends: [Index; 2], brain: Brain) -> (Draft, Tile, Tile) {
    let [at, goal] = ends.map(|end| *end.get(&floor(&map)));
    (map.brain, map.prisoners) = (
        brain,
        vec![Prisoner {
            at,
            goal: Some(goal),
            ..Prisoner::default()
        }],
    );
    (map, at, goal)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_complete_brain_arrives_exactly_when_it_can(map in any_map(), ends: [Index; 2]) {
        for brain in COMPLETE {
            let (level, at, goal) = trip(map.clone(), ends, brain);
            let least = flood(&level, at, if brain == Brain::Bfs { 1.0 } else { 2f64.sqrt() }).get(&goal).copied();
            let sim = finish(&level);
            prop_assert_eq!(sim.statuses()[0], if least.is_some() { Status::Escaped } else { Status::Stuck }, "{}", brain);
            let walked = sim.entries()[0].walked;
            match (brain, least) {
                (Brain::Bfs, Some(least)) => prop_assert_eq!(f64::from(walked.steps()), least),
                (Brain::AStar, Some(least)) => prop_assert!((walked.tiles() - least).abs() < 1e-3),
                _ => {}
            }
        }
    }

    #[test]
    fn every_run_ends_escaped_or_stuck(map in any_map(), ends: [Index; 2], brain in any_brain()) {
        let status = finish(&trip(map, ends, brain).0).statuses()[0];
        prop_assert!(matches!(status, Status::Escaped | Status::Stuck));
    }

    #[test]
    fn a_complete_brain_copes_when_walls_change(map in any_map(), ends: [Index; 2], changes: [(Index, bool); 12]) {
        for brain in COMPLETE {
            let (mut level, _, goal) = trip(map.clone(), ends, brain);
            level.sandbox = true;
            let (mut sim, tiles) = (start(&level), level.size().area().tiles().collect::<Vec<_>>());
            for (tile, wall) in changes {
                sim.tick();
                sim.act(&Action::Paint { tiles: vec![*tile.get(&tiles)], wall }).unwrap();
            }
            level.map = sim.terrain().rows().map(|row| row.iter().map(|terrain| terrain.letter()).collect()).collect();
            let can_arrive = flood(&level, sim.tiles()(UnitId(0)), 1.0).contains_key(&goal) || sim.census().escaped == 1;
            sim.run_until(50_000);
            prop_assert_eq!(sim.statuses()[0], if can_arrive { Status::Escaped } else { Status::Stuck }, "{}", brain);
        }
    }
}

fn detour(map: &str, at: (i16, i16), goal: (i16, i16)) -> Status {
    let rows: Vec<_> = map.split_whitespace().collect();
    finish(&draft(&format!(
        "Level(map: {rows:?}, brain: Detour, prisoners: [(at: {at:?}, goal: {goal:?})])"
    )))
    .statuses()[0]
}

#[test]
fn detour_gets_round_blocks_in_every_direction() {
    let map = "............. ............. ..##......... ..##..###.... ......###.... ......###.#.. ..........#.. ...##........ ............. .............";
    let rim: Vec<_> = (0..13)
        .flat_map(|x| [(x, 0), (x, 9)])
        .chain((0..10).flat_map(|y| [(0, y), (12, y)]))
        .collect();
    for &(x, y) in &rim {
        assert_eq!(
            detour(map, (x, y), (12 - x, 9 - y)),
            Status::Escaped,
            "from ({x}, {y})"
        );
    }
}

#[test]
fn detour_takes_the_far_side_when_the_near_one_is_off_the_map() {
    assert_eq!(
        detour("...#... ...#... ...#... ...#... .......", (0, 0), (6, 0)),
        Status::Escaped
    );
    assert_eq!(
        detour("...#... ...#... ...#...", (0, 1), (6, 1)),
        Status::Stuck
    );
}

/// A perfect maze has one route, and here it has far more bends than a `Veteran` can keep.
#[test]
fn a_veteran_keeps_to_the_only_route_through_a_long_maze() {
    const SIDE: i16 = 201;
    let (mut dice, mut rows) = (
        Dice::new(1996),
        vec![vec!['#'; SIDE as usize]; SIDE as usize],
    );
    let (mut dug, mut longest) = (vec![Tile::new(0, 0)], Vec::new());
    rows[0][0] = 'P';
    while let Some(&at) = dug.last() {
        let ways =
            [(2, 0), (0, 2), (-2, 0), (0, -2)].map(|(dx, dy)| Tile::new(at.x + dx, at.y + dy));
        let is_rock = |tile: &Tile| {
            rows.get(tile.y as usize)
                .and_then(|row| row.get(tile.x as usize))
                == Some(&'#')
        };
        let ways: Vec<_> = ways.into_iter().filter(is_rock).collect();
        if let Some(&next) = ways.get(dice.below(ways.len())) {
            rows[next.y as usize][next.x as usize] = '.';
            rows[(at.y + next.y) as usize / 2][(at.x + next.x) as usize / 2] = '.';
            dug.push(next);
        } else {
            if dug.len() > longest.len() {
                longest.clone_from(&dug);
            }
            dug.pop();
        }
    }
    let end = longest[longest.len() - 1];
    rows[end.y as usize][end.x as usize] = 'E';
    let map = rows.into_iter().map(String::from_iter).collect();
    let walked = path(&Draft {
        map,
        brain: Brain::Veteran,
        corners: Corners::Strict,
        ..Draft::default()
    });
    assert!(longest.len() > 2000 && walked.into_iter().step_by(2).eq(longest));
}
