//! Which steps the walls allow.

use strum::{Display, VariantArray, VariantNames};

use super::wall_bits::WallBits;
use super::{Area, Dir, DirSet, Layer, Size, Tile};

/// What a diagonal step needs of the two tiles beside it.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, VariantArray, VariantNames)]
pub enum Corners {
    /// At least one is free of wall.
    #[default]
    Cut,
    /// Both are.
    Strict,
}

impl Corners {
    /// The legal steps from a tile whose neighbours in `free` are not walls.
    #[inline]
    fn legal_steps(self, free: u8) -> DirSet {
        const STRAIGHT: u8 = 0b0101_0101;
        let (one_side, other_side) = (free.rotate_left(1), free.rotate_right(1));
        let beside = match self {
            Self::Cut => one_side | other_side,
            Self::Strict => one_side & other_side,
        };
        DirSet(free & (STRAIGHT | beside))
    }
}

/// The walls of a map, with the legal steps from every tile worked out in advance.
///
/// Under either corner rule a legal diagonal has a way round it in two straight steps,
/// so two tiles are connected exactly when straight steps connect them.
#[derive(Clone, Debug)]
pub struct Grid {
    corners: Corners,
    walls: Layer<bool>,
    open: Layer<DirSet>,
    /// Walls, and tiles with a step that has been closed.
    stops: WallBits,
    has_closed_steps: bool,
    /// What each step adds to an index.
    strides: [isize; 8],
}

impl Grid {
    /// Works out the legal steps between `walls`.
    pub fn new(walls: Layer<bool>, corners: Corners) -> Self {
        let size = walls.size();
        let width = usize::from(size.width);
        // A border of wall spares the inner loop every test for the edge, so it vectorises.
        let mut free = vec![0u8; (width + 2) * (usize::from(size.height) + 2)];
        for (padded, row) in free.chunks_mut(width + 2).skip(1).zip(walls.rows()) {
            for (free, &wall) in padded[1..].iter_mut().zip(row) {
                *free = u8::from(!wall);
            }
        }
        let mut open = Vec::with_capacity(size.count());
        let mut around = vec![0u8; width];
        for y in 0..size.height as i16 {
            around.fill(0);
            for dir in Dir::ALL {
                let first = Tile::new(1, y + 1).step(dir);
                let neighbours = &free[first.y as usize * (width + 2) + first.x as usize..];
                for (bits, free) in around.iter_mut().zip(neighbours) {
                    *bits |= free << dir as u8;
                }
            }
            open.extend(around.iter().map(|&free| corners.legal_steps(free)));
        }
        Self {
            corners,
            stops: WallBits::new(&walls),
            has_closed_steps: false,
            strides: Dir::ALL.map(|dir| size.stride(dir)),
            walls,
            open: Layer::from_cells(size, open),
        }
    }

    /// The size of the map.
    #[inline]
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// Which tiles are walls.
    pub fn walls(&self) -> &Layer<bool> {
        &self.walls
    }

    /// Whether `tile` is a wall. Outside the map is.
    #[inline]
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.walls.get(tile).unwrap_or(true)
    }

    /// The legal steps from `tile`.
    #[inline]
    pub fn open(&self, tile: Tile) -> DirSet {
        self.open[tile]
    }

    /// The legal steps from every tile, in reading order, for loops that step by index.
    #[inline]
    pub fn open_cells(&self) -> &[DirSet] {
        self.open.cells()
    }

    /// What a step in each direction adds to an index.
    #[inline]
    pub fn strides(&self) -> &[isize; 8] {
        &self.strides
    }

    /// Whether `steps` steps in the straight direction `dir` are legal. They must end on the map.
    #[inline]
    pub(crate) fn is_run_open(&self, from: Tile, dir: Dir, steps: u32) -> bool {
        if self.stops.is_clear(from, dir, steps) {
            return true;
        }
        // A stop may be a tile that is closed only in another direction.
        if !self.has_closed_steps && !self.walls[from] {
            return false;
        }
        let mut index = self.size().index(from);
        (0..steps).all(|_| {
            let is_open = self.open.cells()[index].contains(dir);
            index = index.wrapping_add_signed(self.strides[dir as usize]);
            is_open
        })
    }

    /// Whether `to` is one legal step from `from`.
    pub fn is_step(&self, from: Tile, to: Tile) -> bool {
        from.steps_to(to) == 1
            && from
                .heading(to)
                .is_some_and(|dir| self.open(from).contains(dir))
    }

    /// Builds or removes the wall on `tile`, which must be on the map.
    pub fn set_wall(&mut self, tile: Tile, wall: bool) {
        self.walls[tile] = wall;
        for near in Area::of(tile).grown(1).tiles() {
            if self.size().contains(near) {
                self.reopen(near);
            }
        }
    }

    /// Forbids the step from `tile` in direction `dir`, though not the step back, until a wall beside it changes.
    pub(crate) fn close(&mut self, tile: Tile, dir: Dir) {
        self.open[tile].0 &= !(1 << dir as u8);
        self.stops.set(tile, true);
        self.has_closed_steps = true;
    }

    /// Allows every step from `tile` that the walls do.
    fn reopen(&mut self, tile: Tile) {
        let mut free = 0;
        for dir in Dir::ALL {
            free |= u8::from(!self.is_wall(tile.step(dir))) << dir as u8;
        }
        self.open[tile] = self.corners.legal_steps(free);
        self.stops.set(tile, self.walls[tile]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_open_exactly_when_each_of_its_steps_is() {
        let size = Size::new(131, 67);
        let walls = (0..size.count())
            .map(|index| index * index % 197 == 4)
            .collect();
        let mut grid = Grid::new(Layer::from_cells(size, walls), Corners::Cut);
        grid.set_wall(Tile::new(70, 3), true);
        grid.close(Tile::new(60, 9), Dir::W);
        for from in size.area().tiles().step_by(7) {
            for dir in Dir::STRAIGHT {
                let (mut at, mut is_open) = (from, true);
                for steps in 1.. {
                    is_open &= grid.open(at).contains(dir);
                    at = at.step(dir);
                    if !size.contains(at) {
                        break;
                    }
                    assert_eq!(
                        grid.is_run_open(from, dir, steps),
                        is_open,
                        "{steps} {dir} from {from}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_diagonal_needs_one_free_side_to_cut_and_two_when_strict() {
        let origin = Tile::new(0, 0);
        for (corners, past_one_wall) in [(Corners::Cut, true), (Corners::Strict, false)] {
            let mut grid = Grid::new(Layer::filled(Size::new(2, 2), false), corners);
            assert_eq!(
                grid.open(origin).iter().collect::<Vec<_>>(),
                [Dir::E, Dir::SE, Dir::S]
            );
            grid.set_wall(Tile::new(1, 0), true);
            assert_eq!(grid.open(origin).contains(Dir::SE), past_one_wall);
            grid.set_wall(Tile::new(0, 1), true);
            assert_eq!(grid.open(origin), DirSet(0));
        }
    }
}
