//! The plugin, and its place in the schedule.

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::AppTypeRegistry;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::{
    Agent, Arrived, Crashed, Goal, GotStuck, GridPos, Misplaced, NavGrid, Navigation, Traffic,
    systems,
};

/// Moves every [`Agent`] by at most one tile each time its schedule runs, once there is a [`NavGrid`].
pub struct CrashTurnPlugin {
    schedule: InternedScheduleLabel,
}

impl CrashTurnPlugin {
    /// Runs in `schedule`. The default is `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for CrashTurnPlugin {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

/// One tick of the crowd. Give goals before it, and read positions and messages after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CrashTurnSystems;

impl Plugin for CrashTurnPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<AppTypeRegistry>() {
            app.register_type::<Agent>()
                .register_type::<GridPos>()
                .register_type::<Goal>()
                .register_type::<Navigation>();
        }
        let tick = (
            systems::place_agents,
            systems::start_goals,
            systems::learn_traffic,
            systems::choose_steps,
            systems::walk,
            systems::review_steps,
            systems::settle_groups,
            systems::undo_knots,
        );
        app.init_resource::<Traffic>()
            .add_message::<Arrived>()
            .add_message::<Crashed>()
            .add_message::<GotStuck>()
            .add_message::<Misplaced>()
            .add_systems(
                self.schedule,
                tick.chain()
                    .run_if(resource_exists::<NavGrid>)
                    .in_set(CrashTurnSystems),
            );
    }
}
