//! A door is open while someone stands on one of its plates or in it, and for good once unlocked.

use bevy_app::App;
use bevy_crash_turn::Traffic;
use bevy_ecs::prelude::*;

use super::map::{CurrentLevel, MapEditor};
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};
use crate::level::Terrain;

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(LiveDoor,)>()
        .add_systems(SimStartup, spawn_doors)
        .add_systems(SimTick, open_and_shut.in_set(Phase::Doors));
}

#[derive(Component, Clone, Copy, Hash)]
pub struct LiveDoor {
    /// Its place in the level's `doors`.
    pub place: usize,
    pub is_unlocked: bool,
}

fn spawn_doors(mut commands: Commands, level: Res<CurrentLevel>) {
    commands.spawn_batch((0..level.doors.len()).map(|place| LiveDoor {
        place,
        is_unlocked: false,
    }));
}

fn open_and_shut(
    doors: Query<&LiveDoor>,
    mut map: MapEditor,
    traffic: Res<Traffic>,
    level: Res<CurrentLevel>,
) {
    for door in &doors {
        let spec = &level.doors[door.place];
        let is_held = spec
            .plates
            .iter()
            .chain([&spec.at])
            .any(|&tile| traffic.occupant(tile).is_some());
        map.set(
            spec.at,
            if door.is_unlocked || is_held {
                Terrain::OpenDoor
            } else {
                Terrain::ShutDoor
            },
        );
    }
}
