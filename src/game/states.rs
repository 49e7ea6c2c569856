//! Which screen is shown, and which menu is open over it.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Menu>();
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Levels,
    Play,
    Editor,
}

impl Screen {
    /// Whether a level is open, and not only the crowd behind the menus.
    pub fn has_level(self) -> bool {
        matches!(self, Self::Play | Self::Editor)
    }
}

/// While a menu is open, the clock stands still and the map takes no input.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Pause,
    Settings,
    Keys,
    Open,
    SaveAs,
    Question,
}

/// A system that opens `menu`, or with [`Menu::None`] closes any.
pub fn set_menu(menu: Menu) -> impl Fn(ResMut<NextState<Menu>>) {
    move |mut next| NextState::set_if_neq(&mut next, menu)
}

/// A run condition: the player is on `screen`, with no menu over it.
pub fn on_screen(screen: Screen) -> impl Fn(Res<State<Screen>>, Res<State<Menu>>) -> bool + Clone {
    move |current, menu| **current == screen && **menu == Menu::None
}

/// Switches states from an observer or a panel.
pub trait SwitchState {
    fn set_menu(&mut self, menu: Menu);
    fn set_screen(&mut self, screen: Screen);
}

// `set` would run the state's exit and enter again when it is already the current one.
impl SwitchState for Commands<'_, '_> {
    fn set_menu(&mut self, menu: Menu) {
        self.queue(move |world: &mut World| {
            NextState::set_if_neq(&mut world.resource_mut(), menu);
        });
    }

    fn set_screen(&mut self, screen: Screen) {
        self.queue(move |world: &mut World| {
            NextState::set_if_neq(&mut world.resource_mut(), screen);
        });
    }
}
