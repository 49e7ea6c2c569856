//! `NoBacktrack`, and `Scan`, which is the same brain before it has picked a hand.

use super::memory::Memory;
use super::{MoveFirst, Note, Surroundings, Verdict, Way};
use crate::grid::{Dir, Hand};

/// The step, and the hand to keep.
#[inline]
pub(super) fn decide(
    heading: Dir,
    hand: Option<Hand>,
    memory: &Memory,
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<(Option<Dir>, Option<Hand>), MoveFirst> {
    let fresh = match hand {
        Some(hand) => first_fresh(heading.sweep(hand), memory, around)?,
        // Everything nearer the heading on the same side is closed, so turning with the hand
        // that this direction names leads to this direction.
        None => first_fresh(heading.fan(Hand::Right), memory, around)?,
    };
    Ok(match (fresh, hand) {
        (Some(dir), None) if dir != heading => {
            let picked = heading.hand_towards(dir);
            (
                around.conclude(fresh, Note::PickedHand(picked)),
                Some(picked),
            )
        }
        (Some(_), _) => (
            around.conclude(fresh, Note::Turned(hand.unwrap_or_default())),
            hand,
        ),
        (None, _) => {
            let mut ages = Dir::ALL.map(|dir| (memory.age_of(dir), dir));
            ages.sort_unstable_by_key(|&(age, _)| std::cmp::Reverse(age));
            let oldest =
                around.first_open(ages.into_iter().filter_map(|(age, dir)| age.map(|_| dir)))?;
            let note = if oldest.is_some() {
                Note::SteppedBack
            } else {
                Note::Turned(hand.unwrap_or_default())
            };
            (around.conclude(oldest, note), hand)
        }
    })
}

/// The first of `dirs` that is open and leads to no remembered tile.
#[inline]
fn first_fresh(
    dirs: impl Iterator<Item = Dir>,
    memory: &Memory,
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    for dir in dirs {
        if around.peek(dir) != Way::Wall && memory.age_of(dir).is_some() {
            around.mark(dir, Verdict::Remembered);
        } else if around.is_open(dir)? {
            return Ok(Some(dir));
        }
    }
    Ok(None)
}
