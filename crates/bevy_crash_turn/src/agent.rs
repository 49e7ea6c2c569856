//! The components that a game puts on its entities.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::prelude::*;

use crate::brain::{Brain, BrainConfig};
use crate::grid::Tile;
use crate::{AgentStatus, Navigation, Traffic};

/// Something that takes up a tile and walks to its [`Goal`]. Any field can be changed at any time.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default, Clone)]
#[require(GridPos, Navigation)]
#[component(on_add = join, on_remove = leave)]
pub struct Agent {
    /// How it finds its way. The default is [`Brain::Veteran`].
    pub config: BrainConfig,
    /// How often it steps.
    pub pace: Pace,
    /// Agents make room only for their own team.
    pub team: u8,
    /// Whether it makes room while it has nowhere to go. If not, others plan round it.
    pub steps_aside: bool,
}

impl Agent {
    /// An agent with this brain, at full pace.
    pub fn new(brain: impl Into<BrainConfig>) -> Self {
        Self {
            config: brain.into(),
            pace: Pace::FULL,
            team: 0,
            steps_aside: false,
        }
    }

    /// Whether it would make room now, if it had nowhere to go.
    #[inline]
    pub(crate) fn is_willing_to_step_aside(&self, navigation: &Navigation) -> bool {
        self.steps_aside && navigation.status != AgentStatus::Paused
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new(Brain::Veteran)
    }
}

/// Agents are numbered in the order that they were spawned, which a query would not keep.
fn join(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut traffic) = world.get_resource_mut::<Traffic>() {
        traffic.joining.push(context.entity);
    }
}

fn leave(mut world: DeferredWorld, context: HookContext) {
    let id = world.get::<Navigation>(context.entity).map(Navigation::id);
    if let (Some(id), Some(mut traffic)) = (id, world.get_resource_mut::<Traffic>())
        && traffic.entity(id) == Some(context.entity)
    {
        traffic.remove(id);
    }
}

/// The tile that an agent stands on. The plugin moves it; write it to teleport.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default, Clone)]
pub struct GridPos(pub Tile);

/// Where an agent is going. It stays on the agent after arrival, and writing the same value again changes nothing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default, Clone)]
pub enum Goal {
    /// Nowhere, as if it had no `Goal`.
    #[default]
    None,
    /// This tile. Agents that are sent to the same one settle round it.
    At(Tile),
    /// As `At`, but if the tile is a wall or out of reach, the nearest one that can be reached.
    Near(Tile),
    /// This tile and no other, however long it is taken.
    Exactly(Tile),
    /// Any of the exits given to [`NavGrid::set_exits`](crate::NavGrid::set_exits).
    Exit,
}

impl Goal {
    /// The tile that agents with this goal settle round.
    #[inline]
    pub(crate) fn meeting_place(self) -> Option<Tile> {
        match self {
            Self::At(tile) | Self::Near(tile) => Some(tile),
            Self::None | Self::Exactly(_) | Self::Exit => None,
        }
    }
}

/// So many steps in so many ticks, evenly spread. No agent takes more than one step a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub struct Pace {
    /// With none, the agent does not walk.
    pub steps: u8,
    /// Zero counts as one.
    pub ticks: u8,
}

impl Pace {
    /// A step on every tick.
    pub const FULL: Self = Self::new(1, 1);

    /// `steps` in every `ticks`.
    pub const fn new(steps: u8, ticks: u8) -> Self {
        Self { steps, ticks }
    }

    /// Whether a step falls on the tick that follows `tick`.
    #[inline]
    pub fn steps_after(self, tick: u32) -> bool {
        if self.steps >= self.ticks.max(1) {
            return true;
        }
        let phase = self.phase(tick);
        self.steps_by(phase) < self.steps_by(phase + 1)
    }

    /// How many steps fall in the first `ticks` ticks.
    pub fn steps_by(self, ticks: u32) -> u64 {
        u64::from(ticks) * u64::from(self.steps) / u64::from(self.ticks.max(1))
    }

    /// How far `tick` is into the pattern of steps.
    pub(crate) fn phase(self, tick: u32) -> u32 {
        tick % u32::from(self.ticks.max(1))
    }
}
