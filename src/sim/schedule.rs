//! The schedules, and the phases of a tick.

use bevy_app::App;
use bevy_crash_turn::{CrashTurnPlugin, CrashTurnSystems, Traffic};
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use super::rewind::RewindApp;

/// Spawns what the level starts with. It runs once, and not for a copy.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SimStartup;

/// Advances the world by one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SimTick;

/// The parts of a tick, in order. Systems that share one must not depend on each other's order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Phase {
    /// Guards choose where to go.
    Decide,
    /// The clock advances, and units move.
    Move,
    /// Prisoners who have got somewhere escape, stop or run on.
    Arrive,
    /// Those with a new goal pick their target.
    SetOff,
    /// Items are picked up and dropped.
    PickUp,
    /// Carried items take effect.
    UseItems,
    /// Doors open and shut.
    Doors,
    /// Guards catch prisoners, and then searchlights and guards notice the rest.
    Watch,
    /// Those who have escaped or been caught leave the map.
    Depart,
    /// Those who are left are counted, and the tick is recorded.
    Count,
}

/// Present while the tick is run for the starting position: someone may start on a key, a plate or an exit.
#[derive(Resource)]
pub struct Opening;

pub fn plugin(app: &mut App) {
    let has_begun = || not(resource_exists::<Opening>);
    app.add_plugins(CrashTurnPlugin::new(SimTick))
        .rewind_hashed_resource::<Traffic>()
        .init_schedule(SimStartup)
        .configure_sets(SimTick, CrashTurnSystems.in_set(Phase::Move))
        .configure_sets(
            SimTick,
            (Phase::Decide, Phase::Move, Phase::Watch).run_if(has_begun()),
        )
        .add_systems(
            SimTick,
            (
                message_update_system.before(Phase::Decide),
                bevy_crash_turn::start_goals.in_set(Phase::SetOff),
            ),
        );
    for pair in <Phase as strum::VariantArray>::VARIANTS.windows(2) {
        app.configure_sets(SimTick, pair[0].before(pair[1]));
    }
    // The phases depend on each other, so threads would only add their overhead.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
