//! What every screen and menu draws with: the theme, the buttons, and the notices over them all.

mod theme;
mod toasts;
mod widgets;

use bevy::prelude::*;

pub use theme::{coloured, heading, stars, to_egui};
pub use widgets::{Widgets, log_position};

pub fn plugin(app: &mut App) {
    app.add_plugins((widgets::plugin, toasts::plugin));
}
