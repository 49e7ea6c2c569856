//! A value for every tile.

use std::ops::{Index, IndexMut};

use super::{Size, Tile};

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
