//! How a brain looks around, and the record of what it saw and chose.

use std::fmt;

use arrayvec::ArrayVec;

use super::give_way::Course;
use crate::grid::{Dir, DirSet, Hand};

/// What lies one step away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Nothing: the step is open.
    Free,
    /// A wall, or a corner that may not be cut.
    Wall,
    /// An agent that will not move again this tick.
    Unit,
    /// An agent whose turn is still to come.
    Unmoved,
}

/// The brain cannot decide until the agent in this direction has had its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveFirst(pub Dir);

/// What became of a direction that a brain tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Verdict {
    Wall,
    Unit,
    Remembered,
    #[strum(serialize = "free")]
    Taken,
}

/// Anything about a decision that the directions tried do not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Note {
    /// It had nowhere to go, or it was not its turn.
    #[default]
    Idle,
    /// It turned, if at all, with this hand.
    Turned(Hand),
    /// It met the remembered tile, and changed to this hand.
    ChangedHand(Hand),
    /// It looked both ways, and picked this hand.
    PickedHand(Hand),
    /// Only remembered tiles were open.
    SteppedBack,
    /// It followed its plan.
    Planned,
    /// Another agent asked for its tile.
    GaveWay,
    /// It took turns with others to get out of a tight spot.
    Untangled,
    /// It knows of no way to its target.
    NoWay,
}

/// The record of one decision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    /// The directions in the order that it first tried them, the heading first.
    pub tried: ArrayVec<(Dir, Verdict), 8>,
    /// What else there is to say.
    pub note: Note,
}

impl Reason {
    pub(crate) const IDLE: Self = Self {
        tried: ArrayVec::new_const(),
        note: Note::Idle,
    };

    /// The record of a planner that took `step`: what was in the way of each direction that it preferred.
    pub(crate) fn planned(
        course: Course,
        open: DirSet,
        free: DirSet,
        step: Option<Dir>,
        note: Note,
    ) -> Self {
        let mut reason = Self { note, ..Self::IDLE };
        let considered = if step.is_some() || note == Note::GaveWay {
            8
        } else {
            3
        };
        for dir in course.dir.fan(course.lean).take(considered) {
            if Some(dir) == step {
                reason.tried.push((dir, Verdict::Taken));
                break;
            } else if !free.contains(dir) {
                reason.tried.push((
                    dir,
                    if open.contains(dir) {
                        Verdict::Unit
                    } else {
                        Verdict::Wall
                    },
                ));
            }
        }
        reason
    }

    /// The step that it chose.
    pub fn taken(&self) -> Option<Dir> {
        self.tried
            .iter()
            .find(|(_, verdict)| *verdict == Verdict::Taken)
            .map(|&(dir, _)| dir)
    }

    /// Its heading, if it ran into a wall or an agent there.
    pub fn crash(&self) -> Option<Dir> {
        self.tried
            .first()
            .filter(|(_, verdict)| matches!(verdict, Verdict::Wall | Verdict::Unit))
            .map(|&(dir, _)| dir)
    }

    fn mark(&mut self, dir: Dir, verdict: Verdict) {
        match self.tried.iter_mut().find(|(tried, _)| *tried == dir) {
            Some(entry) => entry.1 = verdict,
            None => self.tried.push((dir, verdict)),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.note == Note::Untangled {
            return f.write_str("took turns with others to get out of a tight spot.");
        }
        let Some(((heading, ahead), others)) = self.tried.split_first() else {
            return f.write_str(if self.note == Note::NoWay {
                "knows no way to its target."
            } else {
                "stood still."
            });
        };
        write!(f, "heading {heading}: {ahead}.")?;
        let side = |hand: Hand| hand.to_string().to_lowercase();
        if !others.is_empty() {
            match self.note {
                Note::Turned(hand) => write!(f, " Turned {}:", side(hand))?,
                Note::ChangedHand(hand) => write!(
                    f,
                    " Met the remembered tile and changed to the {} hand:",
                    side(hand)
                )?,
                Note::PickedHand(hand) => {
                    write!(f, " Looked both ways and picked the {} hand:", side(hand))?
                }
                Note::SteppedBack => f.write_str(" Had to step back:")?,
                Note::GaveWay => f.write_str(" Asked to give way:")?,
                Note::Planned | Note::Untangled | Note::Idle | Note::NoWay => {
                    f.write_str(" Tried beside it:")?
                }
            }
            let others: Vec<_> = others
                .iter()
                .map(|(dir, verdict)| format!("{dir} {verdict}"))
                .collect();
            write!(f, " {}.", others.join(", "))?;
        }
        if self.taken().is_none() {
            f.write_str(" Waited.")?;
        }
        Ok(())
    }
}

/// A brain's eyes for one decision. It fills in a [`Reason`] as it is used, if one is wanted.
pub struct Surroundings<'a, F> {
    way: F,
    reason: Option<&'a mut Reason>,
}

impl<'a, F: Fn(Dir) -> Way> Surroundings<'a, F> {
    /// Sees through `way`, and records into `reason`, which it empties first.
    #[inline]
    pub fn new(way: F, mut reason: Option<&'a mut Reason>) -> Self {
        if let Some(reason) = &mut reason {
            **reason = Reason::default();
        }
        Self { way, reason }
    }

    /// What lies in direction `dir`, without trying to go there.
    #[inline]
    pub(super) fn peek(&self, dir: Dir) -> Way {
        (self.way)(dir)
    }

    /// Tries the step, and records what is in the way.
    #[inline]
    pub(super) fn is_open(&mut self, dir: Dir) -> Result<bool, MoveFirst> {
        match self.peek(dir) {
            Way::Free => return Ok(true),
            Way::Unmoved => return Err(MoveFirst(dir)),
            Way::Wall => self.mark(dir, Verdict::Wall),
            Way::Unit => self.mark(dir, Verdict::Unit),
        }
        Ok(false)
    }

    /// The first of `dirs` that is open.
    #[inline]
    pub(super) fn first_open(
        &mut self,
        dirs: impl IntoIterator<Item = Dir>,
    ) -> Result<Option<Dir>, MoveFirst> {
        for dir in dirs {
            if self.is_open(dir)? {
                return Ok(Some(dir));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn mark(&mut self, dir: Dir, verdict: Verdict) {
        if let Some(reason) = &mut self.reason {
            reason.mark(dir, verdict);
        }
    }

    /// Records the decision, and passes it on.
    #[inline]
    pub(super) fn conclude(&mut self, step: Option<Dir>, note: Note) -> Option<Dir> {
        if let Some(reason) = &mut self.reason {
            reason.note = note;
            if let Some(dir) = step {
                reason.mark(dir, Verdict::Taken);
            }
        }
        step
    }
}
