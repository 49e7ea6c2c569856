//! What the player can do. Every action is stamped with its tick, which is all that a replay needs.

use std::collections::VecDeque;

use bevy_app::App;
use bevy_crash_turn::{AgentStatus, Goal, GridPos, Navigation, Traffic};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::UnitId;
use super::map::{CurrentLevel, MapEditor};
use super::prisoners::{Errand, PrisonerMut, PrisonerMutItem};
use super::rewind::RewindApp;
use crate::grid::{Dir, Tile};
use crate::level::Terrain;

pub fn plugin(app: &mut App) {
    app.init_resource::<Spent>().rewind_resource::<Spent>();
}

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
    /// Stops prisoners where they stand. Costs a hold, which is not a move.
    Hold { units: Vec<UnitId> },
    /// Puts down a crate.
    Crate { at: Tile },
    /// In a sandbox, builds walls on ground, and moves whoever stands there to the nearest free ground.
    Build { tiles: Vec<Tile> },
    /// In a sandbox, turns walls into the ground that has this letter.
    Erase { tiles: Vec<Tile>, ground: char },
    /// In a sandbox, builds walls where nobody stands, or turns them into floor. Saved replays hold these.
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
    #[error("no holds are left")]
    NoHolds,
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
    #[error("{0:?} is not the letter of bare ground")]
    NotGround(char),
}

/// How much of the level's budgets has been used.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Spent {
    pub orders: u32,
    pub crates: u32,
    pub holds: u32,
}

impl Spent {
    /// Orders and crates together, as par counts them.
    pub fn moves(self) -> u32 {
        self.orders + self.crates
    }
}

/// All that an action can read and change.
#[derive(SystemParam)]
pub struct Commander<'w, 's> {
    prisoners: Query<'w, 's, PrisonerMut>,
    positions: Query<'w, 's, &'static mut GridPos>,
    traffic: Res<'w, Traffic>,
    level: Res<'w, CurrentLevel>,
    map: MapEditor<'w>,
    spent: ResMut<'w, Spent>,
}

pub fn carry_out(InRef(action): InRef<Action>, mut commander: Commander) -> Result<(), Refusal> {
    match action {
        Action::Send { units, to } => commander.send(units, *to, Errand::WaitThere),
        Action::Via { units, to } => commander.send(units, *to, Errand::RunOn),
        Action::Go { units } => commander.tell(units, |unit| {
            if unit.prisoner.has_no_errand() {
                unit.send_out();
            } else {
                unit.navigation.resume();
            }
        }),
        Action::Hold { units } => commander.hold(units),
        Action::Crate { at } => commander.put_crate(*at),
        Action::Build { tiles } => commander.build(tiles),
        Action::Erase { tiles, ground } => commander.erase(tiles, *ground),
        Action::Paint { tiles, wall: true } => commander.build_where_free(tiles),
        Action::Paint { tiles, wall: false } => commander.erase(tiles, Terrain::Floor.letter()),
        Action::Goal { at } => commander.move_goal(*at),
    }
}

/// Puts those whom the brush has moved on their new tiles. That restarts them, so the held are held again.
pub fn settle_moved_units(world: &mut World) {
    let held: Vec<_> = world
        .query::<(Entity, &Navigation)>()
        .iter(world)
        .filter(|(_, navigation)| navigation.status() == AgentStatus::Paused)
        .map(|(entity, _)| entity)
        .collect();
    world
        .run_system_cached(bevy_crash_turn::place_agents)
        .and_then(|()| world.run_system_cached(bevy_crash_turn::start_goals))
        .expect("a simulation has all its resources");
    for entity in held {
        if let Some(mut navigation) = world.get_mut::<Navigation>(entity) {
            navigation.pause();
        }
    }
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Commander<'_, '_> {
    /// Calls `change` on each of `ids` that is a prisoner on the map.
    fn tell(
        &mut self,
        ids: &[UnitId],
        change: impl Fn(&mut PrisonerMutItem),
    ) -> Result<(), Refusal> {
        let mut told = Err(Refusal::Nobody);
        for entity in ids.iter().filter_map(|&id| self.traffic.entity(id)) {
            if let Ok(mut unit) = self.prisoners.get_mut(entity) {
                change(&mut unit);
                told = Ok(());
            }
        }
        told
    }

    fn can_be_stood_on(&self, tile: Tile) -> bool {
        self.map
            .get(tile)
            .is_some_and(|terrain| !terrain.is_wall_for_good())
    }

    fn is_bare(&self, tile: Tile) -> bool {
        self.map.get(tile).is_some_and(Terrain::is_ground) && self.traffic.occupant(tile).is_none()
    }

    fn send(&mut self, units: &[UnitId], to: Tile, errand: Errand) -> Result<(), Refusal> {
        require(
            self.level
                .orders
                .is_none_or(|budget| self.spent.orders < budget),
            Refusal::NoOrders,
        )?;
        require(self.can_be_stood_on(to), Refusal::NotFloor(to))?;
        self.tell(units, |unit| unit.send(errand, Goal::At(to)))?;
        self.spent.orders += 1;
        Ok(())
    }

    fn hold(&mut self, units: &[UnitId]) -> Result<(), Refusal> {
        require(
            self.level
                .holds
                .is_none_or(|budget| self.spent.holds < budget),
            Refusal::NoHolds,
        )?;
        self.tell(units, |unit| unit.navigation.pause())?;
        self.spent.holds += 1;
        Ok(())
    }

    fn put_crate(&mut self, at: Tile) -> Result<(), Refusal> {
        require(
            self.level
                .crates
                .is_none_or(|budget| self.spent.crates < budget),
            Refusal::NoCrates,
        )?;
        require(
            !self.level.has_crate_spots || self.map.get(at) == Some(Terrain::CrateSpot),
            Refusal::NotCrateSpot,
        )?;
        require(self.is_bare(at), Refusal::NoRoom)?;
        self.map.set(at, Terrain::Crate);
        self.spent.crates += 1;
        Ok(())
    }

    /// To wait for a tile to be free would not do: a stream keeps the last gap in a wall open for good.
    fn build(&mut self, tiles: &[Tile]) -> Result<(), Refusal> {
        require(self.level.sandbox, Refusal::NotSandbox)?;
        let mut taken: FxHashSet<_> = tiles.iter().copied().collect();
        let mut cleared = FxHashSet::default();
        for &tile in tiles {
            if self.map.get(tile).is_some_and(Terrain::is_ground)
                && let Some(entity) = self
                    .traffic
                    .occupant(tile)
                    .and_then(|id| self.traffic.entity(id))
                && !cleared.contains(&tile)
                && let Some(free) = self.nearest_bare(tile, &taken)
                && let Ok(mut position) = self.positions.get_mut(entity)
            {
                position.0 = free;
                taken.insert(free);
                cleared.insert(tile);
            }
        }
        for &tile in tiles {
            if cleared.contains(&tile) || self.is_bare(tile) {
                self.map.set(tile, Terrain::Wall);
            }
        }
        Ok(())
    }

    /// The nearest free ground that can be walked to from `start` and is not `taken`.
    fn nearest_bare(&self, start: Tile, taken: &FxHashSet<Tile>) -> Option<Tile> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut frontier = VecDeque::from([start]);
        while let Some(tile) = frontier.pop_front() {
            if self.is_bare(tile) && !taken.contains(&tile) {
                return Some(tile);
            }
            for next in Dir::STRAIGHT.map(|dir| tile.step(dir)) {
                if self.map.get(next).is_some_and(|it| !it.is_solid()) && seen.insert(next) {
                    frontier.push_back(next);
                }
            }
        }
        None
    }

    fn build_where_free(&mut self, tiles: &[Tile]) -> Result<(), Refusal> {
        require(self.level.sandbox, Refusal::NotSandbox)?;
        for &tile in tiles {
            if self.is_bare(tile) {
                self.map.set(tile, Terrain::Wall);
            }
        }
        Ok(())
    }

    fn erase(&mut self, tiles: &[Tile], letter: char) -> Result<(), Refusal> {
        require(self.level.sandbox, Refusal::NotSandbox)?;
        let ground = Terrain::from_letter(letter)
            .filter(|terrain| terrain.is_ground())
            .ok_or(Refusal::NotGround(letter))?;
        for &tile in tiles {
            if !self.can_be_stood_on(tile) {
                self.map.set(tile, ground);
            }
        }
        Ok(())
    }

    fn move_goal(&mut self, at: Tile) -> Result<(), Refusal> {
        require(self.level.sandbox, Refusal::NotSandbox)?;
        require(self.can_be_stood_on(at), Refusal::NotFloor(at))?;
        require(!self.prisoners.is_empty(), Refusal::Nobody)?;
        for mut unit in &mut self.prisoners {
            unit.prisoner.goal = Some(at);
            unit.send_out();
        }
        Ok(())
    }
}
