//! egui in the game's palette.

use bevy_egui::egui::{self, Color32, FontId, RichText, Stroke, TextStyle, Ui};

use crate::draw::palette::{self, Colour};

pub fn to_egui(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub fn coloured(text: impl Into<String>, colour: Colour) -> RichText {
    RichText::new(text).color(to_egui(colour))
}

/// The title of a part of a panel.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(coloured(text.to_uppercase(), palette::ORANGE).small());
}

/// From one star to the next, in stars.
const STAR_PITCH: f32 = 11.0 / 9.0;
const STAR: [&str; 9] = [
    "....#....",
    "....#....",
    "...###...",
    "#########",
    ".#######.",
    "..#####..",
    "..#####..",
    ".###.###.",
    ".#.....#.",
];

/// Paints a row of `count` stars from the left of `rect`, with the first `won` of them lit.
pub fn paint_stars(painter: &egui::Painter, rect: egui::Rect, won: u8, count: u8) {
    let pixel = rect.height() / STAR.len() as f32;
    let mut mesh = egui::Mesh::default();
    for star in 0..count {
        let colour = if star < won {
            palette::YELLOW
        } else {
            palette::BRICK
        };
        let left = f32::from(star) * STAR_PITCH * rect.height();
        for (y, row) in STAR.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let corner = rect.min + egui::vec2(left + x as f32 * pixel, y as f32 * pixel);
                let square = egui::Rect::from_min_size(corner, egui::Vec2::splat(pixel));
                mesh.add_colored_rect(square, to_egui(colour));
            }
        }
    }
    painter.add(mesh);
}

/// Adds a row of `count` stars, each `side` points high.
pub fn stars(ui: &mut Ui, side: f32, won: u8, count: u8) {
    let width = side * (1.0 + STAR_PITCH * f32::from(count - 1));
    let (_, rect) = ui.allocate_space(egui::vec2(width, side));
    paint_stars(ui.painter(), rect, won, count);
}

/// A browser has only the font that the game's text is in, to keep the download small.
#[cfg(target_family = "wasm")]
pub(super) fn browser_fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    let hack = egui::FontData::from_static(epaint_default_fonts::HACK_REGULAR);
    fonts.font_data.insert("Hack".to_owned(), hack.into());
    for family in [egui::FontFamily::Monospace, egui::FontFamily::Proportional] {
        fonts.families.insert(family, vec!["Hack".to_owned()]);
    }
    fonts
}

pub(super) fn apply(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Monospace, 13.0),
        (TextStyle::Heading, 22.0),
    ];
    style.text_styles = sizes
        .map(|(text, size)| (text, FontId::monospace(size)))
        .into();
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.menu_margin = egui::Margin::same(8);
    style.spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
    visuals.panel_fill = to_egui(palette::NIGHT);
    visuals.window_fill = to_egui(palette::NIGHT);
    visuals.extreme_bg_color = to_egui(palette::INK);
    visuals.window_stroke = Stroke::new(2.0, to_egui(palette::BRICK));
    visuals.window_corner_radius = 2.into();
    visuals.menu_corner_radius = 2.into();
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.popup_shadow = egui::Shadow::NONE;
    visuals.selection.bg_fill = to_egui(palette::NAVY);
    visuals.selection.stroke = Stroke::new(1.0, to_egui(palette::WHITE));
    visuals.weak_text_color = Some(to_egui(palette::STONE));
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, palette::NIGHT, palette::PALE),
        (&mut widgets.inactive, palette::SEAM, palette::WHITE),
        (&mut widgets.hovered, palette::BRICK, palette::WHITE),
        (&mut widgets.active, palette::NAVY, palette::WHITE),
        (&mut widgets.open, palette::NAVY, palette::WHITE),
    ];
    for (look, fill, text) in looks {
        look.bg_fill = to_egui(fill);
        look.weak_bg_fill = to_egui(fill);
        look.fg_stroke.color = to_egui(text);
        look.bg_stroke.color = to_egui(palette::SEAM);
        look.corner_radius = 2.into();
    }
}
