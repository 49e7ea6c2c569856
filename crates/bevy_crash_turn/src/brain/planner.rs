//! The brains that know the walls, behind one interface.

use super::Survey;
use super::detour::Detour;
use super::give_way::Course;
use super::search::Search;
pub use super::veteran::Scratch;
use super::veteran::{self, Veteran};
use crate::grid::{Area, Tile};

/// What a planner would do if no other agent were about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Take this step.
    Go(Course),
    /// It knows of no way to its target.
    NoWay,
}

impl Intent {
    /// For a planner that has found no way: the same answer, until the walls leave one.
    #[inline]
    pub(super) fn while_unreachable(at: Tile, target: Tile, survey: &Survey) -> Option<Self> {
        if survey.can_reach(at, target) {
            None
        } else {
            Some(Self::NoWay)
        }
    }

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
pub struct PlanQuery {
    pub from: Tile,
    pub to: Tile,
}

/// What a planner went through to answer a [`PlanQuery`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanDetails {
    /// The imagined walks along each wall, with the right hand and with the left.
    Traces(Vec<[Vec<Tile>; 2]>),
    /// The rectangle being rounded.
    Rectangle(Option<Area>),
    /// The tiles that the search looked at.
    Explored(Vec<Tile>),
}

/// The mind of an agent that plans.
#[derive(Clone, Debug, Hash)]
#[allow(missing_docs)]
pub enum Planner {
    Detour(Box<Detour>),
    Veteran(Veteran),
    Search(Search),
}

impl Planner {
    /// The next step of the plan, which is quick to find; none if it has to [`plan`](Self::plan) first.
    /// `jostled` says that another agent kept it from its last intended step.
    #[inline]
    pub fn intent(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        jostled: bool,
    ) -> Option<Intent> {
        match self {
            Self::Veteran(veteran) => veteran.intent(at, target, survey, jostled),
            Self::Detour(detour) => detour.intent(at, target, survey),
            Self::Search(search) => search.intent(at, target, survey),
        }
    }

    /// Plans, which may take a while, and then says what it intends.
    pub fn plan(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> (Intent, PlanQuery) {
        let query = match self {
            Self::Veteran(veteran) => veteran.plan(at, target, survey, scratch),
            Self::Search(search) => search.plan(at, target, survey),
            Self::Detour(detour) => {
                detour.plan(at, target, survey);
                PlanQuery {
                    from: at,
                    to: target,
                }
            }
        };
        (
            self.intent(at, target, survey, false)
                .unwrap_or(Intent::NoWay),
            query,
        )
    }

    /// Whether it can use a distance field that others share.
    pub(crate) fn shares_fields(&self) -> bool {
        matches!(self, Self::Search(search) if search.shares_fields())
    }

    /// Goes through `query` again with the same code, this time keeping what it passes.
    /// A crowd could not afford to keep that for everyone.
    pub fn details(&self, query: PlanQuery, survey: &Survey) -> PlanDetails {
        match self {
            Self::Veteran(_) => PlanDetails::Traces(veteran::traces(survey, query)),
            Self::Detour(detour) => PlanDetails::Rectangle(detour.rectangle()),
            Self::Search(search) => PlanDetails::Explored(search.explored(query, survey.grid())),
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
