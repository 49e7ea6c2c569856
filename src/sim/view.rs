//! Everything that can be read from a simulation without changing it.

use std::sync::Arc;

use bevy_crash_turn::{Agent, AgentStatus, GridPos, NavGrid, Navigation, StepReasons, Traffic};
use bevy_ecs::query::{QueryItem, ReadOnlyQueryData, ReleaseStateQueryData};
use xxhash_rust::xxh3::Xxh3;

use super::census::{Census, Outcome, Status};
use super::departures::{Departure, Entry, Ledger};
use super::map::{CurrentLevel, LiveMap};
use super::{Guard, Prisoner, Simulation, Spent, Stuck, UnitId};
use crate::brain::{BrainConfig, Mind, PlanDetails, Survey};
use crate::grid::{Dir, Layer, Tile};
use crate::level::{Level, Terrain};

/// What prisoners and guards have in common.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    /// Its number: prisoners from 0, then guards.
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
}

impl Unit {
    /// Where it stood before the latest tick.
    #[inline]
    pub fn came_from(&self) -> Tile {
        self.stepped
            .map_or(self.tile, |step| self.tile.step(step.opposite()))
    }
}

/// A unit that is on the map.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct UnitView<'a> {
    pub unit: Unit,
    pub mind: &'a Mind,
    pub stuck: Option<Stuck>,
    pub prisoner: Option<&'a Prisoner>,
    pub guard: Option<&'a Guard>,
    status: Status,
}

type Parts<'a> = (
    &'a Agent,
    &'a GridPos,
    &'a Navigation,
    Option<&'a Prisoner>,
    Option<&'a Guard>,
);

impl<'a> UnitView<'a> {
    #[inline]
    fn new((agent, &GridPos(tile), navigation, prisoner, guard): Parts<'a>) -> Self {
        let status = navigation.status();
        let unit = Unit {
            id: navigation.id(),
            tile,
            target: navigation.target().unwrap_or(tile),
            config: agent.config,
            stepped: navigation.last_step(),
            facing: guard.map_or(navigation.facing(), |guard| guard.facing),
            walking: status.is_active(),
        };
        let stuck = match status {
            AgentStatus::Stuck(cause) => Some(cause),
            _ => None,
        };
        Self {
            unit,
            mind: navigation.mind(),
            stuck,
            prisoner,
            guard,
            status: status.into(),
        }
    }

    /// Whether it is waiting, walking or stuck.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }
}

impl Simulation {
    /// The level as it began.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.resource::<CurrentLevel>().0
    }

    /// The clock and the head count.
    pub fn census(&self) -> &Census {
        self.world.resource()
    }

    /// The orders and crates used.
    pub fn spent(&self) -> Spent {
        *self.world.resource()
    }

    /// Whether the run is won or lost.
    pub fn outcome(&self) -> Outcome {
        self.census().outcome(self.level())
    }

    /// One star for a win, one for keeping within par's moves, and one for keeping within its ticks.
    pub fn stars(&self) -> u8 {
        let Some(won_at) = self.census().won_at else {
            return 0;
        };
        let par = self.level().par;
        1 + u8::from(par.is_none_or(|par| self.spent().moves() <= par.moves))
            + u8::from(par.is_none_or(|par| won_at <= par.ticks))
    }

    /// The map as it stands.
    pub fn terrain(&self) -> &Arc<Layer<Terrain>> {
        &self.world.resource::<LiveMap>().terrain
    }

    /// A number that differs when the map does. It is 0 for the map as the level has it.
    pub fn terrain_signature(&self) -> u64 {
        self.world.resource::<LiveMap>().signature
    }

    /// The walls as they stand.
    pub fn survey(&self) -> &Survey {
        self.world.resource::<NavGrid>().survey()
    }

    /// The components of every entity that has them, such as `(&Key, &Item)`.
    pub fn all<Q: ReadOnlyQueryData + ReleaseStateQueryData>(
        &self,
    ) -> Vec<QueryItem<'_, 'static, Q>> {
        match self.world.try_query::<Q>() {
            Some(mut query) => query.iter(&self.world).map(Q::release_state).collect(),
            None => Vec::new(),
        }
    }

    /// The exit nearest to `tile` as the crow flies.
    pub fn nearest_exit(&self, tile: Tile) -> Option<Tile> {
        self.world.resource::<NavGrid>().nearest_exit(tile)
    }

    /// The unit on `tile`, which may be off the map.
    pub fn occupant(&self, tile: Tile) -> Option<UnitId> {
        self.world.resource::<Traffic>().occupant(tile)
    }

    /// The unit with this number, if it is on the map.
    pub fn unit(&self, id: UnitId) -> Option<UnitView<'_>> {
        let entity = self
            .world
            .entity(self.world.resource::<Traffic>().entity(id)?);
        entity.get_components::<Parts>().ok().map(UnitView::new)
    }

    /// Calls `visit` for every unit on the map, in no particular order.
    #[inline]
    pub fn for_each_unit<'a>(&'a self, mut visit: impl FnMut(UnitView<'a>)) {
        if let Some(mut query) = self.world.try_query::<Parts>() {
            for parts in query.iter(&self.world) {
                visit(UnitView::new(parts));
            }
        }
    }

    /// The numbers of all the prisoners, including those who have left.
    pub fn prisoner_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.level().prisoners.len() as u32).map(UnitId)
    }

    /// The numbers of the guards, which follow the prisoners'.
    pub fn guard_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let first = self.level().prisoners.len() as u32;
        (first..first + self.level().guards.len() as u32).map(UnitId)
    }

    /// What is kept of each unit, by number, even when it has left.
    pub fn entries(&self) -> &[Entry] {
        &self.world.resource::<Ledger>().entries
    }

    /// The tile that each unit stands on or left from, by number.
    pub fn tiles(&self) -> impl Fn(UnitId) -> Tile {
        let traffic = self.world.resource::<Traffic>();
        |id| traffic.tile(id).unwrap_or_default()
    }

    /// Those who left on the latest tick, by number.
    pub fn departures(&self) -> &[(UnitId, Departure)] {
        &self.world.resource::<Ledger>().leaving
    }

    /// How each unit stands, by number.
    pub fn statuses(&self) -> Vec<Status> {
        let gone = |entry: &Entry| {
            if matches!(entry.left, Some((Departure::Caught, _))) {
                Status::Caught
            } else {
                Status::Escaped
            }
        };
        let mut statuses: Vec<_> = self.entries().iter().map(gone).collect();
        self.for_each_unit(|view| statuses[view.unit.id.index()] = view.status());
        statuses
    }

    /// What a planner went through for its latest plan, if the run is being recorded.
    pub fn plan_details(&self, id: UnitId) -> Option<PlanDetails> {
        let traffic = self.world.resource::<Traffic>();
        let navigation = self.world.get(traffic.entity(id)?)?;
        self.world.get_resource::<StepReasons>()?.plan_details(
            navigation,
            self.world.resource(),
            traffic,
        )
    }

    /// A hash of the state: the tick, the map, and each unit's place, walk and departure.
    pub fn digest(&self) -> String {
        let mut hash = Xxh3::new();
        hash.update(&self.census().tick.to_le_bytes());
        hash.update(&self.terrain_signature().to_le_bytes());
        let tile_of = self.tiles();
        for (entry, id) in self.entries().iter().zip((0..).map(UnitId)) {
            let (how, when) = entry
                .left
                .map_or((0, 0), |(departure, tick)| (1 + departure as u32, tick));
            let tile = tile_of(id);
            let words = [
                tile.x as u32,
                tile.y as u32,
                entry.walked.straight,
                entry.walked.diagonal,
                how,
                when,
            ];
            hash.update(words.map(u32::to_le_bytes).as_flattened());
        }
        format!("{:016x}", hash.digest())
    }
}
