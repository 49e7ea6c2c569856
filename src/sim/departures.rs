//! Prisoners leave the map, and what is known of them is kept.

use bevy_app::App;
use bevy_crash_turn::{Navigation, Traffic};
use bevy_ecs::prelude::*;

use super::UnitId;
use super::census::Census;
use super::map::CurrentLevel;
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};
use crate::grid::Length;

pub fn plugin(app: &mut App) {
    app.init_resource::<Ledger>()
        .rewind_resource::<Ledger>()
        .add_systems(SimStartup, open_ledger)
        .add_systems(
            SimTick,
            (
                add_steps.after(Phase::Move).before(Phase::Arrive),
                depart.in_set(Phase::Depart),
            ),
        );
}

/// How a prisoner left the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Departure {
    Escaped,
    Caught,
}

/// What is kept of a unit even when it has left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// How far it has walked.
    pub walked: Length,
    /// How it left, and on which tick.
    pub left: Option<(Departure, u32)>,
}

#[derive(Resource, Clone, Default)]
pub struct Ledger {
    /// By number.
    pub entries: Vec<Entry>,
    /// Those who leave, or have left, on the latest tick. A rule sends someone off by adding to this.
    pub leaving: Vec<(UnitId, Departure)>,
}

fn open_ledger(mut ledger: ResMut<Ledger>, level: Res<CurrentLevel>) {
    ledger.entries = vec![Entry::default(); level.unit_count()];
}

fn add_steps(units: Query<&Navigation>, mut ledger: ResMut<Ledger>) {
    let ledger = &mut *ledger;
    ledger.leaving.clear();
    for navigation in &units {
        if let Some(step) = navigation.last_step() {
            ledger.entries[navigation.id().index()].walked += Length::of_step(step);
        }
    }
}

fn depart(
    mut commands: Commands,
    mut census: ResMut<Census>,
    mut ledger: ResMut<Ledger>,
    traffic: Res<Traffic>,
) {
    let Ledger { entries, leaving } = &mut *ledger;
    // One who escapes is listed before it is caught, and the sort keeps it so.
    leaving.sort_by_key(|&(id, _)| id);
    leaving.dedup_by_key(|&mut (id, _)| id);
    for &(id, departure) in &*leaving {
        let Some(entity) = traffic.entity(id) else {
            continue;
        };
        match departure {
            Departure::Escaped => census.escaped += 1,
            Departure::Caught => census.caught += 1,
        }
        entries[id.index()].left = Some((departure, census.tick));
        commands.entity(entity).despawn();
    }
}
