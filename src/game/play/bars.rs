//! The bars above and below a level that is being played: its aim, its clock and its keys.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Button, Label, Layout, RichText, Ui};

use super::controls::RunsOn;
use super::hud;
use crate::draw::overlay::Layers;
use crate::draw::palette;
use crate::game::actions::InputAction;
use crate::game::sets::UiSystems;
use crate::game::simulation::{Clock, Playback, RenderSnapshot, SimRequest, ViewRequest};
use crate::game::states::{Menu, Screen, SwitchState};
use crate::game::ui::{Widgets, coloured};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::Bars).run_if(in_state(Screen::Play)),
    );
}

fn from_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

fn from_left(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), content);
}

fn draw(
    mut widgets: Widgets,
    snapshot: Res<RenderSnapshot>,
    clock: Res<Clock>,
    view: Res<ViewRequest>,
    runs_on: Res<RunsOn>,
) {
    if widgets.is_compact() {
        return;
    }
    let Some(mut root) = widgets.root("bars") else {
        return;
    };
    egui::Panel::top("aim").show(&mut root, |ui| {
        ui.add_space(2.0);
        ui.horizontal(|ui| aim(ui, &mut widgets, &snapshot));
        if let Some(hint) = hud::hint(&snapshot, widgets.pointer.is_touch) {
            ui.label(hint);
        }
    });
    egui::Panel::bottom("clock").show(&mut root, |ui| {
        ui.add_space(2.0);
        ui.horizontal(|ui| transport(ui, &mut widgets, &snapshot, &clock));
        ui.horizontal(|ui| {
            hud::counts(ui, &snapshot);
            from_right(ui, |ui| buttons(ui, &mut widgets, &snapshot, &view));
        });
        ui.horizontal(|ui| {
            // As high as a button, so that the map does not move when there are some.
            ui.set_height(23.0);
            from_right(ui, |ui| {
                ui.label(coloured(&snapshot.hover_text, palette::WHITE).small());
                from_left(ui, |ui| {
                    bottom_line(ui, &mut widgets, &snapshot, &clock, &runs_on)
                });
            });
        });
    });
    widgets.reserve(&root);
}

fn aim(ui: &mut Ui, widgets: &mut Widgets, snapshot: &RenderSnapshot) {
    if Widgets::plain_button(ui, "Menu") {
        widgets.commands.set_menu(Menu::Pause);
    }
    from_right(ui, |ui| {
        hud::par(ui, snapshot);
        hud::budgets(ui, snapshot);
        from_left(ui, |ui| hud::title(ui, snapshot));
    });
}

fn transport(ui: &mut Ui, widgets: &mut Widgets, snapshot: &RenderSnapshot, clock: &Clock) {
    let is_running = clock.playback == Playback::Running;
    let text = if is_running { "Pause" } else { "Run  " };
    widgets.key_toggle(ui, text, InputAction::Pause, !is_running);
    widgets.key_button(ui, "Rewind", InputAction::Rewind);
    widgets.key_button(ui, "Restart", InputAction::Restart);
    widgets.button(ui, "◀", InputAction::StepBack);
    widgets.button(ui, "▶", InputAction::StepOn);
    from_right(ui, |ui| {
        widgets.button(ui, "+", InputAction::Faster);
        ui.label(format!("{:^3}", clock.speed_name()));
        widgets.button(ui, "-", InputAction::Slower);
        hud::timeline(ui, widgets, snapshot, 20.0);
    });
}

fn buttons(ui: &mut Ui, widgets: &mut Widgets, snapshot: &RenderSnapshot, view: &ViewRequest) {
    widgets.key_button(ui, "Keys", InputAction::ShowKeys);
    widgets.key_button(ui, "Edit", InputAction::ToggleEditor);
    widgets.key_toggle(
        ui,
        "Overlay",
        InputAction::Overlay,
        view.layers == Layers::ALL,
    );
    if !snapshot.draft.is_puzzle() {
        widgets.key_button(ui, "Brain", InputAction::NextBrain);
    }
    widgets.key_button(ui, "Hold", InputAction::Hold);
    widgets.key_button(ui, "Go", InputAction::Go);
}

fn bottom_line(
    ui: &mut Ui,
    widgets: &mut Widgets,
    snapshot: &RenderSnapshot,
    clock: &Clock,
    runs_on: &RunsOn,
) {
    let Some(target) = snapshot.target else {
        let tips = tips(widgets, snapshot, clock).join("  ");
        ui.add(Label::new(RichText::new(tips).small()).truncate());
        return;
    };
    ui.label(coloured(format!("At {}:", target.tile), palette::YELLOW));
    hud::target_buttons(widgets, target, runs_on, |text, is_on| {
        Widgets::clicked(ui, text, Button::new(text).selected(is_on))
    });
    if Widgets::plain_button(ui, "Deselect") {
        widgets.commands.trigger(SimRequest::Deselect);
    }
}

/// What the player can do now.
fn tips(widgets: &Widgets, snapshot: &RenderSnapshot, clock: &Clock) -> Vec<String> {
    let level = &snapshot.level;
    let is_puzzle = snapshot.draft.is_puzzle();
    let has_mouse = !widgets.pointer.is_touch;
    let can_order = snapshot.selected > 0 && hud::has_left(level.orders, snapshot.spent.orders);
    let has_crates = level.has_crate_spots && hud::has_left(level.crates, snapshot.spent.crates);
    let key = |action| widgets.keymap.label(action);

    let mut tips = Vec::new();
    let mut tip = |applies: bool, text: &str| {
        if applies {
            tips.push(text.to_owned());
        }
    };
    let is_stuck = snapshot.is_over && snapshot.census.stuck > 0;
    tip(
        is_puzzle && is_stuck && has_mouse,
        &format!("Stuck? {}: rewind.", key(InputAction::Rewind)),
    );
    if has_mouse {
        tip(
            snapshot.selected == 0,
            "Click or drag a box: select.  Point at a unit: its route.",
        );
        tip(
            can_order,
            "Right-click or Ctrl+click: go and wait. With Shift: go and run on.",
        );
        tip(has_crates, "Click a marked spot: crate.");
        tip(
            is_puzzle && snapshot.census.waiting > 0,
            &format!("{}: go.", key(InputAction::Go)),
        );
        let is_paused = clock.playback != Playback::Running;
        tip(
            is_puzzle && is_paused,
            &format!("{}: run.", key(InputAction::Pause)),
        );
        tip(!is_puzzle, "Wheel: zoom. Right-drag: pan.");
    } else {
        tip(true, hud::touch_tip(snapshot));
    }
    tips
}
