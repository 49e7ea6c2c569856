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
    /// Called on each tick that it is on the move in a crowd. Now and then it looks ahead, and may take another way.
    #[inline]
    pub(crate) fn read_traffic(
        &mut self,
        lookout: &mut Lookout,
        at: Tile,
        grid: &Grid,
        crowding: &Crowding,
        scratch: &mut Scratch,
    ) {
        if lookout.ticks_left > 0 {
            lookout.ticks_left -= 1;
        } else if !self.sees_hold_up(at, crowding) || self.reconsider(at, grid, crowding, scratch) {
            *lookout = Lookout {
                ticks_left: LOOK_EVERY - 1,
                setbacks: 0,
            };
        } else {
            lookout.ticks_left = AFTER_SETBACK[usize::from(lookout.setbacks)] - 1;
            lookout.setbacks = (lookout.setbacks + 1).min(AFTER_SETBACK.len() as u8 - 1);
        }
    }

    /// Whether the next stretch of its route runs into a queue, or against a lane.
    #[inline]
    fn sees_hold_up(&self, at: Tile, crowding: &Crowding) -> bool {
        let ways = crowding.clear_ways();
        // One who is in the queue stays in it.
        if ways.is_wall(at) {
            return false;
        }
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

    /// Imagines its route again with queues as walls and lanes one-way, and takes that if it is quicker.
    /// Returns whether it did.
    fn reconsider(
        &mut self,
        at: Tile,
        grid: &Grid,
        crowding: &Crowding,
        scratch: &mut Scratch,
    ) -> bool {
        let ways = crowding.clear_ways();
        let old: ArrayVec<Tile, CAPACITY> = self.bends.iter().collect();
        let is_end = |&bend: &Tile| bend != at && !ways.is_wall(bend);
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
        if scratch.plan(ways, at, old[last], effort) != Ending::Arrived
            || price(at, &scratch.route, grid, crowding).0 >= to_beat
        {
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
