//! The straight walk between two tiles: diagonally where that is open, else along the longer axis.
//!
//! When it gets through, no route is shorter. It also gets through from any tile on it to any
//! later one, so it can be cut anywhere.

use crate::brain::give_way::Course;
use crate::grid::{Dir, DirSet, Grid, Hand, Tile};

/// The two directions that lead to a tile.
#[derive(Clone, Copy)]
pub struct Bearing {
    pub heading: Dir,
    /// The direction of the longer axis, or the heading if neither is longer.
    pub along: Dir,
    /// The side of the heading that `along` is on. With nothing to choose everyone leans right,
    /// and so streams that meet form lanes.
    lean: Hand,
}

impl Bearing {
    /// Looked up, because a crowd's bearings are too mixed for the processor to predict branches on.
    #[inline]
    pub fn of(dx: i32, dy: i32) -> Option<Self> {
        const TABLE: [Option<Bearing>; 27] = {
            let mut table = [None; 27];
            let mut entry = 0;
            while entry < 27 {
                let (dx, dy, longer) = (entry / 9 - 1, entry / 3 % 3 - 1, entry % 3 - 1);
                let along = Dir::from_signs(
                    if longer >= 0 { dx } else { 0 },
                    if longer <= 0 { dy } else { 0 },
                );
                if let (Some(heading), Some(along)) = (Dir::from_signs(dx, dy), along) {
                    table[entry as usize] = Some(Bearing {
                        heading,
                        along,
                        lean: heading.hand_towards(along),
                    });
                }
                entry += 1;
            }
            table
        };
        TABLE[(dx.signum() * 9 + dy.signum() * 3 + (dx.abs() - dy.abs()).signum() + 13) as usize]
    }
}

/// The next step to `aim`; none if it is there, or has crashed.
#[inline]
pub fn course(grid: &Grid, at: Tile, aim: Tile) -> Option<Course> {
    let (dx, dy) = at.offset_to(aim);
    let Bearing {
        heading,
        along,
        lean,
    } = Bearing::of(dx, dy)?;
    let open = grid.open(at);
    // Every step takes one tick, so with room to spare a diagonal away from the aim loses no time.
    let has_slack = dx.abs().abs_diff(dy.abs()) >= 2;
    let good = if has_slack {
        DirSet::within(along, 1)
    } else {
        DirSet::of(heading) | DirSet::of(along)
    };
    if open.contains(heading) {
        Some(Course {
            dir: heading,
            lean,
            good,
        })
    } else {
        open.contains(along).then_some(Course {
            dir: along,
            lean: lean.other(),
            good,
        })
    }
}

/// Whether the walk gets through.
#[inline]
pub fn is_clear(grid: &Grid, from: Tile, to: Tile) -> bool {
    walk(grid, from, to, |_, _| {})
}

/// Visits the tiles after `from`, and returns whether it got to `to`.
/// This is the inner loop of planning, so it steps by index.
#[inline]
pub fn walk(grid: &Grid, from: Tile, to: Tile, mut visit: impl FnMut(Tile, Dir)) -> bool {
    let (dx, dy) = from.offset_to(to);
    let Some(Bearing { heading, along, .. }) = Bearing::of(dx, dy) else {
        return true;
    };
    let (size, open) = (grid.size(), grid.open_cells());
    let (mut at, mut index) = (from, size.index(from));
    let mut step = |dir: Dir, stride: isize| {
        let is_open = open[index].contains(dir);
        if is_open {
            at = at.step(dir);
            index = index.wrapping_add_signed(stride);
            visit(at, dir);
        }
        is_open
    };
    let (diagonal_stride, along_stride) = (size.stride(heading), size.stride(along));
    let mut left = from.length_to(to);
    while left.diagonal > 0 {
        if step(heading, diagonal_stride) {
            left.diagonal -= 1;
        } else if left.straight > 0 && step(along, along_stride) {
            left.straight -= 1;
        } else {
            return false;
        }
    }
    (0..left.straight).all(|_| step(along, along_stride))
}
