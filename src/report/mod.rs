//! A run in words and numbers: summaries, traces and tables.

pub mod compare;
pub mod summary;
