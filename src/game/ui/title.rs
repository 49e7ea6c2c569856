//! The title screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{Dialog, Surface, Widgets, tint};
use crate::draw::palette;
use crate::game::command::Command;
use crate::game::navigate::Destination;
use crate::game::progress::Progress;
use crate::level::builtin::Shelf;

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

pub fn draw(
    mut surface: Surface,
    mut commands: MessageReader<Command>,
    progress: Res<Progress>,
    mut dialog: ResMut<Dialog>,
) {
    let Some((root, mut widgets)) = surface.open() else {
        return;
    };
    let next = progress.next_level();
    let play = Command::Go(next.map_or(Destination::Select, Destination::from));
    if commands
        .read()
        .filter(|&command| *command == Command::Confirm)
        .count()
        > 0
        && !dialog.is_open()
    {
        widgets.ask(play.clone());
    }
    let card = egui::Frame::popup(root.style())
        .fill(tint(palette::INK))
        .inner_margin(28);
    egui::Area::new("title".into())
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .show(root.ctx(), |ui| {
            card.show(ui, |ui| {
                ui.set_width(LOGO[0].len() as f32 * LOGO_PIXEL);
                ui.vertical_centered(|ui| {
                    logo(ui);
                    ui.add_space(10.0);
                    ui.label(RichText::new("Walk straight. Crash. Turn. Escape.").size(16.0));
                    ui.add_space(18.0);
                    widgets.menu_button(
                        ui,
                        if next == Shelf::Campaign.levels().first().copied() {
                            "Play"
                        } else {
                            "Continue"
                        },
                        play,
                    );
                    widgets.menu_button(ui, "Levels and crowds", Command::Go(Destination::Select));
                    widgets.menu_button(ui, "Make a level", Command::Go(Destination::NewLevel));
                    widgets.menu_button(ui, "Open a level", Command::Open);
                    if Widgets::menu_item(ui, "Settings") {
                        *dialog = Dialog::Settings;
                    }
                    widgets.menu_button(ui, "Quit", Command::Go(Destination::Quit));
                });
            });
        });
}

fn logo(ui: &mut Ui) {
    let (_, rect) =
        ui.allocate_space(egui::vec2(LOGO[0].len() as f32, LOGO.len() as f32) * LOGO_PIXEL);
    for is_shadow in [true, false] {
        for (y, row) in LOGO.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let corner = rect.min
                    + (egui::vec2(x as f32, y as f32)
                        + egui::Vec2::splat(f32::from(is_shadow) * 0.45))
                        * LOGO_PIXEL;
                // Striped, as a convict's suit is.
                let colour = if is_shadow {
                    palette::NAVY
                } else {
                    [palette::ORANGE, palette::WHITE][y % 2]
                };
                ui.painter().rect_filled(
                    egui::Rect::from_min_size(corner, egui::Vec2::splat(LOGO_PIXEL)),
                    0,
                    tint(colour),
                );
            }
        }
    }
}
