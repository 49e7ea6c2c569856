//! Connected groups on a map that changes.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Area, Grid, Material, Regions, Tile};

/// The list of tiles that have changed is emptied at this length, or at one tile in 64 if that is more.
const MAX_CHANGED: usize = 1024;

/// [`Regions`] that stay exact as walls come and go, and are worked out only when asked for.
///
/// The map is labelled with every tile that has ever changed left out. Those few tiles then link
/// the labelled groups, so a door that opens and shuts does not have the whole map labelled again.
#[derive(Clone, Debug)]
pub(crate) struct LiveRegions {
    material: Material,
    /// Each tile that has changed, with a number of its own.
    changed: FxHashMap<Tile, usize>,
    fixed: OnceLock<Arc<Regions>>,
    links: OnceLock<Links>,
}

/// Which groups and changed tiles are joined now. A group that is not listed is joined to nothing.
#[derive(Clone, Debug, Default)]
struct Links {
    parents: FxHashMap<usize, usize>,
    bounds: FxHashMap<usize, Area>,
}

impl Links {
    fn root(&self, mut group: usize) -> usize {
        while let Some(&parent) = self.parents.get(&group) {
            group = parent;
        }
        group
    }

    /// Finds the root of `group`, and shortens the way to it for next time.
    fn compress(&mut self, mut group: usize) -> usize {
        let root = self.root(group);
        while let Some(parent) = self.parents.get_mut(&group) {
            group = std::mem::replace(parent, root);
        }
        root
    }
}

impl LiveRegions {
    pub fn new(material: Material) -> Self {
        Self {
            material,
            changed: FxHashMap::default(),
            fixed: OnceLock::new(),
            links: OnceLock::new(),
        }
    }

    /// Takes note that `tile` has just turned from floor to wall, or back.
    pub fn note_change(&mut self, grid: &Grid, tile: Tile) {
        self.links.take();
        if self.changed.contains_key(&tile) {
            return;
        }
        if self.changed.len() >= MAX_CHANGED.max(grid.size().count() / 64) {
            self.changed.clear();
            self.fixed.take();
        }
        self.changed.insert(tile, self.changed.len());
        if self
            .fixed
            .get()
            .is_some_and(|fixed| fixed.group(tile).is_some())
        {
            self.fixed.take();
        }
    }

    /// Whether the map has been labelled, so that asking is quick.
    pub fn is_labelled(&self) -> bool {
        self.fixed.get().is_some()
    }

    /// A number that `tile` shares with the rest of its group, until the next change.
    #[inline]
    pub fn group(&self, grid: &Grid, tile: Tile) -> Option<usize> {
        Some(self.links(grid).root(self.part(grid, tile)?))
    }

    /// The bounding rectangle of the group that `tile` is in.
    pub fn bounds(&self, grid: &Grid, tile: Tile) -> Option<Area> {
        let linked = self.links(grid).bounds.get(&self.group(grid, tile)?);
        linked.copied().or_else(|| self.fixed(grid).bounds(tile))
    }

    /// The labelled group that `tile` is in, or else its own number, which follows theirs.
    #[inline]
    fn part(&self, grid: &Grid, tile: Tile) -> Option<usize> {
        if grid.walls().get(tile)? != (self.material == Material::Wall) {
            return None;
        }
        let fixed = self.fixed(grid);
        fixed
            .group(tile)
            .or_else(|| Some(fixed.count() + self.changed.get(&tile)?))
    }

    fn fixed(&self, grid: &Grid) -> &Regions {
        self.fixed.get_or_init(|| {
            let mut walls = grid.walls().clone();
            for &tile in self.changed.keys() {
                walls[tile] = self.material != Material::Wall;
            }
            Arc::new(Regions::new(&walls, self.material))
        })
    }

    fn links(&self, grid: &Grid) -> &Links {
        self.links.get_or_init(|| {
            let mut links = Links::default();
            let mut members = Vec::new();
            for &tile in self.changed.keys() {
                let Some(own) = self.part(grid, tile) else {
                    continue;
                };
                members.push((own, tile));
                for &dir in self.material.touching() {
                    let Some(other) = self.part(grid, tile.step(dir)) else {
                        continue;
                    };
                    members.push((other, tile.step(dir)));
                    let (a, b) = (links.compress(own), links.compress(other));
                    if a != b {
                        links.parents.insert(a.max(b), a.min(b));
                    }
                }
            }
            for (part, tile) in members {
                let area = self.fixed(grid).bounds(tile).unwrap_or(Area::of(tile));
                let root = links.compress(part);
                let bounds = links.bounds.entry(root).or_insert(area);
                *bounds = bounds.including(area.min).including(area.max);
            }
            links
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::grid::{Corners, Layer, Size};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() })]

        #[test]
        fn they_equal_fresh_regions_after_every_change(
            walls in prop::collection::vec(any::<bool>(), 42),
            changes in prop::collection::vec(0..42usize, 20),
            material in prop::sample::select(&[Material::Floor, Material::Wall][..]),
        ) {
            let size = Size::new(7, 6);
            let mut grid = Grid::new(Layer::from_cells(size, walls), Corners::Cut);
            let mut live = LiveRegions::new(material);
            for tile in changes.into_iter().map(|index| size.tile(index)) {
                grid.set_wall(tile, !grid.is_wall(tile));
                live.note_change(&grid, tile);
                let fresh = Regions::new(grid.walls(), material);
                for a in size.area().tiles() {
                    prop_assert_eq!(live.bounds(&grid, a), fresh.bounds(a));
                    let is_joined = live.group(&grid, a).is_some() && live.group(&grid, a) == live.group(&grid, tile);
                    prop_assert_eq!(is_joined, fresh.joins(a, tile));
                }
            }
        }
    }
}
