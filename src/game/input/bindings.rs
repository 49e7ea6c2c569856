//! Every action's default keys, where they work, and its line in the list of keys.

use crate::game::actions::InputAction::{self, *};
use crate::game::states::Screen;

/// Where a key works, and its heading in the list of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Scope {
    Playing,
    Watching,
    Editing,
    #[strum(to_string = "On the map")]
    Map,
    Anywhere,
}

impl Scope {
    pub fn includes(self, screen: Screen) -> bool {
        match self {
            Self::Playing | Self::Watching => screen == Screen::Play,
            Self::Editing => screen == Screen::Editor,
            Self::Map => screen.has_level(),
            Self::Anywhere => true,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        [Screen::Play, Screen::Editor]
            .into_iter()
            .any(|screen| self.includes(screen) && other.includes(screen))
    }
}

pub struct Binding {
    pub action: InputAction,
    pub scope: Scope,
    pub default_keys: &'static [&'static str],
    pub description: &'static str,
}

impl Binding {
    pub fn of(action: InputAction) -> &'static Self {
        let binding = BINDINGS.iter().find(|binding| binding.action == action);
        binding.expect("every action is in the table")
    }

    /// Whether holding its key down asks for it again and again.
    pub fn repeats(&self) -> bool {
        let moves_view = [PanLeft, PanRight, PanUp, PanDown, ZoomIn, ZoomOut];
        let moves_in_time = [StepOn, StepBack, Rewind, Undo, Redo];
        moves_view.contains(&self.action) || moves_in_time.contains(&self.action)
    }

    /// Escape and Enter work the menus, so they stay as they are.
    pub fn is_fixed(&self) -> bool {
        matches!(self.action, Back | Confirm)
    }
}

const fn bind(
    scope: Scope,
    action: InputAction,
    default_keys: &'static [&'static str],
    description: &'static str,
) -> Binding {
    Binding {
        action,
        scope,
        default_keys,
        description,
    }
}

#[rustfmt::skip]
pub static BINDINGS: &[Binding] = &[
    bind(Scope::Playing, Pause, &["Space"], "run or pause"),
    bind(Scope::Playing, Go, &["G"], "go: the selection, or all"),
    bind(Scope::Playing, Hold, &["H"], "hold: the selection, or all"),
    bind(Scope::Playing, Crate, &["C"], "a crate under the pointer"),
    bind(Scope::Playing, SelectAll, &["Ctrl+A"], "select every prisoner"),
    bind(Scope::Playing, Rewind, &["Z", "Ctrl+Z"], "undo, or rewind a second"),
    bind(Scope::Playing, Restart, &["R"], "restart"),
    bind(Scope::Playing, StepOn, &["."], "one tick on"),
    bind(Scope::Playing, StepBack, &[","], "one tick back"),
    bind(Scope::Playing, Faster, &["+", "="], "faster"),
    bind(Scope::Playing, Slower, &["-"], "slower"),
    bind(Scope::Playing, SaveReplay, &["F5"], "save a replay"),

    bind(Scope::Watching, Overlay, &["O"], "the whole overlay"),
    bind(Scope::Watching, SidePanel, &["P"], "the side panel"),
    bind(Scope::Watching, Trails, &["1"], "trails"),
    bind(Scope::Watching, Memory, &["2"], "memory"),
    bind(Scope::Watching, Heading, &["3"], "heading and hand"),
    bind(Scope::Watching, GoalLines, &["4"], "goal lines"),
    bind(Scope::Watching, Crashes, &["5"], "crashes"),
    bind(Scope::Watching, StuckMarks, &["6"], "stuck marks"),
    bind(Scope::Watching, BestRoute, &["7"], "the best route"),
    bind(Scope::Watching, NextHeatMap, &["8"], "the next heat map"),
    bind(Scope::Watching, NextColouring, &["9"], "the next colouring from afar"),
    bind(Scope::Watching, NextBrain, &["B"], "the next brain, for all"),
    bind(Scope::Watching, SideBySide, &["V"], "brains side by side"),
    bind(Scope::Watching, Follow, &["L"], "follow the selected unit"),

    bind(Scope::Editing, MoveTool, &["V"], "pick and move"),
    bind(Scope::Editing, BrushTool, &["B"], "brush"),
    bind(Scope::Editing, LineTool, &["L"], "line"),
    bind(Scope::Editing, RectangleTool, &["R"], "rectangle; Shift fills it"),
    bind(Scope::Editing, FillTool, &["G"], "fill"),
    bind(Scope::Editing, EraserTool, &["X"], "eraser"),
    bind(Scope::Editing, PrisonerTool, &["1"], "prisoner"),
    bind(Scope::Editing, ExitTool, &["2"], "exit"),
    bind(Scope::Editing, GuardTool, &["3"], "guard"),
    bind(Scope::Editing, LightTool, &["4"], "searchlight"),
    bind(Scope::Editing, DoorTool, &["5"], "door"),
    bind(Scope::Editing, CrowdTool, &["6"], "crowd"),
    bind(Scope::Editing, Delete, &["Delete", "Backspace"], "remove what is picked"),
    bind(Scope::Editing, Undo, &["Ctrl+Z"], "undo"),
    bind(Scope::Editing, Redo, &["Ctrl+Y", "Ctrl+Shift+Z"], "redo"),
    bind(Scope::Editing, TextView, &["T"], "the level as text"),
    bind(Scope::Editing, Test, &["S"], "test it with the solver"),

    bind(Scope::Map, ToggleEditor, &["E"], "edit, or play"),
    bind(Scope::Map, Fit, &["F"], "fit the level"),
    bind(Scope::Map, PanLeft, &["Left"], "pan left"),
    bind(Scope::Map, PanRight, &["Right"], "pan right"),
    bind(Scope::Map, PanUp, &["Up"], "pan up"),
    bind(Scope::Map, PanDown, &["Down"], "pan down"),
    bind(Scope::Map, ZoomIn, &["PageUp"], "zoom in"),
    bind(Scope::Map, ZoomOut, &["PageDown"], "zoom out"),
    bind(Scope::Map, Save, &["Ctrl+S"], "save the level"),
    bind(Scope::Map, SaveAs, &["Ctrl+Shift+S"], "save it as"),
    bind(Scope::Map, Share, &["Ctrl+C"], "copy it, to share"),

    bind(Scope::Anywhere, NewLevel, &["Ctrl+N"], "a new level"),
    bind(Scope::Anywhere, Open, &["Ctrl+O"], "open a level or replay"),
    bind(Scope::Anywhere, Paste, &["Ctrl+V"], "open a copied code"),
    bind(Scope::Anywhere, Back, &["Escape"], "menu, or back"),
    bind(Scope::Anywhere, Confirm, &["Enter"], "the first choice"),
    bind(Scope::Anywhere, ShowKeys, &["F1"], "these keys"),
    bind(Scope::Anywhere, Mute, &["M"], "mute"),
    bind(Scope::Anywhere, Fullscreen, &["F11"], "full screen"),
    bind(Scope::Anywhere, Screenshot, &["F12"], "screenshot"),
    bind(Scope::Anywhere, Quit, &["Ctrl+Q"], "quit"),
];
