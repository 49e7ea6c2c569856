//! `braincell check`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::input::{self, LoadedLevel};
use super::run::DEFAULT_TICKS;
use super::{Failure, terminal};
use crate::level::{Diagnostics, Level, Source, from_ron};
use crate::sim::{Outcome, Recording, Replay, Simulation};
use crate::storage::Origin;

/// Report every problem in level files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  braincell check first.ron second.ron")]
pub struct Args {
    /// Files, names of built-in levels, or share codes
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let mut broken = 0;
    // The exit status must be right even if nobody is reading, so a failed write stops nothing.
    let mut written = Ok(());
    for path in &args.levels {
        match check(path) {
            Ok((name, warnings)) if warnings.count() == 0 => {
                written = written.and(writeln!(out, "{name}: ok"));
            }
            Ok((name, warnings)) => {
                terminal::print_error(format_args!("{warnings}\n"));
                written = written.and(writeln!(out, "{name}: ok, with warnings"));
            }
            Err(errors) => {
                broken += 1;
                terminal::print_error(format_args!("{errors}\n"));
            }
        }
        written = written.and(out.flush());
    }
    if broken > 0 {
        let message = format!("{broken} of {} levels cannot be run", args.levels.len());
        return Err(Failure::bad_input(message));
    }
    Ok(written?)
}

/// What to call the level, and its warnings.
fn check(path: &Path) -> Result<(String, Diagnostics), Diagnostics> {
    if input::is_proof_path(path) && input::read_replay(path).is_ok() {
        return Ok((path.display().to_string(), Diagnostics::default()));
    }
    let origin = Origin::find(path)?;
    let loaded = LoadedLevel::read(&origin)?;
    let mut warnings = loaded.warnings();
    if let Some(proof) = origin.proof() {
        match proof.and_then(|proof| proof_warnings(loaded.level, &proof)) {
            Ok(more) => warnings.append(more),
            Err(errors) => warnings.append(Diagnostics::warning(format_args!(
                "the proof cannot be read; `braincell verify` says why ({})",
                errors.to_string().lines().next().unwrap_or_default()
            ))),
        }
    }
    let name = match origin {
        Origin::Shared(_) => origin.stem(),
        _ => path.display().to_string(),
    };
    Ok((name, warnings))
}

fn proof_warnings(level: Level, proof: &Source) -> Result<Diagnostics, Diagnostics> {
    let replay: Replay = from_ron(proof)?;
    let mut sim = Simulation::new(level, Recording::Off);
    sim.set_orders(replay.orders);
    // On a changed level the same orders may well win later than they did.
    while sim.outcome() == Outcome::Unfinished
        && !sim.is_over()
        && sim.census().tick < DEFAULT_TICKS
    {
        sim.tick();
    }
    if sim.outcome() == Outcome::Won {
        return Ok(Diagnostics::default());
    }
    Ok(Diagnostics::warning(format_args!(
        "the proof {} no longer wins: {} escape, where {} must",
        proof.name(),
        sim.census().escaped,
        sim.level().need
    )))
}
