//! Copies of unsaved edits, which outlive a crash, a kill or a closed tab.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{DataFolder, Loaded, platform};
use crate::level::{Draft, Format};

const FOLDER: &str = "recovery";

/// A level with its unsaved edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    /// The version of this format.
    pub version: u32,
    /// The level's name for files.
    pub stem: String,
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
    /// The text as it was last opened or saved.
    pub saved: String,
    /// The text as it was last typed, if any has been.
    pub typed: Option<String>,
    /// The level as edited.
    pub draft: Draft,
}

impl Format for Recovery {
    const NAME: &str = "Recovery";
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        Some(self.version)
    }
}

/// The place of one recovery copy. It is locked, so that no other window offers to restore it.
pub struct RecoverySlot {
    folder: DataFolder,
    /// Relative to the folder, without an ending.
    stem: String,
    _lock: platform::Lock,
}

impl RecoverySlot {
    /// A slot that holds nothing yet.
    pub fn create(folder: &DataFolder) -> io::Result<Self> {
        for number in 1..u32::MAX {
            let stem = format!("{FOLDER}/{number}");
            if !super::exists(&folder.path(&format!("{stem}.ron"))?)
                && let Some(slot) = Self::lock(folder, stem)?
            {
                return Ok(slot);
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// A copy that no running game has locked, if there is one.
    pub fn find_abandoned(folder: &DataFolder) -> io::Result<Option<(Self, Loaded<Recovery>)>> {
        for path in platform::list(&folder.path(FOLDER)?) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(Ok(number)) = name.strip_suffix(".ron").map(str::parse::<u32>)
                && let Some(slot) = Self::lock(folder, format!("{FOLDER}/{number}"))?
            {
                let recovery = folder.load(&slot.stem)?;
                return Ok(Some((slot, recovery)));
            }
        }
        Ok(None)
    }

    fn lock(folder: &DataFolder, stem: String) -> io::Result<Option<Self>> {
        let lock = platform::lock(&folder.path(&format!("{stem}.lock"))?)?;
        Ok(lock.map(|lock| Self {
            folder: folder.clone(),
            stem,
            _lock: lock,
        }))
    }

    fn path(&self) -> io::Result<PathBuf> {
        self.folder.path(&format!("{}.ron", self.stem))
    }

    /// Whether the copy is there. Browser tabs have no locks, so one may discard another's.
    pub fn is_filled(&self) -> bool {
        self.path().is_ok_and(|path| super::exists(&path))
    }

    /// Replaces the copy.
    pub fn write(&self, recovery: &Recovery) -> io::Result<()> {
        self.folder.save(&self.stem, recovery)
    }

    /// Deletes the copy.
    pub fn discard(&self) {
        if let Ok(path) = self.path() {
            _ = platform::remove(&path);
        }
    }
}
