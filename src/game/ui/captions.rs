//! Text and outlines over the map: labels, the lanes' figures, the selection box and notices.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2, RichText, Ui};

use super::{Surface, tint};
use crate::draw::marks::Shape;
use crate::draw::palette::{self, Colour};
use crate::game::Screen;
use crate::game::clock::Clock;
use crate::game::engine::{LaneScene, Scene};
use crate::game::input::Pointer;
use crate::game::notices::Notices;
use crate::game::play::{Attempt, SandboxTool};
use crate::game::view::{Sketch, Viewpoint};

/// Below this many pixels a tile, labels would cover what they name.
const LABEL_ZOOM: f32 = 16.0;
const DIAGNOSTIC_LINES: usize = 16;

pub fn draw(
    mut surface: Surface,
    (scene, sketch, view, clock): (Res<Scene>, Res<Sketch>, Res<Viewpoint>, Res<Clock>),
    (pointer, attempt, screen): (Res<Pointer>, Res<Attempt>, Res<State<Screen>>),
    mut notices: ResMut<Notices>,
) {
    let Some((root, _)) = surface.open() else {
        return;
    };
    let (painter, scale) = (root.painter_at(root.max_rect()), root.ctx().zoom_factor());
    let place = |point: Vec2| Pos2::from(view.to_window(point).to_array()) / scale;
    // In steps, since every new size of text has its letters drawn afresh.
    let font = FontId::monospace((view.zoom / scale * 0.17).round().clamp(5.0, 9.0) * 2.0);
    for (origin, marks) in sketch.with(&scene).filter(|_| view.zoom >= LABEL_ZOOM) {
        for (shape, colour) in &marks.0 {
            if let Shape::Label(spot, text) = shape {
                tag(
                    &painter,
                    place(origin + Vec2::from(spot.at(clock.phase()))),
                    Align2::CENTER_CENTER,
                    text.clone(),
                    font.clone(),
                    *colour,
                );
            }
        }
    }
    for (lane, shown) in scene
        .lanes
        .iter()
        .enumerate()
        .filter(|_| scene.layout.lanes > 1)
    {
        let colour = shown.brain.map_or(palette::WHITE, palette::of_brain);
        tag(
            &painter,
            place(scene.layout.origin(lane)) - egui::vec2(0.0, 2.0),
            Align2::LEFT_BOTTOM,
            figures(shown),
            FontId::monospace(12.0),
            colour,
        );
    }
    let selects = **screen == Screen::Play && attempt.tool == SandboxTool::Select;
    if let Some(drag) = pointer
        .gesture()
        .filter(|gesture| selects && gesture.is_drag && gesture.button == MouseButton::Left)
    {
        let (rect, edge) = (
            egui::Rect::from_two_pos(place(drag.start), place(drag.at)),
            egui::Stroke::new(1.0, tint(palette::WHITE)),
        );
        painter.rect(
            rect,
            0,
            tint(palette::WHITE.faded(0.06)),
            edge,
            egui::StrokeKind::Inside,
        );
    }
    show_notices(&root, &mut notices);
}

fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, font: FontId, colour: Colour) {
    let galley = painter.layout_no_wrap(text, font, tint(colour));
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(egui::vec2(2.0, 0.0)), 2, tint(palette::INK));
    painter.galley(rect.min, galley, tint(colour));
}

fn figures(lane: &LaneScene) -> String {
    let (census, brain) = (lane.census, lane.brain.unwrap_or_default());
    let end = census
        .won_at
        .map_or(format!("{} stuck", census.stuck), |tick| {
            format!("won at {tick}")
        });
    format!(
        "{brain}: {} out, {end}, {:.0} walked",
        census.escaped, lane.walked
    )
}

fn show_notices(root: &Ui, notices: &mut Notices) {
    let map = root.max_rect();
    let card =
        |colour| egui::Frame::popup(root.style()).stroke(egui::Stroke::new(2.0, tint(colour)));
    let area = |id: &'static str, pivot, at| {
        egui::Area::new(id.into())
            .order(egui::Order::Tooltip)
            .pivot(pivot)
            .fixed_pos(at)
    };
    if let Some(diagnostic) = &notices.diagnostic {
        let text: Vec<_> = diagnostic.lines().take(DIAGNOSTIC_LINES).collect();
        let shown = area(
            "diagnostic",
            Align2::LEFT_BOTTOM,
            map.left_bottom() + egui::vec2(8.0, -8.0),
        )
        .show(root.ctx(), |ui| {
            card(palette::RED).show(ui, |ui| {
                ui.set_width((root.ctx().viewport_rect().width() - 60.0).clamp(100.0, 820.0));
                ui.label(
                    RichText::new(text.join("\n"))
                        .monospace()
                        .color(tint(palette::WHITE)),
                );
                ui.button("Close").clicked()
            })
        });
        notices.diagnostic.take_if(|_| shown.inner.inner);
    }
    // Each is as wide as its text, so it is painted and not laid out.
    let painter = root
        .ctx()
        .layer_painter(egui::LayerId::new(egui::Order::Tooltip, "notices".into()));
    let mut top = map.center_top() + egui::vec2(0.0, 14.0);
    for notice in &notices.shown {
        let galley = painter.layout(
            notice.text.clone(),
            FontId::monospace(14.0),
            tint(palette::WHITE),
            (map.width() - 60.0).max(200.0),
        );
        let rect = Align2::CENTER_TOP.anchor_size(top, galley.size());
        painter.add(
            card(if notice.is_warning {
                palette::RED
            } else {
                palette::BRICK
            })
            .paint(rect),
        );
        painter.galley(rect.min, galley, tint(palette::WHITE));
        top.y += rect.height() + 26.0;
    }
}
