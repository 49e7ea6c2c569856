//! A lost graphics device is a failure, not a quit: `xvfb-run -a cargo test --test lost_device`.
//!
//! It has no harness, because a window must be made on the main thread.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use braincell::game::{self, GameError};

fn destroy_device(frames: Res<FrameCount>, device: Res<RenderDevice>) {
    if frames.0 == 10 {
        device.wgpu_device().destroy();
    }
    // wgpu reports a destroyed device as lost when it is next polled.
    _ = device.poll(PollType::wait_indefinitely());
    assert!(frames.0 < 200, "the game went on without a device");
}

fn main() {
    let mut app = game::app(None).unwrap();
    app.add_systems(Update, destroy_device);
    let result = game::run_app(app);
    assert!(
        matches!(&result, Err(GameError::Failed(why)) if why.contains("graphics device")),
        "{result:?}"
    );
}
