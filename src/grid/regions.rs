//! Connected groups of tiles.

use super::{Area, Dir, Grid, Layer, Tile};

/// A map split into connected groups, each with its bounding rectangle.
#[derive(Clone, Debug)]
pub struct Regions {
    /// One more than the group's place in `bounds`; 0 for a tile in no group.
    labels: Layer<u32>,
    bounds: Vec<Area>,
}

impl Regions {
    /// The groups of floor tiles that a unit can walk between.
    pub fn of_floor(grid: &Grid) -> Self {
        Self::label(grid, false, &Dir::STRAIGHT)
    }

    /// The groups of wall tiles that touch, be it only by a corner.
    pub fn of_walls(grid: &Grid) -> Self {
        Self::label(grid, true, &Dir::ALL)
    }

    fn label(grid: &Grid, of_walls: bool, touching: &[Dir]) -> Self {
        let size = grid.size();
        let mut labels = Layer::filled(size, 0);
        let mut bounds = Vec::new();
        let mut frontier = std::collections::VecDeque::new();
        let is_new = |labels: &Layer<u32>, tile| labels.get(tile) == Some(0) && grid.is_wall(tile) == of_walls;
        for first in size.area().tiles() {
            if !is_new(&labels, first) {
                continue;
            }
            let label = bounds.len() as u32 + 1;
            let mut area = Area::of(first);
            labels[first] = label;
            frontier.push_back(first);
            while let Some(tile) = frontier.pop_front() {
                area = area.including(tile);
                for next in touching.iter().map(|&dir| tile.step(dir)) {
                    if is_new(&labels, next) {
                        labels[next] = label;
                        frontier.push_back(next);
                    }
                }
            }
            bounds.push(area);
        }
        Self { labels, bounds }
    }

    /// The number of the group that `tile` is in, from 0.
    pub fn group(&self, tile: Tile) -> Option<usize> {
        (self.labels.get(tile)? as usize).checked_sub(1)
    }

    /// How many groups there are.
    pub fn count(&self) -> usize {
        self.bounds.len()
    }

    /// Whether both tiles are in one group.
    pub fn joins(&self, a: Tile, b: Tile) -> bool {
        self.group(a).is_some() && self.group(a) == self.group(b)
    }

    /// The bounding rectangle of the group that `tile` is in.
    pub fn bounds(&self, tile: Tile) -> Option<Area> {
        self.group(tile).map(|group| self.bounds[group])
    }
}
