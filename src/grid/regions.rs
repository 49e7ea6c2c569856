//! Connected groups of tiles.

use super::{Area, Grid, Layer, Tile};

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
        Self::label(grid, false, 0)
    }

    /// The groups of wall tiles that touch, be it only by a corner.
    pub fn of_walls(grid: &Grid) -> Self {
        Self::label(grid, true, 1)
    }

    /// Fills a run of a row at a time. Runs in neighbouring rows touch if they come within `slack` of overlapping.
    fn label(grid: &Grid, of_walls: bool, slack: usize) -> Self {
        let (size, walls) = (grid.size(), grid.walls().cells());
        let width = usize::from(size.width);
        let (mut labels, mut bounds, mut seeds) = (vec![0; size.count()], Vec::new(), Vec::new());
        for first in 0..size.count() {
            if walls[first] != of_walls || labels[first] != 0 {
                continue;
            }
            let mut area = Area::of(size.tile(first));
            seeds.push(first);
            while let Some(seed) = seeds.pop() {
                if labels[seed] != 0 {
                    continue;
                }
                let (x, row) = (seed % width, seed - seed % width);
                let is_other = |&wall: &bool| wall != of_walls;
                let left = walls[row..seed]
                    .iter()
                    .rposition(is_other)
                    .map_or(0, |other| other + 1);
                let right = walls[seed..row + width]
                    .iter()
                    .position(is_other)
                    .map_or(width, |length| x + length);
                labels[row + left..row + right].fill(bounds.len() as u32 + 1);
                area = area
                    .including(size.tile(row + left))
                    .including(size.tile(row + right - 1));
                for row in row
                    .checked_sub(width)
                    .into_iter()
                    .chain(Some(row + width))
                    .filter(|&row| row < walls.len())
                {
                    let mut start = row + left.saturating_sub(slack);
                    for run in walls[start..row + (right + slack).min(width)].chunk_by(bool::eq) {
                        seeds.extend((run[0] == of_walls && labels[start] == 0).then_some(start));
                        start += run.len();
                    }
                }
            }
            bounds.push(area);
        }
        Self {
            labels: Layer::from_cells(size, labels),
            bounds,
        }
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
