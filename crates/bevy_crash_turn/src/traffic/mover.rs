//! What the walk needs to know of an agent, packed so that a crowd's worth stays in the cache.

use crate::brain::give_way::Course;
use crate::grid::{Dir, Tile};

/// How an agent behaves in traffic on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MovePolicy {
    /// Has nowhere to go, and stays put.
    Idle,
    /// Between two steps of a slow pace.
    Resting,
    /// Decides for itself when its turn comes.
    Crashing,
    /// Follows a plan, and makes room for nobody.
    Unyielding,
    /// Makes room for its team.
    Yielding,
    /// Has no tile.
    Unplaced,
    /// Has been despawned.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub tile: Tile,
    pub course: Option<Course>,
    pub policy: MovePolicy,
    pub team: u8,
    pub step: Option<Dir>,
    /// Another agent came between it and the step that it wanted on its latest turn.
    pub hindered: bool,
    /// That agent was idle.
    pub met_idle: bool,
    /// Its turn on this tick is still to come.
    pub is_unmoved: bool,
    /// Whether the tick was odd on which it last got its place in the next order.
    pub ranked_on_odd: bool,
}

impl Mover {
    /// An agent that joins after `tick`.
    pub fn new(tick: u32) -> Self {
        Self {
            tile: Tile::default(),
            course: None,
            policy: MovePolicy::Unplaced,
            team: 0,
            step: None,
            hindered: false,
            met_idle: false,
            is_unmoved: false,
            ranked_on_odd: tick % 2 == 1,
        }
    }

    /// Readies it for this tick's walk.
    #[inline]
    pub fn prepare(&mut self, policy: MovePolicy, course: Option<Course>) {
        self.policy = policy;
        self.course = course;
        self.step = None;
        self.is_unmoved = !matches!(policy, MovePolicy::Idle | MovePolicy::Resting);
        // A slow agent acts on what it ran into when its next turn comes.
        if policy != MovePolicy::Resting {
            self.hindered = false;
            self.met_idle = false;
        }
    }

    #[inline]
    pub fn yields_to(&self, asker: &Self) -> bool {
        self.policy == MovePolicy::Yielding
            && asker.policy == MovePolicy::Yielding
            && self.team == asker.team
    }
}
