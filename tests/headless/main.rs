//! Every test that needs no display, in one program so that it is linked once.

mod brains;
mod campaign;
mod commands;
mod crowds;
mod docs;
mod editing;
mod faults;
mod files;
mod fuzz;
mod import;
mod mixed;
mod rules;
mod share;
mod showcases;
mod solver;
mod stealth;
mod support;
mod timeline;
