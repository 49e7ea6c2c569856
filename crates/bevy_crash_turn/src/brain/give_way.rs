//! How planners get past other agents, one step at a time.
//!
//! An agent lets one who is going its way move first, and otherwise waits behind it. One who is
//! in its way is made to give up its tile, and passes that on if it must. This is the priority
//! inheritance of PIBT (Okumura and others, 2019), without its table of distances for each goal.

use super::{MoveFirst, Note, Surroundings, Way};
use crate::grid::{Dir, DirSet, Hand};

/// An agent that has waited this many turns makes even those who are going its way give up their tile.
pub(crate) const PATIENCE: u8 = 16;

/// The step that a planner intends, and what else would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Course {
    /// The best step.
    pub dir: Dir,
    /// The side on which a miss costs less.
    pub lean: Hand,
    /// The steps that bring it as near as `dir` does, which is one of them.
    pub good: DirSet,
}

impl Course {
    /// A step with none as good beside it.
    #[inline]
    pub fn only(dir: Dir) -> Self {
        Self {
            dir,
            lean: Hand::Right,
            good: DirSet::of(dir),
        }
    }
}

/// For a planner that makes room for nobody: keeps to the course or within 45° of it, or waits.
#[inline]
pub fn press_on(
    course: Course,
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    let step = around.first_open(course.dir.fan(course.lean).take(3))?;
    Ok(around.conclude(step, Note::Planned))
}

/// What an agent that gives way can see of its neighbours.
pub(crate) trait Neighbours {
    /// The steps that the walls allow.
    fn open(&self) -> DirSet;
    /// Those of them that lead to a tile with nobody on it.
    fn free(&self) -> DirSet;
    /// Whoever is on the tile in direction `dir`, which must be open and not free.
    fn get(&self, dir: Dir) -> Neighbour;
    /// Whether, after a step to the `side`, the way `ahead` would be free.
    fn is_clear_past(&self, side: Dir, ahead: Dir) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    pub heading: Option<Dir>,
    pub turn: TurnState,
    /// It began this chain of requests, so it will have left if its tile is taken.
    pub closes_ring: bool,
}

/// How far an agent has got with its turn on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnState {
    ToCome,
    /// It has chosen to wait, and can still be made to give up its tile.
    Waiting,
    /// It has moved, is deciding, or cannot move.
    Over,
}

/// An agent's turn.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub course: Course,
    /// Another agent needs its tile.
    pub must_make_room: bool,
    /// The steps that lead round the shortest ring to the tile of whoever began the pushing.
    pub ring: DirSet,
    /// For how many turns it has stood, counted round and round up to [`PATIENCE`].
    pub waited: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Step(Dir),
    /// The agent in this direction is to move first, and to make room if it `must`.
    Ask {
        dir: Dir,
        must: bool,
    },
    Wait,
}

/// Whom an agent makes give up their tile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pushes {
    Nobody,
    /// Those who are not going its way.
    Crossing,
    Everybody,
}

struct Options<'a, N> {
    neighbours: &'a N,
    dir: Dir,
    lean: Hand,
}

impl<N: Neighbours> Options<'_, N> {
    #[inline]
    fn take_free(&self, dirs: DirSet) -> Option<Decision> {
        (dirs & self.neighbours.free())
            .nearest(self.dir, self.lean)
            .map(Decision::Step)
    }

    /// Goes through `dirs`, taking the first that is free or asking the first agent that may yet move.
    #[inline]
    fn ask(&self, dirs: DirSet, pushes: Pushes) -> Option<Decision> {
        for dir in (dirs & self.neighbours.open()).fan(self.dir, self.lean) {
            if self.neighbours.free().contains(dir) {
                return Some(Decision::Step(dir));
            }
            let other = self.neighbours.get(dir);
            if other.closes_ring {
                return Some(Decision::Step(dir));
            }
            if other.turn != TurnState::Over {
                let must = match pushes {
                    Pushes::Nobody => false,
                    Pushes::Crossing => other
                        .heading
                        .is_none_or(|heading| heading.eighths_to(self.dir) >= 2),
                    Pushes::Everybody => true,
                };
                if must || other.turn == TurnState::ToCome {
                    return Some(Decision::Ask { dir, must });
                }
            }
        }
        None
    }

    /// Steps to one side if that leads past whoever is ahead. Otherwise it would only stir the queue.
    #[inline]
    fn overtake(&self) -> Option<Decision> {
        let mut sides =
            (DirSet::within(self.dir, 2) & self.neighbours.free()).fan(self.dir, self.lean);
        sides
            .find(|&side| self.neighbours.is_clear_past(side, self.dir))
            .map(Decision::Step)
    }
}

/// Decides for an agent whose best step is taken. After an [`Ask`](Decision::Ask) it is called again.
#[inline]
pub(crate) fn decide(
    Turn {
        course,
        ring,
        must_make_room,
        waited,
    }: Turn,
    neighbours: &impl Neighbours,
) -> Decision {
    let Course { dir, good, .. } = course;
    if neighbours.free().contains(dir) {
        return Decision::Step(dir);
    }
    let is_open = neighbours.open().contains(dir);
    let is_head_on = is_open
        && neighbours
            .get(dir)
            .heading
            .is_none_or(|heading| heading.eighths_to(dir) >= 3);
    // Everyone keeps right, so streams that meet form lanes.
    let lean = if is_head_on { Hand::Right } else { course.lean };
    let options = Options {
        neighbours,
        dir,
        lean,
    };
    let pushes = if waited == PATIENCE {
        Pushes::Everybody
    } else {
        Pushes::Crossing
    };
    let is_queueing = !is_head_on && !waited.is_multiple_of(PATIENCE / 2);
    let decision = if must_make_room {
        options
            .take_free(good)
            .or_else(|| options.ask(DirSet::of(dir), pushes))
            .or_else(|| options.take_free(DirSet::ALL))
            .or_else(|| options.ask(good, pushes))
            .or_else(|| options.ask(ring, Pushes::Everybody))
            .or_else(|| options.ask(DirSet::ALL, Pushes::Everybody))
    } else if is_queueing {
        options
            .ask(good, Pushes::Nobody)
            .or_else(|| options.overtake())
    } else {
        let sidesteps = if is_head_on || waited == 0 {
            DirSet::within(dir, 1)
        } else {
            DirSet::default()
        };
        options
            .take_free(good)
            .or_else(|| options.ask(good, pushes))
            .or_else(|| options.take_free(sidesteps))
            .or_else(|| options.overtake())
    };
    decision.unwrap_or(Decision::Wait)
}
