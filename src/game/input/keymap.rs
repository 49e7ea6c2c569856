//! Which key asks for which action. The player's changes are kept in `keys.ron`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::{ClashStrategy, InputMap};
use serde::{Deserialize, Serialize};

use super::bindings::{BINDINGS, Binding};
use super::shortcut::Shortcut;
use crate::game::actions::InputAction;
use crate::game::notices::Notices;
use crate::game::states::Screen;
use crate::level::Format;
use crate::storage::{DataFolder, Loaded};

const FILE_STEM: &str = "keys";

pub fn plugin(app: &mut App) {
    app.init_resource::<Keymap>()
        .add_systems(PreStartup, load)
        .add_observer(rebind)
        .add_observer(reset);
}

/// Makes `shortcut` the one key of `action`.
#[derive(Event)]
pub struct Rebind {
    pub action: InputAction,
    pub shortcut: Shortcut,
}

/// Puts every key back to its default.
#[derive(Event, Clone)]
pub struct ResetKeys;

#[derive(Resource)]
pub struct Keymap(InputMap<InputAction>);

/// Only what differs from the defaults is saved, so that a new action gets its key.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Keys", deny_unknown_fields)]
struct KeysFile {
    version: u32,
    changed: BTreeMap<InputAction, Vec<Shortcut>>,
}

impl Format for KeysFile {
    const NAME: &str = "Keys";
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        Some(self.version)
    }
}

fn default_keys(binding: &Binding) -> Vec<Shortcut> {
    let names = binding.default_keys.iter();
    names.map(|&name| Shortcut(name.to_owned())).collect()
}

impl Default for Keymap {
    fn default() -> Self {
        let mut map = InputMap::default();
        for binding in BINDINGS {
            map.insert_one_to_many(binding.action, default_keys(binding));
        }
        Self(map)
    }
}

impl Keymap {
    /// The action that `shortcut` asks for on `screen`.
    pub(super) fn action_of(
        &self,
        shortcut: &Shortcut,
        screen: Screen,
    ) -> Option<&'static Binding> {
        // leafwing's plugin samples the keys once a frame, which would merge quick presses.
        let mut store = CentralInputStore::default();
        store.update_buttonlike(shortcut.clone(), ButtonValue::from_pressed(true));
        let actions = self
            .0
            .process_actions(None, &store, ClashStrategy::PressAll);
        BINDINGS
            .iter()
            .find(|binding| binding.scope.includes(screen) && actions.pressed(&binding.action))
    }

    fn keys(&self, action: InputAction) -> Vec<Shortcut> {
        let inputs = self.0.get_buttonlike(&action).into_iter().flatten();
        inputs
            .filter_map(|input| Reflect::as_any(&**input).downcast_ref().cloned())
            .collect()
    }

    /// The name of the first key for `action`, or nothing if it has none.
    pub fn label(&self, action: InputAction) -> String {
        let keys = self.keys(action);
        keys.first().map(Shortcut::to_string).unwrap_or_default()
    }

    fn set(&mut self, action: InputAction, keys: Vec<Shortcut>) {
        self.0.clear_action(&action);
        self.0.insert_one_to_many(action, keys);
    }

    fn save(&self, folder: &DataFolder, notices: &mut Notices) {
        let mut file = KeysFile {
            version: KeysFile::VERSION,
            changed: BTreeMap::new(),
        };
        for binding in BINDINGS {
            let keys = self.keys(binding.action);
            if keys != default_keys(binding) {
                file.changed.insert(binding.action, keys);
            }
        }
        if let Err(error) = folder.save(FILE_STEM, &file) {
            notices.warn(format!(
                "The keys cannot be saved, and will last until you quit: {error}"
            ));
        }
    }
}

fn load(mut keymap: ResMut<Keymap>, folder: Res<DataFolder>, mut notices: ResMut<Notices>) {
    match folder.load::<KeysFile>(FILE_STEM) {
        Ok(Loaded::Found(file)) => {
            for (action, keys) in file.changed {
                if !Binding::of(action).is_fixed() {
                    keymap.set(action, keys);
                }
            }
        }
        Ok(Loaded::Missing) => {}
        Ok(Loaded::SetAside(message)) => notices.warn(message),
        Err(error) => notices.warn(format!("The keys cannot be read: {error}")),
    }
}

fn rebind(
    event: On<Rebind>,
    mut keymap: ResMut<Keymap>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    let Rebind { action, shortcut } = &*event;
    let scope = Binding::of(*action).scope;
    for other in BINDINGS {
        if other.action != *action
            && other.scope.overlaps(scope)
            && keymap.0.remove(&other.action, shortcut.clone()).is_some()
        {
            notices.warn(format!(
                "{shortcut} no longer means \"{}\".",
                other.description
            ));
        }
    }
    keymap.set(*action, vec![shortcut.clone()]);
    keymap.save(&folder, &mut notices);
}

fn reset(
    _: On<ResetKeys>,
    mut keymap: ResMut<Keymap>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    *keymap = Keymap::default();
    keymap.save(&folder, &mut notices);
}

#[cfg(test)]
mod tests {
    use bevy::input::keyboard::Key;
    use bevy::reflect::{TypeInfo, Typed};

    use super::*;
    use crate::game::input::shortcut::Modifiers;

    #[test]
    fn every_action_is_listed_and_no_key_means_two_things() {
        let TypeInfo::Enum(actions) = InputAction::type_info() else {
            unreachable!()
        };
        assert_eq!(BINDINGS.len(), actions.variant_len());
        for (index, first) in BINDINGS.iter().enumerate() {
            for second in &BINDINGS[..index] {
                let shares_key = first
                    .default_keys
                    .iter()
                    .any(|key| second.default_keys.contains(key));
                assert_ne!(first.action, second.action);
                assert!(
                    !(shares_key && first.scope.overlaps(second.scope)),
                    "{:?}",
                    first.action
                );
            }
        }
    }

    #[test]
    fn keys_mean_the_same_on_other_layouts() {
        use InputAction::*;
        use Screen::{Editor, Play};
        #[rustfmt::skip]
        let cases = [
            // AZERTY
            ("z", KeyCode::KeyW, false, Play, Some(Rewind)),
            ("a", KeyCode::KeyQ, true, Play, Some(SelectAll)),
            ("&", KeyCode::Digit1, false, Play, Some(Trails)),
            ("é", KeyCode::Digit2, false, Editor, Some(ExitTool)),
            ("-", KeyCode::Digit6, false, Play, Some(Slower)),
            ("-", KeyCode::Digit6, false, Editor, Some(CrowdTool)),
            (",", KeyCode::KeyM, false, Play, Some(StepBack)),
            // Russian
            ("я", KeyCode::KeyZ, false, Play, Some(Rewind)),
            ("ы", KeyCode::KeyS, true, Editor, Some(Save)),
            ("б", KeyCode::Comma, false, Play, Some(StepBack)),
            ("ю", KeyCode::Period, false, Play, Some(StepOn)),
            // Turkish F and Q
            ("ı", KeyCode::KeyR, false, Play, None),
            ("ğ", KeyCode::KeyE, false, Play, None),
            ("e", KeyCode::KeyD, false, Play, Some(ToggleEditor)),
            ("ö", KeyCode::Comma, false, Play, None),
            (".", KeyCode::Slash, false, Play, Some(StepOn)),
            // A letter with Ctrl is not the letter.
            ("r", KeyCode::KeyR, true, Play, None),
        ];
        let keymap = Keymap::default();
        for (text, code, command, screen, expected) in cases {
            let modifiers = Modifiers {
                command,
                shift: false,
            };
            let candidates = Shortcut::candidates(&Key::Character(text.into()), code, modifiers);
            let found = candidates
                .iter()
                .find_map(|it| keymap.action_of(it, screen));
            assert_eq!(
                found.map(|binding| binding.action),
                expected,
                "{text} on {code:?}"
            );
        }
    }
}
