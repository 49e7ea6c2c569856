//! The level editor. It changes the document's draft, and the simulation's thread shows each change.

mod forms;
mod panel;
mod sketch;
mod tools;

use std::sync::Arc;

use bevy::prelude::*;

pub use panel::draw as draw_panel;
pub use tools::Tool;

use super::clock::Motion;
use super::command::Command;
use super::engine::{Cue, Scene, Script};
use super::notices::Notices;
use super::play::{Attempt, Show};
use super::view::Sketch;
use super::{Document, Screen, Step};
use crate::level::edit::Handle;
use crate::level::{Draft, Level, Terrain};

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>();
    app.add_systems(Update, toggle.in_set(Step::Obey));
    app.add_systems(
        Update,
        (
            obey.in_set(Step::Obey),
            (show_changes, sketch::draw).in_set(Step::Aim),
        )
            .run_if(in_state(Screen::Edit)),
    );
    app.add_systems(
        OnExit(Screen::Edit),
        |mut sketch: ResMut<Sketch>, mut editor: ResMut<Editor>| {
            (*sketch, editor.shown) = default();
        },
    );
}

#[derive(Resource)]
pub struct Editor {
    tool: Tool,
    material: Terrain,
    picked: Option<Handle>,
    /// The draft that was last sent to be shown.
    shown: Option<Arc<Draft>>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            material: Terrain::Wall,
            picked: None,
            shown: None,
        }
    }
}

impl Editor {
    /// What is picked, unless an undo or a reload has taken it away.
    fn picked(&self, draft: &Draft) -> Option<Handle> {
        self.picked
            .filter(|&Handle(thing, nth)| draft.has(thing) && nth < draft.tiles_of(thing).len())
    }
}

fn toggle(
    mut commands: MessageReader<Command>,
    mut show: Show,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: ResMut<Notices>,
) {
    let presses = commands
        .read()
        .filter(|&command| *command == Command::ToggleEditor)
        .count();
    match **screen {
        _ if presses % 2 == 0 => {}
        Screen::Play => {
            (*show.attempt, show.clock.motion) = (Attempt::default(), Motion::Paused);
            next.set(Screen::Edit);
        }
        Screen::Edit => match Level::build(show.document.draft()) {
            Ok(_) => {
                show.clock.motion = Motion::Running;
                show.restart();
                next.set(Screen::Play);
            }
            Err(problems) => notices.warn(format!(
                "Not ready to play: {}.",
                problems.first().map_or("", |problem| &problem.message)
            )),
        },
        Screen::Title | Screen::Select => {}
    }
}

fn obey(
    mut commands: MessageReader<Command>,
    mut editor: ResMut<Editor>,
    mut document: ResMut<Document>,
    scene: Res<Scene>,
    mut notices: ResMut<Notices>,
) {
    let history = &mut document.history;
    for command in commands.read() {
        match *command {
            Command::Pointer(gesture) => editor.use_tool(gesture, scene.layout, history),
            Command::Tool(tool) => editor.tool = tool,
            Command::Undo if !history.undo() => notices.tell("There is nothing to undo."),
            Command::Redo if !history.redo() => notices.tell("There is nothing to redo."),
            Command::Delete => {
                if let Some(handle) = editor.picked(history.draft()) {
                    history.edit(|draft| draft.remove(handle));
                    history.end_step();
                    editor.picked = None;
                }
            }
            _ => {}
        }
    }
}

fn show_changes(
    mut editor: ResMut<Editor>,
    mut show: Show,
    scene: Res<Scene>,
    next: Res<NextState<Screen>>,
) {
    let draft = show.document.draft();
    let is_shown = editor
        .shown
        .as_ref()
        .is_some_and(|shown| Arc::ptr_eq(shown, draft))
        && (scene.is_edited || show.engine.is_busy());
    if !is_shown && matches!(*next, NextState::Unchanged) {
        editor.shown = Some(draft.clone());
        let script = Script {
            draft: draft.clone(),
            is_edited: true,
            ..default()
        };
        show.engine.cue(Cue::Load(script));
    }
}
