//! The routes that are shown before anyone walks them.

use crate::art::palette;
use crate::brain::{Fate, Mind};
use crate::grid::{Area, Tile};
use crate::level::Terrain;
use crate::report::explain::{draw_forecast, forecast};
use crate::report::marks::Marks;
use crate::report::overlay::colour_of;
use crate::sim::{Action, Simulation, UnitId, UnitView};

/// The editor predicts the routes of this many prisoners, spread over them all.
const MAX_PREDICTED: usize = 24;
/// Trying a crate takes a copy of the run, which is quick up to this many units and tiles together.
const MAX_TRIAL: usize = 100_000;

/// Draws the route of one fool for the tile under the pointer: that of the unit there, that which a
/// crate there would make, or that of the `selected` prisoner if sent there.
pub fn draw_hover(marks: &mut Marks, sim: &Simulation, tile: Tile, selected: Option<UnitId>, runs_on: bool) {
    let selected = selected.and_then(|id| sim.unit(id)).filter(|view| view.prisoner.is_some());
    let level = sim.level();
    if let Some(view) = sim.occupant(tile).and_then(|id| sim.unit(id)) {
        draw_own_route(marks, sim, &view);
    } else if sim.terrain()[tile] == Terrain::CrateSpot && level.prisoners.len() + level.size().count() <= MAX_TRIAL {
        let mut trial = sim.clone();
        if trial.act(&Action::Crate { at: tile }).is_ok() {
            marks.fill([tile], palette::WOOD.faded(0.8));
            let prisoners = sim.prisoner_ids().filter_map(|id| sim.unit(id));
            let fool = selected.or_else(|| prisoners.min_by_key(|view| view.unit.tile.crow_squared(tile)));
            fool.iter().for_each(|view| draw_own_route(marks, &trial, view));
        }
    } else if let Some(view) = selected {
        let has_orders = level.orders.is_none_or(|budget| sim.spent().orders < budget);
        if !has_orders || sim.terrain()[tile].is_solid() {
            return draw_own_route(marks, sim, &view);
        }
        let fresh = || Mind::new(view.unit.temperament);
        let there = forecast(sim, fresh(), view.unit.tile, tile);
        draw_forecast(marks, &there, palette::WHITE);
        if there.fate == Fate::Arrives {
            let way_out = level.way_out(tile, view.prisoner.and_then(|prisoner| prisoner.goal));
            draw_forecast(
                marks,
                &forecast(sim, fresh(), tile, way_out),
                colour_of(&view).faded(if runs_on { 1.0 } else { 0.5 }),
            );
        }
    }
}

/// Draws where a unit is going, or where it would go if told to.
fn draw_own_route(marks: &mut Marks, sim: &Simulation, view: &UnitView) {
    let unit = view.unit;
    let route = match view.prisoner.filter(|prisoner| prisoner.has_no_errand()) {
        Some(prisoner) => {
            forecast(sim, Mind::new(unit.temperament), unit.tile, sim.level().way_out(unit.tile, prisoner.goal))
        }
        None => forecast(sim, view.mind.clone(), unit.tile, unit.target),
    };
    if route.route.len() > 1 || route.fate != Fate::Arrives {
        draw_forecast(marks, &route, colour_of(view));
    }
}

/// Draws the routes that prisoners would take alone, for the editor.
pub fn draw_predictions(marks: &mut Marks, sim: &Simulation) {
    let spacing = sim.level().prisoners.len().div_ceil(MAX_PREDICTED).max(1);
    sim.prisoner_ids()
        .step_by(spacing)
        .filter_map(|id| sim.unit(id))
        .for_each(|view| draw_own_route(marks, sim, &view));
}

/// Marks the tiles to which prisoners are under orders.
pub fn draw_orders(marks: &mut Marks, units: &[UnitView]) {
    let ordered = units.iter().filter(|view| view.prisoner.is_some_and(|prisoner| prisoner.is_under_orders()));
    let mut tiles: Vec<_> = ordered.map(|view| view.unit.target).collect();
    tiles.dedup();
    for tile in tiles {
        marks.outline(Area::of(tile), 0.12, Marks::THIN * 1.5, palette::GREEN);
        marks.cross(tile, 0.25, Marks::THIN * 1.5, palette::GREEN);
    }
}
