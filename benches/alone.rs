//! Every brain and both peers, one trip at a time, on a folder of Moving AI maps and on generated ones.

mod support;

use std::path::{Path, PathBuf};

use braincell::brain::{Brain, ForecastEnd, Mind, Scratch, Survey};
use braincell::grid::{Corners, Grid, Length, Size, Tile};
use braincell::level::generate::{Kind, generate};
use braincell::level::{Dice, Level};
use clap::Parser;
use strum::VariantArray;
use support::{geometric_mean, peers, timed};

#[derive(Parser)]
struct Args {
    /// A folder of `.map` files, each with a `.scen` whose name begins the same. Without it, maps are generated.
    folder: Option<PathBuf>,
    /// At most this many trips a map, spread evenly over its scenario.
    #[arg(long, default_value_t = 300)]
    trips: usize,
    /// The seed of generated maps.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only these brains.
    #[arg(long)]
    brain: Vec<Brain>,
}

struct Course {
    name: String,
    grid: Grid,
    trips: Vec<(Tile, Tile)>,
    published: Option<Vec<f64>>,
}

struct Score {
    arrived: f64,
    over_optimal: f64,
    seconds: f64,
}

fn main() {
    let args = Args::parse_from(support::arguments());
    let courses = args.folder.as_deref().map_or_else(
        || generated(&args),
        |folder| from_folder(folder, args.trips),
    );
    let brains = if args.brain.is_empty() {
        Brain::VARIANTS
    } else {
        &args.brain
    };
    let names: Vec<_> = [
        "`pathfinding` A*".to_owned(),
        "`grid_pathfinding` JPS".to_owned(),
    ]
    .into_iter()
    .chain(brains.iter().map(|brain| format!("`{brain}`")))
    .collect();
    let mut table = Vec::new();
    println!(
        "| Map | Trips | `Veteran` arrived | Over optimal | µs a trip | CPU ÷ JPS | CPU ÷ A* | `AStar` off the published length |\n|---|---|---|---|---|---|---|---|"
    );
    for Course {
        name,
        grid,
        trips,
        published,
    } in &courses
    {
        let mut runs = vec![
            timed(|| peers::a_star(grid, trips)),
            timed(|| peers::jps(grid, trips)),
        ];
        runs.extend(
            brains
                .iter()
                .map(|&brain| timed(|| walk(brain, grid, trips))),
        );
        let scores: Vec<_> = runs
            .iter()
            .map(|(lengths, seconds)| score(lengths, &runs[0].0, *seconds))
            .collect();
        let place = |brain| {
            brains
                .iter()
                .position(|&other| other == brain)
                .map(|place| place + 2)
        };
        let misses = published.as_ref().zip(place(Brain::AStar)).map_or(
            "".to_owned(),
            |(published, place)| {
                let is_off = |(found, published): &(&Option<f64>, &f64)| {
                    found.is_none_or(|found| (found - **published).abs() > 0.01)
                };
                runs[place]
                    .0
                    .iter()
                    .zip(published)
                    .filter(is_off)
                    .count()
                    .to_string()
            },
        );
        if let Some(Score {
            arrived,
            over_optimal,
            seconds,
        }) = place(Brain::Veteran).map(|place| &scores[place])
        {
            let (jps, a_star) = (seconds / scores[1].seconds, seconds / scores[0].seconds);
            println!(
                "| {name} | {} | {:.0}% | {over_optimal:.3} | {:.1} | {jps:.3} | {a_star:.3} | {misses} |",
                trips.len(),
                arrived * 100.0,
                seconds * 1e6 / trips.len() as f64
            );
        }
        table.push(scores);
    }
    println!(
        "\n| | Arrived | Over optimal (worst map) | CPU ÷ JPS | CPU ÷ A* |\n|---|---|---|---|---|"
    );
    for (place, name) in names.iter().enumerate() {
        let arrived = table
            .iter()
            .map(|scores| scores[place].arrived)
            .sum::<f64>()
            / table.len() as f64;
        let ratios = || {
            table
                .iter()
                .map(|scores| scores[place].over_optimal)
                .filter(|ratio| ratio.is_finite())
        };
        let [a_star, jps] = [0, 1].map(|peer| {
            geometric_mean(
                table
                    .iter()
                    .map(|scores| scores[place].seconds / scores[peer].seconds),
            )
        });
        let (mean, worst) = (geometric_mean(ratios()), ratios().fold(0.0, f64::max));
        println!(
            "| {name} | {:.1}% | {mean:.3} ({worst:.2}) | {jps:.3} | {a_star:.3} |",
            arrived * 100.0
        );
    }
}

fn walk(brain: Brain, grid: &Grid, trips: &[(Tile, Tile)]) -> Vec<Option<f64>> {
    let (survey, mut scratch) = (
        Survey::new(Grid::new(grid.walls().clone(), Corners::Strict)),
        Scratch::default(),
    );
    let walk = |&(start, goal): &(Tile, Tile)| {
        let forecast =
            Mind::new(brain.into()).forecast(start, goal, &survey, &mut scratch, 10_000_000);
        (forecast.end == ForecastEnd::Arrives).then(|| Length::along(&forecast.route).tiles())
    };
    trips.iter().map(walk).collect()
}

/// Distance counts only the trips that arrived.
fn score(lengths: &[Option<f64>], optimal: &[Option<f64>], seconds: f64) -> Score {
    let pairs: Vec<_> = lengths
        .iter()
        .zip(optimal)
        .filter_map(|(walked, optimal)| walked.zip(*optimal))
        .collect();
    let (walked, least) = pairs
        .iter()
        .fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    Score {
        arrived: pairs.len() as f64 / lengths.len() as f64,
        over_optimal: walked / least,
        seconds,
    }
}

fn from_folder(folder: &Path, most: usize) -> Vec<Course> {
    let scenarios = support::files(folder, ".scen");
    let course = |path: PathBuf| {
        let name = path.file_stem()?.to_string_lossy().into_owned();
        let scenario = [".map.scen", "-random-1.scen", ""]
            .into_iter()
            .find_map(|ending| {
                scenarios.iter().find(|scenario| {
                    scenario.file_name().is_some_and(|file| {
                        file.to_string_lossy()
                            .starts_with(&format!("{name}{ending}"))
                    })
                })
            })?;
        let (map, trips) = support::read_scenario(&path, scenario);
        let usable: Vec<_> = trips
            .iter()
            .filter(|(_, flaw)| flaw.is_none())
            .map(|&(trip, _)| trip)
            .collect();
        let chosen = || usable.iter().step_by(usable.len().div_ceil(most).max(1));
        let (trips, published) = (
            chosen().map(|trip| (trip.start, trip.goal)).collect(),
            chosen().map(|trip| trip.optimal).collect(),
        );
        Some(Course {
            name,
            grid: map.grid(),
            trips,
            published: Some(published),
        })
    };
    support::files(folder, ".map")
        .into_iter()
        .filter_map(course)
        .collect()
}

fn generated(args: &Args) -> Vec<Course> {
    let mut dice = Dice::new(args.seed);
    let mut course = |kind: Kind, side: u16| {
        let mut draft = generate(kind, Size::new(side, side), args.trips as u64, args.seed)
            .expect("the trips should fit");
        draft.corners = Corners::Strict;
        let level = Level::build(&draft).expect("generated levels are sound");
        let mut any_start = || level.prisoners[dice.below(level.prisoners.len())].at;
        let trips = level
            .prisoners
            .iter()
            .map(|prisoner| (prisoner.at, any_start()))
            .collect();
        Course {
            name: format!("{kind} {side}²"),
            grid: level.grid(),
            trips,
            published: None,
        }
    };
    Kind::VARIANTS
        .iter()
        .flat_map(|&kind| [64, 200, 512].map(|side| course(kind, side)))
        .collect()
}
