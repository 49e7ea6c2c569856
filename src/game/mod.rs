//! The window: screens, input, the view of the map, and the editor.
//!
//! Each module is a plugin, and imports go one way, roughly in the order of `logic_plugin`.
//! Keys and buttons ask for an `InputAction` or trigger an event; the feature that owns the state
//! answers. All of that runs without a display, and only `view` and `window` need one.

mod actions;
mod camera;
mod channel;
mod document;
mod editor;
mod hot_reload;
mod idle;
mod input;
mod launch;
mod menus;
mod navigation;
mod notices;
mod play;
mod progress;
mod question;
mod recovery;
mod run;
mod screens;
mod screenshot;
mod sets;
mod share;
mod simulation;
#[cfg(any(feature = "sound", target_family = "wasm"))]
mod sound;
mod states;
#[cfg(test)]
mod tests;
mod ui;
mod view;
mod window;

use bevy::prelude::*;
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::EguiPlugin;

pub use document::Document;
pub use launch::LaunchOptions;

use crate::storage::{self, DataFolder};
use simulation::Threading;
use window::FatalError;

/// Why the game did not do what it was started for.
#[derive(Debug)]
pub enum GameError {
    /// There is no display, or no graphics adapter.
    NoWindow(String),
    /// The graphics device was lost, or the screenshot could not be saved.
    Failed(String),
}

/// Runs the game until its window is closed. In a browser it returns at once, and the game goes on.
pub fn run(options: Option<LaunchOptions>) -> Result<(), GameError> {
    run_app(app(options)?)
}

/// Runs an [`app`] that has been added to.
pub fn run_app(mut app: App) -> Result<(), GameError> {
    let fatal = app.world().resource::<FatalError>().clone();
    let exit = app.run();
    match fatal.get() {
        Some(message) => Err(GameError::Failed(message.clone())),
        None if exit.is_error() => Err(GameError::Failed("the window was lost".to_owned())),
        None => Ok(()),
    }
}

/// The game, ready to run, for whoever wants to add systems of their own.
pub fn app(options: Option<LaunchOptions>) -> Result<App, GameError> {
    let mut app = window::create_app().map_err(GameError::NoWindow)?;
    if let Some(options) = options {
        app.insert_resource(options);
    }
    let threading = if storage::IS_BROWSER {
        Threading::Inline
    } else {
        Threading::OwnThread
    };
    app.insert_resource(DataFolder::of_user())
        .add_plugins((TilemapPlugin, EguiPlugin::default()))
        .add_plugins(logic_plugin(threading))
        .add_plugins((
            view::plugin,
            window::plugin,
            screenshot::plugin,
            idle::plugin,
        ))
        .add_systems(PostStartup, navigation::listen_to_platform);
    #[cfg(any(feature = "sound", target_family = "wasm"))]
    app.add_plugins(sound::plugin);
    Ok(app)
}

/// The whole game but for drawing. Without egui's plugin, the panels' systems never run.
fn logic_plugin(threading: Threading) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((
            sets::plugin,
            states::plugin,
            notices::plugin,
            progress::plugin,
            simulation::plugin(threading),
            camera::plugin,
            input::plugin,
            ui::plugin,
            question::plugin,
        ))
        .add_plugins((
            document::plugin,
            run::plugin,
            hot_reload::plugin,
            navigation::plugin,
            recovery::plugin,
            share::plugin,
            play::plugin,
            editor::plugin,
            screens::plugin,
            menus::plugin,
            launch::plugin,
        ));
    }
}
