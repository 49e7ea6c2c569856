//! Saving the level, without ever losing what is in a file unasked.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Document;
use crate::game::actions::{Callback, InputAction, OnAction, trigger};
use crate::game::notices::Notices;
use crate::game::question::Question;
use crate::game::states::{Menu, SwitchState};
use crate::storage::{self, DataFolder};

pub fn plugin(app: &mut App) {
    app.init_resource::<PendingSave>()
        .add_observer(save)
        .add_observer(choose_file)
        .add_observer(download)
        .add_systems(OnAction(InputAction::Save), trigger(SaveLevel::default()))
        .add_systems(
            OnAction(InputAction::SaveAs),
            trigger(ChooseFile(default())),
        );
}

/// Trigger one to save the document.
#[derive(Event, Clone, Default)]
pub struct SaveLevel {
    /// By default, its own file.
    pub path: Option<PathBuf>,
    /// Whether the player has agreed to lose what is in the file.
    pub may_replace: bool,
    /// What to do once it is saved.
    pub then: Option<Callback>,
}

impl SaveLevel {
    pub fn and_then(callback: Callback) -> Self {
        Self {
            then: Some(callback),
            ..default()
        }
    }
}

/// Triggered when the open level has been saved, here or by another program.
#[derive(Event)]
pub struct LevelSaved;

/// The save for which [`Menu::SaveAs`] is choosing a file.
#[derive(Resource, Default)]
pub struct PendingSave(pub SaveLevel);

/// In a browser, trigger one to save the level as a download.
#[derive(Event)]
pub struct DownloadLevel;

fn download(
    _: On<DownloadLevel>,
    document: Res<Document>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    let bytes = match document.broken_text() {
        Some(typed) => typed.to_bytes(),
        None => document.to_source().0.to_bytes(),
    };
    match folder.export("levels", document.stem(), ".ron", &bytes) {
        Ok(message) => notices.tell(message),
        Err(error) => notices.warn(format!("Cannot download the level: {error}")),
    }
}

#[derive(Event, Clone)]
struct ChooseFile(SaveLevel);

fn choose_file(event: On<ChooseFile>, mut pending: ResMut<PendingSave>, mut commands: Commands) {
    pending.0 = event.0.clone();
    commands.set_menu(Menu::SaveAs);
}

fn save(
    event: On<SaveLevel>,
    mut document: ResMut<Document>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if document.broken_text().is_some() {
        return notices.warn("Not saved: the text has an error. Mend it, or undo it.");
    }
    let Some(path) = event.path.as_deref().or(document.path()).map(PathBuf::from) else {
        return commands.trigger(ChooseFile(event.clone()));
    };
    let (source, keeps_layout) = document.to_source();
    if !event.may_replace && storage::exists(&path) {
        let replace = Callback::trigger(SaveLevel {
            path: Some(path.clone()),
            may_replace: true,
            then: event.then.clone(),
        });
        if !storage::read(&path).is_ok_and(|there| document.was_saved_as(&there)) {
            let text = format!("What is now in {} would be lost.", storage::describe(&path));
            let question = Question::new("Replace the file?", text);
            return commands.trigger(question.dismiss("Cancel").answer("Replace it", replace));
        }
        if !keeps_layout {
            let text = "These changes cannot be fitted into the file's text. \
                        The level can be saved in standard form, without its comments.";
            let question = Question::new("Save without comments?", text)
                .answer("Save as", Callback::trigger(ChooseFile(event.clone())))
                .answer("Replace it", replace);
            return commands.trigger(question.dismiss("Cancel"));
        }
    }
    let place = storage::describe(&path);
    if let Err(error) = storage::write(&path, &source.to_bytes()) {
        return notices.warn(format!("Cannot save {place}: {error}"));
    }
    document.mark_saved(&path, source);
    notices.error = None;
    if keeps_layout {
        notices.tell(format!("Saved {place}"));
    } else {
        notices.warn(format!(
            "Saved {place} in standard form: the changes did not fit its comments and layout."
        ));
    }
    match event.then.clone() {
        Some(callback) => commands.queue(callback),
        None => commands.trigger(LevelSaved),
    }
}
