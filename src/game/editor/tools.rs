//! The editor's tools, and what the pointer does with each.

use bevy::prelude::*;

use crate::game::actions::{InputAction, OnAction};
use crate::game::document::Document;
use crate::game::input::{Gesture, GestureButton, GesturePhase};
use crate::game::notices::Notices;
use crate::game::simulation::{LaneLayout, RenderSnapshot};
use crate::game::states::Screen;
use crate::grid::{Area, Tile};
use crate::level::edit::{Handle, Kind, Stroke, Thing};
use crate::level::{Draft, Terrain};

pub fn plugin(app: &mut App) {
    for (tool, action) in Tool::PAINTING.into_iter().chain(Tool::PLACING) {
        app.add_systems(OnAction(action), move |mut toolbox: ResMut<Toolbox>| {
            toolbox.tool = tool;
            toolbox.swaps_buttons = false;
        });
    }
    app.init_resource::<Toolbox>()
        .add_observer(use_tool)
        .add_systems(OnAction(InputAction::Delete), remove_picked);
}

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
    pub const PAINTING: [(Self, InputAction); 6] = [
        (Self::Move, InputAction::MoveTool),
        (Self::Brush, InputAction::BrushTool),
        (Self::Line, InputAction::LineTool),
        (Self::Rectangle, InputAction::RectangleTool),
        (Self::Fill, InputAction::FillTool),
        (Self::Eraser, InputAction::EraserTool),
    ];
    pub const PLACING: [(Self, InputAction); 6] = [
        (Self::Place(Kind::Prisoner), InputAction::PrisonerTool),
        (Self::Exit, InputAction::ExitTool),
        (Self::Place(Kind::Guard), InputAction::GuardTool),
        (Self::Place(Kind::Light), InputAction::LightTool),
        (Self::Place(Kind::Door), InputAction::DoorTool),
        (Self::Place(Kind::Crowd), InputAction::CrowdTool),
    ];

    pub fn name(self) -> String {
        match self {
            Self::Place(kind) => kind.to_string(),
            tool => format!("{tool:?}"),
        }
    }

    pub fn tip(self) -> &'static str {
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
            Self::Rectangle if shift => Some(Stroke::Block),
            Self::Rectangle => Some(Stroke::Frame),
            _ => None,
        }
    }
}

#[derive(Resource)]
pub struct Toolbox {
    pub tool: Tool,
    pub material: Terrain,
    picked: Option<Handle>,
    /// A finger has no right button and no Shift, so buttons on screen stand in for them.
    pub swaps_buttons: bool,
    pub holds_shift: bool,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            material: Terrain::Wall,
            picked: None,
            swaps_buttons: false,
            holds_shift: false,
        }
    }
}

/// A gesture in the editor's terms. Its tiles are held to the map.
pub struct ToolGesture {
    pub button: GestureButton,
    pub phase: GesturePhase,
    pub shift: bool,
    pub start: Tile,
    pub previous: Tile,
    pub at: Tile,
}

impl Toolbox {
    /// What is picked, unless an undo or a reload has taken it away.
    pub fn picked(&self, draft: &Draft) -> Option<Handle> {
        self.picked
            .filter(|&Handle(thing, index)| draft.has(thing) && index < draft.tiles_of(thing).len())
    }

    pub fn pick_material(&mut self, material: Terrain) {
        self.material = material;
        if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.tool = Tool::Brush;
        }
    }

    pub fn interpret(&self, gesture: &Gesture, layout: LaneLayout) -> ToolGesture {
        let last = layout.size.area().max;
        let tile_of = |point| {
            let tile = layout.tile_in(0, point);
            Tile::new(tile.x.clamp(0, last.x), tile.y.clamp(0, last.y))
        };
        ToolGesture {
            button: match gesture.button {
                GestureButton::Primary if self.swaps_buttons => GestureButton::Secondary,
                button => button,
            },
            phase: gesture.phase,
            shift: gesture.shift || self.holds_shift,
            start: tile_of(gesture.start),
            previous: tile_of(gesture.previous),
            at: tile_of(gesture.at),
        }
    }

    fn use_primary(&mut self, draft: &mut Draft, gesture: &ToolGesture) {
        use GesturePhase::*;
        let ToolGesture {
            start,
            previous,
            at,
            ..
        } = *gesture;
        let picked = self.picked(draft);
        let under_pointer = draft.handle_at(at, picked.map(|Handle(thing, _)| thing));
        match (self.tool, gesture.phase) {
            (Tool::Brush, _) => draft.paint(previous.line_to(at), self.material),
            (Tool::Exit, _) => draft.paint(previous.line_to(at), Terrain::Exit),
            (Tool::Fill, Press) => draft.fill(at, self.material),
            (Tool::Eraser, Press | Move) => self.erase(draft, gesture),
            (Tool::Line | Tool::Rectangle, Release) => {
                if let Some(stroke) = self.tool.stroke(gesture.shift) {
                    draft.paint(stroke.tiles(start, at), self.material);
                }
            }
            (Tool::Place(Kind::Crowd), Release) => {
                self.picked = match under_pointer {
                    Some(corner) if start == at => Some(corner),
                    _ => Some(Handle(
                        draft.place(Kind::Crowd, Area::between(start, at)),
                        0,
                    )),
                };
            }
            (Tool::Place(Kind::Crowd), _) => {}
            (Tool::Place(kind), Press) => {
                self.picked = match under_pointer {
                    Some(Handle(Thing(found, _), 0)) if found == kind => under_pointer,
                    _ => Some(Handle(draft.place(kind, Area::of(at)), 0)),
                };
            }
            (Tool::Move, Press) => {
                self.picked = under_pointer;
                // A `P` has no settings, so to be picked it becomes a listed prisoner.
                if under_pointer.is_none() && draft.terrain(at) == Some(Terrain::Start) {
                    self.picked = Some(Handle(draft.place(Kind::Prisoner, Area::of(at)), 0));
                }
            }
            (Tool::Move | Tool::Place(_), Move) => {
                if let Some(handle) = picked {
                    draft.move_handle(handle, at);
                }
            }
            _ => {}
        }
    }

    fn use_secondary(&mut self, draft: &mut Draft, gesture: &ToolGesture) {
        let is_released = gesture.phase == GesturePhase::Release;
        if !matches!(self.tool, Tool::Move | Tool::Place(_)) {
            if !is_released {
                self.erase(draft, gesture);
            }
        } else if is_released && let Some(Handle(thing, _)) = self.picked(draft) {
            let from = if thing.0 == Kind::Crowd {
                gesture.start
            } else {
                gesture.at
            };
            draft.extend(thing, Area::between(from, gesture.at), gesture.shift);
        }
    }

    /// On each tile that the pointer has come to, removes the thing there, or else what the map has.
    fn erase(&mut self, draft: &mut Draft, gesture: &ToolGesture) {
        self.picked = None;
        let already_erased = usize::from(gesture.previous != gesture.at);
        for tile in gesture.previous.line_to(gesture.at).skip(already_erased) {
            match draft.handle_at(tile, None) {
                Some(handle @ Handle(Thing(kind, _), _)) if kind != Kind::Crowd => {
                    draft.remove(handle)
                }
                _ => draft.paint([tile], Terrain::Floor),
            }
        }
    }
}

fn use_tool(
    gesture: On<Gesture>,
    screen: Res<State<Screen>>,
    snapshot: Res<RenderSnapshot>,
    mut toolbox: ResMut<Toolbox>,
    mut document: ResMut<Document>,
    mut notices: ResMut<Notices>,
) {
    if **screen != Screen::Editor
        || gesture.button == GestureButton::Middle
        || snapshot.layout.locate(gesture.start).is_none()
    {
        return;
    }
    let gesture = toolbox.interpret(&gesture, snapshot.layout);
    if gesture.phase == GesturePhase::Move && gesture.previous == gesture.at {
        return;
    }
    if document.broken_text().is_some() {
        return notices.warn("The text has an error. Mend it, or undo it, before you draw.");
    }
    document.history.edit(|draft| match gesture.button {
        GestureButton::Primary => toolbox.use_primary(draft, &gesture),
        _ => toolbox.use_secondary(draft, &gesture),
    });
    if gesture.phase == GesturePhase::Release {
        document.history.end_step();
    }
}

fn remove_picked(mut toolbox: ResMut<Toolbox>, mut document: ResMut<Document>) {
    if document.broken_text().is_none()
        && let Some(handle) = toolbox.picked(document.draft())
    {
        document.history.edit(|draft| draft.remove(handle));
        document.history.end_step();
        toolbox.picked = None;
    }
}
