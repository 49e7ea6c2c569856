//! Keeps a copy of unsaved edits as they are made, and offers it at the next start.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::actions::Callback;
use super::document::{Document, Revision};
use super::input::Pointer;
use super::navigation::ShowLevel;
use super::notices::Notices;
use super::question::Question;
use super::states::Screen;
use crate::storage::{self, DataFolder, Loaded, RecoverySlot};

/// After a write, the next waits this many times as long as it took, so a huge level stays smooth.
const REST_FACTOR: u32 = 20;

pub fn plugin(app: &mut App) {
    let folder = app.world().resource::<DataFolder>().clone();
    app.insert_resource(RecoveryWriter {
        folder,
        slot: None,
        written: None,
        pending: None,
        rests_until: Instant::now(),
        has_warned: false,
    })
    .add_systems(Last, keep_copy);
}

#[derive(Resource)]
pub struct RecoveryWriter {
    folder: DataFolder,
    slot: Option<RecoverySlot>,
    written: Option<Revision>,
    pending: Option<Pending>,
    rests_until: Instant,
    has_warned: bool,
}

struct Pending {
    revision: Revision,
    stem: String,
    path: Option<PathBuf>,
}

impl RecoveryWriter {
    /// Whether an edit has yet to be written, so that the window must not sleep.
    pub fn is_behind(&self) -> bool {
        self.pending.is_some()
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(pending) = self.pending.take() else {
            return Ok(());
        };
        let start = Instant::now();
        let recovery = pending
            .revision
            .to_recovery(&pending.stem, pending.path.as_deref());
        self.written = Some(pending.revision);
        let slot = match &self.slot {
            Some(slot) => slot,
            None => self.slot.insert(RecoverySlot::create(&self.folder)?),
        };
        let result = slot.write(&recovery);
        let rest = (start.elapsed() * REST_FACTOR).min(Duration::from_secs(10));
        self.rests_until = Instant::now() + rest;
        debug!("recovery copy written");
        result
    }
}

/// Cmd+Q on macOS and a lost graphics device end the game without a question, but do drop its world.
impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        _ = self.flush();
    }
}

fn keep_copy(
    mut writer: ResMut<RecoveryWriter>,
    document: Res<Document>,
    pointer: Res<Pointer>,
    mut notices: ResMut<Notices>,
) {
    if !document.has_changes() {
        writer.pending = None;
        writer.written = None;
        if let Some(slot) = writer.slot.take() {
            slot.discard();
        }
        return;
    }
    let revision = document.revision();
    let was_removed = storage::IS_BROWSER
        && !writer.has_warned
        && writer.slot.as_ref().is_some_and(|slot| !slot.is_filled());
    if writer.written.as_ref() != Some(&revision) || was_removed {
        writer.pending = Some(Pending {
            revision,
            stem: document.stem().to_owned(),
            path: document.path().map(PathBuf::from),
        });
    }
    if pointer.gesture().is_none()
        && Instant::now() >= writer.rests_until
        && let Err(error) = writer.flush()
        && !writer.has_warned
    {
        writer.has_warned = true;
        notices.warn(format!("No copy can be kept of unsaved edits: {error}"));
    }
}

/// Asks about a copy that an earlier run has left, if there is one.
pub fn offer(folder: Res<DataFolder>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let Ok(Some((slot, loaded))) = RecoverySlot::find_abandoned(&folder) else {
        return;
    };
    let document = match loaded {
        Loaded::Found(recovery) => match Document::recover(recovery) {
            Ok(document) => document,
            Err(error) => return notices.show_error(error),
        },
        Loaded::Missing => return,
        Loaded::SetAside(message) => return notices.warn(message),
    };
    let text = format!(
        "The game was closed with unsaved changes to {}.",
        document.stem()
    );
    commands.insert_resource(Offered(slot));
    let restore = Callback::new(move |world| {
        // The copy stays where it is until the level is saved or let go.
        let slot = world.remove_resource::<Offered>().map(|offered| offered.0);
        world.resource_mut::<RecoveryWriter>().slot = slot;
        world.trigger(ShowLevel {
            document: document.clone(),
            screen: Screen::Editor,
            replay: None,
        });
    });
    let discard = Callback::new(|world| {
        if let Some(Offered(slot)) = world.remove_resource() {
            slot.discard();
        }
        _ = world.run_system_cached(offer);
    });
    let question = Question::new("Restore your edits?", text)
        .answer("Restore them", restore)
        .answer("Discard them", discard)
        .dismiss("Later");
    commands.trigger(question);
}

/// The copy that the player is being asked about.
#[derive(Resource)]
struct Offered(RecoverySlot);
