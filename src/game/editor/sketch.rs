//! The editor's marks on the map: handles, beats, and the shape that is being dragged.

use bevy::prelude::*;

use super::tools::tiles_of;
use super::{Editor, Tool};
use crate::draw::marks::{Marks, Spot};
use crate::draw::palette;
use crate::game::Document;
use crate::game::engine::Scene;
use crate::game::input::Pointer;
use crate::game::view::Sketch;
use crate::grid::Area;
use crate::level::Draft;
use crate::level::edit::{Handle, Kind, Stroke, Thing};

/// A level with more things than this has only the picked one marked.
const MAX_MARKED: usize = 300;

pub fn draw(
    mut sketch: ResMut<Sketch>,
    (editor, document, scene, pointer): (Res<Editor>, Res<Document>, Res<Scene>, Res<Pointer>),
) {
    let (mut marks, draft) = (Marks::default(), document.draft());
    let picked = editor.picked(draft);
    if draft.things().nth(MAX_MARKED).is_none() {
        draft
            .things()
            .for_each(|thing| draw_thing(&mut marks, draft, thing, false));
    }
    if let Some(Handle(thing, nth)) = picked {
        draw_thing(&mut marks, draft, thing, true);
        marks.outline(
            Area::of(draft.tiles_of(thing)[nth]),
            -0.05,
            Marks::THICK,
            palette::YELLOW,
        );
    }
    if let Some(gesture) = pointer
        .gesture()
        .filter(|gesture| gesture.button != MouseButton::Middle)
    {
        let [start, _, at] = tiles_of(gesture, scene.layout);
        let wash = palette::WHITE.faded(0.5);
        match editor
            .tool
            .stroke(gesture.shift)
            .filter(|_| gesture.button == MouseButton::Left)
        {
            Some(Stroke::Block) => marks.wash(Area::between(start, at), wash),
            Some(Stroke::Frame) => marks.outline(Area::between(start, at), 0.5, 1.0, wash),
            Some(Stroke::Line) => marks.fill(start.line_to(at), wash),
            None if editor.tool == Tool::Place(Kind::Crowd) => {
                marks.outline(Area::between(start, at), 0.0, Marks::THICK, palette::WHITE)
            }
            None => {}
        }
    }
    if let Some((_, tile)) = pointer.hover.and_then(|point| scene.layout.locate(point)) {
        marks.outline(Area::of(tile), 0.03, Marks::THIN, palette::WHITE);
    }
    sketch.0 = marks;
}

fn draw_thing(marks: &mut Marks, draft: &Draft, thing: Thing, is_picked: bool) {
    let (tiles, colour) = (
        draft.tiles_of(thing),
        if is_picked {
            palette::YELLOW
        } else {
            palette::PALE.faded(0.6)
        },
    );
    let legs: Vec<_> = match thing.0 {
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
            Vec::new()
        }
        Kind::Guard | Kind::Light => tiles.windows(2).map(|leg| (leg[0], leg[1])).collect(),
        Kind::Door | Kind::Prisoner => tiles[1..]
            .iter()
            .filter(|_| is_picked)
            .map(|&tile| (tiles[0], tile))
            .collect(),
    };
    legs.into_iter()
        .for_each(|(from, to)| marks.line(from, to, Marks::THIN, colour));
    for (nth, &tile) in tiles.iter().enumerate() {
        marks.ring(tile, 0.42, Marks::THIN, colour);
        if is_picked && nth > 0 && matches!(thing.0, Kind::Guard | Kind::Light) {
            marks.label(Spot::from(tile), nth, colour);
        }
    }
}
