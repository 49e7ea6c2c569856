//! Prisoners make for their way out, or for the tile of an order.

use bevy_app::App;
use bevy_crash_turn::{Agent, Arrived, Goal, GridPos, NavGrid, Navigation, Traffic};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::UnitId;
use super::departures::{Departure, Ledger};
use super::map::{CurrentLevel, LiveMap, MapStartup};
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};
use crate::grid::Tile;
use crate::level::Terrain;

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(Prisoner, Agent, GridPos, Goal, Navigation)>()
        .add_systems(SimStartup, spawn_prisoners.after(MapStartup))
        .add_systems(
            SimTick,
            (finish_orders, escape).chain().in_set(Phase::Arrive),
        );
}

/// A unit that wants out.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub struct Prisoner {
    /// The tile on which it escapes; without one, any exit will do.
    pub goal: Option<Tile>,
    pub(super) errand: Errand,
}

/// What a prisoner's target is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Errand {
    /// It has not been told to go yet.
    None,
    Escape,
    /// The tile of an order, to wait on.
    WaitThere,
    /// The tile of an order, to run on from.
    RunOn,
    /// The tile of an order, which it is waiting on or beside.
    Gathered,
}

impl Prisoner {
    /// Whether it has no target, so that told to go it would pick its way out afresh.
    pub fn has_no_errand(&self) -> bool {
        matches!(self.errand, Errand::None | Errand::Gathered)
    }

    /// Whether it is waiting where an order sent it.
    pub fn is_posted(&self) -> bool {
        self.errand == Errand::Gathered
    }

    /// Whether its target is the tile of an order.
    pub fn is_under_orders(&self) -> bool {
        matches!(self.errand, Errand::WaitThere | Errand::RunOn)
    }

    /// Where it makes for to escape.
    pub(super) fn way_out(&self) -> Goal {
        self.goal.map_or(Goal::Exit, Goal::Exactly)
    }

    /// Whether it has escaped if it ends a tick on `tile`.
    #[inline]
    pub(super) fn is_out(&self, tile: Tile, walls: &NavGrid) -> bool {
        self.goal
            .map_or_else(|| walls.is_exit(tile), |goal| goal == tile)
    }
}

/// The parts of a prisoner that an order changes.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct PrisonerMut {
    pub prisoner: &'static mut Prisoner,
    pub goal: &'static mut Goal,
    pub navigation: &'static mut Navigation,
}

impl PrisonerMutItem<'_, '_> {
    /// Sets off with an empty memory and the hand that it started with.
    pub fn send(&mut self, errand: Errand, goal: Goal) {
        self.prisoner.errand = errand;
        *self.goal = goal;
        self.navigation.restart();
    }

    pub fn send_out(&mut self) {
        self.send(Errand::Escape, self.prisoner.way_out());
    }
}

/// Finds prisoners by their tile.
#[derive(SystemParam)]
pub struct PrisonerFinder<'w> {
    traffic: Res<'w, Traffic>,
    level: Res<'w, CurrentLevel>,
    map: Res<'w, LiveMap>,
}

impl PrisonerFinder<'_> {
    /// The prisoner on `tile`, unless it is hidden there.
    #[inline]
    pub fn exposed_on(&self, tile: Tile) -> Option<UnitId> {
        let id = self.traffic.occupant(tile)?;
        // Prisoners are spawned first, so this spares a guard a query for each tile that it sees.
        let is_prisoner = id.index() < self.level.prisoners.len();
        (is_prisoner && self.map.terrain[tile] != Terrain::Hiding).then_some(id)
    }
}

pub fn spawn_prisoners(world: &mut World) {
    let level = world.resource::<CurrentLevel>().clone();
    world.spawn_batch(level.prisoners.iter().map(|spawn| {
        let errand = if spawn.waits {
            Errand::None
        } else {
            Errand::Escape
        };
        let prisoner = Prisoner {
            goal: spawn.goal,
            errand,
        };
        let goal = if spawn.waits {
            Goal::None
        } else {
            prisoner.way_out()
        };
        (
            prisoner,
            Agent::new(spawn.config),
            GridPos(spawn.at),
            goal,
            Navigation::default(),
        )
    }));
}

fn finish_orders(mut arrivals: MessageReader<Arrived>, mut prisoners: Query<PrisonerMut>) {
    for arrival in arrivals.read() {
        let Ok(mut unit) = prisoners.get_mut(arrival.entity) else {
            continue;
        };
        match unit.prisoner.errand {
            Errand::WaitThere => unit.prisoner.errand = Errand::Gathered,
            Errand::RunOn => unit.send_out(),
            Errand::None | Errand::Escape | Errand::Gathered => {}
        }
    }
}

pub fn escape(
    prisoners: Query<(&Prisoner, &GridPos, &Navigation)>,
    mut ledger: ResMut<Ledger>,
    walls: Res<NavGrid>,
) {
    for (prisoner, position, navigation) in &prisoners {
        if prisoner.is_out(position.0, &walls) {
            ledger.leaving.push((navigation.id(), Departure::Escaped));
        }
    }
}
