//! The size of text, full screen and sound.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Label, RichText};

use crate::game::actions::{InputAction, OnAction};
use crate::game::notices::Notices;
use crate::game::progress::Progress;
use crate::game::sets::UiSystems;
use crate::game::states::{Menu, SwitchState};
use crate::game::ui::Widgets;

const HAS_SOUND: bool = cfg!(any(feature = "sound", target_family = "wasm"));
const NO_SOUND: &str = "This build is silent: it lacks the `sound` feature.";
/// In percent.
const TEXT_SIZES: [u16; 4] = [85, 100, 125, 150];

pub fn plugin(app: &mut App) {
    app.add_systems(OnAction(InputAction::Mute), toggle_mute)
        .add_systems(OnAction(InputAction::Fullscreen), toggle_fullscreen)
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSystems::Menus)
                .run_if(in_state(Menu::Settings)),
        );
}

fn toggle_mute(mut progress: ResMut<Progress>, mut notices: ResMut<Notices>) {
    if !HAS_SOUND {
        return notices.tell(NO_SOUND);
    }
    progress.muted = !progress.muted;
    notices.tell(if progress.muted {
        "Sound off"
    } else {
        "Sound on"
    });
}

fn toggle_fullscreen(mut window: Single<&mut Window>) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

fn set_text_size(In(percent): In<u16>, mut progress: ResMut<Progress>) {
    progress.panel_size = percent;
}

fn draw(mut widgets: Widgets, progress: Res<Progress>) {
    widgets.dialog("Settings", 340.0, |widgets, ui| {
        ui.label("Size of text, where the window has room");
        ui.horizontal(|ui| {
            for size in TEXT_SIZES {
                if ui
                    .selectable_label(progress.panel_size == size, format!("{size}%"))
                    .clicked()
                {
                    widgets.commands.run_system_cached_with(set_text_size, size);
                }
            }
        });
        ui.add_space(8.0);
        widgets.key_button(ui, "Full screen", InputAction::Fullscreen);
        if HAS_SOUND {
            let text = if progress.muted {
                "Sound is off"
            } else {
                "Sound is on"
            };
            widgets.key_toggle(ui, text, InputAction::Mute, !progress.muted);
        } else {
            ui.add(Label::new(RichText::new(NO_SOUND).weak()).wrap());
        }
        widgets.key_button(ui, "Change the keys", InputAction::ShowKeys);
        ui.add_space(10.0);
        if Widgets::plain_button(ui, "Done") {
            widgets.commands.set_menu(Menu::None);
        }
    });
}
