//! Names for key presses that are right on any keyboard layout.

use std::fmt;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use leafwing_input_manager::InputControlKind;
use leafwing_input_manager::clashing_inputs::BasicInputs;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::{Buttonlike, UserInput};
use serde::{Deserialize, Serialize};

use crate::storage;

/// The last character of Unicode's Latin blocks.
const LAST_LATIN: char = '\u{24f}';

/// A key with its modifiers, such as `Ctrl+Shift+S`. `Ctrl` stands for Cmd too.
///
/// leafwing's own keys are positions, which would put Z on the key that AZERTY marks W.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shortcut(pub String);

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl or Cmd.
    pub command: bool,
}

impl Shortcut {
    /// What a press may mean, likeliest first.
    pub fn candidates(key: &Key, code: KeyCode, modifiers: Modifiers) -> Vec<Self> {
        let mut names = Vec::new();
        match key {
            Key::Character(text) if text.is_ascii() => names.push(text.to_uppercase()),
            // Turkish F and others put accented letters where English has E or R. They are not E or R.
            Key::Character(text) if text.chars().all(|letter| letter <= LAST_LATIN) => {
                names.push(text.to_lowercase());
                if matches!(text.as_str(), "ı" | "İ") {
                    names = vec!["I".to_owned()];
                }
            }
            // In another script, a key is what an English keyboard has in its place.
            Key::Character(text) => names.push(english_name(code).unwrap_or(text.to_string())),
            Key::Shift | Key::Control | Key::Super | Key::Meta | Key::Alt | Key::AltGraph => {}
            Key::Dead(_) | Key::Unidentified(_) => {}
            named => names.push(format!("{named:?}").replace("Arrow", "")),
        }
        // AZERTY's digits need Shift, but its number row should work without.
        if let Some(digit) = format!("{code:?}").strip_prefix("Digit") {
            names.push(digit.to_owned());
        }
        // Shift alone is no modifier, since layouts differ in which signs need it.
        let prefix = match (modifiers.command, modifiers.shift) {
            (true, true) => "Ctrl+Shift+",
            (true, false) => "Ctrl+",
            (false, _) => "",
        };
        names
            .iter()
            .map(|name| Self(format!("{prefix}{name}")))
            .collect()
    }
}

fn english_name(code: KeyCode) -> Option<String> {
    match code {
        KeyCode::Comma => Some(",".to_owned()),
        KeyCode::Period => Some(".".to_owned()),
        _ => format!("{code:?}").strip_prefix("Key").map(str::to_owned),
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0.strip_prefix("Ctrl+") {
            Some(rest) if storage::is_mac() => write!(out, "Cmd+{rest}"),
            _ => out.write_str(&self.0),
        }
    }
}

impl UserInput for Shortcut {
    fn kind(&self) -> InputControlKind {
        InputControlKind::Button
    }

    fn decompose(&self) -> BasicInputs {
        BasicInputs::Simple(Box::new(self.clone()))
    }
}

impl Buttonlike for Shortcut {
    fn get_pressed(&self, store: &CentralInputStore, _gamepad: Entity) -> Option<bool> {
        store.pressed(self)
    }
}
