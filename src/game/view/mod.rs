//! Draws the snapshot: tiles and sprites close up, a picture from afar, and the overlay's marks.
//!
//! Nothing here costs more for a larger map. Only what is in view has entities.

mod labels;
mod marks;
mod pictures;
mod sprites;
mod tiles;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;

pub use marks::ExtraMarks;

use super::camera::MapView;
use super::sets::FrameSystems;
use crate::draw::atlas::{ATLAS, COLUMNS, FRAME_SIZE};
use crate::draw::palette::{self, Colour};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(palette::INK)))
        .init_resource::<Atlas>()
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, place_camera.in_set(FrameSystems::Draw));
    app.add_plugins((
        labels::plugin,
        tiles::plugin,
        sprites::plugin,
        pictures::plugin,
        marks::plugin,
    ));
}

fn spawn_camera(mut commands: Commands) {
    // With pixel art, multisampling adds nothing but its cost.
    commands.spawn((Camera2d, Msaa::Off));
}

fn place_camera(
    view: Res<MapView>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = to_world(view.window_to_tiles(window.size() / 2.0), Depth::Ground);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / view.zoom;
    }
}

/// What is drawn over what, from the bottom up.
#[derive(Clone, Copy)]
enum Depth {
    Ground,
    Props,
    Darkness,
    NearMarks,
    Sprites,
    FarPicture,
    FarMarks,
}

/// The place in Bevy's world of a point in tiles. Rows count downwards and Bevy's y points up;
/// this is where the two meet.
fn to_world(point: Vec2, depth: Depth) -> Vec3 {
    Vec3::new(point.x, -point.y, depth as u8 as f32)
}

fn colour(Colour([red, green, blue, opacity]): Colour) -> Color {
    Color::srgba_u8(red, green, blue, opacity)
}

#[derive(Resource)]
struct Atlas {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
}

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let mut image =
            Image::from_dynamic(ATLAS.clone().into(), true, RenderAssetUsages::default());
        // The tilemap copies each frame into a layer of its own.
        image.texture_descriptor.usage |= bevy::render::render_resource::TextureUsages::COPY_SRC;
        let layout = TextureAtlasLayout::from_grid(
            UVec2::splat(FRAME_SIZE),
            COLUMNS,
            ATLAS.height() / FRAME_SIZE,
            None,
            None,
        );
        Self {
            image: world.add_asset(image),
            layout: world.add_asset(layout),
        }
    }
}
