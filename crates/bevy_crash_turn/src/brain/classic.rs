//! `Classic`: the 1996 algorithm, with its one tile of memory.

use super::memory::Memory;
use super::{MoveFirst, Note, Surroundings, Verdict, Way};
use crate::grid::{Dir, Hand};

/// The step, and the hand to keep.
#[inline]
pub(super) fn decide(
    heading: Dir,
    hand: Hand,
    memory: &Memory,
    around: &mut Surroundings<impl Fn(Dir) -> Way>,
) -> Result<(Option<Dir>, Hand), MoveFirst> {
    let first = around.first_open(heading.sweep(hand))?;
    let back = match (first, memory.way_back().next()) {
        (Some(dir), Some(back)) if dir == back => back,
        _ => return Ok((around.conclude(first, Note::Turned(hand)), hand)),
    };
    around.mark(back, Verdict::Remembered);
    let hand = hand.other();
    let step = match around.first_open(heading.sweep(hand).filter(|&dir| dir != back))? {
        Some(dir) => around.conclude(Some(dir), Note::ChangedHand(hand)),
        None => around.conclude(Some(back), Note::SteppedBack),
    };
    Ok((step, hand))
}
