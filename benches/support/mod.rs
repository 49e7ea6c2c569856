//! What the benchmarks share: a clock, the maps of a folder, and the peers.
#![allow(dead_code, reason = "each benchmark uses its own part of this")]

#[cfg(feature = "peers")]
pub mod peers;
pub mod pibt;

use std::path::{Path, PathBuf};

use braincell::grid::{Regions, Tile};
use braincell::level::movingai::{Flaw, Map, Trip};
use braincell::level::{Dice, Draft, Level, Prisoner};

/// The arguments, without the `--bench` that Cargo adds.
pub fn arguments() -> impl Iterator<Item = String> {
    std::env::args().filter(|argument| argument != "--bench")
}

/// What `work` gives, and the CPU seconds of all threads that it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_time::ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The run of median time among `runs`.
pub fn median_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let mut results: Vec<_> = (0..runs).map(|_| timed(&mut work)).collect();
    results.sort_by(|a, b| a.1.total_cmp(&b.1));
    results.swap_remove(runs / 2)
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<_> = values.into_iter().map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// The peak resident memory of this process, where the system says.
pub fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0)
}

/// The files in `folder` whose names end with `ending`, by name.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut files: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect();
    files.sort();
    files
}

pub fn read_scenario(map: &Path, scenario: &Path) -> (Map, Vec<(Trip, Option<Flaw>)>) {
    let read = || {
        let map = Map::parse(&braincell::storage::files::read(map)?)?;
        map.trips(&braincell::storage::files::read(scenario)?)
            .map(|trips| (map, trips))
    };
    read().unwrap_or_else(|error| panic!("{error}"))
}

/// A level of `Veteran`s on the Moving AI map `name`, with the first trips of the scenario whose name has this `ending`.
pub fn crowd_from_file(folder: &Path, name: &str, ending: &str, units: usize) -> Draft {
    let (map, trips) = read_scenario(
        &folder.join(format!("{name}.map")),
        &folder.join(format!("{name}{ending}")),
    );
    map.to_draft(&trips, Some(units)).0
}

/// Likewise, with distinct random starts and distinct random goals in the map's largest room.
pub fn random_crowd(folder: &Path, name: &str, units: usize, seed: u64) -> Draft {
    let mut draft = crowd_from_file(folder, name, "-random-1.scen", 1);
    let grid = Level::build(&draft)
        .expect("imported levels are sound")
        .grid();
    let regions = Regions::of_floor(&grid);
    let mut floor: Vec<_> = grid.walls().find(|wall| !wall).collect();
    floor.sort_by_key(|&tile| regions.group(tile));
    let room = floor
        .chunk_by(|&a, &b| regions.joins(a, b))
        .max_by_key(|room| room.len())
        .expect("the map has floor");
    let (mut starts, mut goals, mut dice) = (room.to_vec(), room.to_vec(), Dice::new(seed));
    let mut draw = |tiles: &mut Vec<Tile>| tiles.swap_remove(dice.below(tiles.len()));
    draft.prisoners = (0..units)
        .map(|_| Prisoner {
            at: draw(&mut starts),
            goal: Some(draw(&mut goals)),
            ..Prisoner::default()
        })
        .collect();
    draft
}

/// The start and goal of each prisoner who has a goal.
pub fn trips_of(level: &Level) -> Vec<(Tile, Tile)> {
    level
        .prisoners
        .iter()
        .filter_map(|prisoner| Some((prisoner.at, prisoner.goal?)))
        .collect()
}
