//! `Veteran`: crash-and-turn that does its crashing in imagination.
//!
//! An imagined walker crashes and turns its way to the goal ([`imagine`]). Its trail is pulled taut
//! ([`taut`]), and the unit keeps the next few bends ([`bends`]) and walks straight from one to the
//! next ([`beeline`]). There is no frontier, no set of visited tiles and no table.

pub(super) mod beeline;
mod bends;
mod imagine;
mod taut;

use arrayvec::ArrayVec;

use self::bends::{Bends, CAPACITY, LONGEST_LEG};
use self::imagine::{Ending, Walker};
use self::taut::Taut;
use super::{Survey, Thought, Wish};
use crate::grid::{Grid, Length, Tile};

/// Places left free in a new plan, for finding the way back after a push.
const SPARE_BENDS: usize = 3;
const BENDS_PER_PLAN: usize = CAPACITY - SPARE_BENDS;
const MAX_LANDMARKS: usize = 32;
/// The stretch to the next landmark gets up to this many of its own, or a long one would be imagined over and over.
const MAX_WAYMARKS: usize = 12;
/// A unit that was pushed behind a wall follows it this far in mind before it plans afresh.
const REPAIR_PATIENCE: usize = 48;
/// In a crowd, coming this near to a bend is enough, if the next one is in sight.
const NEAR_ENOUGH: u32 = 6;
/// A route this much longer than it would be without walls is worth a second thought.
const ROUNDABOUT_PERCENT: u64 = 150;

/// Working space for planning, to be reused from one unit to the next.
#[derive(Debug, Default)]
pub struct Scratch {
    walker: Walker,
    taut: Taut,
    second: Taut,
    route: Vec<Tile>,
}

impl Scratch {
    /// Leaves in `route` the bends after `from`, with no leg too long to remember.
    fn plan(&mut self, grid: &Grid, from: Tile, to: Tile, patience: usize) -> Ending {
        let ending = self.walker.walk(grid, from, to, patience, |_| {});
        self.route.clear();
        if matches!(ending, Ending::Arrived | Ending::Horizon) {
            self.taut.pull(grid, &self.walker.trail);
            if patience == usize::MAX {
                self.think_twice(grid);
            }
            for leg in self.taut.bends.windows(2) {
                if leg[0].steps_to(leg[1]) > LONGEST_LEG {
                    let mut steps = 0;
                    beeline::walk(grid, leg[0], leg[1], |tile| {
                        steps += 1;
                        self.route
                            .extend((steps % LONGEST_LEG == 0 && tile != leg[1]).then_some(tile));
                    });
                }
                self.route.push(leg[1]);
            }
        }
        ending
    }

    /// Imagines a roundabout route from its far end too, where other walls are met first, and keeps the shorter.
    fn think_twice(&mut self, grid: &Grid) {
        let [from, _, .., to] = self.taut.bends[..] else {
            return;
        };
        let length = Length::along(&self.taut.bends).millionths();
        if length * 100 > from.length_to(to).millionths() * ROUNDABOUT_PERCENT
            && self.walker.walk(grid, to, from, usize::MAX, |_| {}) == Ending::Arrived
        {
            self.walker.trail.reverse();
            self.second.pull(grid, &self.walker.trail);
            if Length::along(&self.second.bends).millionths() < length {
                std::mem::swap(&mut self.taut, &mut self.second);
            }
        }
    }
}

/// The mind of a `Veteran`.
#[derive(Clone, Debug, Default)]
pub struct Veteran {
    bends: Bends,
    trouble: Option<Box<Trouble>>,
}

#[derive(Clone, Debug)]
enum Trouble {
    /// There is no way on this revision of the map.
    Unreachable(u32),
    /// The route has more bends than fit.
    Maze(Itinerary),
}

/// A long route in outline. Imagining is repeatable, so each stretch can be imagined again from
/// its `origin` and read on from where the last reading stopped, and the unit always gets further.
#[derive(Clone, Debug)]
struct Itinerary {
    /// Tiles spread along the route, last first.
    landmarks: ArrayVec<Tile, MAX_LANDMARKS>,
    /// Likewise along the stretch that is being walked.
    waymarks: ArrayVec<Tile, MAX_WAYMARKS>,
    origin: Tile,
    bends_read: usize,
    revision: u32,
}

impl Veteran {
    #[inline]
    pub(super) fn wish(&mut self, at: Tile, survey: &Survey, jostled: bool) -> Option<Wish> {
        let grid = survey.grid();
        let Some(bend) = self.bends.nearest() else {
            let known = matches!(self.trouble.as_deref(), Some(&Trouble::Unreachable(on)) if on == survey.revision());
            return known.then_some(Wish::NoWay);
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
        beeline::course(grid, at, self.bends.nearest()?).map(Wish::Go)
    }

    pub(super) fn think(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> Thought {
        let grid = survey.grid();
        if let Some(bend) = self.bends.nearest() {
            self.bends.pop();
            if bend != at
                && scratch.plan(grid, at, bend, REPAIR_PATIENCE) == Ending::Arrived
                && self.bends.prepend(&scratch.route)
            {
                return Thought { from: at, to: bend };
            }
            self.bends.clear();
            self.trouble = None;
        }
        if let Some(thought) = self.read_itinerary(at, survey, scratch) {
            return thought;
        }
        self.trouble = None;
        let ending = scratch.plan(grid, at, target, usize::MAX);
        let route = &scratch.route[..];
        // The end of a route that stops short is arbitrary, so it is left to the next plan.
        let trusted = if ending == Ending::Horizon {
            route.len() - route.len() / 4
        } else {
            route.len()
        };
        let first = &route[..trusted.min(BENDS_PER_PLAN)];
        match first.last() {
            None => self.trouble = Some(Box::new(Trouble::Unreachable(survey.revision()))),
            // Each such plan ends nearer than it began, so a string of them cannot loop.
            Some(end)
                if route.len() <= 3 * BENDS_PER_PLAN
                    && end.crow_squared(target) < at.crow_squared(target) =>
            {
                self.bends.prepend(first);
            }
            Some(_) => {
                let itinerary = Itinerary {
                    landmarks: outline(route),
                    waymarks: ArrayVec::new(),
                    origin: at,
                    bends_read: 0,
                    revision: survey.revision(),
                };
                self.trouble = Some(Box::new(Trouble::Maze(itinerary)));
                self.read_itinerary(at, survey, scratch);
            }
        }
        Thought {
            from: at,
            to: target,
        }
    }

    /// Loads the next bends of the itinerary, if there is one and it still holds.
    fn read_itinerary(
        &mut self,
        at: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> Option<Thought> {
        let Some(Trouble::Maze(itinerary)) = self.trouble.as_deref_mut() else {
            return None;
        };
        if itinerary.revision != survey.revision() {
            return None;
        }
        while itinerary.waymarks.last() == Some(&at) {
            itinerary.waymarks.pop();
            (itinerary.origin, itinerary.bends_read) = (at, 0);
        }
        if itinerary.waymarks.is_empty() {
            while itinerary.landmarks.last() == Some(&at) {
                itinerary.landmarks.pop();
            }
            let stretch = Thought {
                from: at,
                to: *itinerary.landmarks.last()?,
            };
            scratch.plan(survey.grid(), stretch.from, stretch.to, usize::MAX);
            if (1..=BENDS_PER_PLAN).contains(&scratch.route.len()) {
                self.bends.prepend(&scratch.route);
                return Some(stretch);
            }
            itinerary.waymarks = outline(&scratch.route);
            itinerary.waymarks.retain(|mark| *mark != at);
            (itinerary.origin, itinerary.bends_read) = (at, 0);
        }
        let thought = Thought {
            from: itinerary.origin,
            to: *itinerary.waymarks.last()?,
        };
        scratch.plan(survey.grid(), thought.from, thought.to, usize::MAX);
        let unread = scratch
            .route
            .get(itinerary.bends_read..)
            .filter(|unread| !unread.is_empty())?;
        let next = &unread[..unread.len().min(BENDS_PER_PLAN)];
        itinerary.bends_read += next.len();
        if next.len() == unread.len() {
            (itinerary.origin, itinerary.bends_read) = (next[next.len() - 1], 0);
        }
        self.bends.prepend(next);
        Some(thought)
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        self.bends.iter().collect()
    }
}

/// Bends spread evenly along `route`, from its end back.
fn outline<const MOST: usize>(route: &[Tile]) -> ArrayVec<Tile, MOST> {
    route
        .iter()
        .rev()
        .step_by(route.len().div_ceil(MOST).max(BENDS_PER_PLAN * 3 / 4))
        .copied()
        .collect()
}

/// Both imagined traces at every wall between the two tiles of `thought`.
pub(super) fn traces(grid: &Grid, thought: Thought) -> Vec<[Vec<Tile>; 2]> {
    let mut traces = Vec::new();
    Walker::default().walk(grid, thought.from, thought.to, usize::MAX, |both| {
        traces.push(both.clone())
    });
    traces
}
