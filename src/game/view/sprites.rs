//! Units and props close up, drawn with a pool of sprites that is as large as the view needs.

use bevy::prelude::*;

use super::{Atlas, Depth, to_world};
use crate::game::camera::MapView;
use crate::game::sets::FrameSystems;
use crate::game::simulation::Clock;
use crate::game::simulation::RenderSnapshot;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pose_sprites.in_set(FrameSystems::Draw));
}

#[derive(Component)]
struct Pooled;

fn pose_sprites(
    mut commands: Commands,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Pooled>>,
    snapshot: Res<RenderSnapshot>,
    clock: Res<Clock>,
    view: Res<MapView>,
    atlas: Res<Atlas>,
) {
    let lanes = if view.shows_tiles() {
        &snapshot.lanes[..]
    } else {
        &[]
    };
    let count: usize = lanes.iter().map(|lane| lane.sprites.len()).sum();
    let specs = lanes
        .iter()
        .enumerate()
        .flat_map(|(lane, shown)| shown.sprites.iter().map(move |spec| (lane, spec)));
    let mut spare = pool.iter_mut();
    for (index, (lane, spec)) in specs.enumerate() {
        let pose = spec.look(clock.phase());
        let centre = snapshot.layout.origin(lane) + Vec2::from(pose.centre);
        let stacking = Vec3::Z * index as f32 / count as f32;
        let transform = Transform::from_translation(to_world(centre, Depth::Sprites) + stacking);
        let apply_pose = |sprite: &mut Sprite| {
            sprite.flip_x = pose.mirrored;
            sprite.custom_size = Some(Vec2::splat(pose.size));
            sprite.color = Color::WHITE.with_alpha(pose.opacity.min(1.0));
            if let Some(atlas) = &mut sprite.texture_atlas {
                atlas.index = pose.frame.index() as usize;
            }
        };
        if let Some((_, mut sprite, mut placed)) = spare.next() {
            apply_pose(&mut sprite);
            *placed = transform;
        } else {
            let mut sprite =
                Sprite::from_atlas_image(atlas.image.clone(), atlas.layout.clone().into());
            apply_pose(&mut sprite);
            commands.spawn((Pooled, sprite, transform));
        }
    }
    for (entity, ..) in spare {
        commands.entity(entity).despawn();
    }
}
