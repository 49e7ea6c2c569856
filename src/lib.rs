//! One Brain Cell
#![warn(missing_docs)]

pub mod art;
pub mod brain;
pub mod cli;
pub mod report;
pub mod grid;
pub mod level;
pub mod sim;
