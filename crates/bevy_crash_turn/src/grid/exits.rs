//! A set of tiles in which the nearest is quick to find.

use rstar::RTree;

use super::Tile;

/// The exits of a map, indexed by place.
#[derive(Clone, Debug, Default)]
pub struct Exits(RTree<[i32; 2]>);

impl Exits {
    /// The exit nearest to `tile` as the crow flies, with ties going to the first in reading order.
    pub fn nearest(&self, tile: Tile) -> Option<Tile> {
        let nearest = self.0.nearest_neighbors(&point(tile));
        nearest
            .into_iter()
            .map(to_tile)
            .min_by_key(Tile::reading_order)
    }

    /// Every exit, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        self.0.iter().map(to_tile)
    }
}

impl FromIterator<Tile> for Exits {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(RTree::bulk_load(tiles.into_iter().map(point).collect()))
    }
}

fn point(tile: Tile) -> [i32; 2] {
    [tile.x.into(), tile.y.into()]
}

fn to_tile(&[x, y]: &[i32; 2]) -> Tile {
    Tile::new(x as i16, y as i16)
}
