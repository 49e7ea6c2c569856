//! The level, and its map as it stands now.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::brain::Survey;
use crate::grid::{Layer, Tile};
use crate::level::{Level, Terrain};

/// The level being run, which never changes.
#[derive(Resource, Clone)]
pub(super) struct Rules(pub Arc<Level>);

impl Deref for Rules {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

/// The map, with what crates, doors and cutters have done to it. Copies share it until it changes.
#[derive(Resource, Clone)]
pub(super) struct Yard {
    terrain: Arc<Layer<Terrain>>,
    pub survey: Survey,
    /// A hash of the changes that is the same for the same map, in whatever order they came.
    pub signature: u64,
}

impl Yard {
    pub fn new(level: &Level) -> Self {
        Self {
            survey: Survey::new(level.grid()),
            terrain: level.terrain.clone(),
            signature: 0,
        }
    }

    #[inline]
    pub fn terrain(&self) -> &Arc<Layer<Terrain>> {
        &self.terrain
    }

    pub fn set(&mut self, tile: Tile, terrain: Terrain) {
        let old = self.terrain()[tile];
        if old != terrain {
            Arc::make_mut(&mut self.terrain)[tile] = terrain;
            self.survey.set_wall(tile, terrain.is_solid());
            let [x, y] = [tile.x, tile.y].map(i16::to_le_bytes);
            for kind in [old, terrain] {
                self.signature ^= xxhash_rust::xxh3::xxh3_64(&[x[0], x[1], y[0], y[1], kind as u8]);
            }
        }
    }
}
