//! What a crowd learns about the map, shared by all its members: where agents wait, and which way passages flow.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Survey, lanes};
use crate::grid::{Area, Dir, Grid, Hand, Layer, Tile};

/// What is known fades, and the map of clear ways is redrawn, every this many ticks.
pub const PERIOD: u32 = 8;
/// The price of a step on a tile where nobody waits.
pub const STEP_PRICE: u32 = 8;
/// What one wait adds to a tile's count...
const WAIT: u8 = 8;
/// ...of which one part in this many fades in a period. So waiting all the time brings it near 256.
const FADING: u8 = 4;
/// A tile with this count is part of a queue, until the count falls to the second figure.
const QUEUE: (u8, u8) = (140, 105);
/// A step against a lane is expected to lose this many ticks.
const AGAINST_LANE: u32 = 2;
/// The order of turns is sorted when the crowd forms, and then at these ages in periods.
/// That it ends lets an agent who has been cornered keep the lead for as long as it needs.
const SORTING_AGES: [u8; 7] = [0, 8, 16, 32, 64, 128, 254];
/// Passages become one-way after this many have met head-on in them within one period.
const HEAD_ONS_FOR_LANES: u8 = 4;

#[derive(Clone, Debug)]
pub struct Crowding {
    /// For each tile, the share of recent ticks on which someone waited there, of 256.
    waits: Layer<u8>,
    /// The tiles on which that is not zero.
    waited_on: Vec<Tile>,
    head_ons: u8,
    /// In periods, up to the most that fits.
    age: u8,
    /// The direction of each tile of a one-way passage.
    lanes: Option<Arc<Layer<Option<Dir>>>>,
    /// The map as a crowd should use it: queues are walls, and no step goes against a lane.
    clear_ways: Grid,
    /// The revision of the real map that this has caught up with.
    revision: u32,
}

impl Hash for Crowding {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.head_ons, self.age, self.lanes.is_some()).hash(hasher);
        for &tile in &self.waited_on {
            (tile, self.waits[tile], self.clear_ways.is_wall(tile)).hash(hasher);
        }
    }
}

impl Crowding {
    pub fn new(survey: &Survey) -> Self {
        let grid = survey.grid();
        Self {
            waits: Layer::filled(grid.size(), 0),
            waited_on: Vec::new(),
            head_ons: 0,
            age: 0,
            lanes: None,
            clear_ways: grid.clone(),
            revision: survey.revision(),
        }
    }

    #[inline]
    pub fn clear_ways(&self) -> &Grid {
        &self.clear_ways
    }

    #[inline]
    pub fn waits(&self) -> &Layer<u8> {
        &self.waits
    }

    /// Takes note that an agent on `tile` got no nearer on the latest tick.
    #[inline]
    pub fn note_wait(&mut self, tile: Tile) {
        let waits = &mut self.waits[tile];
        if *waits == 0 {
            self.waited_on.push(tile);
        }
        *waits = waits.saturating_add(WAIT);
    }

    /// Takes note that two agents have met head-on in a passage.
    pub fn note_head_on(&mut self) {
        self.head_ons = (self.head_ons + 1).min(HEAD_ONS_FOR_LANES);
    }

    /// What a step onto `tile` in direction `dir` costs beyond [`STEP_PRICE`].
    #[inline]
    pub fn delay(&self, tile: Tile, dir: Dir) -> u32 {
        // A tile that is waited on for a share s of the time holds each agent up for s / (1 - s) ticks.
        const QUEUEING: [u8; 256] = {
            let mut table = [0; 256];
            let mut waits = 0;
            while waits < 256 {
                table[waits] = (STEP_PRICE as usize * waits / (280 - waits)) as u8;
                waits += 1;
            }
            table
        };
        let is_against = self
            .lanes
            .as_ref()
            .is_some_and(|lanes| lanes[tile] == Some(dir.opposite()));
        u32::from(QUEUEING[usize::from(self.waits[tile])])
            + u32::from(is_against) * AGAINST_LANE * STEP_PRICE
    }

    pub fn is_time_to_sort(&self) -> bool {
        SORTING_AGES.contains(&self.age)
    }

    /// Brings it up to date at the start of `tick`.
    pub fn update(&mut self, survey: &Survey, tick: u32) {
        let grid = survey.grid();
        match survey.changes_since(self.revision) {
            Some(changes) => {
                for &tile in changes {
                    self.set_wall(tile, grid.is_wall(tile));
                }
                self.revision = survey.revision();
            }
            None => *self = Self::new(survey),
        }
        if self.head_ons == HEAD_ONS_FOR_LANES && self.lanes.is_none() {
            let lanes = Arc::new(lanes::assign(grid));
            self.lanes = Some(lanes.clone());
            for tile in lanes.find(|lane| lane.is_some()) {
                self.close_lane(tile);
            }
        }
        if tick.is_multiple_of(PERIOD) {
            self.head_ons = 0;
            self.age = self.age.saturating_add(1);
            self.fade(grid);
        }
    }

    fn fade(&mut self, grid: &Grid) {
        let mut waited_on = std::mem::take(&mut self.waited_on);
        waited_on.retain(|&tile| {
            let waits = self.waits[tile];
            let limit = if self.clear_ways.is_wall(tile) {
                QUEUE.1
            } else {
                QUEUE.0
            };
            // Closing a narrow place would cut the map up; the queue outside it is what is gone round.
            let is_queue = waits >= limit && grid.open(tile).0.count_ones() >= 5;
            self.set_wall(tile, grid.is_wall(tile) || is_queue);
            self.waits[tile] -= waits.div_ceil(FADING);
            self.waits[tile] > 0
        });
        self.waited_on = waited_on;
    }

    fn set_wall(&mut self, tile: Tile, wall: bool) {
        if self.clear_ways.is_wall(tile) == wall {
            return;
        }
        self.clear_ways.set_wall(tile, wall);
        for near in Area::of(tile).grown(1).tiles() {
            self.close_lane(near);
        }
    }

    fn close_lane(&mut self, tile: Tile) {
        if let Some(Some(Some(lane))) = self.lanes.as_ref().map(|lanes| lanes.get(tile)) {
            for dir in lane.opposite().fan(Hand::Right).take(3) {
                self.clear_ways.close(tile, dir);
            }
        }
    }
}
