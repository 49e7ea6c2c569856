//! The components of prisoners and guards.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::watchdog::Watchdog;
use crate::brain::{BrainConfig, Mind};
use crate::grid::{Dir, Tile};

/// A unit's number: prisoners from 0, then guards. Unlike an `Entity`, it is the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub u32);

impl UnitId {
    /// Its place in lists that have an entry for every unit.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Anyone who walks.
#[derive(Component, Clone, Debug)]
pub struct Unit {
    /// Its number.
    pub id: UnitId,
    /// Where it stands.
    pub tile: Tile,
    /// Where it is making for, when it is `walking`.
    pub target: Tile,
    /// How it thinks.
    pub config: BrainConfig,
    /// The step that it took on the latest tick.
    pub stepped: Option<Dir>,
    /// The way that it looks.
    pub facing: Dir,
    /// Whether it is trying to move.
    pub walking: bool,
    pub(super) bypass: Bypass,
}

impl Unit {
    /// Where it stood before the latest tick.
    #[inline]
    pub fn came_from(&self) -> Tile {
        self.stepped
            .map_or(self.tile, |step| self.tile.step(step.opposite()))
    }
}

/// Whether a planner treats prisoners who stand idle as walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bypass {
    /// None has been in its way.
    Needless,
    Planned,
    /// There was no way round them as they stood on this revision of their map.
    Hopeless(u8),
}

/// A unit's [`Mind`], which as plain Rust cannot be a component itself.
#[derive(Component, Clone, Debug)]
pub(super) struct Thinking(pub Mind);

/// A unit that wants out.
#[derive(Component, Clone, Copy, Debug)]
pub struct Prisoner {
    /// The tile on which it escapes; without one, any exit will do.
    pub goal: Option<Tile>,
    pub(super) errand: Errand,
}

impl Prisoner {
    /// Whether it has no target, so that told to go it would pick its way out afresh.
    pub fn has_no_errand(&self) -> bool {
        matches!(self.errand, Errand::None | Errand::Gathered)
    }

    /// Whether it will run on to its way out from the tile of its order.
    pub fn runs_on(&self) -> bool {
        self.errand == Errand::RunOn
    }

    /// Whether its target is the tile of an order.
    pub fn is_under_orders(&self) -> bool {
        matches!(self.errand, Errand::WaitThere | Errand::RunOn)
    }
}

/// What a prisoner's target is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    /// Nothing yet, or nothing any more: told to go, it picks its way out afresh.
    None,
    Escape,
    /// The tile of an order, to wait on.
    WaitThere,
    /// The tile of an order, to run on from.
    RunOn,
    /// The tile of an order, which it is waiting on or beside.
    Gathered,
}

/// What every unit is made of.
pub(super) type Body = (Unit, Thinking, Watchdog);

pub(super) fn body(
    id: UnitId,
    tile: Tile,
    target: Tile,
    config: BrainConfig,
    walking: bool,
) -> Body {
    let facing = tile.heading(target).unwrap_or(Dir::S);
    let unit = Unit {
        id,
        tile,
        target,
        config,
        stepped: None,
        facing,
        walking,
        bypass: Bypass::Needless,
    };
    (
        unit,
        Thinking(Mind::new(config)),
        Watchdog::new(tile, target, 0),
    )
}

/// The parts of a unit that a new target changes.
#[derive(bevy_ecs::query::QueryData)]
#[query_data(mutable)]
pub(super) struct Walker {
    pub unit: &'static mut Unit,
    pub thinking: &'static mut Thinking,
    pub watchdog: &'static mut Watchdog,
}

impl WalkerItem<'_, '_> {
    /// Sets off for `target`, with an empty memory and the hand that it started with.
    pub fn send(&mut self, target: Tile, tick: u32) {
        (self.unit.target, self.unit.walking, self.unit.bypass) = (target, true, Bypass::Needless);
        self.thinking.0 = Mind::new(self.unit.config);
        *self.watchdog = Watchdog::new(self.unit.tile, target, tick);
    }

    /// Stands still, keeping its target and its memory.
    pub fn halt(&mut self, tick: u32) {
        self.unit.walking = false;
        *self.watchdog = Watchdog::new(self.unit.tile, self.unit.target, tick);
    }
}

/// The entity of each unit that is still on the map, by number.
#[derive(Resource, Default)]
pub(super) struct Roster(pub Vec<Option<Entity>>);

impl Roster {
    #[inline]
    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        *self.0.get(id.index())?
    }
}
