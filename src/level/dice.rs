//! Seeded random numbers. Saved levels and replays depend on every one.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::grid::{Area, Tile};

/// Seeded random numbers that are the same on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 to just under `limit`. `rand`'s own ranges may change between its releases.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// Any tile of `area`.
    pub fn tile_in(&mut self, area: Area) -> Tile {
        let size = area.size();
        Tile::new(
            area.min.x + self.below(size.width.into()) as i16,
            area.min.y + self.below(size.height.into()) as i16,
        )
    }
}
