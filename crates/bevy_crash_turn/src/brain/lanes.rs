//! One-way rules for passages one tile wide.

use crate::grid::{Dir, DirSet, Grid, Layer, Tile};

/// East or south, if `open` is that of a tile in a straight passage one tile wide.
#[inline]
pub fn passage(open: DirSet) -> Option<Dir> {
    const STRAIGHT: u8 = 0b0101_0101;
    match open.0 & STRAIGHT {
        0b0100_0100 => Some(Dir::E),
        0b0001_0001 => Some(Dir::S),
        _ => None,
    }
}

/// Gives each passage a direction, which it keeps across junctions, and which is the opposite of its neighbour's.
pub fn assign(grid: &Grid) -> Layer<Option<Dir>> {
    let size = grid.size();
    let mut lanes = Layer::filled(size, None);
    for (forward, lines, length) in [
        (Dir::E, size.height, size.width),
        (Dir::S, size.width, size.height),
    ] {
        // At each place along a line, the direction of the latest lane that passed it.
        let mut beside = vec![forward; length.into()];
        for line in 0..lines as i16 {
            let tile = |place: i16| {
                if forward == Dir::E {
                    Tile::new(place, line)
                } else {
                    Tile::new(line, place)
                }
            };
            let places: Vec<_> = (0..length as i16)
                .filter(|&place| {
                    !grid.is_wall(tile(place)) && passage(grid.open(tile(place))) == Some(forward)
                })
                .collect();
            // A gap of one tile is a junction.
            for lane in places.chunk_by(|a, b| b - a <= 2) {
                let dir = beside[lane[lane.len() / 2] as usize].opposite();
                for &place in lane {
                    beside[place as usize] = dir;
                    lanes[tile(place)] = Some(dir);
                }
            }
        }
    }
    lanes
}
