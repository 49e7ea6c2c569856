//! Everything that the player can ask for, and the keys that ask for it.

use bevy::prelude::*;

use super::Screen;
use super::editor::Tool;
use super::navigate::Destination;
use crate::draw::overlay::Layer;
use crate::level::edit::Kind;

/// A wish of the player's. Keys, buttons and the pointer all write these, in the order in which they came.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Command {
    Pointer(Gesture),
    /// Goes somewhere, after asking about any unsaved work.
    Go(Destination),
    /// Goes somewhere, and lets unsaved work go.
    Abandon(Destination),
    Back,
    Confirm,
    ShowKeys,
    Mute,
    Screenshot,
    Fullscreen,

    Fit,
    /// By this many eighths of the view.
    Pan(Vec2),
    /// By this many notches of the wheel, about a place in the window or else its middle.
    Zoom(f32, Option<Vec2>),
    Follow,

    Pause,
    Step(i32),
    Seek(u32),
    Speed(isize),
    Rewind,
    Restart,
    SelectAll,
    GoOn,
    Hold,
    Crate,
    NextBrain,
    SideBySide,
    SaveReplay,
    SaveProof,
    Rewatch,

    Overlay,
    Layer(Layer),
    NextHeat,
    NextColouring,
    Panel,

    ToggleEditor,
    Tool(Tool),
    Undo,
    Redo,
    Delete,
    Open,
    Save,
    SaveAs,
}

/// A button of the pointer, at one moment between its press on the map and its release. Places are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub button: MouseButton,
    pub beat: Beat,
    pub start: Vec2,
    pub previous: Vec2,
    pub at: Vec2,
    /// Whether it has moved too far to be a click.
    pub is_drag: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Press,
    Move,
    Release,
}

/// Where a key works, and its heading in the list of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Scope {
    #[strum(to_string = "Playing")]
    Play,
    #[strum(to_string = "Watching")]
    Watch,
    #[strum(to_string = "Editing")]
    Edit,
    #[strum(to_string = "On the map")]
    Map,
    #[strum(to_string = "Anywhere")]
    Always,
}

impl Scope {
    pub fn holds_on(self, screen: Screen) -> bool {
        match self {
            Self::Play | Self::Watch => screen == Screen::Play,
            Self::Edit => screen == Screen::Edit,
            Self::Map => matches!(screen, Screen::Play | Screen::Edit),
            Self::Always => true,
        }
    }
}

/// Keys, where they work, what they ask for, and their line in the list of keys, if they have one.
pub struct Binding(
    pub &'static [&'static str],
    pub Scope,
    pub Command,
    pub &'static str,
);

pub static BINDINGS: &[Binding] = &[
    Binding(&["Space"], Scope::Play, Command::Pause, "run or pause"),
    Binding(
        &["G"],
        Scope::Play,
        Command::GoOn,
        "go: the selection, or all",
    ),
    Binding(
        &["H"],
        Scope::Play,
        Command::Hold,
        "hold: the selection, or all",
    ),
    Binding(
        &["C"],
        Scope::Play,
        Command::Crate,
        "a crate under the pointer",
    ),
    Binding(
        &["Ctrl+A"],
        Scope::Play,
        Command::SelectAll,
        "select every prisoner",
    ),
    Binding(
        &["Z", "Ctrl+Z"],
        Scope::Play,
        Command::Rewind,
        "undo, or rewind a second",
    ),
    Binding(&["R"], Scope::Play, Command::Restart, "restart"),
    Binding(&["."], Scope::Play, Command::Step(1), "one tick on"),
    Binding(&[","], Scope::Play, Command::Step(-1), "one tick back"),
    Binding(&["+", "="], Scope::Play, Command::Speed(1), "faster"),
    Binding(&["-"], Scope::Play, Command::Speed(-1), "slower"),
    Binding(&["F5"], Scope::Play, Command::SaveReplay, "save a replay"),
    Binding(&["O"], Scope::Watch, Command::Overlay, "the whole overlay"),
    Binding(&["P"], Scope::Watch, Command::Panel, "the side panel"),
    Binding(
        &["1"],
        Scope::Watch,
        Command::Layer(Layer::Trails),
        "trails",
    ),
    Binding(
        &["2"],
        Scope::Watch,
        Command::Layer(Layer::Memory),
        "memory",
    ),
    Binding(
        &["3"],
        Scope::Watch,
        Command::Layer(Layer::Heading),
        "heading and hand",
    ),
    Binding(
        &["4"],
        Scope::Watch,
        Command::Layer(Layer::Goal),
        "goal lines",
    ),
    Binding(
        &["5"],
        Scope::Watch,
        Command::Layer(Layer::Crashes),
        "crashes",
    ),
    Binding(
        &["6"],
        Scope::Watch,
        Command::Layer(Layer::Stuck),
        "stuck marks",
    ),
    Binding(
        &["7"],
        Scope::Watch,
        Command::Layer(Layer::Optimal),
        "the best route",
    ),
    Binding(&["8"], Scope::Watch, Command::NextHeat, "the next heat map"),
    Binding(
        &["9"],
        Scope::Watch,
        Command::NextColouring,
        "the next colouring from afar",
    ),
    Binding(
        &["B"],
        Scope::Watch,
        Command::NextBrain,
        "the next brain, for all",
    ),
    Binding(
        &["V"],
        Scope::Watch,
        Command::SideBySide,
        "brains side by side",
    ),
    Binding(
        &["L"],
        Scope::Watch,
        Command::Follow,
        "follow the selected unit",
    ),
    Binding(
        &["V"],
        Scope::Edit,
        Command::Tool(Tool::Move),
        "pick and move",
    ),
    Binding(&["B"], Scope::Edit, Command::Tool(Tool::Brush), "brush"),
    Binding(&["L"], Scope::Edit, Command::Tool(Tool::Line), "line"),
    Binding(
        &["R"],
        Scope::Edit,
        Command::Tool(Tool::Rectangle),
        "rectangle; Shift fills it",
    ),
    Binding(&["G"], Scope::Edit, Command::Tool(Tool::Fill), "fill"),
    Binding(&["X"], Scope::Edit, Command::Tool(Tool::Eraser), "eraser"),
    Binding(
        &["1"],
        Scope::Edit,
        Command::Tool(Tool::Place(Kind::Prisoner)),
        "prisoner",
    ),
    Binding(&["2"], Scope::Edit, Command::Tool(Tool::Exit), "exit"),
    Binding(
        &["3"],
        Scope::Edit,
        Command::Tool(Tool::Place(Kind::Guard)),
        "guard",
    ),
    Binding(
        &["4"],
        Scope::Edit,
        Command::Tool(Tool::Place(Kind::Light)),
        "searchlight",
    ),
    Binding(
        &["5"],
        Scope::Edit,
        Command::Tool(Tool::Place(Kind::Door)),
        "door",
    ),
    Binding(
        &["6"],
        Scope::Edit,
        Command::Tool(Tool::Place(Kind::Crowd)),
        "crowd",
    ),
    Binding(
        &["Delete", "Backspace"],
        Scope::Edit,
        Command::Delete,
        "remove what is picked",
    ),
    Binding(&["Ctrl+Z"], Scope::Edit, Command::Undo, "undo"),
    Binding(
        &["Ctrl+Y", "Ctrl+Shift+Z"],
        Scope::Edit,
        Command::Redo,
        "redo",
    ),
    Binding(&["E"], Scope::Map, Command::ToggleEditor, "edit, or play"),
    Binding(&["F"], Scope::Map, Command::Fit, "fit the level"),
    Binding(&["ArrowLeft"], Scope::Map, Command::Pan(Vec2::NEG_X), ""),
    Binding(&["ArrowRight"], Scope::Map, Command::Pan(Vec2::X), ""),
    Binding(&["ArrowUp"], Scope::Map, Command::Pan(Vec2::NEG_Y), ""),
    Binding(&["ArrowDown"], Scope::Map, Command::Pan(Vec2::Y), ""),
    Binding(&["PageUp"], Scope::Map, Command::Zoom(2.0, None), "zoom in"),
    Binding(
        &["PageDown"],
        Scope::Map,
        Command::Zoom(-2.0, None),
        "zoom out",
    ),
    Binding(&["Ctrl+S"], Scope::Map, Command::Save, "save the level"),
    Binding(&["Ctrl+Shift+S"], Scope::Map, Command::SaveAs, "save it as"),
    Binding(
        &["Ctrl+N"],
        Scope::Always,
        Command::Go(Destination::NewLevel),
        "a new level",
    ),
    Binding(
        &["Ctrl+O"],
        Scope::Always,
        Command::Open,
        "open a level or a replay",
    ),
    Binding(&["Escape"], Scope::Always, Command::Back, "menu, or back"),
    Binding(&["Enter"], Scope::Always, Command::Confirm, ""),
    Binding(&["F1"], Scope::Always, Command::ShowKeys, "these keys"),
    Binding(&["M"], Scope::Always, Command::Mute, "mute"),
    Binding(&["F11"], Scope::Always, Command::Fullscreen, "full screen"),
    Binding(&["F12"], Scope::Always, Command::Screenshot, "screenshot"),
    Binding(
        &["Ctrl+Q"],
        Scope::Always,
        Command::Go(Destination::Quit),
        "quit",
    ),
];

impl Command {
    /// The command of the key with this name.
    pub fn of_key(name: &str, screen: Screen) -> Option<Self> {
        let binding = BINDINGS
            .iter()
            .find(|Binding(keys, scope, ..)| scope.holds_on(screen) && keys.contains(&name))?;
        Some(binding.2.clone())
    }

    /// The first key for this command, or nothing.
    pub fn key(&self) -> &'static str {
        BINDINGS
            .iter()
            .find(|binding| binding.2 == *self)
            .map_or("", |binding| binding.0[0])
    }

    /// Whether another screen or dialog may come of it.
    pub fn may_change_screen(&self) -> bool {
        matches!(
            self,
            Self::Go(_)
                | Self::Back
                | Self::Confirm
                | Self::ShowKeys
                | Self::ToggleEditor
                | Self::Open
                | Self::Save
                | Self::SaveAs
        )
    }

    /// Whether holding its key down asks for it again and again.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Step(_) | Self::Rewind | Self::Pan(_) | Self::Zoom(..) | Self::Undo | Self::Redo
        )
    }
}
