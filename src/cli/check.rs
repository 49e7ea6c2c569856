//! `braincell check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::level::Diagnostics;
use crate::storage::Origin;

/// Report every problem in level files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  braincell check first.ron second.ron")]
pub struct Args {
    /// Files, or names of built-in levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let mut broken = 0;
    // The status must tell the truth even if nobody is reading, so a failed write stops nothing.
    let mut written = Ok(());
    for path in &args.levels {
        match warnings(path) {
            Ok(warnings) if warnings.count() == 0 => {
                written = written.and(writeln!(out, "{}: ok", path.display()))
            }
            Ok(warnings) => {
                _ = writeln!(io::stderr(), "{warnings}\n");
                written = written.and(writeln!(out, "{}: ok, with warnings", path.display()));
            }
            Err(errors) => {
                broken += 1;
                _ = writeln!(io::stderr(), "{errors}\n");
            }
        }
        written = written.and(out.flush());
    }
    match broken {
        0 => Ok(written?),
        _ => Err(Failure::bad_input(format!(
            "{broken} of {} levels cannot be run",
            args.levels.len()
        ))),
    }
}

fn warnings(path: &Path) -> Result<Diagnostics, Diagnostics> {
    let source = Origin::find(path)?.source()?;
    let draft = source.draft()?;
    Ok(source.explain(&source.build(&draft)?.warnings(&draft)))
}
