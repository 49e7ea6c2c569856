//! Key presses become actions.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::keymap::{Keymap, Rebind};
use super::shortcut::{Modifiers, Shortcut};
use super::{InputEvent, UiFocus};
use crate::game::actions::InputAction;
use crate::game::states::Menu;

pub fn plugin(app: &mut App) {
    app.init_resource::<HeldModifiers>()
        .init_resource::<Rebinding>()
        .add_observer(handle_key)
        .add_systems(OnExit(Menu::Keys), |mut rebinding: ResMut<Rebinding>| {
            rebinding.0 = None
        });
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct HeldModifiers(Modifiers);

/// The action that the next key press will be bound to.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<InputAction>);

fn handle_key(
    event: On<InputEvent>,
    mut modifiers: ResMut<HeldModifiers>,
    mut rebinding: ResMut<Rebinding>,
    keymap: Res<Keymap>,
    mut focus: UiFocus,
    mut commands: Commands,
) {
    let key = match &**event {
        WindowEvent::KeyboardInput(key) => key,
        WindowEvent::KeyboardFocusLost(_) => return *modifiers = default(),
        _ => return,
    };
    let is_pressed = key.state.is_pressed();
    match key.logical_key {
        Key::Shift => modifiers.shift = is_pressed,
        Key::Control | Key::Super => modifiers.command = is_pressed,
        _ => {}
    }
    if !is_pressed {
        return;
    }
    let candidates = Shortcut::candidates(&key.logical_key, key.key_code, **modifiers);
    if let Some(action) = rebinding.0 {
        if let Some(shortcut) = candidates.into_iter().next() {
            rebinding.0 = None;
            if !matches!(key.logical_key, Key::Escape | Key::Enter) {
                commands.trigger(Rebind { action, shortcut });
            }
        }
        return;
    }
    let screen = **focus.screen;
    if let Some(binding) = candidates
        .iter()
        .find_map(|it| keymap.action_of(it, screen))
        && (!key.repeat || binding.repeats())
        && is_available(binding.action, **modifiers, &key.logical_key, &mut focus)
    {
        commands.queue(binding.action);
    }
}

fn is_available(action: InputAction, modifiers: Modifiers, key: &Key, focus: &mut UiFocus) -> bool {
    use InputAction::*;
    let is_text = matches!(key, Key::Character(_) | Key::Space) && !modifiers.command;
    match action {
        _ if is_text && focus.is_typing() => false,
        Screenshot | Quit => true,
        Back | Confirm | ShowKeys if focus.has_menu() => true,
        Save | SaveAs => !focus.has_menu(),
        _ => !focus.has_menu() && !focus.is_typing(),
    }
}
