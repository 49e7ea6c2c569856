//! How the open level is run, and starting it.

use std::sync::Arc;

use bevy::prelude::*;

use super::document::Document;
use super::simulation::{Clock, Playback, RunConfig, SimRequest};
use crate::brain::Brain;
use crate::level::Draft;
use crate::sim::Replay;

pub fn plugin(app: &mut App) {
    app.init_resource::<RunSetup>()
        .add_observer(start)
        .add_observer(update);
}

/// The player's changes to how the level is run. None of them changes the level's file.
#[derive(Resource, Clone, Default)]
pub struct RunSetup {
    /// The brain that every prisoner has been given.
    pub brain: Option<Brain>,
    /// The brains that run side by side, if any.
    pub side_by_side: Vec<Brain>,
    /// A sandbox as it has been changed.
    pub sandbox: Option<Arc<Draft>>,
}

impl RunSetup {
    /// The level as it is being run, apart from its brains.
    pub fn draft<'a>(&'a self, document: &'a Document) -> &'a Arc<Draft> {
        self.sandbox.as_ref().unwrap_or(document.draft())
    }

    /// Whether the level is run just as it is written, so that a win counts.
    pub fn is_as_written(&self) -> bool {
        self.brain.is_none() && self.side_by_side.is_empty() && self.sandbox.is_none()
    }

    fn config(&self, document: &Document) -> RunConfig {
        let mut brains = self.side_by_side.clone();
        if brains.is_empty() {
            brains.extend(self.brain);
        }
        RunConfig {
            draft: self.draft(document).clone(),
            brains,
            ..default()
        }
    }
}

/// Starts the level from tick 0, to be played or with a replay to watch.
#[derive(Event, Clone, Default)]
pub struct StartRun {
    pub replay: Option<Replay>,
}

/// Runs the level as it now is, with the player's orders, up to the same tick.
#[derive(Event)]
pub struct UpdateRun;

fn start(
    event: On<StartRun>,
    setup: Res<RunSetup>,
    document: Res<Document>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    let mut config = setup.config(&document);
    config.replay.clone_from(&event.replay);
    if config.replay.is_some() {
        clock.playback = Playback::Running;
    } else if config.draft.is_puzzle() {
        clock.playback = Playback::Paused;
    } else {
        clock.leave_finish();
    }
    commands.trigger(SimRequest::Start(config));
}

fn update(_: On<UpdateRun>, setup: Res<RunSetup>, document: Res<Document>, mut commands: Commands) {
    commands.trigger(SimRequest::Update(setup.config(&document)));
}
