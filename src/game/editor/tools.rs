//! What the pointer does with each tool.

use bevy::prelude::MouseButton;

use super::Editor;
use crate::game::command::{Beat, Gesture};
use crate::game::engine::Layout;
use crate::grid::{Area, Tile};
use crate::level::edit::{Handle, History, Kind, Stroke, Thing};
use crate::level::{Draft, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move,
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Exit,
    Place(Kind),
}

impl Tool {
    pub const PAINTING: [Self; 6] = [
        Self::Move,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Eraser,
    ];
    pub const PLACING: [Self; 6] = [
        Self::Place(Kind::Prisoner),
        Self::Exit,
        Self::Place(Kind::Guard),
        Self::Place(Kind::Light),
        Self::Place(Kind::Door),
        Self::Place(Kind::Crowd),
    ];

    pub fn name(self) -> String {
        match self {
            Self::Place(kind) => kind.to_string(),
            tool => format!("{tool:?}"),
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Move => {
                "Click a unit, goal, stop, key, plate or corner to pick it; drag to move it."
            }
            Self::Brush => "Drag to paint. The right button erases.",
            Self::Line => "Drag from one end to the other.",
            Self::Rectangle => "Drag from corner to corner. Shift fills it.",
            Self::Fill => "Click to fill all that joins that tile.",
            Self::Eraser => "Drag over walls and things to remove them.",
            Self::Exit => "Click to put an exit there.",
            Self::Place(Kind::Prisoner) => {
                "Click to add a prisoner. Right-click gives it a goal; without one it makes for an exit."
            }
            Self::Place(Kind::Guard) => {
                "Click to add a guard. Each right-click adds a stop to its beat."
            }
            Self::Place(Kind::Light) => {
                "Click to add a searchlight. Each right-click adds a stop to its sweep."
            }
            Self::Place(Kind::Door) => {
                "Click to add a door. Right-click puts down its key, and Shift+right-click a plate."
            }
            Self::Place(Kind::Crowd) => {
                "Drag over where a crowd starts. Right-drag over where it goes."
            }
        }
    }

    /// The shape that a drag with this tool paints.
    pub fn stroke(self, shift: bool) -> Option<Stroke> {
        match self {
            Self::Line => Some(Stroke::Line),
            Self::Rectangle => Some(if shift { Stroke::Block } else { Stroke::Frame }),
            _ => None,
        }
    }
}

/// The tiles on which a gesture started, was before, and is, each held to the map.
pub fn tiles_of(gesture: Gesture, layout: Layout) -> [Tile; 3] {
    let last = layout.size.area().max;
    [gesture.start, gesture.previous, gesture.at]
        .map(|point| layout.tile_in(0, point))
        .map(|tile| Tile::new(tile.x.clamp(0, last.x), tile.y.clamp(0, last.y)))
}

impl Editor {
    pub(super) fn use_tool(&mut self, gesture: Gesture, layout: Layout, history: &mut History) {
        let [start, previous, at] = tiles_of(gesture, layout);
        let is_news = gesture.beat != Beat::Move || previous != at;
        if is_news && layout.locate(gesture.start).is_some() {
            history.edit(|draft| self.change(draft, gesture, [start, previous, at]));
        }
        if gesture.beat == Beat::Release {
            history.end_step();
        }
    }

    fn change(&mut self, draft: &mut Draft, gesture: Gesture, [start, previous, at]: [Tile; 3]) {
        let picked = self.picked(draft);
        let thing = picked.map(|Handle(thing, _)| thing);
        match (gesture.button, self.tool, gesture.beat) {
            (MouseButton::Left, Tool::Brush, _) => draft.paint(previous.line_to(at), self.material),
            (MouseButton::Left, Tool::Exit, _) => draft.paint(previous.line_to(at), Terrain::Exit),
            (MouseButton::Left, Tool::Fill, Beat::Press) => draft.fill(at, self.material),
            (MouseButton::Left, Tool::Line | Tool::Rectangle, Beat::Release) => {
                draft.paint(
                    self.tool
                        .stroke(gesture.shift)
                        .into_iter()
                        .flat_map(|stroke| stroke.tiles(start, at)),
                    self.material,
                );
            }
            (MouseButton::Left, Tool::Place(Kind::Crowd), Beat::Release) => {
                let corner = draft.handle_at(at, thing).filter(|_| start == at);
                self.picked = Some(corner.unwrap_or_else(|| {
                    Handle(draft.place(Kind::Crowd, Area::between(start, at)), 0)
                }));
            }
            (MouseButton::Left, Tool::Place(Kind::Crowd), _) => {}
            (MouseButton::Left, Tool::Place(kind), Beat::Press) => {
                let there = draft
                    .handle_at(at, thing)
                    .filter(|&Handle(Thing(found, _), nth)| found == kind && nth == 0);
                self.picked =
                    Some(there.unwrap_or_else(|| Handle(draft.place(kind, Area::of(at)), 0)));
            }
            (MouseButton::Left, Tool::Move, Beat::Press) => {
                // A `P` has no settings, so to be picked it becomes a listed prisoner.
                let is_letter = draft.terrain(at) == Some(Terrain::Start);
                self.picked = draft.handle_at(at, thing).or_else(|| {
                    is_letter.then(|| Handle(draft.place(Kind::Prisoner, Area::of(at)), 0))
                });
            }
            (MouseButton::Left, Tool::Move | Tool::Place(_), Beat::Move) => picked
                .into_iter()
                .for_each(|handle| draft.move_handle(handle, at)),
            (MouseButton::Right, Tool::Move | Tool::Place(_), Beat::Release) => {
                let area = |thing: Thing| {
                    if thing.0 == Kind::Crowd {
                        Area::between(start, at)
                    } else {
                        Area::of(at)
                    }
                };
                thing
                    .into_iter()
                    .for_each(|thing| draft.extend(thing, area(thing), gesture.shift));
            }
            (MouseButton::Right, Tool::Move | Tool::Place(_), _) | (_, _, Beat::Release) => {}
            (MouseButton::Left, Tool::Eraser, _) | (MouseButton::Right, ..) => {
                self.picked = None;
                previous
                    .line_to(at)
                    .skip(usize::from(previous != at))
                    .for_each(|tile| erase(draft, tile));
            }
            _ => {}
        }
    }
}

/// Removes the thing on `tile`, or else whatever the map has there.
fn erase(draft: &mut Draft, tile: Tile) {
    match draft
        .handle_at(tile, None)
        .filter(|Handle(thing, _)| thing.0 != Kind::Crowd)
    {
        Some(handle) => draft.remove(handle),
        None => draft.paint([tile], Terrain::Floor),
    }
}
