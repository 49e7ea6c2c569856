//! Where a level comes from, and finding one by what a user typed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::level::builtin::Builtin;
use crate::level::share::{self, SharedLevel};
use crate::level::{Diagnostics, Source};

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Origin {
    Builtin(Builtin),
    File(PathBuf),
    /// A share code.
    Shared(Arc<SharedLevel>),
}

impl Origin {
    /// The file at `typed` if there is one, or else the level that it names or is the share code of.
    pub fn find(typed: &Path) -> Result<Self, Diagnostics> {
        let text = typed.to_string_lossy();
        if typed.is_file() {
            return Ok(Self::File(typed.to_owned()));
        }
        if share::is_code_or_link(&text) {
            return Self::from_code(&text);
        }
        let is_path =
            typed.exists() || typed.extension().is_some() || typed.components().count() > 1;
        match Builtin::named(&text) {
            Ok(level) => Ok(Self::Builtin(level)),
            Err(_) if is_path => Ok(Self::File(typed.to_owned())),
            Err(unknown) => Err(Diagnostics::plain(format!(
                "{unknown} No file has that name; `braincell levels` lists the built-in ones."
            ))),
        }
    }

    /// The level in a share code, or in a link that ends in one.
    pub fn from_code(text: &str) -> Result<Self, Diagnostics> {
        let shared = share::decode(text).map_err(Diagnostics::plain)?;
        Ok(Self::Shared(Arc::new(shared)))
    }

    /// Reads the level's text.
    pub fn source(&self) -> Result<Source, Diagnostics> {
        match self {
            Self::Builtin(level) => Ok(level.source()),
            Self::File(path) => super::read(path),
            Self::Shared(shared) => Ok(shared.level.clone()),
        }
    }

    /// Reads the text of the replay that is kept with the level as its proof, if there is one.
    pub fn proof(&self) -> Option<Result<Source, Diagnostics>> {
        match self {
            Self::Builtin(level) => level.proof().map(Ok),
            Self::File(path) => {
                let proof = proof_path(path);
                super::exists(&proof).then(|| super::read(&proof))
            }
            Self::Shared(shared) => shared.replay.clone().map(Ok),
        }
    }

    /// The file's name without folder or ending.
    pub fn stem(&self) -> String {
        match self {
            Self::Builtin(level) => level.name.to_owned(),
            Self::File(path) => path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            Self::Shared(_) => "shared-level".to_owned(),
        }
    }
}

/// Where the proof of the level at `level` belongs.
pub fn proof_path(level: &Path) -> PathBuf {
    level.with_extension("replay.ron")
}
