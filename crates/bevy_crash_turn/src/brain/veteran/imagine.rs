//! The imagined walker: straight at the goal, and along the wall with both hands at each crash.
//!
//! It leaves a wall only on a tile that is nearer the goal than the one it crashed on, so it cannot
//! loop. If the goal can be reached, the wall has such a tile: it is where a straight walk from
//! the crash would last come out of that obstacle. So a wall that has none proves there is no way.

use super::beeline::Bearing;
use crate::brain::Survey;
use crate::grid::{Dir, DirSet, Grid, Hand, Tile};

/// Where the going is easy, imagining stops after this many steps of gain, so that the cost of
/// a plan does not grow with the size of the map.
pub const HORIZON: u32 = 224;
/// The going is easy while the walker takes at most this many steps for each step of gain.
const EASY_GOING: u32 = 3;
/// After this many steps along one wall, the walker asks whether there is a way at all.
const LONG_WALL: usize = 256;
/// The walker takes its bearing again after this many steps in the open.
const STRIDE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Arrived,
    /// It stopped short, well nearer the goal than it began.
    Horizon,
    /// It proved that there is no way.
    Unreachable,
    /// A wall was longer than it was allowed to follow.
    TooLong,
}

/// How much imagining a plan is worth.
#[derive(Clone, Copy)]
pub enum Effort<'a> {
    /// At most this many steps along walls. It is the only effort for a map with one-way steps.
    Limited(usize),
    /// As far as the horizon, if the going is easy.
    Horizon(&'a Survey),
    /// All the way.
    Whole(&'a Survey),
}

#[derive(Debug, Default)]
pub struct ImaginedWalker {
    /// Every tile of the walk, from the start.
    pub trail: Vec<Tile>,
    traces: [Vec<Tile>; 2],
}

impl ImaginedWalker {
    /// Walks from `from` to `goal`.
    pub fn walk(
        &mut self,
        grid: &Grid,
        from: Tile,
        goal: Tile,
        mut effort: Effort,
        mut on_wall: impl FnMut(&[Vec<Tile>; 2]),
    ) -> Ending {
        self.trail.clear();
        self.trail.push(from);
        if grid.is_wall(from) || grid.is_wall(goal) {
            return Ending::Unreachable;
        }
        let (mut at, distance) = (from, from.steps_to(goal));
        loop {
            let (dx, dy) = at.offset_to(goal);
            let Some(Bearing { heading, along, .. }) = Bearing::of(dx, dy) else {
                return Ending::Arrived;
            };
            let (longer, shorter) = (dx.abs().max(dy.abs()) as u32, dx.abs().min(dy.abs()) as u32);
            let gain = distance.saturating_sub(longer);
            if matches!(effort, Effort::Horizon(_))
                && gain >= HORIZON
                && self.trail.len() as u32 <= gain * EASY_GOING
                && longer > HORIZON / 2
            {
                return Ending::Horizon;
            }
            // Keeping near the true line leaves room to shift either way when the trail is pulled taut.
            let (first, second) = if 2 * shorter >= longer {
                (heading, along)
            } else {
                (along, heading)
            };
            let run = STRIDE.min(if first.is_diagonal() {
                shorter
            } else {
                longer - shorter
            });
            let before = at;
            for _ in 0..run {
                if !grid.open(at).contains(first) {
                    break;
                }
                at = at.step(first);
                self.trail.push(at);
            }
            let along = if along.is_diagonal() {
                if dx > 0 { Dir::E } else { Dir::W }
            } else {
                along
            };
            if at != before {
                continue;
            } else if let Some(dir) = [along, second]
                .into_iter()
                .find(|&dir| grid.open(at).contains(dir))
            {
                at = at.step(dir);
                self.trail.push(at);
                continue;
            }
            let freed = self.follow_wall(grid, at, along, goal, effort);
            if let Effort::Limited(steps) = &mut effort {
                *steps = steps.saturating_sub(self.traces[0].len());
            }
            on_wall(&self.traces);
            match freed {
                Ok(hand) => {
                    extend_without_retracing(&mut self.trail, &self.traces[hand as usize][1..])
                }
                Err(ending) => return ending,
            }
            at = self.trail[self.trail.len() - 1];
        }
    }

    /// Follows the wall in direction `wall` with both hands in step, and names the first to get free.
    fn follow_wall(
        &mut self,
        grid: &Grid,
        crash: Tile,
        wall: Dir,
        goal: Tile,
        effort: Effort,
    ) -> Result<Hand, Ending> {
        let (patience, survey) = match effort {
            Effort::Limited(steps) => (steps, None),
            // A wall is passed at most once on each side of each tile.
            Effort::Horizon(survey) | Effort::Whole(survey) => {
                (4 * grid.size().count(), Some(survey))
            }
        };
        let [right_trace, left_trace] = &mut self.traces;
        for trace in [&mut *right_trace, &mut *left_trace] {
            trace.clear();
            trace.push(crash);
        }

        let to_beat = crash.crow_squared(goal);
        let mut right = Tracer::new(grid, crash, wall, Hand::Right);
        let mut left = Tracer::new(grid, crash, wall, Hand::Left);
        let mut first_step = None;
        for steps in 0..patience {
            if steps == LONG_WALL && survey.is_some_and(|survey| !survey.can_reach(crash, goal)) {
                return Err(Ending::Unreachable);
            }
            if !(right.advance(grid) & left.advance(grid)) {
                return Err(Ending::Unreachable);
            }
            right_trace.push(right.at);
            left_trace.push(left.at);
            let (by_right, by_left) = (right.at.crow_squared(goal), left.at.crow_squared(goal));
            if by_right.min(by_left) < to_beat {
                return Ok(if by_right <= by_left {
                    Hand::Right
                } else {
                    Hand::Left
                });
            }
            if first_step == Some((right.index, right.facing)) {
                return Err(Ending::Unreachable);
            }
            first_step.get_or_insert((right.index, right.facing));
        }
        Err(Ending::TooLong)
    }
}

/// A step straight back cancels the one before it, which rubs out dead ends that are one tile wide.
fn extend_without_retracing(trail: &mut Vec<Tile>, trace: &[Tile]) {
    for &tile in trace {
        match trail[..] {
            [.., before, _] if before == tile => _ = trail.pop(),
            _ => trail.push(tile),
        }
    }
}

/// A walker that keeps to a wall in straight steps, which serve both corner rules.
struct Tracer {
    at: Tile,
    index: usize,
    facing: Dir,
    turns: &'static [[Dir; 8]; 256],
}

impl Tracer {
    #[inline]
    fn new(grid: &Grid, at: Tile, wall: Dir, hand: Hand) -> Self {
        static TURNS: [[[Dir; 8]; 256]; 2] = [turns(Hand::Right), turns(Hand::Left)];
        let size = grid.size();

        Self {
            at,
            index: size.index(at),
            facing: wall.turned(hand, 2),
            turns: &TURNS[hand as usize],
        }
    }

    /// Takes a step, and returns whether it was a legal one: walled in, there is none.
    #[inline]
    fn advance(&mut self, grid: &Grid) -> bool {
        let open = grid.open_cells()[self.index];
        self.facing = self.turns[usize::from(open.0)][self.facing as usize];
        self.index = self
            .index
            .wrapping_add_signed(grid.strides()[self.facing as usize]);
        self.at = self.at.step(self.facing);
        open.contains(self.facing)
    }
}

/// For each set of open directions and each facing: start at the wall's side, and turn until free.
const fn turns(hand: Hand) -> [[Dir; 8]; 256] {
    let mut table = [[Dir::N; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (open, facing) = (DirSet((entry / 8) as u8), Dir::from_eighths(entry as u8));
        let mut dir = facing.turned(hand.other(), 2);
        let mut tries = 0;
        while tries < 3 && !open.contains(dir) {
            dir = dir.turned(hand, 2);
            tries += 1;
        }
        table[entry / 8][entry % 8] = dir;
        entry += 1;
    }
    table
}
