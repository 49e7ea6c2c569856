//! The CPU time that the solver takes to win each puzzle within par's moves, over several seeds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use braincell::level::Level;
use braincell::solve::Solver;
use braincell::storage::files;
use clap::Parser;
use cpu_time::ProcessTime;

#[derive(Parser)]
struct Args {
    /// Level files with a par; by default, the campaign and `tests/puzzles`.
    levels: Vec<PathBuf>,
    /// How many searches of each.
    #[arg(long, default_value_t = 9)]
    seeds: u64,
    /// The CPU time after which a search counts as failed.
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
}

fn main() {
    let mut args = Args::parse_from(std::env::args().filter(|argument| argument != "--bench"));
    if args.levels.is_empty() {
        args.levels = ["levels/campaign", "tests/puzzles"].map(levels_in).concat();
    }
    println!("| Level | Par's moves | Within them | Median CPU s | Worst |\n|---|---|---|---|---|");
    for path in &args.levels {
        let level = files::read(path).and_then(|source| source.level());
        let level = Arc::new(level.unwrap_or_else(|why| panic!("{why}")));
        let par = level.par.expect("the level has a par").moves;
        let mut times: Vec<_> = (0..args.seeds)
            .map(|seed| seconds_to_par(&level, par, seed, args.seconds))
            .collect();
        times.sort_by(f64::total_cmp);
        println!(
            "| {} | {par} | {} of {} | {:.2} | {:.2} |",
            path.file_stem().unwrap_or_default().display(),
            times.iter().filter(|time| time.is_finite()).count(),
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1],
        );
    }
}

fn levels_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let entries = std::fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.to_string_lossy().ends_with(".replay.ron"));
    paths.sort();
    paths
}

/// Infinite if `limit` passes first.
fn seconds_to_par(level: &Arc<Level>, par: u32, seed: u64, limit: f64) -> f64 {
    let start = ProcessTime::now();
    let solver = Solver::new(level.clone()).unwrap_or_else(|why| panic!("{why}"));
    let mut worker = solver.worker(seed);
    while solver.best_score().is_none_or(|best| best.moves > par) {
        if start.elapsed().as_secs_f64() > limit {
            return f64::INFINITY;
        }
        worker.work(200);
    }
    assert!(solver.solution().is_some(), "the win does not replay");
    start.elapsed().as_secs_f64()
}
