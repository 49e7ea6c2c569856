//! The level, and its map as it stands now.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::App;
use bevy_crash_turn::NavGrid;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::rewind::RewindApp;
use super::schedule::SimStartup;
use crate::grid::{Layer, Tile};
use crate::level::{Level, Terrain};

pub fn plugin(app: &mut App) {
    app.rewind_hashed_resource::<LiveMap>()
        .rewind_hashed_resource::<NavGrid>()
        .add_systems(SimStartup, lay_out.in_set(MapStartup));
}

/// Comes before anything is spawned.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapStartup;

/// The level being run, which never changes.
#[derive(Resource, Clone)]
pub struct CurrentLevel(pub Arc<Level>);

impl Deref for CurrentLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

/// The map, with what crates, doors and cutters have done to it. Copies share it until it changes.
#[derive(Resource, Clone)]
pub struct LiveMap {
    pub terrain: Arc<Layer<Terrain>>,
    /// A hash of the changes that is the same for the same map, in whatever order they came.
    pub signature: u64,
}

impl Hash for LiveMap {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.signature.hash(hasher);
    }
}

fn lay_out(world: &mut World) {
    let level = world.resource::<CurrentLevel>().clone();
    let mut walls = NavGrid::from(level.grid());
    walls
        .set_exits(level.exits())
        .expect("a level's exits are on its map");
    world.insert_resource(walls);
    world.insert_resource(LiveMap {
        terrain: level.terrain.clone(),
        signature: 0,
    });
}

/// Changes the terrain and the walls together.
#[derive(SystemParam)]
pub struct MapEditor<'w> {
    map: ResMut<'w, LiveMap>,
    walls: ResMut<'w, NavGrid>,
}

impl MapEditor<'_> {
    /// The terrain on `tile`; none off the map.
    pub fn get(&self, tile: Tile) -> Option<Terrain> {
        self.map.terrain.get(tile)
    }

    /// Does nothing off the map.
    pub fn set(&mut self, tile: Tile, terrain: Terrain) {
        let Some(old) = self.get(tile) else { return };
        if old == terrain {
            return;
        }
        Arc::make_mut(&mut self.map.terrain)[tile] = terrain;
        self.walls
            .set_wall(tile, terrain.is_solid())
            .expect("the tile is on the map");
        let [x, y] = [tile.x, tile.y].map(i16::to_le_bytes);
        for kind in [old, terrain] {
            self.map.signature ^= xxhash_rust::xxh3::xxh3_64(&[x[0], x[1], y[0], y[1], kind as u8]);
        }
    }
}
