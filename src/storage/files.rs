//! Reading and writing files on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::level::{Diagnostics, Source};

/// The temporary files of the writes that are in progress.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Reads the text file at `path`.
pub fn read(path: &Path) -> Result<Source, Diagnostics> {
    let name = path.display().to_string();
    let unreadable = |error| Diagnostics::plain(format!("cannot read {name}: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    Source::check_size(&name, file.metadata().map_err(unreadable)?.len())?;
    // A pipe or a device has no length, so the read is bounded too.
    let mut bytes = Vec::new();
    file.take(Source::MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Source::decode(name, &bytes)
}

/// Replaces the file at `path` with what `write` writes, or leaves it as it was.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Replace the file that a symbolic link points to, not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if let Some(existing) = &existing {
        // A device or a pipe cannot be replaced, only written to.
        if !existing.is_file() {
            return write(&mut File::create(path)?);
        }
        check_writable(existing)?;
    }
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let temporary = tempfile::Builder::new()
        .prefix(".braincell-")
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    let _listed = UnfinishedWrite::list(temporary.path());
    let mut buffered = io::BufWriter::new(temporary.as_file());
    write(&mut buffered)?;
    let file = buffered.into_inner()?;
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    file.sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

/// Deletes the temporary files of writes in progress, before the program exits in the middle of them.
pub fn remove_unfinished() {
    for path in unfinished().drain(..) {
        _ = fs::remove_file(path);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a temporary file in [`UNFINISHED`] until it is dropped.
struct UnfinishedWrite(PathBuf);

impl UnfinishedWrite {
    fn list(path: &Path) -> Self {
        unfinished().push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for UnfinishedWrite {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// Renaming over a read-only file succeeds if its folder is writable, so this is checked first.
fn check_writable(existing: &fs::Metadata) -> io::Result<()> {
    if existing.permissions().readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Finds, before any work is done, the usual reasons why `path` could not be written.
pub fn check_destination(path: &Path) -> io::Result<()> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        let why = format!("there is no folder {}", folder.display());
        return Err(io::Error::other(why));
    }
    match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(existing) if existing.is_file() => check_writable(&existing),
        _ => Ok(()),
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    resolve(first) == resolve(second)
}

fn resolve(path: &Path) -> PathBuf {
    if let Ok(resolved) = fs::canonicalize(path) {
        return resolved;
    }
    // A symbolic link may point to a file that is yet to be made.
    let target = match fs::read_link(path) {
        Ok(target) => folder_of(path).join(target),
        Err(_) => path.to_owned(),
    };
    match (fs::canonicalize(folder_of(&target)), target.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => target,
    }
}

/// Whether the file at `path` is a level or a replay, even one with mistakes in it.
pub fn holds_level_or_replay(path: &Path) -> bool {
    const ENOUGH_TO_TELL: u64 = 1 << 20;
    let mut start = Vec::new();
    if !path.is_file() {
        return false;
    }
    if let Ok(file) = File::open(path) {
        _ = file.take(ENOUGH_TO_TELL).read_to_end(&mut start);
    }
    let is_trace = start.starts_with(b"{\"tick\"");
    if is_trace || image::guess_format(&start).is_ok() {
        return false;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&start);
    let is_named_ron = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    is_named_ron || crate::level::looks_like_ron(&text)
}
