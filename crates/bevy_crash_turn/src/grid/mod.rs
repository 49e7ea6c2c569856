//! Tiles, directions and which steps the walls allow. Integers only.

mod area;
mod dir;
mod exits;
mod layer;
mod live_regions;
mod regions;
mod tile;
mod wall_bits;
mod walls;

pub use area::{Area, Size};
pub use dir::{Dir, DirSet, Hand};
pub use exits::Exits;
pub use layer::Layer;
pub(crate) use live_regions::LiveRegions;
pub use regions::{Material, Regions};
pub use tile::{Length, Tile};
pub use walls::{Corners, Grid};
