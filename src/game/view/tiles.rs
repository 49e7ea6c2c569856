//! The map close up: a small tilemap for each chunk in view.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{Atlas, Depth, to_world};
use crate::draw::atlas::{FRAME_SIZE, Frame};
use crate::game::camera::MapView;
use crate::game::sets::FrameSystems;
use crate::game::simulation::RenderSnapshot;
use crate::grid::{Area, Layer, Tile};
use crate::level::Terrain;

/// The side of a chunk, in tiles.
const CHUNK: i16 = 16;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_chunks_in_view.in_set(FrameSystems::Draw));
}

#[derive(Component)]
struct Chunk {
    place: ChunkPlace,
    frames: Vec<(Frame, Option<Frame>)>,
    /// The map that the frames were last compared with.
    terrain: Weak<Layer<Terrain>>,
}

impl Chunk {
    fn matches(&self, terrain: &Arc<Layer<Terrain>>) -> bool {
        self.terrain.ptr_eq(&Arc::downgrade(terrain))
            || self.frames == frames_of(terrain, self.place.area)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct ChunkPlace {
    lane: usize,
    origin: Vec2,
    area: Area,
}

fn frames_of(terrain: &Layer<Terrain>, area: Area) -> Vec<(Frame, Option<Frame>)> {
    area.tiles()
        .map(|tile| Frame::of_tile(terrain, tile))
        .collect()
}

fn places_in_view(snapshot: &RenderSnapshot, view: &MapView) -> Vec<ChunkPlace> {
    let layout = snapshot.layout;
    let mut places = Vec::new();
    if !view.shows_tiles() {
        return places;
    }
    for lane in 0..layout.lanes {
        let Some(Area { min, max }) = layout.area_in(lane, view.visible().inflate(1.0)) else {
            continue;
        };
        let chunks = Area::between(
            Tile::new(min.x / CHUNK, min.y / CHUNK),
            Tile::new(max.x / CHUNK, max.y / CHUNK),
        );
        let areas = chunks.tiles().filter_map(|Tile { x, y }| {
            Area::between(
                Tile::new(x * CHUNK, y * CHUNK),
                Tile::new((x + 1) * CHUNK - 1, (y + 1) * CHUNK - 1),
            )
            .overlap(layout.size.area())
        });
        places.extend(areas.map(|area| ChunkPlace {
            lane,
            origin: layout.origin(lane),
            area,
        }));
    }
    places
}

fn keep_chunks_in_view(
    mut commands: Commands,
    mut chunks: Query<(Entity, &mut Chunk)>,
    snapshot: Res<RenderSnapshot>,
    view: Res<MapView>,
    atlas: Res<Atlas>,
) {
    let mut wanted = places_in_view(&snapshot, &view);
    for (entity, mut chunk) in &mut chunks {
        if let Some(index) = wanted.iter().position(|&place| place == chunk.place)
            && chunk.matches(&snapshot.lanes[chunk.place.lane].terrain)
        {
            chunk.terrain = Arc::downgrade(&snapshot.lanes[chunk.place.lane].terrain);
            wanted.swap_remove(index);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for place in wanted {
        let terrain = &snapshot.lanes[place.lane].terrain;
        let frames = frames_of(terrain, place.area);
        let chunk = commands
            .spawn((Transform::default(), Visibility::default()))
            .id();
        spawn_layer(
            &mut commands,
            chunk,
            place,
            Depth::Ground,
            frames.iter().map(|frames| Some(frames.0)),
            &atlas,
        );
        if frames.iter().any(|frames| frames.1.is_some()) {
            spawn_layer(
                &mut commands,
                chunk,
                place,
                Depth::Props,
                frames.iter().map(|frames| frames.1),
                &atlas,
            );
        }
        commands.entity(chunk).insert(Chunk {
            place,
            frames,
            terrain: Arc::downgrade(terrain),
        });
    }
}

fn spawn_layer(
    commands: &mut Commands,
    chunk: Entity,
    place: ChunkPlace,
    depth: Depth,
    frames: impl Iterator<Item = Option<Frame>>,
    atlas: &Atlas,
) {
    let Area { min, max } = place.area;
    let size = TilemapSize {
        x: place.area.size().width.into(),
        y: place.area.size().height.into(),
    };
    let map = commands.spawn(ChildOf(chunk)).id();
    let mut storage = TileStorage::empty(size);
    for (tile, frame) in place
        .area
        .tiles()
        .zip(frames)
        .filter_map(|(tile, frame)| Some((tile, frame?)))
    {
        // A tilemap counts its rows from the bottom.
        let position = TilePos {
            x: (tile.x - min.x) as u32,
            y: (max.y - tile.y) as u32,
        };
        let bundle = TileBundle {
            position,
            tilemap_id: TilemapId(map),
            texture_index: TileTextureIndex(frame.index()),
            ..default()
        };
        storage.set(&position, commands.spawn((bundle, ChildOf(map))).id());
    }
    let tile_size = TilemapTileSize {
        x: FRAME_SIZE as f32,
        y: FRAME_SIZE as f32,
    };
    let corner = to_world(place.origin + Vec2::new(min.x.into(), min.y.into()), depth);
    commands.entity(map).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(atlas.image.clone()),
        anchor: TilemapAnchor::TopLeft,
        transform: Transform::from_translation(corner)
            .with_scale(Vec2::splat(1.0 / FRAME_SIZE as f32).extend(1.0)),
        render_settings: TilemapRenderSettings {
            render_chunk_size: UVec2::splat(CHUNK as u32),
            y_sort: false,
        },
        ..default()
    });
}
