//! The list of keys, where each can be changed.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Button, Ui};

use crate::draw::palette;
use crate::game::actions::{InputAction, OnAction};
use crate::game::input::{BINDINGS, Binding, Rebinding, ResetKeys, Scope};
use crate::game::sets::UiSystems;
use crate::game::states::{Menu, Screen, SwitchState};
use crate::game::ui::{Widgets, coloured, heading};

const POINTER_USES: [(Scope, &str, &str); 8] = [
    (Scope::Playing, "Click, drag", "select; Shift adds"),
    (Scope::Playing, "Right-click", "go there and wait"),
    (Scope::Playing, " with Shift", "go there, run on"),
    (Scope::Playing, "Right-drag", "pan"),
    (Scope::Map, "Ctrl+click", "a right-click"),
    (Scope::Map, "Wheel", "zoom at the pointer"),
    (Scope::Map, " with Shift", "pan"),
    (Scope::Map, "Middle-drag", "pan"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnAction(InputAction::ShowKeys), toggle)
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSystems::Menus).run_if(in_state(Menu::Keys)),
        );
}

fn toggle(menu: Res<State<Menu>>, mut commands: Commands) {
    match **menu {
        Menu::Keys => commands.set_menu(Menu::None),
        Menu::None | Menu::Pause | Menu::Settings => commands.set_menu(Menu::Keys),
        Menu::Open | Menu::SaveAs | Menu::Question => {}
    }
}

fn draw(mut widgets: Widgets, screen: Res<State<Screen>>, rebinding: Res<Rebinding>) {
    let columns: [&[Scope]; 3] = if **screen == Screen::Editor {
        [&[Scope::Editing], &[Scope::Map], &[Scope::Anywhere]]
    } else {
        [
            &[Scope::Playing],
            &[Scope::Watching, Scope::Anywhere],
            &[Scope::Map],
        ]
    };
    widgets.dialog("Keys", 920.0, |widgets, ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal(|ui| {
            if Widgets::plain_button(ui, "Close") {
                widgets.commands.set_menu(Menu::None);
            }
            if Widgets::plain_button(ui, "Reset all") {
                widgets.commands.trigger(ResetKeys);
            }
            ui.weak(match rebinding.0 {
                Some(_) => "Press the new key, or Escape to keep the old one.",
                None if **screen == Screen::Editor => "Click a key to change it.",
                None => "Click a key to change it. The editor's are listed in the editor.",
            });
        });
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 2.0);
        ui.spacing_mut().button_padding = egui::vec2(4.0, 0.0);
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal_top(|ui| {
            for scopes in columns {
                ui.vertical(|ui| {
                    for &scope in scopes {
                        list(ui, widgets, scope, rebinding.0);
                    }
                });
                ui.add_space(14.0);
            }
        });
    });
}

fn list(ui: &mut Ui, widgets: &mut Widgets, scope: Scope, rebinding: Option<InputAction>) {
    heading(ui, &scope.to_string());
    egui::Grid::new(scope.to_string()).show(ui, |ui| {
        for (_, gesture, meaning) in POINTER_USES.iter().filter(|row| row.0 == scope) {
            ui.label(coloured(*gesture, palette::YELLOW).small());
            ui.small(*meaning);
            ui.end_row();
        }
        for binding in BINDINGS.iter().filter(|binding| binding.scope == scope) {
            key(ui, widgets, binding, rebinding == Some(binding.action));
            ui.small(binding.description);
            ui.end_row();
        }
    });
}

fn key(ui: &mut Ui, widgets: &mut Widgets, binding: &Binding, is_rebinding: bool) {
    let label = match widgets.keymap.label(binding.action) {
        _ if is_rebinding => "...".to_owned(),
        label if label.is_empty() => "none".to_owned(),
        label => label,
    };
    let text = coloured(label, palette::YELLOW).small();
    if binding.is_fixed() {
        ui.label(text);
    } else if Widgets::clicked(
        ui,
        binding.description,
        Button::new(text).selected(is_rebinding),
    ) {
        widgets
            .commands
            .insert_resource(Rebinding(Some(binding.action)));
    }
}
