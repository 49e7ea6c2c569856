//! The command line: one file a subcommand.

mod check;
mod compare;
mod generate;
mod import;
mod input;
mod levels;
mod output;
mod play;
mod progress;
mod run;
mod share;
mod solve;
mod terminal;
mod verify;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use strum::VariantNames;

use crate::level::Diagnostics;
use terminal::Printable;

/// One Brain Cell: a prison escape in which everyone but you walks straight, crashes and turns.
///
/// With no command it opens the game. LEVEL is a file, the name of a built-in level, a share code, or
/// a link that ends in one.
#[derive(Parser)]
#[command(name = "braincell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

const EXAMPLES: &str = "\
Examples:
  braincell play u-trap --overlay       watch a prisoner lock up, and see why
  braincell play my-level.ron           open a level, and reload it on every save
  braincell run u-trap --brain Veteran  run a level without a window
  braincell compare wrong-hand          try every brain on a level
  braincell generate cave --size 200x120 --units 2000 -o cave.ron

Exit status: 0 done, 1 a replay did not do what it recorded or no win was found, 2 bad input, 130 interrupted.";

#[derive(Subcommand)]
enum CliCommand {
    Play(play::Args),
    Run(run::Args),
    Check(check::Args),
    /// List the built-in levels
    Levels,
    Compare(compare::Args),
    Import(import::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    Share(share::Args),
    Solve(solve::Args),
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
    #[error("{0}")]
    Unsolved(String),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    fn status(&self) -> u8 {
        match self {
            Self::Replay(_) | Self::Unsolved(_) => 1,
            Self::BadInput(_) | Self::Output(_) => 2,
            Self::Interrupted => 130,
        }
    }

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
    let mut out = io::BufWriter::new(io::stdout());
    let done = parse_arguments().and_then(|cli| match cli.command {
        Some(command) => run_command(command, &mut Printable(&mut out)),
        // This moves the cursor to animate a built-in level, so its escape codes must get through.
        None => play::open_game(&mut out),
    });
    let flushed = out.flush().map_err(Failure::from);
    match done.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe, as `head` does when it has enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            terminal::print_error(&failure);
            ExitCode::from(failure.status())
        }
    }
}

fn parse_arguments() -> Result<Cli, Failure> {
    Cli::try_parse().map_err(|error| {
        // clap would quote the argument as it is, and a shell pattern can put any file's name there.
        let has_control_codes = std::env::args_os()
            .any(|argument| argument.to_string_lossy().contains(char::is_control));
        if !has_control_codes {
            error.exit();
        }
        Failure::bad_input(error.to_string().trim_start_matches("error: "))
    })
}

fn run_command(command: CliCommand, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        CliCommand::Play(args) => play::run(args),
        CliCommand::Run(args) => run::run(&args, out),
        CliCommand::Check(args) => check::run(&args, out),
        CliCommand::Levels => levels::run(out),
        CliCommand::Compare(args) => compare::run(&args, out),
        CliCommand::Import(args) => import::run(&args, out),
        CliCommand::Generate(args) => generate::run(&args, out),
        CliCommand::Verify(args) => verify::run(&args, out),
        CliCommand::Solve(args) => solve::run(&args, out),
        CliCommand::Share(args) => share::run(&args, out),
        CliCommand::Completions { shell } => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "braincell", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
