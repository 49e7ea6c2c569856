//! The straight walk between two tiles: diagonally where that is open, else along the longer axis.
//!
//! When it gets through, no route is shorter. It also gets through from any tile on it to any
//! later one, so it can be cut anywhere.

use crate::brain::give_way::Course;
use crate::grid::{Dir, Grid, Hand, Tile};

/// The next step to `aim`; none if it is there, or has crashed.
#[inline]
pub fn course(grid: &Grid, at: Tile, aim: Tile) -> Option<Course> {
    let (dx, dy) = at.offset_to(aim);
    let heading = Dir::from_signs(dx, dy)?;
    let along = along(dx, dy);
    let open = grid.open(at);
    if open.contains(heading) {
        // With nothing to choose, everyone leans right, and so streams that meet form lanes.
        Some(Course { dir: heading, lean: along.map_or(Hand::Right, |along| heading.hand_towards(along)) })
    } else {
        along.filter(|&along| open.contains(along)).map(|dir| Course { dir, lean: dir.hand_towards(heading) })
    }
}

/// The direction of the longer axis, if one is longer.
#[inline]
fn along(dx: i32, dy: i32) -> Option<Dir> {
    let (wide, tall) = (dx.abs() > dy.abs(), dy.abs() > dx.abs());
    Dir::from_signs(dx * i32::from(wide), dy * i32::from(tall))
}

/// The tiles after `from`, up to `to` or the crash.
pub fn tiles(grid: &Grid, from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    std::iter::successors(Some(from), move |&at| course(grid, at, to).map(|course| at.step(course.dir))).skip(1)
}

/// Whether the walk gets through. This is the inner loop of planning, so it steps by index.
#[inline]
pub fn is_clear(grid: &Grid, from: Tile, to: Tile) -> bool {
    let (dx, dy) = from.offset_to(to);
    let Some(heading) = Dir::from_signs(dx, dy) else { return true };
    let along = along(dx, dy).unwrap_or(heading);
    let (size, open) = (grid.size(), grid.open_cells());
    let (diagonal_stride, along_stride) = (size.stride(heading), size.stride(along));
    let mut left = from.length_to(to);
    let mut index = size.index(from);
    while left.diagonal > 0 {
        if open[index].contains(heading) {
            left.diagonal -= 1;
            index = index.wrapping_add_signed(diagonal_stride);
        } else if left.straight > 0 && open[index].contains(along) {
            left.straight -= 1;
            index = index.wrapping_add_signed(along_stride);
        } else {
            return false;
        }
    }
    (0..left.straight as isize).all(|step| open[index.wrapping_add_signed(step * along_stride)].contains(along))
}
