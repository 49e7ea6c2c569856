//! Places on the map, and distances between them.

use bevy_reflect::Reflect;
use std::fmt;
use std::ops::AddAssign;

use super::Dir;

/// Column and row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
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

impl From<(i16, i16)> for Tile {
    fn from((x, y): (i16, i16)) -> Self {
        Self { x, y }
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
