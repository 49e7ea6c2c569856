//! The routes that are shown before anyone walks them.
//!
//! What will happen is dashed in the unit's colour. What would happen after a click is dotted in
//! white, and takes the place of that. What has happened is the solid trail of the overlay.

use super::marks::{Marks, Spot};
use super::palette::{self, Colour};
use super::suits::Suits;
use crate::brain::{Forecast, ForecastEnd};
use crate::grid::{Area, Tile};
use crate::level::Terrain;
use crate::sim::{Action, Incident, Preview, Simulation, Status, UnitId, UnitView};

/// No more routes than this are drawn at once, spread over all that might be.
const MAX_ROUTES: usize = 8;
/// The editor draws this many.
const MAX_EDITOR_ROUTES: usize = 24;

/// The tile under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The tile, which is on the map.
    pub tile: Tile,
    /// Whether an order given now would be to run on from it.
    pub runs_on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Will,
    Might,
    /// What might come after a second click.
    Later,
}

/// Draws where the `selected` are going, or what a click on the tile under the pointer would lead to.
pub fn draw_ahead(
    marks: &mut Marks,
    sim: &Simulation,
    selected: &[UnitView],
    hover: Option<Hover>,
) {
    let prisoners: Vec<_> = selected
        .iter()
        .filter(|view| view.prisoner.is_some())
        .map(|view| view.unit.id)
        .collect();
    if let Some(Hover { tile, runs_on }) = hover {
        let has_orders = sim
            .level()
            .orders
            .is_none_or(|budget| sim.spent().orders < budget);
        if let Some(id) = sim.occupant(tile) {
            return draw_going(marks, sim, &[id], MAX_ROUTES);
        } else if sim.terrain()[tile] == Terrain::CrateSpot
            && draw_crate(marks, sim, tile, &prisoners)
        {
            return;
        } else if has_orders && !prisoners.is_empty() && !sim.terrain()[tile].is_wall_for_good() {
            return draw_order(marks, sim, prisoners, tile, runs_on);
        }
    }
    let is_moving = |id: &UnitId| sim.unit(*id).is_some_and(|view| view.unit.walking);
    let shown: Vec<_> = prisoners
        .into_iter()
        .filter(|id| hover.is_some() || is_moving(id))
        .collect();
    draw_going(marks, sim, &shown, MAX_ROUTES);
}

/// Draws the routes that the prisoners would take if all were told to go, for the editor.
pub fn draw_predictions(marks: &mut Marks, sim: &Simulation) {
    draw_going(
        marks,
        sim,
        &sim.prisoner_ids().collect::<Vec<_>>(),
        MAX_EDITOR_ROUTES,
    );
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

/// Draws where `units` are going. Those who are waiting are shown as if told to go.
fn draw_going(marks: &mut Marks, sim: &Simulation, units: &[UnitId], most: usize) {
    if units.is_empty() {
        return;
    }
    let is_waiting = |id: &UnitId| {
        sim.unit(*id)
            .is_some_and(|view| view.prisoner.is_some() && view.status() == Status::Waiting)
    };
    let waiting: Vec<_> = units.iter().copied().filter(is_waiting).collect();
    let (actions, style) = if waiting.is_empty() {
        (vec![], Style::Will)
    } else {
        (vec![Action::Go { units: waiting }], Style::Might)
    };
    match sim.preview(&actions) {
        Some(preview) => draw_preview(marks, sim, &preview, &sample(units, most), style),
        None => {
            for view in sample(units, most)
                .into_iter()
                .filter_map(|id| sim.unit(id))
            {
                let target = match view.prisoner {
                    Some(prisoner) if prisoner.has_no_errand() => {
                        prisoner.goal.or_else(|| sim.nearest_exit(view.unit.tile))
                    }
                    _ => Some(view.unit.target),
                };
                if let Some(forecast) =
                    target.and_then(|target| sim.walk_alone(view.unit.id, target))
                {
                    draw_route(
                        marks,
                        &forecast,
                        style,
                        Suits::of(sim.level()).colour_of(&view),
                    );
                }
            }
        }
    }
}

fn draw_order(marks: &mut Marks, sim: &Simulation, units: Vec<UnitId>, to: Tile, runs_on: bool) {
    let shown = sample(&units, MAX_ROUTES);
    if !sim.can_preview() {
        for forecast in shown.into_iter().filter_map(|id| sim.walk_alone(id, to)) {
            draw_route(marks, &forecast, Style::Might, palette::WHITE);
        }
        return;
    }
    let Some(by_way_of) = sim.preview(&[Action::Via {
        units: units.clone(),
        to,
    }]) else {
        return;
    };
    if runs_on {
        return draw_preview(marks, sim, &by_way_of, &shown, Style::Might);
    }
    let Some(there) = sim.preview(&[Action::Send { units, to }]) else {
        return;
    };
    for view in shown.iter().filter_map(|&id| sim.unit(id)) {
        if let (Some(first), Some(whole)) =
            (there.route(view.unit.id), by_way_of.route(view.unit.id))
            && first.end == ForecastEnd::Arrives
            && whole.route.starts_with(&first.route)
        {
            draw_route(
                marks,
                &whole.from_step(first.route.len() - 1),
                Style::Later,
                Suits::of(sim.level()).colour_of(&view),
            );
        }
    }
    draw_preview(marks, sim, &there, &shown, Style::Might);
}

/// Draws the routes that a crate would change, and those of the `selected`. Returns whether one can go there.
fn draw_crate(marks: &mut Marks, sim: &Simulation, at: Tile, selected: &[UnitId]) -> bool {
    // While nobody is moving, what matters is what the crate does once they go.
    let mut actions = Vec::new();
    if sim.can_preview() && sim.census().waiting == sim.census().present() {
        let is_posted = |id: &UnitId| {
            sim.unit(*id)
                .is_none_or(|view| view.prisoner.is_some_and(|prisoner| prisoner.is_posted()))
        };
        let unposted: Vec<_> = sim.prisoner_ids().filter(|id| !is_posted(id)).collect();
        let units = if unposted.is_empty() {
            sim.prisoner_ids().collect()
        } else {
            unposted
        };
        actions.push(Action::Go { units });
    }
    let Some(without) = sim.preview(&actions) else {
        return false;
    };
    actions.insert(0, Action::Crate { at });
    let Some(with) = sim.preview(&actions) else {
        return false;
    };
    marks.fill([at], palette::WOOD.faded(0.8));
    let changed: Vec<_> = with
        .routes
        .iter()
        .zip(&without.routes)
        .filter(|(a, b)| a != b)
        .map(|(route, _)| route.0)
        .collect();
    let mut shown = sample(&changed, MAX_ROUTES);
    shown.extend(
        sample(selected, MAX_ROUTES / 2)
            .into_iter()
            .filter(|id| !changed.contains(id)),
    );
    if shown.is_empty() {
        let nearness = |id: &UnitId| {
            sim.unit(*id)
                .map_or(u32::MAX, |view| view.unit.tile.crow_squared(at))
        };
        shown.extend(sim.prisoner_ids().min_by_key(nearness));
    }
    draw_preview(marks, sim, &with, &shown, Style::Might);
    true
}

/// At most `most` of `units`, from all over the list.
fn sample(units: &[UnitId], most: usize) -> Vec<UnitId> {
    units
        .iter()
        .copied()
        .step_by(units.len().div_ceil(most).max(1))
        .collect()
}

/// Draws the routes and bumps of `shown`, and everyone's alarms and captures.
fn draw_preview(
    marks: &mut Marks,
    sim: &Simulation,
    preview: &Preview,
    shown: &[UnitId],
    style: Style,
) {
    for view in shown.iter().filter_map(|&id| sim.unit(id)) {
        if let Some(forecast) = preview
            .route(view.unit.id)
            .filter(|forecast| forecast.route.len() > 1 || forecast.end != ForecastEnd::Arrives)
        {
            draw_route(
                marks,
                forecast,
                style,
                Suits::of(sim.level()).colour_of(&view),
            );
        }
    }
    let mut marked = Vec::new();
    for &(incident, id, tile) in &preview.incidents {
        if marked.contains(&(incident, tile))
            || (incident == Incident::Bump && !shown.contains(&id))
        {
            continue;
        }
        // Labels on tiles close together would run into each other.
        let is_labelled = !marked
            .iter()
            .any(|&(other, near)| other == incident && tile.steps_to(near) <= 2);
        marked.push((incident, tile));
        let above = Spot::from(tile).shifted(0.0, -0.6);
        match incident {
            Incident::Bump => marks.cross(tile, 0.18, Marks::THIN * 1.5, palette::ORANGE),
            Incident::Alarm => {
                marks.ring(tile, 0.4, Marks::THIN * 1.5, palette::YELLOW);
                if is_labelled {
                    marks.label(above, "seen", palette::YELLOW);
                }
            }
            Incident::Capture => {
                marks.cross(tile, 0.4, Marks::THICK, palette::RED);
                if is_labelled {
                    marks.label(above, "caught", palette::RED);
                }
            }
        }
    }
}

/// Draws a route to its end, with any loop red.
fn draw_route(marks: &mut Marks, forecast: &Forecast, style: Style, own: Colour) {
    let route = &forecast.route[..];
    let Some(&end) = route.last() else { return };
    let (colour, strength) = match style {
        Style::Will => (own, 1.0),
        Style::Might => (palette::WHITE, 1.0),
        Style::Later => (own, 0.55),
    };
    let mut stroke = |tiles: &[Tile], colour: Colour| match style {
        Style::Will => marks.dashes(tiles, Marks::THICK, colour),
        Style::Might | Style::Later => marks.dots(tiles, Marks::THICK, colour.faded(strength)),
    };
    if let ForecastEnd::Loops(start) = forecast.end {
        // The loop may have been gone round before it was noticed.
        let entry = route
            .iter()
            .position(|tile| route[start..].contains(tile))
            .unwrap_or(start);
        stroke(&route[..=entry], colour);
        marks.path(&route[start..], Marks::THICK, palette::RED.faded(strength));
        return;
    }
    stroke(route, colour);
    match forecast.end {
        ForecastEnd::Arrives => marks.ring(end, 0.3, Marks::THICK, colour.faded(strength)),
        ForecastEnd::GivesUp => marks.cross(end, 0.4, Marks::THICK, palette::RED.faded(strength)),
        ForecastEnd::Loops(_) | ForecastEnd::Unfinished => {}
    }
}
