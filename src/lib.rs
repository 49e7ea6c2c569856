//! One Brain Cell: prisoners who walk straight, crash and turn.
//!
//! Each module imports only from those before it: [`grid`], [`brain`], [`level`], [`sim`], [`solve`], [`draw`],
//! [`report`], [`storage`], `game` and [`cli`]. With `default-features = false` there is no `game`, and of Bevy
//! only its ECS.
//!
//! # A brain in another Bevy app
//!
//! Brains are plain Rust, so they fit in any component. This system would go in your `FixedUpdate`.
//!
//! ```
//! use bevy_ecs::prelude::*;
//! use braincell::brain::{Brain, Mind, Scratch, Survey};
//! use braincell::grid::{Corners, Grid, Layer, Size, Tile};
//!
//! #[derive(Resource)]
//! struct Walls(Survey);
//!
//! #[derive(Component)]
//! struct Robot {
//!     at: Tile,
//!     goal: Tile,
//!     mind: Mind,
//! }
//!
//! fn walk(mut robots: Query<&mut Robot>, walls: Res<Walls>, mut scratch: Local<Scratch>) {
//!     for robot in &mut robots {
//!         let Robot { at, goal, mind } = robot.into_inner();
//!         if let Some(step) = mind.step_alone(*at, *goal, &walls.0, &mut scratch) {
//!             *at = at.step(step);
//!         }
//!     }
//! }
//!
//! let mut walls = Layer::filled(Size::new(7, 5), false);
//! (0..4).for_each(|y| walls[Tile::new(3, y)] = true);
//! let mut world = World::new();
//! world.insert_resource(Walls(Survey::new(Grid::new(walls, Corners::Cut))));
//! let goal = Tile::new(6, 0);
//! let robot = world.spawn(Robot { at: Tile::new(0, 0), goal, mind: Mind::new(Brain::Veteran.into()) }).id();
//!
//! let mut schedule = Schedule::default();
//! schedule.add_systems(walk);
//! (0..10).for_each(|_| schedule.run(&mut world));
//! assert_eq!(world.get::<Robot>(robot).unwrap().at, goal);
//! ```
//!
//! For crowds, whose members are obstacles to each other, use the plugin [`bevy_crash_turn`].
#![warn(missing_docs)]

#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod draw;
#[cfg(feature = "window")]
pub mod game;
pub mod level;
pub mod report;
pub mod sim;
pub mod solve;
pub mod storage;

pub use bevy_crash_turn::{brain, grid};
