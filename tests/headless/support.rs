//! Levels, maps and processes for the tests.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use braincell::brain::Brain;
use braincell::grid::{Corners, Tile};
use braincell::level::{Dice, Draft, Level, Prisoner, Source};
use braincell::sim::{Recording, Simulation, UnitId};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1996),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn draft(text: &str) -> Draft {
    Source::new("test.ron", text)
        .draft()
        .unwrap_or_else(|why| panic!("{why}"))
}

pub fn start(draft: &Draft) -> Simulation {
    Simulation::new(
        Level::build(draft).unwrap_or_else(|why| panic!("{why:?}")),
        Recording::Reasons,
    )
}

/// Runs to the end, which must come.
pub fn finish(draft: &Draft) -> Simulation {
    let mut sim = start(draft);
    sim.run_until(50_000);
    assert!(sim.is_over(), "the run spins: {:?}", sim.census());
    sim
}

/// Where the first prisoner is on every tick of its run.
pub fn path(draft: &Draft) -> Vec<Tile> {
    let mut sim = start(draft);
    let mut path = vec![sim.tiles()(UnitId(0))];
    while !sim.is_over() {
        sim.tick();
        path.push(sim.tiles()(UnitId(0)));
    }
    path
}

pub fn any_brain() -> impl Strategy<Value = Brain> {
    prop::sample::select(Brain::VARIANTS)
}

/// A small map of rubble, rooms, a maze or a spiral, under either corner rule.
pub fn any_map() -> impl Strategy<Value = Draft> {
    (0..4, 5..30usize, 5..24usize, any::<u64>(), any::<bool>()).prop_map(
        |(kind, width, height, seed, is_strict)| {
            let mut dice = Dice::new(seed);
            let density = 10 + dice.below(35);
            let mut is_wall = |x: usize, y: usize| match kind {
                0 => dice.below(100) < density,
                1 => (x % 5 == 4 || y % 4 == 3) && dice.below(100) < 80,
                2 => (x % 2 + y % 2 == 2) || (x % 2 + y % 2 == 1 && dice.below(100) < 45),
                _ => {
                    let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
                    let gap = if ring % 4 == 1 {
                        (ring, ring + 1)
                    } else {
                        (width - 1 - ring, height - 2 - ring)
                    };
                    ring % 2 == 1 && (x, y) != gap
                }
            };
            let map = (0..height)
                .map(|y| {
                    (0..width)
                        .map(|x| if x + y > 0 && is_wall(x, y) { '#' } else { '.' })
                        .collect()
                })
                .collect();
            Draft {
                map,
                seed,
                corners: if is_strict {
                    Corners::Strict
                } else {
                    Corners::Cut
                },
                ..Draft::default()
            }
        },
    )
}

pub fn is_floor(draft: &Draft, tile: Tile) -> bool {
    draft
        .terrain(tile)
        .is_some_and(|terrain| !terrain.is_solid())
}

/// The rule for one step, written out again from the level format's own words.
pub fn is_legal_step(draft: &Draft, from: Tile, to: Tile) -> bool {
    let beside =
        [Tile::new(from.x, to.y), Tile::new(to.x, from.y)].map(|tile| is_floor(draft, tile));
    let clears_corner = if draft.corners == Corners::Strict {
        beside[0] && beside[1]
    } else {
        beside[0] || beside[1]
    };
    (from.x - to.x).abs() <= 1 && (from.y - to.y).abs() <= 1 && is_floor(draft, to) && clears_corner
}

pub fn floor(draft: &Draft) -> Vec<Tile> {
    draft
        .size()
        .area()
        .tiles()
        .filter(|&tile| is_floor(draft, tile))
        .collect()
}

/// Fills `percent` of the floor with prisoners, each with a goal anywhere and one of `brains`.
pub fn populate(mut draft: Draft, percent: usize, brains: &[Brain]) -> Draft {
    let (floor, mut dice) = (floor(&draft), Dice::new(draft.seed));
    for &at in &floor {
        if dice.below(100) < percent {
            let (goal, brain) = (
                floor[dice.below(floor.len())],
                brains[dice.below(brains.len())],
            );
            draft.prisoners.push(Prisoner {
                at,
                goal: Some(goal),
                brain: Some(brain),
                ..Prisoner::default()
            });
        }
    }
    draft
}

/// An empty folder, with a space in its name, to run the program in.
pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(
            self.status == 2 && self.err.contains(cause),
            "wanted status 2 and {cause:?}, got {}:\n{}",
            self.status,
            self.err
        );
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("my levels ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with no display, and these arguments split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_braincell"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env("XDG_DATA_HOME", self.path("data"));
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .for_each(|name| _ = command.env_remove(name));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            status: output.status.code().unwrap(),
            out,
            err,
        }
    }
}
