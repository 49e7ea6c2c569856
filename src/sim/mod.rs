//! The simulation: units are entities, and a tick is one run of the [`SimTick`] schedule.
//!
//! It knows nothing of time, transforms or assets. The window and the command line both drive a
//! [`Simulation`], so a level runs the same in either.

mod arrive;
mod census;
mod guards;
mod orders;
mod props;
mod record;
mod rehearsal;
mod replay;
mod sight;
mod simulation;
mod think;
mod timeline;
mod unit;
mod view;
mod walk;
mod watchdog;
mod yard;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

pub use census::{Census, Departure, Entry, Loss, Outcome};
pub use guards::{Alert, Guard};
pub use orders::{Action, Order, Refusal, Spent};
pub use props::{Item, ItemKind, Whereabouts};
pub use record::{Heat, Recorder, Recording, Stride, TRAIL_TICKS};
pub use rehearsal::Rehearsal;
pub use replay::{Mismatch, Replay};
pub use sight::{lit_tiles, watched_tiles};
pub use simulation::Simulation;
pub use timeline::Timeline;
pub use unit::{Prisoner, Unit, UnitId};
pub use view::{Status, UnitView};
pub use watchdog::Stuck;

/// The schedule that advances the world by one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SimTick;

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Guards choose where to go, and planners which step they wish for.
    Think,
    /// Units move, one at a time.
    Walk,
    /// Each unit takes stock: where it is, whether it has arrived, whether it is stuck.
    Arrive,
    /// Keys are picked up, fences cut, and doors opened and shut.
    Props,
    /// Guards catch and notice prisoners.
    Watch,
    /// Those who have escaped or been caught leave the map.
    Depart,
}

fn tick_schedule() -> Schedule {
    let mut schedule = Schedule::new(SimTick);
    // The phases depend on each other, so threads would only add their overhead.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets(
        (
            Phase::Think,
            Phase::Walk,
            Phase::Arrive,
            Phase::Props,
            Phase::Watch,
            Phase::Depart,
        )
            .chain(),
    );
    schedule.add_systems((
        (
            guards::choose_targets,
            think::survey_bystanders,
            think::wish,
        )
            .chain()
            .in_set(Phase::Think),
        walk::walk.in_set(Phase::Walk),
        (census::open_tick, arrive::take_stock, arrive::gather)
            .chain()
            .in_set(Phase::Arrive),
        (props::handle_items, props::work_doors)
            .chain()
            .in_set(Phase::Props),
        (guards::catch, guards::look_out)
            .chain()
            .in_set(Phase::Watch),
        (census::depart, record::close_tick)
            .chain()
            .in_set(Phase::Depart),
    ));
    schedule
}
