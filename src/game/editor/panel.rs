//! The editor's bars and its panel of tools and settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{Editor, Tool, forms};
use crate::draw::atlas::Frame;
use crate::draw::palette;
use crate::game::Document;
use crate::game::command::Command;
use crate::game::engine::Scene;
use crate::game::input::Pointer;
use crate::game::navigate::Destination;
use crate::game::ui::{Surface, Widgets, heading, tint};
use crate::grid::{Layer, Size, Tile};
use crate::level::edit::{Handle, Thing};
use crate::level::{Severity, Terrain};

const PROBLEMS_SHOWN: usize = 3;

pub fn draw(
    mut surface: Surface,
    mut editor: ResMut<Editor>,
    mut document: ResMut<Document>,
    (scene, pointer): (Res<Scene>, Res<Pointer>),
) {
    let Some((mut root, mut widgets)) = surface.open() else {
        return;
    };
    egui::Panel::top("editor top").show(&mut root, |ui| {
        ui.horizontal(|ui| top_bar(ui, &mut widgets, &document))
    });
    egui::Panel::bottom("editor bottom").show(&mut root, |ui| {
        ui.horizontal(|ui| {
            let tile = pointer.hover.and_then(|point| scene.layout.locate(point));
            ui.label(format!(
                "{:<12}",
                tile.map_or(String::new(), |(_, tile)| tile.to_string())
            ));
            ui.add(
                egui::Label::new(RichText::new(editor.tool.advice()).color(tint(palette::YELLOW)))
                    .truncate(),
            );
        })
    });
    egui::Panel::left("editor tools")
        .exact_size(270.0)
        .resizable(false)
        .show(&mut root, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| {
                    tools(ui, &mut widgets, &mut editor);
                    if let Some(Handle(thing @ Thing(kind, place), _)) =
                        editor.picked(document.draft())
                    {
                        heading(ui, &format!("{kind} {place}"));
                        form(ui, "thing", |ui| {
                            forms::thing(ui, &mut document.history, thing)
                        });
                        widgets.button(ui, "Remove", Command::Delete);
                    }
                    heading(ui, "Level");
                    form(ui, "level", |ui| forms::level(ui, &mut document.history));
                })
        });
    // A drag of a number, or a name that is being typed, is undone as one step.
    if !root.input(|input| input.pointer.any_down())
        && pointer.gesture().is_none()
        && !root.ctx().text_edit_focused()
    {
        document.history.end_step();
    }
    problems(&root, &scene);
    surface.leave_to_map(&root);
}

fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    ui.push_id(name, |ui| {
        egui::Grid::new(name).num_columns(2).show(ui, rows)
    });
}

fn top_bar(ui: &mut Ui, widgets: &mut Widgets, document: &Document) {
    widgets.button(ui, "Menu", Command::Back);
    widgets.key_button(ui, "Play", Command::ToggleEditor);
    ui.separator();
    let files = [
        ("New", Command::Go(Destination::NewLevel)),
        ("Open", Command::Open),
        ("Save", Command::Save),
        ("Save as", Command::SaveAs),
    ];
    files
        .into_iter()
        .for_each(|(name, command)| widgets.button(ui, name, command));
    ui.separator();
    widgets.button(ui, "Undo", Command::Undo);
    widgets.button(ui, "Redo", Command::Redo);
    ui.separator();
    let file = document
        .path()
        .and_then(|path| path.file_name())
        .map_or("not saved as a file".into(), |name| name.to_string_lossy());
    ui.add(
        egui::Label::new(format!(
            "{file}{}",
            if document.has_changes() {
                " (changed)"
            } else {
                ""
            }
        ))
        .truncate(),
    );
}

fn tools(ui: &mut Ui, widgets: &mut Widgets, editor: &mut Editor) {
    let buttons = |ui: &mut Ui, widgets: &mut Widgets, tools: [Tool; 6]| {
        egui::Grid::new(tools[0].name())
            .min_col_width(118.0)
            .show(ui, |ui| {
                for pair in tools.chunks(2) {
                    for &tool in pair {
                        widgets.key_toggle(
                            ui,
                            &tool.name(),
                            Command::Tool(tool),
                            editor.tool == tool,
                        );
                    }
                    ui.end_row();
                }
            });
    };
    heading(ui, "Place");
    buttons(ui, widgets, Tool::PLACING);
    heading(ui, "Paint");
    buttons(ui, widgets, Tool::PAINTING);
    for row in Terrain::LETTERS.chunks(6) {
        ui.horizontal(|ui| {
            for &(letter, terrain) in row {
                let button = egui::Button::image(widgets.sprite(icon(terrain), 24.0))
                    .selected(editor.material == terrain);
                ui.spacing_mut().button_padding = egui::vec2(5.0, 4.0);
                if ui
                    .add(button)
                    .on_hover_text(format!("{} ({letter})", terrain.name()))
                    .clicked()
                {
                    editor.material = terrain;
                    editor.tool = Some(editor.tool)
                        .filter(|tool| matches!(tool, Tool::Line | Tool::Rectangle | Tool::Fill))
                        .unwrap_or(Tool::Brush);
                }
            }
        });
    }
}

fn icon(terrain: Terrain) -> Frame {
    let (ground, prop) = Frame::of_tile(&Layer::filled(Size::new(1, 1), terrain), Tile::new(0, 0));
    match terrain {
        Terrain::Start => Frame::portrait(Some(default())),
        Terrain::Cutters => Frame::Prop(crate::draw::atlas::Prop::Cutters),
        _ => prop.unwrap_or(ground),
    }
}

/// Lists what `check` would say, over the foot of the map.
fn problems(root: &Ui, scene: &Scene) {
    let map = root.available_rect_before_wrap();
    let area = egui::Area::new("problems".into())
        .pivot(egui::Align2::LEFT_BOTTOM)
        .fixed_pos(map.left_bottom() + egui::vec2(6.0, -6.0));
    if !scene.problems.is_empty() {
        area.interactable(false).show(root.ctx(), |ui| {
            ui.set_max_width((map.width() - 40.0).max(100.0));
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                for problem in scene.problems.iter().take(PROBLEMS_SHOWN) {
                    let (word, colour) = if problem.severity == Severity::Error {
                        ("error", palette::RED)
                    } else {
                        ("warning", palette::YELLOW)
                    };
                    ui.label(
                        RichText::new(format!("{word}: {}", problem.message))
                            .small()
                            .color(tint(colour)),
                    );
                }
                if scene.problems.len() > PROBLEMS_SHOWN {
                    ui.small(format!(
                        "and {} more",
                        scene.problems.len() - PROBLEMS_SHOWN
                    ));
                }
            });
        });
    }
}
