//! The levels that are compiled into the program, and finding a level by what a user typed.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use strum::{Display, VariantArray};

use super::problem::unknown_name;
use super::{Diagnostics, Source};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// A folder of built-in levels.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Shelf {
    /// The puzzles, in order.
    Campaign,
    /// Crowds to watch.
    Showcase,
    /// One lesson each about how the brains behave.
    Classroom,
}

impl Shelf {
    /// Its levels, by name.
    pub fn levels(self) -> Vec<Builtin> {
        let files = FILES
            .get_dir(self.to_string())
            .into_iter()
            .flat_map(Dir::files);
        let names =
            files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".ron"));
        let mut levels: Vec<_> = names
            .filter(|name| !name.contains('.'))
            .map(|name| Builtin { shelf: self, name })
            .collect();
        levels.sort_by_key(|level| level.name);
        levels
    }
}

/// A built-in level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    /// The folder it is in.
    pub shelf: Shelf,
    /// Its file's name, without `.ron`.
    pub name: &'static str,
}

impl Builtin {
    /// Every built-in level, shelf by shelf.
    pub fn all() -> impl Iterator<Item = Self> {
        Shelf::VARIANTS.iter().flat_map(|shelf| shelf.levels())
    }

    fn file(self, ending: &str) -> Option<Result<Source, Diagnostics>> {
        let path = format!("{}/{}{ending}", self.shelf, self.name);
        FILES
            .get_file(&path)
            .map(|file| Source::decode(path, file.contents()))
    }
}

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Origin {
    Builtin(Builtin),
    File(PathBuf),
}

impl Origin {
    /// The file at `typed` if there is one, or else the built-in level of that name.
    pub fn find(typed: &Path) -> Result<Self, Diagnostics> {
        let name = typed.to_string_lossy();
        let is_named = |level: &Builtin| {
            [level.name, &format!("{}/{}", level.shelf, level.name)]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&name))
        };
        match Builtin::all().find(is_named) {
            Some(level) if !typed.is_file() => Ok(Self::Builtin(level)),
            _ if typed.exists()
                || typed.extension().is_some()
                || typed.components().count() > 1 =>
            {
                Ok(Self::File(typed.to_owned()))
            }
            _ => {
                let unknown = unknown_name("level", &name, Builtin::all().map(|level| level.name));
                Err(Diagnostics::plain(format!(
                    "{unknown} No file has that name; `braincell levels` lists the built-in ones."
                )))
            }
        }
    }

    /// Reads the level's text.
    pub fn source(&self) -> Result<Source, Diagnostics> {
        match self {
            Self::Builtin(level) => level.file(".ron").unwrap_or_else(|| {
                Err(Diagnostics::plain(format!(
                    "no built-in level is named {}",
                    level.name
                )))
            }),
            Self::File(path) => Source::read(path),
        }
    }

    /// Reads the text of the replay that is kept beside the level as its proof, if there is one.
    pub fn proof(&self) -> Option<Result<Source, Diagnostics>> {
        match self {
            Self::Builtin(level) => level.file(".replay.ron"),
            Self::File(path) => Some(proof_path(path))
                .filter(|proof| proof.exists())
                .map(|proof| Source::read(&proof)),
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
        }
    }
}

/// Where the proof of the level at `level` belongs.
pub fn proof_path(level: &Path) -> PathBuf {
    level.with_extension("replay.ron")
}
