//! What comes of an attempt: its end, its stars and its replay.

use bevy::prelude::*;

use super::Show;
use crate::game::command::Command;
use crate::game::document::Save;
use crate::game::engine::{Cue, News, Scene};
use crate::game::notices::Notices;
use crate::game::progress::{Progress, data_folder, unused_path};
use crate::game::{Screen, Step};
use crate::level::builtin::{Builtin, Shelf};
use crate::level::to_ron;
use crate::sim::Outcome;
use crate::storage::Origin;
use crate::storage::files::write_atomically;
use crate::storage::proof_path;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            ask_for_replay.in_set(Step::Obey),
            hear_news.in_set(Step::Draw),
        )
            .run_if(in_state(Screen::Play)),
    );
}

fn ask_for_replay(
    mut commands: MessageReader<Command>,
    mut saves: MessageWriter<Save>,
    mut show: Show,
    mut notices: ResMut<Notices>,
) {
    for command in commands.read() {
        let path = match (command, show.document.path()) {
            (Command::SaveReplay, _) => data_folder().and_then(|folder| {
                unused_path(
                    &folder.join("replays"),
                    &show.document.stem(),
                    ".replay.ron",
                )
            }),
            (Command::SaveProof, Some(level)) if !show.document.has_changes() => {
                Ok(proof_path(level))
            }
            // A proof is of the level in the file beside it.
            (Command::SaveProof, _) => {
                saves.write(Save {
                    then: Some(Command::SaveProof),
                    ..default()
                });
                continue;
            }
            _ => continue,
        };
        match path {
            Ok(path) => show.engine.cue(Cue::Record(path)),
            Err(why) => notices.warn(format!("Cannot save the replay: {why}")),
        }
    }
}

fn hear_news(
    mut news: MessageReader<News>,
    mut show: Show,
    scene: Res<Scene>,
    mut notices: ResMut<Notices>,
    mut progress: ResMut<Progress>,
) {
    for item in news.read() {
        match item {
            News::Ordered => {}
            News::Refused(why) => notices.warn(format!("Not done: {why}.")),
            News::Stopped(stop) => notices.tell(format!("Paused on {stop}.")),
            News::Mismatch(why) => notices.warn(format!("Take care: {why}.")),
            News::Recorded(replay, path) => {
                match write_atomically(path, |file| file.write_all(to_ron(replay).as_bytes())) {
                    Ok(()) => notices.tell(format!("Saved {}", path.display())),
                    Err(why) => notices.warn(format!("Cannot save {}: {why}", path.display())),
                }
            }
            News::Finished
                if scene.layout.lanes > 1
                    || scene.level.sandbox
                    || scene.level.prisoners.is_empty() =>
            {
                notices.tell("The run is over. R starts it again.")
            }
            News::Finished if scene.outcome != Outcome::Unfinished => {
                show.attempt.shows_result = true
            }
            News::Finished if scene.is_replay => notices.tell("The replay ends here."),
            News::Finished => notices.tell(
                "Everyone left is stuck. Z rewinds, R restarts, and Space lets them carry on.",
            ),
        }
    }
    // A win counts at once, even if the player leaves before the last straggler is out.
    if let Some(Origin::Builtin(Builtin {
        shelf: Shelf::Campaign,
        name,
    })) = show.document.origin
        && scene.is_changed()
        && scene.stars > 0
        && !scene.is_replay
        && scene.lanes[0].brain.is_none()
        && std::sync::Arc::ptr_eq(&scene.draft, show.document.draft())
        && !show.document.has_changes()
    {
        progress.award(name, scene.stars);
    }
}
