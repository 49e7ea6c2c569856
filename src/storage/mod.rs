//! Where levels, replays and progress are kept: files on a desktop, and `localStorage` in a browser.
//!
//! The game reaches both through the same functions, so it need not know which it has.

#[cfg(feature = "window")]
mod data_folder;
pub mod files;
mod origin;
#[cfg(feature = "window")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
#[cfg(feature = "window")]
mod recovery;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod watch;

#[cfg(not(target_family = "wasm"))]
pub use files::read;
pub use origin::{Origin, proof_path};
#[cfg(feature = "window")]
pub use {
    data_folder::{DataFolder, Loaded},
    platform::*,
    recovery::{Recovery, RecoverySlot},
};

/// Whether this is the browser build.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether there is anything at `path`.
#[cfg(not(target_family = "wasm"))]
pub fn exists(path: &std::path::Path) -> bool {
    path.exists()
}

/// Something that reaches the game from outside its window.
#[cfg(feature = "window")]
#[derive(bevy_ecs::event::Event, Clone)]
pub enum Incoming {
    /// Ctrl-C in the terminal.
    Interrupt,
    /// A file that was picked or dropped in a browser.
    File(Result<crate::level::Source, crate::level::Diagnostics>),
    /// The page's address, when it has a fragment.
    Link(String),
}
