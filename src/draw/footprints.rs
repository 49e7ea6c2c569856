//! Every step of a whole run, kept by tile, so that its size does not grow with the run.

use super::suits::{Suit, Suits};
use crate::grid::{Dir, DirSet, Layer, Tile};
use crate::sim::Simulation;

#[derive(Clone, Copy, Default)]
struct Print {
    left_by: DirSet,
    latest: Option<(Dir, Suit)>,
}

/// The directions in which prisoners have left each tile.
pub struct Footprints {
    prints: Layer<Print>,
    tiles: Vec<Tile>,
}

impl Footprints {
    /// Starts from where the prisoners of `sim` stand.
    pub fn new(sim: &Simulation) -> Self {
        Self {
            prints: Layer::filled(sim.level().size(), Print::default()),
            tiles: sim.prisoner_ids().map(sim.tiles()).collect(),
        }
    }

    /// Adds the steps of the latest tick.
    pub fn follow(&mut self, sim: &Simulation) {
        let (tile_of, suits) = (sim.tiles(), Suits::of(sim.level()));
        for (before, id) in self.tiles.iter_mut().zip(sim.prisoner_ids()) {
            let now = tile_of(id);
            if let Some(step) = before.heading(now) {
                let print = &mut self.prints[*before];
                *print = Print {
                    left_by: DirSet(print.left_by.0 | 1 << step as u8),
                    latest: Some((step, suits.worn_by(id))),
                };
                *before = now;
            }
        }
    }

    /// The latest step from `tile`, and what its taker wore.
    pub fn latest(&self, tile: Tile) -> Option<(Dir, Suit)> {
        self.prints[tile].latest
    }

    /// Every direction in which `tile` was left.
    pub fn left_by(&self, tile: Tile) -> DirSet {
        self.prints[tile].left_by
    }
}
