//! Searchlights sweep to and fro, and call every guard to whoever they find.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::guards::{Alarms, RaiseAlarms, Spotter};
use super::map::{CurrentLevel, LiveMap};
use super::rewind::RewindApp;
use super::schedule::{SimStartup, SimTick};
use super::sight::lit_tiles;

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(Searchlight,)>()
        .add_systems(SimStartup, spawn_lights)
        .add_systems(SimTick, sweep.in_set(RaiseAlarms));
}

#[derive(Component, Clone, Copy, Hash)]
struct Searchlight {
    /// Its place in the level's `lights`.
    place: usize,
    /// Ticks since it was last as it started.
    age: u32,
}

fn spawn_lights(mut commands: Commands, level: Res<CurrentLevel>) {
    // With no guard to call, a light changes nothing, and would only keep the state from repeating.
    if !level.guards.is_empty() {
        commands.spawn_batch((0..level.lights.len()).map(|place| Searchlight { place, age: 0 }));
    }
}

fn sweep(
    mut lights: Query<&mut Searchlight>,
    mut alarms: ResMut<Alarms>,
    spotter: Spotter,
    map: Res<LiveMap>,
    level: Res<CurrentLevel>,
) {
    for mut light in &mut lights {
        let spec = &level.lights[light.place];
        light.age = (light.age + 1) % spec.period();
        let found =
            lit_tiles(&map.terrain, spec, light.age).find(|&tile| spotter.sees_prisoner(tile));
        alarms.0.extend(found);
    }
}
