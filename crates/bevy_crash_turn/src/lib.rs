#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod agent;
pub mod brain;
pub mod grid;
mod messages;
mod nav_grid;
mod navigation;
mod plugin;
mod reasons;
mod serialize;
mod systems;
mod traffic;
mod watchdog;

pub use agent::{Agent, Goal, GridPos, Pace};
pub use messages::{Arrived, Crashed, GotStuck, Misplaced, Misplacement, Obstacle};
pub use nav_grid::{NavGrid, NavGridError};
pub use navigation::{AgentStatus, Navigation};
pub use plugin::{CrashTurnPlugin, CrashTurnSystems};
pub use reasons::StepReasons;
pub use systems::{place_agents, start_goals};
pub use traffic::{AgentId, Traffic};
pub use watchdog::Stuck;

/// All that most games need.
pub mod prelude {
    pub use crate::brain::Brain;
    pub use crate::grid::{Corners, Dir, Tile};
    pub use crate::{
        Agent, AgentStatus, Arrived, CrashTurnPlugin, CrashTurnSystems, Crashed, Goal, GotStuck,
        GridPos, Misplaced, NavGrid, Navigation, Pace, StepReasons, Traffic,
    };
}
