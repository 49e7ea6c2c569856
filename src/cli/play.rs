//! `braincell` and `braincell play`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Failure, run};
use crate::draw::Footprints;
use crate::level::TICKS_PER_SECOND;
use crate::sim::{Recording, Simulation};
use crate::storage::Origin;

/// The level that is shown as text when there can be no window.
const TEXT_LEVEL: &str = "yard";

/// Open a level in a window, and reload it whenever its file is saved
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell play riot\n  braincell play u-trap --overlay --screenshot trap.png --tick 30"
)]
pub struct Args {
    /// A file, or the name of a built-in level
    level: PathBuf,
    /// Start with every layer of the overlay on
    #[arg(long)]
    overlay: bool,
    /// Watch this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Save a picture of the window, and quit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Start paused at this tick
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    super::output::check_outputs(&[("--screenshot", args.screenshot.as_deref())])?;
    launch(Some(args))?
        .map_err(|why| Failure::bad_input(format!("{why}; `braincell run` needs no window")))
}

pub fn open_game(out: &mut impl Write) -> Result<(), Failure> {
    let Err(why) = launch(None)? else {
        return Ok(());
    };
    writeln!(
        out,
        "The game cannot open: {why}. Here is a level as text; see `braincell --help` for more.\n"
    )?;
    let mut sim = Simulation::new(
        Origin::find(Path::new(TEXT_LEVEL))?.source()?.level()?,
        Recording::Off,
    );
    let mut footprints = Footprints::new(&sim);
    while !sim.is_over() {
        if io::stdout().is_terminal() {
            let mut frame = Vec::new();
            run::print_summary(&mut frame, &sim, Some(&footprints))?;
            out.write_all(&frame)?;
            out.flush()?;
            std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
            // Back to the top of the frame, and clear from there down.
            write!(
                out,
                "\x1b[{}F\x1b[J",
                frame.iter().filter(|&&byte| byte == b'\n').count()
            )?;
        }
        sim.tick();
        footprints.follow(&sim);
    }
    Ok(run::print_summary(out, &sim, Some(&footprints))?)
}

/// Runs the game until its window is closed. The inner error says why there can be no window.
#[cfg(feature = "window")]
fn launch(args: Option<Args>) -> Result<Result<(), String>, Failure> {
    use crate::game::{self, GameError};

    match game::run(args.map(launch_options).transpose()?) {
        Ok(()) => Ok(Ok(())),
        Err(GameError::NoWindow(why)) => Ok(Err(why)),
        Err(GameError::Failed(why)) => Err(Failure::bad_input(why)),
    }
}

#[cfg(feature = "window")]
fn launch_options(args: Args) -> Result<crate::game::LaunchOptions, Failure> {
    let origin = Origin::find(&args.level)?;
    let replay = match (&args.replay, &origin) {
        (Some(path), _) => Some(super::input::read_replay(path)?),
        (None, Origin::Shared(shared)) => shared
            .replay
            .as_ref()
            .map(crate::level::from_ron)
            .transpose()?,
        (None, _) => None,
    };
    Ok(crate::game::LaunchOptions {
        document: crate::game::Document::open(origin)?,
        replay,
        overlay: args.overlay,
        runs: false,
        tick: args.tick,
        screenshot: args.screenshot,
    })
}

#[cfg(not(feature = "window"))]
fn launch(_: Option<Args>) -> Result<Result<(), String>, Failure> {
    Ok(Err(
        "this program was built without the `window` feature".to_owned()
    ))
}
