//! The events that the timeline can pause on.

use strum::{Display, VariantArray};

use crate::brain::Note;
use crate::sim::{Simulation, UnitId, UnitView};

/// Something that a unit does.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
pub enum Stop {
    #[strum(to_string = "a crash")]
    Crash,
    #[strum(to_string = "a change of hand")]
    ChangeOfHand,
    #[strum(to_string = "a lock-up")]
    LockUp,
}

/// Looks out for `stops` over one tick, among the `watched` units or else among all.
pub struct Lookout<'a> {
    stops: &'a [Stop],
    watched: &'a [UnitId],
    were_stuck: Vec<UnitId>,
}

impl<'a> Lookout<'a> {
    pub fn before_tick(sim: &Simulation, stops: &'a [Stop], watched: &'a [UnitId]) -> Self {
        let mut lookout = Self {
            stops,
            watched,
            were_stuck: Vec::new(),
        };
        if stops.contains(&Stop::LockUp) {
            lookout.were_stuck = lookout.find(sim, |view| view.stuck.is_some());
        }
        lookout
    }

    /// The first of the stops that happened, and the first unit that it happened to.
    pub fn after_tick(&self, sim: &Simulation) -> Option<(Stop, UnitId)> {
        let recorder = sim.recorder()?;
        self.stops.iter().find_map(|&stop| {
            let happened = |view: &UnitView| match stop {
                Stop::Crash => recorder.reason(view.unit.id).crash().is_some(),
                Stop::ChangeOfHand => {
                    matches!(
                        recorder.reason(view.unit.id).note,
                        Note::ChangedHand(_) | Note::PickedHand(_)
                    )
                }
                Stop::LockUp => {
                    view.stuck.is_some() && self.were_stuck.binary_search(&view.unit.id).is_err()
                }
            };
            Some((stop, *self.find(sim, happened).first()?))
        })
    }

    fn find(&self, sim: &Simulation, wanted: impl Fn(&UnitView) -> bool) -> Vec<UnitId> {
        let mut found = Vec::new();
        sim.for_each_unit(|view| {
            if wanted(&view)
                && (self.watched.is_empty() || self.watched.binary_search(&view.unit.id).is_ok())
            {
                found.push(view.unit.id);
            }
        });
        found.sort_unstable();
        found
    }
}
