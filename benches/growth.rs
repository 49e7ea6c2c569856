//! How the cost of a unit grows with the crowd, at equal density, and what recording adds to it.

mod support;

use std::time::Instant;

use braincell::grid::Size;
use braincell::level::Level;
use braincell::level::generate::{Kind, generate};
use braincell::sim::{Recording, Simulation};
use clap::Parser;
use support::timed;

#[derive(Parser)]
struct Args {
    /// The kind of map.
    #[arg(long, default_value = "yard")]
    kind: Kind,
    /// Tiles of map for each unit.
    #[arg(long, default_value_t = 10)]
    tiles: u64,
    /// Ticks to run.
    #[arg(long, default_value_t = 200)]
    ticks: u32,
    /// The sizes of crowd, smallest first.
    #[arg(long, default_values_t = [10_000, 100_000, 1_000_000])]
    units: Vec<u64>,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    println!(
        "| Units | Map | Load and spawn, ns a unit | First tick, ns a unit | Later ticks, ns a unit | All ticks | Worst spike | Peak bytes a unit, map included | Bytes for one more unit |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let peak = || support::peak_bytes().unwrap_or(f64::NAN);
    let at_start = peak();
    for &units in &args.units {
        let side = (units * args.tiles).isqrt() as u16;
        let size = Size::new(side, side);
        // Half the crowd on the same map tells the units' memory from the map's.
        run(&args, size, units / 2, Recording::Off);
        let half = peak();
        let Run { spawn, first, later, all, spike } = run(&args, size, units, Recording::Off);
        let (whole, marginal) = ((peak() - at_start) / units as f64, (peak() - half) / (units / 2) as f64);
        println!(
            "| {units} | {size} | {spawn:.0} | {first:.0} | {later:.1} | {all:.1} | {spike:.1} × | {whole:.0} | {marginal:.0} |"
        );
    }
    let units = args.units[0];
    let side = (units * args.tiles).isqrt() as u16;
    let [off, reasons, heat] = [Recording::Off, Recording::Reasons, Recording::Heat]
        .map(|recording| run(&args, Size::new(side, side), units, recording).later);
    println!(
        "\nLater ticks at {units} units: {off:.1} ns a unit unrecorded, {reasons:.1} with reasons and trails, {heat:.1} with heat maps too."
    );
}

struct Run {
    spawn: f64,
    first: f64,
    later: f64,
    all: f64,
    /// The most that a tick after the first took, over the median of the ten around it.
    spike: f64,
}

fn run(args: &Args, size: Size, units: u64, recording: Recording) -> Run {
    let draft = generate(args.kind, size, units, 1).unwrap_or_else(|error| panic!("{error}"));
    let (mut sim, spawn) =
        timed(move || Simulation::new(Level::build(&draft).expect("generated levels are sound"), recording));
    let (mut present, mut cpu, mut wall) = (Vec::new(), Vec::new(), Vec::new());
    while sim.census().tick < args.ticks && !sim.is_over() {
        present.push(f64::from(sim.census().present()));
        let start = Instant::now();
        cpu.push(timed(|| sim.tick()).1 * 1e9);
        wall.push(start.elapsed().as_secs_f64());
    }
    let spike = wall[1..].windows(11).map(|around| {
        let mut sorted = around.to_vec();
        sorted.sort_by(f64::total_cmp);
        around[5] / sorted[5]
    });
    let per_unit = |from: usize| cpu[from..].iter().sum::<f64>() / present[from..].iter().sum::<f64>();
    Run {
        spawn: spawn * 1e9 / units as f64,
        first: cpu[0] / present[0],
        later: per_unit(1),
        all: per_unit(0),
        spike: spike.fold(0.0, f64::max),
    }
}
