//! Level files: reading, checking, writing back, importing and generating.
//!
//! A [`Source`] is the text of a file. It parses to a [`Draft`], which is what the file says and
//! what the editor changes. A draft builds to a [`Level`], which is known to make sense.

mod build;
pub mod builtin;
mod crowds;
mod draft;
pub mod edit;
pub mod generate;
pub mod movingai;
mod outline;
mod patch;
mod problem;
mod reach;
mod site;
mod source;
mod terrain;
mod values;

pub use build::{Exits, Level, PrisonerSpawn};
pub use crowds::Dice;
pub use draft::{Crowd, Door, Draft, Guard, Light, MAX_UNITS, Pace, Par, Prisoner};
pub use problem::{Diagnostics, Problem, Severity};
pub use source::{Format, Source, from_ron, to_ron, write_atomically};
pub use terrain::Terrain;

/// Ticks in a second at normal speed.
pub const TICKS_PER_SECOND: u32 = 6;
