//! Painting on a sandbox while its crowd runs, and restarts, which keep what was painted.

use std::sync::Arc;

use bevy::prelude::*;
use strum::{Display, VariantArray};

use crate::brain::Brain;
use crate::game::actions::{InputAction, OnAction, trigger};
use crate::game::document::Document;
use crate::game::input::{Gesture, GestureButton, GesturePhase};
use crate::game::navigation::LevelShown;
use crate::game::run::{RunSetup, StartRun};
use crate::game::simulation::{RenderSnapshot, SimRequest};
use crate::game::states::Screen;
use crate::level::{Draft, Terrain};
use crate::sim::Action;

pub fn plugin(app: &mut App) {
    app.init_resource::<SandboxTool>()
        .add_observer(|_: On<LevelShown>, mut tool: ResMut<SandboxTool>| *tool = default())
        .add_observer(use_tool)
        .add_observer(restart)
        .add_systems(OnAction(InputAction::Restart), trigger(Restart::AsItIs));
}

/// What the left button does in a sandbox.
#[derive(Resource, Clone, Copy, Debug, Default, Display, PartialEq, Eq, VariantArray)]
pub enum SandboxTool {
    #[default]
    Select,
    Wall,
    Erase,
    Goal,
}

/// Trigger one to start the level again.
#[derive(Event, Clone)]
pub enum Restart {
    AsItIs,
    WithBrain(Option<Brain>),
    SideBySide(Vec<Brain>),
    /// In a sandbox, with this many in the first crowd.
    WithCount(u64),
    WithEndless(bool),
}

fn use_tool(
    gesture: On<Gesture>,
    tool: Res<SandboxTool>,
    screen: Res<State<Screen>>,
    snapshot: Res<RenderSnapshot>,
    mut commands: Commands,
) {
    if **screen != Screen::Play || gesture.button != GestureButton::Primary {
        return;
    }
    let Some((lane, at)) = snapshot.layout.locate(gesture.at) else {
        return;
    };
    let from = snapshot.layout.tile_in(lane, gesture.previous);
    if from == at && gesture.phase != GesturePhase::Press {
        return;
    }
    let action = match *tool {
        SandboxTool::Select => return,
        SandboxTool::Goal => Action::Goal { at },
        SandboxTool::Wall | SandboxTool::Erase => Action::Paint {
            tiles: from.line_to(at).collect(),
            wall: *tool == SandboxTool::Wall,
        },
    };
    commands.trigger(SimRequest::Act(action));
}

fn restart(
    event: On<Restart>,
    mut setup: ResMut<RunSetup>,
    document: Res<Document>,
    snapshot: Res<RenderSnapshot>,
    mut commands: Commands,
) {
    match &*event {
        Restart::WithBrain(brain) => {
            setup.brain = *brain;
            setup.side_by_side.clear();
        }
        Restart::SideBySide(brains) => setup.side_by_side.clone_from(brains),
        _ => {}
    }
    if setup.draft(&document).sandbox {
        let mut draft = with_painted_walls(setup.draft(&document), &snapshot);
        match (&*event, draft.crowds.first_mut()) {
            (Restart::WithCount(count), Some(crowd)) => crowd.count = *count,
            (Restart::WithEndless(endless), _) => draft.endless = *endless,
            _ => {}
        }
        if draft != **setup.draft(&document) {
            setup.sandbox = Some(Arc::new(draft));
        }
    }
    commands.trigger(StartRun::default());
}

fn with_painted_walls(draft: &Draft, snapshot: &RenderSnapshot) -> Draft {
    let mut draft = draft.clone();
    for terrain in [Terrain::Wall, Terrain::Floor] {
        let tiles = snapshot.lanes[0].terrain.find(|there| there == terrain);
        draft.paint(
            tiles.filter(|&tile| snapshot.level.terrain[tile] != terrain),
            terrain,
        );
    }
    draft
}
