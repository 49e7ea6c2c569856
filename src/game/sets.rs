//! The order of a frame.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub fn plugin(app: &mut App) {
    use FrameSystems::*;
    use UiSystems::*;
    app.configure_sets(Update, (Input, Request, Simulate, Camera, Draw).chain());
    app.configure_sets(
        EguiPrimaryContextPass,
        (Begin, Bars, SidePanels, OverMap, Menus, End).chain(),
    );
}

/// The parts of `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Keys, the pointer and files are acted on.
    Input,
    /// The clock, the camera and the editor say what they want of the simulation.
    Request,
    /// The request goes out, and a snapshot comes back.
    Simulate,
    /// The camera fits or follows what the snapshot shows.
    Camera,
    /// The snapshot becomes tiles, sprites, meshes and sounds.
    Draw,
}

/// The parts of egui's pass, which comes after `Update`. Each panel takes its room from the map.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    Begin,
    Bars,
    SidePanels,
    OverMap,
    Menus,
    End,
}
