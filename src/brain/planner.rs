//! The brains that know the walls, behind one interface.

use super::Survey;
use super::detour::Detour;
use super::give_way::Course;
use super::search::Search;
pub use super::veteran::Scratch;
use super::veteran::{self, Veteran};
use crate::grid::{Area, Tile};

/// What a planner would do if no other unit were about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Take this step.
    Go(Course),
    /// It knows of no way to its target.
    NoWay,
}

impl Wish {
    /// The step, if there is one.
    #[inline]
    pub fn course(self) -> Option<Course> {
        match self {
            Self::Go(course) => Some(course),
            Self::NoWay => None,
        }
    }
}

/// The question that a planner last worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Thought {
    pub from: Tile,
    pub to: Tile,
}

/// What a planner went through to answer a [`Thought`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Workings {
    /// The imagined walks along each wall, with the right hand and with the left.
    Traces(Vec<[Vec<Tile>; 2]>),
    /// The rectangle being rounded.
    Rectangle(Option<Area>),
    /// The tiles that the search looked at.
    Explored(Vec<Tile>),
}

/// The mind of a unit that plans.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Planner {
    Detour(Box<Detour>),
    Veteran(Veteran),
    Search(Search),
}

impl Planner {
    /// The next step of the plan, which is quick to find; none if it has to [`think`](Self::think) first.
    /// `jostled` says that its last wish was not granted.
    #[inline]
    pub fn wish(&mut self, at: Tile, target: Tile, survey: &Survey, jostled: bool) -> Option<Wish> {
        match self {
            Self::Veteran(veteran) => veteran.wish(at, survey, jostled),
            Self::Detour(detour) => detour.wish(at, target, survey),
            Self::Search(search) => search.wish(at, target, survey),
        }
    }

    /// Plans, which may take a while, and then wishes.
    pub fn think(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> (Wish, Thought) {
        let thought = match self {
            Self::Veteran(veteran) => veteran.think(at, target, survey, scratch),
            Self::Search(search) => search.think(at, target, survey),
            Self::Detour(detour) => {
                detour.think(at, target, survey);
                Thought {
                    from: at,
                    to: target,
                }
            }
        };
        (
            self.wish(at, target, survey, false).unwrap_or(Wish::NoWay),
            thought,
        )
    }

    /// Whether it can use a field from [`Survey::share_fields`].
    pub fn shares_fields(&self) -> bool {
        matches!(self, Self::Search(search) if search.shares_fields())
    }

    /// Goes through `thought` again with the same code, this time keeping what it passes.
    /// A crowd could not afford to keep that for everyone.
    pub fn workings(&self, thought: Thought, survey: &Survey) -> Workings {
        match self {
            Self::Veteran(_) => Workings::Traces(veteran::traces(survey.grid(), thought)),
            Self::Detour(detour) => Workings::Rectangle(detour.rectangle()),
            Self::Search(search) => Workings::Explored(search.explored(thought, survey.grid())),
        }
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        match self {
            Self::Veteran(veteran) => veteran.waypoints(),
            Self::Detour(detour) => detour.waypoints(),
            Self::Search(search) => search.waypoints(),
        }
    }
}
