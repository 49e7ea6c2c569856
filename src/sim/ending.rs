//! Whether anything more can come of a run.
//!
//! While no prisoner is walking, the whole state is hashed once a second. If it comes round again
//! with nobody having left, it will do so for ever.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::census::{Census, count_prisoners};
use super::departures::Ledger;
use super::rewind::RewindApp;
use super::schedule::{Phase, SimTick};
use crate::level::{Level, TICKS_PER_SECOND};

/// A lock-up is shown for at least this long, so that there is something to see.
const SHORTEST_QUIET: u32 = 24;
/// With nobody trying to escape, a guard who cannot get at someone is watched for this long.
const LONGEST_CHASE: u32 = 600;
/// Without a repeat, a run is given up after this many quiet ticks, shared among its units...
const QUIET_UNIT_TICKS: u32 = 800_000;
/// ...but within these bounds.
const QUIET_TICKS: (u32, u32) = (600, 40_000);

pub fn plugin(app: &mut App) {
    app.init_resource::<Quiet>()
        .rewind_resource::<Quiet>()
        .add_systems(
            SimTick,
            time_quiet.in_set(Phase::Count).after(count_prisoners),
        );
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Running on would let nobody else escape.
    Certain,
    /// Everyone has been stuck for a long time, but it is not proved that they will stay so.
    GaveUp,
}

/// The time since a prisoner last walked freely, left or was given an order.
#[derive(Resource, Clone, Copy, Default)]
pub struct Quiet {
    ticks: u32,
    /// The state at the last power of two seconds (Brent's method).
    marked: Option<u64>,
    has_repeated: bool,
}

impl Quiet {
    pub fn wants_hash(&self) -> bool {
        self.ticks > 0 && self.ticks.is_multiple_of(TICKS_PER_SECOND) && !self.has_repeated
    }

    pub fn compare(&mut self, hash: u64) {
        self.has_repeated = self.marked == Some(hash);
        if (self.ticks / TICKS_PER_SECOND).is_power_of_two() {
            self.marked = Some(hash);
        }
    }

    pub fn ending(&self, census: &Census, level: &Level) -> Option<Ending> {
        let nobody_tries = census.walking + census.stuck == 0;
        let chase_is_over = census.alerted == 0 || self.ticks >= LONGEST_CHASE;
        if (nobody_tries && chase_is_over) || (self.has_repeated && self.ticks >= SHORTEST_QUIET) {
            Some(Ending::Certain)
        } else if self.ticks >= QUIET_TICKS.0 && self.ticks >= patience(census, level) {
            Some(Ending::GaveUp)
        } else {
            None
        }
    }
}

fn patience(census: &Census, level: &Level) -> u32 {
    let units = census.present() + level.guards.len() as u32;
    // A patrol may work a door, so the slowest gets time for two rounds with some way round walls.
    let round = level
        .guards
        .iter()
        .map(|guard| guard.round_ticks())
        .max()
        .unwrap_or(0);
    let patrols = if level.doors.is_empty() {
        0
    } else {
        round.saturating_mul(4)
    };
    (QUIET_UNIT_TICKS / units.max(1))
        .clamp(QUIET_TICKS.0, QUIET_TICKS.1)
        .max(patrols)
}

fn time_quiet(mut quiet: ResMut<Quiet>, census: Res<Census>, ledger: Res<Ledger>) {
    if census.walking > 0 || !ledger.leaving.is_empty() {
        *quiet = Quiet::default();
    } else {
        quiet.ticks = quiet.ticks.saturating_add(1);
    }
}
