//! The command line: one file a subcommand.

mod check;
mod compare;
mod generate;
mod import;
mod levels;
mod output;
mod play;
mod progress;
mod run;
mod verify;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use strum::VariantNames;

use crate::level::Diagnostics;

/// One Brain Cell: a prison escape in which everyone but you walks straight, crashes and turns.
///
/// With no command it opens the game. LEVEL is a file, or the name of a built-in level.
#[derive(Parser)]
#[command(name = "braincell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  braincell play u-trap --overlay       watch a prisoner lock up, and see why
  braincell play my-level.ron           open a level, and reload it on every save
  braincell run u-trap --brain Veteran  run a level without a window
  braincell compare wrong-hand          try every brain on a level
  braincell generate cave --size 200x120 --units 2000 -o cave.ron

Exit status: 0 done, 1 a replay did not do what it recorded, 2 bad input, 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Run(run::Args),
    Check(check::Args),
    /// List the built-in levels
    Levels,
    Compare(compare::Args),
    Import(import::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    /// Print a script that completes commands and options in a shell
    #[command(
        after_help = "Example:\n  braincell completions bash > ~/.local/share/bash-completion/completions/braincell"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Why a command did not finish with status 0.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    BadInput(#[from] Diagnostics),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Replay(String),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    fn bad_input(message: impl std::fmt::Display) -> Self {
        Self::BadInput(Diagnostics::plain(message))
    }

    fn cannot_write(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Output(error),
            _ if progress::is_interrupted() => Self::Interrupted,
            _ => Self::bad_input(format!("cannot write {}: {error}", path.display())),
        }
    }
}

/// Parses one of an enum's names in either case, and lists them in the help.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let out = &mut io::BufWriter::new(io::stdout());
    let done = match command {
        None => play::open_game(out),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Run(args)) => run::run(&args, out),
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Levels) => levels::run(out),
        Some(Command::Compare(args)) => compare::run(&args, out),
        Some(Command::Import(args)) => import::run(&args, out),
        Some(Command::Generate(args)) => generate::run(&args, out),
        Some(Command::Verify(args)) => verify::run(&args, out),
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "braincell", &mut script);
            out.write_all(&script).map_err(Failure::from)
        }
    };
    let flushed = out.flush().map_err(Failure::from);
    match done.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            _ = writeln!(io::stderr(), "{failure}");
            ExitCode::from(match failure {
                Failure::Replay(_) => 1,
                Failure::BadInput(_) | Failure::Output(_) => 2,
                Failure::Interrupted => 130,
            })
        }
    }
}
