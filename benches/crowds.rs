//! `Veteran` crowds in the real schedule, beside the time that JPS takes merely to plan for them.

mod support;

use std::path::PathBuf;

use braincell::level::Level;
use braincell::sim::{Recording, Simulation};
use clap::Parser;
use support::{geometric_mean, median_of, peers};

/// Each map, its crowd, and the mean arrival tick of PIBT (lacam0 with eight directions) on it.
const ROWS: [(&str, usize, f64); 9] = [
    ("den520d", 1000, 156.0),
    ("brc202d", 1000, 473.0),
    ("room-64-64-8", 1000, 295.0),
    ("warehouse-20-40-10-2-2", 1000, 202.0),
    ("Paris_1_256", 1000, 158.0),
    ("den520d", 10_000, 581.0),
    ("brc202d", 10_000, 1467.0),
    ("warehouse-20-40-10-2-2", 10_000, 280.0),
    ("Paris_1_256", 10_000, 414.0),
];

#[derive(Parser)]
struct Args {
    /// A folder with each map's `.map`, `-random-1.scen` and `-10000.scen`.
    folder: PathBuf,
    /// Each time is the median of this many runs.
    #[arg(long, default_value_t = 3)]
    runs: usize,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    let mut ratios = Vec::new();
    println!(
        "| Map | Units | Arrived | CPU s | JPS s | CPU ÷ JPS | Mean arrival | PIBT's |\n|---|---|---|---|---|---|---|---|"
    );
    for (name, units, pibt) in ROWS {
        let scenario = format!(
            "{name}-{}.scen",
            if units == 1000 { "random-1" } else { "10000" }
        );
        let (map, trips) = support::read_scenario(
            &args.folder.join(format!("{name}.map")),
            &args.folder.join(scenario),
        );
        let (draft, _) = map.to_draft(&trips, Some(units));
        let (sim, ours) = median_of(args.runs, || {
            let mut sim = Simulation::new(
                Level::build(&draft).expect("imported levels are sound"),
                Recording::Off,
            );
            sim.run_until(100_000);
            sim
        });
        let trips: Vec<_> = draft
            .prisoners
            .iter()
            .filter_map(|prisoner| Some((prisoner.at, prisoner.goal?)))
            .collect();
        let grid = map.grid();
        let (_, jps) = median_of(args.runs, || peers::jps(&grid, &trips));
        let arrivals = sim
            .entries()
            .iter()
            .map(|entry| f64::from(entry.left.map_or(sim.census().tick, |(_, tick)| tick)));
        let mean = arrivals.sum::<f64>() / trips.len() as f64;
        println!(
            "| {name} | {} | {} | {ours:.3} | {jps:.3} | {:.2} | {mean:.0} | {pibt} |",
            trips.len(),
            sim.census().escaped,
            ours / jps
        );
        ratios.push([ours / jps, mean / pibt]);
    }
    let [cpu, arrival] = [0, 1].map(|column| geometric_mean(ratios.iter().map(|row| row[column])));
    println!("\nGeometric means: CPU {cpu:.2} × JPS's, mean arrival {arrival:.2} × PIBT's.");
    if let Some(peak) = support::peak_bytes() {
        println!("Peak memory of this whole process: {:.0} MB.", peak / 1e6);
    }
}
