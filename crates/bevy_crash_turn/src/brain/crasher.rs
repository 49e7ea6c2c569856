//! The state that `Classic`, `NoBacktrack` and `Scan` share.

use super::memory::{Memory, MemorySpan};
use super::{Brain, BrainConfig, MoveFirst, Surroundings, Way, classic, no_backtrack};
use crate::grid::{Dir, Hand, Tile};

/// The mind of an agent that walks straight, crashes and turns: a hand and a short memory.
#[derive(Clone, Debug, Hash)]
pub struct Crasher {
    changes_hand: bool,
    /// `Scan` has none until its first crash.
    hand: Option<Hand>,
    memory: Memory,
}

impl Crasher {
    pub(super) fn new(
        BrainConfig {
            brain,
            hand,
            memory,
        }: BrainConfig,
    ) -> Self {
        let changes_hand = brain == Brain::Classic;
        Self {
            changes_hand,
            hand: hand.or((brain != Brain::Scan).then_some(Hand::Right)),
            memory: Memory::new(if changes_hand {
                MemorySpan::ONE
            } else {
                memory
            }),
        }
    }

    /// Chooses a step, or to wait, and remembers it. After an error it is as it was: ask again.
    #[inline]
    pub fn step(
        &mut self,
        heading: Dir,
        around: &mut Surroundings<impl Fn(Dir) -> Way>,
    ) -> Result<Option<Dir>, MoveFirst> {
        let (step, hand) = if self.changes_hand {
            let (step, hand) =
                classic::decide(heading, self.hand.unwrap_or_default(), &self.memory, around)?;
            (step, Some(hand))
        } else {
            no_backtrack::decide(heading, self.hand, &self.memory, around)?
        };
        self.hand = hand;
        if let Some(step) = step {
            self.memory.push(step);
        }
        Ok(step)
    }

    pub(super) fn hand(&self) -> Option<Hand> {
        self.hand
    }

    pub(super) fn remembered(&self, at: Tile) -> impl Iterator<Item = Tile> {
        self.memory.tiles(at)
    }
}
