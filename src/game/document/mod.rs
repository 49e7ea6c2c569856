//! The level that is open: where it came from, and its unsaved changes.

mod save;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

pub use save::{DownloadLevel, LevelSaved, PendingSave, SaveLevel};

use crate::grid::Size;
use crate::level::edit::History;
use crate::level::{Diagnostics, Draft, Format, Par, Source, to_ron};
use crate::storage::{self, Origin, Recovery};

const NEW_LEVEL_SIZE: Size = Size::new(24, 14);

pub fn plugin(app: &mut App) {
    app.insert_resource(Document::blank())
        .add_plugins(save::plugin);
}

/// A level's text, with any changes that the editor has made to it.
#[derive(Resource, Clone, Debug)]
pub struct Document {
    /// A new level has none until it is saved, and nor has a file that was given to a browser.
    origin: Option<Origin>,
    /// A name for files that are made from it.
    stem: String,
    /// The text as it was last read or written, and what that says.
    saved: Arc<Source>,
    saved_draft: Arc<Draft>,
    /// The latest text that could be parsed. The tools' changes are patched into it.
    text: Arc<Source>,
    /// What has been typed since, while it cannot be parsed.
    broken_text: Option<Arc<Source>>,
    pub(super) history: History,
}

/// One state of a document. It is cheap to make and to compare.
#[derive(Clone)]
pub struct Revision {
    draft: Arc<Draft>,
    saved: Arc<Source>,
    typed: Arc<Source>,
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.draft, &other.draft)
            && Arc::ptr_eq(&self.saved, &other.saved)
            && Arc::ptr_eq(&self.typed, &other.typed)
    }
}

impl Revision {
    pub fn to_recovery(&self, stem: &str, path: Option<&Path>) -> Recovery {
        let has_typed = !Arc::ptr_eq(&self.typed, &self.saved);
        Recovery {
            version: Recovery::VERSION,
            stem: stem.to_owned(),
            // RON cannot hold a path that is not Unicode, and the edits matter more than their place.
            path: path
                .filter(|path| path.to_str().is_some())
                .map(storage::absolute),
            saved: self.saved.text().to_owned(),
            typed: has_typed.then(|| self.typed.text().to_owned()),
            draft: Draft::clone(&self.draft),
        }
    }
}

/// A level can be edited if it parses and its map is a rectangle, whatever else is wrong with it.
fn editable_draft(source: &Source) -> Result<Draft, Diagnostics> {
    let draft = source.draft()?;
    source.check_map(&draft)?;
    Ok(draft)
}

impl Document {
    /// Reads a level that can be run.
    pub fn open(origin: Origin) -> Result<Self, Diagnostics> {
        let document = Self::read(origin)?;
        document.check()?;
        Ok(document)
    }

    /// Reads a level that can be edited, though it may have mistakes of meaning.
    pub(super) fn read(origin: Origin) -> Result<Self, Diagnostics> {
        let mut document = Self::from_source(origin.source()?, origin.stem())?;
        document.origin = Some(origin);
        Ok(document)
    }

    pub(super) fn from_source(source: Source, stem: String) -> Result<Self, Diagnostics> {
        let draft = Arc::new(editable_draft(&source)?);
        let source = Arc::new(source);
        Ok(Self {
            origin: None,
            stem,
            saved: source.clone(),
            saved_draft: draft.clone(),
            text: source,
            broken_text: None,
            history: History::new(draft),
        })
    }

    pub(super) fn blank() -> Self {
        let source = Source::new("my-level.ron", to_ron(&Draft::blank(NEW_LEVEL_SIZE)));
        Self::from_source(source, "my-level".to_owned()).expect("an empty room is sound")
    }

    /// The document as it was when `recovery` was written.
    pub(super) fn recover(recovery: Recovery) -> Result<Self, Diagnostics> {
        // If the file is unchanged, it also tells which encoding to save in.
        let on_disk = recovery
            .path
            .as_deref()
            .and_then(|path| storage::read(path).ok());
        let source = match on_disk {
            Some(source) if source.text() == recovery.saved => source,
            _ => Source::new(format!("{}.ron", recovery.stem), recovery.saved),
        };
        let mut document = Self::from_source(source, recovery.stem)?;
        document.origin = recovery.path.map(Origin::File);
        if let Some(text) = recovery.typed {
            document.type_text(text);
        }
        document.history.edit(|draft| *draft = recovery.draft);
        document.history.end_step();
        Ok(document)
    }

    /// Checks that the level, as it was read, can be run.
    pub(super) fn check(&self) -> Result<(), Diagnostics> {
        self.saved.build(&self.saved_draft).map(drop)
    }

    pub(super) fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Some(Origin::File(path)) => Some(path),
            _ => None,
        }
    }

    pub(super) fn stem(&self) -> &str {
        &self.stem
    }

    pub(super) fn draft(&self) -> &Arc<Draft> {
        self.history.draft()
    }

    pub(super) fn revision(&self) -> Revision {
        Revision {
            draft: self.draft().clone(),
            saved: self.saved.clone(),
            typed: self.broken_text.as_ref().unwrap_or(&self.text).clone(),
        }
    }

    pub(super) fn has_changes(&self) -> bool {
        // Comparing the drafts of a huge map is slow, so pointers are compared first.
        let is_edited =
            !Arc::ptr_eq(&self.saved_draft, self.draft()) && self.saved_draft != *self.draft();
        is_edited || self.text != self.saved || self.broken_text.is_some()
    }

    /// Whether `source` is the very text that was last read or written.
    pub(super) fn was_saved_as(&self, source: &Source) -> bool {
        source.text() == self.saved.text()
    }

    pub(super) fn has_same_file_as(&self, other: &Self) -> bool {
        self.saved.to_bytes() == other.saved.to_bytes()
    }

    /// The author's text with the edits patched in, or else the level in standard form and `false`.
    pub(super) fn to_source(&self) -> (Source, bool) {
        match self.text.with_draft(self.draft()) {
            Ok(patched) => (patched, true),
            Err(_) => (self.text.with_text(to_ron(&**self.draft())), false),
        }
    }

    /// Roughly how long the text is, in bytes, without patching it.
    pub(super) fn text_size(&self) -> usize {
        self.text.text().len().max(self.draft().size().count())
    }

    pub(super) fn broken_text(&self) -> Option<&Source> {
        self.broken_text.as_deref()
    }

    /// Replaces the text. If it cannot be parsed it is kept, and the level stays as it was.
    pub(super) fn type_text(&mut self, text: String) {
        let source = Arc::new(self.text.with_text(text));
        match editable_draft(&source) {
            Ok(typed) => {
                self.history.edit(|draft| *draft = typed);
                self.text = source;
                self.broken_text = None;
            }
            Err(_) => self.broken_text = Some(source),
        }
    }

    pub(super) fn set_par(&mut self, par: Par) {
        self.history.edit(|draft| draft.par = Some(par));
        self.history.end_step();
    }

    /// Goes back to the latest text that could be parsed. Returns whether there was another.
    pub(super) fn drop_broken_text(&mut self) -> bool {
        self.broken_text.take().is_some()
    }

    /// No known text fails to be patched, so tests spoil it.
    #[cfg(test)]
    pub(super) fn make_unpatchable(&mut self) {
        self.text = Arc::new(self.text.with_text("spoilt"));
    }

    fn mark_saved(&mut self, path: &Path, source: Source) {
        let origin = Origin::File(path.to_owned());
        self.stem = origin.stem();
        self.origin = Some(origin);
        self.saved = Arc::new(source);
        self.text = self.saved.clone();
        self.saved_draft = self.draft().clone();
    }
}
