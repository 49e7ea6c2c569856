//! `Veteran` crowds in the real schedule, beside PIBT under the same rules.

mod support;

use std::path::PathBuf;
use std::sync::Arc;

use braincell::level::builtin::Builtin;
use braincell::level::{Draft, Level};
use braincell::sim::{Recording, Simulation};
use clap::Parser;
use support::pibt::Pibt;
use support::{geometric_mean, median_of, timed, trips_of};

const SMALL: [(&str, usize); 4] = [
    ("room-64-64-8", 1000),
    ("warehouse-10-20-10-2-1", 1000),
    ("random-32-32-20", 400),
    ("maze-32-32-4", 300),
];
const LARGE: [&str; 4] = [
    "den520d",
    "brc202d",
    "warehouse-20-40-10-2-2",
    "Paris_1_256",
];
const LARGE_UNITS: usize = 10_000;
const MAX_TICKS: u32 = 20_000;
const ENDLESS_TICKS: u32 = 1000;

#[derive(Parser)]
struct Args {
    /// A folder with each map's `.map` and `-random-1.scen`.
    folder: PathBuf,
    /// The seed of the crowds of 10,000.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Read those crowds from scenarios whose names have this ending, and do not generate them.
    #[arg(long, allow_hyphen_values = true)]
    large_from: Option<String>,
    /// Each of our times is the median of this many runs.
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Leave PIBT out. It takes a minute, and a gigabyte.
    #[arg(long)]
    without_pibt: bool,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    let small = SMALL.map(|(name, units)| {
        (
            name,
            support::crowd_from_file(&args.folder, name, "-random-1.scen", units),
        )
    });
    let large = LARGE.map(|name| match &args.large_from {
        Some(ending) => (
            name,
            support::crowd_from_file(&args.folder, name, ending, LARGE_UNITS),
        ),
        None => (
            name,
            support::random_crowd(&args.folder, name, LARGE_UNITS, args.seed),
        ),
    });
    arrival(&args, small.iter().chain(&large));
    endless(&args, &small);
    gates();
}

fn build(draft: &Draft) -> Arc<Level> {
    Level::build(draft).expect("the level is sound").into()
}

fn run(level: &Arc<Level>, last: u32) -> Simulation {
    let mut sim = Simulation::new(level.clone(), Recording::Off);
    sim.run_until(last);
    sim
}

fn run_pibt(level: &Level, last: u32) -> Pibt {
    let mut pibt = Pibt::new(&level.grid(), &trips_of(level), level.endless);
    pibt.run_until(last);
    pibt
}

/// Anyone who never arrives counts as arriving at the end.
fn mean_arrival(sim: &Simulation) -> f64 {
    let ticks = sim
        .entries()
        .iter()
        .map(|entry| entry.left.map_or(sim.census().tick, |(_, tick)| tick));
    ticks.map(f64::from).sum::<f64>() / sim.entries().len() as f64
}

fn arrival<'a>(args: &Args, rows: impl Iterator<Item = &'a (&'a str, Draft)>) {
    let levels: Vec<_> = rows.map(|(name, draft)| (name, build(draft))).collect();
    let mut ours = Vec::new();
    for (_, level) in &levels {
        let measure = || {
            let sim = run(level, MAX_TICKS);
            (mean_arrival(&sim), *sim.census())
        };
        ours.push(median_of(args.runs, measure));
    }
    let peak = support::peak_bytes().unwrap_or(f64::NAN);
    println!("| Map | Units | Arrived | Mean arrival | PIBT's | Last | PIBT's | CPU s | PIBT's |");
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for ((name, level), ((mean, census), cpu)) in levels.iter().zip(ours) {
        let (pibt, pibt_cpu) =
            timed(|| run_pibt(level, if args.without_pibt { 0 } else { MAX_TICKS }));
        let pibt_mean =
            pibt.arrivals.iter().copied().map(f64::from).sum::<f64>() / pibt.arrivals.len() as f64;
        let (units, arrived, last, pibt_last) = (
            level.prisoners.len(),
            census.escaped,
            census.tick,
            pibt.tick,
        );
        println!(
            "| {name} | {units} | {arrived} | {mean:.1} | {pibt_mean:.1} | {last} | {pibt_last} | {cpu:.3} | {pibt_cpu:.3} |"
        );
        ratios.push(mean / pibt_mean);
    }
    println!(
        "\nMean arrival is {:.2} × PIBT's. Before PIBT ran, the process had peaked at {:.0} MB.\n",
        geometric_mean(ratios),
        peak / 1e6
    );
}

fn endless(args: &Args, rows: &[(&str, Draft)]) {
    println!("| Goals in {ENDLESS_TICKS} ticks | Ours | PIBT's |\n|---|---|---|");
    let mut ratios = Vec::new();
    for (name, draft) in rows {
        let level = build(&Draft {
            endless: true,
            ..draft.clone()
        });
        let ours = run(&level, ENDLESS_TICKS).census().escaped;
        let theirs = run_pibt(&level, if args.without_pibt { 0 } else { ENDLESS_TICKS })
            .arrivals
            .len();
        println!("| {name} | {ours} | {theirs} |");
        ratios.push(f64::from(ours) / theirs as f64);
    }
    println!("\nThat is {:.2} × PIBT's goals.\n", geometric_mean(ratios));
}

fn gates() {
    println!("| Level | Mean arrival | Last | Steps a unit | CPU s |\n|---|---|---|---|---|");
    for name in ["one-door", "crossing", "riot", "breakout"] {
        let level = Builtin::named(name).expect("it is built in");
        let level = level.source().level().expect("it is sound").into();
        let (sim, cpu) = timed(|| run(&level, MAX_TICKS));
        let steps = sim
            .entries()
            .iter()
            .map(|entry| f64::from(entry.walked.steps()))
            .sum::<f64>()
            / sim.entries().len() as f64;
        println!(
            "| `{name}` | {:.0} | {} | {steps:.0} | {cpu:.2} |",
            mean_arrival(&sim),
            sim.census().tick
        );
    }
}
