//! How far a run is from a win, and what sort of situation it is in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::grid::{Dir, Layer, Tile};
use crate::level::{Level, Terrain};
use crate::sim::{Item, Simulation};

/// What a prisoner who is still on the map adds to the estimate, in steps, wherever he stands.
const STILL_INSIDE: u32 = 10;
/// What it costs to cross a tile that is solid now. None is impassable, since maps change.
const SHUT_DOOR: u32 = 12;
const SEE_THROUGH_WALL: u32 = 40;
const WALL: u32 = 200;
/// Prisoners with any further goal are judged by their distance as the crow flies.
const MAX_GOALS: usize = 8;
/// The distances that are remembered take about this many tiles at most.
const MAX_CACHED_TILES: usize = 4_000_000;
/// Counts of prisoners are rounded to this many levels, so that a crowd makes few situations.
const COUNT_LEVELS: u32 = 8;

/// The steps to each goal from every tile, in the order of [`Estimator::goals`].
type Distances = Arc<[Layer<u32>]>;

pub struct Estimator {
    level: Arc<Level>,
    /// `None` stands for the exits.
    goals: Vec<Option<Tile>>,
    /// Where items lie at the start.
    item_tiles: Vec<Tile>,
    cache: FxHashMap<u64, Distances>,
    terrain_signature: u64,
    /// A hash of how the map has changed, crates aside.
    map_changes: u64,
    distances: Distances,
    /// A hash of who has which item.
    items: u64,
    costs: Vec<u32>,
}

impl Estimator {
    pub fn new(start: &Simulation) -> Self {
        let level = start.level().clone();
        let mut goals = Vec::new();
        for prisoner in &level.prisoners {
            if goals.len() < MAX_GOALS && !goals.contains(&prisoner.goal) {
                goals.push(prisoner.goal);
            }
        }
        let mut estimator = Self {
            level,
            goals,
            item_tiles: item_tiles(start),
            cache: FxHashMap::default(),
            terrain_signature: 0,
            map_changes: 0,
            distances: Arc::new([]),
            items: 0,
            costs: Vec::new(),
        };
        estimator.read_map(start);
        estimator
    }

    /// Catches up with a simulation that has been restored.
    pub fn reset(&mut self, sim: &Simulation) {
        if !self.item_tiles.is_empty() {
            self.read_items(sim);
        }
    }

    /// Catches up with one more tick.
    pub fn follow(&mut self, sim: &Simulation) {
        let has_new_map = sim.terrain_signature() != self.terrain_signature;
        if has_new_map {
            self.read_map(sim);
        }
        let is_stepped_on = |&tile: &Tile| sim.occupant(tile).is_some();
        if self.item_tiles.iter().any(is_stepped_on) {
            self.read_items(sim);
        }
    }

    /// A hash of the lasting things that a run has achieved or lost: doors, holes, items and escapes.
    pub fn situation(&self, sim: &Simulation) -> u64 {
        let census = sim.census();
        let prisoners = (self.level.prisoners.len() as u32).max(1);
        let rounded = |count: u32| u64::from((count * COUNT_LEVELS).div_ceil(prisoners));
        hash([
            self.map_changes,
            self.items,
            rounded(census.escaped),
            rounded(census.caught),
        ])
    }

    /// The steps that the prisoners nearest to their goals must still take to make up a win.
    pub fn steps_left(&mut self, sim: &Simulation) -> u32 {
        let tile_of = sim.tiles();
        self.costs.clear();
        for (id, (prisoner, entry)) in sim
            .prisoner_ids()
            .zip(self.level.prisoners.iter().zip(sim.entries()))
        {
            if entry.left.is_some() {
                continue;
            }
            let tile = tile_of(id);
            let steps = match self.goals.iter().position(|&goal| goal == prisoner.goal) {
                Some(index) => self.distances[index][tile],
                None => prisoner.goal.map_or(0, |goal| tile.steps_to(goal)),
            };
            self.costs.push(STILL_INSIDE + steps);
        }
        let needed = self.level.need.saturating_sub(sim.census().escaped) as usize;
        if needed < self.costs.len() {
            self.costs.select_nth_unstable(needed);
            self.costs.truncate(needed);
        }
        let steps: u32 = self.costs.iter().sum();
        // With nobody left to spare, a run is further from a win than it looks.
        let spare = self.level.prisoners.len() as u32 - self.level.need;
        let penalty = u64::from(steps) * u64::from(sim.census().caught) / u64::from(2 * spare + 1);
        steps + penalty as u32
    }

    fn read_items(&mut self, sim: &Simulation) {
        let carried = sim.all::<&Item>().into_iter().map(|item| match item {
            Item::Lying(tile) => hash([tile.x as u64, tile.y as u64]),
            Item::Used => 0,
            Item::Carried(by) => hash([by.0.into()]),
        });
        self.items = carried.fold(0, u64::wrapping_add);
    }

    fn read_map(&mut self, sim: &Simulation) {
        // A crate can go almost anywhere, and matters only for where it makes someone walk.
        let terrain = sim.terrain();
        let now_and_before = terrain.cells().iter().zip(self.level.terrain.cells());
        self.map_changes = 0;
        for (index, (&now, &before)) in now_and_before.enumerate() {
            if now != before && now != Terrain::Crate {
                self.map_changes ^= hash([index as u64, now as u64]);
            }
        }
        self.terrain_signature = sim.terrain_signature();

        if self.cache.len() * self.goals.len() * terrain.size().count() > MAX_CACHED_TILES {
            self.cache.clear();
        }
        let distances = self.cache.entry(self.map_changes).or_insert_with(|| {
            let costs = terrain.map(cost_to_cross);
            let to_goal = |goal: &Option<Tile>| match *goal {
                Some(goal) => distances_to([goal], &costs),
                None => distances_to(terrain.find(|cell| cell == Terrain::Exit), &costs),
            };
            self.goals.iter().map(to_goal).collect()
        });
        self.distances = distances.clone();
    }
}

/// Where the items lie that nobody has picked up.
pub fn item_tiles(sim: &Simulation) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for item in sim.all::<&Item>() {
        if let Item::Lying(tile) = *item {
            tiles.push(tile);
        }
    }
    tiles.sort_by_key(Tile::reading_order);
    tiles
}

/// The same on every machine, unlike the hash of a `FxHashMap`.
pub fn hash<const N: usize>(words: [u64; N]) -> u64 {
    xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}

fn cost_to_cross(terrain: Terrain) -> u32 {
    if !terrain.is_solid() || terrain == Terrain::Crate {
        1
    } else if !terrain.is_wall_for_good() {
        SHUT_DOOR
    } else if terrain.is_opaque() {
        WALL
    } else {
        SEE_THROUGH_WALL
    }
}

/// Dijkstra's algorithm from all the goals at once.
fn distances_to(goals: impl IntoIterator<Item = Tile>, costs: &Layer<u32>) -> Layer<u32> {
    let size = costs.size();
    let mut distances = Layer::filled(size, u32::MAX);
    let mut queue = BinaryHeap::new();
    for goal in goals {
        distances[goal] = 0;
        queue.push(Reverse((0, size.index(goal))));
    }
    while let Some(Reverse((distance, index))) = queue.pop() {
        let tile = size.tile(index);
        if distance > distances[tile] {
            continue;
        }
        for next in Dir::ALL.map(|dir| tile.step(dir)) {
            if !size.contains(next) {
                continue;
            }
            let beside = [Tile::new(tile.x, next.y), Tile::new(next.x, tile.y)];
            let is_through_gap = beside.iter().all(|&side| costs[side] > 1);
            let is_diagonal = tile.x != next.x && tile.y != next.y;
            let by_this_tile = distance + costs[tile];
            if by_this_tile < distances[next] && !(is_diagonal && is_through_gap) {
                distances[next] = by_this_tile;
                queue.push(Reverse((by_this_tile, size.index(next))));
            }
        }
    }
    distances
}
