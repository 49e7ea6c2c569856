//! Choosing a file to open, or a name to save under, on a desktop.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog};

use crate::game::document::{Document, PendingSave, SaveLevel};
use crate::game::navigation::OpenFile;
use crate::game::sets::UiSystems;
use crate::game::states::{Menu, SwitchState};
use crate::storage::{self, DataFolder};

const FILTER: &str = "Levels and replays";

pub fn plugin(app: &mut App) {
    for menu in [Menu::Open, Menu::SaveAs] {
        app.add_systems(OnEnter(menu), spawn_dialog);
    }
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Menus));
}

#[derive(Component)]
struct FileBrowser {
    dialog: FileDialog,
    /// The key press that opened it must not reach it too, so it is not drawn on its first frame.
    is_new: bool,
}

fn spawn_dialog(
    menu: Res<State<Menu>>,
    document: Res<Document>,
    folder: Res<DataFolder>,
    mut commands: Commands,
) {
    let beside = storage::absolute(document.path().unwrap_or(Path::new("level")));
    let mut dialog = FileDialog::new()
        .initial_directory(beside.parent().unwrap_or(&beside).to_owned())
        .default_file_name(&format!("{}.ron", document.stem()))
        .add_file_filter_extensions(FILTER, vec!["ron", "RON"])
        .default_file_filter(FILTER)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([760.0, 440.0])
        .show_pinned_folders(false)
        .show_devices(false)
        .load_via_thread(false);
    if **menu == Menu::SaveAs {
        dialog = dialog.title("Save the level");
        dialog.save_file();
    } else {
        if let Ok(replays) = folder.path("replays")
            && storage::exists(&replays)
        {
            dialog = dialog.add_quick_access("Game", |links| links.add_path("Replays", replays));
        }
        dialog = dialog.title("Open a level or a replay");
        dialog.pick_file();
    }
    commands.spawn((
        FileBrowser {
            dialog,
            is_new: true,
        },
        DespawnOnExit(**menu),
    ));
}

fn draw(
    mut browser: Single<&mut FileBrowser>,
    mut contexts: EguiContexts,
    menu: Res<State<Menu>>,
    pending: Res<PendingSave>,
    mut commands: Commands,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    if std::mem::take(&mut browser.is_new) {
        return ctx.request_repaint();
    }
    browser.dialog.update(ctx);
    if *browser.dialog.state() == DialogState::Cancelled {
        commands.set_menu(Menu::None);
    }
    let Some(path) = browser.dialog.take_picked() else {
        return;
    };
    commands.set_menu(Menu::None);
    if **menu == Menu::Open {
        return commands.trigger(OpenFile(path));
    }
    let with_ending = with_ending(&path);
    commands.trigger(SaveLevel {
        // The dialog has asked about replacing the name as it was typed.
        may_replace: with_ending == path,
        path: Some(with_ending),
        then: pending.0.then.clone(),
    });
}

fn with_ending(path: &Path) -> PathBuf {
    if path.extension().is_none() && !storage::exists(path) {
        path.with_extension("ron")
    } else {
        path.to_owned()
    }
}
