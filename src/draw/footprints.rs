//! Every step of a whole run, kept by tile, so that its size does not grow with the run.

use crate::brain::Brain;
use crate::grid::{Dir, DirSet, Layer, Tile};
use crate::sim::Simulation;

#[derive(Clone, Copy, Default)]
struct Print {
    left_by: DirSet,
    latest: Option<(Dir, Brain)>,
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
        let now = sim.prisoner_ids().map(sim.tiles());
        for ((before, now), spawn) in self.tiles.iter_mut().zip(now).zip(&sim.level().prisoners) {
            if let Some(step) = before.heading(now) {
                let print = &mut self.prints[*before];
                *print = Print {
                    left_by: DirSet(print.left_by.0 | 1 << step as u8),
                    latest: Some((step, spawn.config.brain)),
                };
                *before = now;
            }
        }
    }

    /// The latest step from `tile`, and the brain that took it.
    pub fn latest(&self, tile: Tile) -> Option<(Dir, Brain)> {
        self.prints[tile].latest
    }

    /// Every direction in which `tile` was left.
    pub fn left_by(&self, tile: Tile) -> DirSet {
        self.prints[tile].left_by
    }
}
