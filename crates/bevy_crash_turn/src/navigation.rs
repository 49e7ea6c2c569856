//! How far an agent has got with its goal.

use std::hash::{Hash, Hasher};

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::brain::{Brain, BrainConfig, Lookout, Mind};
use crate::grid::{Dir, Tile};
use crate::watchdog::Watchdog;
use crate::{AgentId, Goal, Misplacement, Stuck};

/// The target of an agent whose goal is nowhere on the map.
pub(crate) const NOWHERE: Tile = Tile::new(-1, -1);

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum AgentStatus {
    /// It has no goal.
    Idle,
    /// It is on its way, or in a queue.
    Walking,
    /// It is trying, and getting nowhere.
    Stuck(Stuck),
    /// It has been told to [`pause`](Navigation::pause).
    Paused,
    /// It has got to its goal, and stays.
    Arrived,
    /// It cannot stand where it was put.
    Misplaced(Misplacement),
}

impl AgentStatus {
    /// Whether it is trying to move.
    #[inline]
    pub fn is_active(self) -> bool {
        matches!(self, Self::Walking | Self::Stuck(_))
    }
}

/// The plugin's record of one [`Agent`](crate::Agent), which brings it along.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Clone)]
pub struct Navigation {
    pub(crate) id: AgentId,
    pub(crate) status: AgentStatus,
    /// The goal and the brain that the rest is about. With no goal here, the agent starts afresh.
    pub(crate) goal: Goal,
    pub(crate) config: BrainConfig,
    pub(crate) target: Tile,
    pub(crate) step: Option<Dir>,
    pub(crate) facing: Dir,
    /// It plans on the map that has idle agents as walls.
    pub(crate) avoids_idle: bool,
    /// The step that it last wanted was blocked.
    pub(crate) is_blocked: bool,
    #[reflect(ignore)]
    pub(crate) lookout: Lookout,
    #[reflect(ignore)]
    pub(crate) mind: Mind,
    #[reflect(ignore)]
    pub(crate) watchdog: Watchdog,
}

impl Default for Navigation {
    fn default() -> Self {
        let config = Brain::Veteran.into();
        Self {
            id: AgentId::UNASSIGNED,
            status: AgentStatus::Idle,
            goal: Goal::None,
            config,
            target: NOWHERE,
            step: None,
            facing: Dir::S,
            avoids_idle: false,
            is_blocked: false,
            lookout: Lookout::default(),
            mind: Mind::new(config),
            watchdog: Watchdog::default(),
        }
    }
}

impl Navigation {
    /// The agent's number, which it gets on its first tick.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// What it is doing.
    #[inline]
    pub fn status(&self) -> AgentStatus {
        self.status
    }

    /// The tile that it is making for, or last made for.
    #[inline]
    pub fn target(&self) -> Option<Tile> {
        (self.target != NOWHERE).then_some(self.target)
    }

    /// The step that it took on the latest tick.
    #[inline]
    pub fn last_step(&self) -> Option<Dir> {
        self.step
    }

    /// The direction of the last step that it took; before its first, the way to its goal.
    #[inline]
    pub fn facing(&self) -> Dir {
        self.facing
    }

    /// What it has in its head.
    #[inline]
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// Stops it where it stands, keeping its goal and its memory, until it resumes or gets a new goal.
    pub fn pause(&mut self) {
        if self.status.is_active() {
            self.status = AgentStatus::Paused;
            self.watchdog = Watchdog::default();
        }
    }

    /// Lets it go on after a pause.
    pub fn resume(&mut self) {
        if self.status == AgentStatus::Paused {
            self.status = AgentStatus::Walking;
        }
    }

    /// Sets off for `target` with an empty memory.
    pub(crate) fn set_off(&mut self, target: Tile) {
        self.status = AgentStatus::Walking;
        self.watchdog = Watchdog::default();
        self.retarget(target);
    }

    pub(crate) fn retarget(&mut self, target: Tile) {
        self.target = target;
        self.avoids_idle = false;
        self.is_blocked = false;
        self.lookout = Lookout::default();
        self.mind = Mind::new(self.config);
    }

    /// Makes it start on its goal afresh, as if that were new. Write its [`Goal`] too, so that the plugin looks.
    pub fn restart(&mut self) {
        self.goal = Goal::None;
        if !matches!(self.status, AgentStatus::Misplaced(_)) {
            self.status = AgentStatus::Idle;
        }
    }
}

/// Hashes all that bears on where the agent will go, and so not whether it has been found stuck.
impl Hash for Navigation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let status = if self.status.is_active() {
            AgentStatus::Walking
        } else {
            self.status
        };
        (
            self.id,
            status,
            self.goal,
            self.target,
            self.avoids_idle,
            self.is_blocked,
            self.lookout,
            &self.mind,
        )
            .hash(hasher);
        if self.config.brain.gives_way() {
            self.watchdog.hash_for_help(hasher);
        }
    }
}
