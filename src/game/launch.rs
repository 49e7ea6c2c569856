//! What the game shows first: the title screen, or a level that was asked for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::document::Document;
use super::navigation::ShowLevel;
use super::play::ShowOverlay;
use super::recovery;
use super::screenshot::ScreenshotAndQuit;
use super::simulation::SimRequest;
use super::states::Screen;
use crate::sim::Replay;

/// A level to open at once, in place of the title screen.
#[derive(Resource)]
pub struct LaunchOptions {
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

impl LaunchOptions {
    /// The level, as it opens from the menu.
    pub fn new(document: Document) -> Self {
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

pub fn plugin(app: &mut App) {
    let offer_recovery = recovery::offer.run_if(not(resource_exists::<ScreenshotAndQuit>));
    app.add_systems(Startup, (launch, offer_recovery).chain());
}

fn launch(world: &mut World) {
    let Some(options) = world.remove_resource::<LaunchOptions>() else {
        return world.commands().trigger(ShowLevel {
            document: Document::blank(),
            screen: Screen::Title,
            replay: None,
        });
    };
    let mut commands = world.commands();
    commands.trigger(ShowLevel {
        document: options.document,
        screen: Screen::Play,
        replay: options.replay,
    });
    if options.runs {
        commands.trigger(SimRequest::Resume);
    }
    if options.overlay {
        commands.trigger(ShowOverlay);
    }
    if options.tick.is_some() || options.screenshot.is_some() {
        commands.trigger(SimRequest::Seek(options.tick.unwrap_or(0)));
    }
    if let Some(path) = options.screenshot {
        commands.insert_resource(ScreenshotAndQuit(path));
    }
}
