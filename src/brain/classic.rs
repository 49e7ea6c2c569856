//! `Classic`: the 1996 algorithm, with its one tile of memory.

use super::memory::Memory;
use super::{Look, MoveFirst, Note, Verdict, Way};
use crate::grid::{Dir, Hand};

/// The step, and the hand to keep.
#[inline]
pub(super) fn decide(
    heading: Dir,
    hand: Hand,
    memory: &Memory,
    look: &mut Look<impl Fn(Dir) -> Way>,
) -> Result<(Option<Dir>, Hand), MoveFirst> {
    let first = look.first_open(heading.sweep(hand))?;
    let Some(back) = first.filter(|&dir| memory.way_back().next() == Some(dir)) else {
        return Ok((look.conclude(first, Note::Turned(hand)), hand));
    };
    look.mark(back, Verdict::Remembered);
    let hand = hand.other();
    let step = match look.first_open(heading.sweep(hand).filter(|&dir| dir != back))? {
        Some(dir) => look.conclude(Some(dir), Note::ChangedHand(hand)),
        None => look.conclude(Some(back), Note::SteppedBack),
    };
    Ok((step, hand))
}
