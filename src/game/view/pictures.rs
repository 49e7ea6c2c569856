//! The pictures that are stretched over a lane: the view from afar, and the dark of night.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;

use super::{Depth, to_world};
use crate::game::camera::MapView;
use crate::game::sets::FrameSystems;
use crate::game::simulation::{LaneLayout, RenderSnapshot};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvases)
        .add_systems(Update, show_pictures.in_set(FrameSystems::Draw));
}

#[derive(Component, Clone, Copy)]
enum Canvas {
    Far(usize),
    Darkness(usize),
}

fn spawn_canvases(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    for canvas in
        (0..LaneLayout::MAX_LANES).flat_map(|lane| [Canvas::Far(lane), Canvas::Darkness(lane)])
    {
        commands.spawn((
            canvas,
            Sprite::from_image(images.add(Image::default())),
            Anchor::TOP_LEFT,
            Visibility::Hidden,
        ));
    }
}

fn show_pictures(
    mut canvases: Query<(&Canvas, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
    mut snapshot: ResMut<RenderSnapshot>,
    view: Res<MapView>,
) {
    let snapshot = snapshot.bypass_change_detection();
    for (&canvas, mut sprite, mut transform, mut visibility) in &mut canvases {
        let (Canvas::Far(lane) | Canvas::Darkness(lane)) = canvas;
        let shown = snapshot.lanes.get_mut(lane);
        let (picture, depth, opacity, sampler) = match canvas {
            Canvas::Far(_) => (
                shown.and_then(|lane| lane.far.as_mut()),
                Depth::FarPicture,
                view.far_opacity,
                ImageSampler::nearest(),
            ),
            Canvas::Darkness(_) => (
                shown.and_then(|lane| lane.darkness.as_mut()),
                Depth::Darkness,
                1.0,
                ImageSampler::linear(),
            ),
        };
        visibility.set_if_neq(if picture.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        let Some(picture) = picture else { continue };
        let texels = UVec2::new(picture.size.width.into(), picture.size.height.into());
        if let Some(bytes) = picture.bytes.take() {
            let size = Extent3d {
                width: texels.x,
                height: texels.y,
                depth_or_array_layers: 1,
            };
            let image = Image::new(
                size,
                TextureDimension::D2,
                bytes,
                TextureFormat::Rgba8UnormSrgb,
                RenderAssetUsages::RENDER_WORLD,
            );
            _ = images.insert(&sprite.image, Image { sampler, ..image });
        }
        sprite.custom_size = Some((texels * picture.tiles_per_texel).as_vec2());
        sprite.color = Color::WHITE.with_alpha(opacity);
        transform.translation = to_world(
            snapshot.layout.origin(lane)
                + Vec2::new(picture.corner.x.into(), picture.corner.y.into()),
            depth,
        );
    }
}
