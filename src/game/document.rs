//! The level that is open: its file, its unsaved changes, and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::Step;
use super::command::Command;
use super::navigate::Destination;
use super::notices::Notices;
use super::ui::{Browser, Dialog};
use crate::grid::Size;
use crate::level::edit::History;
use crate::level::{Diagnostics, Draft, Source, to_ron};
use crate::storage::Origin;
use crate::storage::files::write_atomically;

const NEW_SIZE: Size = Size::new(24, 14);

pub fn plugin(app: &mut App) {
    app.add_message::<Save>()
        .add_systems(Update, (ask_where, save).chain().in_set(Step::Obey));
}

/// A level's file, with any changes that the editor has made to it.
#[derive(Resource, Clone, Debug)]
pub struct Document {
    /// A new level has none until it is saved.
    pub(super) origin: Option<Origin>,
    /// The text as it was last read or written.
    pub(super) source: Source,
    /// What that text says.
    saved: Arc<Draft>,
    pub(super) history: History,
}

impl Document {
    /// Reads a level that can be run.
    pub fn open(origin: Origin) -> Result<Self, Diagnostics> {
        let document = Self::read(origin)?;
        document.check().map(|()| document)
    }

    /// Reads a level that can be edited, though it may have mistakes of meaning.
    pub(super) fn read(origin: Origin) -> Result<Self, Diagnostics> {
        let source = origin.source()?;
        let draft = Arc::new(source.draft()?);
        source.check_map(&draft)?;
        Ok(Self {
            origin: Some(origin),
            source,
            history: History::new(draft.clone()),
            saved: draft,
        })
    }

    pub(super) fn check(&self) -> Result<(), Diagnostics> {
        self.source.build(&self.saved).map(drop)
    }

    pub(super) fn blank() -> Self {
        let draft = Arc::new(Draft::blank(NEW_SIZE));
        Self {
            origin: None,
            source: Source::new("the new level", to_ron(&*draft)),
            history: History::new(draft.clone()),
            saved: draft,
        }
    }

    pub(super) fn draft(&self) -> &Arc<Draft> {
        self.history.draft()
    }

    pub(super) fn has_changes(&self) -> bool {
        !Arc::ptr_eq(&self.saved, self.draft()) && self.saved != *self.draft()
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Some(Origin::File(path)) => Some(path),
            _ => None,
        }
    }

    /// A name for files that are made from it.
    pub(super) fn stem(&self) -> String {
        self.origin
            .as_ref()
            .map_or("my-level".to_owned(), Origin::stem)
    }

    /// Whether the file at `path` has the very text that was last read or written.
    pub(super) fn is_in(&self, path: &Path) -> bool {
        crate::storage::files::read(path)
            .is_ok_and(|there| there.to_bytes() == self.source.to_bytes())
    }

    /// Whether saving to `path` would lose text that has not been seen here.
    fn would_clobber(&self, path: &Path) -> bool {
        path.exists() && !self.is_in(path)
    }

    fn write(&mut self, path: &Path) -> Result<(), String> {
        let source = self
            .source
            .with_draft(self.draft())
            .map_err(|why| why.to_string())?;
        let written = write_atomically(path, |file| file.write_all(&source.to_bytes()));
        written.map_err(|why| format!("Cannot save {}: {why}", path.display()))?;
        (self.origin, self.source, self.saved) = (
            Some(Origin::File(path.to_owned())),
            source,
            self.draft().clone(),
        );
        Ok(())
    }
}

/// Asks for the document to be saved.
#[derive(Message, Clone, Debug, Default)]
pub struct Save {
    /// By default, its own file.
    pub path: Option<PathBuf>,
    /// Whether the player has agreed to replace what is there.
    pub replaces: bool,
    /// What to do once it is saved.
    pub then: Option<Command>,
}

impl Save {
    pub fn and_go(destination: Destination) -> Self {
        Self {
            then: Some(Command::Go(destination)),
            ..default()
        }
    }
}

fn ask_where(
    mut commands: MessageReader<Command>,
    mut saves: MessageWriter<Save>,
    mut dialog: ResMut<Dialog>,
    document: Res<Document>,
) {
    for command in commands.read() {
        match command {
            Command::Save => _ = saves.write(default()),
            Command::SaveAs => *dialog = Dialog::Files(Browser::to_save(&document, default())),
            Command::Open => *dialog = Dialog::Files(Browser::to_open(&document)),
            _ => {}
        }
    }
}

fn save(
    mut saves: MessageReader<Save>,
    mut commands: MessageWriter<Command>,
    mut document: ResMut<Document>,
    mut dialog: ResMut<Dialog>,
    mut notices: ResMut<Notices>,
) {
    for save in saves.read() {
        match save.path.as_deref().or(document.path()).map(Path::to_owned) {
            None => *dialog = Dialog::Files(Browser::to_save(&document, save.clone())),
            Some(path) if !save.replaces && document.would_clobber(&path) => {
                *dialog = Dialog::Replace(Save {
                    path: Some(path),
                    replaces: true,
                    then: save.then.clone(),
                });
            }
            Some(path) => match document.write(&path) {
                Ok(()) => {
                    notices.diagnostic = None;
                    notices.tell(format!("Saved {}", path.display()));
                    commands.write_batch(save.then.clone());
                }
                Err(why) => notices.warn(why),
            },
        }
    }
}
