//! The menu that Escape opens over a level.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::game::actions::{Callback, InputAction, OnAction};
use crate::game::navigation::Navigate;
use crate::game::notices::Notices;
use crate::game::play::ResultCard;
use crate::game::sets::UiSystems;
use crate::game::share::COPY_LABEL;
use crate::game::simulation::{ReplayPurpose, SimRequest};
use crate::game::states::{Menu, Screen, SwitchState};
use crate::game::ui::Widgets;
use crate::storage;

pub fn plugin(app: &mut App) {
    app.add_systems(
        OnAction(InputAction::Back),
        go_back.run_if(in_state(Menu::None)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::Menus).run_if(in_state(Menu::Pause)),
    );
}

/// Closes whatever is on top, or else opens the menu.
fn go_back(
    screen: Res<State<Screen>>,
    mut card: ResMut<ResultCard>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if notices.error.is_some() {
        notices.error = None;
    } else if **screen == Screen::Play && card.is_open {
        card.is_open = false;
    } else if screen.has_level() {
        commands.set_menu(Menu::Pause);
    } else if **screen == Screen::Levels {
        commands.trigger(Navigate::Title);
    }
}

fn draw(mut widgets: Widgets, screen: Res<State<Screen>>) {
    let with_attempt = format!("{COPY_LABEL} with my attempt");
    let mut items: Vec<(&str, Callback)> = vec![("Carry on", Callback::set_menu(Menu::None))];
    if **screen == Screen::Play {
        if widgets.is_compact() {
            items.push(("Overlay", InputAction::Overlay.into()));
            items.push(("Side panel", InputAction::SidePanel.into()));
        } else {
            items.push(("Restart", InputAction::Restart.into()));
        }
        items.push(("Save a replay", InputAction::SaveReplay.into()));
        items.push(("Edit this level", InputAction::ToggleEditor.into()));
        items.push((
            &with_attempt,
            Callback::trigger(SimRequest::Record(ReplayPurpose::Share)),
        ));
    }
    items.push((COPY_LABEL, InputAction::Share.into()));
    items.push(("Open a level or replay", InputAction::Open.into()));
    items.push(("Levels", Callback::trigger(Navigate::Levels)));
    items.push(("Settings", Callback::set_menu(Menu::Settings)));
    if widgets.is_compact() {
        items.push(("Fit the map", InputAction::Fit.into()));
    } else {
        items.push(("Keys", Callback::set_menu(Menu::Keys)));
    }
    items.push(("Title screen", Callback::trigger(Navigate::Title)));
    if !storage::IS_BROWSER {
        items.push(("Quit", InputAction::Quit.into()));
    }
    let width = if widgets.is_compact() { 550.0 } else { 300.0 };
    widgets.dialog("Paused", width, |widgets, ui| {
        if let Some(callback) = widgets.menu(ui, items) {
            widgets.commands.set_menu(Menu::None);
            widgets.commands.queue(callback);
        }
    });
}
