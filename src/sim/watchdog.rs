//! Notices when a unit is getting nowhere, in constant memory.
//!
//! A unit makes progress when it gets nearer its target than ever, or leaves the rectangle that it
//! has roamed since then. That can happen only so often, so every lock-up is flagged in the end.

use std::hash::BuildHasher;

use bevy_ecs::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::brain::Mind;
use crate::grid::{Area, Tile};

/// A hindered tick adds this much strain, and any other takes one off.
const STRAIN_A_TICK: u16 = 4;
/// This many ticks' strain is a jam, if nobody at all is making headway...
const JAM_TICKS: u16 = 48;
/// ...and this many in any case.
const LONG_JAM_TICKS: u16 = 1200;
/// A stuck unit is given at least this long to get free before a run may end.
const GRACE_TICKS: u32 = 24;
/// Jams come undone by luck, so they are given longer.
const JAM_GRACE_TICKS: u32 = 240;

/// Why a unit is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Stuck {
    /// Its tile, hand and memory have repeated.
    #[strum(to_string = "going round in a loop")]
    Loop,
    /// Its brain knows of no way to the target.
    #[strum(to_string = "no way to its target")]
    NoWay,
    /// Other units have long kept it from getting anywhere.
    #[strum(to_string = "jammed by other units")]
    Jam,
}

/// How a unit's tick went.
#[derive(Clone, Copy)]
pub(super) struct Going {
    pub tick: u32,
    pub moved: bool,
    /// Another unit was in its way, or asked for its tile.
    pub hindered: bool,
    pub no_way: bool,
    /// Ticks since any prisoner got nearer its target than ever.
    pub standstill: u32,
}

#[derive(Component, Clone, Debug)]
pub(super) struct Watchdog {
    roamed: Area,
    /// The tick of the latest progress.
    since: u32,
    /// The state at the last power of two ticks since then (Brent's method).
    marked: u32,
    marks: u8,
    nearest: u16,
    strain: u16,
    was_hindered: bool,
    pub stuck: Option<Stuck>,
}

impl Watchdog {
    #[inline]
    pub fn new(tile: Tile, target: Tile, tick: u32) -> Self {
        let roamed = Area::of(tile);
        Self {
            roamed,
            since: tick,
            marked: 0,
            marks: 0,
            nearest: blocks(tile, target),
            strain: 0,
            was_hindered: false,
            stuck: None,
        }
    }

    /// Takes note of one tick. Returns whether the unit is nearer its target than ever.
    #[inline]
    pub fn observe(&mut self, tile: Tile, target: Tile, mind: &Mind, going: Going) -> bool {
        if going.no_way {
            self.stuck = Some(Stuck::NoWay);
            return false;
        } else if blocks(tile, target) < self.nearest {
            *self = Self::new(tile, target, going.tick);
            return true;
        } else if !self.roamed.contains(tile) || self.stuck == Some(Stuck::NoWay) {
            *self = Self {
                roamed: self.roamed.including(tile),
                nearest: self.nearest,
                ..Self::new(tile, target, going.tick)
            };
            return false;
        }
        let age = going.tick - self.since;
        if let Some(fingerprint) = mind.fingerprint() {
            let state = FxBuildHasher.hash_one((tile, fingerprint)) as u32;
            if going.moved && state == self.marked {
                self.stuck = Some(Stuck::Loop);
            } else if age.checked_ilog2() >= Some(self.marks.into()) {
                (self.marked, self.marks) = (state, self.marks + 1);
            }
        }
        self.was_hindered |= going.hindered;
        self.strain = if going.hindered {
            self.strain.saturating_add(STRAIN_A_TICK)
        } else {
            self.strain.saturating_sub(1)
        };
        let strained = |ticks: u16| self.strain >= ticks * STRAIN_A_TICK;
        // Units can also thwart each other seldom, and yet for ever.
        let overdue = || {
            self.was_hindered
                && age as usize > usize::from(LONG_JAM_TICKS) + 2 * self.roamed.size().count()
        };
        if self.stuck.is_none()
            && ((strained(JAM_TICKS) && going.standstill >= JAM_TICKS.into())
                || strained(LONG_JAM_TICKS)
                || overdue())
        {
            self.stuck = Some(Stuck::Jam);
        }
        false
    }

    /// If it is stuck, for how many ticks nothing must change for it to be sure to stay so.
    #[inline]
    pub fn grace(&self) -> Option<u32> {
        let way_out = || 2 * u32::from(self.roamed.size().width + self.roamed.size().height);
        self.stuck.map(|stuck| match stuck {
            Stuck::NoWay => GRACE_TICKS,
            Stuck::Loop if !self.was_hindered => GRACE_TICKS + way_out(),
            Stuck::Loop | Stuck::Jam => JAM_GRACE_TICKS + way_out(),
        })
    }
}

/// The distance in straight steps, which any step towards the target lessens.
#[inline]
fn blocks(tile: Tile, target: Tile) -> u16 {
    tile.x.abs_diff(target.x) + tile.y.abs_diff(target.y)
}
