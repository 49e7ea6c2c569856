//! Rectangles of tiles, and the size of a map.

use std::fmt;

use super::{Dir, Tile};

/// A rectangle of tiles that includes both corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The top left tile.
    pub min: Tile,
    /// The bottom right tile.
    pub max: Tile,
}

impl Area {
    /// One tile.
    #[inline]
    pub fn of(tile: Tile) -> Self {
        Self {
            min: tile,
            max: tile,
        }
    }

    /// The rectangle between any two opposite corners.
    #[inline]
    pub fn between(a: Tile, b: Tile) -> Self {
        Self::of(a).including(b)
    }

    /// The smallest rectangle that holds this one and `tile`.
    #[inline]
    pub fn including(self, tile: Tile) -> Self {
        Self {
            min: Tile::new(self.min.x.min(tile.x), self.min.y.min(tile.y)),
            max: Tile::new(self.max.x.max(tile.x), self.max.y.max(tile.y)),
        }
    }

    /// This rectangle with `margin` more tiles on every side.
    pub fn grown(self, margin: i16) -> Self {
        Self {
            min: Tile::new(self.min.x - margin, self.min.y - margin),
            max: Tile::new(self.max.x + margin, self.max.y + margin),
        }
    }

    /// The tiles in both rectangles, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = Tile::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Tile::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Whether `tile` is inside.
    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        (self.min.x <= tile.x)
            & (tile.x <= self.max.x)
            & (self.min.y <= tile.y)
            & (tile.y <= self.max.y)
    }

    /// The tile inside that is nearest to `tile`.
    pub fn clamp(self, tile: Tile) -> Tile {
        Tile::new(
            tile.x.clamp(self.min.x, self.max.x),
            tile.y.clamp(self.min.y, self.max.y),
        )
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Size {
        Size::new(
            (self.max.x - self.min.x + 1) as u16,
            (self.max.y - self.min.y + 1) as u16,
        )
    }

    /// The tiles, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Tile::new(x, y)))
    }
}

/// The width and height of a map, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    /// No map is wider or higher than this.
    pub const MAX_SIDE: u16 = 4096;

    /// A map `width` tiles across and `height` down.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The number of tiles.
    pub fn count(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether `tile` is on the map.
    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        (tile.x as u16) < self.width && (tile.y as u16) < self.height
    }

    /// The whole map.
    pub fn area(self) -> Area {
        Area {
            min: Tile::new(0, 0),
            max: Tile::new(self.width as i16 - 1, self.height as i16 - 1),
        }
    }

    /// The place of `tile` in reading order.
    #[inline]
    pub fn index(self, tile: Tile) -> usize {
        debug_assert!(self.contains(tile), "{tile} is off a map of {self}");
        tile.y as usize * usize::from(self.width) + tile.x as usize
    }

    /// The tile at that place in reading order.
    #[inline]
    pub fn tile(self, index: usize) -> Tile {
        Tile::new(
            (index % usize::from(self.width)) as i16,
            (index / usize::from(self.width)) as i16,
        )
    }

    /// What a step in direction `dir` adds to an index.
    #[inline]
    pub fn stride(self, dir: Dir) -> isize {
        let (dx, dy) = dir.delta();
        isize::from(dy) * self.width as isize + isize::from(dx)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}
