//! The list of keys, drawn from the table that gives them their meaning.

use bevy_egui::egui::{self, RichText, Ui};

use super::{heading, tint};
use crate::draw::palette;
use crate::game::Screen;
use crate::game::command::{BINDINGS, Scope};

const PLAY_POINTER: [(&str, &str); 4] = [
    ("Click, drag", "select; Shift adds"),
    ("Right-click", "go there and wait"),
    ("  with Shift", "go there, run on"),
    ("Right-drag", "pan"),
];
const MAP_POINTER: [(&str, &str); 2] = [
    ("Wheel", "zoom at the pointer"),
    ("Arrows", "pan; so does a middle-drag"),
];

pub fn draw(ui: &mut Ui, screen: Screen) {
    let own: &[&[Scope]] = if screen == Screen::Edit {
        &[&[Scope::Edit]]
    } else {
        &[&[Scope::Play], &[Scope::Watch]]
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing = egui::vec2(10.0, 3.0);
    ui.horizontal_top(|ui| {
        for scopes in own.iter().chain([&[Scope::Map, Scope::Always][..]].iter()) {
            ui.vertical(|ui| scopes.iter().for_each(|&scope| list(ui, scope)));
            ui.add_space(14.0);
        }
    });
}

fn list(ui: &mut Ui, scope: Scope) {
    let pointer: &[_] = match scope {
        Scope::Play => &PLAY_POINTER,
        Scope::Map => &MAP_POINTER,
        _ => &[],
    };
    let keys = BINDINGS
        .iter()
        .filter(|binding| binding.1 == scope && !binding.3.is_empty())
        .map(|binding| (binding.0[0], binding.3));
    heading(ui, &scope.to_string());
    egui::Grid::new(scope.to_string())
        .min_row_height(14.0)
        .min_col_width(16.0)
        .show(ui, |ui| {
            for (key, meaning) in pointer.iter().copied().chain(keys) {
                ui.label(RichText::new(key).small().color(tint(palette::YELLOW)));
                ui.small(meaning);
                ui.end_row();
            }
        });
}
