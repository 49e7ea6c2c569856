//! What one unit would do with nobody else about, and with the keys and cutters that it comes by.

use std::borrow::Cow;

use super::props::{Item, ItemKind, Whereabouts, fence_ahead};
use super::yard::Yard;
use super::{Simulation, UnitView};
use crate::brain::{Fate, Forecast, Mind, Scratch};
use crate::grid::Tile;
use crate::level::{Level, Terrain};

/// A walk goes no further than this, so that hovering stays quick on any map.
const MAX_STEPS: usize = 4000;

/// The map and its items as one unit's walks would leave them.
pub struct Rehearsal<'a> {
    level: &'a Level,
    yard: Cow<'a, Yard>,
    lying: Vec<(Tile, ItemKind)>,
    carried: Vec<ItemKind>,
    at: Tile,
    scratch: Scratch,
}

impl<'a> Rehearsal<'a> {
    /// Starts where the unit stands, with what it carries.
    pub fn new(sim: &'a Simulation, view: &UnitView) -> Self {
        let (mut lying, mut carried) = (Vec::new(), Vec::new());
        for &Item { kind, place } in sim.items().iter().filter(|_| view.prisoner.is_some()) {
            match place {
                Whereabouts::Lying(tile) => lying.push((tile, kind)),
                Whereabouts::Carried(id) if id == view.unit.id => carried.push(kind),
                _ => {}
            }
        }
        let yard = Cow::Borrowed(sim.world.resource::<Yard>());
        Self {
            level: sim.level(),
            yard,
            lying,
            carried,
            at: view.unit.tile,
            scratch: Scratch::default(),
        }
    }

    /// Walks `mind` to `target`, from where the last walk ended.
    pub fn walk(&mut self, mut mind: Mind, target: Tile) -> Forecast {
        let mut route = Vec::new();
        loop {
            let allowed = MAX_STEPS - route.len();
            let rest = mind.clone().forecast(
                self.at,
                target,
                &self.yard.survey,
                &mut self.scratch,
                allowed,
            );
            // The forecast holds as far as the first tile on which an item is picked up or used.
            let Some(steps) =
                (1..rest.route.len()).find(|&step| self.has_business(rest.route[step], target))
            else {
                let fate = if let Fate::Loops(start) = rest.fate {
                    Fate::Loops(route.len() + start)
                } else {
                    rest.fate
                };
                route.extend(rest.route);
                self.at = route[route.len() - 1];
                return Forecast { route, fate };
            };
            for &tile in &rest.route[..steps] {
                mind.step_alone(tile, target, &self.yard.survey, &mut self.scratch);
                route.push(tile);
            }
            self.at = rest.route[steps];
            self.handle_items(target);
        }
    }

    /// Walks on without a pause, as after an order to run by a tile.
    pub fn run_on(&mut self, mind: Mind, target: Tile) -> Forecast {
        self.handle_items(target);
        self.walk(mind, target)
    }

    fn has_business(&self, tile: Tile, target: Tile) -> bool {
        self.lying.iter().any(|&(place, _)| place == tile)
            || self
                .carried
                .iter()
                .any(|&kind| self.effect(kind, tile, target).is_some())
    }

    /// What an item that is carried to `tile` does to the map.
    fn effect(&self, kind: ItemKind, tile: Tile, target: Tile) -> Option<(Tile, Terrain)> {
        match kind {
            ItemKind::Key(door) => {
                let door = &self.level.doors[door];
                door.is_unlocked_from(tile)
                    .then_some((door.at, Terrain::OpenDoor))
            }
            ItemKind::Cutters => {
                fence_ahead(&self.yard, tile, target).map(|fence| (fence, Terrain::CutFence))
            }
        }
    }

    fn handle_items(&mut self, target: Tile) {
        self.carried.extend(
            self.lying
                .extract_if(.., |&mut (place, _)| place == self.at)
                .map(|(_, kind)| kind),
        );
        for kind in std::mem::take(&mut self.carried) {
            match self.effect(kind, self.at, target) {
                Some((tile, terrain)) => self.yard.to_mut().set(tile, terrain),
                None => self.carried.push(kind),
            }
        }
    }
}
