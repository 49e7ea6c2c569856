//! Up to four agents that give way get out of every small tight spot that has a way out.

use std::collections::HashSet;

use bevy_app::prelude::*;
use bevy_crash_turn::grid::Grid;
use bevy_crash_turn::prelude::*;
use bevy_ecs::prelude::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// Whether single moves can bring everyone to their goal, where they leave. It tries every position.
fn is_solvable(grid: &Grid, trips: &[(Tile, Tile)]) -> bool {
    let start: Vec<_> = trips
        .iter()
        .copied()
        .filter(|(at, goal)| at != goal)
        .collect();
    let mut seen = HashSet::from([start.clone()]);
    let mut stack = vec![start];
    while let Some(position) = stack.pop() {
        if position.is_empty() {
            return true;
        }
        for (nth, &(at, _)) in position.iter().enumerate() {
            for to in grid.open(at).iter().map(|dir| at.step(dir)) {
                let mut next = position.clone();
                next[nth].0 = to;
                next.retain(|(at, goal)| at != goal);
                if position.iter().all(|&(other, _)| other != to) && seen.insert(next.clone()) {
                    stack.push(next);
                }
            }
        }
    }
    false
}

fn all_get_out(grid: NavGrid, trips: &[(Tile, Tile)], brain: Brain) -> bool {
    fn leave(mut commands: Commands, mut arrivals: MessageReader<Arrived>) {
        for arrival in arrivals.read() {
            commands.entity(arrival.entity).despawn();
        }
    }
    let mut app = App::new();
    app.add_plugins(CrashTurnPlugin::new(Update))
        .insert_resource(grid)
        .add_systems(Update, leave.after(CrashTurnSystems));
    let spawn = |&(at, goal): &(Tile, Tile)| {
        app.world_mut()
            .spawn((Agent::new(brain), GridPos(at), Goal::Exactly(goal)))
            .id()
    };
    let agents: Vec<_> = trips
        .iter()
        .filter(|(at, goal)| at != goal)
        .map(spawn)
        .collect();
    (0..1000).any(|_| {
        app.update();
        agents
            .iter()
            .all(|&agent| app.world().get_entity(agent).is_err())
    })
}

/// A corridor with a siding or two, or a patch of rubble.
fn any_floor() -> impl Strategy<Value = Vec<Tile>> {
    let corridor =
        (3..11i16, prop::collection::vec(any::<Index>(), 1..3)).prop_map(|(length, sidings)| {
            let sidings = sidings
                .into_iter()
                .map(|place| Tile::new(place.index(length as usize) as i16, 1));
            (0..length)
                .map(|x| Tile::new(x, 0))
                .chain(sidings)
                .collect::<Vec<_>>()
        });
    let patch = (0..20)
        .map(|nth| Tile::new(nth % 5, nth / 5))
        .collect::<Vec<_>>();
    prop_oneof![corridor, prop::sample::subsequence(patch, 8..14)]
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_can_be_solved_is(
        floor in any_floor(),
        ends in prop::collection::vec(any::<[Index; 2]>(), 2..5),
        corners in prop::sample::select(&[Corners::Cut, Corners::Strict][..]),
        brain in prop::sample::select(&[Brain::Veteran, Brain::Bfs, Brain::Dfs, Brain::AStar][..]),
    ) {
        let mut trips: Vec<_> = ends.iter().map(|[at, goal]| (*at.get(&floor), *goal.get(&floor))).collect();
        let mut starts = HashSet::new();
        trips.retain(|&(at, _)| starts.insert(at));
        let grid = NavGrid::new(10, 4, corners, |tile| !floor.contains(&tile)).unwrap();
        if is_solvable(grid.survey().grid(), &trips) {
            prop_assert!(all_get_out(grid, &trips, brain));
        }
    }
}
