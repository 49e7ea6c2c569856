//! The game's side of the simulation.
//!
//! The game triggers [`SimRequest`]s and sets a [`ViewRequest`]. Back come a [`RenderSnapshot`] and
//! [`SimEvent`]s.

mod breakpoints;
mod clock;
mod lanes;
mod messages;
mod session;
mod snapshot;
mod worker;

use bevy::prelude::*;

pub use breakpoints::Breakpoint;
pub use clock::{Clock, Playback};
pub use lanes::LaneLayout;
pub use messages::{MapClick, ReplayPurpose, RunConfig, SimEvent, SimRequest, ViewRequest};
pub use snapshot::{LaneSnapshot, RenderSnapshot, Target};
pub use worker::{SimWorker, Threading};

use super::sets::FrameSystems;
use crate::grid::Size;
use crate::level::Draft;
use worker::Reply;

pub fn plugin(threading: Threading) -> impl Plugin {
    move |app: &mut App| {
        let empty_room = RunConfig {
            draft: Draft::blank(Size::new(3, 3)).into(),
            ..default()
        };
        let (worker, snapshot) = SimWorker::start(empty_room, threading);
        app.insert_resource(worker)
            .insert_resource(snapshot)
            .init_resource::<ViewRequest>()
            .add_plugins(clock::plugin)
            .add_observer(queue_request)
            .add_systems(
                Update,
                (poll, submit).chain().in_set(FrameSystems::Simulate),
            );
    }
}

fn queue_request(request: On<SimRequest>, mut worker: ResMut<SimWorker>) {
    worker.queue(request.clone());
}

fn poll(mut worker: ResMut<SimWorker>, mut commands: Commands) {
    if let Some(reply) = worker.poll() {
        commands.run_system_cached_with(take_reply, reply);
    }
}

fn submit(
    mut worker: ResMut<SimWorker>,
    clock: Res<Clock>,
    view: Res<ViewRequest>,
    snapshot: Res<RenderSnapshot>,
    mut commands: Commands,
) {
    if let Some(reply) = worker.submit(clock.ticks_due(), &view, snapshot.is_seeking) {
        commands.run_system_cached_with(take_reply, reply);
    }
}

fn take_reply(
    In(reply): In<Reply>,
    mut snapshot: ResMut<RenderSnapshot>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    let is_one_tick_on = reply.snapshot.census.tick == snapshot.census.tick + 1;
    clock.count_ticks(reply.ticks, is_one_tick_on);
    *snapshot = reply.snapshot;
    for event in reply.events {
        commands.trigger(event);
    }
}
