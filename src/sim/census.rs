//! The clock, the count of prisoners, and whether the level is won.

use bevy_app::App;
use bevy_crash_turn::{AgentStatus, Navigation};
use bevy_ecs::prelude::*;
use serde::Serialize;

use super::map::CurrentLevel;
use super::prisoners::Prisoner;
use super::rewind::RewindApp;
use super::schedule::{Phase, SimTick};
use crate::level::Level;

pub fn plugin(app: &mut App) {
    app.init_resource::<Census>()
        .rewind_resource::<Census>()
        .add_systems(
            SimTick,
            (
                advance_clock.in_set(Phase::Move),
                count_prisoners.in_set(Phase::Count),
            ),
        );
}

/// The clock, and the count of prisoners in each state.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Census {
    /// How many ticks have been run.
    pub tick: u32,
    pub walking: u32,
    pub waiting: u32,
    pub stuck: u32,
    pub escaped: u32,
    pub caught: u32,
    /// Guards who have noticed someone.
    pub alerted: u32,
    /// The tick on which enough had escaped.
    pub won_at: Option<u32>,
}

/// How a unit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Status {
    Escaped,
    Caught,
    Stuck,
    Waiting,
    Walking,
}

impl From<AgentStatus> for Status {
    #[inline]
    fn from(status: AgentStatus) -> Self {
        match status {
            AgentStatus::Walking => Self::Walking,
            AgentStatus::Stuck(_) => Self::Stuck,
            _ => Self::Waiting,
        }
    }
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// Enough have escaped.
    Won,
    /// It can no longer be won.
    Lost(Loss),
    /// Neither, so far.
    Unfinished,
}

/// Why a run can no longer be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Loss {
    TooFewLeft,
    TimeRanOut,
}

impl Census {
    /// The prisoners still on the map.
    pub fn present(&self) -> u32 {
        self.walking + self.waiting + self.stuck
    }

    pub(super) fn outcome(&self, level: &Level) -> Outcome {
        if self.won_at.is_some() {
            Outcome::Won
        } else if self.escaped.saturating_add(self.present()) < level.need && !level.endless {
            Outcome::Lost(Loss::TooFewLeft)
        } else if self.is_out_of_time(level) {
            Outcome::Lost(Loss::TimeRanOut)
        } else {
            Outcome::Unfinished
        }
    }

    pub(super) fn is_out_of_time(&self, level: &Level) -> bool {
        level.time.is_some_and(|time| self.tick >= time)
    }
}

fn advance_clock(mut census: ResMut<Census>) {
    census.tick += 1;
}

pub fn count_prisoners(
    prisoners: Query<&Navigation, With<Prisoner>>,
    mut census: ResMut<Census>,
    level: Res<CurrentLevel>,
) {
    let mut counts = [0; 5];
    for navigation in &prisoners {
        counts[Status::from(navigation.status()) as usize] += 1;
    }
    census.walking = counts[Status::Walking as usize];
    census.waiting = counts[Status::Waiting as usize];
    census.stuck = counts[Status::Stuck as usize];
    if census.escaped >= level.need && census.won_at.is_none() && !level.endless {
        census.won_at = Some(census.tick);
    }
}
