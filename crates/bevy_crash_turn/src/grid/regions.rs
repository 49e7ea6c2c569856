//! Connected groups of tiles.

use super::{Area, Dir, Grid, Layer, Tile};

/// What a group is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// Floor tiles that an agent can walk between.
    Floor,
    /// Wall tiles that touch, be it only by a corner.
    Wall,
}

impl Material {
    /// The directions in which two tiles of it are in one group.
    pub fn touching(self) -> &'static [Dir] {
        match self {
            Self::Floor => &Dir::STRAIGHT,
            Self::Wall => &Dir::ALL,
        }
    }
}

/// A map split into connected groups, each with its bounding rectangle.
#[derive(Clone, Debug)]
pub struct Regions {
    /// One more than the group's place in `bounds`; 0 for a tile in no group.
    labels: Layer<u32>,
    bounds: Vec<Area>,
}

impl Regions {
    /// The groups of floor tiles that an agent can walk between.
    pub fn of_floor(grid: &Grid) -> Self {
        Self::new(grid.walls(), Material::Floor)
    }

    /// The groups of wall tiles that touch, be it only by a corner.
    pub fn of_walls(grid: &Grid) -> Self {
        Self::new(grid.walls(), Material::Wall)
    }

    /// Labels the groups of `material`, filling a run of a row at a time.
    pub(super) fn new(walls: &Layer<bool>, material: Material) -> Self {
        let (size, walls) = (walls.size(), walls.cells());
        let width = usize::from(size.width);
        let wanted = material == Material::Wall;
        // Runs of wall in neighbouring rows also touch if they just fail to overlap.
        let slack = usize::from(wanted);
        let mut labels = vec![0; size.count()];
        let mut bounds = Vec::new();
        let mut seeds = Vec::new();
        for first in 0..size.count() {
            if walls[first] != wanted || labels[first] != 0 {
                continue;
            }
            let mut area = Area::of(size.tile(first));
            seeds.push(first);
            while let Some(seed) = seeds.pop() {
                if labels[seed] != 0 {
                    continue;
                }
                let x = seed % width;
                let row = seed - x;
                let is_other = |&wall: &bool| wall != wanted;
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
                for next_row in [row.wrapping_sub(width), row + width] {
                    if next_row >= walls.len() {
                        continue;
                    }
                    let mut start = next_row + left.saturating_sub(slack);
                    let end = next_row + (right + slack).min(width);
                    for run in walls[start..end].chunk_by(bool::eq) {
                        if run[0] == wanted && labels[start] == 0 {
                            seeds.push(start);
                        }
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
    #[inline]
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
