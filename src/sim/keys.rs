//! A key unlocks its door for good, once it is carried next to it.

use bevy_app::App;
use bevy_crash_turn::{GridPos, Traffic};
use bevy_ecs::prelude::*;

use super::doors::LiveDoor;
use super::items::Item;
use super::map::CurrentLevel;
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(Key, Item)>()
        .add_systems(SimStartup, spawn_keys)
        .add_systems(SimTick, unlock.in_set(Phase::UseItems));
}

/// An [`Item`] that opens one door.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub struct Key {
    /// The door's place in the level's `doors`.
    pub door: usize,
}

fn spawn_keys(mut commands: Commands, level: Res<CurrentLevel>) {
    for (door, spec) in level.doors.iter().enumerate() {
        if let Some(tile) = spec.key {
            commands.spawn((Key { door }, Item::Lying(tile)));
        }
    }
}

fn unlock(
    mut keys: Query<(&Key, &mut Item)>,
    mut doors: Query<&mut LiveDoor>,
    positions: Query<&GridPos>,
    traffic: Res<Traffic>,
    level: Res<CurrentLevel>,
) {
    for (key, mut item) in &mut keys {
        let Some(position) = item
            .carrier(&traffic)
            .and_then(|entity| positions.get(entity).ok())
        else {
            continue;
        };
        if position.0.steps_to(level.doors[key.door].at) <= 1
            && let Some(mut door) = doors.iter_mut().find(|door| door.place == key.door)
        {
            door.is_unlocked = true;
            *item = Item::Used;
        }
    }
}
