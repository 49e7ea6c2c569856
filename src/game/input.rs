//! Turns the window's events into [`Command`]s, one by one, so that a slow frame loses or reorders none.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContexts, egui};

use super::command::{Beat, Command, Gesture};
use super::navigate::Destination;
use super::ui::Dialog;
use super::view::Viewpoint;
use super::{Screen, Step};

/// A press that moves further than this, in pixels, is a drag.
const DRAG_PIXELS: f32 = 5.0;
/// A touchpad scrolls this many pixels for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 50.0;
/// What a key means depends on the screen, so after one that may change it the next waits this long.
const FRAMES_TO_CHANGE_SCREEN: u8 = 4;

pub fn plugin(app: &mut App) {
    app.add_message::<Command>()
        .init_resource::<Pointer>()
        .add_systems(Update, translate.in_set(Step::Listen));
}

/// The pointer and the keys that are held with it.
#[derive(Resource, Default)]
pub struct Pointer {
    /// In the window.
    place: Option<Vec2>,
    /// Under the pointer, in tiles, while it is over the map.
    pub hover: Option<Vec2>,
    /// The button that is down on the map, and where in the window it went down.
    held: Option<(Gesture, Vec2)>,
    pub shift: bool,
    ctrl: bool,
}

impl Pointer {
    /// The drag that is being made.
    pub fn gesture(&self) -> Option<Gesture> {
        self.held.map(|(gesture, _)| gesture)
    }

    fn command_of(&mut self, key: &KeyboardInput, screen: Screen) -> Option<Command> {
        let is_down = key.state == ButtonState::Pressed;
        match key.logical_key {
            Key::Shift => self.shift = is_down,
            Key::Control | Key::Super => self.ctrl = is_down,
            _ => {}
        }
        let name = match &key.logical_key {
            Key::Character(text) if text.is_ascii() => text.to_uppercase(),
            // On a keyboard for another script, the letters are where an English one has them.
            Key::Character(_) => format!("{:?}", key.key_code)
                .replace("Key", "")
                .replace("Digit", ""),
            named => format!("{named:?}"),
        };
        let held = match (self.ctrl, self.shift) {
            (true, true) => "Ctrl+Shift+",
            (true, false) => "Ctrl+",
            (false, _) => "",
        };
        Command::of_key(&format!("{held}{name}"), screen)
            .filter(|command| is_down && (!key.repeat || command.repeats()))
    }

    /// Brings the held button up to date with the pointer's place.
    fn continue_gesture(&mut self, beat: Beat, view: &Viewpoint) -> Option<Command> {
        let ((gesture, pressed_at), place) = (self.held.as_mut()?, self.place?);
        let is_drag = gesture.is_drag || pressed_at.distance(place) > DRAG_PIXELS;
        *gesture = Gesture {
            beat,
            previous: gesture.at,
            at: view.to_tiles(place),
            is_drag,
            shift: self.shift,
            ..*gesture
        };
        Some(Command::Pointer(*gesture))
    }
}

/// What stands between the player and the map.
#[derive(SystemParam)]
struct Interface<'w, 's> {
    egui: EguiContexts<'w, 's>,
    dialog: Res<'w, Dialog>,
    screen: Res<'w, State<Screen>>,
}

fn translate(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut pointer: ResMut<Pointer>,
    mut view: ResMut<Viewpoint>,
    mut interface: Interface,
    (mut backlog, mut frames_to_wait): (Local<VecDeque<WindowEvent>>, Local<u8>),
) {
    backlog.extend(events.read().cloned());
    *frames_to_wait = frames_to_wait.saturating_sub(1);
    let Ok(ctx) = interface.egui.ctx_mut().cloned() else {
        return;
    };
    let (screen, has_dialog) = (**interface.screen, interface.dialog.is_open());
    let shows_map = matches!(screen, Screen::Play | Screen::Edit)
        && !has_dialog
        && !egui::Popup::is_any_open(&ctx);
    let is_on_map = |view: &Viewpoint, place: Vec2| {
        let layer = ctx.layer_id_at(egui::pos2(place.x, place.y) / ctx.zoom_factor());
        shows_map
            && view.frame.contains(place)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    };
    while let Some(event) = &backlog.pop_front_if(|_| *frames_to_wait == 0) {
        let on_map = pointer.place.filter(|&place| is_on_map(&view, place));
        let command = match event {
            WindowEvent::KeyboardInput(key) => {
                pointer
                    .command_of(key, screen)
                    .filter(|command| match command {
                        Command::Screenshot | Command::Go(Destination::Quit) => true,
                        Command::Back | Command::Confirm | Command::ShowKeys if has_dialog => true,
                        Command::Save | Command::SaveAs => !has_dialog,
                        _ => !has_dialog && !ctx.text_edit_focused(),
                    })
            }
            WindowEvent::CursorMoved(moved) => {
                let from = pointer
                    .place
                    .replace(moved.position)
                    .unwrap_or(moved.position);
                // Only the editor has another use for a drag with the right button.
                let pans = |gesture: Gesture| {
                    gesture.button == MouseButton::Middle
                        || (gesture.button == MouseButton::Right
                            && screen == Screen::Play
                            && gesture.is_drag)
                };
                if pointer.gesture().is_some_and(pans) {
                    view.drag(moved.position - from);
                }
                pointer.continue_gesture(Beat::Move, &view)
            }
            WindowEvent::MouseButtonInput(input) if input.state == ButtonState::Pressed => {
                on_map.filter(|_| pointer.held.is_none()).map(|place| {
                    let (at, button, shift) = (view.to_tiles(place), input.button, pointer.shift);
                    let gesture = Gesture {
                        button,
                        beat: Beat::Press,
                        start: at,
                        previous: at,
                        at,
                        is_drag: false,
                        shift,
                    };
                    pointer.held = Some((gesture, place));
                    Command::Pointer(gesture)
                })
            }
            WindowEvent::MouseButtonInput(input)
                if pointer
                    .gesture()
                    .is_some_and(|gesture| gesture.button == input.button) =>
            {
                let command = pointer.continue_gesture(Beat::Release, &view);
                pointer.held = None;
                command
            }
            WindowEvent::MouseWheel(wheel) => {
                let notches = if wheel.unit == MouseScrollUnit::Line {
                    wheel.y
                } else {
                    wheel.y / PIXELS_A_NOTCH
                };
                on_map.map(|place| Command::Zoom(notches, Some(place)))
            }
            WindowEvent::PinchGesture(pinch) => {
                on_map.map(|place| Command::Zoom(pinch.0 * 5.0, Some(place)))
            }
            WindowEvent::CursorLeft(_) if pointer.held.is_none() => {
                pointer.place = None;
                None
            }
            WindowEvent::KeyboardFocusLost(_) => {
                *pointer = Pointer {
                    place: pointer.place,
                    ..default()
                };
                None
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Command::Go(Destination::of_file(path_buf.clone())))
            }
            WindowEvent::WindowCloseRequested(_) => Some(Command::Go(Destination::Quit)),
            _ => None,
        };
        if let Some(command) = command {
            debug!("command {command:?}");
            *frames_to_wait = if command.may_change_screen() {
                FRAMES_TO_CHANGE_SCREEN
            } else {
                0
            };
            commands.write(command);
        }
    }
    pointer.hover = pointer
        .place
        .filter(|&place| is_on_map(&view, place))
        .map(|place| view.to_tiles(place));
}
