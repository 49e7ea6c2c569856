//! `NoBacktrack`, and `Scan`, which is the same brain before it has picked a hand.

use super::memory::Memory;
use super::{Look, MoveFirst, Note, Verdict, Way};
use crate::grid::{Dir, Hand};

/// The step, and the hand to keep.
#[inline]
pub(super) fn decide(
    heading: Dir,
    hand: Option<Hand>,
    memory: &Memory,
    look: &mut Look<impl Fn(Dir) -> Way>,
) -> Result<(Option<Dir>, Option<Hand>), MoveFirst> {
    let fresh = match hand {
        Some(hand) => first_fresh(heading.sweep(hand), memory, look)?,
        // Everything nearer the heading on the same side is closed, so turning with the hand
        // that this direction names leads to this direction.
        None => first_fresh(heading.fan(Hand::Right), memory, look)?,
    };
    Ok(match (fresh, hand) {
        (Some(dir), None) if dir != heading => {
            let picked = heading.hand_towards(dir);
            (look.conclude(fresh, Note::PickedHand(picked)), Some(picked))
        }
        (Some(_), _) => (
            look.conclude(fresh, Note::Turned(hand.unwrap_or_default())),
            hand,
        ),
        (None, _) => {
            let mut ages = Dir::ALL.map(|dir| (memory.age_of(dir), dir));
            ages.sort_unstable_by_key(|&(age, _)| std::cmp::Reverse(age));
            let oldest =
                look.first_open(ages.into_iter().filter_map(|(age, dir)| age.map(|_| dir)))?;
            let note = if oldest.is_some() {
                Note::SteppedBack
            } else {
                Note::Turned(hand.unwrap_or_default())
            };
            (look.conclude(oldest, note), hand)
        }
    })
}

/// The first of `dirs` that is open and leads to no remembered tile.
#[inline]
fn first_fresh(
    dirs: impl Iterator<Item = Dir>,
    memory: &Memory,
    look: &mut Look<impl Fn(Dir) -> Way>,
) -> Result<Option<Dir>, MoveFirst> {
    for dir in dirs {
        if look.peek(dir) != Way::Wall && memory.age_of(dir).is_some() {
            look.mark(dir, Verdict::Remembered);
        } else if look.is_open(dir)? {
            return Ok(Some(dir));
        }
    }
    Ok(None)
}
