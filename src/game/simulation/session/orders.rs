//! Selecting units, and giving them orders.

use bevy::math::{Rect, Vec2};

use super::{Restoring, SimSession};
use crate::draw::marks::Spot;
use crate::draw::sprites::units_in;
use crate::game::simulation::messages::{MapClick, SimEvent, SimRequest};
use crate::grid::{Area, Tile};
use crate::level::Terrain;
use crate::sim::{Action, Order, Refusal, UnitId, UnitView};

/// From afar a click reaches many tiles, but no more than this.
const MAX_REACH_TILES: f32 = 256.0;

impl SimSession {
    pub(super) fn select(&mut self, ids: Vec<UnitId>, adds_to_selection: bool) {
        if !adds_to_selection {
            self.selection.clear();
        }
        self.selection.extend(ids);
        self.selection.sort_unstable();
        self.selection.dedup();
        self.target = None;
    }

    pub(super) fn select_within(&mut self, rect: Rect, adds_to_selection: bool) {
        if let Some((lane, _)) = self.layout().locate(rect.center()) {
            self.focus = lane;
        }
        let mut ids = Vec::new();
        if let Some(area) = self.layout().area_in(self.focus, rect) {
            let units = units_in(self.sim(), area);
            let prisoners = units.iter().filter(|view| view.prisoner.is_some());
            ids.extend(prisoners.map(|view| view.unit.id));
        }
        self.select(ids, adds_to_selection);
    }

    pub(super) fn click(&mut self, click: MapClick) {
        let Some((lane, tile)) = self.layout().locate(click.point) else {
            return self.select(Vec::new(), click.adds_to_selection);
        };
        self.focus = lane;
        let terrain = self.sim().terrain()[tile];
        let is_target = self.target == Some(tile);
        let has_a_use = self.can_send(click.is_touch) || self.can_put_crate(tile);

        if let Some(id) = self.unit_under(click, tile) {
            self.select(vec![id], click.adds_to_selection);
        } else if terrain == Terrain::CrateSpot && (is_target || !click.is_touch) {
            self.act(&Action::Crate { at: tile });
        } else if terrain == Terrain::Crate && self.take_back_crate(tile) {
            self.target = None;
        } else if !terrain.is_wall_for_good() && has_a_use && !is_target {
            self.target = Some(tile);
        } else {
            self.select(Vec::new(), click.adds_to_selection);
        }
    }

    fn unit_under(&self, click: MapClick, tile: Tile) -> Option<UnitId> {
        let point = click.point - self.layout().origin(self.focus);
        let distance =
            |view: &UnitView| Vec2::from(Spot::on(view.unit).at(click.phase)).distance(point);
        let area = Area::of(tile).grown(click.reach.min(MAX_REACH_TILES) as i16 + 2);
        let near = units_in(self.sim(), area);
        let nearest = near
            .iter()
            .filter(|view| distance(view) <= click.reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(nearest.unit.id)
    }

    /// Whether an order is left, and there is someone to give it to.
    pub fn can_send(&self, counts_lone_prisoner: bool) -> bool {
        let sim = self.sim();
        let has_orders = sim
            .level()
            .orders
            .is_none_or(|most| sim.spent().orders < most);
        let is_alone = counts_lone_prisoner && sim.census().present() == 1;
        has_orders && (is_alone || self.selection.iter().any(|&id| self.is_prisoner_on_map(id)))
    }

    /// Whether a crate is on offer at `tile`. A level that does not mention crates offers none.
    pub fn can_put_crate(&self, tile: Tile) -> bool {
        let sim = self.sim();
        let level = sim.level();
        let has_crates = level.crates.is_none_or(|most| sim.spent().crates < most);
        if level.has_crate_spots {
            has_crates && sim.terrain()[tile] == Terrain::CrateSpot
        } else {
            has_crates && level.crates.is_some() && sim.terrain()[tile].is_ground()
        }
    }

    /// Removes a crate that was put down on this very tick, and keeps the tick's other orders.
    fn take_back_crate(&mut self, at: Tile) -> bool {
        let mut present_orders = self.present_orders();
        let is_that_crate = |order: &Order| order.action == Action::Crate { at };
        let Some(index) = present_orders.iter().position(is_that_crate) else {
            return false;
        };
        present_orders.remove(index);
        self.seek(self.tick());
        self.restoring = Some(Restoring {
            present_orders,
            has_changed: false,
        });
        self.queue.push_front(SimRequest::Resume);
        true
    }

    fn is_prisoner_on_map(&self, id: UnitId) -> bool {
        self.sim()
            .unit(id)
            .is_some_and(|view| view.prisoner.is_some())
    }

    /// The selected prisoners, or if there are none and `or_all` is set, every prisoner.
    fn addressees(&self, or_all: bool) -> Vec<UnitId> {
        let mut units = self.selection.clone();
        units.retain(|&id| self.is_prisoner_on_map(id));
        if units.is_empty() && or_all {
            units.extend(self.sim().prisoner_ids());
            units.retain(|&id| self.is_prisoner_on_map(id));
        }
        units
    }

    pub(super) fn send(&mut self, to: Tile, runs_on: bool) {
        // A lone prisoner needs no selecting.
        let units = self.addressees(self.sim().census().present() == 1);
        if runs_on {
            self.act(&Action::Via { units, to });
        } else {
            self.act(&Action::Send { units, to });
        }
    }

    pub(super) fn go(&mut self) {
        let units = self.addressees(true);
        self.act(&Action::Go { units });
    }

    pub(super) fn hold(&mut self) {
        let units = self.addressees(true);
        self.act(&Action::Hold { units });
    }

    pub(super) fn act(&mut self, action: &Action) {
        self.target = None;
        let event = match self.act_in_every_lane(action) {
            Ok(()) => SimEvent::Ordered,
            Err(refusal) => SimEvent::Refused(refusal),
        };
        self.events.push(event);
    }

    /// Returns the result in the lane in focus.
    pub(super) fn act_in_every_lane(&mut self, action: &Action) -> Result<(), Refusal> {
        let mut results = Vec::new();
        for lane in &mut self.lanes {
            results.push(lane.act(action.clone()));
        }
        if results.iter().any(Result::is_ok) {
            // The player has taken over from the replay.
            self.config.replay = None;
        }
        results.swap_remove(self.focus)
    }
}
