//! Why one unit did what it did, and what it would do next.

use super::marks::{Marks, Spot};
use super::overlay::{Layer, Layers};
use super::suits::Suits;
use crate::brain::{ForecastEnd, Mind, PlanDetails, Verdict, shortest_route};
use crate::draw::palette::{self, Colour};
use crate::grid::{Area, Length, Tile};
use crate::level::Terrain;
use crate::sim::{Alert, Cutters, Item, Key, Simulation, Stuck, UnitView};

/// Only the start of a longer imagined trace is drawn.
const TRACE_STEPS: usize = 4000;

/// The facts about one unit, as headings and values.
pub type InspectorRows = Vec<(&'static str, String)>;

/// Describes a unit, and draws its last decision and the workings behind it within `area`.
pub fn inspect(
    marks: &mut Marks,
    sim: &Simulation,
    view: &UnitView,
    area: Area,
    layers: Layers,
) -> InspectorRows {
    let unit = view.unit;
    let who = view
        .guard
        .map_or(format!("prisoner {}", unit.id.0), |guard| {
            format!("guard {}", guard.post)
        });
    let remembered = view.mind.remembered(unit.tile);
    let listed: Vec<_> = remembered.iter().take(8).map(Tile::to_string).collect();
    let memory = match remembered.len() {
        0 => "empty".to_owned(),
        count if count > listed.len() => {
            format!("{} and {} more", listed.join(" "), count - listed.len())
        }
        _ => listed.join(" "),
    };
    let mut dossier = vec![
        ("Unit", format!("{who} at {}", unit.tile)),
        ("Brain", unit.config.brain.to_string()),
        ("State", state_of(view)),
        (
            "Target",
            if unit.walking {
                unit.target.to_string()
            } else {
                "none".to_owned()
            },
        ),
        (
            "Hand",
            view.mind
                .hand()
                .map_or("none".to_owned(), |hand| hand.to_string().to_lowercase()),
        ),
        (
            if matches!(view.mind, Mind::Planner(_)) {
                "Plan"
            } else {
                "Memory"
            },
            memory,
        ),
    ];
    dossier.extend(
        draw_plan_details(marks, sim, view, area).map(|legend| ("On the map", legend.to_owned())),
    );
    if layers.has(Layer::Optimal) {
        dossier.extend(draw_optimal(marks, sim, view).map(|ratio| ("Best route", ratio)));
    }
    if view.stuck == Some(Stuck::Loop)
        && let Some(forecast) = sim.walk_alone(unit.id, unit.target)
        && let ForecastEnd::Loops(start) = forecast.end
    {
        marks.path(&forecast.route[start..], Marks::THICK, palette::RED);
        dossier.push((
            "Loop",
            format!("{} steps, in red", forecast.route.len() - start - 1),
        ));
    }
    if let Some(recorder) = sim.recorder().filter(|_| sim.census().tick > 0) {
        let reason = recorder.reason(unit.id);
        for (order, &(dir, verdict)) in reason.tried.iter().enumerate() {
            let (tile, (letter, colour)) = (unit.came_from().step(dir), sign_of(verdict));
            marks.outline(Area::of(tile), 0.06, Marks::THIN * 1.5, colour);
            marks.label(
                Spot::from(tile).shifted(0.0, 0.28),
                format!("{}{letter}", order + 1),
                colour,
            );
        }
        dossier.push(("Last step", reason.to_string()));
    }
    dossier
}

/// The letter and the colour that mark a tried direction.
pub fn sign_of(verdict: Verdict) -> (char, Colour) {
    match verdict {
        Verdict::Wall => ('W', palette::RED),
        Verdict::Unit => ('U', palette::ORANGE),
        Verdict::Remembered => ('R', palette::VIOLET),
        Verdict::Taken => ('T', palette::GREEN),
    }
}

fn draw_plan_details(
    marks: &mut Marks,
    sim: &Simulation,
    view: &UnitView,
    area: Area,
) -> Option<&'static str> {
    Some(match sim.plan_details(view.unit.id)? {
        PlanDetails::Traces(walls) => {
            for [right, left] in walls {
                marks.path(
                    &right[..right.len().min(TRACE_STEPS)],
                    Marks::THIN * 1.5,
                    palette::CYAN,
                );
                marks.dashes(
                    &left[..left.len().min(TRACE_STEPS)],
                    Marks::THIN * 1.5,
                    palette::PINK,
                );
                marks.cross(right[0], 0.25, Marks::THIN * 1.5, palette::WHITE);
            }
            "× an imagined crash; solid, the right hand's trace; dashed, the left's"
        }
        PlanDetails::Rectangle(rectangle) => {
            marks.outline(rectangle?, 0.0, Marks::THICK, palette::PINK);
            let stages = view
                .mind
                .remembered(view.unit.tile)
                .into_iter()
                .chain([view.unit.target]);
            let stages: Vec<_> = [view.unit.tile].into_iter().chain(stages).collect();
            marks.path(&stages, Marks::THIN, palette::PINK);
            stages
                .iter()
                .enumerate()
                .skip(1)
                .for_each(|(stage, &tile)| marks.label(tile, stage, palette::PINK));
            "the obstacle's rectangle, and the numbered stages round it"
        }
        PlanDetails::Explored(mut tiles) => {
            tiles.retain(|&tile| area.contains(tile));
            tiles.sort_unstable_by_key(Tile::reading_order);
            tiles.dedup();
            marks.fill(tiles, Suits::of(sim.level()).colour_of(view).faded(0.2));
            "tinted: the tiles that its search explored"
        }
    })
}

/// Draws the shortest route from where a prisoner started, and compares its own walk with that.
fn draw_optimal(marks: &mut Marks, sim: &Simulation, view: &UnitView) -> Option<String> {
    let unit = view.unit;
    let start = sim
        .level()
        .prisoners
        .get(unit.id.index())
        .filter(|_| unit.walking && !sim.level().endless)?
        .at;
    let Some(best) = shortest_route(sim.survey(), start, unit.target) else {
        return Some("there is none".to_owned());
    };
    marks.dashes(&best, Marks::THICK, palette::WHITE.faded(0.55));
    let least = Length::along(&best).tiles();
    let rest = sim.walk_alone(unit.id, unit.target)?;
    let whole = sim.entries()[unit.id.index()].walked.tiles() + Length::along(&rest.route).tiles();
    Some(match rest.end {
        ForecastEnd::Arrives if least > 0.0 => {
            format!(
                "{least:.1} tiles; its own will be {whole:.1}, or {:.2} ×",
                whole / least
            )
        }
        _ => format!("{least:.1} tiles; its own has no end in sight"),
    })
}

/// A line that says what is on `tile`.
pub fn describe(sim: &Simulation, tile: Tile) -> String {
    if let Some(view) = sim.occupant(tile).and_then(|id| sim.unit(id)) {
        let hand = view.mind.hand().map_or(String::new(), |hand| {
            format!(", {hand} hand").to_lowercase()
        });
        return format!("{}{hand}, {}", view.unit.config.brain, state_of(&view));
    }
    let level = sim.level();
    let lying = &Item::Lying(tile);
    match sim.terrain()[tile] {
        _ if sim
            .all::<(&Key, &Item)>()
            .iter()
            .any(|&(_, item)| item == lying) =>
        {
            "key"
        }
        _ if sim
            .all::<(&Cutters, &Item)>()
            .iter()
            .any(|&(_, item)| item == lying) =>
        {
            Terrain::Cutters.name()
        }
        _ if level.doors.iter().any(|door| door.plates.contains(&tile)) => "plate",
        _ if level
            .guards
            .iter()
            .any(|post| post.beat.contains(&tile) || post.at == tile) =>
        {
            "stop of a beat"
        }
        Terrain::Start | Terrain::Cutters => Terrain::Floor.name(),
        terrain => terrain.name(),
    }
    .to_owned()
}

fn state_of(view: &UnitView) -> String {
    match (view.guard.map(|guard| guard.alert), view.stuck) {
        (_, Some(stuck)) => format!("stuck: {stuck}"),
        (Some(Alert::Calm), _) => "on the beat".to_owned(),
        (Some(Alert::Noticing { .. }), _) => "noticing".to_owned(),
        (Some(Alert::Chasing { .. }), _) => "chasing".to_owned(),
        (None, None) => view.status().to_string(),
    }
}
