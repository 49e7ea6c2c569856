//! Playing and watching a level.

mod bars;
mod controls;
mod hud;
mod overlay;
mod phone_bars;
mod replays;
mod result_card;
mod results;
mod sandbox;
mod scoreboard;
mod side_panel;

use bevy::prelude::*;

#[cfg(test)]
pub use controls::AddsToSelection;
pub use overlay::ShowOverlay;
pub use results::ResultCard;
#[cfg(test)]
pub use sandbox::SandboxTool;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        controls::plugin,
        overlay::plugin,
        sandbox::plugin,
        results::plugin,
        replays::plugin,
        bars::plugin,
        phone_bars::plugin,
        side_panel::plugin,
        result_card::plugin,
    ));
}
