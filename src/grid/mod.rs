//! Tiles, directions and which steps the walls allow. Integers only.

mod dir;
mod regions;
mod tile;
mod walls;

pub use dir::{Dir, DirSet, Hand};
pub use regions::Regions;
pub use tile::{Area, Layer, Length, Size, Tile};
pub use walls::{Corners, Grid};
