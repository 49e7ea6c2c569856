//! One Brain Cell
#![warn(missing_docs)]

pub mod art;
pub mod brain;
pub mod cli;
#[cfg(feature = "window")]
pub mod game;
pub mod grid;
pub mod level;
pub mod report;
pub mod sim;
