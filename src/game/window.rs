//! The window itself: making it, its size and title, and losing its graphics device.

use std::sync::{Arc, OnceLock};

use bevy::app::PluginGroupBuilder;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::window::{Monitor, PrimaryMonitor};

use super::document::Document;
use super::states::Screen;
use crate::storage;

const TITLE: &str = "One Brain Cell";
/// A window that would not fit takes this share of the screen, which leaves room for its frame.
const SHARE_OF_SMALL_SCREEN: f32 = 0.9;

pub fn plugin(app: &mut App) {
    app.init_resource::<FatalError>()
        .insert_resource(RenderErrorHandler(quit_on_render_error))
        .add_systems(Update, set_title);
    if !storage::IS_BROWSER {
        app.add_systems(Update, fit_to_screen);
    }
}

/// Why the game had to quit. A clone outlives the app.
#[derive(Resource, Clone, Default)]
pub struct FatalError(Arc<OnceLock<String>>);

impl FatalError {
    pub fn set(&self, message: String) {
        _ = self.0.set(message);
    }

    pub fn get(&self) -> Option<&String> {
        self.0.get()
    }
}

fn default_plugins(log_filter: &str) -> PluginGroupBuilder {
    let window = Window {
        title: TITLE.to_owned(),
        name: Some("braincell".to_owned()),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    DefaultPlugins
        // Closing the window goes by way of the question about unsaved work.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        // There are only four pipelines, and so no frame is ever drawn with a part missing.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(LogPlugin {
            level: bevy::log::Level::ERROR,
            filter: log_filter.to_owned(),
            ..default()
        })
}

/// Bevy with a window and nothing in it, or why there can be no window.
#[cfg(not(target_family = "wasm"))]
pub fn create_app() -> Result<App, String> {
    use std::panic;

    use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};

    let build = || {
        let plugins = default_plugins("wgpu=off")
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PanicHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    };
    // Bevy has no way but a panic to say that there is no display or no adapter.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(build);
    panic::set_hook(hook);
    built.map_err(|payload| {
        let message = match payload.downcast_ref::<String>() {
            Some(message) => message,
            None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
        };
        if message.contains("event loop") {
            "there is no display".to_owned()
        } else if message.contains("GPU") {
            "there is no graphics adapter (on Linux, Mesa's Vulkan drivers supply one)".to_owned()
        } else {
            format!("the window could not be made ({message})")
        }
    })
}

/// Bevy on the page's canvas. The page has checked for WebGL2 already.
#[cfg(target_family = "wasm")]
pub fn create_app() -> Result<App, String> {
    let filter = if storage::wants_log() {
        "wgpu=off,braincell=debug"
    } else {
        "wgpu=off"
    };
    let mut app = App::new();
    app.add_plugins(default_plugins(filter));
    // By the third update, a frame with the panels in place has been drawn.
    app.add_systems(Last, |frames: Res<bevy::diagnostic::FrameCount>| {
        if frames.0 == 2 {
            storage::show_game();
        }
    });
    Ok(app)
}

fn quit_on_render_error(
    error: &RenderError,
    world: &mut World,
    _: &mut World,
) -> RenderErrorPolicy {
    let mut message = format!("the graphics device failed ({:?})", error.ty);
    if world.resource::<Document>().has_changes() {
        message += "; your unsaved edits will be offered at the next start";
    }
    #[cfg(target_family = "wasm")]
    storage::show_failure(&message);
    world.resource::<FatalError>().set(message);
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn fit_to_screen(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window>,
    mut is_done: Local<bool>,
) {
    // Wayland names no primary monitor.
    if !*is_done
        && let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary)
    {
        *is_done = true;
        let screen = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
        if screen.min_element() > 0.0 && window.size().cmpgt(screen).any() {
            let size = window.size().min(screen * SHARE_OF_SMALL_SCREEN);
            window.resolution.set(size.x, size.y);
            window.position.center(MonitorSelection::Current);
        }
    }
}

fn set_title(document: Res<Document>, screen: Res<State<Screen>>, mut window: Single<&mut Window>) {
    let title = if !screen.has_level() {
        TITLE.to_owned()
    } else if document.has_changes() {
        format!("{} * - {TITLE}", document.stem())
    } else {
        format!("{} - {TITLE}", document.stem())
    };
    if window.title != title {
        window.title = title;
    }
}
