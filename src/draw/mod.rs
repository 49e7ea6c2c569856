//! What is on view, as plain data, and pictures of it. Nothing here needs a window.
//!
//! [`sprites`], [`overlay`] and [`explain`] describe a run. The window and [`picture`] only draw that.

pub mod atlas;
pub mod explain;
pub mod far;
mod footprints;
pub mod gif;
pub mod marks;
pub mod night;
pub mod overlay;
pub mod palette;
pub mod picture;
pub mod race;
pub mod routes;
pub mod sprites;
pub mod suits;

pub use footprints::Footprints;
