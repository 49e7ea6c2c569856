//! What a key or a button can ask for.
//!
//! A feature answers an action as it would a state's entry: `add_systems(OnAction(..), system)`.

use std::sync::Arc;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use leafwing_input_manager::{Actionlike, InputControlKind};
use serde::{Deserialize, Serialize};

use super::states::Menu;

/// These names are saved in the player's `keys.ron`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize,
)]
pub enum InputAction {
    Back,
    Confirm,
    ShowKeys,
    Mute,
    Screenshot,
    Fullscreen,
    Quit,
    NewLevel,
    Open,
    Paste,

    Save,
    SaveAs,
    Share,
    ToggleEditor,
    Fit,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    ZoomIn,
    ZoomOut,

    Pause,
    StepOn,
    StepBack,
    Faster,
    Slower,
    Rewind,
    Restart,
    SelectAll,
    Go,
    Hold,
    Crate,
    SaveReplay,

    Overlay,
    SidePanel,
    Trails,
    Memory,
    Heading,
    GoalLines,
    Crashes,
    StuckMarks,
    BestRoute,
    NextHeatMap,
    NextColouring,
    NextBrain,
    SideBySide,
    Follow,

    MoveTool,
    BrushTool,
    LineTool,
    RectangleTool,
    FillTool,
    EraserTool,
    PrisonerTool,
    ExitTool,
    GuardTool,
    LightTool,
    DoorTool,
    CrowdTool,
    Delete,
    Undo,
    Redo,
    TextView,
    Test,
}

impl Actionlike for InputAction {
    fn input_control_kind(&self) -> InputControlKind {
        InputControlKind::Button
    }
}

/// The schedule that is run when an action is asked for.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OnAction(pub InputAction);

impl Command for InputAction {
    type Out = ();

    fn apply(self, world: &mut World) {
        debug!("action {self:?}");
        // Without a window, some actions have no systems.
        _ = world.try_run_schedule(OnAction(self));
    }
}

/// A system that triggers `event`.
pub fn trigger<E: Event + Clone>(event: E) -> impl Fn(Commands)
where
    for<'a> E::Trigger<'a>: Default,
{
    move |mut commands| commands.trigger(event.clone())
}

/// Something to do later, such as when a question is answered.
#[derive(Clone)]
pub struct Callback(Arc<dyn Fn(&mut World) + Send + Sync>);

impl Callback {
    pub fn new(run: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self(Arc::new(run))
    }

    pub fn trigger<E: Event + Clone>(event: E) -> Self
    where
        for<'a> E::Trigger<'a>: Default,
    {
        Self::new(move |world| world.trigger(event.clone()))
    }

    pub fn set_menu(menu: Menu) -> Self {
        Self::new(move |world| NextState::set_if_neq(&mut world.resource_mut(), menu))
    }
}

impl From<InputAction> for Callback {
    fn from(action: InputAction) -> Self {
        Self::new(move |world| action.apply(world))
    }
}

impl Command for Callback {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.0(world);
    }
}
