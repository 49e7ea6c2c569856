//! The menus, bars, panels and dialogs. They read the scene and write commands.

mod bars;
mod captions;
mod dialogs;
mod files;
mod keys;
mod result;
mod select;
mod side_panel;
mod theme;
mod title;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use dialogs::Dialog;
pub use files::Browser;
pub use side_panel::SidePanel;
pub use theme::{heading, tint};
pub use widgets::{Surface, Widgets};

use super::{Screen, Step, editor};

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .init_resource::<SidePanel>()
        .init_resource::<widgets::Kit>();
    app.add_systems(Update, dialogs::obey.in_set(Step::Obey));
    let screens = (
        title::draw.run_if(in_state(Screen::Title)),
        select::draw.run_if(in_state(Screen::Select)),
        (bars::draw, side_panel::draw, result::draw)
            .chain()
            .run_if(in_state(Screen::Play)),
        editor::draw_panel.run_if(in_state(Screen::Edit)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            theme::apply,
            screens,
            captions::draw,
            dialogs::draw,
            widgets::send_commands,
        )
            .chain(),
    );
}
