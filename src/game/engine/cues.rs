//! What the game says to the stage, and what the stage says back.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::{Message, Rect, Vec2};

use super::Stop;
use crate::brain::Brain;
use crate::grid::Tile;
use crate::level::Draft;
use crate::sim::{Action, Mismatch, Refusal, Replay};

/// What to put on show.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub draft: Arc<Draft>,
    /// A lane for each of these, or else one lane with the level's own brains.
    pub brains: Vec<Brain>,
    pub replay: Option<Replay>,
    /// Whether to look for warnings too.
    pub is_edited: bool,
}

impl Script {
    /// The level as one lane runs it.
    pub(super) fn as_run(&self, lane: usize) -> Draft {
        let mut draft = Draft::clone(&self.draft);
        self.brains
            .get(lane)
            .into_iter()
            .for_each(|&brain| draft.set_brain(brain));
        draft
    }
}

/// What the selected prisoners are told.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    Send(Tile),
    Via(Tile),
    Go,
    Hold,
}

/// One thing for the stage to do. Points are in the tiles of the [`Layout`](super::Layout).
#[derive(Clone, Debug)]
pub enum Cue {
    Load(Script),
    /// Selects the unit within `reach` of `point` as it is drawn at `phase`, or else puts a crate on a spot there.
    Click {
        point: Vec2,
        reach: f32,
        phase: f32,
        adds: bool,
    },
    SelectWithin {
        rect: Rect,
        adds: bool,
    },
    SelectAll,
    Tell(Word),
    Act(Action),
    Seek(u32),
    /// Seeks by this many ticks.
    Step(i32),
    /// Takes back the orders of this tick, or else the last second.
    Rewind,
    /// Forgets the orders that lie ahead, unless a replay is being watched.
    PlayOn,
    /// Plays the attempt so far again, as a replay.
    Rewatch,
    /// Asks for the attempt as a replay, to be saved here.
    Record(PathBuf),
}

/// What the stage has to tell.
#[derive(Message, Clone, Debug)]
pub enum News {
    Ordered,
    Refused(Refusal),
    /// A tick has brought the run to its end.
    Finished,
    Stopped(Stop),
    Mismatch(Mismatch),
    Recorded(Replay, PathBuf),
}

impl News {
    pub fn stops_clock(&self) -> bool {
        matches!(self, Self::Finished | Self::Stopped(_))
    }
}
