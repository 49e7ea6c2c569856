//! The dialogs. While one is open the clock stands still and the map takes no input.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode};
use bevy_egui::egui::{self, Ui};

use super::{Browser, Surface, Widgets, keys};
use crate::game::command::Command;
use crate::game::document::Save;
use crate::game::navigate::Destination;
use crate::game::notices::Notices;
use crate::game::play::Show;
use crate::game::progress::Progress;
use crate::game::{Document, Screen};

#[derive(Resource, Default)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
    Keys,
    Files(Browser),
    /// Asks what to do with unsaved changes before going there.
    Unsaved(Destination),
    /// Asks before this save replaces a file.
    Replace(Save),
    /// The file has become this, while there are unsaved changes.
    ChangedOnDisk(Box<Document>),
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::None)
    }

    fn title(&self) -> &'static str {
        match self {
            Self::None | Self::Menu => "Paused",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Files(Browser { save: None, .. }) => "Open a level or a replay",
            Self::Files(_) => "Save the level",
            Self::Unsaved(_) => "Save your changes?",
            Self::Replace(_) => "Replace the file?",
            Self::ChangedOnDisk(_) => "The file has changed",
        }
    }
}

pub fn obey(
    mut commands: MessageReader<Command>,
    mut dialog: ResMut<Dialog>,
    mut progress: ResMut<Progress>,
    mut window: Single<&mut Window>,
    mut notices: ResMut<Notices>,
) {
    for command in commands.read() {
        match (command, &*dialog) {
            (Command::ShowKeys, Dialog::Keys) => *dialog = Dialog::None,
            (Command::ShowKeys, Dialog::None | Dialog::Menu) => *dialog = Dialog::Keys,
            (Command::Mute, _) if !cfg!(feature = "sound") => notices.tell(SILENT),
            (Command::Mute, _) => {
                progress.muted = !progress.muted;
                notices.tell(if progress.muted {
                    "Sound off"
                } else {
                    "Sound on"
                });
            }
            (Command::Fullscreen, _) if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current)
            }
            (Command::Fullscreen, _) => window.mode = WindowMode::Windowed,
            _ => {}
        }
    }
}

const SILENT: &str = "This build is silent: it lacks the `sound` feature.";

pub fn draw(
    mut surface: Surface,
    (mut commands, mut saves): (MessageReader<Command>, MessageWriter<Save>),
    (mut dialog, mut progress, screen): (ResMut<Dialog>, ResMut<Progress>, Res<State<Screen>>),
    mut show: Show,
) {
    let is_confirmed = commands
        .read()
        .filter(|&command| *command == Command::Confirm)
        .count()
        > 0;
    let Some((root, mut widgets)) = surface.open().filter(|_| dialog.is_open()) else {
        return;
    };
    let title = dialog.title();
    let modal =
        egui::Modal::new(title.into()).frame(egui::Frame::popup(root.style()).inner_margin(18));
    let next = modal.show(root.ctx(), |ui| {
        ui.set_width(match *dialog {
            Dialog::Menu | Dialog::Settings => 300.0,
            Dialog::Keys if **screen != Screen::Edit => 860.0,
            Dialog::Keys => 600.0,
            _ => 500.0,
        });
        ui.vertical_centered(|ui| ui.heading(title));
        ui.add_space(8.0);
        match &mut *dialog {
            Dialog::None => None,
            Dialog::Menu => {
                ui.vertical_centered(|ui| menu(ui, &mut widgets, **screen, is_confirmed))
                    .inner
            }
            Dialog::Settings => {
                settings(ui, &mut widgets, &mut progress);
                answer(ui, &["Done"], is_confirmed).map(|_| Dialog::None)
            }
            Dialog::Keys => {
                keys::draw(ui, **screen);
                answer(ui, &["Close"], is_confirmed).map(|_| Dialog::None)
            }
            Dialog::Files(browser) => {
                let chosen = browser.draw(ui, is_confirmed);
                let is_done = answer(ui, &["Cancel"], false).is_some() || chosen.is_some();
                match (chosen, &browser.save) {
                    (Some(path), Some(save)) => {
                        _ = saves.write(Save {
                            path: Some(path),
                            ..save.clone()
                        })
                    }
                    (Some(path), None) => widgets.ask(Command::Go(Destination::of_file(path))),
                    (None, _) => {}
                }
                is_done.then_some(Dialog::None)
            }
            Dialog::Unsaved(destination) => {
                ui.label("This level has changes that are not in its file.");
                match answer(ui, &["Save", "Discard them", "Cancel"], is_confirmed)? {
                    0 => _ = saves.write(Save::and_go(destination.clone())),
                    1 => widgets.ask(Command::Abandon(destination.clone())),
                    _ => {}
                }
                Some(Dialog::None)
            }
            Dialog::Replace(save) => {
                ui.label(format!(
                    "What is now in {} would be lost.",
                    save.path.clone().unwrap_or_default().display()
                ));
                if answer(ui, &["Cancel", "Replace it"], is_confirmed)? == 1 {
                    saves.write(save.clone());
                }
                Some(Dialog::None)
            }
            Dialog::ChangedOnDisk(newer) => {
                ui.label(
                    "Another program has saved this level, and you have unsaved changes here.",
                );
                if answer(ui, &["Keep my changes", "Load the file"], is_confirmed)? == 1 {
                    show.reload(Document::clone(newer));
                }
                Some(Dialog::None)
            }
        }
    });
    if let Some(next) = next.inner {
        *dialog = next;
    }
}

/// A row of buttons, of which Enter presses the first. Gives the place of the one that was pressed.
fn answer(ui: &mut Ui, options: &[&str], is_confirmed: bool) -> Option<usize> {
    ui.add_space(10.0);
    let pressed: Vec<_> = ui
        .horizontal(|ui| {
            options
                .iter()
                .map(|&option| ui.button(option).clicked())
                .collect()
        })
        .inner;
    pressed
        .iter()
        .position(|&pressed| pressed)
        .or(is_confirmed.then_some(0))
}

fn menu(ui: &mut Ui, widgets: &mut Widgets, screen: Screen, is_confirmed: bool) -> Option<Dialog> {
    let mut next = (Widgets::menu_item(ui, "Carry on") || is_confirmed).then_some(Dialog::None);
    let playing = [
        ("Restart", Command::Restart),
        ("Save a replay", Command::SaveReplay),
        ("Edit this level", Command::ToggleEditor),
    ];
    let anywhere = [
        ("Open a level or replay", Command::Open),
        ("Levels", Command::Go(Destination::Select)),
        ("Keys", Command::ShowKeys),
    ];
    let leaving = [
        ("Title screen", Command::Go(Destination::Title)),
        ("Quit", Command::Go(Destination::Quit)),
    ];
    let mut item = |ui: &mut Ui, (name, command)| {
        if Widgets::menu_item(ui, name) {
            widgets.ask(command);
            next = Some(Dialog::None);
        }
    };
    playing
        .into_iter()
        .filter(|_| screen == Screen::Play)
        .chain(anywhere)
        .for_each(|entry| item(ui, entry));
    let wants_settings = Widgets::menu_item(ui, "Settings");
    leaving.into_iter().for_each(|entry| item(ui, entry));
    if wants_settings {
        Some(Dialog::Settings)
    } else {
        next
    }
}

fn settings(ui: &mut Ui, widgets: &mut Widgets, progress: &mut Progress) {
    ui.label("Size of text, where the window has room");
    ui.horizontal(|ui| {
        [85, 100, 125, 150]
            .map(|size| ui.selectable_value(&mut progress.panel_size, size, format!("{size}%")))
    });
    ui.add_space(8.0);
    widgets.key_button(ui, "Full screen", Command::Fullscreen);
    if cfg!(feature = "sound") {
        widgets.key_toggle(
            ui,
            if progress.muted {
                "Sound is off"
            } else {
                "Sound is on"
            },
            Command::Mute,
            !progress.muted,
        );
    } else {
        ui.weak(SILENT);
    }
}
