//! Where levels, replays and progress are kept. Only this module differs by platform.

pub mod files;
mod origin;

pub use origin::{Origin, proof_path};
