//! The wall time of everything that a user waits for, at three sizes, each ten times the last.
//! With the `window` feature it needs a display.

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use braincell::brain::Brain;
use braincell::grid::{Size, Tile};
use braincell::level::edit::History;
use braincell::level::generate::{Kind, generate};
use braincell::level::{Draft, Guard, Level, Source, Terrain, to_ron};
use braincell::sim::{Recording, Timeline};
use clap::Parser;
use strum::VariantArray;

const TILES_A_UNIT: u64 = 20;
const TICKS: u32 = 200;

#[derive(Parser)]
struct Args {
    /// The kind of map.
    #[arg(long, default_value = "prison")]
    kind: Kind,
    /// The seed of the maps.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The sizes of crowd.
    #[arg(long, default_values_t = [500, 5000, 50_000])]
    units: Vec<u64>,
    /// The searches and `compare` are left out for crowds larger than this.
    #[arg(long, default_value_t = 5000)]
    searches_up_to: u64,
}

/// Each job's name, and its seconds unless it was left out.
type Column = Vec<(String, Option<f64>)>;

fn main() {
    let args = Args::parse_from(support::arguments());
    let columns: Vec<_> = args
        .units
        .iter()
        .map(|&units| column(&args, units))
        .collect();
    let heads: String = args
        .units
        .iter()
        .map(|&units| format!(" {units} on {} |", size_for(units)))
        .collect();
    println!(
        "| Milliseconds |{heads}\n|---|{}",
        "---|".repeat(columns.len())
    );
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let cell = |column: &Column| {
            column[row].1.map_or(" |".to_owned(), |seconds| {
                format!(" {:.1} |", seconds * 1e3)
            })
        };
        println!("| {name} |{}", columns.iter().map(cell).collect::<String>());
    }
}

fn size_for(units: u64) -> Size {
    let side = (units * TILES_A_UNIT).isqrt() as u16;
    Size::new(side, side)
}

fn column(args: &Args, units: u64) -> Column {
    let (Args { kind, seed, .. }, size) = (args, size_for(units));
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let draft = generate(*kind, size, units, *seed).unwrap_or_else(|error| panic!("{error}"));
    let level = Level::build(&draft).expect("generated levels are sound");
    write_inputs(folder, &draft, &level);

    let run = |more: &str| format!("run level.ron --ticks {TICKS} {more}");
    let mut jobs = vec![
        (
            "`generate`".to_owned(),
            format!(
                "generate {kind} --size {0}x{0} --units {units} --seed {seed} -o new.ron --force",
                size.width
            ),
        ),
        (
            "`import`".to_owned(),
            "import level.map --scen level.scen -o new.ron --force".to_owned(),
        ),
        (
            "`check`, with every prisoner listed".to_owned(),
            "check new.ron".to_owned(),
        ),
        (
            "`run --ticks 0`: loading".to_owned(),
            "run level.ron --ticks 0".to_owned(),
        ),
    ];
    jobs.extend(Brain::VARIANTS.iter().map(|brain| {
        (
            format!("`run --brain {brain}`"),
            run(&format!("--brain {brain}")),
        )
    }));
    jobs.push((
        "`run`, with a guard for every ten".to_owned(),
        format!("run guarded.ron --ticks {TICKS}"),
    ));
    let outputs = [
        "--json",
        "--trace out.jsonl",
        "--picture out.png",
        "--gif out.gif",
    ];
    jobs.extend(outputs.map(|output| {
        (
            format!("`run {}`", output.split(' ').next().unwrap()),
            run(output),
        )
    }));
    jobs.push((
        "`compare`".to_owned(),
        format!("compare level.ron --ticks {TICKS}"),
    ));

    let searches = |line: &str| {
        ["Bfs", "Dfs", "AStar", "compare"]
            .iter()
            .any(|word| line.contains(word))
    };
    let time = |line: &str| {
        median(|| {
            assert!(
                braincell(folder, line).status().unwrap().success(),
                "{line}"
            )
        })
    };
    let mut column: Column = (jobs.into_iter())
        .map(|(name, line)| {
            (
                name,
                (units <= args.searches_up_to || !searches(&line)).then(|| time(&line)),
            )
        })
        .collect();
    let mut add = |name: &str, seconds| column.push((name.to_owned(), Some(seconds)));
    add("Rewinding one tick, at worst", rewind(level));
    let (stroke, save) = edit(&draft);
    add("Painting a tile, with its undo step", stroke);
    add("Carrying that into the file's text", save);
    if cfg!(feature = "window") {
        add(
            "`play --screenshot`: start to a saved frame",
            time("play level.ron --screenshot out.png"),
        );
        add(
            "Saving the file, to the new level's scene",
            reload(folder, &draft),
        );
    }
    column
}

fn braincell(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_braincell"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn median(mut work: impl FnMut()) -> f64 {
    let mut seconds = [(); 3].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    seconds[1]
}

/// The level as it is, with guards, and as Moving AI files.
fn write_inputs(folder: &Path, draft: &Draft, level: &Level) {
    let write = |name, text: String| fs::write(folder.join(name), text).unwrap();
    write("level.ron", to_ron(draft));

    let posts = level.prisoners.chunks_exact(10);
    let guards = posts
        .map(|ten| Guard {
            at: ten[0].at,
            beat: vec![ten[1].at],
            ..Guard::default()
        })
        .collect();
    write(
        "guarded.ron",
        to_ron(&Draft {
            guards,
            need: Some(1),
            ..draft.clone()
        }),
    );

    let (Size { width, height }, walls) = (level.size(), level.grid());
    let letter = |x, y| {
        if walls.walls()[Tile::new(x as i16, y as i16)] {
            '@'
        } else {
            '.'
        }
    };
    let rows: String = (0..height)
        .flat_map(|y| (0..width).map(move |x| letter(x, y)).chain(['\n']))
        .collect();
    write(
        "level.map",
        format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}"),
    );
    let trips = level
        .prisoners
        .iter()
        .zip(level.prisoners.iter().cycle().skip(1))
        .map(|(from, to)| {
            format!(
                "0\tlevel.map\t{width}\t{height}\t{}\t{}\t{}\t{}\t1\n",
                from.at.x, from.at.y, to.at.x, to.at.y
            )
        });
    write(
        "level.scen",
        format!("version 1\n{}", trips.collect::<String>()),
    );
}

fn rewind(level: Level) -> f64 {
    let mut timeline = Timeline::new(Arc::new(level), Recording::Reasons, Vec::new());
    timeline.seek(TICKS);
    let step_back = |tick| {
        let start = Instant::now();
        timeline.seek(tick);
        start.elapsed().as_secs_f64()
    };
    (0..TICKS).rev().map(step_back).fold(0.0, f64::max)
}

fn edit(draft: &Draft) -> (f64, f64) {
    let (source, mut history) = (
        Source::new("level.ron", to_ron(draft)),
        History::new(Arc::new(draft.clone())),
    );
    let mut tiles = draft
        .size()
        .area()
        .tiles()
        .filter(|&tile| draft.terrain(tile) == Some(Terrain::Wall));
    let stroke = median(|| {
        history.edit(|draft| draft.paint(tiles.next(), Terrain::Floor));
        history.end_step();
    });
    (
        stroke,
        median(|| drop(source.with_draft(history.draft()).unwrap())),
    )
}

fn reload(folder: &Path, draft: &Draft) -> f64 {
    let mut game = braincell(folder, "play level.ron");
    let mut game = game
        .env("RUST_LOG", "braincell=debug")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(game.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut wait_for = |text: &str| {
        assert!(
            log.any(|line| line.contains(text)),
            "the game quit before {text:?}"
        )
    };
    wait_for("scene ");
    wait_for(" idle ");
    let mut draft = draft.clone();
    let seconds = median(|| {
        draft.name.push('!');
        fs::write(folder.join("level.ron"), to_ron(&draft)).unwrap();
        wait_for(&format!("name={}", draft.name));
    });
    game.kill().and_then(|()| game.wait()).unwrap();
    seconds
}
