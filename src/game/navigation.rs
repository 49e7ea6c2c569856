//! Going from screen to screen and from level to level.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::{Callback, InputAction, OnAction, trigger};
use super::camera::MapView;
use super::channel::{self, EventSender};
use super::document::{Document, SaveLevel};
use super::input::InputEvent;
use super::notices::Notices;
use super::question::Question;
use super::run::{RunSetup, StartRun};
use super::simulation::{Clock, Playback, ViewRequest};
use super::states::{Menu, Screen, SwitchState};
use crate::draw::far::Colouring;
use crate::draw::overlay::Layers;
use crate::level::builtin::Shelf;
use crate::level::{Diagnostics, Draft, Source, from_ron};
use crate::sim::Replay;
use crate::storage::{self, Incoming, Origin};

pub fn plugin(app: &mut App) {
    app.add_plugins(channel::plugin::<Incoming>)
        .add_observer(ask_about_unsaved_work)
        .add_observer(go)
        .add_observer(show_level)
        .add_observer(open_file)
        .add_observer(handle_window_event)
        .add_observer(handle_incoming)
        .add_systems(OnAction(InputAction::NewLevel), trigger(Navigate::NewLevel))
        .add_systems(OnAction(InputAction::Quit), trigger(Navigate::Quit));
}

/// Starts taking Ctrl-C on a desktop, and files and links in a browser.
pub fn listen_to_platform(sender: Res<EventSender<Incoming>>) {
    let sender = sender.clone();
    storage::listen(move |incoming| sender.send(incoming));
}

/// Trigger one to go there, after a question about any unsaved work.
#[derive(Event, Clone)]
pub enum Navigate {
    Title,
    Levels,
    /// A level that has yet to be read.
    Level(Origin),
    Document(Box<Document>, Option<Replay>),
    NewLevel,
    Quit,
}

impl Navigate {
    /// The level in a share code or a link, with its attempt if it has one.
    pub fn to_code(text: &str) -> Result<Self, Diagnostics> {
        let origin = Origin::from_code(text)?;
        let replay = origin
            .proof()
            .map(|source| from_ron(&source?))
            .transpose()?;
        Ok(Self::Document(Box::new(Document::read(origin)?), replay))
    }
}

/// Goes there whatever is unsaved.
#[derive(Event, Clone)]
struct Go(Navigate);

/// Makes `document` the open level, and shows it on `screen`.
#[derive(Event, Clone)]
pub struct ShowLevel {
    pub document: Document,
    pub screen: Screen,
    pub replay: Option<Replay>,
}

/// Triggered when another level has been opened, to be shown on this screen.
#[derive(Event)]
pub struct LevelShown(pub Screen);

/// Trigger one to open a level, or to watch a replay on the level that is open.
#[derive(Event)]
pub struct OpenFile(pub PathBuf);

fn ask_about_unsaved_work(event: On<Navigate>, document: Res<Document>, mut commands: Commands) {
    let go = Go(event.clone());
    if !document.has_changes() {
        return commands.trigger(go);
    }
    let go = Callback::trigger(go);
    let question = Question::new(
        "Save your changes?",
        "This level has changes that are not saved.",
    )
    .answer("Save", Callback::trigger(SaveLevel::and_then(go.clone())))
    .answer("Discard them", go)
    .dismiss("Cancel");
    commands.trigger(question);
}

fn go(
    event: On<Go>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    commands.set_menu(Menu::None);
    let mut replay = None;
    let (document, next) = match event.0.clone() {
        Navigate::Quit if !storage::IS_BROWSER => {
            // Whatever was unsaved has been let go, so no recovery copy is kept of it.
            commands.insert_resource(Document::blank());
            commands.write_message(AppExit::Success);
            return;
        }
        Navigate::Title | Navigate::Quit => (Document::blank(), Screen::Title),
        Navigate::Levels => (Document::blank(), Screen::Levels),
        Navigate::NewLevel => (Document::blank(), Screen::Editor),
        Navigate::Level(origin) => match Document::read(origin) {
            Ok(document) => with_screen(document, **screen),
            Err(error) => return notices.show_error(error),
        },
        Navigate::Document(document, attempt) => {
            replay = attempt;
            with_screen(*document, **screen)
        }
    };
    if !matches!(document.origin(), Some(Origin::Shared(_))) {
        storage::forget_link();
    }
    if screen.has_level() || next.has_level() {
        commands.trigger(ShowLevel {
            document,
            screen: next,
            replay,
        });
    } else {
        commands.set_screen(next);
    }
}

/// A level opens in the editor if it has mistakes, or if it is opened from there.
fn with_screen(document: Document, current: Screen) -> (Document, Screen) {
    let is_shared = matches!(document.origin(), Some(Origin::Shared(_)));
    if (current == Screen::Editor && !is_shared) || document.check().is_err() {
        (document, Screen::Editor)
    } else {
        (document, Screen::Play)
    }
}

fn show_level(
    event: On<ShowLevel>,
    mut view: ResMut<MapView>,
    mut request: ResMut<ViewRequest>,
    mut clock: ResMut<Clock>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let document = &event.document;
    debug!("level shown {}", document.stem());
    view.fit();
    *request = ViewRequest {
        layers: Layers::PLAIN,
        colouring: first_colouring(document.draft(), event.screen),
        ..default()
    };
    notices.error = None;
    let is_showcase =
        matches!(document.origin(), Some(Origin::Builtin(level)) if level.shelf == Shelf::Showcase);
    clock.reset_speed();
    clock.playback = if is_showcase {
        Playback::Running
    } else {
        Playback::Paused
    };

    commands.insert_resource(document.clone());
    commands.insert_resource(RunSetup::default());
    commands.set_screen(event.screen);
    commands.trigger(StartRun {
        replay: event.replay.clone(),
    });
    commands.trigger(LevelShown(event.screen));
}

/// With one brain and one crowd, colouring by jumpsuit would say nothing.
fn first_colouring(draft: &Draft, screen: Screen) -> Colouring {
    let has_several_brains = draft.crowds.iter().any(|crowd| crowd.brain.is_some())
        || draft
            .prisoners
            .iter()
            .any(|prisoner| prisoner.brain.is_some());
    if has_several_brains || draft.crowds.len() > 1 || !screen.has_level() {
        Colouring::Suit
    } else {
        Colouring::Destination
    }
}

/// A browser names a second download `a.replay (1).ron`.
fn is_replay(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().contains(".replay")
}

fn open_file(event: On<OpenFile>, mut commands: Commands) {
    let path = &event.0;
    if is_replay(path) {
        commands.run_system_cached_with(watch_replay, storage::read(path));
    } else {
        commands.trigger(Navigate::Level(Origin::File(path.clone())));
    }
}

fn watch_replay(
    In(source): In<Result<Source, Diagnostics>>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if **screen != Screen::Play {
        return notices.warn("Play the level first, and then open its replay.");
    }
    match source.and_then(|source| from_ron(&source)) {
        Ok(replay) => commands.trigger(StartRun {
            replay: Some(replay),
        }),
        Err(error) => notices.show_error(error),
    }
}

fn handle_window_event(event: On<InputEvent>, mut commands: Commands) {
    match &**event {
        WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
            commands.trigger(OpenFile(path_buf.clone()));
        }
        WindowEvent::WindowCloseRequested(_) => commands.trigger(Navigate::Quit),
        _ => {}
    }
}

fn handle_incoming(event: On<Incoming>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let destination = match event.clone() {
        Incoming::Interrupt => Ok(Navigate::Quit),
        Incoming::Link(link) => Navigate::to_code(&link),
        Incoming::File(Ok(source)) if is_replay(Path::new(source.name())) => {
            commands.set_menu(Menu::None);
            return commands.run_system_cached_with(watch_replay, Ok(source));
        }
        Incoming::File(source) => source.and_then(|source| {
            let stem = Origin::File(source.name().into()).stem();
            Ok(Navigate::Document(
                Box::new(Document::from_source(source, stem)?),
                None,
            ))
        }),
    };
    match destination {
        Ok(destination) => commands.trigger(destination),
        Err(error) => notices.show_error(error),
    }
}
