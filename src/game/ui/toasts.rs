//! Draws the notices.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, FontId, Ui};

use super::theme::{coloured, to_egui};
use super::widgets::Widgets;
use crate::draw::palette::{self, Colour};
use crate::game::notices::{Notice, Notices};
use crate::game::sets::UiSystems;

const MAX_ERROR_LINES: usize = 16;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::OverMap));
}

fn draw(mut widgets: Widgets, mut notices: ResMut<Notices>) {
    let Some(root) = widgets.root("notices") else {
        return;
    };
    if notices
        .error
        .as_ref()
        .is_some_and(|error| draw_error(&root, error))
    {
        notices.error = None;
    }
    let mut top = root.max_rect().center_top() + egui::vec2(0.0, 14.0);
    for notice in &notices.shown {
        top.y += draw_notice(&root, notice, top) + 26.0;
    }
}

fn card(root: &Ui, edge: Colour) -> egui::Frame {
    egui::Frame::popup(root.style()).stroke(egui::Stroke::new(2.0, to_egui(edge)))
}

/// Returns whether it was closed.
fn draw_error(root: &Ui, error: &str) -> bool {
    let lines: Vec<_> = error.lines().take(MAX_ERROR_LINES).collect();
    let area = egui::Area::new("error".into())
        .order(egui::Order::Tooltip)
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(root.max_rect().left_bottom() + egui::vec2(8.0, -8.0));
    let shown = area.show(root.ctx(), |ui| {
        card(root, palette::RED).show(ui, |ui| {
            ui.set_width((root.ctx().viewport_rect().width() - 60.0).clamp(100.0, 820.0));
            ui.label(coloured(lines.join("\n"), palette::WHITE).monospace());
            Widgets::plain_button(ui, "Close")
        })
    });
    shown.inner.inner
}

/// Returns its height. It is painted and not laid out, so that it is as wide as its text.
fn draw_notice(root: &Ui, notice: &Notice, top: egui::Pos2) -> f32 {
    let layer = egui::LayerId::new(egui::Order::Tooltip, "notices".into());
    let painter = root.ctx().layer_painter(layer);
    let white = to_egui(palette::WHITE);
    let width = (root.max_rect().width() - 60.0).max(200.0);
    let galley = painter.layout(notice.text.clone(), FontId::monospace(14.0), white, width);
    let rect = Align2::CENTER_TOP.anchor_size(top, galley.size());
    let edge = if notice.is_warning {
        palette::RED
    } else {
        palette::BRICK
    };
    painter.add(card(root, edge).paint(rect));
    painter.galley(rect.min, galley, white);
    rect.height()
}
