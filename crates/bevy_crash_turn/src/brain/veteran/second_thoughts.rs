//! Going round a queue, or taking another aisle: the same imagining, on the map as the crowd knows it.

use arrayvec::ArrayVec;

use super::bends::{Bends, CAPACITY};
use super::imagine::{Effort, Ending};
use super::{Scratch, Veteran, beeline};
use crate::brain::Crowding;
use crate::brain::crowding::STEP_PRICE;
use crate::grid::{Grid, Tile};

/// It looks ahead once in this many ticks...
const LOOK_EVERY: u8 = 4;
/// ...but ever more seldom while it finds no better way.
const AFTER_SETBACK: [u8; 3] = [16, 32, 64];
/// It looks at least this many steps along its route for a queue or a lane against it.
const LOOK_AHEAD: u32 = 32;
/// A delay of fewer ticks than this is not worth avoiding.
const SLIGHT_DELAY: u32 = 2;
/// It follows walls in mind for at most this many steps for each tick that its route would take.
const STEPS_A_TICK: usize = 4;
/// And never for more than this.
const MOST_STEPS: usize = 512;
/// The new route need only join the old one at the first bend this far off.
const FAR_ENOUGH: u32 = 128;

/// When a `Veteran` next looks for a hold-up ahead.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Lookout {
    ticks_left: u8,
    /// How many times running it has found no better way.
    setbacks: u8,
}

impl Veteran {
    /// Called on each of its ticks in a crowd. Now and then it looks ahead. Returns whether it took another way.
    #[inline]
    pub(crate) fn read_traffic(
        &mut self,
        lookout: &mut Lookout,
        at: Tile,
        grid: &Grid,
        crowding: &Crowding,
        scratch: &mut Scratch,
    ) -> bool {
        if lookout.ticks_left > 0 {
            lookout.ticks_left -= 1;
            return false;
        }
        let ways = crowding.clear_ways();
        // One who is at the back of a queue can still step out of it.
        let from = if ways.is_wall(at) {
            (grid.open(at) & ways.open(at))
                .iter()
                .next()
                .map(|dir| at.step(dir))
        } else {
            Some(at)
        };
        let setbacks = std::mem::replace(
            lookout,
            Lookout {
                ticks_left: LOOK_EVERY - 1,
                setbacks: 0,
            },
        )
        .setbacks;
        let Some(from) = from else {
            lookout.setbacks = setbacks;
            return false;
        };
        if from == at && !self.sees_hold_up(at, ways) {
            return false;
        }
        let is_better = self.reconsider(at, from, grid, crowding, scratch);
        if !is_better {
            lookout.ticks_left = AFTER_SETBACK[usize::from(setbacks)] - 1;
            lookout.setbacks = (setbacks + 1).min(AFTER_SETBACK.len() as u8 - 1);
        }
        is_better
    }

    /// Whether the next stretch of its route runs into a queue, or against a lane.
    #[inline]
    fn sees_hold_up(&self, at: Tile, ways: &Grid) -> bool {
        let mut from = at;
        let mut seen = 0;
        for bend in self.bends.iter() {
            if !beeline::is_clear(ways, from, bend) {
                return true;
            }
            seen += from.steps_to(bend);
            if seen >= LOOK_AHEAD {
                break;
            }
            from = bend;
        }
        false
    }

    /// Imagines its route again, starting at `from`, with queues as walls and lanes one-way, and takes that if it is quicker.
    /// Returns whether it did.
    fn reconsider(
        &mut self,
        at: Tile,
        from: Tile,
        grid: &Grid,
        crowding: &Crowding,
        scratch: &mut Scratch,
    ) -> bool {
        let ways = crowding.clear_ways();
        let old: ArrayVec<Tile, CAPACITY> = self.bends.iter().collect();
        let is_end = |&bend: &Tile| bend != at && bend != from && !ways.is_wall(bend);
        let far = old
            .iter()
            .position(|bend| is_end(bend) && at.steps_to(*bend) >= FAR_ENOUGH);
        let Some(last) = far.or_else(|| old.iter().rposition(is_end)) else {
            return false;
        };
        let (to_beat, steps) = price(at, &old[..=last], grid, crowding);
        if to_beat < (steps + SLIGHT_DELAY) * STEP_PRICE {
            return false;
        }
        let effort =
            Effort::Limited(MOST_STEPS.min((to_beat / STEP_PRICE) as usize * STEPS_A_TICK));
        if scratch.plan(ways, from, old[last], effort) != Ending::Arrived {
            return false;
        }
        if from != at {
            scratch.route.insert(0, from);
        }
        if price(at, &scratch.route, grid, crowding).0 >= to_beat {
            return false;
        }
        scratch.route.extend_from_slice(&old[last + 1..]);
        let mut bends = Bends::default();
        if !bends.prepend(&scratch.route) {
            return false;
        }
        self.bends = bends;
        true
    }
}

/// The price of walking from `at` through `bends`, and the steps.
fn price(mut at: Tile, bends: &[Tile], grid: &Grid, crowding: &Crowding) -> (u32, u32) {
    let mut steps = 0;
    let mut delays = 0;
    for &bend in bends {
        steps += at.steps_to(bend);
        beeline::walk(grid, at, bend, |tile, dir| {
            delays += crowding.delay(tile, dir)
        });
        at = bend;
    }
    (steps * STEP_PRICE + delays, steps)
}
