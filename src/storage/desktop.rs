//! What the game needs of a desktop. `browser.rs` has the same items.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

pub use super::watch::{Watch, watch};
use super::{Incoming, files};

/// Where the game keeps its own files.
pub fn data_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "braincell")?;
    Some(folders.data_dir().to_owned())
}

/// Replaces the file at `path`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    files::write_atomically(path, |file| file.write_all(bytes))
}

/// Writes a file that is for the player, and says where it went.
pub fn export(path: &Path, bytes: &[u8]) -> io::Result<String> {
    write(path, bytes)?;
    Ok(format!("Saved {}", path.display()))
}

/// Creates the folder that `path` is in.
pub fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Renames a file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Deletes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The files in `folder`, sorted. A folder that cannot be read has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Held until it is dropped or the process dies.
pub struct Lock {
    _file: File,
}

/// Locks `path`, unless it is locked already.
pub fn lock(path: &Path) -> io::Result<Option<Lock>> {
    create_parent(path)?;
    let file = File::create(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // On a file system without locks, a recovery copy is still better than none.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Lock { _file: file })),
    }
}

/// Calls `receive` with what arrives from outside the window. Here that is Ctrl-C.
pub fn listen(receive: impl Fn(Incoming) + Send + 'static) {
    // If the handler cannot be set, Ctrl-C still quits.
    _ = ctrlc::set_handler(move || receive(Incoming::Interrupt));
}

/// What is copied to share `code`.
pub fn shareable(code: String) -> String {
    code
}

/// Says that the open level no longer comes from a link. A desktop has no address to update.
pub fn forget_link() {}

/// Whether shortcuts are written with Cmd.
pub fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

/// How a file is named to the player.
pub fn describe(path: &Path) -> String {
    path.display().to_string()
}

/// A path that leads to the same file from any working folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
