//! What the window asks to see, and what it is given.

use std::sync::Arc;

use bevy::log::tracing;
use bevy::prelude::{Rect, Resource, Vec2, debug};

use super::stage::Stage;
use super::{Layout, Stop};
use crate::brain::Brain;
use crate::draw::explain::{InspectorRows, describe, inspect};
use crate::draw::far::{Colouring, FarView};
use crate::draw::marks::{Marks, Spot};
use crate::draw::night;
use crate::draw::overlay::{self, HeatMap, Layers};
use crate::draw::palette;
use crate::draw::routes;
use crate::draw::sprites::{SpriteSpec, sprites_of, units_in};
use crate::grid::{Area, Layer, Size, Tile};
use crate::level::{Draft, Level, Problem, Terrain};
use crate::report::summary;
use crate::sim::{Census, Outcome, Spent};

/// Only so many of the selected units get a ring.
const MAX_RINGS: usize = 2000;

/// What the window is looking at, and how.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Gaze {
    /// In the tiles of the [`Layout`].
    pub visible: Rect,
    /// Whether sprites are wanted.
    pub near: bool,
    /// If the view from afar is wanted, how often it is halved.
    pub far: Option<u32>,
    pub layers: Layers,
    pub heat: Option<HeatMap>,
    pub colouring: Colouring,
    pub stops: Vec<Stop>,
    /// The lane and the tile under the pointer.
    pub hover: Option<(usize, Tile)>,
    /// Whether an order given now would be one to run on.
    pub runs_on: bool,
}

/// Texels to be stretched over a part of a lane.
pub struct Picture {
    pub corner: Tile,
    pub tiles_a_texel: u32,
    pub size: Size,
    /// Taken when they go to the renderer.
    pub bytes: Option<Vec<u8>>,
}

impl From<FarView> for Picture {
    fn from(view: FarView) -> Self {
        Self {
            corner: view.area.min,
            tiles_a_texel: 1 << view.shrink,
            size: view.texels.size(),
            bytes: Some(view.bytes()),
        }
    }
}

/// What is in view of one lane.
pub struct LaneScene {
    pub brain: Option<Brain>,
    pub census: Census,
    /// The distance that all its prisoners have walked, when lanes are compared.
    pub walked: f64,
    pub terrain: Arc<Layer<Terrain>>,
    pub actors: Vec<SpriteSpec>,
    pub marks: Marks,
    pub far: Option<Picture>,
    pub darkness: Option<Picture>,
}

/// One moment of the run, as far as it is in view. The figures are those of the lane in focus.
#[derive(Resource)]
pub struct Scene {
    pub draft: Arc<Draft>,
    pub level: Arc<Level>,
    pub layout: Layout,
    pub lanes: Vec<LaneScene>,
    pub problems: Arc<[Problem]>,
    pub census: Census,
    pub spent: Spent,
    pub outcome: Outcome,
    pub stars: u8,
    pub verdict: String,
    pub arrivals: Vec<(u32, u32)>,
    /// The last tick of the timeline.
    pub furthest: u32,
    pub order_ticks: Vec<u32>,
    pub is_seeking: bool,
    pub is_replay: bool,
    pub is_edited: bool,
    /// Whether a unit in close view has just crashed.
    #[cfg_attr(not(feature = "sound"), expect(dead_code))]
    pub has_crash: bool,
    pub selected: usize,
    /// The facts about the selected unit, if there is just one.
    pub dossier: InspectorRows,
    /// The tile under the pointer, and what is on it.
    pub pointed: String,
    /// The origin of the lane in focus, and the first selected unit in it.
    pub followed: Option<(Vec2, Spot)>,
}

impl Scene {
    pub(super) fn of(stage: &Stage, gaze: &Gaze) -> Self {
        let (sim, timeline, layout) = (stage.sim(), &stage.lanes[stage.focus], stage.layout());
        let mut dossier = InspectorRows::new();
        let lanes: Vec<_> = (0..layout.lanes)
            .map(|lane| lane_scene(stage, lane, gaze, &mut dossier))
            .collect();
        let mut order_ticks: Vec<_> = timeline.orders().iter().map(|order| order.tick).collect();
        order_ticks.dedup();
        let mut selected = stage
            .selection
            .iter()
            .filter(|id| sim.entries()[id.index()].left.is_none());
        // The digest takes a pass over every unit, so it is made only for a log that wants it.
        if tracing::enabled!(tracing::Level::DEBUG) {
            let (tick, name, selection) = (
                sim.census().tick,
                &sim.level().name,
                &stage.selection[..stage.selection.len().min(8)],
            );
            debug!(
                "scene tick={tick} digest={} outcome={} selection={selection:?} name={name}",
                sim.digest(),
                sim.outcome()
            );
        }
        Self {
            draft: stage.script.draft.clone(),
            level: sim.level().clone(),
            layout,
            has_crash: lanes
                .iter()
                .flat_map(|lane| &lane.actors)
                .any(SpriteSpec::has_crashed),
            lanes,
            problems: stage.problems.clone(),
            census: *sim.census(),
            spent: sim.spent(),
            outcome: sim.outcome(),
            stars: sim.stars(),
            verdict: summary::verdict(sim),
            arrivals: sim
                .recorder()
                .map_or(Vec::new(), |recorder| recorder.arrivals().to_vec()),
            furthest: timeline.furthest().max(
                stage
                    .script
                    .replay
                    .as_ref()
                    .map_or(0, |replay| replay.ticks),
            ),
            order_ticks,
            is_seeking: stage.seeking.is_some(),
            is_edited: stage.script.is_edited,
            is_replay: stage.script.replay.is_some(),
            selected: selected.clone().count(),
            dossier,
            pointed: gaze
                .hover
                .and_then(|(lane, tile)| {
                    let sim = stage.lanes.get(lane)?.now();
                    sim.level()
                        .size()
                        .contains(tile)
                        .then(|| format!("{} {tile}", describe(sim, tile)))
                })
                .unwrap_or_default(),
            followed: selected
                .next()
                .and_then(|&id| sim.unit(id))
                .map(|view| (layout.origin(stage.focus), Spot::on(view.unit))),
        }
    }
}

fn lane_scene(stage: &Stage, lane: usize, gaze: &Gaze, dossier: &mut InspectorRows) -> LaneScene {
    let sim = stage.lanes[lane].now();
    let brain = stage.script.brains.get(lane).copied();
    let prisoners = brain.map_or(&[][..], |_| &sim.entries()[..sim.level().prisoners.len()]);
    let mut scene = LaneScene {
        brain,
        census: *sim.census(),
        walked: prisoners.iter().map(|entry| entry.walked.tiles()).sum(),
        terrain: sim.terrain().clone(),
        actors: Vec::new(),
        marks: Marks::default(),
        far: None,
        darkness: None,
    };
    let Some(area) = stage.layout().area_in(lane, gaze.visible) else {
        return scene;
    };
    let marks = &mut scene.marks;
    if let Some(shrink) = gaze.far {
        let mut view = FarView::of_terrain(sim.terrain(), area, shrink);
        gaze.heat
            .into_iter()
            .for_each(|map| view.paint_heat(sim, map));
        view.paint_units(
            sim,
            gaze.colouring,
            gaze.layers.has(overlay::Layer::Trails) && gaze.heat.is_none(),
        );
        scene.far = Some(view.into());
    }
    if gaze.near {
        let units = units_in(sim, area);
        gaze.heat
            .into_iter()
            .for_each(|map| overlay::draw_heat(marks, sim, area, map));
        overlay::draw_hazards(marks, sim, area);
        overlay::draw_layers(marks, sim, &units, gaze.layers);
        routes::draw_orders(marks, &units);
        scene.actors = sprites_of(sim, &units, area);
        scene.darkness = sim
            .level()
            .night
            .then(|| night::darkness(sim, &units, area).into());
    }
    if stage.script.is_edited {
        routes::draw_predictions(marks, sim);
        return scene;
    }
    let selected: Vec<_> = stage
        .selection
        .iter()
        .filter_map(|&id| sim.unit(id))
        .take(MAX_RINGS)
        .collect();
    if let [view] = &selected[..] {
        // A puzzle's map is kept clear of the debugger's marks until the overlay is asked for.
        let is_debugged = gaze.layers != Layers::PLAIN || !stage.script.draft.is_puzzle();
        let mut workings = Marks::default();
        let facts = inspect(&mut workings, sim, view, area, gaze.layers);
        marks
            .0
            .extend(workings.0.into_iter().filter(|_| is_debugged));
        if lane == stage.focus {
            *dossier = facts;
        }
    }
    // From afar a ring of one tile would be lost.
    let radius = if gaze.near || selected.len() > 1 {
        0.62
    } else {
        gaze.visible.height() / 80.0
    };
    selected.iter().for_each(|view| {
        marks.ring(
            Spot::on(view.unit),
            radius,
            Marks::THIN * 1.6,
            palette::WHITE,
        )
    });
    let mut hover = None;
    if let Some((hovered, tile)) = gaze.hover
        && hovered == lane
        && gaze.near
        && area.contains(tile)
    {
        marks.outline(Area::of(tile), 0.03, Marks::THIN, palette::WHITE.faded(0.6));
        hover = Some(routes::Hover {
            tile,
            runs_on: gaze.runs_on,
        });
    }
    if gaze.near && (hover.is_some() || stage.script.draft.is_puzzle()) {
        routes::draw_ahead(marks, sim, &selected, hover);
    }
    scene
}
