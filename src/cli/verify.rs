//! `braincell verify`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, progress};
use crate::level::builtin::Shelf;
use crate::level::from_ron;
use crate::sim::{Outcome, Recording, Replay, Simulation};
use crate::storage::Origin;

/// Replay the solution beside each level (NAME.replay.ron), which must win with three stars
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  braincell verify\n  braincell verify my-level.ron")]
pub struct Args {
    /// Files, or names of built-in levels; by default, the whole campaign
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    // A pattern such as `*.ron` takes in the replays too.
    let levels = args
        .levels
        .iter()
        .filter(|path| args.levels.len() == 1 || !path.to_string_lossy().ends_with(".replay.ron"));
    let mut origins = levels
        .map(|path| Origin::find(path))
        .collect::<Result<Vec<_>, _>>()?;
    if args.levels.is_empty() {
        origins.extend(Shelf::Campaign.levels().into_iter().map(Origin::Builtin));
    }
    progress::catch_interrupts();
    let (mut failed, mut written) = (0, Ok(()));
    for origin in &origins {
        let verdict = prove(origin)?.unwrap_or_else(|why| {
            failed += 1;
            format!("FAILED: {why}")
        });
        written = written.and(writeln!(out, "{:<24} {verdict}", origin.stem()));
    }
    match failed {
        0 => Ok(written?),
        _ => Err(Failure::Replay(format!(
            "{failed} of {} levels are not proved",
            origins.len()
        ))),
    }
}

/// How the level was won, or why it was not.
fn prove(origin: &Origin) -> Result<Result<String, String>, Failure> {
    let source = origin.source()?;
    let draft = source.draft()?;
    let mut sim = Simulation::new(source.build(&draft)?, Recording::Off);
    let Some(proof) = origin.proof() else {
        return Ok(Err(format!(
            "there is no {}.replay.ron beside it",
            origin.stem()
        )));
    };
    let replay: Replay = from_ron(&proof?)?;
    sim.set_orders(replay.orders.clone());
    progress::drive(
        origin.stem(),
        &mut sim,
        replay.ticks,
        Simulation::has_ended,
        |_| Ok::<_, Failure>(()),
    )?;
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    Ok(
        match (
            replay
                .check_level(&draft)
                .and_then(|()| replay.check_end(&mut sim)),
            sim.outcome(),
            sim.stars(),
        ) {
            (Err(mismatch), ..) => Err(mismatch.to_string()),
            (_, Outcome::Won, 3) => Ok(format!(
                "won with 3 stars: {} moves, {} ticks",
                sim.spent().moves(),
                sim.census().won_at.unwrap_or(0)
            )),
            (_, Outcome::Won, stars) => {
                Err(format!("the replay wins with only {stars} of 3 stars"))
            }
            (_, outcome, _) => Err(format!("the replay does not win: it ends {outcome}")),
        },
    )
}
