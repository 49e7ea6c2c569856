//! What the plugin tells the game. Read each with a `MessageReader`.

use bevy_ecs::prelude::*;

use crate::Stuck;
use crate::grid::{Dir, Tile};

/// An agent has got to its goal, or as near as its goal asks.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
    /// Where it has stopped.
    pub tile: Tile,
}

/// An agent has found the step that it wanted blocked. It is not sent again until the agent has got free.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crashed {
    /// The agent.
    pub entity: Entity,
    /// The step that it wanted.
    pub dir: Dir,
    /// What was in the way.
    pub obstacle: Obstacle,
}

/// What an agent can crash into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A wall, or a corner that may not be cut.
    Wall,
    /// Another agent.
    Agent,
}

/// An agent is getting nowhere. It keeps trying, and its status clears when it gets free.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct GotStuck {
    /// The agent.
    pub entity: Entity,
    /// Why.
    pub cause: Stuck,
}

/// An agent cannot stand where its [`GridPos`](crate::GridPos) says. It takes no part until it is
/// moved, or the tile is free.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misplaced {
    /// The agent.
    pub entity: Entity,
    /// Where it was put.
    pub tile: Tile,
    /// What is wrong with that.
    pub cause: Misplacement,
}

/// Why an agent cannot stand on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, bevy_reflect::Reflect)]
#[allow(missing_docs)]
pub enum Misplacement {
    #[strum(to_string = "the tile is off the map")]
    OffMap,
    #[strum(to_string = "the tile is a wall")]
    InWall,
    #[strum(to_string = "another agent is on the tile")]
    Taken,
}
