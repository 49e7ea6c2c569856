//! The events that the timeline can pause on.

use strum::{Display, VariantArray};

use crate::brain::Note;
use crate::sim::{Simulation, UnitId, UnitView};

/// Something that a unit does.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
pub enum Breakpoint {
    #[strum(to_string = "a crash")]
    Crash,
    #[strum(to_string = "a change of hand")]
    ChangeOfHand,
    #[strum(to_string = "a lock-up")]
    LockUp,
}

/// Checks one tick for `breakpoints`, among the `watched` units or else among all.
pub struct BreakpointCheck<'a> {
    breakpoints: &'a [Breakpoint],
    watched: &'a [UnitId],
    were_stuck: Vec<UnitId>,
}

impl<'a> BreakpointCheck<'a> {
    pub fn before_tick(
        sim: &Simulation,
        breakpoints: &'a [Breakpoint],
        watched: &'a [UnitId],
    ) -> Self {
        let mut check = Self {
            breakpoints,
            watched,
            were_stuck: Vec::new(),
        };
        if breakpoints.contains(&Breakpoint::LockUp) {
            check.were_stuck = check.find(sim, |view| view.stuck.is_some());
        }
        check
    }

    /// The first breakpoint that was hit, and the first unit that hit it.
    pub fn after_tick(&self, sim: &Simulation) -> Option<(Breakpoint, UnitId)> {
        let recorder = sim.recorder()?;
        self.breakpoints.iter().find_map(|&breakpoint| {
            let has_hit = |view: &UnitView| match breakpoint {
                Breakpoint::Crash => recorder.reason(view.unit.id).crash().is_some(),
                Breakpoint::ChangeOfHand => matches!(
                    recorder.reason(view.unit.id).note,
                    Note::ChangedHand(_) | Note::PickedHand(_)
                ),
                Breakpoint::LockUp => {
                    view.stuck.is_some() && self.were_stuck.binary_search(&view.unit.id).is_err()
                }
            };
            Some((breakpoint, *self.find(sim, has_hit).first()?))
        })
    }

    fn find(&self, sim: &Simulation, wanted: impl Fn(&UnitView) -> bool) -> Vec<UnitId> {
        let mut found = Vec::new();
        sim.for_each_unit(|view| {
            let id = view.unit.id;
            if wanted(&view) && (self.watched.is_empty() || self.watched.binary_search(&id).is_ok())
            {
                found.push(id);
            }
        });
        found.sort_unstable();
        found
    }
}
