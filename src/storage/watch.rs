//! Noticing that a file has been saved.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A save can be several events: a truncation and a write, or a deletion and a creation.
const SETTLE_TIME: Duration = Duration::from_millis(60);
/// Network folders and WSL's may send no events, so the file is also looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Up to this size a file is compared by its content, since some file systems keep coarse times.
const MAX_COMPARED_BYTES: u64 = 1 << 20;

/// Watches until it is dropped.
pub struct Watch {
    _watcher: Option<RecommendedWatcher>,
    _events: Sender<()>,
}

#[derive(PartialEq)]
enum FileState {
    Unreadable,
    Small(Vec<u8>),
    Large(u64, Option<SystemTime>),
}

impl FileState {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(file) if file.len() > MAX_COMPARED_BYTES => {
                Self::Large(file.len(), file.modified().ok())
            }
            // Reading a pipe would block.
            Ok(file) if file.is_file() => fs::read(path).map_or(Self::Unreadable, Self::Small),
            _ => Self::Unreadable,
        }
    }
}

/// Calls `on_change`, on another thread, whenever the file at `path` may have new content.
pub fn watch(path: &Path, on_change: impl Fn() + Send + 'static) -> Watch {
    let (sender, events) = mpsc::channel();
    // If there can be no events, polling does all the work.
    let watcher = watch_folder(path, sender.clone()).ok();
    let path = path.to_owned();
    let mut known = FileState::of(&path);
    std::thread::spawn(move || {
        while events.recv_timeout(POLL_INTERVAL) != Err(mpsc::RecvTimeoutError::Disconnected) {
            while events.recv_timeout(SETTLE_TIME).is_ok() {}
            let state = FileState::of(&path);
            if state != known {
                known = state;
                on_change();
            }
        }
    });
    Watch {
        _watcher: watcher,
        _events: sender,
    }
}

/// Watches the folder, because an editor that saves by renaming replaces the file itself.
fn watch_folder(path: &Path, events: Sender<()>) -> notify::Result<RecommendedWatcher> {
    let path = path.canonicalize()?;
    let name = path.file_name().map(ToOwned::to_owned);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if let Ok(event) = event
            && !event.kind.is_access()
            && event
                .paths
                .iter()
                .any(|path| path.file_name() == name.as_deref())
        {
            _ = events.send(());
        }
    })?;
    watcher.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)?;
    Ok(watcher)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A write through a hard link in another folder sends no event to the file's own folder.
    #[test]
    fn a_save_that_sends_no_event_is_noticed() {
        let [folder, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let path = folder.path().join("a.ron");
        let link = other.path().join("link");
        fs::write(&path, "one").unwrap();
        fs::hard_link(&path, &link).unwrap();
        let (sender, changes) = mpsc::channel();
        let _watch = watch(&path, move || _ = sender.send(()));
        fs::write(&link, "two").unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
