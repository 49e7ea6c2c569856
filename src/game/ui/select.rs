//! The choice of level: the campaign with its stars, the showcases and the classroom.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, TextureHandle, Ui};
use indicatif::HumanCount;
use strum::VariantArray;

use super::theme::stars;
use super::{Surface, Widgets, tint};
use crate::draw::overlay::Layers;
use crate::draw::palette;
use crate::draw::picture::Painter;
use crate::game::command::Command;
use crate::game::progress::Progress;
use crate::level::builtin::{Builtin, Shelf};
use crate::sim::{Recording, Simulation};
use crate::storage::Origin;

const CARD: egui::Vec2 = egui::vec2(216.0, 146.0);
const COLUMNS: usize = 4;
/// Thumbnails are painted large enough for sprites, and then shrunk.
const PAINTED_SIDE: u32 = 800;

/// What is shown of one level.
pub struct Card {
    level: Builtin,
    name: String,
    prisoners: HumanCount,
    thumbnail: TextureHandle,
}

impl Card {
    fn new(level: Builtin, ctx: &egui::Context) -> Option<Self> {
        let sim = Simulation::new(
            Origin::Builtin(level).source().ok()?.level().ok()?,
            Recording::Off,
        );
        let painted = image::DynamicImage::from(Painter::new(PAINTED_SIDE).paint(
            &sim,
            1.0,
            Layers::default(),
            None,
        ));
        let small = painted
            .thumbnail(2 * CARD.x as u32, 2 * CARD.y as u32)
            .into_rgba8();
        let image = egui::ColorImage::from_rgba_unmultiplied(
            [small.width() as usize, small.height() as usize],
            small.as_raw(),
        );
        Some(Self {
            level,
            name: sim.level().name.clone(),
            prisoners: HumanCount(sim.level().prisoners.len() as u64),
            thumbnail: ctx.load_texture(level.name, image, egui::TextureOptions::LINEAR),
        })
    }
}

pub fn draw(
    mut surface: Surface,
    progress: Res<Progress>,
    mut cards: Local<Vec<Card>>,
    mut tab: Local<usize>,
) {
    let Some((root, mut widgets)) = surface.open() else {
        return;
    };
    let levels = Shelf::VARIANTS[*tab].levels();
    // One a frame, so that the screen opens at once.
    let missing = levels
        .iter()
        .find(|&&level| cards.iter().all(|card| card.level != level));
    cards.extend(missing.and_then(|&level| Card::new(level, root.ctx())));

    let frame = egui::Frame::popup(root.style())
        .fill(tint(palette::INK))
        .inner_margin(16);
    egui::Area::new("levels".into())
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .show(root.ctx(), |ui| {
            frame.show(ui, |ui| {
                let rows = egui::vec2(COLUMNS as f32 * (CARD.x + 8.0) - 8.0, 3.0 * (CARD.y + 8.0));
                ui.set_width(rows.x);
                ui.horizontal(|ui| tabs(ui, &mut widgets, &mut tab, &progress));
                ui.add_space(8.0);
                egui::ScrollArea::vertical()
                    .max_height(rows.y)
                    .min_scrolled_height(rows.y)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing = egui::vec2(8.0, 8.0);
                        for row in levels.chunks(COLUMNS) {
                            ui.horizontal(|ui| {
                                for shown in row.iter().filter_map(|&level| {
                                    cards.iter().find(|card| card.level == level)
                                }) {
                                    card(ui, &mut widgets, shown, &progress);
                                }
                            });
                        }
                    });
            });
        });
}

fn tabs(ui: &mut Ui, widgets: &mut Widgets, tab: &mut usize, progress: &Progress) {
    widgets.button(ui, "Back", Command::Back);
    ui.add_space(16.0);
    for (place, shelf) in Shelf::VARIANTS.iter().enumerate() {
        let name = match shelf {
            Shelf::Campaign => "Campaign",
            Shelf::Showcase => "Crowds and sandbox",
            Shelf::Classroom => "Classroom",
        };
        ui.selectable_value(tab, place, RichText::new(name).size(16.0));
    }
    let campaign = Shelf::Campaign.levels();
    let won: usize = campaign
        .iter()
        .map(|&level| usize::from(progress.stars(level)))
        .sum();
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.label(
            RichText::new(format!("★ {won} of {}", 3 * campaign.len()))
                .size(16.0)
                .color(tint(palette::YELLOW)),
        );
    });
}

fn card(
    ui: &mut Ui,
    widgets: &mut Widgets,
    Card {
        level,
        name,
        prisoners,
        thumbnail,
    }: &Card,
    progress: &Progress,
) {
    let is_open = progress.is_open(*level);
    let (rect, response) = ui.allocate_exact_size(CARD, egui::Sense::CLICK);
    let edge = if response.hovered() && is_open {
        palette::YELLOW
    } else {
        palette::SEAM
    };
    ui.painter().rect(
        rect,
        2,
        tint(palette::NIGHT),
        egui::Stroke::new(2.0, tint(edge)),
        egui::StrokeKind::Inside,
    );
    let (above, below) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 26.0);
    let size = thumbnail.size_vec2() * (above.size() / thumbnail.size_vec2()).min_elem();
    let picture = egui::Image::new(thumbnail).tint(if is_open {
        Color32::WHITE
    } else {
        Color32::from_gray(80)
    });
    picture.paint_at(ui, egui::Rect::from_center_size(above.center(), size));
    let write = |place, anchor, text: &str, size, colour| {
        ui.painter_at(rect)
            .text(place, anchor, text, FontId::monospace(size), tint(colour))
    };
    let number = Shelf::Campaign
        .levels()
        .iter()
        .position(|other| other == level)
        .map(|place| format!("{} ", place + 1));
    let caption = format!("{}{name}", number.as_deref().unwrap_or_default());
    write(
        below.left_bottom(),
        Align2::LEFT_BOTTOM,
        &caption,
        13.0,
        if is_open {
            palette::WHITE
        } else {
            palette::BRICK
        },
    );
    if !is_open {
        write(
            above.center(),
            Align2::CENTER_CENTER,
            "locked",
            14.0,
            palette::STONE,
        );
    } else if number.is_some() {
        let won = progress.stars(*level);
        write(
            below.right_bottom(),
            Align2::RIGHT_BOTTOM,
            stars(won).text(),
            14.0,
            if won > 0 {
                palette::YELLOW
            } else {
                palette::BRICK
            },
        );
    } else if level.shelf == Shelf::Showcase {
        write(
            below.right_bottom(),
            Align2::RIGHT_BOTTOM,
            &prisoners.to_string(),
            12.0,
            palette::STONE,
        );
    }
    if response.clicked() && is_open {
        widgets.ask(Command::Go((*level).into()));
    }
}
