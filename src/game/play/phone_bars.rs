//! A level's controls on a phone: one line above the map, and large buttons under the right thumb.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::controls::{AddsToSelection, RunsOn};
use super::hud;
use crate::game::actions::InputAction;
use crate::game::sets::UiSystems;
use crate::game::simulation::{Clock, Playback, RenderSnapshot, SimRequest};
use crate::game::states::{Menu, Screen, SwitchState};
use crate::game::ui::Widgets;

const BUTTON: egui::Vec2 = egui::vec2(78.0, 38.0);
const COLUMN_WIDTH: f32 = 2.0 * BUTTON.x + 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::Bars).run_if(in_state(Screen::Play)),
    );
}

fn draw(
    mut widgets: Widgets,
    snapshot: Res<RenderSnapshot>,
    clock: Res<Clock>,
    runs_on: Res<RunsOn>,
    adds: Res<AddsToSelection>,
) {
    if !widgets.is_compact() {
        return;
    }
    let Some(mut root) = widgets.root("phone bars") else {
        return;
    };
    let column = egui::Panel::right("buttons")
        .exact_size(COLUMN_WIDTH)
        .resizable(false);
    column.show(&mut root, |ui| {
        ui.add_space(4.0);
        ui.spacing_mut().button_padding.x = 2.0;
        transport(ui, &mut widgets, &clock);
        hud::timeline(ui, &mut widgets, &snapshot, 30.0);
        ui.horizontal_wrapped(|ui| match snapshot.target {
            Some(target) => hud::target_buttons(&mut widgets, target, &runs_on, |text, is_on| {
                Widgets::sized_button(ui, BUTTON, text, is_on)
            }),
            None if snapshot.selected > 0 || adds.0 => {
                if Widgets::sized_button(ui, BUTTON, "Add more", adds.0) {
                    widgets.commands.insert_resource(AddsToSelection(!adds.0));
                }
                if Widgets::sized_button(ui, BUTTON, "Deselect", false) {
                    widgets.commands.trigger(SimRequest::Deselect);
                }
            }
            None => {}
        });
        if snapshot.target.is_none() {
            ui.small(hud::touch_tip(&snapshot));
        }
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.add_space(4.0);
            ui.small(&snapshot.hover_text);
        });
    });
    egui::Panel::top("phone aim").show(&mut root, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                hud::budgets(ui, &snapshot);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    hud::title(ui, &snapshot)
                });
            });
        });
        if let Some(hint) = hud::hint(&snapshot, widgets.pointer.is_touch) {
            ui.label(hint.small());
        }
    });
    egui::Panel::bottom("phone counts").show(&mut root, |ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.horizontal(|ui| {
            hud::counts(ui, &snapshot);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                hud::par(ui, &snapshot)
            });
        });
    });
    widgets.reserve(&root);
}

fn transport(ui: &mut Ui, widgets: &mut Widgets, clock: &Clock) {
    let is_running = clock.playback == Playback::Running;
    let speed = clock.speed_name();
    ui.horizontal(|ui| {
        if Widgets::sized_button(ui, BUTTON, "Menu", false) {
            widgets.commands.set_menu(Menu::Pause);
        }
        if Widgets::sized_button(ui, BUTTON, "Restart", false) {
            widgets.commands.queue(InputAction::Restart);
        }
    });
    let run = if is_running { "Pause" } else { "Run" };
    let rows: [&[(&str, InputAction)]; 3] = [
        &[("Go", InputAction::Go), ("Hold", InputAction::Hold)],
        &[("Rewind", InputAction::Rewind), (run, InputAction::Pause)],
        &[
            ("◀", InputAction::StepBack),
            ("▶", InputAction::StepOn),
            ("-", InputAction::Slower),
            (if speed == "1×" { "+" } else { speed }, InputAction::Faster),
        ],
    ];
    for row in rows {
        let gap = ui.spacing().item_spacing.x;
        let width = 2.0 * (BUTTON.x + gap) / row.len() as f32 - gap;
        ui.horizontal(|ui| {
            for &(text, action) in row {
                let is_lit = action == InputAction::Pause && !is_running;
                if Widgets::sized_button(ui, egui::vec2(width, BUTTON.y), text, is_lit) {
                    widgets.commands.queue(action);
                }
            }
        });
    }
}
