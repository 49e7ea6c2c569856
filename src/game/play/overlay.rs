//! Switching the overlay's layers, the side panel, and the brains that are compared.

use bevy::prelude::*;
use strum::VariantArray;

use super::sandbox::Restart;
use crate::brain::Brain;
use crate::draw::overlay::{Layer, Layers};
use crate::game::actions::{InputAction, OnAction};
use crate::game::document::Document;
use crate::game::navigation::LevelShown;
use crate::game::notices::Notices;
use crate::game::run::RunSetup;
use crate::game::simulation::{Breakpoint, ViewRequest};
use crate::game::ui::is_compact;

const FIRST_SIDE_BY_SIDE: [Brain; 4] = [Brain::Classic, Brain::Scan, Brain::Veteran, Brain::AStar];

pub const LAYER_ACTIONS: [(Layer, InputAction); 7] = [
    (Layer::Trails, InputAction::Trails),
    (Layer::Memory, InputAction::Memory),
    (Layer::Heading, InputAction::Heading),
    (Layer::Goal, InputAction::GoalLines),
    (Layer::Crashes, InputAction::Crashes),
    (Layer::Stuck, InputAction::StuckMarks),
    (Layer::Optimal, InputAction::BestRoute),
];

pub fn plugin(app: &mut App) {
    for (layer, action) in LAYER_ACTIONS {
        app.add_systems(OnAction(action), move |mut request: ResMut<ViewRequest>| {
            request.layers.toggle(layer);
        });
    }
    app.init_resource::<SidePanel>()
        .add_observer(reset_panel)
        .add_observer(show_overlay)
        .add_observer(toggle_breakpoint)
        .add_systems(OnAction(InputAction::Overlay), toggle_overlay)
        .add_systems(OnAction(InputAction::SidePanel), toggle_panel)
        .add_systems(OnAction(InputAction::NextHeatMap), next_heat_map)
        .add_systems(OnAction(InputAction::NextColouring), next_colouring)
        .add_systems(OnAction(InputAction::NextBrain), next_brain)
        .add_systems(OnAction(InputAction::SideBySide), toggle_side_by_side);
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SidePanel {
    #[default]
    Closed,
    Open,
    /// It was opened by the overlay, and closes with it.
    OpenWithOverlay,
}

/// Turns on every layer.
#[derive(Event)]
pub struct ShowOverlay;

#[derive(Event)]
pub struct ToggleBreakpoint(pub Breakpoint);

fn reset_panel(
    _: On<LevelShown>,
    document: Res<Document>,
    window: Single<&Window>,
    mut panel: ResMut<SidePanel>,
) {
    // On a phone it takes half the map's room, which only a sandbox's tools are worth.
    let draft = document.draft();
    let has_room = !is_compact(&window) || draft.sandbox;
    *panel = if has_room && !draft.is_puzzle() {
        SidePanel::Open
    } else {
        SidePanel::Closed
    };
}

fn show_overlay(
    _: On<ShowOverlay>,
    mut request: ResMut<ViewRequest>,
    mut panel: ResMut<SidePanel>,
) {
    request.layers = Layers::ALL;
    if *panel == SidePanel::Closed {
        *panel = SidePanel::OpenWithOverlay;
    }
}

fn toggle_overlay(
    mut request: ResMut<ViewRequest>,
    mut panel: ResMut<SidePanel>,
    mut commands: Commands,
) {
    if request.layers != Layers::ALL {
        return commands.trigger(ShowOverlay);
    }
    request.layers = Layers::PLAIN;
    if *panel == SidePanel::OpenWithOverlay {
        *panel = SidePanel::Closed;
    }
}

fn toggle_panel(mut panel: ResMut<SidePanel>) {
    *panel = if *panel == SidePanel::Closed {
        SidePanel::Open
    } else {
        SidePanel::Closed
    };
}

fn toggle_breakpoint(event: On<ToggleBreakpoint>, mut request: ResMut<ViewRequest>) {
    let breakpoints = &mut request.breakpoints;
    match breakpoints.iter().position(|&other| other == event.0) {
        Some(index) => _ = breakpoints.remove(index),
        None => breakpoints.push(event.0),
    }
}

/// The variant after `current`. `None` comes after the last and before the first.
fn next_variant<T: VariantArray + Copy + PartialEq>(current: Option<T>) -> Option<T> {
    let index = T::VARIANTS
        .iter()
        .position(|&variant| Some(variant) == current);
    T::VARIANTS.get(index.map_or(0, |index| index + 1)).copied()
}

fn next_heat_map(mut request: ResMut<ViewRequest>, mut notices: ResMut<Notices>) {
    request.heat = next_variant(request.heat);
    match request.heat {
        Some(map) => notices.tell(format!("Heat map of {map}")),
        None => notices.tell("No heat map"),
    }
}

fn next_colouring(mut request: ResMut<ViewRequest>, mut notices: ResMut<Notices>) {
    request.colouring = next_variant(Some(request.colouring)).unwrap_or_default();
    notices.tell(format!("From afar, colour shows {}", request.colouring));
}

fn next_brain(setup: Res<RunSetup>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let brain = next_variant(setup.brain);
    match brain {
        Some(brain) => notices.tell(format!("Everyone has the {brain} brain")),
        None => notices.tell("Everyone has the level's own brain"),
    }
    commands.trigger(Restart::WithBrain(brain));
}

fn toggle_side_by_side(setup: Res<RunSetup>, mut commands: Commands) {
    let mut brains = Vec::new();
    if setup.side_by_side.is_empty() {
        brains.extend(FIRST_SIDE_BY_SIDE);
    }
    commands.trigger(Restart::SideBySide(brains));
}
