//! Playing and watching a level: starting it, steering it, and what comes of it.

mod controls;
mod results;
mod sandbox;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use sandbox::SandboxTool;

use super::Document;
use super::clock::{Clock, Motion};
use super::engine::{Cue, Engine, Script};
use crate::brain::Brain;
use crate::level::Draft;
use crate::sim::Replay;

pub fn plugin(app: &mut App) {
    app.init_resource::<Attempt>()
        .add_plugins((controls::plugin, results::plugin));
}

/// How the open level is being run. None of this changes the level itself.
#[derive(Resource, Default)]
pub struct Attempt {
    /// The brain that every prisoner has been given.
    pub brain: Option<Brain>,
    /// The brains that run side by side, if any.
    pub rivals: Vec<Brain>,
    /// A sandbox as it has been changed.
    pub variant: Option<Arc<Draft>>,
    pub tool: SandboxTool,
    pub shows_result: bool,
}

/// All that it takes to put the open level on show.
#[derive(SystemParam)]
pub struct Show<'w> {
    pub document: ResMut<'w, Document>,
    pub attempt: ResMut<'w, Attempt>,
    pub engine: ResMut<'w, Engine>,
    pub clock: ResMut<'w, Clock>,
}

impl Show<'_> {
    /// The level as it is being run, but for its brains.
    pub fn draft(&self) -> &Arc<Draft> {
        self.attempt
            .variant
            .as_ref()
            .unwrap_or(self.document.draft())
    }

    /// Whether it is run just as its file has it, so that a win counts.
    pub fn is_as_written(&self) -> bool {
        self.attempt.brain.is_none()
            && self.attempt.rivals.is_empty()
            && self.attempt.variant.is_none()
    }

    fn load(&mut self, replay: Option<Replay>) {
        let brains = if self.attempt.rivals.is_empty() {
            self.attempt.brain.into_iter().collect()
        } else {
            self.attempt.rivals.clone()
        };
        let script = Script {
            draft: self.draft().clone(),
            brains,
            replay,
            is_edited: false,
        };
        self.attempt.shows_result = false;
        self.engine.cue(Cue::Load(script));
    }

    /// Goes back to tick 0. A puzzle waits there for its orders.
    pub fn restart(&mut self) {
        self.restart_as_it_was();
        if self.draft().is_puzzle() {
            self.clock.motion = Motion::Paused;
        }
    }

    /// Goes back to tick 0, and runs unless the player had paused.
    pub fn restart_as_it_was(&mut self) {
        self.load(None);
        if self.clock.motion == Motion::AtEnd {
            self.clock.motion = Motion::Running;
        }
    }

    /// Starts again with the level as its file now has it.
    pub fn reload(&mut self, document: Document) {
        (*self.document, self.attempt.variant) = (document, None);
        self.restart_as_it_was();
    }

    pub fn watch(&mut self, replay: Replay) {
        self.load(Some(replay));
        self.clock.motion = Motion::Running;
    }
}
