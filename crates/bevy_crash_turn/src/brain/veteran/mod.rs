//! `Veteran`: crash-and-turn that does its crashing in imagination.
//!
//! An imagined walker crashes and turns its way to the goal ([`imagine`]). Its trail is pulled taut
//! ([`taut`]), and the agent keeps the next few bends ([`bends`]) and walks straight from one to the
//! next ([`beeline`]). There is no frontier, no set of visited tiles and no table.

pub(super) mod beeline;
mod bends;
mod imagine;
mod second_thoughts;
mod taut;

use arrayvec::ArrayVec;

use self::bends::{Bends, CAPACITY, LONGEST_LEG};
use self::imagine::{Effort, Ending, HORIZON, ImaginedWalker};
pub(crate) use self::second_thoughts::Lookout;
use self::taut::Taut;
use super::{Intent, PlanQuery, Survey};
use crate::grid::{Grid, Length, Tile};

/// Places left free in a new plan, for finding the way back after a push.
const SPARE_BENDS: usize = 3;
const BENDS_PER_PLAN: usize = CAPACITY - SPARE_BENDS;
const MAX_LANDMARKS: usize = 32;
/// The stretch to the next landmark gets up to this many of its own, or a long one would be imagined over and over.
const MAX_WAYMARKS: usize = 12;
/// An agent that was pushed behind a wall follows it this far in mind before it plans afresh.
const REPAIR_PATIENCE: usize = 48;
/// In a crowd, coming this near to a bend is enough, if the next one is in sight.
const NEAR_ENOUGH: u32 = 16;
/// A bend this near that a push has hidden may no longer be needed.
const WORTH_SKIPPING: u32 = 12;
/// A route this much longer than it would be without walls is worth a second query.
const ROUNDABOUT_PERCENT: u64 = 150;

/// Working space for planning, to be reused from one agent to the next.
#[derive(Debug, Default)]
pub struct Scratch {
    walker: ImaginedWalker,
    taut: Taut,
    second: Taut,
    route: Vec<Tile>,
}

impl Scratch {
    /// Leaves in `route` the bends after `from`, with no leg too long to remember.
    fn plan(&mut self, grid: &Grid, from: Tile, to: Tile, effort: Effort) -> Ending {
        let ending = self.walker.walk(grid, from, to, effort, |_| {});
        self.route.clear();
        if matches!(ending, Ending::Arrived | Ending::Horizon) {
            self.taut.pull(grid, &self.walker.trail);
            if let Effort::Horizon(survey) | Effort::Whole(survey) = effort {
                self.think_twice(survey);
            }
            for leg in self.taut.bends.windows(2) {
                if leg[0].steps_to(leg[1]) > LONGEST_LEG {
                    let mut steps = 0;
                    beeline::walk(grid, leg[0], leg[1], |tile, _| {
                        steps += 1;
                        if steps % LONGEST_LEG == 0 && tile != leg[1] {
                            self.route.push(tile);
                        }
                    });
                }
                self.route.push(leg[1]);
            }
        }
        ending
    }

    /// Imagines a roundabout route from its far end too, where other walls are met first, and keeps the shorter.
    fn think_twice(&mut self, survey: &Survey) {
        let [from, _, .., to] = self.taut.bends[..] else {
            return;
        };
        let length = Length::along(&self.taut.bends).millionths();
        if length * 100 > from.length_to(to).millionths() * ROUNDABOUT_PERCENT
            && self
                .walker
                .walk(survey.grid(), to, from, Effort::Horizon(survey), |_| {})
                == Ending::Arrived
        {
            self.walker.trail.reverse();
            self.second.pull(survey.grid(), &self.walker.trail);
            if Length::along(&self.second.bends).millionths() < length {
                std::mem::swap(&mut self.taut, &mut self.second);
            }
        }
    }
}

/// The mind of a `Veteran`.
#[derive(Clone, Debug, Default, Hash)]
pub struct Veteran {
    bends: Bends,
    outlook: Option<Box<Outlook>>,
}

#[derive(Clone, Debug, Hash)]
enum Outlook {
    /// There was no way when it last looked.
    Unreachable,
    /// The going has been hard, so a stretch that looks easy may lead the wrong way.
    Roundabout,
    /// The route has more bends than fit.
    Maze(Itinerary),
}

/// A long route in outline. Imagining is repeatable, so each stretch can be imagined again from
/// its `origin` and read on from where the last reading stopped, and the agent always gets further.
#[derive(Clone, Debug, Hash)]
struct Itinerary {
    /// Tiles spread along the route, last first.
    landmarks: ArrayVec<Tile, MAX_LANDMARKS>,
    /// Likewise along the stretch that is being walked.
    waymarks: ArrayVec<Tile, MAX_WAYMARKS>,
    origin: Tile,
    bends_read: usize,
}

impl Veteran {
    #[inline]
    pub(super) fn intent(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        jostled: bool,
    ) -> Option<Intent> {
        let grid = survey.grid();
        let Some(bend) = self.bends.nearest() else {
            return match self.outlook.as_deref() {
                Some(Outlook::Unreachable) => Intent::while_unreachable(at, target, survey),
                _ => None,
            };
        };
        let sees_next = || {
            self.bends
                .iter()
                .nth(1)
                .is_some_and(|next| next != at && beeline::is_clear(grid, at, next))
        };
        if bend == at || (jostled && at.steps_to(bend) <= NEAR_ENOUGH && sees_next()) {
            self.bends.pop();
        }
        beeline::course(grid, at, self.bends.nearest()?).map(Intent::Go)
    }

    pub(super) fn plan(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> PlanQuery {
        if self.bends.nearest().is_some() {
            if let Some(query) = self.repair(at, survey.grid(), scratch) {
                return query;
            }
            self.bends.clear();
        } else if let Some(query) = self.read_itinerary(at, survey, scratch) {
            return query;
        }
        let effort = if self.outlook.is_some() {
            Effort::Whole(survey)
        } else {
            Effort::Horizon(survey)
        };
        let ending = scratch.plan(survey.grid(), at, target, effort);
        let route = &scratch.route[..];
        // The end of a route that stops short is arbitrary, so it is left to the next plan.
        let trusted = if ending == Ending::Horizon {
            route.len() - route.len() / 4
        } else {
            route.len()
        };
        let first = &route[..trusted.min(BENDS_PER_PLAN)];
        match first.last() {
            None => self.outlook = Some(Box::new(Outlook::Unreachable)),
            // Each such plan ends nearer than it began, so a string of them cannot loop.
            Some(end)
                if route.len() <= 3 * BENDS_PER_PLAN
                    && end.crow_squared(target) < at.crow_squared(target) =>
            {
                self.bends.prepend(first);
                let was_hard =
                    ending == Ending::Arrived && at.steps_to(target) > HORIZON + HORIZON / 2;
                self.outlook = was_hard.then(|| Box::new(Outlook::Roundabout));
            }
            Some(_) => {
                let itinerary = Itinerary {
                    landmarks: outline(route),
                    waymarks: ArrayVec::new(),
                    origin: at,
                    bends_read: 0,
                };
                self.outlook = Some(Box::new(Outlook::Maze(itinerary)));
                self.read_itinerary(at, survey, scratch);
            }
        }
        PlanQuery {
            from: at,
            to: target,
        }
    }

    /// Finds the way back to its route after a push, or round a new wall.
    fn repair(&mut self, at: Tile, grid: &Grid, scratch: &mut Scratch) -> Option<PlanQuery> {
        let effort = Effort::Limited(REPAIR_PATIENCE);
        let bend = self.bends.nearest()?;
        self.bends.pop();
        // It may have been pushed past the bend, so the one after is tried first.
        if let Some(next) = self.bends.nearest()
            && next != at
            && at.steps_to(bend) <= WORTH_SKIPPING
            && scratch.plan(grid, at, next, effort) == Ending::Arrived
            && at.steps_to(scratch.route[0]) + Length::along(&scratch.route).steps()
                <= at.steps_to(bend) + bend.steps_to(next) + 2
        {
            self.bends.pop();
            return self
                .bends
                .prepend(&scratch.route)
                .then_some(PlanQuery { from: at, to: next });
        }
        let is_found = bend != at && scratch.plan(grid, at, bend, effort) == Ending::Arrived;
        (is_found && self.bends.prepend(&scratch.route)).then_some(PlanQuery { from: at, to: bend })
    }

    /// Loads the next bends of the itinerary, if there is one and it still holds.
    fn read_itinerary(
        &mut self,
        at: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> Option<PlanQuery> {
        let Some(Outlook::Maze(itinerary)) = self.outlook.as_deref_mut() else {
            return None;
        };
        while itinerary.waymarks.last() == Some(&at) {
            itinerary.waymarks.pop();
            itinerary.restart_at(at);
        }
        if itinerary.waymarks.is_empty() {
            while itinerary.landmarks.last() == Some(&at) {
                itinerary.landmarks.pop();
            }
            let stretch = PlanQuery {
                from: at,
                to: *itinerary.landmarks.last()?,
            };
            scratch.plan(
                survey.grid(),
                stretch.from,
                stretch.to,
                Effort::Whole(survey),
            );
            if (1..=BENDS_PER_PLAN).contains(&scratch.route.len()) {
                self.bends.prepend(&scratch.route);
                return Some(stretch);
            }
            itinerary.waymarks = outline(&scratch.route);
            itinerary.waymarks.retain(|mark| *mark != at);
            itinerary.restart_at(at);
        }
        let query = PlanQuery {
            from: itinerary.origin,
            to: *itinerary.waymarks.last()?,
        };
        scratch.plan(survey.grid(), query.from, query.to, Effort::Whole(survey));
        let (read, unread) = scratch.route.split_at_checked(itinerary.bends_read)?;
        // If walls have changed, the stretch may no longer pass here.
        if unread.is_empty() || *read.last().unwrap_or(&query.from) != at {
            return None;
        }
        let next = &unread[..unread.len().min(BENDS_PER_PLAN)];
        itinerary.bends_read += next.len();
        self.bends.prepend(next);
        Some(query)
    }

    /// Drops its plan, while it follows the crowd's way out.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.bends.clear();
        self.outlook = None;
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        self.bends.iter().collect()
    }
}

impl Itinerary {
    fn restart_at(&mut self, tile: Tile) {
        self.origin = tile;
        self.bends_read = 0;
    }
}

/// Bends spread evenly along `route`, from its end back.
fn outline<const MOST: usize>(route: &[Tile]) -> ArrayVec<Tile, MOST> {
    let spacing = route.len().div_ceil(MOST).max(BENDS_PER_PLAN * 3 / 4);
    route.iter().rev().step_by(spacing).copied().collect()
}

/// Both imagined traces at every wall between the two tiles of `query`.
pub(super) fn traces(survey: &Survey, query: PlanQuery) -> Vec<[Vec<Tile>; 2]> {
    let mut traces = Vec::new();
    ImaginedWalker::default().walk(
        survey.grid(),
        query.from,
        query.to,
        Effort::Horizon(survey),
        |both| traces.push(both.clone()),
    );
    traces
}
