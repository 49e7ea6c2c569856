//! Going round a queue, or taking another aisle: the same imagining, on the map as the crowd knows it.

use arrayvec::ArrayVec;

use super::bends::{Bends, CAPACITY};
use super::imagine::{Effort, Ending};
use super::{Scratch, Veteran, beeline};
use crate::brain::Crowding;
use crate::brain::crowding::STEP_PRICE;
use crate::grid::{Grid, Tile};

/// It looks at least this many steps along its route for a queue or a lane against it.
const LOOK_AHEAD: u32 = 32;
/// A delay of fewer ticks than this is not worth avoiding.
const SLIGHT_DELAY: u32 = 2;
/// It follows walls in mind for at most this many steps for each tick that its route would take.
const STEPS_A_TICK: usize = 4;

impl Veteran {
    /// Whether the next stretch of its route runs into a queue, or against a lane.
    #[inline]
    pub(crate) fn sees_hold_up(&self, at: Tile, crowding: &Crowding) -> bool {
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
    pub(crate) fn reconsider(
        &mut self,
        at: Tile,
        grid: &Grid,
        crowding: &Crowding,
        scratch: &mut Scratch,
    ) -> bool {
        let ways = crowding.clear_ways();
        let old: ArrayVec<Tile, CAPACITY> = self.bends.iter().collect();
        let Some(last) = old
            .iter()
            .rposition(|&bend| bend != at && !ways.is_wall(bend))
        else {
            return false;
        };
        let (to_beat, steps) = price(at, &old[..=last], grid, crowding);
        if to_beat < (steps + SLIGHT_DELAY) * STEP_PRICE {
            return false;
        }
        let effort = Effort::Limited((to_beat / STEP_PRICE) as usize * STEPS_A_TICK);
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
