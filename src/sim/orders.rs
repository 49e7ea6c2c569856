//! What the player can do. Every action is stamped with its tick, which is all that a replay needs.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::census::Census;
use super::think::Bystanders;
use super::unit::{Errand, Prisoner, Roster, UnitId, Walker, WalkerItem};
use super::walk::Traffic;
use super::yard::{Rules, Yard};
use crate::grid::Tile;
use crate::level::Terrain;

/// An action, and the tick after which it is taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Order {
    pub tick: u32,
    pub action: Action,
}

/// Something that the player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Action {
    /// Sends prisoners to a tile, to wait there. Costs an order.
    Send { units: Vec<UnitId>, to: Tile },
    /// Sends prisoners to a tile, and on from there to their way out. Costs an order.
    Via { units: Vec<UnitId>, to: Tile },
    /// Sets waiting prisoners going.
    Go { units: Vec<UnitId> },
    /// Stops prisoners where they stand.
    Hold { units: Vec<UnitId> },
    /// Puts down a crate.
    Crate { at: Tile },
    /// In a sandbox, builds or clears walls.
    Paint { tiles: Vec<Tile>, wall: bool },
    /// In a sandbox, gives everyone this goal.
    Goal { at: Tile },
}

/// Why an action was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("no orders are left")]
    NoOrders,
    #[error("no crates are left")]
    NoCrates,
    #[error("no prisoner on the map is selected")]
    Nobody,
    #[error("nobody can stand on {0}")]
    NotFloor(Tile),
    #[error("a crate goes only on a marked spot")]
    NotCrateSpot,
    #[error("a crate needs bare ground with nobody on it")]
    NoRoom,
    #[error("only a sandbox can be changed while it runs")]
    NotSandbox,
}

/// How much of the level's budgets has been used.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Spent {
    pub orders: u32,
    pub crates: u32,
}

impl Spent {
    /// Orders and crates together, as par counts them.
    pub fn moves(self) -> u32 {
        self.orders + self.crates
    }
}

#[derive(bevy_ecs::system::SystemParam)]
pub(super) struct Inmates<'w, 's> {
    prisoners: Query<'w, 's, (Walker, &'static mut Prisoner)>,
    roster: Res<'w, Roster>,
    census: ResMut<'w, Census>,
    bystanders: ResMut<'w, Bystanders>,
}

impl Inmates<'_, '_> {
    /// Calls `change` on each of `ids` that is a prisoner on the map.
    fn tell(
        &mut self,
        ids: &[UnitId],
        change: impl Fn(&mut WalkerItem, &mut Prisoner, u32),
    ) -> Result<(), Refusal> {
        let mut told = Err(Refusal::Nobody);
        for entity in ids.iter().filter_map(|&id| self.roster.entity(id)) {
            let Ok((mut walker, mut prisoner)) = self.prisoners.get_mut(entity) else {
                continue;
            };
            self.census.uncount(&walker.unit, &walker.watchdog);
            change(&mut walker, &mut prisoner, self.census.tick);
            self.census.count(&walker.unit, &walker.watchdog);
            self.bystanders.changed = true;
            told = Ok(());
        }
        told
    }
}

pub(super) fn carry_out(
    InRef(action): InRef<Action>,
    mut inmates: Inmates,
    (mut yard, mut spent): (ResMut<Yard>, ResMut<Spent>),
    (rules, traffic): (Res<Rules>, Res<Traffic>),
) -> Result<(), Refusal> {
    let require = |holds: bool, refusal| if holds { Ok(()) } else { Err(refusal) };
    let is_floor = |yard: &Yard, tile| {
        yard.terrain()
            .get(tile)
            .is_some_and(|terrain| !terrain.is_solid() || terrain == Terrain::ShutDoor)
    };
    let is_bare = |yard: &Yard, tile| {
        yard.terrain().get(tile).is_some_and(Terrain::is_ground) && traffic.occupant(tile).is_none()
    };
    match *action {
        Action::Send { ref units, to } | Action::Via { ref units, to } => {
            require(
                rules.orders.is_none_or(|budget| spent.orders < budget),
                Refusal::NoOrders,
            )?;
            require(is_floor(&yard, to), Refusal::NotFloor(to))?;
            let errand = if matches!(action, Action::Send { .. }) {
                Errand::WaitThere
            } else {
                Errand::RunOn
            };
            inmates.tell(units, |walker, prisoner, tick| {
                prisoner.errand = errand;
                walker.send(to, tick);
            })?;
            spent.orders += 1;
        }
        Action::Go { ref units } => inmates.tell(units, |walker, prisoner, tick| {
            if prisoner.has_no_errand() {
                prisoner.errand = Errand::Escape;
                walker.send(rules.way_out(walker.unit.tile, prisoner.goal), tick);
            }
            walker.unit.walking = true;
        })?,
        Action::Hold { ref units } => inmates.tell(units, |walker, _, tick| walker.halt(tick))?,
        Action::Crate { at } => {
            require(
                rules.crates.is_none_or(|budget| spent.crates < budget),
                Refusal::NoCrates,
            )?;
            require(
                !rules.has_crate_spots || yard.terrain().get(at) == Some(Terrain::CrateSpot),
                Refusal::NotCrateSpot,
            )?;
            require(is_bare(&yard, at), Refusal::NoRoom)?;
            yard.set(at, Terrain::Crate);
            spent.crates += 1;
        }
        Action::Paint { ref tiles, wall } => {
            require(rules.sandbox, Refusal::NotSandbox)?;
            for &tile in tiles {
                if wall && is_bare(&yard, tile) {
                    yard.set(tile, Terrain::Wall);
                } else if !wall && rules.size().contains(tile) && !is_floor(&yard, tile) {
                    yard.set(tile, Terrain::Floor);
                }
            }
        }
        Action::Goal { at } => {
            require(rules.sandbox, Refusal::NotSandbox)?;
            require(is_floor(&yard, at), Refusal::NotFloor(at))?;
            let everyone: Vec<_> = (0..rules.prisoners.len() as u32).map(UnitId).collect();
            inmates.tell(&everyone, |walker, prisoner, tick| {
                *prisoner = Prisoner {
                    goal: Some(at),
                    errand: Errand::Escape,
                };
                walker.send(at, tick);
            })?;
        }
    }
    inmates.census.last_change = inmates.census.tick;
    Ok(())
}
