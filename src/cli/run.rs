//! `braincell run`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, one_of, progress};
use crate::brain::Brain;
use crate::draw::overlay::Layers;
use crate::draw::picture::{Painter, write_png};
use crate::draw::{Footprints, gif};
use crate::level::{Level, from_ron};
use crate::report::summary;
use crate::sim::{Mismatch, Recording, Replay, Simulation};
use crate::storage::Origin;
use crate::storage::files::write_atomically;

pub const DEFAULT_TICKS: u32 = 100_000;
const PICTURE_SIDE: u32 = 2048;

/// Run a level without a window, until nothing more can come of it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell run u-trap --brain Veteran --picture trap.png\n  braincell run yard --json --trace steps.jsonl"
)]
pub struct Args {
    /// A file, or the name of a built-in level
    level: PathBuf,
    /// Give every prisoner this brain
    #[arg(long, value_name = "B", value_parser = one_of::<Brain>(), ignore_case = true)]
    brain: Option<Brain>,
    /// Draw the crowds from this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this many ticks [default: 100000, or the length of the replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Give the orders in this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write where everyone is, one line of JSON a tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the end of the run, with all its trails
    #[arg(long, value_name = "PNG")]
    picture: Option<PathBuf>,
    /// Draw the run as an animation
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    check_outputs(args)?;
    let replay: Option<Replay> = args
        .replay
        .as_deref()
        .map(|path| from_ron(&crate::storage::files::read(path)?))
        .transpose()?;
    let (level, same_level) = load(args, replay.as_ref())?;
    let start = |recording| {
        let mut sim = Simulation::new(level.clone(), recording);
        sim.set_orders(replay.iter().flat_map(|replay| replay.orders.clone()));
        sim
    };
    let mut sim = start(Recording::Off);
    let prints_map = !args.json && summary::fits_terminal(&sim);
    let mut footprints = (prints_map || args.picture.is_some()).then(|| Footprints::new(&sim));
    let trace_path = args.trace.as_deref().unwrap_or(Path::new(""));
    let in_trace = |error| Failure::cannot_write(trace_path, error);
    let mut trace = args
        .trace
        .as_deref()
        .map(File::create)
        .transpose()
        .map_err(in_trace)?
        .map(BufWriter::new);
    let mut each_tick = |sim: &Simulation| {
        footprints
            .iter_mut()
            .for_each(|footprints| footprints.follow(sim));
        trace
            .as_mut()
            .map_or(Ok(()), |trace| summary::write_trace_line(trace, sim))
    };

    progress::catch_interrupts();
    let last = args
        .ticks
        .unwrap_or(replay.as_ref().map_or(DEFAULT_TICKS, |replay| replay.ticks));
    // A player may have let the clock run on with everyone idle, so a replay runs to its own end.
    let is_done = |sim: &Simulation| {
        replay.as_ref().map_or(sim.is_over(), |replay| {
            sim.has_ended() || sim.census().tick >= replay.ticks
        })
    };
    each_tick(&sim)
        .and_then(|()| progress::drive("Running", &mut sim, last, is_done, each_tick))
        .map_err(in_trace)?;
    trace
        .as_mut()
        .map_or(Ok(()), Write::flush)
        .map_err(in_trace)?;
    let same_end = replay
        .as_ref()
        .filter(|_| is_done(&sim))
        .map_or(Ok(()), |replay| replay.check_end(&mut sim));

    if !progress::is_interrupted() {
        draw(args, &sim, footprints.as_ref(), || {
            start(Recording::Reasons)
        })?;
    }
    let printed = if args.json {
        summary::write_json(out, &sim)
    } else {
        print_summary(out, &sim, footprints.as_ref().filter(|_| prints_map))
    };
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    same_level
        .and(same_end)
        .map_err(|mismatch| Failure::Replay(mismatch.to_string()))?;
    Ok(printed?)
}

/// The level, and whether it is the one that `replay` was made on. The text is dropped before the run.
fn load(
    args: &Args,
    replay: Option<&Replay>,
) -> Result<(Arc<Level>, Result<(), Mismatch>), Failure> {
    let source = Origin::find(&args.level)?.source()?;
    let mut draft = source.draft()?;
    draft.seed = args.seed.unwrap_or(draft.seed);
    if let Some(brain) = args.brain {
        draft.set_brain(brain);
    }
    Ok((
        Arc::new(source.build(&draft)?),
        replay.map_or(Ok(()), |replay| replay.check_level(&draft)),
    ))
}

/// Finds a slip in an output's path before the run, not after it.
fn check_outputs(args: &Args) -> Result<(), Failure> {
    let inputs: Vec<_> = [Some(&args.level), args.replay.as_ref()]
        .into_iter()
        .flatten()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    for path in [&args.trace, &args.picture, &args.gif]
        .into_iter()
        .flatten()
    {
        if path.is_file() && path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
            return Err(Failure::bad_input(format!(
                "{} is an input of this run, and would be overwritten",
                path.display()
            )));
        } else if let Some(folder) = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            return Err(Failure::bad_input(format!(
                "cannot write {}: there is no folder {}",
                path.display(),
                folder.display()
            )));
        }
    }
    Ok(())
}

fn draw(
    args: &Args,
    sim: &Simulation,
    footprints: Option<&Footprints>,
    restart: impl Fn() -> Simulation,
) -> Result<(), Failure> {
    if let Some(path) = &args.picture {
        let picture = Painter::new(PICTURE_SIDE).paint(sim, 1.0, Layers::PLAIN, footprints);
        write_atomically(path, |file| write_png(file, &picture))
            .map_err(|error| Failure::cannot_write(path, error))?;
    }
    if let Some(path) = &args.gif {
        // The pace of the animation depends on the length of the run, so it is drawn from a second one.
        let last = sim.census().tick;
        let bar = progress::bar("Drawing", last.into());
        let on_frame = |tick: u32| {
            bar.set_position(tick.into());
            if progress::is_interrupted() {
                Err(io::Error::other("interrupted"))
            } else {
                Ok(())
            }
        };
        write_atomically(path, |file| gif::write(file, restart(), last, on_frame))
            .map_err(|error| Failure::cannot_write(path, error))?;
    }
    Ok(())
}

pub fn print_summary(
    out: &mut impl Write,
    sim: &Simulation,
    footprints: Option<&Footprints>,
) -> io::Result<()> {
    if !sim.level().name.is_empty() {
        writeln!(out, "{}\n", sim.level().name)?;
    }
    if let Some(footprints) = footprints {
        writeln!(out, "{}\n", summary::text_map(sim, footprints))?;
    }
    writeln!(out, "{}", summary::summary(sim))
}
