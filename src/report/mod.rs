//! What there is to say or show about a run, with no window: summaries, traces and pictures.
//!
//! [`overlay`], [`explain`] and [`cast`] describe what is on view as plain data. The window and
//! [`picture`] only draw that.

pub mod cast;
pub mod compare;
pub mod explain;
pub mod far;
mod footprints;
pub mod gif;
pub mod marks;
pub mod night;
pub mod overlay;
pub mod picture;
pub mod summary;

pub use footprints::Footprints;
