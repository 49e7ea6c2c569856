//! Turns the window's events into actions and gestures.
//!
//! Events are handled one at a time, each to its end, so a slow frame loses or reorders none, and
//! a key means what it means on the screen that the key before it opened.

mod bindings;
mod keyboard;
mod keymap;
mod pointer;
mod shortcut;
mod touch;

use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContext, egui};

pub use bindings::{BINDINGS, Binding, Scope};
pub use keyboard::Rebinding;
pub use keymap::{Keymap, ResetKeys};
pub use pointer::{Gesture, GestureButton, GesturePhase, Pointer};

use super::camera::MapView;
use super::sets::FrameSystems;
use super::states::{Menu, Screen};

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>()
        .add_plugins((
            keymap::plugin,
            keyboard::plugin,
            pointer::plugin,
            touch::plugin,
        ))
        .add_systems(Update, dispatch_events.in_set(FrameSystems::Input))
        .add_systems(
            Update,
            apply_state_changes
                .after(FrameSystems::Input)
                .before(FrameSystems::Request),
        );
}

/// One of the window's events, triggered in its turn.
#[derive(Event, Deref)]
pub struct InputEvent(WindowEvent);

fn dispatch_events(world: &mut World, mut cursor: Local<MessageCursor<WindowEvent>>) {
    let events: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for event in events {
        world.trigger(InputEvent(event));
        world.flush();
        apply_state_changes(world);
    }
}

fn apply_state_changes(world: &mut World) {
    if is_pending::<Screen>(world) || is_pending::<Menu>(world) {
        world.run_schedule(StateTransition);
    }
}

fn is_pending<S: bevy::state::state::FreelyMutableState>(world: &World) -> bool {
    !matches!(world.resource::<NextState<S>>(), NextState::Unchanged)
}

/// What the menus and panels take of the input, before the map gets it.
#[derive(SystemParam)]
struct UiFocus<'w, 's> {
    egui: Query<'w, 's, &'static mut EguiContext>,
    screen: Res<'w, State<Screen>>,
    menu: Res<'w, State<Menu>>,
}

impl UiFocus<'_, '_> {
    fn context(&mut self) -> Option<egui::Context> {
        Some(self.egui.iter_mut().next()?.get_mut().clone())
    }

    fn has_menu(&self) -> bool {
        **self.menu != Menu::None
    }

    fn is_typing(&mut self) -> bool {
        self.context().is_some_and(|ctx| ctx.text_edit_focused())
    }

    fn is_on_map(&mut self, position: Vec2, view: &MapView) -> bool {
        let is_covered = self.context().is_some_and(|ctx| {
            let layer = ctx.layer_id_at(egui::pos2(position.x, position.y) / ctx.zoom_factor());
            egui::Popup::is_any_open(&ctx)
                || layer.is_some_and(|layer| layer.order != egui::Order::Background)
        });
        self.screen.has_level() && !self.has_menu() && view.area.contains(position) && !is_covered
    }
}
