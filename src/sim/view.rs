//! Everything that can be read from a simulation without changing it.

use std::sync::Arc;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::census::{Census, Departure, Entry, Ledger, Outcome};
use super::props::{Item, Props};
use super::think::Bystanders;
use super::unit::{Roster, Thinking};
use super::walk::Traffic;
use super::watchdog::{Stuck, Watchdog};
use super::yard::{Rules, Yard};
use super::{Guard, Prisoner, Recorder, Simulation, Spent, Unit, UnitId};
use crate::brain::{Mind, Survey, Workings};
use crate::grid::{Layer, Tile};
use crate::level::{Level, Terrain};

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

/// A unit that is on the map.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct UnitView<'a> {
    pub unit: &'a Unit,
    pub mind: &'a Mind,
    pub stuck: Option<Stuck>,
    pub prisoner: Option<&'a Prisoner>,
    pub guard: Option<&'a Guard>,
}

type Parts<'a> = (
    &'a Unit,
    &'a Thinking,
    &'a Watchdog,
    Option<&'a Prisoner>,
    Option<&'a Guard>,
);

impl<'a> UnitView<'a> {
    #[inline]
    fn new((unit, thinking, watchdog, prisoner, guard): Parts<'a>) -> Self {
        Self {
            unit,
            mind: &thinking.0,
            stuck: watchdog.stuck,
            prisoner,
            guard,
        }
    }

    /// Whether it is waiting, walking or stuck.
    #[inline]
    pub fn status(&self) -> Status {
        match (self.unit.walking, self.stuck) {
            (false, _) => Status::Waiting,
            (true, None) => Status::Walking,
            (true, Some(_)) => Status::Stuck,
        }
    }
}

impl Simulation {
    /// The level as it began.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.resource::<Rules>().0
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
        self.world.resource::<Yard>().terrain()
    }

    /// A number that differs when the map does. It is 0 for the map as the level has it.
    pub fn terrain_signature(&self) -> u64 {
        self.world.resource::<Yard>().signature
    }

    /// The walls as they stand.
    pub fn survey(&self) -> &Survey {
        &self.world.resource::<Yard>().survey
    }

    /// The keys and cutters.
    pub fn items(&self) -> &[Item] {
        &self.world.resource::<Props>().items
    }

    /// The recent past, if it is being kept.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.world.get_resource()
    }

    /// The unit on `tile`, which may be off the map.
    pub fn occupant(&self, tile: Tile) -> Option<UnitId> {
        self.world.resource::<Traffic>().occupant(tile)
    }

    /// The unit with this number, if it is on the map.
    pub fn unit(&self, id: UnitId) -> Option<UnitView<'_>> {
        let entity = self
            .world
            .entity(self.world.resource::<Roster>().entity(id)?);
        entity.get_components::<Parts>().ok().map(UnitView::new)
    }

    /// Calls `visit` for every unit on the map, in no particular order.
    #[inline]
    pub fn for_each_unit<'a>(&'a self, mut visit: impl FnMut(UnitView<'a>)) {
        if let Some(mut query) = self.world.try_query::<Parts>() {
            query
                .iter(&self.world)
                .for_each(|parts| visit(UnitView::new(parts)));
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
        |id| traffic.mover(id).tile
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
    pub fn workings(&self, id: UnitId) -> Option<Workings> {
        let view = self.unit(id)?;
        let Mind::Planner(planner) = view.mind else {
            return None;
        };
        let survey = self
            .world
            .resource::<Bystanders>()
            .survey_for(view.unit, self.world.resource());
        Some(planner.workings(self.recorder()?.thoughts[id.index()]?, survey))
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
