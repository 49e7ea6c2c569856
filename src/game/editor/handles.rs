//! The editor's marks on the map: handles, beats, and the shape that is being dragged.

use bevy::prelude::*;

use super::tools::{Tool, ToolGesture, Toolbox};
use crate::draw::marks::{Marks, Spot};
use crate::draw::palette;
use crate::game::document::Document;
use crate::game::input::{GestureButton, Pointer};
use crate::game::sets::FrameSystems;
use crate::game::simulation::RenderSnapshot;
use crate::game::states::Screen;
use crate::game::view::ExtraMarks;
use crate::grid::Area;
use crate::level::Draft;
use crate::level::edit::{Handle, Kind, Stroke, Thing};

/// A level with more things than this has only the picked one marked.
const MAX_MARKED: usize = 300;

pub fn plugin(app: &mut App) {
    app.init_resource::<ExtraMarks>()
        .add_systems(
            Update,
            draw.in_set(FrameSystems::Request)
                .run_if(in_state(Screen::Editor)),
        )
        .add_systems(OnExit(Screen::Editor), |mut marks: ResMut<ExtraMarks>| {
            *marks = default()
        });
}

fn draw(
    mut extra: ResMut<ExtraMarks>,
    toolbox: Res<Toolbox>,
    document: Res<Document>,
    snapshot: Res<RenderSnapshot>,
    pointer: Res<Pointer>,
) {
    let mut marks = Marks::default();
    let draft = document.draft();
    if draft.things().nth(MAX_MARKED).is_none() {
        for thing in draft.things() {
            draw_thing(&mut marks, draft, thing, false);
        }
    }
    if let Some(Handle(thing, index)) = toolbox.picked(draft) {
        draw_thing(&mut marks, draft, thing, true);
        let tile = draft.tiles_of(thing)[index];
        marks.outline(Area::of(tile), -0.05, Marks::THICK, palette::YELLOW);
    }
    if let Some(gesture) = pointer.gesture() {
        draw_drag(
            &mut marks,
            toolbox.tool,
            &toolbox.interpret(&gesture, snapshot.layout),
        );
    }
    if let Some((_, tile)) = pointer
        .hover
        .and_then(|point| snapshot.layout.locate(point))
    {
        marks.outline(Area::of(tile), 0.03, Marks::THIN, palette::WHITE);
    }
    extra.0 = marks;
}

fn draw_drag(marks: &mut Marks, tool: Tool, gesture: &ToolGesture) {
    let area = Area::between(gesture.start, gesture.at);
    let wash = palette::WHITE.faded(0.5);
    if tool == Tool::Place(Kind::Crowd) && gesture.button != GestureButton::Middle {
        marks.outline(area, 0.0, Marks::THICK, palette::WHITE);
    } else if gesture.button == GestureButton::Primary {
        match tool.stroke(gesture.shift) {
            Some(Stroke::Block) => marks.wash(area, wash),
            Some(Stroke::Frame) => marks.outline(area, 0.5, 1.0, wash),
            Some(Stroke::Line) => marks.fill(gesture.start.line_to(gesture.at), wash),
            None => {}
        }
    }
}

fn draw_thing(marks: &mut Marks, draft: &Draft, thing: Thing, is_picked: bool) {
    let tiles = draft.tiles_of(thing);
    let colour = if is_picked {
        palette::YELLOW
    } else {
        palette::PALE.faded(0.6)
    };
    match thing.0 {
        Kind::Crowd => {
            for (corners, name) in tiles.chunks(2).zip(["from", "to"]) {
                marks.outline(
                    Area::between(corners[0], corners[1]),
                    0.1,
                    Marks::THIN * 1.5,
                    colour,
                );
                marks.label(corners[0], name, colour);
            }
        }
        Kind::Guard | Kind::Light => {
            for (index, leg) in tiles.windows(2).enumerate() {
                marks.line(leg[0], leg[1], Marks::THIN, colour);
                if is_picked {
                    marks.label(Spot::from(leg[1]), index + 1, colour);
                }
            }
        }
        Kind::Door | Kind::Prisoner if is_picked => {
            for &tile in &tiles[1..] {
                marks.line(tiles[0], tile, Marks::THIN, colour);
            }
        }
        Kind::Door | Kind::Prisoner => {}
    }
    for tile in tiles {
        marks.ring(tile, 0.42, Marks::THIN, colour);
    }
}
