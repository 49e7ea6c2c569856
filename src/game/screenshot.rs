//! Pictures of the window: by key, and for `play --screenshot`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::command::Command;
use super::engine::{Engine, Scene};
use super::notices::Notices;
use super::progress::{data_folder, unused_path};
use super::view::Viewpoint;
use super::{Document, Opening, Step};
use crate::draw::picture::write_png;
use crate::storage::files::write_atomically;

/// Panels take a few frames to find their size, and the camera one more to fit between them.
const SETTLING_FRAMES: u32 = 6;

pub fn plugin(app: &mut App) {
    app.init_resource::<Failure>().add_systems(
        Update,
        (on_key, for_opening.run_if(resource_exists::<Opening>)).in_set(Step::Draw),
    );
}

/// Why the picture that the game was started for was not saved. It outlives the app.
#[derive(Resource, Clone, Default)]
pub struct Failure(pub Arc<OnceLock<String>>);

fn save(image: &Image, path: &Path) -> io::Result<()> {
    // By way of RGB, since a window's alpha means nothing.
    let picture = image::DynamicImage::from(
        image
            .clone()
            .try_into_dynamic()
            .map_err(io::Error::other)?
            .into_rgb8(),
    )
    .into_rgba8();
    write_atomically(path, |file| write_png(file, &picture))
}

fn on_key(mut wishes: MessageReader<Command>, mut commands: Commands) {
    if wishes
        .read()
        .filter(|&command| *command == Command::Screenshot)
        .count()
        > 0
    {
        commands.spawn(Screenshot::primary_window()).observe(
            |shot: On<ScreenshotCaptured>,
             document: Res<Document>,
             mut notices: ResMut<Notices>| {
                let stem = document
                    .origin
                    .as_ref()
                    .map_or("braincell".to_owned(), |origin| origin.stem());
                let path = data_folder()
                    .and_then(|folder| unused_path(&folder.join("screenshots"), &stem, ".png"));
                match path.and_then(|path| save(&shot.image, &path).map(|()| path)) {
                    Ok(path) => notices.tell(format!("Saved {}", path.display())),
                    Err(why) => notices.warn(format!("Cannot save the screenshot: {why}")),
                }
            },
        );
    }
}

fn for_opening(
    mut opening: ResMut<Opening>,
    mut commands: Commands,
    (engine, scene, view): (Res<Engine>, Res<Scene>, Res<Viewpoint>),
    mut settled: Local<u32>,
) {
    *settled = if engine.is_busy() || scene.is_seeking || view.is_fading() {
        0
    } else {
        settled.saturating_add(1)
    };
    let Some(path): Option<PathBuf> = opening.screenshot.take_if(|_| *settled >= SETTLING_FRAMES)
    else {
        return;
    };
    commands.spawn(Screenshot::primary_window()).observe(
        move |shot: On<ScreenshotCaptured>,
              failure: Res<Failure>,
              mut exit: MessageWriter<AppExit>| {
            if let Err(why) = save(&shot.image, &path) {
                _ = failure
                    .0
                    .set(format!("cannot write {}: {why}", path.display()));
            }
            exit.write(AppExit::Success);
        },
    );
}
