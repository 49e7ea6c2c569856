//! Notices when an agent is getting nowhere, in constant memory.
//!
//! An agent makes progress when it gets nearer its target than ever, or leaves the rectangle that it
//! has roamed since then. That can happen only so often, so every lock-up is flagged in the end.

use std::hash::{Hash, Hasher};

use bevy_reflect::Reflect;

use crate::brain::Mind;
use crate::grid::{Area, Tile};
use crate::navigation::NOWHERE;

/// A hindered turn adds this much strain, and any other takes one off.
const STRAIN_A_TURN: u16 = 4;
/// This many turns' strain is a jam, if nobody in the team is making headway...
const JAM_TURNS: u16 = 48;
/// ...and this many in any case.
const LONG_JAM_TURNS: u16 = 1200;
/// A planner often walks this long without progress, so until then its state is not worth hashing.
const PLANNER_GRACE: u32 = 16;

/// Each time an agent has been kept from progress for this many turns, it looks for a way out of the knot.
const HELP_TURNS: u32 = 32;

/// Why an agent is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect, strum::Display)]
pub enum Stuck {
    /// Its tile, hand and memory have repeated.
    #[strum(to_string = "going round in a loop")]
    Loop,
    /// Its brain knows of no way to the target.
    #[strum(to_string = "no way to its target")]
    NoWay,
    /// Other agents have long kept it from getting anywhere.
    #[strum(to_string = "jammed by others")]
    Jam,
}

/// How an agent's turn went.
#[derive(Clone, Copy)]
pub(crate) struct TurnReport {
    pub tile: Tile,
    pub target: Tile,
    pub moved: bool,
    /// Another agent was in its way, or asked for its tile.
    pub hindered: bool,
    pub gives_way: bool,
    /// Ticks since anyone in its team got nearer their target than ever.
    pub standstill: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Watchdog {
    roamed: Area,
    /// Turns since the latest progress.
    age: u32,
    /// The tile and the mind at the last power of two turns since then (Brent's method).
    marked: (Tile, u32),
    nearest: u16,
    strain: u16,
    /// Whether it has been hindered since help was last considered.
    was_hindered: bool,
    pub lock_up: Option<Stuck>,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self::starting(NOWHERE, u16::MAX)
    }
}

impl Watchdog {
    #[inline]
    fn starting(tile: Tile, nearest: u16) -> Self {
        Self {
            roamed: Area::of(tile),
            age: 0,
            marked: (NOWHERE, 0),
            nearest,
            strain: 0,
            was_hindered: false,
            lock_up: None,
        }
    }

    /// Takes note of one turn. Returns whether the agent is nearer its target than ever.
    #[inline]
    pub fn observe(&mut self, turn: TurnReport, mind: &Mind) -> bool {
        let tile = turn.tile;
        // The distance in straight steps, which any step towards the target lessens.
        let distance = tile.x.abs_diff(turn.target.x) + tile.y.abs_diff(turn.target.y);
        if distance < self.nearest {
            *self = Self::starting(tile, distance);
            return true;
        }
        if !self.roamed.contains(tile) {
            *self = Self {
                roamed: self.roamed.including(tile),
                ..Self::starting(tile, self.nearest)
            };
            return false;
        }
        self.was_hindered =
            turn.hindered || (self.was_hindered && !self.age.is_multiple_of(HELP_TURNS));
        self.age = self.age.saturating_add(1);
        if turn.gives_way && turn.hindered {
            // Being pushed back to where it was is no loop of its own.
            self.marked.0 = NOWHERE;
        } else if turn.moved && tile == self.marked.0 && mind.fingerprint() as u32 == self.marked.1
        {
            self.lock_up = Some(Stuck::Loop);
        } else if self.age.is_power_of_two() && (!turn.gives_way || self.age >= PLANNER_GRACE) {
            self.marked = (tile, mind.fingerprint() as u32);
        }
        self.strain = if turn.hindered {
            self.strain.saturating_add(STRAIN_A_TURN)
        } else {
            self.strain.saturating_sub(1)
        };
        if self.lock_up.is_none() && self.is_jammed(turn.standstill) {
            self.lock_up = Some(if self.strain > 0 {
                Stuck::Jam
            } else {
                Stuck::Loop
            });
        }
        false
    }

    /// Whether it has made progress in the last few turns.
    pub fn is_making_progress(&self) -> bool {
        self.age < 4
    }

    /// Whether others have kept the agent from progress for another long while.
    #[inline]
    pub fn needs_help(&self) -> bool {
        self.was_hindered && self.age.is_multiple_of(HELP_TURNS)
    }

    /// Hashes what decides when it will next need help.
    pub fn hash_for_help(&self, hasher: &mut impl Hasher) {
        (
            self.roamed,
            self.nearest,
            self.age % HELP_TURNS,
            self.was_hindered,
        )
            .hash(hasher);
    }

    #[inline]
    fn is_jammed(&self, standstill: u32) -> bool {
        let is_strained = |turns: u16| self.strain >= turns * STRAIN_A_TURN;
        // Agents and doors can also thwart an agent seldom, and yet for ever.
        let is_overdue =
            || self.age as usize > usize::from(LONG_JAM_TURNS) + 2 * self.roamed.size().count();
        (is_strained(JAM_TURNS) && standstill >= JAM_TURNS.into())
            || is_strained(LONG_JAM_TURNS)
            || is_overdue()
    }
}
