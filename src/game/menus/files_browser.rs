//! Opening and saving in a browser: the levels that it keeps, its file picker, and downloads.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use crate::game::actions::{Callback, InputAction, OnAction};
use crate::game::document::{Document, DownloadLevel, PendingSave, SaveLevel};
use crate::game::navigation::OpenFile;
use crate::game::question::Question;
use crate::game::sets::UiSystems;
use crate::game::states::{Menu, SwitchState};
use crate::game::ui::{Widgets, heading};
use crate::storage::{self, DataFolder};

const FOLDER: &str = "levels";

pub fn plugin(app: &mut App) {
    let dialogs = (
        draw_open.run_if(in_state(Menu::Open)),
        draw_save.run_if(in_state(Menu::SaveAs)),
    );
    app.add_systems(OnEnter(Menu::SaveAs), spawn_name_field)
        .add_systems(OnAction(InputAction::Confirm), save)
        .add_systems(EguiPrimaryContextPass, dialogs.in_set(UiSystems::Menus));
}

#[derive(Component)]
struct NameField {
    name: String,
    is_new: bool,
}

fn spawn_name_field(document: Res<Document>, mut commands: Commands) {
    let field = NameField {
        name: document.stem().to_owned(),
        is_new: true,
    };
    commands.spawn((field, DespawnOnExit(Menu::SaveAs)));
}

fn draw_open(mut widgets: Widgets, folder: Res<DataFolder>) {
    let kept = folder
        .path(FOLDER)
        .map_or(Vec::new(), |path| storage::list(&path));
    widgets.dialog("Open a level or a replay", 500.0, |widgets, ui| {
        ui.horizontal(|ui| {
            if Widgets::plain_button(ui, "Choose a file") {
                storage::pick_file();
                widgets.commands.set_menu(Menu::None);
            }
            widgets.button(ui, "Cancel", InputAction::Back);
            ui.weak("or drop one on the page");
        });
        heading(ui, "Kept in this browser");
        if kept.is_empty() {
            ui.weak("Nothing yet. Levels that you save are listed here.");
        }
        for path in kept {
            ui.horizontal(|ui| kept_file(ui, widgets, path));
        }
    });
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn kept_file(ui: &mut Ui, widgets: &mut Widgets, path: PathBuf) {
    let name = file_name(&path);
    if Widgets::clicked(
        ui,
        &name,
        egui::Button::new(&name).min_size(egui::vec2(300.0, 0.0)),
    ) {
        widgets.commands.set_menu(Menu::None);
        widgets.commands.trigger(OpenFile(path.clone()));
    }
    if ui.button("Download").clicked()
        && let Ok(source) = storage::read(&path)
    {
        storage::download(&name, &source.to_bytes());
    }
    if ui.button("Delete").clicked() {
        let question = Question::new("Delete it?", format!("{name} would be lost."))
            .answer("Cancel", Callback::set_menu(Menu::Open))
            .answer(
                "Delete it",
                Callback::new(move |_| _ = storage::remove(&path)),
            );
        widgets.commands.trigger(question);
    }
}

fn draw_save(mut widgets: Widgets, mut field: Single<&mut NameField>) {
    widgets.dialog("Save the level", 500.0, |widgets, ui| {
        let mut edit = egui::TextEdit::singleline(&mut field.name)
            .char_limit(60)
            .desired_width(480.0)
            .show(ui);
        if field.is_new && !ui.is_sizing_pass() {
            field.is_new = false;
            let all = egui::text::CCursorRange::select_all(&edit.galley);
            edit.state.cursor.set_char_range(Some(all));
            edit.state.store(ui.ctx(), edit.response.id);
            edit.response.request_focus();
        }
        ui.weak("Save keeps it in this browser. Download gives a file.");
        ui.horizontal(|ui| {
            widgets.button(ui, "Save it", InputAction::Confirm);
            if Widgets::plain_button(ui, "Download it") {
                widgets.commands.trigger(DownloadLevel);
            }
            widgets.button(ui, "Cancel", InputAction::Back);
        });
    });
}

fn save(
    field: Single<&NameField>,
    pending: Res<PendingSave>,
    folder: Res<DataFolder>,
    mut commands: Commands,
) {
    let name = field
        .name
        .trim()
        .trim_end_matches(".ron")
        .replace(['/', '\\'], "-");
    if !name.is_empty()
        && let Ok(path) = folder.path(&format!("{FOLDER}/{name}.ron"))
    {
        commands.set_menu(Menu::None);
        commands.trigger(SaveLevel {
            path: Some(path),
            may_replace: false,
            then: pending.0.then.clone(),
        });
    }
}
