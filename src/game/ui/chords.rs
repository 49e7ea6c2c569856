//! Keeps a quick Ctrl+C in a text field from being typed as a C.
//!
//! bevy_egui gives every key of a frame the modifiers that are down at its end, which on a slow
//! frame may be none. This gives it those that were down at the frame's last key.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::EguiInputSet;
use bevy_egui::input::ModifierKeysState;

pub fn plugin(app: &mut App) {
    let system = hold_modifiers
        .after(EguiInputSet::InitReading)
        .before(EguiInputSet::ReadBevyMessages)
        .run_if(resource_exists::<ModifierKeysState>);
    app.add_systems(PreUpdate, system);
}

fn hold_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut for_egui: ResMut<ModifierKeysState>,
    mut held: Local<ModifierKeysState>,
) {
    if focus_losses.read().count() > 0 {
        *held = default();
    }
    let mut at_last_key = None;
    for key in keys.read() {
        let is_pressed = key.state.is_pressed();
        match key.logical_key {
            Key::Shift => held.shift = is_pressed,
            Key::Control => held.ctrl = is_pressed,
            Key::Alt => held.alt = is_pressed,
            Key::Super | Key::Meta => held.win = is_pressed,
            _ if is_pressed => at_last_key = Some(*held),
            _ => {}
        }
    }
    *for_egui = at_last_key.unwrap_or(*held);
}
