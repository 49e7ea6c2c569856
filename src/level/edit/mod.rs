//! What the editor does to a [`Draft`](super::Draft), and how it is undone.

mod history;
mod paint;
mod things;

pub use history::History;
pub use paint::Stroke;
pub use things::{Handle, Kind, Thing};
