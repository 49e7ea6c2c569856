//! The levels that are compiled into the program.

use include_dir::{Dir, include_dir};
use strum::{Display, VariantArray};

use super::Source;
use super::problem::unknown_name;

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
            .filter(|name| !name.ends_with(".replay"))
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
    /// Every built-in level, folder by folder.
    pub fn all() -> impl Iterator<Item = Self> {
        Shelf::VARIANTS.iter().flat_map(|shelf| shelf.levels())
    }

    /// The level called `name` or `folder/name`, in either case. The error suggests the nearest name.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::all()
            .find(|level| {
                name.eq_ignore_ascii_case(level.name)
                    || name.eq_ignore_ascii_case(&format!("{}/{}", level.shelf, level.name))
            })
            .ok_or_else(|| unknown_name("level", name, Self::all().map(|level| level.name)))
    }

    /// The level's text.
    ///
    /// # Panics
    /// If no such level is built in.
    pub fn source(self) -> Source {
        self.file(".ron").expect("the level is built in")
    }

    /// The text of its proof, if it has one.
    pub fn proof(self) -> Option<Source> {
        self.file(".replay.ron")
    }

    fn file(self, ending: &str) -> Option<Source> {
        let path = format!("{}/{}{ending}", self.shelf, self.name);
        let text = FILES.get_file(&path)?.contents_utf8()?;
        Some(Source::new(path, text))
    }
}
