//! How planners get past other agents, one step at a time.
//!
//! A planner that finds an unmoved agent on the tile it intends to step on asks that agent to move first.
//! One that is asked goes to any free tile, or passes the request on. This is the priority
//! inheritance of PIBT (Okumura and others, 2019), without its table of distances for each goal.

use super::{MoveFirst, Note, Surroundings, Way};
use crate::grid::{Dir, Hand};

/// The step that a planner intends to step on, and the side on which a miss costs it less.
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
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    let step = around.first_open(course.dir.fan(course.lean).take(3))?;
    Ok(around.conclude(step, Note::Planned))
}

/// Leaves its tile if there is any way to, as near to the course as it can.
#[inline]
pub fn make_room(
    course: Course,
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    let dirs = course.dir.fan(course.lean);
    // Off its course, a free tile comes before a better one that is taken: that disturbs nobody.
    for dir in dirs.clone() {
        if (dir == course.dir || around.peek(dir) != Way::Unmoved) && around.is_open(dir)? {
            return Ok(around.conclude(Some(dir), Note::GaveWay));
        }
    }
    let step = around.first_open(dirs)?;
    Ok(around.conclude(step, Note::GaveWay))
}
