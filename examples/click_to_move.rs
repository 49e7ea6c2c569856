//! Ten thousand agents of `bevy_crash_turn` on a `bevy_ecs_tilemap` map. It uses nothing of the game.
//!
//! Click to send them all somewhere. Hold Shift, or the right button, and drag to build walls.

use bevy::prelude::*;
use bevy_crash_turn::prelude::*;
use bevy_ecs_tilemap::prelude::*;

const SIZE: TilemapSize = TilemapSize { x: 320, y: 180 };
const PIXELS: f32 = 4.0;
const FLOOR: Color = Color::srgb(0.09, 0.1, 0.14);
const WALL: Color = Color::srgb(0.5, 0.53, 0.6);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, TilemapPlugin, CrashTurnPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(20.0))
        .add_systems(Startup, (spawn_map, spawn_agents).chain())
        .add_systems(Update, obey_pointer)
        .add_systems(FixedUpdate, move_sprites.after(CrashTurnSystems))
        .run();
}

fn is_wall(tile: Tile) -> bool {
    tile.x > 130 && tile.x % 32 < 6 && tile.y % 30 < 14
}

fn spawn_map(mut commands: Commands, mut images: ResMut<Assets<Image>>) -> Result {
    commands.insert_resource(NavGrid::new(SIZE.x, SIZE.y, Corners::Cut, is_wall)?);

    let map = commands.spawn_empty().id();
    let mut storage = TileStorage::empty(SIZE);
    for (x, y) in (0..SIZE.x).flat_map(|x| (0..SIZE.y).map(move |y| (x, y))) {
        let position = TilePos { x, y };
        let color = TileColor(if is_wall(Tile::new(x as i16, y as i16)) {
            WALL
        } else {
            FLOOR
        });
        let tile = TileBundle {
            position,
            color,
            tilemap_id: TilemapId(map),
            ..default()
        };
        storage.set(&position, commands.spawn(tile).id());
    }
    // One white pixel a tile, tinted and scaled up.
    commands.entity(map).insert(TilemapBundle {
        size: SIZE,
        storage,
        texture: TilemapTexture::Single(images.add(Image::default())),
        tile_size: TilemapTileSize::new(1.0, 1.0),
        grid_size: TilemapGridSize::new(1.0, 1.0),
        ..default()
    });
    let middle = (Vec2::from(SIZE) - 1.0) / 2.0;
    let projection = OrthographicProjection {
        scale: 1.0 / PIXELS,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((
        Camera2d,
        Projection::from(projection),
        Transform::from_translation(middle.extend(0.0)),
    ));
    Ok(())
}

fn spawn_agents(mut commands: Commands) {
    for (x, y) in (10..110).flat_map(|x| (40..140).map(move |y| (x, y))) {
        commands.spawn((
            Agent::default(),
            GridPos(Tile::new(x, y)),
            Goal::None,
            Sprite::from_color(
                Color::hsl(f32::from(x + y) * 1.5, 0.8, 0.6),
                Vec2::splat(0.75),
            ),
            Transform::from_xyz(x.into(), y.into(), 1.0),
        ));
    }
}

fn obey_pointer(
    buttons: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    storage: Single<&TileStorage>,
    mut colors: Query<&mut TileColor>,
    mut goals: Query<&mut Goal>,
    mut grid: ResMut<NavGrid>,
    traffic: Res<Traffic>,
) -> Result {
    let Some(cursor) = window.cursor_position() else {
        return Ok(());
    };
    let (camera, camera_transform) = *camera;
    let point = camera
        .viewport_to_world_2d(camera_transform, cursor)?
        .round();
    let tile = Tile::new(point.x as i16, point.y as i16);

    if buttons.pressed(MouseButton::Right) || keys.pressed(KeyCode::ShiftLeft) {
        if grid.size().contains(tile) && traffic.occupant(tile).is_none() {
            grid.set_wall(tile, true)?;
            let entity = storage
                .get(&point.as_uvec2().into())
                .ok_or("the map has a hole")?;
            colors.get_mut(entity)?.0 = WALL;
        }
    } else if buttons.just_pressed(MouseButton::Left) {
        for mut goal in &mut goals {
            *goal = Goal::Near(tile);
        }
    }
    Ok(())
}

fn move_sprites(mut agents: Query<(&GridPos, &mut Transform), Changed<GridPos>>) {
    for (GridPos(tile), mut transform) in &mut agents {
        transform.translation = Vec3::new(tile.x.into(), tile.y.into(), 1.0);
    }
}
