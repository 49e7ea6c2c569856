//! One moment of the run as plain data, sized by the screen and not by the level.

use std::sync::Arc;

use bevy::log::tracing;
use bevy::prelude::{Resource, Vec2, debug};

use super::lanes::LaneLayout;
use super::messages::ViewRequest;
use super::session::SimSession;
use crate::brain::Brain;
use crate::draw::explain::{InspectorRows, describe, inspect};
use crate::draw::far::FarView;
use crate::draw::marks::{Marks, Spot};
use crate::draw::overlay::{self, Layers};
use crate::draw::race::{self, Standing};
use crate::draw::sprites::{SpriteSpec, sprites_of, units_in};
use crate::draw::{night, palette, routes};
use crate::grid::{Area, Layer, Size, Tile};
use crate::level::{Draft, Level, Problem, Terrain};
use crate::report::summary;
use crate::sim::{Action, Census, Ending, Outcome, Simulation, Spent, UnitView};

/// Only so many of the selected units get a ring.
const MAX_RINGS: usize = 2000;

/// Texels to be stretched over a part of a lane.
pub struct LaneImage {
    pub corner: Tile,
    pub tiles_per_texel: u32,
    pub size: Size,
    /// Taken when they go to the renderer.
    pub bytes: Option<Vec<u8>>,
}

impl From<FarView> for LaneImage {
    fn from(view: FarView) -> Self {
        Self {
            corner: view.area.min,
            tiles_per_texel: 1 << view.shrink,
            size: view.texels.size(),
            bytes: Some(view.bytes()),
        }
    }
}

/// What is in view of one lane.
pub struct LaneSnapshot {
    pub brain: Option<Brain>,
    pub census: Census,
    /// The distance that all its prisoners have walked, when lanes are compared.
    pub walked: f64,
    pub terrain: Arc<Layer<Terrain>>,
    pub sprites: Vec<SpriteSpec>,
    pub marks: Marks,
    pub far: Option<LaneImage>,
    pub darkness: Option<LaneImage>,
    /// The facts about the selected unit, if there is just one.
    pub inspector: InspectorRows,
}

/// A tile that has been clicked, and what can be done there.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub tile: Tile,
    pub can_send: bool,
    pub can_put_crate: bool,
}

/// The figures are those of the lane in focus.
#[derive(Resource)]
pub struct RenderSnapshot {
    pub draft: Arc<Draft>,
    pub level: Arc<Level>,
    pub layout: LaneLayout,
    pub lanes: Vec<LaneSnapshot>,
    pub focus: usize,
    pub problems: Arc<[Problem]>,
    pub census: Census,
    pub spent: Spent,
    pub outcome: Outcome,
    pub stars: u8,
    pub verdict: String,
    pub arrivals: Vec<(u32, u32)>,
    /// The crowds of a race, best first.
    pub standings: Vec<Standing>,
    /// In a sandbox, the goal that everyone was last given.
    pub shared_goal: Option<Tile>,
    /// The last tick of the timeline.
    pub furthest: u32,
    pub order_ticks: Vec<u32>,
    /// Nothing more can come of the run unless the player acts.
    pub is_over: bool,
    /// It is over, though that has not been proved.
    pub has_given_up: bool,
    pub is_seeking: bool,
    pub is_replay: bool,
    /// How many of the selected units are on the map.
    pub selected: usize,
    pub target: Option<Target>,
    /// The tile under the pointer, and what is on it.
    pub hover_text: String,
    /// The origin of the lane in focus, and the first selected unit in it.
    pub followed: Option<(Vec2, Spot)>,
}

impl RenderSnapshot {
    pub(super) fn of(session: &SimSession, view: &ViewRequest) -> Self {
        let sim = session.sim();
        let timeline = session.timeline();
        let layout = session.layout();
        log(session);

        let mut order_ticks: Vec<_> = timeline.orders().iter().map(|order| order.tick).collect();
        order_ticks.dedup();
        let selected = || {
            let selection = session.selection.iter();
            selection.filter(|id| sim.entries()[id.index()].left.is_none())
        };
        let first_selected = selected().next().and_then(|&id| sim.unit(id));
        let replay = session.config.replay.as_ref();
        Self {
            draft: session.config.draft.clone(),
            level: sim.level().clone(),
            layout,
            lanes: (0..layout.lanes)
                .map(|lane| LaneSnapshot::of(session, lane, view))
                .collect(),
            focus: session.focus,
            problems: session.problems.clone(),
            census: *sim.census(),
            spent: sim.spent(),
            outcome: sim.outcome(),
            stars: sim.stars(),
            verdict: summary::verdict(sim),
            arrivals: sim
                .recorder()
                .map_or(Vec::new(), |recorder| recorder.arrivals().to_vec()),
            standings: race::standings(sim),
            shared_goal: timeline
                .past_orders()
                .iter()
                .rev()
                .find_map(|order| match order.action {
                    Action::Goal { at } => Some(at),
                    _ => None,
                }),
            furthest: timeline.furthest().max(replay.map_or(0, |it| it.ticks)),
            order_ticks,
            is_over: sim.is_over(),
            has_given_up: sim.ending() == Some(Ending::GaveUp),
            is_seeking: session.seek_target.is_some(),
            is_replay: replay.is_some(),
            selected: selected().count(),
            target: session.target.map(|tile| Target {
                tile,
                can_send: session.can_send(true),
                can_put_crate: session.can_put_crate(tile),
            }),
            hover_text: hover_text(session, view).unwrap_or_default(),
            followed: first_selected
                .map(|unit| (layout.origin(session.focus), Spot::on(unit.unit))),
        }
    }
}

/// The window's and the browser's tests read this line.
fn log(session: &SimSession) {
    // The digest takes a pass over every unit, so it is made only for a log that wants it.
    if tracing::enabled!(tracing::Level::DEBUG) {
        let sim = session.sim();
        debug!(
            "snapshot tick={} digest={} outcome={} moves={} selection={:?} name={}",
            sim.census().tick,
            sim.digest(),
            sim.outcome(),
            sim.spent().moves(),
            Vec::from_iter(session.selection.iter().take(8).map(|id| id.index())),
            sim.level().name,
        );
    }
}

fn hover_text(session: &SimSession, view: &ViewRequest) -> Option<String> {
    let (lane, tile) = pointed_at(session, view)?;
    let sim = session.lanes.get(lane)?.now();
    let is_on_map = sim.level().size().contains(tile);
    is_on_map.then(|| format!("{} {tile}", describe(sim, tile)))
}

/// The lane and the tile under the pointer, or else the ones that were clicked.
fn pointed_at(session: &SimSession, view: &ViewRequest) -> Option<(usize, Tile)> {
    view.hover
        .or(session.target.map(|tile| (session.focus, tile)))
}

impl LaneSnapshot {
    fn of(session: &SimSession, lane: usize, view: &ViewRequest) -> Self {
        let sim = session.lanes[lane].now();
        let mut snapshot = Self {
            brain: session.config.brains.get(lane).copied(),
            census: *sim.census(),
            walked: 0.0,
            terrain: sim.terrain().clone(),
            sprites: Vec::new(),
            marks: Marks::default(),
            far: None,
            darkness: None,
            inspector: InspectorRows::new(),
        };
        if session.lanes.len() > 1 {
            let prisoners = &sim.entries()[..sim.level().prisoners.len()];
            snapshot.walked = prisoners.iter().map(|entry| entry.walked.tiles()).sum();
        }
        let Some(area) = session.layout().area_in(lane, view.visible) else {
            return snapshot;
        };
        if let Some(shrink) = view.far {
            snapshot.draw_far(sim, area, shrink, view);
        }
        if view.near {
            snapshot.draw_near(sim, area, view);
        }
        if session.config.is_for_editor {
            routes::draw_predictions(&mut snapshot.marks, sim);
            return snapshot;
        }
        let units = session.selection.iter().filter_map(|&id| sim.unit(id));
        let selected: Vec<_> = units.take(MAX_RINGS).collect();
        snapshot.draw_selection(session, sim, &selected, area, view);
        if view.near {
            snapshot.draw_previews(session, lane, &selected, area, view);
        }
        snapshot
    }

    fn draw_far(&mut self, sim: &Simulation, area: Area, shrink: u32, view: &ViewRequest) {
        let mut far = FarView::of_terrain(sim.terrain(), area, shrink);
        if let Some(map) = view.heat {
            far.paint_heat(sim, map);
        }
        let has_trails = view.layers.has(overlay::Layer::Trails) && view.heat.is_none();
        far.paint_units(sim, view.colouring, has_trails);
        self.far = Some(far.into());
    }

    fn draw_near(&mut self, sim: &Simulation, area: Area, view: &ViewRequest) {
        let units = units_in(sim, area);
        if let Some(map) = view.heat {
            overlay::draw_heat(&mut self.marks, sim, area, map);
        }
        overlay::draw_hazards(&mut self.marks, sim, area);
        overlay::draw_layers(&mut self.marks, sim, &units, view.layers);
        routes::draw_orders(&mut self.marks, &units);
        self.sprites = sprites_of(sim, &units, area);
        if sim.level().night {
            self.darkness = Some(night::darkness(sim, &units, area).into());
        }
    }

    fn draw_selection(
        &mut self,
        session: &SimSession,
        sim: &Simulation,
        selected: &[UnitView],
        area: Area,
        view: &ViewRequest,
    ) {
        if let [unit] = selected {
            let mut reasoning = Marks::default();
            self.inspector = inspect(&mut reasoning, sim, unit, area, view.layers);
            // A puzzle's map is kept clear of the debugger's marks until the overlay is asked for.
            if view.layers != Layers::PLAIN || !session.config.draft.is_puzzle() {
                self.marks.0.extend(reasoning.0);
            }
        }
        // From afar a ring of one tile would be lost.
        let radius = if view.near || selected.len() > 1 {
            0.62
        } else {
            view.visible.height() / 80.0
        };
        for unit in selected {
            self.marks.ring(
                Spot::on(unit.unit),
                radius,
                Marks::THIN * 1.6,
                palette::WHITE,
            );
        }
    }

    fn draw_previews(
        &mut self,
        session: &SimSession,
        lane: usize,
        selected: &[UnitView],
        area: Area,
        view: &ViewRequest,
    ) {
        let sim = session.lanes[lane].now();
        let marks = &mut self.marks;
        if let Some(tile) = session.target {
            marks.outline(Area::of(tile), 0.03, Marks::THICK, palette::WHITE);
        }
        let mut hover = None;
        if let Some((pointed_lane, tile)) = pointed_at(session, view)
            && pointed_lane == lane
            && area.contains(tile)
        {
            marks.outline(Area::of(tile), 0.03, Marks::THIN, palette::WHITE.faded(0.6));
            let runs_on = view.runs_on;
            hover = Some(routes::Hover { tile, runs_on });
        }
        // A lone prisoner can be sent to the target without being selected.
        if selected.is_empty() && session.target.is_some() && sim.census().present() == 1 {
            let alone: Vec<_> = sim.prisoner_ids().filter_map(|id| sim.unit(id)).collect();
            routes::draw_ahead(marks, sim, &alone, hover);
        } else if hover.is_some() || session.config.draft.is_puzzle() {
            routes::draw_ahead(marks, sim, selected, hover);
        }
    }
}
