//! Who is left, who has gone, and whether anything more can come of the run.

use bevy_ecs::prelude::*;

use super::unit::{Roster, Unit, UnitId};
use super::walk::Traffic;
use super::watchdog::Watchdog;
use super::yard::{Rules, Yard};
use crate::grid::Length;
use crate::level::Level;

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
    /// The latest tick on which a prisoner got nearer its target than ever.
    pub(super) last_headway: u32,
    /// The latest tick on which something happened that could free a stuck prisoner.
    pub(super) last_change: u32,
    /// The longest that any stuck prisoner needs to be sure to stay so.
    grace: u32,
    walls_revision: u32,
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

    /// Whether everyone left is idle, or has stayed stuck while nothing changed.
    pub(super) fn is_at_rest(&self) -> bool {
        // A guard who can see a prisoner and never get at it would otherwise keep the run going.
        const LONGEST_CHASE: u32 = 600;
        let quiet = self.tick - self.last_change;
        self.walking == 0
            && (self.stuck == 0 || quiet >= self.grace)
            && (self.alerted == 0 || quiet >= LONGEST_CHASE)
    }

    #[inline]
    fn tally(&mut self, unit: &Unit, watchdog: &Watchdog) -> &mut u32 {
        match (unit.walking, watchdog.stuck) {
            (false, _) => &mut self.waiting,
            (true, None) => &mut self.walking,
            (true, Some(_)) => &mut self.stuck,
        }
    }

    #[inline]
    pub(super) fn count(&mut self, unit: &Unit, watchdog: &Watchdog) {
        *self.tally(unit, watchdog) += 1;
        self.grace = self.grace.max(watchdog.grace().unwrap_or(0));
    }

    pub(super) fn uncount(&mut self, unit: &Unit, watchdog: &Watchdog) {
        *self.tally(unit, watchdog) -= 1;
    }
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
pub(super) struct Ledger {
    /// By number.
    pub entries: Vec<Entry>,
    /// Those who leave, or have left, on the latest tick.
    pub leaving: Vec<(UnitId, Departure)>,
}

pub(super) fn open_tick(mut census: ResMut<Census>, mut ledger: ResMut<Ledger>) {
    *census = Census {
        tick: census.tick + 1,
        walking: 0,
        waiting: 0,
        stuck: 0,
        grace: 0,
        ..*census
    };
    ledger.leaving.clear();
}

pub(super) fn depart(
    mut commands: Commands,
    units: Query<(&Unit, &Watchdog)>,
    (mut census, mut ledger, mut roster, mut traffic): (
        ResMut<Census>,
        ResMut<Ledger>,
        ResMut<Roster>,
        ResMut<Traffic>,
    ),
    (rules, yard): (Res<Rules>, Res<Yard>),
) {
    let Ledger { entries, leaving } = &mut *ledger;
    // One who escapes is listed before it is caught, and the sort keeps it so.
    leaving.sort_by_key(|&(id, _)| id);
    leaving.dedup_by_key(|&mut (id, _)| id);
    for &(id, departure) in &*leaving {
        let Some(entity) = roster.0[id.index()].take() else {
            continue;
        };
        if let Ok((unit, watchdog)) = units.get(entity) {
            census.uncount(unit, watchdog);
        }
        match departure {
            Departure::Escaped => census.escaped += 1,
            Departure::Caught => census.caught += 1,
        }
        entries[id.index()].left = Some((departure, census.tick));
        traffic.remove(id);
        commands.entity(entity).despawn();
    }
    let walls_changed = std::mem::replace(&mut census.walls_revision, yard.survey.revision())
        != yard.survey.revision();
    // Doors that a guard's beat works for ever must not keep a run going for ever.
    let is_news = walls_changed && census.tick - census.last_headway < 2000;
    if census.walking > 0 || !leaving.is_empty() || is_news {
        census.last_change = census.tick;
    }
    if census.escaped >= rules.need && census.won_at.is_none() && !rules.endless {
        census.won_at = Some(census.tick);
    }
}
