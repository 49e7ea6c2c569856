//! The level editor. It changes the document's draft, and the simulation shows each change.

mod forms;
mod handles;
mod panel;
mod test_run;
mod text_view;
mod tools;

use std::sync::Arc;

use bevy::prelude::*;

use super::actions::{InputAction, OnAction};
use super::document::Document;
use super::navigation::LevelShown;
use super::notices::Notices;
use super::play::ResultCard;
use super::run::{RunSetup, UpdateRun};
use super::sets::FrameSystems;
use super::simulation::{Clock, Playback, RunConfig, SimRequest};
use super::states::{Screen, SwitchState};
use crate::level::{Draft, Level};

pub fn plugin(app: &mut App) {
    let toggle = (
        enter.run_if(in_state(Screen::Play)),
        play.run_if(in_state(Screen::Editor)),
    );
    app.init_resource::<Drafts>()
        .add_plugins((
            tools::plugin,
            handles::plugin,
            panel::plugin,
            text_view::plugin,
            test_run::plugin,
        ))
        .add_observer(|_: On<LevelShown>, mut drafts: ResMut<Drafts>| *drafts = default())
        .add_systems(OnAction(InputAction::ToggleEditor), toggle)
        .add_systems(OnAction(InputAction::Undo), undo)
        .add_systems(OnAction(InputAction::Redo), redo)
        .add_systems(
            Update,
            show_changes
                .in_set(FrameSystems::Request)
                .run_if(in_state(Screen::Editor)),
        );
}

#[derive(Resource, Default)]
struct Drafts {
    /// The draft that was being played when the editor was opened.
    played: Option<Arc<Draft>>,
    /// The draft that was last sent to be shown.
    shown: Option<Arc<Draft>>,
}

fn enter(mut drafts: ResMut<Drafts>, document: Res<Document>, mut commands: Commands) {
    drafts.played = Some(document.draft().clone());
    drafts.shown = None;
    commands.set_screen(Screen::Editor);
}

fn play(
    drafts: Res<Drafts>,
    document: Res<Document>,
    mut clock: ResMut<Clock>,
    mut setup: ResMut<RunSetup>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let draft = document.draft();
    if document.broken_text().is_some() {
        return notices.warn("Not ready to play: the text has an error.");
    }
    if drafts.played.as_ref() != Some(draft) {
        if let Err(problems) = Level::build(draft) {
            let first = problems.first().map_or("", |problem| &problem.message);
            return notices.warn(format!("Not ready to play: {first}."));
        }
        clock.playback = if draft.is_puzzle() {
            Playback::Paused
        } else {
            Playback::Running
        };
        setup.sandbox = None;
        commands.insert_resource(ResultCard::default());
    }
    commands.set_screen(Screen::Play);
    commands.trigger(UpdateRun);
}

fn undo(mut document: ResMut<Document>, mut notices: ResMut<Notices>) {
    if !document.drop_broken_text() && !document.history.undo() {
        notices.tell("There is nothing to undo.");
    }
}

fn redo(mut document: ResMut<Document>, mut notices: ResMut<Notices>) {
    if document.broken_text().is_some() || !document.history.redo() {
        notices.tell("There is nothing to redo.");
    }
}

fn show_changes(mut drafts: ResMut<Drafts>, document: Res<Document>, mut commands: Commands) {
    let draft = document.draft();
    if drafts
        .shown
        .as_ref()
        .is_none_or(|shown| !Arc::ptr_eq(shown, draft))
    {
        drafts.shown = Some(draft.clone());
        commands.trigger(SimRequest::Update(RunConfig {
            draft: draft.clone(),
            is_for_editor: true,
            ..default()
        }));
    }
}
