//! Stops drawing frames while nothing moves.

use std::time::Duration;

use bevy::ecs::entity::Entities;
use bevy::prelude::*;
use bevy::render::view::screenshot::Screenshot;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

use super::clock::Clock;
use super::command::Command;
use super::engine::{Engine, Scene};
use super::view::Viewpoint;

/// An idle window still draws this often, which clears notices away.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A change takes a few frames to get through the panels, the camera and the renderer.
const AFTERGLOW_FRAMES: u32 = 8;

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(HEARTBEAT);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode }).add_systems(Last, stay_awake);
}

fn stay_awake(
    (engine, clock, scene, view): (Res<Engine>, Res<Clock>, Res<Scene>, Res<Viewpoint>),
    (mut events, mut commands): (MessageReader<WindowEvent>, MessageReader<Command>),
    (screenshots, entities): (Query<(), With<Screenshot>>, &Entities),
    mut redraw: MessageWriter<RequestRedraw>,
    mut quiet_frames: Local<u32>,
) {
    let was_asked = events.read().count() + commands.read().count() > 0;
    let is_moving = clock.is_running() || clock.phase() < 1.0 || view.is_fading() || scene.is_changed();
    *quiet_frames = if was_asked || is_moving || engine.is_busy() || !screenshots.is_empty() {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    if *quiet_frames < AFTERGLOW_FRAMES {
        redraw.write(RequestRedraw);
    } else if *quiet_frames == AFTERGLOW_FRAMES {
        let corner = view.to_window(Vec2::ZERO);
        debug!("idle entities={} left={} top={} zoom={}", entities.count_spawned(), corner.x, corner.y, view.zoom);
    }
}
