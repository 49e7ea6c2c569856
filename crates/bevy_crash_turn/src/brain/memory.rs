//! The last few tiles that a crasher left.

use bevy_reflect::Reflect;
use std::num::NonZeroU8;

use crate::grid::{Dir, Tile};

/// How many steps an agent remembers: 1 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
// Opaque, so that an inspector cannot set it past the limit.
#[reflect(opaque)]
pub struct MemorySpan(NonZeroU8);

impl MemorySpan {
    /// The longest span.
    pub const MAX: u8 = 64;
    pub(super) const ONE: Self = Self(NonZeroU8::MIN);

    /// A span of `steps`, if that is within the limits.
    pub fn new(steps: u8) -> Option<Self> {
        NonZeroU8::new(steps)
            .filter(|steps| steps.get() <= Self::MAX)
            .map(Self)
    }

    /// The number of steps.
    pub fn get(self) -> u8 {
        self.0.get()
    }
}

impl Default for MemorySpan {
    fn default() -> Self {
        Self(const { NonZeroU8::new(8).unwrap() })
    }
}

/// The latest steps, three bits each: the tiles follow from them and from where the agent stands.
#[derive(Clone, Debug, Hash)]
pub(super) struct Memory {
    /// Bit `n` of plane `p` is bit `p` of the direction taken `n` steps ago.
    planes: [u64; 3],
    len: u8,
    span: MemorySpan,
}

impl Memory {
    pub fn new(span: MemorySpan) -> Self {
        Self {
            planes: [0; 3],
            len: 0,
            span,
        }
    }

    #[inline]
    pub fn push(&mut self, step: Dir) {
        let kept = u64::MAX >> (MemorySpan::MAX - self.span.get());
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane = (*plane << 1 | u64::from(step as u8 >> bit & 1)) & kept;
        }
        self.len = (self.len + 1).min(self.span.get());
    }

    /// The directions that retrace the remembered steps, latest first.
    #[inline]
    pub fn way_back(&self) -> impl Iterator<Item = Dir> {
        let [low, middle, high] = self.planes;
        (0..self.len).map(move |age| {
            let step = (low >> age & 1) | (middle >> age & 1) << 1 | (high >> age & 1) << 2;
            Dir::from_eighths(step as u8).opposite()
        })
    }

    /// The tiles left by an agent that now stands on `at`, latest first.
    #[inline]
    pub fn tiles(&self, at: Tile) -> impl Iterator<Item = Tile> {
        self.way_back().scan(at, |tile, back| {
            *tile = tile.step(back);
            Some(*tile)
        })
    }

    /// How many steps ago the agent last left its neighbour in direction `dir`, if it remembers.
    #[inline]
    pub fn age_of(&self, dir: Dir) -> Option<usize> {
        let here = Tile::default();
        self.tiles(here).position(|tile| tile == here.step(dir))
    }
}
