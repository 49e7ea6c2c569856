//! egui in the game's palette, at a size that suits the window.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Color32, FontId, RichText, Stroke, TextStyle, Ui};

use super::widgets::Kit;
use crate::draw::atlas::ATLAS;
use crate::draw::palette::{self, Colour};
use crate::game::progress::Progress;

/// The panels are laid out for at least this many points, and shrink in a window with fewer.
const SMALLEST: Vec2 = Vec2::new(1000.0, 580.0);
/// In a window with more points than this, they grow.
const LARGEST: Vec2 = Vec2::new(1600.0, 900.0);

pub fn tint(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// The title of a part of a panel.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .small()
            .color(tint(palette::ORANGE)),
    );
}

/// `won` full stars, and hollow ones up to three.
pub fn stars(won: u8) -> RichText {
    RichText::new("★".repeat(won.into()) + &"☆".repeat(3 - usize::from(won))).color(tint(
        if won > 0 {
            palette::YELLOW
        } else {
            palette::BRICK
        },
    ))
}

pub fn apply(
    mut contexts: EguiContexts,
    mut kit: ResMut<Kit>,
    window: Single<&Window>,
    progress: Res<Progress>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    if kit.atlas.is_none() {
        let image = egui::ColorImage::from_rgba_unmultiplied(
            [ATLAS.width() as usize, ATLAS.height() as usize],
            ATLAS.as_raw(),
        );
        kit.atlas = Some(ctx.load_texture("atlas", image, egui::TextureOptions::NEAREST));
        ctx.set_theme(egui::Theme::Dark);
        ctx.all_styles_mut(style);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
    }
    let wanted =
        (window.size() / LARGEST).min_element().max(1.0) * f32::from(progress.panel_size) / 100.0;
    ctx.set_zoom_factor(
        wanted
            .min((window.size() / SMALLEST).min_element())
            .max(0.5),
    );
    // A button that kept the focus would take Space and Enter for itself.
    if !ctx.text_edit_focused() && ctx.input(|input| input.key_released(egui::Key::Tab)) {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    kit.map = ctx.viewport_rect();
}

fn style(style: &mut egui::Style) {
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
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.menu_margin = egui::Margin::same(8);
    style.spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (
        tint(palette::NIGHT),
        tint(palette::NIGHT),
        tint(palette::INK),
    );
    visuals.window_stroke = Stroke::new(2.0, tint(palette::BRICK));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (2.into(), 2.into());
    (visuals.window_shadow, visuals.popup_shadow) = (egui::Shadow::NONE, egui::Shadow::NONE);
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (tint(palette::NAVY), Stroke::new(1.0, tint(palette::WHITE)));
    visuals.weak_text_color = Some(tint(palette::STONE));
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
        (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) =
            (tint(fill), tint(fill), tint(text));
        (look.corner_radius, look.bg_stroke.color) = (2.into(), tint(palette::SEAM));
    }
}
