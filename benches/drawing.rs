//! The time and memory of a frame, beside the stock way of drawing the same run. Needs a display.
//!
//! Each is measured in a process of its own, with the whole map in view, trails on, and the
//! simulation running at normal speed.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{PresentMode, WindowEvent};
use bevy::winit::WinitSettings;
use bevy_ecs_tilemap::prelude::*;
use braincell::draw::atlas::{ATLAS, COLUMNS, FRAME_SIZE, Frame};
use braincell::game::{self, Document, LaunchOptions};
use braincell::grid::{Size, Tile};
use braincell::level::generate::{Kind, generate};
use braincell::level::{TICKS_PER_SECOND, to_ron};
use braincell::sim::{Recording, Simulation, UnitId};
use braincell::storage::Origin;
use clap::Parser;

const WARM_UP_SECONDS: f32 = 5.0;
const MEASURED_SECONDS: f32 = 8.0;
const STOCK_TRAIL: usize = 8;

#[derive(Parser)]
struct Args {
    /// Measure only this level, drawn the stock way.
    #[arg(long, hide = true)]
    stock: Option<PathBuf>,
    /// Measure only this level, drawn by the game.
    #[arg(long, hide = true)]
    game: Option<PathBuf>,
    /// Open its editor, and drag the brush (true) or only the pointer (false) across it.
    #[arg(long, hide = true)]
    paint: Option<bool>,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    if let Some(mut app) = args
        .stock
        .as_deref()
        .map(stock)
        .or_else(|| args.game.map(ours))
    {
        if let Some(paints) = args.paint {
            app.add_systems(PreUpdate, scribble(paints));
        }
        app.insert_resource(WinitSettings::continuous())
            .add_systems(Startup, unlock_frame_rate)
            .add_systems(Last, measure)
            .run();
        return;
    }
    println!(
        "| Map | Units | Stock, ms a frame | Game | Times faster | Stock, peak MB | Game |\n|---|---|---|---|---|---|---|"
    );
    let folder = tempfile::tempdir().unwrap();
    let measure = |side, units, way: &str| {
        let path = folder.path().join("level.ron");
        std::fs::write(
            &path,
            to_ron(&generate(Kind::Yard, Size::new(side, side), units, 1).unwrap()),
        )
        .unwrap();
        // The painting leaves unsaved edits, which the next run must not be asked about.
        let data = tempfile::tempdir().unwrap();
        let output = Command::new(std::env::current_exe().unwrap())
            .env("XDG_DATA_HOME", data.path())
            .args(way.split(' '))
            .arg(&path)
            .output()
            .unwrap();
        serde_json::from_slice::<(f32, f32)>(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    };
    for (side, units) in [(64, 100), (256, 10_000), (512, 100_000), (1024, 100)] {
        let [(stock, stock_memory), (game, memory)] =
            ["--stock", "--game"].map(|way| measure(side, units, way));
        println!(
            "| {side} × {side} | {units} | {stock:.0} | {game:.0} | {:.1} | {stock_memory:.0} | {memory:.0} |",
            stock / game
        );
    }
    let [pointing, painting] =
        [false, true].map(|paints| measure(512, 100, &format!("--paint {paints} --game")).0);
    println!(
        "\nIn the editor on 512 × 512: {pointing:.0} ms a frame while pointing, {painting:.0} while painting."
    );
}

/// Plays the part of a hand that presses E, and then moves the mouse for ever.
fn scribble(
    paints: bool,
) -> impl FnMut(MessageWriter<WindowEvent>, Single<Entity, With<Window>>, Local<u32>) {
    move |mut events, window, mut frame| {
        let (window, state) = (*window, ButtonState::Pressed);
        *frame += 1;
        let position = Vec2::new(780.0, 360.0)
            + Vec2::from_angle(*frame as f32 / 10.0) * (20.0 + *frame as f32 / 4.0).min(250.0);
        events.write(match *frame {
            10 => {
                let logical_key = Key::Character("e".into());
                KeyboardInput {
                    key_code: KeyCode::KeyE,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window,
                }
                .into()
            }
            30 if paints => MouseButtonInput {
                button: MouseButton::Left,
                state,
                window,
            }
            .into(),
            _ => CursorMoved {
                window,
                position,
                delta: None,
            }
            .into(),
        });
    }
}

fn unlock_frame_rate(mut window: Single<&mut Window>) {
    window.present_mode = PresentMode::AutoNoVsync;
}

fn measure(
    time: Res<Time<Real>>,
    mut since: Local<Option<(Instant, u32)>>,
    mut exit: MessageWriter<AppExit>,
) {
    if time.elapsed_secs() < WARM_UP_SECONDS {
        return;
    }
    let (start, frames) = since.get_or_insert((Instant::now(), 0));
    if start.elapsed().as_secs_f32() >= MEASURED_SECONDS {
        println!(
            "[{}, {}]",
            start.elapsed().as_secs_f32() * 1e3 / *frames as f32,
            support::peak_bytes().unwrap_or(0.0) / 1e6
        );
        exit.write(AppExit::Success);
    }
    *frames += 1;
}

fn ours(level: PathBuf) -> App {
    let document = Document::open(Origin::File(level)).unwrap();
    game::app(Some(LaunchOptions {
        runs: true,
        ..LaunchOptions::new(document)
    }))
    .unwrap()
}

/// One entity a tile, one sprite a unit, and gizmo lines for trails.
fn stock(level: &Path) -> App {
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(ImagePlugin::default_nearest()),
        TilemapPlugin,
    ));
    app.insert_non_send(Simulation::new(
        braincell::storage::files::read(level)
            .unwrap()
            .level()
            .unwrap(),
        Recording::Reasons,
    ));
    app.add_systems(Startup, spawn_everything)
        .add_systems(Update, move_everything);
    app
}

#[derive(Component)]
struct Shows(UnitId);

fn place_of(tile: Tile) -> Vec2 {
    Vec2::new(f32::from(tile.x) + 0.5, -f32::from(tile.y) - 0.5) * FRAME_SIZE as f32
}

fn spawn_everything(
    mut commands: Commands,
    sim: NonSend<Simulation>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    let mut image = Image::from_dynamic(ATLAS.clone().into(), true, default());
    image.texture_descriptor.usage |= bevy::render::render_resource::TextureUsages::COPY_SRC;
    let (image, side) = (images.add(image), u32::from(sim.level().size().width));
    let (map, size) = (
        commands.spawn_empty().id(),
        TilemapSize { x: side, y: side },
    );
    let mut storage = TileStorage::empty(size);
    for tile in sim.level().size().area().tiles() {
        let (position, texture_index) = (
            TilePos::new(tile.x as u32, side - 1 - tile.y as u32),
            TileTextureIndex(Frame::of_tile(sim.terrain(), tile).0.index()),
        );
        storage.set(
            &position,
            commands
                .spawn(TileBundle {
                    position,
                    texture_index,
                    tilemap_id: TilemapId(map),
                    ..default()
                })
                .id(),
        );
    }
    let (tile_size, texture) = (
        TilemapTileSize::new(FRAME_SIZE as f32, FRAME_SIZE as f32),
        TilemapTexture::Single(image.clone()),
    );
    commands.entity(map).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture,
        anchor: TilemapAnchor::TopLeft,
        ..default()
    });
    let layout = layouts.add(TextureAtlasLayout::from_grid(
        UVec2::splat(FRAME_SIZE),
        COLUMNS,
        ATLAS.height() / FRAME_SIZE,
        None,
        None,
    ));
    let sprite = Sprite::from_atlas_image(
        image,
        TextureAtlas {
            layout,
            index: Frame::portrait(Some(default())).index() as usize,
        },
    );
    commands.spawn_batch(
        sim.prisoner_ids()
            .map(move |id| (Shows(id), sprite.clone())),
    );
    let span = (side * FRAME_SIZE) as f32;
    let projection = Projection::Orthographic(OrthographicProjection {
        scale: span / 720.0,
        ..OrthographicProjection::default_2d()
    });
    commands.spawn((
        Camera2d,
        Msaa::Off,
        projection,
        Transform::from_xyz(span / 2.0, -span / 2.0, 0.0),
    ));
}

fn move_everything(
    mut sim: NonSendMut<Simulation>,
    mut sprites: Query<(&Shows, &mut Transform)>,
    mut gizmos: Gizmos,
    time: Res<Time<Real>>,
) {
    // At most one tick a frame, so that a slow frame is not made slower by catching up.
    if sim.census().tick < (time.elapsed_secs() * TICKS_PER_SECOND as f32) as u32 {
        sim.tick();
    }
    let (tile_of, tick) = (sim.tiles(), sim.census().tick);
    for (&Shows(id), mut transform) in &mut sprites {
        transform.translation = place_of(tile_of(id)).extend(1.0);
        for stride in sim
            .recorder()
            .unwrap()
            .trail(id, tile_of(id), tick)
            .take(STOCK_TRAIL)
        {
            gizmos.line_2d(place_of(stride.from), place_of(stride.to), Color::WHITE);
        }
    }
}
