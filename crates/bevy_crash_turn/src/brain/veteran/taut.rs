//! Pulls an imagined trail taut, like a string, so that only the bends worth walking are left.

use super::beeline;
use crate::grid::{Grid, Tile};

/// How many bends ahead to look for a short cut past a dead end.
const SHORT_CUT_REACH: usize = 24;
/// How many earlier bends each new one is tried against.
const LOOK_BACK: usize = 4;

#[derive(Debug, Default)]
pub struct Taut {
    /// The route, from the start. The beeline from each tile to the next is clear.
    pub bends: Vec<Tile>,
    leg: Vec<Tile>,
}

impl Taut {
    pub fn pull(&mut self, grid: &Grid, trail: &[Tile]) {
        self.find_bends(grid, trail);
        self.take_short_cuts(grid);
        self.tighten(grid);
    }

    /// Strides along the trail as far as each bend can see, and drops bends that turn out needless.
    fn find_bends(&mut self, grid: &Grid, trail: &[Tile]) {
        self.bends.clear();
        self.bends.push(trail[0]);
        let mut place = 0;
        while place + 1 < trail.len() {
            let (from, ahead) = (trail[place], &trail[place + 1..]);
            place += 1 + last_where(ahead, |tile| beeline::is_clear(grid, from, tile));
            // On the way out of a dead end, the bends on the way in come back into sight one by one.
            let sees = |bend: &Tile| beeline::is_clear(grid, *bend, trail[place]);
            loop {
                let earlier = self.bends.len().saturating_sub(LOOK_BACK + 1)..self.bends.len() - 1;
                let Some(seen) = self.bends[earlier.clone()].iter().position(sees) else {
                    break;
                };
                self.bends.truncate(earlier.start + seen + 1);
            }
            if self.bends.last() != Some(&trail[place]) {
                self.bends.push(trail[place]);
            }
        }
    }

    fn take_short_cuts(&mut self, grid: &Grid) {
        let bends = &mut self.bends;
        let (mut kept, mut place) = (0, 0);
        while place + 1 < bends.len() {
            // From a passage one tile wide, there is nothing far off to be seen.
            let reach = if grid.open(bends[kept]).0.count_ones() > 2 {
                SHORT_CUT_REACH
            } else {
                0
            };
            let mut later = (place + 2..bends.len().min(place + reach)).rev();
            place = later
                .find(|&later| beeline::is_clear(grid, bends[kept], bends[later]))
                .unwrap_or(place + 1);
            if bends[place] != bends[kept] {
                kept += 1;
                bends[kept] = bends[place];
            }
        }
        bends.truncate(kept + 1);
    }

    /// Slides each bend along its two legs until it lies against the corner that it is there for.
    fn tighten(&mut self, grid: &Grid) {
        let Self { bends, leg } = self;
        let [_, _, .., end] = bends[..] else {
            return;
        };
        let mut kept = 0;
        for place in 1..bends.len() - 1 {
            let (before, mut bend, after) = (bends[kept], bends[place], bends[place + 1]);
            if beeline::is_clear(grid, before, after) {
                continue;
            }
            leg.clear();
            leg.push(bend);
            beeline::walk(grid, bend, after, |tile, _| leg.push(tile));
            bend = leg[last_where(leg, |tile| beeline::is_clear(grid, before, tile))];
            leg.clear();
            beeline::walk(grid, before, bend, |tile, _| leg.push(tile));
            leg.reverse();
            if !leg.is_empty() {
                kept += 1;
                bends[kept] = leg[last_where(leg, |tile| beeline::is_clear(grid, tile, after))];
            }
        }
        bends.truncate(kept + 1);
        bends.push(end);
        bends.dedup();
    }
}

/// A late place in `tiles` that passes `test`, found in few tests. The first is taken to pass.
#[inline]
fn last_where(tiles: &[Tile], test: impl Fn(Tile) -> bool) -> usize {
    let (mut good, mut stride) = (0, 4);
    let mut bad = loop {
        let next = (good + stride).min(tiles.len() - 1);
        if next == good {
            return good;
        } else if !test(tiles[next]) {
            break next;
        }
        good = next;
        stride *= 2;
    };
    while bad - good > 1 {
        let middle = (good + bad) / 2;
        if test(tiles[middle]) {
            good = middle
        } else {
            bad = middle
        }
    }
    good
}
