//! One Brain Cell
#![warn(missing_docs)]

pub mod brain;
pub mod grid;
pub mod level;
pub mod sim;
