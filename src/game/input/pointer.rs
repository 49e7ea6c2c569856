//! The mouse and the trackpad on the map: gestures, panning and zooming.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::keyboard::HeldModifiers;
use super::{InputEvent, UiFocus};
use crate::game::camera::{MapView, ZOOM_PER_NOTCH};
use crate::game::sets::FrameSystems;
use crate::game::states::Screen;

/// A press that moves further than this, in pixels, is a drag.
const DRAG_PIXELS: f32 = 5.0;
/// A trackpad scrolls this many logical pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

pub fn plugin(app: &mut App) {
    let update_hover = update_hover
        .after(FrameSystems::Input)
        .before(FrameSystems::Request);
    app.init_resource::<Pointer>()
        .add_observer(handle_buttons)
        .add_observer(handle_scrolling)
        .add_systems(Update, update_hover);
}

/// A button or a finger, at one moment between its press on the map and its release. Points are in tiles.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub button: GestureButton,
    pub phase: GesturePhase,
    pub start: Vec2,
    pub previous: Vec2,
    pub at: Vec2,
    /// Whether it has moved too far to be a click.
    pub is_drag: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureButton {
    /// The left button, or a finger.
    Primary,
    /// The right button, or the left with Ctrl or Cmd.
    Secondary,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GesturePhase {
    Press,
    Move,
    Release,
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// The mouse's position in the window.
    position: Option<Vec2>,
    /// Under the mouse, in tiles, while it is over the map.
    pub hover: Option<Vec2>,
    held: Option<Held>,
    pub shift: bool,
    /// Whether a finger was used last, and not a mouse.
    pub is_touch: bool,
}

struct Held {
    gesture: Gesture,
    pressed_at: Vec2,
    mouse_button: Option<MouseButton>,
}

impl Pointer {
    /// The press or drag that is being made.
    pub fn gesture(&self) -> Option<Gesture> {
        self.held.as_ref().map(|held| held.gesture)
    }

    pub(super) fn switch_to_touch(&mut self) {
        self.is_touch = true;
        self.position = None;
    }

    pub(super) fn press(
        &mut self,
        button: GestureButton,
        mouse_button: Option<MouseButton>,
        position: Vec2,
        view: &MapView,
    ) -> Gesture {
        let at = view.window_to_tiles(position);
        let gesture = Gesture {
            button,
            phase: GesturePhase::Press,
            start: at,
            previous: at,
            at,
            is_drag: false,
            shift: self.shift,
        };
        self.held = Some(Held {
            gesture,
            pressed_at: position,
            mouse_button,
        });
        gesture
    }

    pub(super) fn move_to(&mut self, position: Vec2, view: &MapView) -> Option<Gesture> {
        let held = self.held.as_mut()?;
        held.gesture = Gesture {
            phase: GesturePhase::Move,
            previous: held.gesture.at,
            at: view.window_to_tiles(position),
            is_drag: held.gesture.is_drag || held.pressed_at.distance(position) > DRAG_PIXELS,
            shift: self.shift,
            ..held.gesture
        };
        Some(held.gesture)
    }

    pub(super) fn release(&mut self) -> Option<Gesture> {
        let gesture = self.held.take()?.gesture;
        Some(Gesture {
            phase: GesturePhase::Release,
            previous: gesture.at,
            shift: self.shift,
            ..gesture
        })
    }

    /// Ends the gesture with no release.
    pub(super) fn cancel(&mut self) {
        self.held = None;
    }
}

fn handle_buttons(
    event: On<InputEvent>,
    mut pointer: ResMut<Pointer>,
    mut view: ResMut<MapView>,
    modifiers: Res<HeldModifiers>,
    mut focus: UiFocus,
    mut commands: Commands,
) {
    pointer.shift = modifiers.shift;
    let mut gesture = None;
    match &**event {
        WindowEvent::CursorMoved(moved) => {
            pointer.is_touch = false;
            let from = pointer.position.replace(moved.position);
            if let Some(from) = from
                && pointer
                    .gesture()
                    .is_some_and(|held| pans(held, **focus.screen))
            {
                view.drag(moved.position - from);
            }
            gesture = pointer.move_to(moved.position, &view);
        }
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
            let button = match input.button {
                MouseButton::Left if !modifiers.command => GestureButton::Primary,
                MouseButton::Left | MouseButton::Right => GestureButton::Secondary,
                MouseButton::Middle => GestureButton::Middle,
                _ => return,
            };
            if let Some(position) = pointer.position
                && pointer.held.is_none()
                && focus.is_on_map(position, &view)
            {
                gesture = Some(pointer.press(button, Some(input.button), position, &view));
            }
        }
        WindowEvent::MouseButtonInput(input) => {
            let held = pointer.held.as_ref().and_then(|held| held.mouse_button);
            if held == Some(input.button) {
                gesture = pointer.release();
            }
        }
        WindowEvent::CursorLeft(_) if pointer.held.is_none() => pointer.position = None,
        WindowEvent::KeyboardFocusLost(_) => pointer.cancel(),
        _ => {}
    }
    if let Some(gesture) = gesture {
        debug!("gesture {:?} {:?}", gesture.button, gesture.phase);
        commands.trigger(gesture);
    }
}

/// Only the editor has another use for a secondary drag.
fn pans(gesture: Gesture, screen: Screen) -> bool {
    match gesture.button {
        GestureButton::Primary => false,
        GestureButton::Secondary => screen == Screen::Play && gesture.is_drag,
        GestureButton::Middle => true,
    }
}

fn handle_scrolling(
    event: On<InputEvent>,
    pointer: Res<Pointer>,
    mut view: ResMut<MapView>,
    modifiers: Res<HeldModifiers>,
    window: Single<&Window>,
    mut focus: UiFocus,
) {
    let Some(position) = pointer.position else {
        return;
    };
    match &**event {
        WindowEvent::MouseWheel(wheel) if focus.is_on_map(position, &view) => {
            let pixels = logical_pixels(wheel, &window);
            if modifiers.shift {
                view.drag(pixels);
            } else {
                view.zoom_about(position, ZOOM_PER_NOTCH.powf(pixels.y / PIXELS_PER_NOTCH));
            }
        }
        WindowEvent::PinchGesture(pinch) if focus.is_on_map(position, &view) => {
            view.zoom_about(position, pinch.0.exp());
        }
        _ => {}
    }
}

fn logical_pixels(wheel: &MouseWheel, window: &Window) -> Vec2 {
    let amount = Vec2::new(wheel.x, wheel.y);
    match wheel.unit {
        MouseScrollUnit::Line => amount * PIXELS_PER_NOTCH,
        MouseScrollUnit::Pixel => amount / window.scale_factor(),
    }
}

fn update_hover(
    mut pointer: ResMut<Pointer>,
    view: Res<MapView>,
    modifiers: Res<HeldModifiers>,
    mut focus: UiFocus,
) {
    pointer.shift = modifiers.shift;
    pointer.hover = pointer
        .position
        .filter(|&position| focus.is_on_map(position, &view))
        .map(|position| view.window_to_tiles(position));
}
