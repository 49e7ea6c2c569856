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
use crate::grid::{Area, Tile};
use crate::level::{Draft, Terrain};
use crate::sim::Action;

const GROUNDS: [Terrain; 3] = [Terrain::Grass, Terrain::Yard, Terrain::Floor];
/// Deeper than this inside the level's own walls, the eraser lays floor.
const GROUND_REACH: i16 = 8;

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
    document: Res<Document>,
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
    let mut act = |action| commands.trigger(SimRequest::Act(action));
    let tiles: Vec<_> = from.line_to(at).collect();
    match *tool {
        SandboxTool::Select => {}
        SandboxTool::Goal => act(Action::Goal { at }),
        SandboxTool::Wall => act(Action::Build { tiles }),
        SandboxTool::Erase => {
            let ground = |tile| ground_under(document.draft(), tile).letter();
            for stretch in tiles.chunk_by(|&a, &b| ground(a) == ground(b)) {
                act(Action::Erase {
                    tiles: stretch.to_vec(),
                    ground: ground(stretch[0]),
                });
            }
        }
    }
}

/// The ground that the level has on `tile`, or else the commonest of the nearest.
fn ground_under(draft: &Draft, tile: Tile) -> Terrain {
    let commonest_within = |reach| {
        let around = Area::of(tile).grown(reach);
        let count = |ground| {
            let tiles = around.tiles();
            tiles
                .filter(|&it| draft.terrain(it) == Some(ground))
                .count()
        };
        let counts = GROUNDS.into_iter().map(|ground| (ground, count(ground)));
        counts
            .filter(|&(_, count)| count > 0)
            .max_by_key(|&(_, count)| count)
    };
    if draft.terrain(tile) == Some(Terrain::CrateSpot) {
        return Terrain::CrateSpot;
    }
    (0..=GROUND_REACH)
        .find_map(commonest_within)
        .map_or(Terrain::Floor, |(ground, _)| ground)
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
    // A plain restart is the way back to the level's own goals.
    if let Some(at) = snapshot.shared_goal
        && !matches!(*event, Restart::AsItIs)
        && setup
            .draft(&document)
            .terrain(at)
            .is_some_and(|it| !it.is_solid())
    {
        commands.trigger(SimRequest::Act(Action::Goal { at }));
    }
}

fn with_painted_walls(draft: &Draft, snapshot: &RenderSnapshot) -> Draft {
    let mut draft = draft.clone();
    for terrain in GROUNDS
        .into_iter()
        .chain([Terrain::CrateSpot, Terrain::Wall])
    {
        let tiles = snapshot.lanes[0].terrain.find(|there| there == terrain);
        draft.paint(
            tiles.filter(|&tile| snapshot.level.terrain[tile] != terrain),
            terrain,
        );
    }
    draft
}
