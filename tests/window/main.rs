//! Drives the real window with a mouse and keys. Needs `Xvfb`, `xdotool`, ImageMagick and a Vulkan driver:
//! `cargo test --test window -- --test-threads 1`.

mod editor;
mod monkey;
mod play;
mod reload;
mod session;
mod view;
