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

/// `won` full stars and hollow ones up to three, with their colour.
pub fn stars(won: u8) -> (String, Colour) {
    let text = "★".repeat(won.into()) + &"☆".repeat(3 - usize::from(won));
    (
        text,
        if won > 0 {
            palette::YELLOW
        } else {
            palette::BRICK
        },
    )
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
