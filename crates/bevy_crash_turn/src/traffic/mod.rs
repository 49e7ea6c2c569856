//! Who stands where, and the order in which they move.

mod idle_map;
mod mover;
mod view;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

pub(crate) use self::idle_map::IdleMap;
pub(crate) use self::mover::{Hindrance, MovePolicy, Mover};
pub(crate) use self::view::View;
use crate::brain::crowding::PERIOD;
use crate::brain::give_way::TurnState;
use crate::brain::{Crowding, ExitField};
use crate::grid::{Dir, Layer, Tile};
use crate::{Misplacement, NavGrid};

/// An agent's number. They count from 0 in the order of spawning, and those of despawned agents are used again.
/// Unlike an `Entity`, it is the same in every run, and it is all that decides who moves first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct AgentId(pub u32);

impl AgentId {
    pub(crate) const UNASSIGNED: Self = Self(u32::MAX);

    /// Its place in lists that have an entry for every agent.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Moves that a few agents make one after another, in place of their own.
#[derive(Clone, Hash)]
pub(crate) struct Script {
    pub members: Vec<AgentId>,
    /// Last first.
    pub moves: Vec<(AgentId, Dir)>,
}

/// Which agent is on each tile.
#[derive(Resource, Clone, Default)]
pub struct Traffic {
    /// One more than the number of the agent on each tile, so that empty floor costs no memory.
    pub(crate) occupants: Layer<u32>,
    pub(crate) movers: Vec<Mover>,
    entities: Vec<Option<Entity>>,
    pub(crate) order: Vec<AgentId>,
    unused_ids: Vec<AgentId>,
    /// Agents that have been spawned and have no number yet.
    pub(crate) joining: Vec<Entity>,
    /// Agents that have a number and no tile.
    pub(crate) unplaced: Vec<AgentId>,
    /// Agents with a meeting place who have just run into someone idle.
    pub(crate) settling: Vec<AgentId>,
    pub(crate) idle_map: IdleMap,
    /// The identity and revision of the map that was last seen.
    pub(crate) map_seen: Option<(u32, u32)>,
    /// When the plugin last wrote positions, which tells those changes from a game's own.
    pub(crate) positions_written: Tick,
    pub(crate) tick: u32,
    /// For each team, the latest tick on which a member got nearer its target than ever.
    pub(crate) last_headway: Vec<u32>,
    /// What a crowd of `Veteran`s has learnt, for as long as there is one.
    pub(crate) crowding: Option<Crowding>,
    /// With its age in periods.
    pub(crate) exit_field: Option<(Arc<ExitField>, usize)>,
    /// Agents that others have long kept from getting anywhere.
    pub(crate) thwarted: Vec<AgentId>,
    pub(crate) scripts: Vec<Script>,
}

impl Traffic {
    /// How many ticks have been run.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The agent on `tile`, which may be off the map.
    #[inline]
    pub fn occupant(&self, tile: Tile) -> Option<AgentId> {
        self.occupants.get(tile)?.checked_sub(1).map(AgentId)
    }

    /// The entity of the agent with this number.
    #[inline]
    pub fn entity(&self, id: AgentId) -> Option<Entity> {
        *self.entities.get(id.index())?
    }

    /// The tile that the agent with this number stands on, or was despawned from.
    #[inline]
    pub fn tile(&self, id: AgentId) -> Option<Tile> {
        Some(self.movers.get(id.index())?.tile)
    }

    /// For putting back a saved crowd: says which entity an agent was spawned again as.
    pub fn relink(&mut self, id: AgentId, entity: Entity) {
        if let Some(Some(old)) = self.entities.get_mut(id.index()) {
            *old = entity;
        }
    }

    #[inline]
    pub(crate) fn mover(&self, id: AgentId) -> &Mover {
        &self.movers[id.index()]
    }

    #[inline]
    pub(crate) fn mover_mut(&mut self, id: AgentId) -> &mut Mover {
        &mut self.movers[id.index()]
    }

    /// Makes room for `count` more agents at once, which a huge crowd would otherwise overshoot.
    pub(crate) fn reserve(&mut self, count: usize) {
        let count = count.saturating_sub(self.unused_ids.len());
        self.movers.reserve(count);
        self.entities.reserve(count);
        self.order.reserve(count);
    }

    /// Gives `entity` a number and the last turn. It has no tile until it is placed.
    pub(crate) fn add(&mut self, entity: Entity) -> AgentId {
        let mover = Mover::new(self.tick);
        let id = self.unused_ids.pop().unwrap_or_else(|| {
            self.movers.push(mover);
            self.entities.push(None);
            AgentId(self.movers.len() as u32 - 1)
        });
        self.movers[id.index()] = mover;
        self.entities[id.index()] = Some(entity);
        self.order.push(id);
        id
    }

    pub(crate) fn remove(&mut self, id: AgentId) {
        self.lift(id);
        self.mover_mut(id).policy = MovePolicy::Gone;
        self.entities[id.index()] = None;
        self.unused_ids.push(id);
    }

    /// Takes the agent off its tile. Returns whether it had one.
    pub(crate) fn lift(&mut self, id: AgentId) -> bool {
        let mover = &mut self.movers[id.index()];
        if matches!(mover.policy, MovePolicy::Unplaced | MovePolicy::Gone) {
            return false;
        }
        mover.policy = MovePolicy::Unplaced;
        mover.turn = TurnState::Over;
        self.occupants[mover.tile] = 0;
        self.idle_map.touch(mover.tile);
        true
    }

    /// Puts an agent that has no tile on `tile`.
    pub(crate) fn place(
        &mut self,
        id: AgentId,
        tile: Tile,
        map: &NavGrid,
    ) -> Result<(), Misplacement> {
        self.mover_mut(id).tile = tile;
        match self.occupants.get(tile) {
            None => return Err(Misplacement::OffMap),
            Some(_) if map.is_wall(tile) => return Err(Misplacement::InWall),
            Some(1..) => return Err(Misplacement::Taken),
            Some(0) => {}
        }
        self.occupants[tile] = id.0 + 1;
        self.mover_mut(id).policy = MovePolicy::Resting;
        Ok(())
    }

    #[inline]
    pub(crate) fn take_step(&mut self, id: AgentId, step: Dir) {
        let mover = &mut self.movers[id.index()];
        // In a ring, the last to move has taken the tile of the first.
        let left = &mut self.occupants[mover.tile];
        if *left == id.0 + 1 {
            *left = 0;
        }
        mover.tile = mover.tile.step(step);
        mover.step = Some(step);
        self.occupants[mover.tile] = id.0 + 1;
    }
}

/// Hashes all that bears on where agents will go, so that a game can tell when its state has come round again.
impl Hash for Traffic {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.scripts.hash(hasher);
        if self.crowding.is_some() {
            (&self.crowding, &self.exit_field, self.tick % PERIOD).hash(hasher);
        }
        for &id in &self.order {
            let mover = self.mover(id);
            if mover.policy != MovePolicy::Gone {
                (id, mover.tile, mover.hindrance, mover.waited, mover.pushes).hash(hasher);
            }
        }
    }
}
