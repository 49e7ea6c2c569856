//! `braincell solve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::input::LoadedLevel;
use super::{Failure, output, progress};
use crate::level::{Level, to_ron};
use crate::sim::{Action, Order, UnitId};
use crate::solve::{Score, Solution, Solver};
use crate::storage::{Origin, files};

/// Look for the win with the fewest moves, then the fewest ticks
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell solve 02-the-u\n  braincell solve my-level.ron --seconds 60 -o my-level.replay.ron"
)]
pub struct Args {
    /// A file, the name of a built-in level, or a share code
    level: PathBuf,
    /// Search for this long, on every core
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the win as a replay
    #[arg(short, long, value_name = "REPLAY")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("expected a number of seconds above 0, such as 30 or 0.5"),
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(path) = &args.output {
        if files::is_same_file(path, &args.level) {
            let message = format!("{} is the level itself; name another file", path.display());
            return Err(Failure::bad_input(message));
        }
        output::check_new_or_forced(path, args.force)?;
    }
    let loaded = LoadedLevel::read(&Origin::find(&args.level)?)?;
    loaded.print_warnings();
    let level = Arc::new(loaded.level);
    let solver = match Solver::new(level.clone()) {
        Ok(solver) => solver,
        Err(why) => return unsolved(args, out, why.to_string()),
    };
    search(&solver, args.seconds);

    let Some(win) = solver.solution() else {
        let why = if solver.has_tried_everything() {
            "this level cannot be won: everything was tried".to_owned()
        } else {
            format!("no win found in {} attempts", solver.attempts())
        };
        return unsolved(args, out, why);
    };
    // The win is printed even if it cannot be saved, and saved even if it cannot be printed.
    let printed = print_win(args, out, &win, &solver, &level);
    if let Some(path) = &args.output {
        let text = to_ron(&win.to_replay(&loaded.draft, &level));
        output::check_new_or_forced(path, args.force)?;
        output::write_file(path, |file| file.write_all(text.as_bytes()))?;
    }
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    Ok(printed?)
}

fn search(solver: &Solver, time: Duration) {
    const TICKS_BETWEEN_CHECKS: u32 = 50;
    progress::catch_interrupts();
    let start = Instant::now();
    let bar = progress::bar("Solving", time.as_millis() as u64);
    let goes_on =
        || start.elapsed() < time && !solver.has_tried_everything() && !progress::is_interrupted();
    let work = |number: usize| {
        let mut worker = solver.worker(number as u64);
        while goes_on() {
            worker.work(TICKS_BETWEEN_CHECKS);
            if number == 0 && !bar.is_hidden() {
                bar.set_position(start.elapsed().as_millis() as u64);
                bar.set_message(match solver.best_score() {
                    Some(score) => format!("best so far: {}", describe(score)),
                    None => "no win yet".to_owned(),
                });
            }
        }
    };
    std::thread::scope(|scope| {
        for number in 0..rayon::current_num_threads() {
            scope.spawn(move || work(number));
        }
    });
}

fn unsolved(args: &Args, out: &mut impl Write, why: String) -> Result<(), Failure> {
    if args.json {
        // The exit status says the same to a caller who is no longer reading.
        _ = writeln!(out, r#"{{"outcome": "unsolved"}}"#);
    }
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    Err(Failure::Unsolved(why))
}

fn print_win(
    args: &Args,
    out: &mut impl Write,
    win: &Solution,
    solver: &Solver,
    level: &Level,
) -> io::Result<()> {
    let Score { moves, ticks } = win.score;
    if args.json {
        return writeln!(
            out,
            r#"{{"outcome": "won", "moves": {moves}, "ticks": {ticks}}}"#
        );
    }
    let score = describe(win.score);
    if solver.has_tried_everything() {
        writeln!(
            out,
            "Won in {score}. Everything was tried, and no win is better."
        )?;
    } else {
        let attempts = solver.attempts();
        writeln!(
            out,
            "Won in {score}, the best found in {attempts} attempts."
        )?;
    }
    if let Some(par) = level.par {
        let (moves, ticks) = (par.moves, par.ticks);
        writeln!(out, "Par is {}.", describe(Score { moves, ticks }))?;
    }
    for Order { tick, action } in &win.orders {
        writeln!(out, "  tick {tick:>3}: {}", describe_action(action))?;
    }
    Ok(())
}

fn describe(score: Score) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    let Score { moves, ticks } = score;
    format!(
        "{moves} move{} and {ticks} tick{}",
        plural(moves),
        plural(ticks)
    )
}

fn describe_action(action: &Action) -> String {
    match action {
        Action::Send { units, to } => format!("send {} to wait on {to}", list(units)),
        Action::Via { units, to } => format!("send {} out by way of {to}", list(units)),
        Action::Go { units } => format!("let {} go", list(units)),
        Action::Hold { units } => format!("hold {}", list(units)),
        Action::Crate { at } => format!("put a crate on {at}"),
        other => format!("{other:?}"),
    }
}

/// Such as "prisoners 0, 2 to 199".
fn list(units: &[UnitId]) -> String {
    let mut parts = Vec::new();
    for run in units.chunk_by(|a, b| a.0 + 1 == b.0) {
        match run {
            [first, _, .., last] => parts.push(format!("{} to {}", first.0, last.0)),
            _ => parts.extend(run.iter().map(|id| id.0.to_string())),
        }
    }
    let plural = if units.len() == 1 { "" } else { "s" };
    format!("prisoner{plural} {}", parts.join(", "))
}
