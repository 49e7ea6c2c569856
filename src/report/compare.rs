//! One level under each brain.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::brain::{Brain, Survey, shortest_route};
use crate::grid::{Length, Tile};
use crate::level::Level;
use crate::sim::{Departure, Simulation};

/// How one brain did.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Row {
    pub brain: String,
    pub units: usize,
    pub arrived: u32,
    pub stuck: u32,
    pub ticks: u32,
    /// What those who arrived walked, over the least that would have taken them there.
    pub distance_over_optimal: Option<f64>,
    pub cpu_seconds: f64,
}

/// Scores runs of one level, finding each shortest route only once.
pub struct Judge {
    survey: Survey,
    optimal: FxHashMap<(Tile, Tile), Option<Length>>,
}

impl Judge {
    /// A judge for `level`, with all that can be opened open, so that no walk beats the optimum.
    pub fn new(level: &Level) -> Self {
        Self {
            survey: Survey::new(level.opened_grid()),
            optimal: FxHashMap::default(),
        }
    }

    /// Scores a finished run. The ratio is left short if `give_up` says so.
    pub fn score(
        &mut self,
        brain: Brain,
        sim: &Simulation,
        cpu_seconds: f64,
        give_up: impl Fn() -> bool + Sync,
    ) -> Row {
        let (level, entries, tile_of) = (sim.level(), sim.entries(), sim.tiles());
        let escaped = sim
            .prisoner_ids()
            .filter(|id| matches!(entries[id.index()].left, Some((Departure::Escaped, _))));
        let trips: Vec<_> = escaped
            .map(|id| {
                (
                    (level.prisoners[id.index()].at, tile_of(id)),
                    entries[id.index()].walked,
                )
            })
            .collect();
        let new = trips
            .par_iter()
            .map(|&(trip, _)| trip)
            .filter(|trip| !self.optimal.contains_key(trip) && !give_up());
        let found: Vec<_> = new
            .map(|trip| {
                (
                    trip,
                    shortest_route(&self.survey, trip.0, trip.1).map(|route| Length::along(&route)),
                )
            })
            .collect();
        self.optimal.extend(found);
        let known = trips.iter().filter_map(|(trip, walked)| {
            Some((walked.tiles(), (*self.optimal.get(trip)?)?.tiles()))
        });
        let (walked, least) = known.fold((0.0, 0.0), |sum, trip| (sum.0 + trip.0, sum.1 + trip.1));
        let census = sim.census();
        Row {
            brain: brain.to_string(),
            units: level.prisoners.len(),
            arrived: census.escaped,
            stuck: census.stuck,
            ticks: census.tick,
            distance_over_optimal: (least > 0.0)
                .then(|| (walked / least * 1000.0).round() / 1000.0),
            cpu_seconds,
        }
    }
}

/// The rows as a table.
pub fn table(rows: &[Row]) -> String {
    let line = |cells: [&str; 6]| {
        format!(
            "{:<12} {:>17} {:>8} {:>7} {:>13} {:>11}\n",
            cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]
        )
    };
    let lines = rows.iter().map(|row| {
        let ratio = row
            .distance_over_optimal
            .map_or("-".to_owned(), |ratio| format!("{ratio:.3}"));
        let (arrived, cpu) = (
            format!("{} of {}", row.arrived, row.units),
            format!("{:.1} ms", row.cpu_seconds * 1e3),
        );
        line([
            &row.brain,
            &arrived,
            &row.stuck.to_string(),
            &row.ticks.to_string(),
            &ratio,
            &cpu,
        ])
    });
    line(["brain", "arrived", "stuck", "ticks", "over optimal", "CPU"]) + &lines.collect::<String>()
}
