//! The standings of a race: a level with several crowds, each with a brain of its own.

use std::cmp::Reverse;

use strum::VariantArray;

use crate::brain::Brain;
use crate::grid::Tile;
use crate::level::{Level, PlacedCrowd};
use crate::sim::{Departure, Simulation, Status, UnitId};

/// How one crowd is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// What the crowd is known by.
    pub brain: Brain,
    /// The top left of where it started.
    pub start: Tile,
    /// How many it started with.
    pub runners: usize,
    /// How many have escaped.
    pub escaped: usize,
    /// How many are stuck.
    pub stuck: usize,
    /// The tick on which the last of them escaped, once all have.
    pub finished_at: Option<u32>,
    /// From 1, once it has finished. Crowds that finish on the same tick share a place.
    pub place: Option<usize>,
}

impl Standing {
    fn of(sim: &Simulation, crowd: &PlacedCrowd) -> Self {
        let (mut escaped, mut stuck, mut latest) = (0, 0, 0);
        for index in crowd.prisoners.clone() {
            if let Some((Departure::Escaped, tick)) = sim.entries()[index].left {
                escaped += 1;
                latest = latest.max(tick);
            } else if let Some(view) = sim.unit(UnitId(index as u32)) {
                stuck += usize::from(view.status() == Status::Stuck);
            }
        }
        let runners = crowd.prisoners.len();
        Self {
            brain: sim.level().brain_of(crowd),
            start: crowd.from.min,
            runners,
            escaped,
            stuck,
            finished_at: (escaped == runners).then_some(latest),
            place: None,
        }
    }

    /// Its finishing tick, or else how far it has got.
    pub fn score(&self) -> String {
        let out = format!("{}/{} out", self.escaped, self.runners);
        match (self.finished_at, self.stuck) {
            (Some(tick), _) => format!("out at tick {tick}"),
            (None, 0) => out,
            (None, stuck) => format!("{out}, {stuck} stuck"),
        }
    }
}

fn is_race(level: &Level) -> bool {
    let crowds = &level.crowds;
    let has_one_crowd_at_most = |&brain: &Brain| {
        let with_brain = crowds.iter().filter(|crowd| level.brain_of(crowd) == brain);
        with_brain.count() <= 1
    };
    crowds.len() > 1 && !level.endless && Brain::VARIANTS.iter().all(has_one_crowd_at_most)
}

/// The crowds, best first; none if the level is no race.
pub fn standings(sim: &Simulation) -> Vec<Standing> {
    if !is_race(sim.level()) {
        return Vec::new();
    }
    let crowds = sim.level().crowds.iter();
    let mut standings: Vec<_> = crowds.map(|crowd| Standing::of(sim, crowd)).collect();
    standings.sort_by_key(|it| (it.finished_at.unwrap_or(u32::MAX), Reverse(it.escaped)));
    let finishes: Vec<_> = standings.iter().filter_map(|it| it.finished_at).collect();
    for standing in &mut standings {
        standing.place = standing
            .finished_at
            .map(|tick| 1 + finishes.partition_point(|&other| other < tick));
    }
    standings
}

/// Says who has won, once a crowd has finished.
pub fn verdict(standings: &[Standing]) -> Option<String> {
    let winners = standings.iter().filter(|it| it.place == Some(1));
    let names: Vec<_> = winners.map(|it| it.brain.to_string()).collect();
    Some(match names.split_last()? {
        (only, []) => format!("{only} wins!"),
        (last, others) => format!("{} and {last} tie!", others.join(", ")),
    })
}
