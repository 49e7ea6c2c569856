//! What a brain does with nobody else about.

use super::{Look, Mind, Scratch, Survey, Way};
use crate::grid::{Dir, Tile};

/// How a walk alone ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It gets there.
    Arrives,
    /// It goes round for ever, from this place in the route to its end.
    Loops(usize),
    /// It stops, knowing no way.
    GivesUp,
    /// It was still walking after the steps allowed.
    Wanders,
}

/// A walk with only walls in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// Every tile, from the start.
    pub route: Vec<Tile>,
    /// How it ends.
    pub fate: Fate,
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
                crasher.step(heading, &mut Look::new(way, None)).ok()?
            }
            Self::Planner(planner) => {
                let wish = planner.wish(at, target, survey, false);
                Some(
                    wish.unwrap_or_else(|| planner.think(at, target, survey, scratch).0)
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
        // Brent's method: a loop shows as a return to the state marked at the last power of two.
        let mut marked = (0, None);
        let fate = loop {
            let steps = route.len() - 1;
            let state = self.fingerprint().map(|fingerprint| (at, fingerprint));
            if at == target {
                break Fate::Arrives;
            } else if state.is_some() && state == marked.1 {
                break Fate::Loops(marked.0);
            } else if steps >= max_steps {
                break Fate::Wanders;
            } else if steps.is_power_of_two() {
                marked = (steps, state);
            }
            let Some(step) = self.step_alone(at, target, survey, scratch) else {
                break Fate::GivesUp;
            };
            at = at.step(step);
            route.push(at);
        };
        Forecast { route, fate }
    }
}
