//! What happens outside the window: a save of the level's file, and Ctrl-C in the terminal.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::command::Command;
use super::navigate::Destination;
use super::notices::Notices;
use super::play::Show;
use super::ui::Dialog;
use super::{Document, Screen, Step};
use crate::level::Diagnostics;
use crate::storage::Origin;

/// A save can be several events: a truncation and a write, or a deletion and a creation.
const SETTLING: Duration = Duration::from_millis(60);

pub fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    let post = Post(
        sender,
        EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>()),
    );
    let on_interrupt = post.clone();
    // Without the handler, Ctrl-C still quits.
    _ = ctrlc::set_handler(move || on_interrupt.send(Letter::Interrupted));
    app.insert_resource(Mailbox {
        post,
        letters: Mutex::new(receiver),
        watched: None,
        watcher: None,
    });
    app.add_systems(
        Update,
        (watch_file, read_letters).chain().in_set(Step::Listen),
    );
}

enum Letter {
    Interrupted,
    Saved(PathBuf, Result<Box<Document>, Diagnostics>),
}

/// Sends a letter from any thread, and wakes the window to read it.
#[derive(Clone)]
struct Post(Sender<Letter>, EventLoopProxy<WinitUserEvent>);

impl Post {
    fn send(&self, letter: Letter) {
        _ = self.0.send(letter);
        _ = self.1.send_event(WinitUserEvent::WakeUp);
    }
}

#[derive(Resource)]
struct Mailbox {
    post: Post,
    letters: Mutex<Receiver<Letter>>,
    watched: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

fn watch_file(mut mailbox: ResMut<Mailbox>, document: Res<Document>, mut notices: ResMut<Notices>) {
    if mailbox.watched.as_deref() != document.path() {
        mailbox.watched = document.path().map(Path::to_owned);
        let watcher = document
            .path()
            .filter(|path| path.is_file())
            .map(|path| watch(path, mailbox.post.clone()))
            .transpose();
        mailbox.watcher = watcher
            .inspect_err(|why| {
                notices.warn(format!("Saves of this level will not be noticed: {why}"))
            })
            .unwrap_or(None);
    }
}

/// Reads the level at `path` again after every change, off the main thread, until the watcher is dropped.
fn watch(path: &Path, post: Post) -> notify::Result<RecommendedWatcher> {
    let (path, real) = (path.to_owned(), path.canonicalize()?);
    let (changed, changes) = mpsc::channel();
    let name = real.file_name().map(ToOwned::to_owned);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |event: notify::Event| {
            !event.kind.is_access()
                && event
                    .paths
                    .iter()
                    .any(|path| path.file_name() == name.as_deref())
        };
        if event.is_ok_and(is_ours) {
            _ = changed.send(());
        }
    })?;
    // The folder, because editors that save by renaming replace the file that would be watched.
    watcher.watch(real.parent().unwrap_or(&real), RecursiveMode::NonRecursive)?;
    std::thread::spawn(move || {
        while changes.recv().is_ok() {
            while changes.recv_timeout(SETTLING).is_ok() {}
            post.send(Letter::Saved(
                path.clone(),
                Document::open(Origin::File(path.clone())).map(Box::new),
            ));
        }
    });
    Ok(watcher)
}

fn read_letters(
    mut mailbox: ResMut<Mailbox>,
    mut show: Show,
    mut commands: MessageWriter<Command>,
    (mut notices, mut dialog, screen): (ResMut<Notices>, ResMut<Dialog>, Res<State<Screen>>),
) {
    for letter in mailbox
        .letters
        .get_mut()
        .into_iter()
        .flat_map(|letters| letters.try_iter())
    {
        match letter {
            Letter::Interrupted => _ = commands.write(Command::Go(Destination::Quit)),
            Letter::Saved(path, _) if show.document.path() != Some(&path) => {}
            Letter::Saved(path, Err(why)) => {
                debug!("reload refused");
                // The editor lists the mistakes in a level that it saved itself.
                notices.diagnostic = Some(why.to_string()).filter(|_| !show.document.is_in(&path));
            }
            Letter::Saved(_, Ok(newer)) => {
                notices.diagnostic = None;
                let is_same = newer.source.to_bytes() == show.document.source.to_bytes();
                if show.document.has_changes() && !is_same {
                    *dialog = Dialog::ChangedOnDisk(newer);
                } else if !is_same {
                    show.reload(*newer);
                } else if **screen == Screen::Play && !show.attempt.shows_result {
                    show.restart_as_it_was();
                }
                debug!("reloaded");
            }
        }
    }
}
