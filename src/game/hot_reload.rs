//! Reloads the level when another program saves its file. The player's attempt is kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::actions::Callback;
use super::channel::{self, EventSender};
use super::document::{Document, LevelSaved};
use super::notices::Notices;
use super::question::Question;
use super::run::{RunSetup, UpdateRun};
use super::sets::FrameSystems;
use super::states::Screen;
use crate::level::Diagnostics;
use crate::storage::{self, Origin, Watch};

pub fn plugin(app: &mut App) {
    app.add_plugins(channel::plugin::<FileEvent>)
        .add_observer(handle_file_event)
        .add_observer(reload)
        .add_systems(Update, watch_open_file.in_set(FrameSystems::Request));
}

/// The file at `path` has been saved, and read again off the main thread.
#[derive(Event)]
pub struct FileEvent {
    path: PathBuf,
    result: Result<Document, Diagnostics>,
}

impl FileEvent {
    pub fn read(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            result: Document::open(Origin::File(path.to_owned())),
        }
    }
}

#[derive(Event, Clone)]
struct Reload(Document);

fn watch_open_file(
    document: Res<Document>,
    sender: Res<EventSender<FileEvent>>,
    mut watched: Local<Option<(PathBuf, Watch)>>,
) {
    if watched.as_ref().map(|(path, _)| path.as_path()) == document.path() {
        return;
    }
    *watched = document.path().map(|path| {
        let sender = sender.clone();
        let changed = path.to_owned();
        let watch = storage::watch(path, move || sender.send(FileEvent::read(&changed)));
        (path.to_owned(), watch)
    });
}

fn handle_file_event(
    event: On<FileEvent>,
    document: Res<Document>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if document.path() != Some(&event.path) {
        return;
    }
    let newer = match &event.result {
        Ok(newer) => newer,
        Err(error) => {
            // The editor may save a level with mistakes, and lists those itself.
            if !storage::read(&event.path).is_ok_and(|there| document.was_saved_as(&there)) {
                notices.show_error(error);
            }
            return;
        }
    };
    debug!("file changed");
    notices.error = None;
    if newer.has_same_file_as(&document) {
        return;
    }
    let reload = Reload(newer.clone());
    if document.has_changes() {
        let text = "Another program has saved this level, and you have unsaved changes here.";
        let question = Question::new("The file has changed", text)
            .dismiss("Keep my changes")
            .answer("Load the file", Callback::trigger(reload));
        commands.trigger(question);
    } else {
        commands.trigger(reload);
    }
}

fn reload(
    event: On<Reload>,
    mut document: ResMut<Document>,
    mut setup: ResMut<RunSetup>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    if event.0.draft() != document.draft() {
        setup.sandbox = None;
    }
    *document = event.0.clone();
    if **screen == Screen::Play {
        commands.trigger(UpdateRun);
    }
    commands.trigger(LevelSaved);
}
