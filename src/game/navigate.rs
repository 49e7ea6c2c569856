//! Going from screen to screen and from level to level.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::clock::Motion;
use super::command::Command;
use super::engine::{Cue, Engine, Gaze, Script};
use super::notices::Notices;
use super::play::{Attempt, Show};
use super::ui::{Dialog, SidePanel};
use super::view::Viewpoint;
use super::{Document, Opening, Screen, Step};
use crate::brain::Brain;
use crate::draw::far::Colouring;
use crate::draw::overlay::Layers;
use crate::grid::Size;
use crate::level::builtin::{Builtin, Shelf};
use crate::level::generate::{Kind, generate};
use crate::level::{Crowd, Diagnostics, Draft, from_ron};
use crate::storage::Origin;

pub fn plugin(app: &mut App) {
    let (engine, scene) = Engine::start(Script {
        draft: Document::blank().draft().clone(),
        ..default()
    });
    app.insert_resource(engine)
        .insert_resource(scene)
        .insert_resource(Document::blank());
    app.add_systems(Startup, begin)
        .add_systems(Update, (navigate, name_window).chain().in_set(Step::Obey));
}

/// Somewhere to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Title,
    Select,
    Level(Origin),
    /// A replay, to be watched on the level that is open.
    Replay(PathBuf),
    NewLevel,
    Quit,
}

impl Destination {
    pub fn of_file(path: PathBuf) -> Self {
        if path.to_string_lossy().ends_with(".replay.ron") {
            Self::Replay(path)
        } else {
            Self::Level(Origin::File(path))
        }
    }
}

impl From<Builtin> for Destination {
    fn from(level: Builtin) -> Self {
        Self::Level(Origin::Builtin(level))
    }
}

#[derive(SystemParam)]
struct Navigator<'w> {
    show: Show<'w>,
    screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    view: ResMut<'w, Viewpoint>,
    gaze: ResMut<'w, Gaze>,
    panel: ResMut<'w, SidePanel>,
    notices: ResMut<'w, Notices>,
    exit: MessageWriter<'w, AppExit>,
}

impl Navigator<'_> {
    fn go(&mut self, destination: &Destination) -> Result<(), Diagnostics> {
        match destination {
            Destination::Title => self.menu(Screen::Title),
            Destination::Select => self.menu(Screen::Select),
            Destination::NewLevel => self.enter(Document::blank(), Screen::Edit),
            Destination::Quit => _ = self.exit.write(AppExit::Success),
            Destination::Level(origin) => {
                let document = Document::read(origin.clone())?;
                let is_edited = **self.screen == Screen::Edit || document.check().is_err();
                self.enter(
                    document,
                    if is_edited {
                        Screen::Edit
                    } else {
                        Screen::Play
                    },
                );
            }
            Destination::Replay(path) if **self.screen == Screen::Play => self
                .show
                .watch(from_ron(&crate::storage::files::read(path)?)?),
            Destination::Replay(_) => self
                .notices
                .warn("Open the level first, and then its replay."),
        }
        Ok(())
    }

    fn reset(&mut self, document: Document, screen: Screen) {
        (*self.show.document, *self.show.attempt, *self.view) =
            (document, Attempt::default(), self.view.refitted());
        *self.gaze = Gaze {
            layers: Layers::PLAIN,
            ..default()
        };
        self.notices.diagnostic = None;
        self.show.clock.reset_speed();
        self.next.set(screen);
    }

    fn enter(&mut self, document: Document, screen: Screen) {
        let is_showcase = matches!(
            document.origin,
            Some(Origin::Builtin(Builtin {
                shelf: Shelf::Showcase,
                ..
            }))
        );
        self.panel.is_open = !document.draft().is_puzzle();
        let draft = document.draft();
        // With one brain, colouring by brain would say nothing.
        let is_mixed = draft.crowds.iter().any(|crowd| crowd.brain.is_some())
            || draft
                .prisoners
                .iter()
                .any(|prisoner| prisoner.brain.is_some());
        self.reset(document, screen);
        self.gaze.colouring = if is_mixed {
            Colouring::Brain
        } else {
            Colouring::Destination
        };
        self.show.clock.motion = if is_showcase && screen == Screen::Play {
            Motion::Running
        } else {
            Motion::Paused
        };
        self.show.restart();
    }

    fn menu(&mut self, screen: Screen) {
        if matches!(**self.screen, Screen::Play | Screen::Edit) {
            self.show_backdrop(screen);
        }
        self.next.set(screen);
    }

    fn show_backdrop(&mut self, screen: Screen) {
        self.reset(Document::blank(), screen);
        self.show.clock.motion = Motion::Running;
        self.show.engine.cue(Cue::Load(Script {
            draft: backdrop().into(),
            ..default()
        }));
    }
}

/// The crowd behind the menus.
fn backdrop() -> Draft {
    let prison = generate(Kind::Prison, Size::new(80, 46), 1, 3).unwrap_or_default();
    let crowd = |(brain, count)| Crowd {
        count,
        brain: Some(brain),
        to: Some(prison.size().area()),
        ..default()
    };
    let crowds = [
        (Brain::Veteran, 90),
        (Brain::Bfs, 30),
        (Brain::AStar, 20),
        (Brain::Scan, 30),
        (Brain::Classic, 10),
    ]
    .map(crowd)
    .into();
    Draft {
        crowds,
        endless: true,
        ..prison
    }
}

fn begin(mut navigator: Navigator, opening: Option<ResMut<Opening>>) {
    let Some(mut opening) = opening else {
        return navigator.show_backdrop(Screen::Title);
    };
    navigator.enter(
        std::mem::replace(&mut opening.document, Document::blank()),
        Screen::Play,
    );
    if let Some(replay) = opening.replay.take() {
        navigator.show.watch(replay);
    }
    if opening.runs {
        navigator.show.clock.motion = Motion::Running;
    }
    if opening.overlay {
        (navigator.gaze.layers, navigator.panel.is_open) = (Layers::ALL, true);
    }
    if opening.tick.is_some() || opening.screenshot.is_some() {
        navigator.show.clock.motion = Motion::Paused;
        navigator
            .show
            .engine
            .cue(Cue::Seek(opening.tick.unwrap_or(0)));
    }
}

fn navigate(
    mut commands: MessageReader<Command>,
    mut navigator: Navigator,
    mut dialog: ResMut<Dialog>,
) {
    for command in commands.read() {
        let destination = match command {
            Command::Go(destination)
                if navigator.show.document.has_changes()
                    && !matches!(destination, Destination::Replay(_)) =>
            {
                *dialog = Dialog::Unsaved(destination.clone());
                continue;
            }
            Command::Go(destination) | Command::Abandon(destination) => destination,
            Command::Back if dialog.is_open() => {
                *dialog = Dialog::None;
                continue;
            }
            Command::Back => match **navigator.screen {
                Screen::Title => continue,
                Screen::Select => &Destination::Title,
                Screen::Play | Screen::Edit => {
                    if !std::mem::take(&mut navigator.show.attempt.shows_result)
                        && navigator.notices.diagnostic.take().is_none()
                    {
                        *dialog = Dialog::Menu;
                    }
                    continue;
                }
            },
            _ => continue,
        };
        *dialog = Dialog::None;
        if let Err(why) = navigator.go(destination) {
            navigator.notices.diagnostic = Some(why.to_string());
        }
    }
}

fn name_window(
    document: Res<Document>,
    screen: Res<State<Screen>>,
    mut window: Single<&mut Window>,
) {
    let title = match **screen {
        Screen::Title | Screen::Select => "One Brain Cell".to_owned(),
        Screen::Play | Screen::Edit => {
            format!(
                "{}{} - One Brain Cell",
                document.stem(),
                if document.has_changes() { " *" } else { "" }
            )
        }
    };
    if window.title != title {
        window.title = title;
    }
}
