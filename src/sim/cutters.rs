//! Wire cutters cut one tile of fence: the first that lies between their carrier and where that is going.

use bevy_app::App;
use bevy_crash_turn::{GridPos, Navigation, Traffic};
use bevy_ecs::prelude::*;

use super::items::Item;
use super::map::{CurrentLevel, MapEditor};
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};
use crate::grid::Dir;
use crate::level::Terrain;

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(Cutters, Item)>()
        .add_systems(SimStartup, spawn_cutters)
        .add_systems(SimTick, cut.in_set(Phase::UseItems));
}

/// An [`Item`] that makes one hole in a fence.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub struct Cutters;

fn spawn_cutters(mut commands: Commands, level: Res<CurrentLevel>) {
    for tile in level.terrain.find(|terrain| terrain == Terrain::Cutters) {
        commands.spawn((Cutters, Item::Lying(tile)));
    }
}

fn cut(
    mut cutters: Query<&mut Item, With<Cutters>>,
    carriers: Query<(&GridPos, &Navigation)>,
    traffic: Res<Traffic>,
    mut map: MapEditor,
) {
    for mut item in &mut cutters {
        let Some((&GridPos(at), navigation)) = item
            .carrier(&traffic)
            .and_then(|entity| carriers.get(entity).ok())
        else {
            continue;
        };
        let (Some(target), true) = (navigation.target(), navigation.status().is_active()) else {
            continue;
        };
        let (dx, dy) = at.offset_to(target);
        let ahead = [Dir::from_signs(dx, 0), Dir::from_signs(0, dy)]
            .into_iter()
            .flatten();
        if let Some(fence) = ahead
            .map(|dir| at.step(dir))
            .find(|&tile| map.get(tile) == Some(Terrain::Fence))
        {
            map.set(fence, Terrain::CutFence);
            *item = Item::Used;
        }
    }
}
