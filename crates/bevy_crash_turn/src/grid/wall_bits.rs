//! Stops as rows and columns of bits, so that a straight run is measured 56 tiles at a time.

use super::{Dir, Layer, Size, Tile};

/// The bits that one unaligned read of eight bytes is sure to hold.
const BITS_A_READ: u32 = 56;
/// Bytes of nothing at each end, so that no read leaves the list.
const MARGIN: usize = 8;

/// One bit a tile, twice over: in reading order, and transposed.
#[derive(Clone, Debug)]
pub(super) struct WallBits {
    size: Size,
    rows: Vec<u8>,
    columns: Vec<u8>,
}

impl WallBits {
    pub fn new(walls: &Layer<bool>) -> Self {
        let size = walls.size();
        let (width, height) = (usize::from(size.width), usize::from(size.height));
        let (row_bytes, column_bytes) = (width.div_ceil(8), height.div_ceil(8));
        let mut rows = vec![0; row_bytes * height + 2 * MARGIN];
        let mut columns = vec![0; column_bytes * width + 2 * MARGIN];
        // The eight rows that share a byte in each column.
        let mut band = vec![0u8; width];
        for (y, row) in walls.rows().enumerate() {
            for (byte, tiles) in rows[MARGIN + y * row_bytes..].iter_mut().zip(row.chunks(8)) {
                *byte = tiles
                    .iter()
                    .rev()
                    .fold(0, |byte, &wall| byte << 1 | u8::from(wall));
            }
            for (byte, &wall) in band.iter_mut().zip(row) {
                *byte |= u8::from(wall) << (y % 8);
            }
            if y % 8 == 7 || y + 1 == height {
                for (x, byte) in band.iter_mut().enumerate() {
                    columns[MARGIN + x * column_bytes + y / 8] = std::mem::take(byte);
                }
            }
        }
        Self {
            size,
            rows,
            columns,
        }
    }

    /// The number of the tile's bit in the rows, and in the columns.
    #[inline]
    fn places(&self, tile: Tile) -> [usize; 2] {
        let (x, y) = (tile.x as usize, tile.y as usize);
        let padded = |length: u16| usize::from(length).next_multiple_of(8);
        [
            MARGIN * 8 + y * padded(self.size.width) + x,
            MARGIN * 8 + x * padded(self.size.height) + y,
        ]
    }

    pub fn set(&mut self, tile: Tile, stops: bool) {
        let [in_rows, in_columns] = self.places(tile);
        for (bytes, place) in [(&mut self.rows, in_rows), (&mut self.columns, in_columns)] {
            bytes[place / 8] =
                bytes[place / 8] & !(1 << (place % 8)) | u8::from(stops) << (place % 8);
        }
    }

    /// Whether there is no stop from `from` to `steps` tiles on in the straight direction `dir`, both included.
    /// All of those must be on the map.
    #[inline]
    pub fn is_clear(&self, from: Tile, dir: Dir, steps: u32) -> bool {
        let [in_rows, in_columns] = self.places(from);
        let (bytes, mut place) = if matches!(dir, Dir::E | Dir::W) {
            (&self.rows, in_rows)
        } else {
            (&self.columns, in_columns)
        };
        if matches!(dir, Dir::W | Dir::N) {
            place -= steps as usize;
        }
        let mut left = steps + 1;
        loop {
            let word = bytes[place / 8..]
                .first_chunk()
                .map_or(u64::MAX, |&eight| u64::from_le_bytes(eight));
            let clear = (word >> (place % 8)).trailing_zeros();
            if clear < BITS_A_READ || left <= BITS_A_READ {
                return clear >= left;
            }
            left -= BITS_A_READ;
            place += BITS_A_READ as usize;
        }
    }
}
