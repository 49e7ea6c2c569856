//! Pictures of the window: by key, and for `play --screenshot`.

use std::io;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::actions::{InputAction, OnAction};
use super::camera::MapView;
use super::document::Document;
use super::notices::Notices;
use super::sets::FrameSystems;
use super::simulation::{RenderSnapshot, SimWorker};
use super::window::FatalError;
use crate::draw::picture::write_png;
use crate::storage::{self, DataFolder};

/// Panels take a few frames to find their size, and the camera one more to fit between them.
const SETTLING_FRAMES: u32 = 6;

pub fn plugin(app: &mut App) {
    let when_settled = take_when_settled.run_if(resource_exists::<ScreenshotAndQuit>);
    app.add_systems(OnAction(InputAction::Screenshot), take_by_key)
        .add_systems(Update, when_settled.in_set(FrameSystems::Draw));
}

/// Insert this to save a picture here as soon as nothing moves, and then quit.
#[derive(Resource)]
pub struct ScreenshotAndQuit(pub PathBuf);

fn to_png(image: &Image) -> io::Result<Vec<u8>> {
    // By way of RGB, since a window's alpha means nothing.
    let opaque = image
        .clone()
        .try_into_dynamic()
        .map_err(io::Error::other)?
        .into_rgb8();
    let mut bytes = Vec::new();
    write_png(&mut bytes, &image::DynamicImage::from(opaque).into_rgba8())?;
    Ok(bytes)
}

fn take_by_key(mut commands: Commands) {
    commands.spawn(Screenshot::primary_window()).observe(export);
}

fn export(
    shot: On<ScreenshotCaptured>,
    document: Res<Document>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    let stem = if document.origin().is_some() {
        document.stem()
    } else {
        "braincell"
    };
    match to_png(&shot.image).and_then(|png| folder.export("screenshots", stem, ".png", &png)) {
        Ok(message) => notices.tell(message),
        Err(error) => notices.warn(format!("Cannot save the screenshot: {error}")),
    }
}

fn take_when_settled(
    wanted: Res<ScreenshotAndQuit>,
    worker: Res<SimWorker>,
    snapshot: Res<RenderSnapshot>,
    view: Res<MapView>,
    mut still_frames: Local<u32>,
    mut commands: Commands,
) {
    if worker.is_busy() || snapshot.is_seeking || view.is_fading() {
        *still_frames = 0;
    }
    *still_frames += 1;
    if *still_frames <= SETTLING_FRAMES {
        return;
    }
    let path = wanted.0.clone();
    let save_and_quit =
        move |shot: On<ScreenshotCaptured>, fatal: Res<FatalError>, mut commands: Commands| {
            if let Err(error) = to_png(&shot.image).and_then(|png| storage::write(&path, &png)) {
                fatal.set(format!("cannot write {}: {error}", path.display()));
            }
            commands.write_message(AppExit::Success);
        };
    commands.remove_resource::<ScreenshotAndQuit>();
    commands
        .spawn(Screenshot::primary_window())
        .observe(save_and_quit);
}
