//! The choice of level: the campaign with its stars, the showcases and the classroom.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Button, Color32, FontId, RichText, TextureHandle, Ui};
use indicatif::HumanCount;
use strum::VariantArray;

use crate::draw::overlay::Layers;
use crate::draw::palette;
use crate::draw::picture::Painter;
use crate::game::actions::InputAction;
use crate::game::navigation::Navigate;
use crate::game::progress::Progress;
use crate::game::sets::UiSystems;
use crate::game::states::Screen;
use crate::game::ui::{Widgets, coloured, log_position, paint_stars, stars, to_egui};
use crate::level::builtin::{Builtin, Shelf};
use crate::sim::{Recording, Simulation};
use crate::storage::Origin;

const CARD: egui::Vec2 = egui::vec2(216.0, 146.0);
const GAP: f32 = 8.0;
const MAX_COLUMNS: f32 = 4.0;
const MAX_ROWS: f32 = 3.0;
/// Thumbnails are painted large enough for sprites, and then shrunk.
const PAINTED_SIDE: u32 = 800;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::Bars)
            .run_if(in_state(Screen::Levels)),
    );
}

/// What is shown of one level.
struct Card {
    level: Builtin,
    name: String,
    prisoners: HumanCount,
    thumbnail: TextureHandle,
}

impl Card {
    fn new(level: Builtin, ctx: &egui::Context) -> Option<Self> {
        let sim = Simulation::new(level.source().level().ok()?, Recording::Off);
        let painted = Painter::new(PAINTED_SIDE).paint(&sim, 1.0, Layers::default(), None);
        let small = image::DynamicImage::from(painted)
            .thumbnail(2 * CARD.x as u32, 2 * CARD.y as u32)
            .into_rgba8();
        let size = [small.width() as usize, small.height() as usize];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, small.as_raw());
        Some(Self {
            level,
            name: sim.level().name.clone(),
            prisoners: HumanCount(sim.level().prisoners.len() as u64),
            thumbnail: ctx.load_texture(level.name, image, egui::TextureOptions::LINEAR),
        })
    }

    /// Returns whether it was chosen.
    fn draw(&self, ui: &mut Ui, progress: &Progress) -> bool {
        let is_open = progress.is_open(self.level);
        let (rect, response) = ui.allocate_exact_size(CARD, egui::Sense::CLICK);
        log_position(self.level.name, &response);
        let painter = ui.painter_at(rect);
        let edge = if response.hovered() && is_open {
            palette::YELLOW
        } else {
            palette::SEAM
        };
        let edge = egui::Stroke::new(2.0, to_egui(edge));
        painter.rect(
            rect,
            2,
            to_egui(palette::NIGHT),
            edge,
            egui::StrokeKind::Inside,
        );

        let (above, below) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 26.0);
        let size = self.thumbnail.size_vec2();
        let fitted =
            egui::Rect::from_center_size(above.center(), size * (above.size() / size).min_elem());
        let brightness = Color32::from_gray(if is_open { 255 } else { 80 });
        egui::Image::new(&self.thumbnail)
            .tint(brightness)
            .paint_at(ui, fitted);

        let write = |at, anchor, text: &str, size, colour| {
            painter.text(at, anchor, text, FontId::monospace(size), to_egui(colour));
        };
        let index = Shelf::Campaign
            .levels()
            .iter()
            .position(|&other| other == self.level);
        let caption = match index {
            Some(index) => format!("{} {}", index + 1, self.name),
            None => self.name.clone(),
        };
        let colour = if is_open {
            palette::WHITE
        } else {
            palette::BRICK
        };
        write(
            below.left_bottom(),
            Align2::LEFT_BOTTOM,
            &caption,
            13.0,
            colour,
        );
        if !is_open {
            write(
                above.center(),
                Align2::CENTER_CENTER,
                "locked",
                14.0,
                palette::STONE,
            );
        } else if index.is_some() {
            let rect = Align2::RIGHT_BOTTOM.anchor_size(
                below.right_bottom() - egui::vec2(0.0, 3.0),
                egui::vec2(31.0, 9.0),
            );
            paint_stars(&painter, rect, progress.stars(self.level), 3);
        } else if self.level.shelf == Shelf::Showcase {
            let count = self.prisoners.to_string();
            write(
                below.right_bottom(),
                Align2::RIGHT_BOTTOM,
                &count,
                12.0,
                palette::STONE,
            );
        }
        response.clicked() && is_open
    }
}

fn draw(
    mut widgets: Widgets,
    progress: Res<Progress>,
    mut cards: Local<Vec<Card>>,
    mut tab: Local<usize>,
) {
    let Some(root) = widgets.root("levels") else {
        return;
    };
    let levels = Shelf::VARIANTS[*tab].levels();
    // One a frame, so that the screen opens at once.
    if let Some(&missing) = levels
        .iter()
        .find(|&&level| cards.iter().all(|card| card.level != level))
    {
        cards.extend(Card::new(missing, root.ctx()));
    }
    let card_of = |level: &Builtin| cards.iter().find(|card| card.level == *level);
    let shown: Vec<_> = levels.iter().filter_map(card_of).collect();

    let room = root.max_rect().size() - egui::vec2(50.0, 90.0);
    let columns = (room.x / (CARD.x + GAP)).floor().clamp(1.0, MAX_COLUMNS);
    let height = room.y.clamp(1.0, MAX_ROWS * (CARD.y + GAP));
    let frame = egui::Frame::popup(root.style())
        .fill(to_egui(palette::INK))
        .inner_margin(16);
    let area = egui::Area::new("levels".into()).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    area.show(root.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(columns * (CARD.x + GAP) + GAP);
            ui.horizontal(|ui| tabs(ui, &mut widgets, &mut tab, &progress));
            ui.add_space(GAP);
            let list = egui::ScrollArea::vertical()
                .id_salt(*tab)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            list.show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
                for row in shown.chunks(columns as usize) {
                    ui.horizontal(|ui| {
                        for card in row {
                            if card.draw(ui, &progress) {
                                widgets
                                    .commands
                                    .trigger(Navigate::Level(Origin::Builtin(card.level)));
                            }
                        }
                    });
                }
            });
        });
    });
}

fn tabs(ui: &mut Ui, widgets: &mut Widgets, tab: &mut usize, progress: &Progress) {
    widgets.button(ui, "Back", InputAction::Back);
    ui.add_space(16.0);
    for (index, shelf) in Shelf::VARIANTS.iter().enumerate() {
        let name = match shelf {
            Shelf::Campaign => "Campaign",
            Shelf::Showcase => "Crowds and sandbox",
            Shelf::Classroom => "Classroom",
        };
        let button = Button::selectable(*tab == index, RichText::new(name).size(16.0));
        if Widgets::clicked(ui, name, button) {
            *tab = index;
        }
    }
    let campaign = Shelf::Campaign.levels();
    let won: usize = campaign
        .iter()
        .map(|&level| usize::from(progress.stars(level)))
        .sum();
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let text = format!("{won} of {}", 3 * campaign.len());
        ui.label(coloured(text, palette::YELLOW).size(16.0));
        stars(ui, 18.0, 1, 1);
    });
}
