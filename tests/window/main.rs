//! Drives the real window with a mouse and keys. Needs `Xvfb`, `xdotool`, `xclip`, `setxkbmap`, ImageMagick and a Vulkan driver:
//! `cargo test --test window -- --test-threads 1`.

mod editor;
mod keyboard;
mod monkey;
mod play;
mod reload;
mod session;
mod view;
