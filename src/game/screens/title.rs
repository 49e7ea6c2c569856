//! The title screen.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, RichText, Ui};

use crate::draw::palette;
use crate::game::actions::{Callback, InputAction, OnAction};
use crate::game::navigation::Navigate;
use crate::game::progress::Progress;
use crate::game::sets::UiSystems;
use crate::game::states::{Menu, Screen, on_screen};
use crate::game::ui::{Widgets, to_egui};
use crate::level::builtin::Shelf;
use crate::storage::{self, Origin};

const LOGO: [&str; 7] = [
    ".###..#...#.#####...####..####...###..###.#...#....####.#####.#.....#....",
    "#...#.##..#.#.......#...#.#...#.#...#..#..##..#...#.....#.....#.....#....",
    "#...#.##..#.#.......#...#.#...#.#...#..#..##..#...#.....#.....#.....#....",
    "#...#.#.#.#.####....####..####..#####..#..#.#.#...#.....####..#.....#....",
    "#...#.#..##.#.......#...#.#.#...#...#..#..#..##...#.....#.....#.....#....",
    "#...#.#..##.#.......#...#.#..#..#...#..#..#..##...#.....#.....#.....#....",
    ".###..#...#.#####...####..#...#.#...#.###.#...#....####.#####.#####.#####",
];
const LOGO_PIXEL: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        OnAction(InputAction::Confirm),
        play.run_if(on_screen(Screen::Title)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::Bars).run_if(in_state(Screen::Title)),
    );
}

fn play(progress: Res<Progress>, mut commands: Commands) {
    commands.trigger(match progress.next_level() {
        Some(level) => Navigate::Level(Origin::Builtin(level)),
        None => Navigate::Levels,
    });
}

fn draw(mut widgets: Widgets, progress: Res<Progress>) {
    let Some(root) = widgets.root("title") else {
        return;
    };
    let is_new_player = progress.next_level() == Shelf::Campaign.levels().first().copied();
    let mut items: Vec<(&str, Callback)> = vec![
        (
            if is_new_player { "Play" } else { "Continue" },
            InputAction::Confirm.into(),
        ),
        ("Levels and crowds", Callback::trigger(Navigate::Levels)),
        ("Make a level", InputAction::NewLevel.into()),
        ("Open a level", InputAction::Open.into()),
        ("Settings", Callback::set_menu(Menu::Settings)),
    ];
    if storage::IS_BROWSER {
        items.push(("Full screen", InputAction::Fullscreen.into()));
    } else {
        items.insert(4, ("Paste a shared code", InputAction::Paste.into()));
        items.push(("Quit", InputAction::Quit.into()));
    }
    let card = egui::Frame::popup(root.style())
        .fill(to_egui(palette::INK))
        .inner_margin(28);
    let area = egui::Area::new("title".into()).anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    area.show(root.ctx(), |ui| {
        card.show(ui, |ui| {
            ui.set_width(LOGO[0].len() as f32 * LOGO_PIXEL);
            ui.vertical_centered(|ui| {
                logo(ui);
                ui.add_space(10.0);
                ui.label(RichText::new("Walk straight. Crash. Turn. Escape.").size(16.0));
            });
            ui.add_space(18.0);
            if let Some(callback) = widgets.menu(ui, items) {
                widgets.commands.queue(callback);
            }
        });
    });
}

fn logo(ui: &mut Ui) {
    let size = egui::vec2(LOGO[0].len() as f32, LOGO.len() as f32) * LOGO_PIXEL;
    let (_, rect) = ui.allocate_space(size);
    // The shadow, and then stripes like a convict's suit.
    let passes = [
        (0.45, [palette::NAVY; 2]),
        (0.0, [palette::ORANGE, palette::WHITE]),
    ];
    for (offset, stripes) in passes {
        for (y, row) in LOGO.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let corner =
                    rect.min + egui::vec2(x as f32 + offset, y as f32 + offset) * LOGO_PIXEL;
                let pixel = egui::Rect::from_min_size(corner, egui::Vec2::splat(LOGO_PIXEL));
                ui.painter().rect_filled(pixel, 0, to_egui(stripes[y % 2]));
            }
        }
    }
}
