//! `braincell verify`

use std::io::Write;
use std::path::PathBuf;

use super::input::{self, LoadedLevel};
use super::{Failure, progress};
use crate::level::builtin::Shelf;
use crate::level::from_ron;
use crate::sim::{Outcome, Recording, Replay, Simulation};
use crate::storage::Origin;

/// Replay the solution beside each level (NAME.replay.ron), which must win with three stars
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  braincell verify\n  braincell verify my-level.ron")]
pub struct Args {
    /// Files, names of built-in levels, or share codes; by default, the whole campaign
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

enum Verdict {
    Proved { moves: u32, ticks: u32 },
    Failed(String),
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let origins = origins(&args.levels)?;
    progress::catch_interrupts();
    let mut failed = 0;
    // The exit status must be right even if nobody is reading, so a failed write stops nothing.
    let mut written = Ok(());
    for origin in &origins {
        let line = match play_proof(origin)? {
            Verdict::Proved { moves, ticks } => {
                format!("won with 3 stars: {moves} moves, {ticks} ticks")
            }
            Verdict::Failed(why) => {
                failed += 1;
                format!("FAILED: {why}")
            }
        };
        written = written.and(writeln!(out, "{:<24} {line}", origin.stem()));
        written = written.and(out.flush());
    }
    if failed > 0 {
        let message = format!("{failed} of {} levels are not proved", origins.len());
        return Err(Failure::Replay(message));
    }
    Ok(written?)
}

fn origins(typed: &[PathBuf]) -> Result<Vec<Origin>, Failure> {
    if typed.is_empty() {
        let campaign = Shelf::Campaign.levels();
        return Ok(campaign.into_iter().map(Origin::Builtin).collect());
    }
    let has_levels = !typed.iter().all(|path| input::is_proof_path(path));
    let mut origins = Vec::new();
    for path in typed {
        if !(has_levels && input::is_proof_path(path)) {
            origins.push(Origin::find(path)?);
        }
    }
    Ok(origins)
}

fn play_proof(origin: &Origin) -> Result<Verdict, Failure> {
    let LoadedLevel { draft, level, .. } = LoadedLevel::read(origin)?;
    let Some(proof) = origin.proof() else {
        return Ok(Verdict::Failed(match origin {
            Origin::Shared(_) => "the code holds no replay".to_owned(),
            _ => format!("there is no {}.replay.ron beside it", origin.stem()),
        }));
    };
    let replay: Replay = from_ron(&proof?)?;
    if let Err(mismatch) = replay.check_level(&draft) {
        return Ok(Verdict::Failed(mismatch.to_string()));
    }

    let mut sim = Simulation::new(level, Recording::Off);
    sim.set_orders(replay.orders.clone());
    let is_done = |sim: &Simulation| replay.is_played_out(sim);
    progress::drive::<Failure>(origin.stem(), &mut sim, replay.ticks, is_done, |_| Ok(()))?;
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    if let Err(mismatch) = replay.check_end(&mut sim) {
        return Ok(Verdict::Failed(mismatch.to_string()));
    }
    Ok(match (sim.outcome(), sim.stars()) {
        (Outcome::Won, 3) => Verdict::Proved {
            moves: sim.spent().moves(),
            ticks: sim.census().won_at.unwrap_or(0),
        },
        (Outcome::Won, stars) => {
            Verdict::Failed(format!("the replay wins with only {stars} of 3 stars"))
        }
        (outcome, _) => Verdict::Failed(format!("the replay does not win: it ends {outcome}")),
    })
}
