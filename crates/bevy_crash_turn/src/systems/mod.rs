//! The parts of a tick, one a file, in the order of [`CrashTurnPlugin`](crate::CrashTurnPlugin).

mod choose;
mod goals;
mod groups;
mod knots;
mod learn;
mod place;
mod review;
mod walk;

pub(crate) use choose::choose_steps;
pub use goals::start_goals;
pub(crate) use groups::settle_groups;
pub(crate) use knots::undo_knots;
pub(crate) use learn::learn_traffic;
pub use place::place_agents;
pub(crate) use review::review_steps;
pub(crate) use walk::walk;
