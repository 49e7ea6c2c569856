//! The brains: each sees, decides and says why. Plain functions over a [`Grid`](crate::grid::Grid).
//!
//! There are two families. A [`Crasher`] looks only at its eight neighbours, when its turn comes.
//! A [`Planner`] knows the walls, and says in advance which step it wishes for; [`give_way`]
//! then settles that wish with the units around it.

mod alone;
mod classic;
mod crasher;
mod detour;
mod field;
pub mod give_way;
mod memory;
mod no_backtrack;
mod planner;
mod reason;
mod search;
mod survey;
mod veteran;

use strum::{Display, EnumString, VariantArray, VariantNames};

pub use alone::{Fate, Forecast};
pub use crasher::Crasher;
pub use memory::MemorySpan;
pub use planner::{Planner, Scratch, Thought, Wish, Workings};
pub use reason::{Look, MoveFirst, Note, Reason, Verdict, Way};
pub use search::shortest_route;
pub use survey::Survey;

use crate::grid::{Hand, Tile};

/// A way of getting to a target, by the name that levels use.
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
    /// Whether units with this brain step aside for each other.
    #[inline]
    pub fn gives_way(self) -> bool {
        matches!(self, Self::Veteran | Self::Bfs | Self::Dfs | Self::AStar)
    }
}

/// Everything that a level says about how one unit thinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BrainConfig {
    /// The rule that it follows.
    pub brain: Brain,
    /// The hand that it starts with, if the level names one.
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

/// What one unit has in its head on the way to one target.
#[derive(Clone, Debug)]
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

    /// The tiles that a unit standing on `at` keeps in mind: those behind a crasher, latest
    /// first, or those ahead of a planner, nearest first.
    pub fn remembered(&self, at: Tile) -> Vec<Tile> {
        match self {
            Self::Crasher(crasher) => crasher.remembered(at).collect(),
            Self::Planner(planner) => planner.waypoints(),
        }
    }

    /// A hash of the state, for brains that go round in a loop when it repeats on the same tile.
    #[inline]
    pub fn fingerprint(&self) -> Option<u64> {
        use std::hash::BuildHasher;
        match self {
            Self::Crasher(crasher) => Some(rustc_hash::FxBuildHasher.hash_one(crasher)),
            Self::Planner(Planner::Detour(detour)) => {
                Some(rustc_hash::FxBuildHasher.hash_one(detour))
            }
            Self::Planner(_) => None,
        }
    }
}
