//! What the walk needs to know of an agent, packed so that a crowd's worth stays in the cache.

use crate::brain::give_way::{Course, TurnState};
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

/// What came between an agent and the step that it wanted on its latest turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Hindrance {
    None,
    Agent,
    IdleAgent,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub tile: Tile,
    pub course: Option<Course>,
    pub policy: MovePolicy,
    pub team: u8,
    pub step: Option<Dir>,
    pub hindrance: Hindrance,
    /// For how many turns it has stood hindered, counted round and round up to the end of its patience.
    pub waited: u8,
    /// How often it has had to make room, counted round and round.
    pub pushes: u8,
    pub turn: TurnState,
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
            hindrance: Hindrance::None,
            waited: 0,
            pushes: 0,
            turn: TurnState::Over,
            ranked_on_odd: tick % 2 == 1,
        }
    }

    /// Readies it for this tick's walk.
    #[inline]
    pub fn prepare(&mut self, policy: MovePolicy, course: Option<Course>) {
        self.policy = policy;
        self.course = course;
        self.step = None;
        self.turn = if self.has_turn() {
            TurnState::ToCome
        } else {
            TurnState::Over
        };
        // A slow agent acts on what it ran into when its next turn comes.
        if policy != MovePolicy::Resting {
            self.hindrance = Hindrance::None;
        }
    }

    /// Whether it may move on this tick.
    #[inline]
    pub fn has_turn(&self) -> bool {
        matches!(
            self.policy,
            MovePolicy::Crashing | MovePolicy::Unyielding | MovePolicy::Yielding
        )
    }

    #[inline]
    pub fn is_hindered(&self) -> bool {
        self.hindrance != Hindrance::None
    }

    #[inline]
    pub fn yields_to(&self, asker: &Self) -> bool {
        self.policy == MovePolicy::Yielding
            && asker.policy == MovePolicy::Yielding
            && self.team == asker.team
    }
}
