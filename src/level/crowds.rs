//! Draws the starts and goals of crowds. Saved levels and replays depend on every draw here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Terrain;
use crate::grid::{Area, Layer, Tile};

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

pub(super) struct Placer<'a> {
    pub terrain: &'a Layer<Terrain>,
    pub dice: &'a mut Dice,
}

impl Placer<'_> {
    /// Up to `count` distinct free tiles, in reading order, so that near numbers are near in memory.
    pub fn starts(&mut self, area: Area, count: usize, taken: &mut Layer<bool>) -> Vec<Tile> {
        let terrain = self.terrain;
        let mut claim =
            |tile: Tile| terrain[tile].is_ground() && !std::mem::replace(&mut taken[tile], true);
        let mut starts: Vec<_> = self
            .throws(area, count)
            .filter(|&tile| claim(tile))
            .take(count)
            .collect();
        if starts.len() < count {
            let mut rest = self.ground(area);
            while starts.len() < count && !rest.is_empty() {
                let tile = rest.swap_remove(self.dice.below(rest.len()));
                starts.extend(claim(tile).then_some(tile));
            }
        }
        starts.sort_unstable_by_key(Tile::reading_order);
        starts
    }

    /// `count` tiles of ground, not always distinct; none if `area` has no ground.
    pub fn goals(&mut self, area: Area, count: usize) -> Vec<Tile> {
        let terrain = self.terrain;
        let mut goals: Vec<_> = self
            .throws(area, count)
            .filter(|&tile| is_goal(terrain[tile]))
            .take(count)
            .collect();
        if goals.len() < count {
            let all: Vec<_> = area
                .tiles()
                .filter(|&tile| is_goal(terrain[tile]))
                .collect();
            if !all.is_empty() {
                goals.resize_with(count, || all[self.dice.below(all.len())]);
            }
        }
        goals
    }

    /// Blind throws place a small crowd on a large map without listing its tiles.
    fn throws(&mut self, area: Area, count: usize) -> impl Iterator<Item = Tile> {
        (0..4 * count + 64).map(move |_| self.dice.tile_in(area))
    }

    fn ground(&self, area: Area) -> Vec<Tile> {
        area.tiles()
            .filter(|&tile| self.terrain[tile].is_ground())
            .collect()
    }
}

fn is_goal(terrain: Terrain) -> bool {
    terrain.is_ground() || terrain == Terrain::Exit
}
