//! What the game asks of the simulation, and what the simulation reports.

use std::sync::Arc;

use bevy::prelude::*;

use super::breakpoints::Breakpoint;
use crate::brain::Brain;
use crate::draw::far::Colouring;
use crate::draw::overlay::{HeatMap, Layers};
use crate::grid::Tile;
use crate::level::Draft;
use crate::sim::{Action, Mismatch, Refusal, Replay};

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct RunConfig {
    pub draft: Arc<Draft>,
    /// A lane for each of these, or else one lane with the level's own brains.
    pub brains: Vec<Brain>,
    pub replay: Option<Replay>,
    /// The editor shows tick 0, with warnings and predicted routes.
    pub is_for_editor: bool,
}

impl RunConfig {
    /// The level as one lane runs it.
    pub(super) fn draft_of_lane(&self, lane: usize) -> Draft {
        let mut draft = Draft::clone(&self.draft);
        if let Some(&brain) = self.brains.get(lane) {
            draft.set_brain(brain);
        }
        draft
    }
}

/// A click or a tap on the map.
#[derive(Clone, Copy, Debug)]
pub struct MapClick {
    /// In the tiles of the lane layout.
    pub point: Vec2,
    /// How far from `point` a unit is picked, in tiles.
    pub reach: f32,
    /// How far units are through their glide, so that they are picked where they are drawn.
    pub phase: f32,
    pub adds_to_selection: bool,
    /// A finger cannot hover, so its first tap on a crate spot only previews the crate.
    pub is_touch: bool,
}

/// Trigger one to send it to the simulation.
#[derive(Event, Clone, Debug)]
pub enum SimRequest {
    /// Starts from tick 0.
    Start(RunConfig),
    /// Changes the level and keeps the attempt: its orders are run up to the same tick.
    Update(RunConfig),
    Click(MapClick),
    SelectWithin {
        rect: Rect,
        adds_to_selection: bool,
    },
    SelectAll,
    Deselect,
    /// Orders the selection to a tile, to wait there or to run on.
    Send {
        to: Tile,
        runs_on: bool,
    },
    Go,
    Hold,
    Act(Action),
    Seek(u32),
    /// Seeks by this many ticks.
    Step(i32),
    /// Takes back the orders of this tick, or else the last second.
    Rewind,
    /// Forgets the orders that lie ahead, unless a replay is being watched.
    Resume,
    /// Plays the attempt so far again, as a replay.
    Rewatch,
    /// Asks for the attempt as a replay.
    Record(ReplayPurpose),
    /// Asks whether the replay wins the level.
    CheckProof(Arc<Draft>, Replay),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayPurpose {
    Export,
    Proof,
    Share,
}

/// Triggered when the snapshot that goes with it is in place.
#[derive(Event, Clone, Debug)]
pub enum SimEvent {
    Ordered,
    Refused(Refusal),
    /// An update has changed something that bears on the run.
    RunChanged,
    /// After an update, the order that was given on this tick is refused.
    OrderNoLongerApplies {
        tick: u32,
        refusal: Refusal,
    },
    /// The run has come to its end.
    Finished,
    HitBreakpoint(Breakpoint),
    Mismatch(Mismatch),
    Recorded(Replay, ReplayPurpose),
    ProofChecked {
        wins: bool,
    },
}

impl SimEvent {
    pub fn stops_clock(&self) -> bool {
        matches!(self, Self::Finished | Self::HitBreakpoint(_))
    }
}

/// What the window is looking at, and how.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct ViewRequest {
    /// In the tiles of the lane layout.
    pub visible: Rect,
    /// Whether sprites are wanted.
    pub near: bool,
    /// If the view from afar is wanted, how often it is halved.
    pub far: Option<u32>,
    pub layers: Layers,
    pub heat: Option<HeatMap>,
    pub colouring: Colouring,
    pub breakpoints: Vec<Breakpoint>,
    /// The lane and the tile under the pointer.
    pub hover: Option<(usize, Tile)>,
    /// Whether the order that is previewed is one to run on.
    pub runs_on: bool,
}
