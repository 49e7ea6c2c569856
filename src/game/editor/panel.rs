//! The editor's bars and its panel of tools and settings.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Button, Label, Ui};

use super::forms;
use super::text_view::TextView;
use super::tools::{Tool, Toolbox};
use crate::draw::atlas::{Frame, Prop};
use crate::draw::palette;
use crate::game::actions::InputAction;
use crate::game::document::{Document, DownloadLevel};
use crate::game::sets::UiSystems;
use crate::game::share::COPY_LABEL;
use crate::game::simulation::RenderSnapshot;
use crate::game::states::{Menu, Screen, SwitchState};
use crate::game::ui::{Widgets, coloured, heading};
use crate::grid::{Layer, Size, Tile};
use crate::level::edit::{Handle, Thing};
use crate::level::{Severity, Terrain};
use crate::storage;

const PROBLEMS_SHOWN: usize = 3;

pub fn plugin(app: &mut App) {
    let has_tools = || |text_view: Res<TextView>| !text_view.is_open;
    let systems = (
        draw_bars.in_set(UiSystems::Bars),
        draw_tools.in_set(UiSystems::SidePanels).run_if(has_tools()),
        draw_problems.in_set(UiSystems::OverMap).run_if(has_tools()),
        end_undo_step.in_set(UiSystems::End),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        systems.run_if(in_state(Screen::Editor)),
    );
}

fn draw_bars(
    mut widgets: Widgets,
    mut toolbox: ResMut<Toolbox>,
    document: Res<Document>,
    snapshot: Res<RenderSnapshot>,
    text_view: Res<TextView>,
) {
    let Some(mut root) = widgets.root("editor bars") else {
        return;
    };
    egui::Panel::top("editor top").show(&mut root, |ui| {
        ui.horizontal(|ui| top_bar(ui, &mut widgets, &document, text_view.is_open));
    });
    egui::Panel::bottom("editor bottom").show(&mut root, |ui| {
        ui.horizontal(|ui| {
            if widgets.pointer.is_touch {
                let Toolbox {
                    swaps_buttons,
                    holds_shift,
                    ..
                } = &mut *toolbox;
                for (text, is_on) in [("Right-click", swaps_buttons), ("Shift", holds_shift)] {
                    if Widgets::clicked(ui, text, Button::new(text).selected(*is_on)) {
                        *is_on = !*is_on;
                    }
                }
            } else {
                let hovered = widgets
                    .pointer
                    .hover
                    .and_then(|point| snapshot.layout.locate(point));
                let tile = hovered.map_or(String::new(), |(_, tile)| tile.to_string());
                ui.label(format!("{tile:<12}"));
            }
            ui.add(Label::new(coloured(toolbox.tool.tip(), palette::YELLOW)).truncate());
        });
    });
    widgets.reserve(&root);
}

fn top_bar(ui: &mut Ui, widgets: &mut Widgets, document: &Document, shows_text: bool) {
    if Widgets::plain_button(ui, "Menu") {
        widgets.commands.set_menu(Menu::Pause);
    }
    widgets.key_button(ui, "Play", InputAction::ToggleEditor);
    widgets.key_button(ui, "Test", InputAction::Test);
    widgets.key_toggle(ui, "Text", InputAction::TextView, shows_text);
    ui.separator();
    if !widgets.is_compact() {
        widgets.button(ui, "New", InputAction::NewLevel);
        widgets.button(ui, "Open", InputAction::Open);
    }
    widgets.button(ui, "Save", InputAction::Save);
    widgets.button(ui, "Save as", InputAction::SaveAs);
    if storage::IS_BROWSER && Widgets::plain_button(ui, "Download") {
        widgets.commands.trigger(DownloadLevel);
    }
    if !widgets.is_compact() {
        widgets.button(ui, COPY_LABEL, InputAction::Share);
    }
    ui.separator();
    widgets.button(ui, "Undo", InputAction::Undo);
    widgets.button(ui, "Redo", InputAction::Redo);
    ui.separator();
    let mut status = match document.path().and_then(|path| path.file_name()) {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "not saved".to_owned(),
    };
    if document.has_changes() {
        status += " (changed)";
    }
    ui.add(Label::new(status).truncate());
}

fn draw_tools(mut widgets: Widgets, mut toolbox: ResMut<Toolbox>, mut document: ResMut<Document>) {
    let Some(mut root) = widgets.root("editor tools") else {
        return;
    };
    let panel = egui::Panel::left("tools")
        .exact_size(270.0)
        .resizable(false);
    panel.show(&mut root, |ui| {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                heading(ui, "Place");
                tool_buttons(ui, &mut widgets, Tool::PLACING, toolbox.tool);
                heading(ui, "Paint");
                tool_buttons(ui, &mut widgets, Tool::PAINTING, toolbox.tool);
                materials(ui, &widgets, &mut toolbox);
                if document.broken_text().is_some() {
                    ui.label(coloured(
                        "The text has an error. Mend it, or undo it.",
                        palette::RED,
                    ));
                    return;
                }
                if let Some(Handle(thing @ Thing(kind, index), _)) =
                    toolbox.picked(document.draft())
                {
                    heading(ui, &format!("{kind} {index}"));
                    form(ui, "thing", |ui| {
                        forms::thing(ui, &mut document.history, thing)
                    });
                    widgets.button(ui, "Remove", InputAction::Delete);
                }
                heading(ui, "Level");
                form(ui, "level", |ui| forms::level(ui, &mut document.history));
            });
    });
    widgets.reserve(&root);
}

/// A drag of a number, or a name that is being typed, is undone as one step.
fn end_undo_step(mut widgets: Widgets, mut document: ResMut<Document>) {
    if let Some(root) = widgets.root("undo")
        && !root.input(|input| input.pointer.any_down())
        && !root.ctx().text_edit_focused()
        && widgets.pointer.gesture().is_none()
    {
        document.history.end_step();
    }
}

fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    ui.push_id(name, |ui| {
        egui::Grid::new(name).num_columns(2).show(ui, rows)
    });
}

fn tool_buttons(
    ui: &mut Ui,
    widgets: &mut Widgets,
    tools: [(Tool, InputAction); 6],
    current: Tool,
) {
    egui::Grid::new(tools[0].1)
        .min_col_width(118.0)
        .show(ui, |ui| {
            for pair in tools.chunks(2) {
                for &(tool, action) in pair {
                    widgets.key_toggle(ui, &tool.name(), action, tool == current);
                }
                ui.end_row();
            }
        });
}

fn materials(ui: &mut Ui, widgets: &Widgets, toolbox: &mut Toolbox) {
    for row in Terrain::LETTERS.chunks(6) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(5.0, 4.0);
            for &(letter, terrain) in row {
                let image = widgets.sprite(icon(terrain), 24.0);
                let button = ui.add(Button::image(image).selected(toolbox.material == terrain));
                if button
                    .on_hover_text(format!("{} ({letter})", terrain.name()))
                    .clicked()
                {
                    toolbox.pick_material(terrain);
                }
            }
        });
    }
}

fn icon(terrain: Terrain) -> Frame {
    let (ground, prop) = Frame::of_tile(&Layer::filled(Size::new(1, 1), terrain), Tile::new(0, 0));
    match terrain {
        Terrain::Start => Frame::portrait(Some(default())),
        Terrain::Cutters => Frame::Prop(Prop::Cutters),
        _ => prop.unwrap_or(ground),
    }
}

/// Lists what `check` would say, over the foot of the map.
fn draw_problems(mut widgets: Widgets, snapshot: Res<RenderSnapshot>) {
    let problems = &snapshot.problems;
    if problems.is_empty() {
        return;
    }
    let Some(root) = widgets.root("problems") else {
        return;
    };
    let map = root.max_rect();
    let area = egui::Area::new("problems".into())
        .pivot(egui::Align2::LEFT_BOTTOM)
        .fixed_pos(map.left_bottom() + egui::vec2(6.0, -6.0))
        .interactable(false);
    area.show(root.ctx(), |ui| {
        ui.set_max_width((map.width() - 40.0).max(100.0));
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            for problem in problems.iter().take(PROBLEMS_SHOWN) {
                let (word, colour) = match problem.severity {
                    Severity::Error => ("error", palette::RED),
                    Severity::Warning => ("warning", palette::YELLOW),
                };
                ui.label(coloured(format!("{word}: {}", problem.message), colour).small());
            }
            if problems.len() > PROBLEMS_SHOWN {
                ui.small(format!("and {} more", problems.len() - PROBLEMS_SHOWN));
            }
        });
    });
}
