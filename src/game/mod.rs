//! The window: screens, input, the view of the map, and the editor.
//!
//! A frame goes one way, in the order of `Step`. Events become commands, commands become cues for
//! the simulation's thread, that answers with a scene, and the view and the panels draw the scene.

mod clock;
mod command;
mod document;
mod editor;
mod engine;
mod idle;
mod input;
mod navigate;
mod notices;
mod outside;
mod play;
mod progress;
mod screenshot;
#[cfg(feature = "sound")]
mod sound;
mod ui;
mod view;

use std::panic;
use std::path::PathBuf;

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::EguiPlugin;

pub use document::Document;

use crate::sim::Replay;

/// A level to open at once, in place of the title screen.
#[derive(Resource)]
pub struct Opening {
    /// The level.
    pub document: Document,
    /// A replay to watch on it.
    pub replay: Option<Replay>,
    /// Whether every layer of the overlay is on.
    pub overlay: bool,
    /// Whether the clock runs at once, as it does for a showcase or a replay in any case.
    pub runs: bool,
    /// The tick to start at, paused.
    pub tick: Option<u32>,
    /// Where to save a picture of the window, before quitting.
    pub screenshot: Option<PathBuf>,
}

impl Opening {
    /// The level, as it opens from the menu.
    pub fn of(document: Document) -> Self {
        Self {
            document,
            replay: None,
            overlay: false,
            runs: false,
            tick: None,
            screenshot: None,
        }
    }
}

/// Why the game did not do what it was started for.
#[derive(Debug)]
pub enum Trouble {
    /// There is no display, or no graphics adapter.
    NoWindow(String),
    /// The picture could not be saved.
    Screenshot(String),
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Select,
    Play,
    Edit,
}

/// The parts of a frame, in order. The panels are drawn after them all.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Events become commands.
    Listen,
    /// Commands are carried out, or become cues.
    Obey,
    /// The clock and the camera say what is wanted of the simulation.
    Aim,
    /// The request goes out, and a scene comes back.
    Simulate,
    /// The scene becomes tiles, sprites and meshes.
    Draw,
}

/// Runs the game until its window is closed.
pub fn run(opening: Option<Opening>) -> Result<(), Trouble> {
    let mut app = app(opening)?;
    let failure = app.world().resource::<screenshot::Failure>().clone();
    app.run();
    failure
        .0
        .get()
        .map_or(Ok(()), |why| Err(Trouble::Screenshot(why.clone())))
}

/// The game, ready to run, for whoever wants to add systems of their own.
pub fn app(opening: Option<Opening>) -> Result<App, Trouble> {
    let mut app = bare_window()?;
    app.insert_state(if opening.is_some() {
        Screen::Play
    } else {
        Screen::Title
    });
    if let Some(opening) = opening {
        app.insert_resource(opening);
    }
    app.configure_sets(
        Update,
        (
            Step::Listen,
            Step::Obey,
            Step::Aim,
            Step::Simulate,
            Step::Draw,
        )
            .chain(),
    );
    app.add_plugins((TilemapPlugin, EguiPlugin::default()));
    app.add_plugins((
        notices::plugin,
        progress::plugin,
        outside::plugin,
        input::plugin,
        clock::plugin,
        engine::plugin,
    ));
    app.add_plugins((
        screenshot::plugin,
        navigate::plugin,
        document::plugin,
        play::plugin,
        editor::plugin,
    ));
    app.add_plugins((view::plugin, ui::plugin, idle::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    Ok(app)
}

/// Bevy with a window and nothing in it.
fn bare_window() -> Result<App, Trouble> {
    let build = || {
        let window = Window {
            title: "One Brain Cell".to_owned(),
            name: Some("braincell".to_owned()),
            ..default()
        };
        let plugins = DefaultPlugins
            // Closing the window and Ctrl-C both go by way of the question about unsaved work.
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: false,
                ..default()
            })
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PanicHandlerPlugin>()
            .set(ImagePlugin::default_nearest())
            // There are only four pipelines, and so no frame is ever drawn with a part missing.
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(LogPlugin {
                level: Level::ERROR,
                filter: "wgpu=off".to_owned(),
                ..default()
            });
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    };
    // Bevy has no way but a panic to say that there is no display or no adapter.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(build);
    panic::set_hook(hook);
    built.map_err(|panic| {
        let said = panic
            .downcast_ref::<String>()
            .map_or_else(|| panic.downcast_ref::<&str>().copied(), |said| Some(said));
        Trouble::NoWindow(match said.unwrap_or_default() {
            said if said.contains("event loop") => "there is no display".to_owned(),
            said if said.contains("GPU") => {
                "there is no graphics adapter (on Linux, Mesa's Vulkan drivers supply one)"
                    .to_owned()
            }
            said => format!("the window could not be made ({said})"),
        })
    })
}
