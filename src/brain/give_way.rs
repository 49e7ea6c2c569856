//! How planners get past other units, one step at a time.
//!
//! A planner that finds an unmoved unit on the tile it wishes for asks that unit to move first.
//! One that is asked goes to any free tile, or passes the request on. This is the priority
//! inheritance of PIBT (Okumura and others, 2019), without its table of distances for each goal.

use super::{Look, MoveFirst, Note, Way};
use crate::grid::{Dir, Hand};

/// The step that a planner wishes for, and the side on which a miss costs it less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Course {
    pub dir: Dir,
    pub lean: Hand,
}

/// Keeps to the course or within 45° of it, or waits.
#[inline]
pub fn press_on(
    course: Course,
    look: &mut Look<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    let step = look.first_open(course.dir.fan(course.lean).take(3))?;
    Ok(look.conclude(step, Note::Planned))
}

/// Leaves its tile if there is any way to, as near to the course as it can.
#[inline]
pub fn make_room(
    course: Course,
    look: &mut Look<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    let dirs = course.dir.fan(course.lean);
    // Off its course, a free tile comes before a better one that is taken: that disturbs nobody.
    for dir in dirs.clone() {
        if (dir == course.dir || look.peek(dir) != Way::Unmoved) && look.is_open(dir)? {
            return Ok(look.conclude(Some(dir), Note::GaveWay));
        }
    }
    let step = look.first_open(dirs)?;
    Ok(look.conclude(step, Note::GaveWay))
}
