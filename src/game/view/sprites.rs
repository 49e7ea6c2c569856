//! Units and props close up, drawn with a pool of sprites that is as large as the view needs.

use bevy::prelude::*;

use super::{Atlas, Depth, Viewpoint, to_world};
use crate::game::Step;
use crate::game::clock::Clock;
use crate::game::engine::Scene;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pose_sprites.in_set(Step::Draw));
}

#[derive(Component)]
struct Pooled;

fn pose_sprites(
    mut commands: Commands,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Pooled>>,
    (scene, clock, view, atlas): (Res<Scene>, Res<Clock>, Res<Viewpoint>, Res<Atlas>),
) {
    let lanes = scene
        .lanes
        .iter()
        .enumerate()
        .filter(|_| view.shows_tiles());
    let actors =
        lanes.flat_map(|(lane, shown)| shown.actors.iter().map(move |actor| (lane, actor)));
    let count = actors.clone().count();
    let mut spare = pool.iter_mut();
    for (nth, (lane, actor)) in actors.enumerate() {
        let look = actor.look(clock.phase());
        let place = to_world(
            scene.layout.origin(lane) + Vec2::from(look.centre),
            Depth::Sprites,
        );
        let transform = Transform::from_translation(place + Vec3::Z * nth as f32 / count as f32);
        let dress = |sprite: &mut Sprite| {
            (sprite.flip_x, sprite.custom_size) = (look.mirrored, Some(Vec2::splat(look.size)));
            sprite.color = Color::WHITE.with_alpha(look.opacity.min(1.0));
            sprite
                .texture_atlas
                .iter_mut()
                .for_each(|atlas| atlas.index = look.frame.index() as usize);
        };
        if let Some((_, mut sprite, mut placed)) = spare.next() {
            dress(&mut sprite);
            *placed = transform;
        } else {
            let mut sprite =
                Sprite::from_atlas_image(atlas.image.clone(), atlas.layout.clone().into());
            dress(&mut sprite);
            commands.spawn((Pooled, sprite, transform));
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}
