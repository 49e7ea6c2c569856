//! Text over the map: the overlay's labels, and the figures of each lane.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2};

use super::marks::ExtraMarks;
use crate::draw::marks::Shape;
use crate::draw::palette::{self, Colour};
use crate::game::camera::MapView;
use crate::game::sets::UiSystems;
use crate::game::simulation::{Clock, LaneSnapshot, RenderSnapshot};
use crate::game::ui::{Widgets, to_egui};

/// Below this many pixels a tile, labels would cover what they name.
const LABEL_ZOOM: f32 = 16.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::OverMap));
}

fn draw(
    mut widgets: Widgets,
    snapshot: Res<RenderSnapshot>,
    extra: Res<ExtraMarks>,
    view: Res<MapView>,
    clock: Res<Clock>,
) {
    let Some(root) = widgets.root("labels") else {
        return;
    };
    let painter = root.painter_at(root.max_rect());
    let scale = root.ctx().zoom_factor();
    let position = |point: Vec2| Pos2::from(view.tiles_to_window(point).to_array()) / scale;
    if view.zoom >= LABEL_ZOOM {
        // In steps, since every new size of text has its letters drawn afresh.
        let size = (view.zoom / scale * 0.17).round().clamp(5.0, 9.0) * 2.0;
        for (origin, marks) in extra.with_lanes(&snapshot) {
            for (shape, colour) in &marks.0 {
                if let Shape::Label(spot, text) = shape {
                    let at = position(origin + Vec2::from(spot.at(clock.phase())));
                    label(
                        &painter,
                        at,
                        Align2::CENTER_CENTER,
                        text.clone(),
                        size,
                        *colour,
                    );
                }
            }
        }
    }
    for standing in &snapshot.standings {
        let (brain, start) = (standing.brain, standing.start);
        let text = match standing.place {
            Some(1) => format!("{brain}: WINNER, {}", standing.score()),
            _ => format!("{brain}: {}", standing.score()),
        };
        let at = position(Vec2::new(start.x.into(), start.y.into()));
        let colour = palette::of_brain(brain);
        label(&painter, at, Align2::LEFT_BOTTOM, text, 12.0, colour);
    }
    if snapshot.lanes.len() > 1 {
        for (index, lane) in snapshot.lanes.iter().enumerate() {
            let colour = lane.brain.map_or(palette::WHITE, palette::of_brain);
            let at = position(snapshot.layout.origin(index)) - egui::vec2(0.0, 2.0);
            label(
                &painter,
                at,
                Align2::LEFT_BOTTOM,
                figures(lane),
                12.0,
                colour,
            );
        }
    }
}

fn label(painter: &Painter, at: Pos2, anchor: Align2, text: String, size: f32, colour: Colour) {
    let galley = painter.layout_no_wrap(text, FontId::monospace(size), to_egui(colour));
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(egui::vec2(2.0, 0.0)), 2, to_egui(palette::INK));
    painter.galley(rect.min, galley, to_egui(colour));
}

fn figures(lane: &LaneSnapshot) -> String {
    let census = lane.census;
    let state = match census.won_at {
        Some(tick) => format!("won at {tick}"),
        None => format!("{} stuck", census.stuck),
    };
    let brain = lane.brain.unwrap_or_default();
    format!(
        "{brain}: {} out, {state}, {:.0} walked",
        census.escaped, lane.walked
    )
}
