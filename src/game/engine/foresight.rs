//! The routes that are shown before anyone walks them.

use crate::brain::{Fate, Forecast, Mind};
use crate::draw::explain::draw_forecast;
use crate::draw::marks::Marks;
use crate::draw::overlay::colour_of;
use crate::draw::palette::{self, Colour};
use crate::grid::{Area, Tile};
use crate::level::Terrain;
use crate::sim::{Action, Prisoner, Rehearsal, Simulation, UnitView};

/// The editor predicts the routes of this many prisoners, spread over them all.
const MAX_PREDICTED: usize = 24;
/// Of a larger selection, only this many routes are drawn.
const MAX_HOVERED: usize = 4;
/// Trying a crate takes a copy of the run, which is quick up to this many units and tiles together.
const MAX_TRIAL: usize = 100_000;

/// Draws the routes for the tile under the pointer: that of the unit there, those which a crate there
/// would make, or those of the `selected` prisoners if sent there.
pub fn draw_hover(
    marks: &mut Marks,
    sim: &Simulation,
    tile: Tile,
    selected: &[UnitView],
    runs_on: bool,
) {
    let (level, mut fools) = (sim.level(), spread(selected).peekable());
    let has_orders = level
        .orders
        .is_none_or(|budget| sim.spent().orders < budget);
    if let Some(view) = sim.occupant(tile).and_then(|id| sim.unit(id)) {
        draw_own_route(marks, sim, &view, colour_of(&view));
    } else if sim.terrain()[tile] == Terrain::CrateSpot
        && level.prisoners.len() + level.size().count() <= MAX_TRIAL
    {
        let mut trial = sim.clone();
        if trial.act(&Action::Crate { at: tile }).is_ok() {
            marks.fill([tile], palette::WOOD.faded(0.8));
            let prisoners = sim
                .prisoner_ids()
                .filter_map(|id| sim.unit(id))
                .filter(|_| fools.peek().is_none());
            let nearest = prisoners.min_by_key(|view| view.unit.tile.crow_squared(tile));
            fools
                .chain(&nearest)
                .for_each(|view| draw_own_route(marks, &trial, view, colour_of(view)));
        }
    } else if has_orders && !sim.terrain()[tile].is_solid() {
        for view in fools {
            let mut rehearsal = Rehearsal::new(sim, view);
            let there = rehearsal.walk(Mind::new(view.unit.config), tile);
            draw_forecast(marks, &there, palette::WHITE);
            if there.fate == Fate::Arrives {
                let onward = way_out(rehearsal, sim, view, tile, runs_on);
                draw_forecast(
                    marks,
                    &onward,
                    colour_of(view).faded(if runs_on { 1.0 } else { 0.5 }),
                );
            }
        }
    } else {
        fools.for_each(|view| draw_own_route(marks, sim, view, colour_of(view)));
    }
}

/// A few of the prisoners among `units`, from all over the list.
fn spread<'a>(units: &'a [UnitView<'a>]) -> impl Iterator<Item = &'a UnitView<'a>> {
    units
        .iter()
        .filter(|view| view.prisoner.is_some())
        .step_by(units.len().div_ceil(MAX_HOVERED).max(1))
}

/// The route to its way out of a prisoner whom `rehearsal` has brought to `tile`.
fn way_out(
    mut rehearsal: Rehearsal,
    sim: &Simulation,
    view: &UnitView,
    tile: Tile,
    runs_on: bool,
) -> Forecast {
    let target = sim
        .level()
        .way_out(tile, view.prisoner.and_then(|prisoner| prisoner.goal));
    let mind = Mind::new(view.unit.config);
    if runs_on {
        rehearsal.run_on(mind, target)
    } else {
        rehearsal.walk(mind, target)
    }
}

/// Draws where a unit is going, or where it would go if told to.
fn draw_own_route(marks: &mut Marks, sim: &Simulation, view: &UnitView, colour: Colour) {
    let (unit, mut rehearsal) = (view.unit, Rehearsal::new(sim, view));
    let mut draw = |route: &Forecast| {
        if route.route.len() > 1 || route.fate != Fate::Arrives {
            draw_forecast(marks, route, colour);
        }
    };
    if view.prisoner.is_some_and(Prisoner::has_no_errand) {
        return draw(&way_out(rehearsal, sim, view, unit.tile, false));
    }
    let route = rehearsal.walk(view.mind.clone(), unit.target);
    draw(&route);
    if route.fate == Fate::Arrives && view.prisoner.is_some_and(Prisoner::runs_on) {
        draw(&way_out(rehearsal, sim, view, unit.target, true));
    }
}

/// Draws the routes that prisoners would take alone, for the editor.
pub fn draw_predictions(marks: &mut Marks, sim: &Simulation) {
    let spacing = sim.level().prisoners.len().div_ceil(MAX_PREDICTED).max(1);
    sim.prisoner_ids()
        .step_by(spacing)
        .filter_map(|id| sim.unit(id))
        .for_each(|view| draw_own_route(marks, sim, &view, colour_of(&view)));
}

/// Draws the routes on which the `selected` have been sent.
pub fn draw_errands(marks: &mut Marks, sim: &Simulation, selected: &[UnitView]) {
    let ordered =
        spread(selected).filter(|view| view.prisoner.is_some_and(Prisoner::is_under_orders));
    ordered.for_each(|view| draw_own_route(marks, sim, view, palette::GREEN));
}

/// Marks the tiles to which prisoners are under orders.
pub fn draw_orders(marks: &mut Marks, units: &[UnitView]) {
    let ordered = units.iter().filter(|view| {
        view.prisoner
            .is_some_and(|prisoner| prisoner.is_under_orders())
    });
    let mut tiles: Vec<_> = ordered.map(|view| view.unit.target).collect();
    tiles.dedup();
    for tile in tiles {
        marks.outline(Area::of(tile), 0.12, Marks::THIN * 1.5, palette::GREEN);
        marks.cross(tile, 0.25, Marks::THIN * 1.5, palette::GREEN);
    }
}
