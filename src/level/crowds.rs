//! Draws the starts and goals of crowds. Saved levels and replays depend on every draw here.
//!
//! Tiles are first drawn from the whole rectangle, wall or not, which places a small crowd on a
//! large map at once. Any that are still missing are drawn from the suitable tiles alone.

use rustc_hash::FxHashMap;

use super::{Dice, Terrain};
use crate::grid::{Area, Layer, Tile};

/// Draws all the crowds of one level, in order.
pub(super) struct CrowdPlacer {
    dice: Dice,
    start_counts: Option<TileCounts>,
    goal_counts: Option<TileCounts>,
}

impl CrowdPlacer {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            start_counts: None,
            goal_counts: None,
        }
    }

    /// Up to `count` distinct free tiles, in reading order, so that near numbers are near in memory.
    pub fn starts(
        &mut self,
        terrain: &Layer<Terrain>,
        area: Area,
        count: usize,
        occupied: &mut Layer<bool>,
    ) -> Vec<Tile> {
        let mut claim = |tile: Tile| {
            let is_free = terrain[tile].is_ground() && !occupied[tile];
            occupied[tile] |= is_free;
            is_free
        };
        let mut starts = self.draw_anywhere(area, count, &mut claim);
        if starts.len() < count {
            let counts = self
                .start_counts
                .get_or_insert_with(|| TileCounts::new(terrain, Terrain::is_ground));
            let mut ground = SuitableTiles::new(counts, area);
            while starts.len() < count && ground.len > 0 {
                let tile = ground.swap_remove(self.dice.below(ground.len));
                if claim(tile) {
                    starts.push(tile);
                }
            }
        }
        starts.sort_unstable_by_key(Tile::reading_order);
        starts
    }

    /// `count` tiles of ground or exits, not always distinct; none if `area` has none.
    pub fn goals(&mut self, terrain: &Layer<Terrain>, area: Area, count: usize) -> Vec<Tile> {
        let mut goals = self.draw_anywhere(area, count, |tile| is_goal(terrain[tile]));
        if goals.len() < count {
            let counts = self
                .goal_counts
                .get_or_insert_with(|| TileCounts::new(terrain, is_goal));
            let mut tiles = SuitableTiles::new(counts, area);
            if tiles.len > 0 {
                goals.resize_with(count, || tiles.get(self.dice.below(tiles.len)));
            }
        }
        goals
    }

    fn draw_anywhere(
        &mut self,
        area: Area,
        count: usize,
        mut accept: impl FnMut(Tile) -> bool,
    ) -> Vec<Tile> {
        let tries = 4 * count + 64;
        (0..tries)
            .map(|_| self.dice.tile_in(area))
            .filter(|&tile| accept(tile))
            .take(count)
            .collect()
    }
}

fn is_goal(terrain: Terrain) -> bool {
    terrain.is_ground() || terrain == Terrain::Exit
}

/// A summed-area table: how many suitable tiles any rectangle holds, in constant time.
struct TileCounts {
    stride: usize,
    /// At `y * stride + x`, the count above row `y` and left of column `x`.
    sums: Vec<u32>,
}

impl TileCounts {
    fn new(terrain: &Layer<Terrain>, is_suitable: impl Fn(Terrain) -> bool) -> Self {
        let stride = usize::from(terrain.size().width) + 1;
        let mut sums = vec![0; stride * (usize::from(terrain.size().height) + 1)];
        for (y, row) in terrain.rows().enumerate() {
            let mut in_row = 0;
            for (x, &cell) in row.iter().enumerate() {
                in_row += u32::from(is_suitable(cell));
                sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
            }
        }
        Self { stride, sums }
    }

    /// The count from `min` to `max`, both included. `max` may be one row above `min`, for none.
    fn between(&self, min: Tile, max: Tile) -> usize {
        let sum = |x: i16, y: i16| self.sums[y as usize * self.stride + x as usize];
        let (right, bottom) = (max.x + 1, max.y + 1);
        (sum(right, bottom) + sum(min.x, min.y) - sum(min.x, bottom) - sum(right, min.y)) as usize
    }
}

/// Acts as a `Vec` of the suitable tiles of a rectangle in reading order, but lists them only once
/// many have been asked for.
struct SuitableTiles<'a> {
    counts: &'a TileCounts,
    area: Area,
    len: usize,
    searches_left: usize,
    /// Until there is a list, the tiles that `swap_remove` has moved, by their new index.
    moved: FxHashMap<usize, Tile>,
    list: Option<Vec<Tile>>,
}

impl<'a> SuitableTiles<'a> {
    /// About how many tiles can be listed in the time of one search.
    const TILES_PER_SEARCH: usize = 256;

    fn new(counts: &'a TileCounts, area: Area) -> Self {
        Self {
            counts,
            area,
            len: counts.between(area.min, area.max),
            searches_left: area.size().count() / Self::TILES_PER_SEARCH,
            moved: FxHashMap::default(),
            list: None,
        }
    }

    fn get(&mut self, index: usize) -> Tile {
        if self.list.is_none() && self.searches_left == 0 {
            let is_suitable = |&tile: &Tile| self.counts.between(tile, tile) == 1;
            let mut list: Vec<_> = self.area.tiles().filter(is_suitable).collect();
            for (index, tile) in self.moved.drain() {
                list[index] = tile;
            }
            self.list = Some(list);
        }
        if let Some(list) = &self.list {
            return list[index];
        }
        self.searches_left -= 1;
        let moved = self.moved.get(&index).copied();
        moved.unwrap_or_else(|| self.search(index))
    }

    fn swap_remove(&mut self, index: usize) -> Tile {
        let removed = self.get(index);
        self.len -= 1;
        let last = self.get(self.len);
        match &mut self.list {
            Some(list) => list[index] = last,
            None => _ = self.moved.insert(index, last),
        }
        removed
    }

    fn search(&self, index: usize) -> Tile {
        let Area { min, max } = self.area;
        let through_row = |y| self.counts.between(min, Tile::new(max.x, y));
        let y = first_where(min.y, max.y, |y| through_row(y) > index);
        let index_in_row = index - through_row(y - 1);
        let through_column = |x| self.counts.between(Tile::new(min.x, y), Tile::new(x, y));
        let x = first_where(min.x, max.x, |x| through_column(x) > index_in_row);
        Tile::new(x, y)
    }
}

/// Binary search for the first number in `low..=high` that passes. `high` is known to.
fn first_where(mut low: i16, mut high: i16, passes: impl Fn(i16) -> bool) -> i16 {
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
