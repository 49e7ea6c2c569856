//! What will happen, found by running a copy of the level with its real rules.

use bevy_crash_turn::{Crashed, Navigation, Obstacle};
use bevy_ecs::message::Messages;

use super::{Action, Alert, Departure, Simulation, Status, UnitId};
use crate::brain::{Forecast, ForecastEnd, Mind, Scratch};
use crate::grid::Tile;
use crate::level::TICKS_PER_SECOND;

/// How far ahead a preview reaches, unless the level says less.
const MAX_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// So that hovering stays quick, a preview runs for at most this many ticks, shared among the units...
const MAX_UNIT_TICKS: usize = 150_000;
/// ...and is not made if that leaves fewer than this,
const MIN_TICKS: usize = 100;
/// or on a map with more tiles than this.
const MAX_TILES: usize = 300_000;
/// A walk alone goes no further than this.
const MAX_STEPS_ALONE: usize = 4000;

/// Something in a preview that the player should know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// The prisoner runs into another unit.
    Bump,
    /// A guard notices it, or is called to it.
    Alarm,
    /// It is caught.
    Capture,
}

/// The next stretch of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    /// The route of each unit that was on the map, in order of number.
    pub routes: Vec<(UnitId, Forecast)>,
    /// In order of time, each with the prisoner and its tile.
    pub incidents: Vec<(Incident, UnitId, Tile)>,
    /// The tick that it reaches to.
    pub until: u32,
}

impl Preview {
    /// The route of one unit.
    pub fn route(&self, id: UnitId) -> Option<&Forecast> {
        let place = self.routes.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(&self.routes[place].1)
    }
}

impl Simulation {
    /// Whether the level is small enough for [`preview`](Self::preview).
    pub fn can_preview(&self) -> bool {
        self.level().unit_count() * MIN_TICKS <= MAX_UNIT_TICKS
            && self.level().size().count() <= MAX_TILES
    }

    /// What happens if `actions` are taken now, and nothing more is done.
    /// There is none if one is refused, or if the level is too large.
    pub fn preview(&self, actions: &[Action]) -> Option<Preview> {
        if !self.can_preview() {
            return None;
        }
        let level = self.level();
        let mut trial = self.clone();
        trial.set_orders([]);
        trial.stop_recording();
        for action in actions {
            trial.act(action).ok()?;
        }
        let affordable = (MAX_UNIT_TICKS / level.unit_count().max(1)) as u32;
        let last = self.census().tick.saturating_add(
            level
                .preview
                .unwrap_or(MAX_TICKS)
                .min(MAX_TICKS)
                .min(affordable),
        );
        let present = self
            .prisoner_ids()
            .chain(self.guard_ids())
            .filter(|id| self.entries()[id.index()].left.is_none());
        let tile_of = self.tiles();
        let start = |id| {
            (
                id,
                Forecast {
                    route: vec![tile_of(id)],
                    end: ForecastEnd::Unfinished,
                },
            )
        };
        let mut preview = Preview {
            routes: present.map(start).collect(),
            ..Preview::default()
        };
        // A patrol can still come upon someone who is waiting.
        while trial.census().tick < last
            && !trial.has_ended()
            && !(trial.is_over() && level.guards.is_empty())
        {
            trial.tick_into(&mut preview);
        }
        preview.until = trial.census().tick;
        let statuses = trial.statuses();
        for (id, forecast) in &mut preview.routes {
            match statuses[id.index()] {
                Status::Escaped | Status::Waiting => forecast.end = ForecastEnd::Arrives,
                Status::Stuck => end_in_loop(forecast),
                Status::Walking | Status::Caught => {}
            }
        }
        Some(preview)
    }

    fn tick_into(&mut self, preview: &mut Preview) {
        let alert_of = |sim: &Self, id| Some(sim.unit(id)?.guard?.alert);
        let calm: Vec<_> = self
            .guard_ids()
            .filter(|&id| alert_of(self, id) == Some(Alert::Calm))
            .collect();
        self.tick();
        let tile_of = self.tiles();
        let mut note = |incident, id| preview.incidents.push((incident, id, tile_of(id)));
        for id in calm {
            if let Some(Alert::Noticing { spot, .. } | Alert::Chasing { spot, .. }) =
                alert_of(self, id)
                && let Some(prisoner) = self.occupant(spot)
            {
                note(Incident::Alarm, prisoner);
            }
        }
        for &(id, departure) in self.departures() {
            if departure == Departure::Caught {
                note(Incident::Capture, id);
            }
        }
        for crash in self
            .world
            .resource::<Messages<Crashed>>()
            .iter_current_update_messages()
        {
            if let Some(navigation) = self.world.get::<Navigation>(crash.entity)
                && crash.obstacle == Obstacle::Agent
                && navigation.id().index() < self.level().prisoners.len()
            {
                let tile = tile_of(navigation.id());
                let from = navigation
                    .last_step()
                    .map_or(tile, |step| tile.step(step.opposite()));
                preview
                    .incidents
                    .push((Incident::Bump, navigation.id(), from));
            }
        }
        for (id, forecast) in &mut preview.routes {
            if forecast.route.last() != Some(&tile_of(*id)) {
                forecast.route.push(tile_of(*id));
            }
        }
    }

    /// The walk that a unit's brain would take to `target` with nobody else about and nothing changing.
    pub fn walk_alone(&self, id: UnitId, target: Tile) -> Option<Forecast> {
        let view = self.unit(id)?;
        let is_own = view.unit.walking && target == view.unit.target;
        let mind = if is_own {
            view.mind.clone()
        } else {
            Mind::new(view.unit.config)
        };
        let steps = self
            .level()
            .preview
            .map_or(MAX_STEPS_ALONE, |ticks| MAX_STEPS_ALONE.min(ticks as usize));
        Some(mind.forecast(
            view.unit.tile,
            target,
            self.survey(),
            &mut Scratch::default(),
            steps,
        ))
    }
}

/// Cuts the route of a stuck unit down to one lap of the loop that it ends in, if it ends in one.
fn end_in_loop(forecast: &mut Forecast) {
    let route = &forecast.route;
    let repeats = |lap: usize| {
        (lap..route.len())
            .rev()
            .take_while(move |&place| route[place] == route[place - lap])
            .count()
    };
    // The lap that accounts for the most of the route's end.
    let best = (2..=route.len() / 2)
        .filter(|&lap| repeats(lap) >= lap)
        .max_by_key(|&lap| (repeats(lap) + lap, std::cmp::Reverse(lap)));
    forecast.end = ForecastEnd::GivesUp;
    if let Some(lap) = best {
        let start = route.len() - repeats(lap) - lap;
        forecast.route.truncate(start + lap + 1);
        forecast.end = ForecastEnd::Loops(start);
    }
}
