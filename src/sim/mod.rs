//! The prison, as plugins on top of [`bevy_crash_turn`]: one file for each kind of thing in it.
//!
//! It knows nothing of time, transforms or assets. The window, the command line, the preview and
//! the solver all drive a [`Simulation`], so a level runs the same in each.

mod census;
mod cutters;
mod departures;
mod doors;
mod ending;
mod endless;
mod guards;
mod items;
mod keys;
mod lights;
mod map;
mod orders;
mod preview;
mod prisoners;
mod record;
mod replay;
mod rewind;
mod schedule;
mod sight;
mod simulation;
mod timeline;
mod view;

use bevy_app::App;
pub use bevy_crash_turn::{AgentId as UnitId, Stuck};
pub use census::{Census, Loss, Outcome, Status};
pub use cutters::Cutters;
pub use departures::{Departure, Entry};
pub use ending::Ending;
pub use guards::{Alert, Guard};
pub use items::Item;
pub use keys::Key;
pub use orders::{Action, Order, Refusal, Spent};
pub use preview::{Incident, Preview};
pub use prisoners::Prisoner;
pub use record::{Heat, Recorder, Recording, Stride, TRAIL_TICKS};
pub use replay::{Mismatch, Replay};
pub use rewind::Snapshot;
pub use sight::{lit_tiles, watched_tiles};
pub use simulation::Simulation;
pub use timeline::Timeline;
pub use view::{Unit, UnitView};

/// All the rules. A new mechanic adds its plugin here.
const PLUGINS: &[fn(&mut App)] = &[
    schedule::plugin,
    map::plugin,
    census::plugin,
    departures::plugin,
    ending::plugin,
    orders::plugin,
    prisoners::plugin,
    endless::plugin,
    guards::plugin,
    lights::plugin,
    items::plugin,
    keys::plugin,
    cutters::plugin,
    doors::plugin,
    record::plugin,
];
