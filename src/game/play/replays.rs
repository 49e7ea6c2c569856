//! Saving an attempt as a replay or as the level's proof, and checking that proof after a save.

use bevy::prelude::*;

use crate::game::actions::{Callback, InputAction, OnAction, trigger};
use crate::game::document::{Document, LevelSaved, SaveLevel};
use crate::game::notices::Notices;
use crate::game::simulation::{ReplayPurpose, SimEvent, SimRequest};
use crate::level::{from_ron, to_ron};
use crate::storage::{self, DataFolder, Origin, proof_path};

pub fn plugin(app: &mut App) {
    let export = trigger(SimRequest::Record(ReplayPurpose::Export));
    app.add_systems(OnAction(InputAction::SaveReplay), export)
        .add_observer(save_proof)
        .add_observer(check_proof)
        .add_observer(write_replay);
}

/// Saves the attempt beside the level's file, and first the level if need be.
#[derive(Event, Clone)]
pub struct SaveProof;

fn save_proof(_: On<SaveProof>, document: Res<Document>, mut commands: Commands) {
    let record = SimRequest::Record(ReplayPurpose::Proof);
    if document.path().is_none() || document.has_changes() {
        commands.trigger(SaveLevel::and_then(Callback::trigger(record)));
    } else {
        commands.trigger(record);
    }
}

fn check_proof(_: On<LevelSaved>, document: Res<Document>, mut commands: Commands) {
    if let Some(Ok(source)) = document.origin().and_then(Origin::proof)
        && let Ok(proof) = from_ron(&source)
    {
        commands.trigger(SimRequest::CheckProof(document.draft().clone(), proof));
    }
}

fn write_replay(
    event: On<SimEvent>,
    document: Res<Document>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    let saved = match (&*event, document.path()) {
        (SimEvent::Recorded(replay, ReplayPurpose::Export), _) => folder.export(
            "replays",
            document.stem(),
            ".replay.ron",
            to_ron(replay).as_bytes(),
        ),
        (SimEvent::Recorded(replay, ReplayPurpose::Proof), Some(level)) => {
            let path = proof_path(level);
            let written = storage::write(&path, to_ron(replay).as_bytes());
            written.map(|()| format!("Saved {}", storage::describe(&path)))
        }
        (SimEvent::ProofChecked { wins: true }, _) => {
            return notices.tell("Saved. The proof still wins.");
        }
        (SimEvent::ProofChecked { wins: false }, _) => {
            return notices.warn("Saved, but the proof no longer wins.");
        }
        _ => return,
    };
    match saved {
        Ok(message) => notices.tell(message),
        Err(error) => notices.warn(format!("Cannot save the replay: {error}")),
    }
}
