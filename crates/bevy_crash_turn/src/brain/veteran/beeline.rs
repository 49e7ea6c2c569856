//! The straight walk between two tiles: diagonally where that is open, else along the longer axis.
//!
//! When it gets through, no route is shorter. It also gets through from any tile on it to any
//! later one, so it can be cut anywhere.

use crate::brain::give_way::Course;
use crate::grid::{Dir, DirSet, Grid, Hand, Length, Tile};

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

/// Whether the walk gets through. This is the inner loop of planning.
#[inline]
pub fn is_clear(grid: &Grid, from: Tile, to: Tile) -> bool {
    let (dx, dy) = from.offset_to(to);
    let Some(Bearing { heading, along, .. }) = Bearing::of(dx, dy) else {
        return true;
    };
    if grid.is_wall(to) {
        return false;
    }
    let Length {
        mut straight,
        mut diagonal,
    } = from.length_to(to);
    let (open, strides) = (grid.open_cells(), grid.strides());
    let mut index = grid.size().index(from);
    while diagonal > 0 {
        if open[index].contains(heading) {
            index = index.wrapping_add_signed(strides[heading as usize]);
            diagonal -= 1;
        } else if straight > 0 && open[index].contains(along) {
            index = index.wrapping_add_signed(strides[along as usize]);
            straight -= 1;
        } else {
            return false;
        }
    }
    // What is left is one straight run, which is tested many tiles at a time.
    let (ax, ay) = along.delta();
    let corner = Tile::new(to.x - ax * straight as i16, to.y - ay * straight as i16);
    straight == 0 || grid.is_run_open(corner, along, straight)
}

/// Visits each tile after `from` with the step onto it, as far as the walk gets.
#[inline]
pub fn walk(grid: &Grid, from: Tile, to: Tile, mut visit: impl FnMut(Tile, Dir)) {
    let (dx, dy) = from.offset_to(to);
    let Some(Bearing { heading, along, .. }) = Bearing::of(dx, dy) else {
        return;
    };
    let Length {
        mut straight,
        mut diagonal,
    } = from.length_to(to);
    let mut at = from;
    loop {
        let open = grid.open(at);
        let dir = if diagonal > 0 && open.contains(heading) {
            diagonal -= 1;
            heading
        } else if straight > 0 && open.contains(along) {
            straight -= 1;
            along
        } else {
            return;
        };
        at = at.step(dir);
        visit(at, dir);
    }
}
