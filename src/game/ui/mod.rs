//! What every screen and menu draws with: the theme, the buttons, and the notices over them all.

mod chords;
mod theme;
mod toasts;
mod widgets;

use bevy::prelude::*;

pub use theme::{coloured, heading, paint_stars, stars, to_egui};
pub use widgets::{Widgets, is_compact, log_position};

pub fn plugin(app: &mut App) {
    app.add_plugins((chords::plugin, widgets::plugin, toasts::plugin));
}
