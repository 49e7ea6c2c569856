//! Reading the levels and replays that a command line names.

use std::path::Path;

use super::terminal;
use crate::level::{Diagnostics, Draft, Level, Source, from_ron, share};
use crate::sim::Replay;
use crate::storage::{Origin, files};

/// A level at each stage from its text on.
pub struct LoadedLevel {
    pub source: Source,
    pub draft: Draft,
    pub level: Level,
}

impl LoadedLevel {
    pub fn read(origin: &Origin) -> Result<Self, Diagnostics> {
        Self::read_changed(origin, |_| {})
    }

    /// Applies `change` to the draft before it is built.
    pub fn read_changed(
        origin: &Origin,
        change: impl FnOnce(&mut Draft),
    ) -> Result<Self, Diagnostics> {
        let source = origin.source()?;
        let mut draft = source.draft()?;
        change(&mut draft);
        let level = source.build(&draft)?;
        Ok(Self {
            source,
            draft,
            level,
        })
    }

    pub fn warnings(&self) -> Diagnostics {
        self.source.explain(&self.level.warnings(&self.draft))
    }

    pub fn print_warnings(&self) {
        let warnings = self.warnings();
        if warnings.count() > 0 {
            terminal::print_error(format_args!("{warnings}\n"));
        }
    }
}

/// The text of the replay in a file, or in a share code.
pub fn replay_source(typed: &Path) -> Result<Source, Diagnostics> {
    let text = typed.to_string_lossy();
    if typed.is_file() || !share::is_code_or_link(&text) {
        return files::read(typed);
    }
    Origin::from_code(&text)?
        .proof()
        .unwrap_or_else(|| Err(Diagnostics::plain("this share code holds no replay")))
}

/// The replay in a file, or in a share code.
pub fn read_replay(typed: &Path) -> Result<Replay, Diagnostics> {
    from_ron(&replay_source(typed)?)
}

/// Whether `path` is named as a proof is. A pattern such as `*.ron` takes those in too.
pub fn is_proof_path(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".replay.ron")
}
