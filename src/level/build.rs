//! Checks that a draft makes sense, and turns it into a level.

use std::ops::Range;
use std::sync::Arc;

use super::problem::PathSegment::Field;
use super::problem::Problems;
use super::rows::read_map;
use super::validate::LevelValidator;
use super::{Door, Draft, Guard, Light, Par, Problem, Terrain};
use crate::brain::{Brain, BrainConfig};
use crate::grid::{Area, Corners, Grid, Layer, Size, Tile};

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
    /// Those with anyone in them, in order. Their prisoners come last.
    pub crowds: Vec<PlacedCrowd>,
    pub guards: Vec<Guard>,
    pub lights: Vec<Light>,
    pub doors: Vec<Door>,

    /// How many must escape.
    pub need: u32,
    /// The last tick on which they may.
    pub time: Option<u32>,
    pub orders: Option<u32>,
    pub crates: Option<u32>,
    pub holds: Option<u32>,
    /// Whether crates are confined to the crate spots.
    pub has_crate_spots: bool,
    pub par: Option<Par>,
    /// How many ticks ahead a route is shown.
    pub preview: Option<u32>,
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

/// A crowd that has been drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedCrowd {
    /// The numbers of its prisoners.
    pub prisoners: Range<usize>,
    /// Where they start.
    pub from: Area,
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
        let mut validator = LevelValidator::new(terrain, problems);
        let Some(total) = validator.count_prisoners(draft) else {
            return (None, validator.problems.into_vec());
        };
        let doors = validator.keep_valid(&draft.doors, LevelValidator::place_door);
        let mut prisoners = Vec::with_capacity(total as usize);
        validator.place_prisoners(draft, &mut prisoners);
        let guards = validator.keep_valid(&draft.guards, LevelValidator::place_guard);
        let crowds = validator.place_crowds(draft, &mut prisoners);
        let lights = validator.keep_valid(&draft.lights, LevelValidator::check_light);
        let need = draft.need.unwrap_or(total);
        if need > total {
            let message = format_args!("{need} must escape, but there are only {total} prisoners");
            validator.problems.error(&[Field("need")], message);
        }
        let terrain = Arc::new(validator.terrain);

        let level = Self {
            name: one_line(&draft.name),
            hint: one_line(&draft.hint),

            has_crate_spots: terrain.cells().contains(&Terrain::CrateSpot),
            terrain,
            corners: draft.corners,
            seed: draft.seed,
            prisoners,
            crowds,
            guards,
            lights,
            doors,
            need,
            time: draft.time,
            orders: draft.orders,
            crates: draft.crates,
            holds: draft.holds,
            par: draft.par,
            preview: draft.preview,
            night: draft.night,
            sandbox: draft.sandbox,
            endless: draft.endless,
        };
        (Some(level), validator.problems.into_vec())
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The walls as they start, with the doors shut.
    pub fn grid(&self) -> Grid {
        Grid::new(self.terrain.map(Terrain::is_solid), self.corners)
    }

    /// The walls with every door open and, if there are cutters, every fence cut.
    pub fn opened_grid(&self) -> Grid {
        let has_cutters = self.terrain.cells().contains(&Terrain::Cutters);
        let stays_solid = |terrain: Terrain| {
            terrain.is_wall_for_good() && !(has_cutters && terrain == Terrain::Fence)
        };
        Grid::new(self.terrain.map(stays_solid), self.corners)
    }

    /// The exits, in reading order.
    pub fn exits(&self) -> impl Iterator<Item = Tile> {
        self.terrain.find(|terrain| terrain == Terrain::Exit)
    }

    /// The brain of one of its crowds.
    pub fn brain_of(&self, crowd: &PlacedCrowd) -> Brain {
        self.prisoners[crowd.prisoners.start].config.brain
    }

    /// How many prisoners and guards it starts with.
    pub fn unit_count(&self) -> usize {
        self.prisoners.len() + self.guards.len()
    }
}

/// `text` with a space for each run of line breaks and other control characters.
fn one_line(text: &str) -> String {
    let parts = text.split(char::is_control).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ")
}
