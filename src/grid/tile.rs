//! Places on the map, and values kept for each of them.

use std::fmt;
use std::ops::{AddAssign, Index, IndexMut};

use super::Dir;

/// Column and row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Tile {
    pub x: i16,
    pub y: i16,
}

impl Tile {
    /// The tile in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The neighbour in direction `dir`.
    #[inline]
    pub const fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x + dx, self.y + dy)
    }

    /// How far `other` lies to the right and downwards.
    #[inline]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.x) - i32::from(self.x),
            i32::from(other.y) - i32::from(self.y),
        )
    }

    /// The signs of the offset to `target`; none when standing on it.
    #[inline]
    pub fn heading(self, target: Self) -> Option<Dir> {
        let (dx, dy) = self.offset_to(target);
        Dir::from_signs(dx, dy)
    }

    /// The number of steps to `other` over open floor.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        let (dx, dy) = self.offset_to(other);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The square of the distance as the crow flies.
    #[inline]
    pub fn crow_squared(self, other: Self) -> u32 {
        let (dx, dy) = self.offset_to(other);
        (dx * dx + dy * dy) as u32
    }

    /// The shortest walk to `other` over open floor.
    #[inline]
    pub fn length_to(self, other: Self) -> Length {
        let (dx, dy) = self.offset_to(other);
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        Length {
            straight: dx.abs_diff(dy),
            diagonal: dx.min(dy),
        }
    }

    /// Sorts tiles row by row, as text is read.
    pub fn reading_order(&self) -> (i16, i16) {
        (self.y, self.x)
    }

    /// The tiles of the straightest line to `other`, both ends included.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) = self.offset_to(other);
        let steps = self.steps_to(other) as i32;
        let part = move |total: i32, step: i32| {
            ((2 * total * step + total.signum() * steps) / (2 * steps.max(1))) as i16
        };
        (0..=steps).map(move |step| Self::new(self.x + part(dx, step), self.y + part(dy, step)))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// An exact walked distance, in steps of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Length {
    /// Steps that count 1.
    pub straight: u32,
    /// Steps that count √2.
    pub diagonal: u32,
}

impl Length {
    /// One step in direction `dir`.
    #[inline]
    pub fn of_step(dir: Dir) -> Self {
        Self {
            straight: u32::from(!dir.is_diagonal()),
            diagonal: u32::from(dir.is_diagonal()),
        }
    }

    /// The walk that visits `tiles` in order over open floor.
    pub fn along(tiles: &[Tile]) -> Self {
        let mut total = Self::default();
        for leg in tiles.windows(2) {
            total += leg[0].length_to(leg[1]);
        }
        total
    }

    /// The number of steps.
    pub fn steps(self) -> u32 {
        self.straight + self.diagonal
    }

    /// The distance in millionths of a tile: whole numbers compare alike on every machine.
    #[inline]
    pub fn millionths(self) -> u64 {
        u64::from(self.straight) * 1_000_000 + u64::from(self.diagonal) * 1_414_214
    }

    /// The distance in tiles, for reports.
    pub fn tiles(self) -> f64 {
        f64::from(self.straight) + f64::from(self.diagonal) * std::f64::consts::SQRT_2
    }
}

impl AddAssign for Length {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.straight += other.straight;
        self.diagonal += other.diagonal;
    }
}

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

/// One value for every tile of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layer<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Layer<T> {
    /// The same value everywhere.
    pub fn filled(size: Size, value: T) -> Self {
        Self {
            size,
            cells: vec![value; size.count()],
        }
    }

    /// Takes the values in reading order.
    ///
    /// # Panics
    /// If there is not exactly one for each tile.
    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.count());
        Self { size, cells }
    }

    /// A layer of the same size with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Layer<U> {
        Layer {
            size: self.size,
            cells: self.cells.iter().copied().map(convert).collect(),
        }
    }

    /// The size of the map.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `tile`; none off the map.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<T> {
        self.size.contains(tile).then(|| self[tile])
    }

    /// The values in reading order.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.width.max(1).into())
    }

    /// The tiles whose value is `wanted`, in reading order.
    pub fn find(&self, wanted: impl Fn(T) -> bool) -> impl Iterator<Item = Tile> {
        let places = self
            .cells
            .iter()
            .enumerate()
            .filter(move |&(_, &cell)| wanted(cell));
        places.map(|(index, _)| self.size.tile(index))
    }
}

impl<T> Index<Tile> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.cells[self.size.index(tile)]
    }
}

impl<T> IndexMut<Tile> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.cells[self.size.index(tile)]
    }
}
