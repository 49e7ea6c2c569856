//! The game's own folder: progress, keys, recovery copies, replays and screenshots.

use std::io;
use std::path::{Path, PathBuf};

use bevy_ecs::resource::Resource;

use super::platform;
use crate::level::{Format, from_ron, to_ron};

/// A folder on a desktop, and a prefix of `localStorage` keys in a browser.
#[derive(Resource, Clone, Debug)]
pub struct DataFolder(Option<PathBuf>);

/// What [`DataFolder::load`] found.
pub enum Loaded<T> {
    /// There is no such file.
    Missing,
    /// What the file says.
    Found(T),
    /// The file could not be understood, and has been renamed. The text tells the player so.
    SetAside(String),
}

impl DataFolder {
    /// The usual place on this platform.
    pub fn of_user() -> Self {
        Self(platform::data_folder())
    }

    /// A folder of the caller's choice.
    pub fn at(path: &Path) -> Self {
        Self(Some(path.to_owned()))
    }

    /// The path of `name` inside the folder.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        match &self.0 {
            Some(folder) => Ok(folder.join(name)),
            None => Err(io::Error::other("there is no home folder")),
        }
    }

    /// The first of `STEM-1ENDING`, `STEM-2ENDING` and so on that is free. Its folder is created.
    pub fn unused_path(&self, stem: &str, ending: &str) -> io::Result<PathBuf> {
        for number in 1..u32::MAX {
            let path = self.path(&format!("{stem}-{number}{ending}"))?;
            if !super::exists(&path) {
                platform::create_parent(&path)?;
                return Ok(path);
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Reads `STEM.ron`. A damaged or newer file is renamed, so that saving cannot destroy it.
    pub fn load<T: Format>(&self, stem: &str) -> io::Result<Loaded<T>> {
        let path = self.path(&format!("{stem}.ron"))?;
        if !super::exists(&path) {
            return Ok(Loaded::Missing);
        }
        let error = match super::read(&path).and_then(|source| from_ron(&source)) {
            Ok(value) => return Ok(Loaded::Found(value)),
            Err(error) => error.to_string(),
        };
        let aside = self.unused_path(&format!("{stem}-damaged"), ".ron")?;
        platform::rename(&path, &aside)?;
        let cause = error.lines().next().unwrap_or_default();
        Ok(Loaded::SetAside(format!(
            "The {stem} file could not be read ({cause}). It has been kept as {}",
            aside.display()
        )))
    }

    /// Writes `STEM.ron`.
    pub fn save<T: Format>(&self, stem: &str, value: &T) -> io::Result<()> {
        let path = self.path(&format!("{stem}.ron"))?;
        platform::create_parent(&path)?;
        platform::write(&path, to_ron(value).as_bytes())
    }

    /// Gives the player a new file: a numbered one in `subfolder`, or in a browser a download.
    /// Returns a line that says where it went.
    pub fn export(
        &self,
        subfolder: &str,
        stem: &str,
        ending: &str,
        bytes: &[u8],
    ) -> io::Result<String> {
        let path = if super::IS_BROWSER {
            PathBuf::from(format!("{stem}{ending}"))
        } else {
            self.unused_path(&format!("{subfolder}/{stem}"), ending)?
        };
        platform::export(&path, bytes)
    }
}
