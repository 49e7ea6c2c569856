//! Changing a sandbox while its crowd runs.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::Show;
use crate::game::command::{Beat, Gesture};
use crate::game::engine::{Layout, Scene};
use crate::level::{Draft, Terrain};
use crate::sim::Action;

/// What the left button does in a sandbox.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, VariantArray)]
pub enum SandboxTool {
    #[default]
    Select,
    Wall,
    Erase,
    Goal,
}

impl SandboxTool {
    pub(super) fn action(self, gesture: Gesture, layout: Layout) -> Option<Action> {
        let (lane, at) = layout.locate(gesture.at)?;
        let from = layout.tile_in(lane, gesture.previous);
        match self {
            _ if from == at && gesture.beat != Beat::Press => None,
            Self::Select => None,
            Self::Goal => Some(Action::Goal { at }),
            Self::Wall | Self::Erase => Some(Action::Paint {
                tiles: from.line_to(at).collect(),
                wall: self == Self::Wall,
            }),
        }
    }
}

impl Show<'_> {
    pub fn restart_keeping_walls(&mut self, scene: &Scene) {
        if scene.level.sandbox {
            self.vary(scene, |_| {})
        } else {
            self.restart()
        }
    }

    /// Starts a sandbox again with `change` made to it, and with the walls that have been painted.
    pub fn vary(&mut self, scene: &Scene, change: impl FnOnce(&mut Draft)) {
        let (mut draft, now) = (Draft::clone(self.draft()), &scene.lanes[0].terrain);
        for terrain in [Terrain::Wall, Terrain::Floor] {
            draft.paint(
                now.find(|there| there == terrain)
                    .filter(|&tile| scene.level.terrain[tile] != terrain),
                terrain,
            );
        }
        change(&mut draft);
        if draft != **self.draft() {
            self.attempt.variant = Some(Arc::new(draft));
        }
        self.restart();
    }
}
