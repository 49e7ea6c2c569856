//! How the cost of a unit grows with the crowd, at equal density, and what recording adds to it.

mod support;

use std::process::Command;
use std::time::Instant;

use braincell::grid::Size;
use braincell::level::Level;
use braincell::level::generate::{Kind, generate};
use braincell::sim::{Recording, Simulation, Timeline};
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
    /// Only print the peak memory of this many units on the first crowd's map.
    #[arg(long, hide = true)]
    peak_of: Option<u64>,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    let size_for = |units: u64| {
        Size::new(
            (units * args.tiles).isqrt() as u16,
            (units * args.tiles).isqrt() as u16,
        )
    };
    if let Some(units) = args.peak_of {
        run(&args, size_for(args.units[0]), units, Recording::Off);
        return print!("{}", support::peak_bytes().unwrap_or(f64::NAN));
    }
    println!(
        "| Units | Map | Load | First tick | Later ticks | All ticks | Worst spike | Bytes a unit | With the map |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for &units in &args.units {
        let size = size_for(units);
        let Run {
            spawn,
            first,
            later,
            all,
            spike,
        } = run(&args, size, units, Recording::Off);
        // One unit on the same map tells the units' memory from the map's, and on a tiny one from the program's.
        let [crowd, map, program] =
            [(units, units), (units, 1), (100, 1)].map(|(room, units)| peak(&args, room, units));
        let (own, whole) = (
            (crowd - map) / units as f64,
            (crowd - program) / units as f64,
        );
        println!(
            "| {units} | {size} | {spawn:.0} | {first:.0} | {later:.0} | {all:.0} | {spike:.1} × | {own:.0} | {whole:.0} |"
        );
    }
    let most = args.units[args.units.len() - 1];
    println!(
        "\nStepping back one tick at {most} units takes at most {:.2} s of CPU.",
        step_back(&args, size_for(most), most)
    );
    let units = args.units[0];
    let [off, reasons, heat] = [Recording::Off, Recording::Reasons, Recording::Heat]
        .map(|recording| run(&args, size_for(units), units, recording).later);
    println!(
        "\nLater ticks at {units} units: {off:.1} ns a unit unrecorded, {reasons:.1} with reasons and trails, {heat:.1} with heat maps too."
    );
}

/// The longest that one step back takes, over each place between two checkpoints, as the window keeps the run.
fn step_back(args: &Args, size: Size, units: u64) -> f64 {
    let draft = generate(args.kind, size, units, 1).unwrap_or_else(|error| panic!("{error}"));
    let level = Level::build(&draft).expect("generated levels are sound");
    let mut timeline = Timeline::new(level.into(), Recording::Reasons, Vec::new());
    let mut longest = 0.0f64;
    for tick in [21, 26, 31, 36] {
        timeline.seek(tick);
        longest = longest.max(timed(|| timeline.seek(tick - 1)).1);
    }
    longest
}

/// The peak memory of a process of its own with `units` on a map made for `room`.
fn peak(args: &Args, room: u64, units: u64) -> f64 {
    let Args {
        kind, tiles, ticks, ..
    } = args;
    let arguments =
        format!("--kind {kind} --tiles {tiles} --ticks {ticks} --units {room} --peak-of {units}");
    let output = Command::new(std::env::current_exe().unwrap())
        .args(arguments.split(' '))
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().parse().unwrap()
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
    let (mut sim, spawn) = timed(move || {
        Simulation::new(
            Level::build(&draft).expect("generated levels are sound"),
            recording,
        )
    });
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
    let per_unit =
        |from: usize| cpu[from..].iter().sum::<f64>() / present[from..].iter().sum::<f64>();
    Run {
        spawn: spawn * 1e9 / units as f64,
        first: cpu[0] / present[0],
        later: per_unit(1),
        all: per_unit(0),
        spike: spike.fold(0.0, f64::max),
    }
}
