//! `braincell share`

use std::io::Write;
use std::path::PathBuf;

use super::input::{self, LoadedLevel};
use super::{Failure, terminal};
use crate::level::{Diagnostics, Source, from_ron, share};
use crate::sim::Replay;
use crate::storage::Origin;

/// Print a code that holds the whole level, which every command takes as LEVEL
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell share my-level.ron\n  braincell share my-level.ron --replay my-level.replay.ron"
)]
pub struct Args {
    /// A file, the name of a built-in level, or a share code
    level: PathBuf,
    /// Put this replay in the code too
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let loaded = LoadedLevel::read(&Origin::find(&args.level)?)?;
    let replay = args.replay.as_deref().map(input::replay_source);
    let replay = replay.transpose()?;
    if let Some(replay) = &replay
        && let Err(mismatch) = from_ron::<Replay>(replay)?.check_level(&loaded.draft)
    {
        terminal::print_error(Diagnostics::warning(mismatch));
    }
    let code = share::encode(loaded.source.text(), replay.as_ref().map(Source::text))
        .map_err(Failure::bad_input)?;
    Ok(writeln!(out, "{code}")?)
}
