//! The level format: parsing, checking, editing, importing, generating and sharing.
//!
//! A [`Source`] is the text of a file. It parses to a [`Draft`], which is what the file says and
//! what the editor changes. A draft builds to a [`Level`], which is known to make sense. Nothing
//! here touches a file: that is [`storage`](crate::storage)'s job.

mod build;
pub mod builtin;
mod crowds;
mod dice;
mod draft;
pub mod edit;
mod format;
pub mod generate;
pub mod import;
pub mod movingai;
mod outline;
mod patch;
mod problem;
mod reach;
mod rows;
pub mod share;
mod source;
mod syntax_errors;
mod terrain;
mod validate;

pub use build::{Level, PlacedCrowd, PrisonerSpawn};
pub use dice::Dice;
pub use draft::{Crowd, Door, Draft, Guard, Light, MAX_UNITS, Pace, Par, Prisoner};
pub use format::{Format, from_ron, looks_like_ron, to_ron};
pub use problem::{Diagnostics, Problem, Severity};
pub use source::Source;
pub use terrain::Terrain;

/// Ticks in a second at normal speed.
pub const TICKS_PER_SECOND: u32 = 6;
