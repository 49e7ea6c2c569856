//! The menus that open over a screen.

#[cfg_attr(target_family = "wasm", path = "files_browser.rs")]
mod files;
mod keys;
mod pause;
mod settings;

use bevy::prelude::*;

use super::actions::{InputAction, OnAction};
use super::states::{Menu, set_menu};

pub fn plugin(app: &mut App) {
    let close = set_menu(Menu::None).run_if(not(in_state(Menu::None)));
    app.add_plugins((files::plugin, keys::plugin, pause::plugin, settings::plugin))
        .add_systems(OnAction(InputAction::Back), close)
        .add_systems(OnAction(InputAction::Open), set_menu(Menu::Open));
    for menu in [Menu::Pause, Menu::Settings, Menu::Keys] {
        let close = set_menu(Menu::None).run_if(in_state(menu));
        app.add_systems(OnAction(InputAction::Confirm), close);
    }
}
