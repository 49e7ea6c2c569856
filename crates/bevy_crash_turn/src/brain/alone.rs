//! What a brain does with nobody else about.

use super::{Mind, Planner, Scratch, Surroundings, Survey, Way};
use crate::grid::{Dir, Tile};

/// How a walk alone ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForecastEnd {
    /// It gets there.
    Arrives,
    /// It goes round for ever, from this place in the route to its end.
    Loops(usize),
    /// It stops, knowing no way.
    GivesUp,
    /// It was still walking after the steps allowed.
    Unfinished,
}

/// A walk with only walls in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// Every tile, from the start.
    pub route: Vec<Tile>,
    /// How it ends.
    pub end: ForecastEnd,
}

impl Forecast {
    /// What is left of the walk after `steps` of it.
    pub fn from_step(&self, steps: usize) -> Self {
        let (steps, end) = match self.end {
            ForecastEnd::Loops(start) => (
                steps.min(start),
                ForecastEnd::Loops(start.saturating_sub(steps)),
            ),
            end => (steps.min(self.route.len()), end),
        };
        Self {
            route: self.route[steps..].to_vec(),
            end,
        }
    }
}

impl Mind {
    /// The next step from `at`, which must then be taken; none on the target, or with no way known.
    #[inline]
    pub fn step_alone(
        &mut self,
        at: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
    ) -> Option<Dir> {
        let heading = at.heading(target)?;
        match self {
            Self::Crasher(crasher) => {
                let open = survey.grid().open(at);
                let way = |dir| {
                    if open.contains(dir) {
                        Way::Free
                    } else {
                        Way::Wall
                    }
                };
                crasher
                    .step(heading, &mut Surroundings::new(way, None))
                    .ok()?
            }
            Self::Planner(planner) => {
                let intent = planner.intent(at, target, survey, false);
                Some(
                    intent
                        .unwrap_or_else(|| planner.plan(at, target, survey, scratch).0)
                        .course()?
                        .dir,
                )
            }
        }
    }

    /// Walks this mind from `from` towards `target`, for at most `max_steps`.
    pub fn forecast(
        mut self,
        from: Tile,
        target: Tile,
        survey: &Survey,
        scratch: &mut Scratch,
        max_steps: usize,
    ) -> Forecast {
        let mut route = vec![from];
        let mut at = from;
        let can_loop = matches!(self, Self::Crasher(_) | Self::Planner(Planner::Detour(_)));
        // Brent's method: a loop shows as a return to the state marked at the last power of two.
        let mut marked = None;
        let end = loop {
            let steps = route.len() - 1;
            if at == target {
                break ForecastEnd::Arrives;
            }
            if let Some((place, tile, fingerprint)) = marked
                && tile == at
                && fingerprint == self.fingerprint()
            {
                break ForecastEnd::Loops(place);
            }
            if steps >= max_steps {
                break ForecastEnd::Unfinished;
            }
            if can_loop && steps.is_power_of_two() {
                marked = Some((steps, at, self.fingerprint()));
            }
            let Some(step) = self.step_alone(at, target, survey, scratch) else {
                break ForecastEnd::GivesUp;
            };
            at = at.step(step);
            route.push(at);
        };
        Forecast { route, end }
    }
}
