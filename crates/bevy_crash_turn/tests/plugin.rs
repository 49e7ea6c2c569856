//! The plugin as a game uses it.

use std::collections::{HashMap, HashSet};

use bevy_app::prelude::*;
use bevy_crash_turn::grid::Size;
use bevy_crash_turn::prelude::*;
use bevy_crash_turn::{Misplacement, NavGridError, Obstacle, Stuck};
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

fn nav_grid(rows: &[&str]) -> NavGrid {
    let is_wall = |tile: Tile| rows[tile.y as usize].as_bytes()[tile.x as usize] == b'#';
    NavGrid::new(
        rows[0].len() as u32,
        rows.len() as u32,
        Corners::Cut,
        is_wall,
    )
    .unwrap()
}

struct Game(App);

impl Game {
    fn new(rows: &[&str]) -> Self {
        let mut app = App::new();
        app.add_plugins(CrashTurnPlugin::new(Update))
            .insert_resource(nav_grid(rows));
        Self(app)
    }

    fn spawn(&mut self, agent: Agent, at: (i16, i16), goal: Goal) -> Entity {
        self.0
            .world_mut()
            .spawn((agent, GridPos(at.into()), goal))
            .id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.0.world_mut().entity_mut(entity).insert(bundle);
    }

    fn set_wall(&mut self, tile: (i16, i16), wall: bool) {
        self.0
            .world_mut()
            .resource_mut::<NavGrid>()
            .set_wall(tile.into(), wall)
            .unwrap();
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.0.update();
        }
    }

    /// Runs, and collects the messages of one kind.
    fn hear<M: Message + Copy>(&mut self, ticks: usize) -> Vec<M> {
        let mut cursor = self
            .0
            .world()
            .resource::<Messages<M>>()
            .get_cursor_current();
        let mut heard = Vec::new();
        for _ in 0..ticks {
            self.0.update();
            heard.extend(cursor.read(self.0.world().resource()).copied());
        }
        heard
    }

    fn tile(&self, entity: Entity) -> Tile {
        self.0.world().get::<GridPos>(entity).unwrap().0
    }

    fn status(&self, entity: Entity) -> AgentStatus {
        self.0.world().get::<Navigation>(entity).unwrap().status()
    }
}

fn at(x: i16, y: i16) -> Goal {
    Goal::At(Tile::new(x, y))
}

#[test]
fn an_agent_arrives_once_and_stays() {
    let mut game = Game::new(&["..#..", "....."]);
    let entity = game.spawn(Agent::default(), (0, 0), at(4, 0));
    let tile = Tile::new(4, 0);
    assert_eq!(game.hear::<Arrived>(20), [Arrived { entity, tile }]);
    assert_eq!(
        (game.tile(entity), game.status(entity)),
        (tile, AgentStatus::Arrived)
    );
}

#[test]
fn goals_can_be_changed_and_taken_away_on_the_way() {
    let mut game = Game::new(&[".........."]);
    let entity = game.spawn(Agent::default(), (5, 0), at(9, 0));
    game.run(2);
    game.insert(entity, at(0, 0));
    game.run(3);
    game.0.world_mut().entity_mut(entity).remove::<Goal>();
    game.run(3);
    assert_eq!(
        (game.tile(entity).x, game.status(entity)),
        (4, AgentStatus::Idle)
    );
    game.insert(entity, at(0, 0));
    assert_eq!(game.hear::<Arrived>(4).len(), 1);
}

#[test]
fn a_pace_is_kept() {
    let mut game = Game::new(&["...................."]);
    let entity = game.spawn(
        Agent {
            pace: Pace::new(2, 5),
            ..Agent::default()
        },
        (0, 0),
        at(19, 0),
    );
    game.run(20);
    assert_eq!(game.tile(entity).x, 8);
}

#[test]
fn crashes_and_lock_ups_are_told_with_their_reasons() {
    let mut game = Game::new(&[".##.", "..#.", ".##."]);
    game.0.init_resource::<StepReasons>();
    let entity = game.spawn(Agent::new(Brain::Classic), (1, 1), at(3, 1));
    assert_eq!(
        game.hear::<Crashed>(1),
        [Crashed {
            entity,
            dir: Dir::E,
            obstacle: Obstacle::Wall
        }]
    );
    let id = game.0.world().get::<Navigation>(entity).unwrap().id();
    let reason = game
        .0
        .world()
        .resource::<StepReasons>()
        .reason(id)
        .to_string();
    assert_eq!(
        reason,
        "heading E: wall. Turned right: SE wall, S wall, SW free."
    );
    assert_eq!(
        game.hear::<GotStuck>(60),
        [GotStuck {
            entity,
            cause: Stuck::Loop
        }]
    );
    game.set_wall((2, 1), false);
    assert_eq!(game.hear::<Arrived>(20).len(), 1);
}

#[test]
fn an_idle_agent_is_gone_round_or_steps_aside() {
    for (steps_aside, ticks) in [(false, 12..20), (true, 6..9)] {
        let mut game = Game::new(&[
            "###.###", ".......", ".#####.", ".#####.", ".#####.", ".......",
        ]);
        let idle = game.spawn(
            Agent {
                steps_aside,
                ..Agent::default()
            },
            (2, 1),
            Goal::None,
        );
        let walker = game.spawn(Agent::default(), (0, 1), at(6, 1));
        let taken = (1..40).find(|_| {
            game.hear::<Arrived>(1)
                .iter()
                .any(|arrived| arrived.entity == walker)
        });
        assert!(
            taken.is_some_and(|taken| ticks.contains(&taken)),
            "{taken:?}"
        );
        assert_eq!(game.tile(idle) != Tile::new(2, 1), steps_aside);
    }
}

#[test]
fn a_group_settles_closely_round_its_tile() {
    for (count, steps_aside) in [
        (5, false),
        (60, false),
        (61, true),
        (250, false),
        (333, true),
        (400, false),
        (400, true),
    ] {
        let row = ".".repeat(90);
        let mut game = Game::new(&[row.as_str(); 50]);
        let agent = Agent {
            steps_aside,
            ..Agent::default()
        };
        let group: Vec<_> = (0..count)
            .map(|nth| game.spawn(agent, (nth % 20, nth / 20), at(65, 25)))
            .collect();
        assert_eq!(
            game.hear::<Arrived>(300).len(),
            group.len(),
            "{count}, {steps_aside}"
        );
        let furthest = group
            .iter()
            .map(|&entity| game.tile(entity).crow_squared(Tile::new(65, 25)))
            .max()
            .unwrap();
        // A perfect disc would have a third of this.
        assert!(furthest <= count as u32, "{count} reach {furthest}");
    }
}

#[test]
fn near_goes_as_near_as_it_can_and_at_reports_no_way() {
    for (goal, nearest) in [((3, 1), (2, 1)), ((5, 0), (2, 0)), ((-300, 30_000), (0, 2))] {
        let mut game = Game::new(&["...#..", "...#..", "...#.."]);
        let near = game.spawn(Agent::default(), (0, 0), Goal::Near(goal.into()));
        let exact = game.spawn(Agent::default(), (1, 2), Goal::At(goal.into()));
        game.run(10);
        assert_eq!(
            (game.tile(near), game.status(near)),
            (nearest.into(), AgentStatus::Arrived)
        );
        assert_eq!(game.status(exact), AgentStatus::Stuck(Stuck::NoWay));
    }
}

#[test]
fn a_misplaced_agent_is_reported_once_and_joins_when_it_can() {
    let mut game = Game::new(&["..#.."]);
    let first = game.spawn(Agent::default(), (0, 0), Goal::None);
    let others = [(0, 0), (2, 0), (9, -4)].map(|tile| game.spawn(Agent::default(), tile, at(4, 0)));
    let heard: Vec<_> = game
        .hear::<Misplaced>(5)
        .iter()
        .map(|message| (message.entity, message.cause))
        .collect();
    assert_eq!(
        heard,
        others
            .into_iter()
            .zip([
                Misplacement::Taken,
                Misplacement::InWall,
                Misplacement::OffMap
            ])
            .collect::<Vec<_>>()
    );
    game.0.world_mut().despawn(first);
    game.set_wall((2, 0), false);
    game.insert(others[2], GridPos(Tile::new(1, 0)));
    assert_eq!(game.hear::<Arrived>(10).len(), 3);
    game.set_wall((4, 0), true);
    assert_eq!(game.hear::<Misplaced>(3).len(), 1);
}

#[test]
fn a_bad_map_is_an_error() {
    assert_eq!(
        NavGrid::new(0, 9000, Corners::Cut, |_| false).unwrap_err(),
        NavGridError::BadSize(0, 9000)
    );
    let tile = Tile::new(2, 0);
    assert_eq!(
        nav_grid(&[".."]).set_wall(tile, true),
        Err(NavGridError::OffMap(tile, Size::new(2, 1)))
    );
}

#[test]
fn the_components_are_reflected() {
    let mut game = Game::new(&[".."]);
    let entity = game.spawn(Agent::default(), (0, 0), Goal::Exit);
    let registry = game.0.world().resource::<AppTypeRegistry>().read();
    for name in ["Agent", "GridPos", "Goal", "Navigation"] {
        let component = registry
            .get_with_short_type_path(name)
            .and_then(|entry| entry.data::<ReflectComponent>());
        assert!(
            component.is_some_and(|component| component
                .reflect(game.0.world().entity(entity))
                .is_some()),
            "{name}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_use_keeps_agents_apart_and_out_of_walls(uses in prop::collection::vec((0..12, -1..7i16, -1..6i16, 0..64usize), 1..120)) {
        let mut game = Game::new(&["......", ".#..#.", "......", "..#...", "......"]);
        let mut agents = Vec::new();
        for (kind, x, y, choice) in uses {
            let tile = Tile::new(x, y);
            let agent = Agent {
                pace: Pace::new((choice % 3) as u8, (choice % 4) as u8),
                steps_aside: choice % 5 < 2,
                ..Agent::new(Brain::VARIANTS[choice / 8])
            };
            let goal = [Goal::None, Goal::At(tile), Goal::Near(tile), Goal::Exactly(tile), Goal::Exit][choice % 5];
            let chosen = agents.get(choice % agents.len().max(1)).copied();
            let world = game.0.world_mut();
            match (kind, chosen) {
                (0..=2, _) => agents.push(world.spawn((agent, GridPos(tile), at(y, x))).id()),
                (3, _) => _ = world.resource_mut::<NavGrid>().set_wall(tile, choice % 2 == 0),
                (4, _) => _ = world.resource_mut::<NavGrid>().set_exits([tile]),
                (5, _) if choice < 8 => world.insert_resource(nav_grid(&["....", ".#.."])),
                (6, Some(entity)) => {
                    world.despawn(entity);
                    agents.retain(|&other| other != entity);
                }
                (7, Some(entity)) => game.insert(entity, GridPos(tile)),
                (8, Some(entity)) => game.insert(entity, agent),
                (_, Some(entity)) => game.insert(entity, goal),
                (_, None) => {}
            }
            if choice % 3 == 0 {
                continue;
            }
            let before: HashMap<_, _> = agents.iter().map(|&entity| (entity, game.tile(entity))).collect();
            game.run(1);
            let (grid, traffic) = (game.0.world().resource::<NavGrid>(), game.0.world().resource::<Traffic>());
            let mut taken = HashSet::new();
            for &entity in &agents {
                let tile = game.tile(entity);
                prop_assert!(before[&entity].steps_to(tile) <= 1);
                if !matches!(game.status(entity), AgentStatus::Misplaced(_)) {
                    prop_assert!(taken.insert(tile) && !grid.is_wall(tile));
                    prop_assert_eq!(traffic.occupant(tile).and_then(|id| traffic.entity(id)), Some(entity));
                }
            }
            prop_assert_eq!(grid.size().area().tiles().filter(|&tile| traffic.occupant(tile).is_some()).count(), taken.len());
        }
    }
}
