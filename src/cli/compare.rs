//! `braincell compare`

use std::convert::Infallible;
use std::io::Write;
use std::path::PathBuf;

use strum::VariantArray;

use super::run::DEFAULT_TICKS;
use super::{Failure, progress};
use crate::brain::Brain;
use crate::report::compare::{Judge, table};
use crate::sim::{Recording, Simulation};
use crate::storage::Origin;

/// Run a level once with each brain, and print a row for each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  braincell compare u-trap")]
pub struct Args {
    /// A file, or the name of a built-in level
    level: PathBuf,
    /// Stop each run after this many ticks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICKS)]
    ticks: u32,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let source = Origin::find(&args.level)?.source()?;
    let mut draft = source.draft()?;
    let mut judge = Judge::new(&source.build(&draft)?);
    let mut rows = Vec::new();
    progress::catch_interrupts();
    for (place, &brain) in Brain::VARIANTS.iter().enumerate() {
        let what = format!("{brain} ({} of {})", place + 1, Brain::VARIANTS.len());
        draft.set_brain(brain);
        let level = source.build(&draft)?;
        let start = cpu_time::ProcessTime::now();
        let mut sim = Simulation::new(level, Recording::Off);
        let Ok(()) =
            progress::drive::<Infallible>(&what, &mut sim, args.ticks, Simulation::is_over, |_| {
                Ok(())
            });
        let cpu_seconds = start.elapsed().as_secs_f64();
        let bar = progress::bar(format!("{what}: best routes"), sim.census().escaped.into());
        let row = judge.score(brain, &sim, cpu_seconds, || {
            bar.inc(1);
            progress::is_interrupted()
        });
        if progress::is_interrupted() {
            break;
        }
        rows.push(row);
    }
    if args.json {
        serde_json::to_writer(&mut *out, &rows).map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        write!(out, "{}", table(&rows))?;
    }
    if progress::is_interrupted() {
        Err(Failure::Interrupted)
    } else {
        Ok(())
    }
}
