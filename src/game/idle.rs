//! Stops drawing frames while nothing moves.

use std::time::Duration;

use bevy::ecs::entity::Entities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::view::screenshot::Screenshot;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use super::camera::MapView;
use super::notices::Notices;
use super::recovery::RecoveryWriter;
use super::simulation::{Clock, RenderSnapshot, SimWorker};
use super::states::Menu;

/// An idle window still draws this often, which clears notices away.
const IDLE_INTERVAL: Duration = Duration::from_secs(2);
/// A change takes a few frames to get through the panels, the camera and the renderer.
const FRAMES_AFTER_CHANGE: u32 = 8;
/// No frame counts as longer than this...
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// ...nor one that ends a sleep than this, or the clock would leap.
const WAKING_FRAME: Duration = Duration::from_millis(20);

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(IDLE_INTERVAL);
    let drop_repeated_modifiers = drop_repeated_modifiers
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .add_systems(PreUpdate, drop_repeated_modifiers)
    .add_systems(Last, stay_awake);
}

/// bevy_egui reports the modifier keys on every frame, and egui answers any report by asking for another frame.
fn drop_repeated_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let known = egui::Event::ModifiersChanged(context.get_mut().input(|it| it.modifiers));
        input.events.retain(|event| *event != known);
    }
}

#[derive(SystemParam)]
struct Activity<'w, 's> {
    worker: Res<'w, SimWorker>,
    clock: Res<'w, Clock>,
    snapshot: Res<'w, RenderSnapshot>,
    view: Res<'w, MapView>,
    menu: Res<'w, State<Menu>>,
    notices: Res<'w, Notices>,
    recovery: Res<'w, RecoveryWriter>,
    events: MessageReader<'w, 's, WindowEvent>,
    screenshots: Query<'w, 's, (), With<Screenshot>>,
}

impl Activity<'_, '_> {
    fn is_active(&mut self) -> bool {
        let has_input = self.events.read().count() > 0;
        let is_moving =
            self.clock.is_running() || self.clock.phase() < 1.0 || self.view.is_fading();
        let has_changed =
            self.snapshot.is_changed() || self.menu.is_changed() || self.notices.is_changed();
        let is_working =
            self.worker.is_busy() || self.recovery.is_behind() || !self.screenshots.is_empty();
        has_input || is_moving || has_changed || is_working
    }
}

fn stay_awake(
    mut activity: Activity,
    entities: &Entities,
    mut redraw: MessageWriter<RequestRedraw>,
    mut time: ResMut<Time<Virtual>>,
    mut quiet_frames: Local<u32>,
) {
    *quiet_frames = if activity.is_active() {
        0
    } else {
        quiet_frames.saturating_add(1)
    };
    if *quiet_frames < FRAMES_AFTER_CHANGE {
        // By degrees, since the renderer reports the length of a sleep a frame late.
        let longer = time.max_delta() * 2;
        time.set_max_delta(longer.min(LONGEST_FRAME));
        redraw.write(RequestRedraw);
    } else {
        time.set_max_delta(WAKING_FRAME);
        let corner = activity.view.tiles_to_window(Vec2::ZERO);
        debug!(
            "idle entities={} left={} top={} zoom={}",
            entities.count_spawned(),
            corner.x,
            corner.y,
            activity.view.zoom
        );
    }
}
