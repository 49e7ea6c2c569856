//! Stops drawing frames while nothing moves.

use std::time::Duration;

use bevy::ecs::entity::Entities;
use bevy::prelude::*;
use bevy::render::view::screenshot::Screenshot;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use super::clock::Clock;
use super::command::Command;
use super::engine::{Engine, Scene};
use super::view::Viewpoint;

/// An idle window still draws this often, which clears notices away.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A change takes a few frames to get through the panels, the camera and the renderer.
const AFTERGLOW_FRAMES: u32 = 8;
/// No frame counts as longer than this...
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// ...nor one that ends a sleep than this, or the clock would leap.
const WAKING_FRAME: Duration = Duration::from_millis(20);

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(HEARTBEAT);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .add_systems(Last, stay_awake);
    let hush = hush_modifiers
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, hush);
}

/// bevy_egui reports the modifier keys on every frame, and egui answers any report by asking for another frame.
fn hush_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let no_news =
            egui::Event::ModifiersChanged(context.get_mut().input(|known| known.modifiers));
        input.events.retain(|event| *event != no_news);
    }
}

fn stay_awake(
    (engine, clock, scene, view): (Res<Engine>, Res<Clock>, Res<Scene>, Res<Viewpoint>),
    (mut events, mut commands): (MessageReader<WindowEvent>, MessageReader<Command>),
    (screenshots, entities): (Query<(), With<Screenshot>>, &Entities),
    mut redraw: MessageWriter<RequestRedraw>,
    mut time: ResMut<Time<Virtual>>,
    mut quiet_frames: Local<u32>,
) {
    let was_asked = events.read().count() + commands.read().count() > 0;
    let is_moving =
        clock.is_running() || clock.phase() < 1.0 || view.is_fading() || scene.is_changed();
    *quiet_frames = if was_asked || is_moving || engine.is_busy() || !screenshots.is_empty() {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    if *quiet_frames < AFTERGLOW_FRAMES {
        // By degrees, since the renderer reports the length of a sleep a frame late.
        let longer = time.max_delta() * 2;
        time.set_max_delta(longer.min(LONGEST_FRAME));
        redraw.write(RequestRedraw);
    } else {
        time.set_max_delta(WAKING_FRAME);
        let corner = view.to_window(Vec2::ZERO);
        debug!(
            "idle entities={} left={} top={} zoom={}",
            entities.count_spawned(),
            corner.x,
            corner.y,
            view.zoom
        );
    }
}
