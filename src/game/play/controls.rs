//! Selecting, ordering, and working the clock.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::sandbox::SandboxTool;
use crate::draw::palette;
use crate::game::actions::{InputAction, OnAction, trigger};
use crate::game::camera::MapView;
use crate::game::input::{Gesture, GestureButton, GesturePhase, Pointer};
use crate::game::notices::Notices;
use crate::game::sets::{FrameSystems, UiSystems};
use crate::game::simulation::{Clock, MapClick, Playback, RenderSnapshot, SimRequest, ViewRequest};
use crate::game::states::Screen;
use crate::game::ui::{Widgets, to_egui};
use crate::sim::Action;

/// A click picks a unit within this many tiles, or within `REACH_PIXELS` if that is more.
const REACH_TILES: f32 = 0.7;
const REACH_PIXELS: f32 = 10.0;

pub fn plugin(app: &mut App) {
    for (action, request) in [
        (InputAction::StepOn, SimRequest::Step(1)),
        (InputAction::StepBack, SimRequest::Step(-1)),
        (InputAction::Rewind, SimRequest::Rewind),
        (InputAction::SelectAll, SimRequest::SelectAll),
        (InputAction::Go, SimRequest::Go),
        (InputAction::Hold, SimRequest::Hold),
    ] {
        app.add_systems(OnAction(action), trigger(request));
    }
    for (action, steps) in [(InputAction::Faster, 1), (InputAction::Slower, -1)] {
        app.add_systems(OnAction(action), move |mut clock: ResMut<Clock>| {
            clock.change_speed(steps)
        });
    }
    app.init_resource::<RunsOn>()
        .add_observer(handle_gesture)
        .init_resource::<AddsToSelection>()
        .add_observer(set_playback)
        .add_observer(stop_adding)
        .add_systems(OnAction(InputAction::Pause), toggle_pause)
        .add_systems(OnAction(InputAction::Crate), put_crate)
        .add_systems(Update, request_preview.in_set(FrameSystems::Request))
        .add_systems(
            EguiPrimaryContextPass,
            draw_selection_box
                .in_set(UiSystems::OverMap)
                .run_if(in_state(Screen::Play)),
        );
}

/// Whether the Send button's order is one to run on. It stands in for Shift.
#[derive(Resource, Default)]
pub struct RunsOn(pub bool);

/// Whether taps and boxes add to the selection. It stands in for Shift until the selection is used.
#[derive(Resource, Default)]
pub struct AddsToSelection(pub bool);

fn stop_adding(request: On<SimRequest>, mut adds: ResMut<AddsToSelection>) {
    use SimRequest::*;
    if matches!(*request, Start(_) | Deselect | Send { .. } | Go | Hold) {
        adds.0 = false;
    }
}

fn toggle_pause(mut clock: ResMut<Clock>, mut commands: Commands) {
    if clock.playback == Playback::Running {
        clock.playback = Playback::Paused;
    } else {
        commands.trigger(SimRequest::Resume);
    }
}

fn set_playback(request: On<SimRequest>, mut clock: ResMut<Clock>) {
    clock.playback = match *request {
        SimRequest::Seek(_) | SimRequest::Step(_) | SimRequest::Rewind => Playback::Paused,
        SimRequest::Resume | SimRequest::Rewatch => Playback::Running,
        _ => return,
    };
}

fn put_crate(
    pointer: Res<Pointer>,
    snapshot: Res<RenderSnapshot>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let hovered = pointer
        .hover
        .and_then(|point| snapshot.layout.locate(point));
    let clicked = snapshot.target.map(|target| target.tile);
    match hovered.map(|(_, tile)| tile).or(clicked) {
        Some(at) => commands.trigger(SimRequest::Act(Action::Crate { at })),
        None => notices.warn("Point at a tile to put a crate there."),
    }
}

#[derive(SystemParam)]
struct ClickContext<'w> {
    view: Res<'w, MapView>,
    clock: Res<'w, Clock>,
    pointer: Res<'w, Pointer>,
    adds: Res<'w, AddsToSelection>,
}

impl ClickContext<'_> {
    fn click(&self, gesture: &Gesture) -> MapClick {
        MapClick {
            point: gesture.start,
            reach: REACH_TILES.max(REACH_PIXELS / self.view.zoom),
            phase: self.clock.phase(),
            adds_to_selection: gesture.shift || self.adds.0,
            is_touch: self.pointer.is_touch,
        }
    }
}

fn handle_gesture(
    gesture: On<Gesture>,
    screen: Res<State<Screen>>,
    tool: Res<SandboxTool>,
    snapshot: Res<RenderSnapshot>,
    context: ClickContext,
    mut commands: Commands,
) {
    if **screen != Screen::Play || gesture.phase != GesturePhase::Release {
        return;
    }
    match gesture.button {
        GestureButton::Primary if *tool != SandboxTool::Select => {}
        GestureButton::Primary if gesture.is_drag => commands.trigger(SimRequest::SelectWithin {
            rect: Rect::from_corners(gesture.start, gesture.at),
            adds_to_selection: gesture.shift || context.adds.0,
        }),
        GestureButton::Primary => commands.trigger(SimRequest::Click(context.click(&gesture))),
        GestureButton::Secondary if !gesture.is_drag => {
            if let Some((_, to)) = snapshot.layout.locate(gesture.start) {
                let runs_on = gesture.shift;
                commands.trigger(SimRequest::Send { to, runs_on });
            }
        }
        GestureButton::Secondary | GestureButton::Middle => {}
    }
}

fn request_preview(
    mut request: ResMut<ViewRequest>,
    pointer: Res<Pointer>,
    runs_on: Res<RunsOn>,
    snapshot: Res<RenderSnapshot>,
) {
    // From afar nothing is previewed, so moving the pointer should cost no new snapshot.
    request.hover = match pointer.hover {
        Some(point) if request.near => snapshot.layout.locate(point),
        _ => None,
    };
    request.runs_on = if pointer.hover.is_some() {
        pointer.shift
    } else {
        runs_on.0
    };
}

fn draw_selection_box(mut widgets: Widgets, tool: Res<SandboxTool>, view: Res<MapView>) {
    if let Some(drag) = widgets.pointer.gesture()
        && drag.is_drag
        && drag.button == GestureButton::Primary
        && *tool == SandboxTool::Select
        && let Some(root) = widgets.root("selection box")
    {
        let corner = |point| {
            egui::Pos2::from(view.tiles_to_window(point).to_array()) / root.ctx().zoom_factor()
        };
        root.painter_at(root.max_rect()).rect(
            egui::Rect::from_two_pos(corner(drag.start), corner(drag.at)),
            0,
            to_egui(palette::WHITE.faded(0.06)),
            egui::Stroke::new(1.0, to_egui(palette::WHITE)),
            egui::StrokeKind::Inside,
        );
    }
}
