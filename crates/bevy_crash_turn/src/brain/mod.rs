//! The brains: each sees, decides and says why. Plain functions over a [`Grid`](crate::grid::Grid).
//!
//! There are two families. A [`Crasher`] looks only at its eight neighbours, when its turn comes.
//! A [`Planner`] knows the walls, and says in advance which step it intends; [`give_way`]
//! then settles that with the agents around it.

mod alone;
mod classic;
mod crasher;
pub(crate) mod crowding;
mod detour;
mod exit_field;
mod field;
pub mod give_way;
pub(crate) mod lanes;
mod memory;
mod no_backtrack;
mod planner;
mod reason;
mod search;
mod survey;
pub(crate) mod untangle;
mod veteran;

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy_reflect::Reflect;
use strum::{Display, EnumString, VariantArray, VariantNames};

pub use alone::{Forecast, ForecastEnd};
pub use crasher::Crasher;
pub(crate) use crowding::Crowding;
pub(crate) use exit_field::ExitField;
pub use memory::MemorySpan;
pub use planner::{Intent, PlanDetails, PlanQuery, Planner, Scratch};
pub use reason::{MoveFirst, Note, Reason, Surroundings, Verdict, Way};
pub use search::shortest_route;
pub use survey::Survey;
pub(crate) use veteran::Lookout;

use crate::grid::{Hand, Tile};

/// A way of getting to a target.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    EnumString,
    PartialEq,
    Eq,
    Hash,
    VariantArray,
    VariantNames,
    Reflect,
)]
#[strum(ascii_case_insensitive)]
pub enum Brain {
    /// Remembers one tile, and changes hand when it would step back onto it.
    Classic,
    /// Keeps off the tiles that it left last.
    NoBacktrack,
    /// `NoBacktrack` that looks both ways before it picks a hand.
    #[default]
    Scan,
    /// Goes round each obstacle's bounding rectangle.
    Detour,
    /// Crashes and turns in imagination first, and cannot lock up.
    Veteran,
    /// Takes the fewest steps.
    Bfs,
    /// Searches depth first, heading first.
    Dfs,
    /// Walks the least distance.
    AStar,
}

impl Brain {
    /// Whether agents with this brain step aside for each other.
    #[inline]
    pub fn gives_way(self) -> bool {
        matches!(self, Self::Veteran | Self::Bfs | Self::Dfs | Self::AStar)
    }
}

/// How one agent thinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub struct BrainConfig {
    /// The rule that it follows.
    pub brain: Brain,
    /// The hand that it starts with, if it is not to be the brain's own choice.
    pub hand: Option<Hand>,
    /// How many steps `NoBacktrack` and `Scan` remember.
    pub memory: MemorySpan,
}

impl From<Brain> for BrainConfig {
    fn from(brain: Brain) -> Self {
        Self {
            brain,
            ..Self::default()
        }
    }
}

/// What one agent has in its head on the way to one target.
#[derive(Clone, Debug, Hash)]
#[allow(missing_docs)]
pub enum Mind {
    Crasher(Crasher),
    Planner(Planner),
}

impl Mind {
    /// An empty mind, as a new target leaves it.
    pub fn new(config: BrainConfig) -> Self {
        match config.brain {
            Brain::Classic | Brain::NoBacktrack | Brain::Scan => {
                Self::Crasher(Crasher::new(config))
            }
            Brain::Detour => Self::Planner(Planner::Detour(Box::default())),
            Brain::Veteran => Self::Planner(Planner::Veteran(Default::default())),
            Brain::Bfs => Self::Planner(Planner::Search(search::Search::new(search::Method::Bfs))),
            Brain::Dfs => Self::Planner(Planner::Search(search::Search::new(search::Method::Dfs))),
            Brain::AStar => {
                Self::Planner(Planner::Search(search::Search::new(search::Method::AStar)))
            }
        }
    }

    /// The hand that it turns with, if it has one.
    pub fn hand(&self) -> Option<Hand> {
        match self {
            Self::Crasher(crasher) => crasher.hand(),
            Self::Planner(_) => None,
        }
    }

    /// The tiles that an agent standing on `at` keeps in mind: those behind a crasher, latest
    /// first, or those ahead of a planner, nearest first.
    pub fn remembered(&self, at: Tile) -> Vec<Tile> {
        match self {
            Self::Crasher(crasher) => crasher.remembered(at).collect(),
            Self::Planner(planner) => planner.waypoints(),
        }
    }

    /// A hash of all that it has in its head. If that repeats on the same tile, it is in a loop.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}
