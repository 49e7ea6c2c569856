//! Checks that a draft makes sense, and turns it into a level.

use std::sync::Arc;

use rstar::RTree;

use super::problem::Problems;
use super::problem::Step::Field;
use super::site::{Site, read_map};
use super::{Door, Draft, Guard, Light, Par, Problem, Terrain};
use crate::brain::BrainConfig;
use crate::grid::{Corners, Grid, Layer, Size, Tile};

/// A level that can be run. Crowds have been drawn, and every tile named is on the map.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Level {
    pub name: String,
    pub hint: String,
    pub terrain: Arc<Layer<Terrain>>,
    pub corners: Corners,
    pub seed: u64,
    /// In the order of their numbers.
    pub prisoners: Vec<PrisonerSpawn>,
    pub guards: Vec<Guard>,
    pub lights: Vec<Light>,
    pub doors: Vec<Door>,
    pub exits: Exits,
    /// How many must escape.
    pub need: u32,
    /// The last tick on which they may.
    pub time: Option<u32>,
    pub orders: Option<u32>,
    pub crates: Option<u32>,
    /// Whether crates are confined to the crate spots.
    pub has_crate_spots: bool,
    pub par: Option<Par>,
    pub night: bool,
    pub sandbox: bool,
    pub endless: bool,
}

/// A prisoner as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct PrisonerSpawn {
    pub at: Tile,
    pub goal: Option<Tile>,
    pub config: BrainConfig,
    pub waits: bool,
}

/// The exits of a map, indexed by place.
#[derive(Clone, Debug)]
pub struct Exits(RTree<[i32; 2]>);

impl Exits {
    /// The exit nearest to `tile` as the crow flies, with ties going to the first in reading order.
    pub fn nearest(&self, tile: Tile) -> Option<Tile> {
        let nearest = self.0.nearest_neighbors(&[tile.x.into(), tile.y.into()]);
        nearest
            .into_iter()
            .map(|&[x, y]| Tile::new(x as i16, y as i16))
            .min_by_key(Tile::reading_order)
    }
}

impl Level {
    /// Checks `draft`, and draws its crowds.
    pub fn build(draft: &Draft) -> Result<Self, Vec<Problem>> {
        match Self::salvage(draft) {
            (Some(level), problems) if problems.is_empty() => Ok(level),
            (_, problems) => Err(problems),
        }
    }

    /// The errors in `draft`, and the level without the things that are wrong, for the editor to show.
    pub fn salvage(draft: &Draft) -> (Option<Self>, Vec<Problem>) {
        let mut problems = Problems::default();
        let Some(terrain) = read_map(&draft.map, &mut problems) else {
            return (None, problems.into_vec());
        };
        let mut site = Site::new(terrain, problems);
        if !site.has_room_for_units(draft) {
            return (None, site.problems.into_vec());
        }
        let doors = site.keep_sound(&draft.doors, Site::hang_door);
        let mut prisoners = site.place_prisoners(draft);
        let guards = site.keep_sound(&draft.guards, Site::place_guard);
        site.place_crowds(draft, &mut prisoners);
        let lights = site.keep_sound(&draft.lights, Site::check_light);
        let total = site.head_count(draft) as u32;
        if let Some(need) = draft.need.filter(|&need| need > total) {
            site.problems.error(
                &[Field("need")],
                format_args!("{need} must escape, but there are only {total} prisoners"),
            );
        }
        let terrain = Arc::new(site.terrain);
        let exits = terrain
            .find(|terrain| terrain == Terrain::Exit)
            .map(|exit| [exit.x.into(), exit.y.into()]);
        let one_line = |text: &str| {
            text.split(char::is_control)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let level = Self {
            name: one_line(&draft.name),
            hint: one_line(&draft.hint),
            exits: Exits(RTree::bulk_load(exits.collect())),
            has_crate_spots: terrain.cells().contains(&Terrain::CrateSpot),
            terrain,
            corners: draft.corners,
            seed: draft.seed,
            prisoners,
            guards,
            lights,
            doors,
            need: draft.need.unwrap_or(total),
            time: draft.time,
            orders: draft.orders,
            crates: draft.crates,
            par: draft.par,
            night: draft.night,
            sandbox: draft.sandbox,
            endless: draft.endless,
        };
        (Some(level), site.problems.into_vec())
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The walls as they start, with the doors shut.
    pub fn grid(&self) -> Grid {
        Grid::new(self.terrain.map(Terrain::is_solid), self.corners)
    }

    /// Where a prisoner on `at` makes for: its goal, or else the nearest exit.
    pub fn way_out(&self, at: Tile, goal: Option<Tile>) -> Tile {
        goal.or_else(|| self.exits.nearest(at)).unwrap_or(at)
    }
}
