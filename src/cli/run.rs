//! `braincell run`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::{self, LoadedLevel};
use super::{Failure, one_of, output, progress};
use crate::brain::Brain;
use crate::draw::overlay::Layers;
use crate::draw::picture::{Painter, write_png};
use crate::draw::{Footprints, gif};
use crate::level::Level;
use crate::report::summary;
use crate::sim::{Mismatch, Recording, Replay, Simulation};
use crate::storage::Origin;

pub const DEFAULT_TICKS: u32 = 100_000;
const PICTURE_SIDE: u32 = 2048;

/// Run a level without a window, until nothing more can come of it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell run u-trap --brain Veteran --picture trap.png\n  braincell run yard --json --trace steps.jsonl"
)]
pub struct Args {
    /// A file, the name of a built-in level, or a share code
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
    /// Give the orders in this replay: a file, or a share code that holds one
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
    output::check_outputs(&[
        ("--trace", args.trace.as_deref()),
        ("--picture", args.picture.as_deref()),
        ("--gif", args.gif.as_deref()),
    ])?;
    let replay = args.replay.as_deref().map(input::read_replay).transpose()?;
    let (level, mut mismatch) = load(args, replay.as_ref())?;
    let start = |recording| {
        let mut sim = Simulation::new(level.clone(), recording);
        if let Some(replay) = &replay {
            sim.set_orders(replay.orders.clone());
        }
        sim
    };
    let is_done = |sim: &Simulation| match &replay {
        Some(replay) => replay.is_played_out(sim),
        None => sim.is_over(),
    };
    let default_ticks = replay.as_ref().map_or(DEFAULT_TICKS, |replay| replay.ticks);
    let last = args.ticks.unwrap_or(default_ticks);

    let mut sim = start(Recording::Off);
    let prints_map = !args.json && summary::fits_terminal(&sim);
    let mut footprints = (prints_map || args.picture.is_some()).then(|| Footprints::new(&sim));
    let mut trace = args.trace.as_deref().map(Trace::create).transpose()?;
    let mut each_tick = |sim: &Simulation| {
        if let Some(footprints) = &mut footprints {
            footprints.follow(sim);
        }
        trace.as_mut().map_or(Ok(()), |trace| trace.add(sim))
    };
    progress::catch_interrupts();
    each_tick(&sim)?;
    progress::drive("Running", &mut sim, last, is_done, each_tick)?;
    if let Some(trace) = trace {
        trace.finish()?;
    }
    if let Some(replay) = &replay
        && is_done(&sim)
    {
        mismatch = mismatch.or(replay.check_end(&mut sim).err());
    }

    if let Some(path) = &args.picture
        && !progress::is_interrupted()
    {
        let mut painter = Painter::new(PICTURE_SIDE);
        let picture = painter.paint(&sim, 1.0, Layers::PLAIN, footprints.as_ref());
        output::write_file(path, |file| write_png(file, &picture))?;
    }
    if let Some(path) = &args.gif
        && !progress::is_interrupted()
    {
        // The pace of the animation depends on the length of the run, so it is drawn from a second one.
        write_gif(path, start(Recording::Reasons), sim.census().tick)?;
    }
    let printed = if args.json {
        summary::write_json(out, &sim)
    } else if prints_map {
        print_summary(out, &sim, footprints.as_ref())
    } else {
        print_summary(out, &sim, None)
    };
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    match mismatch {
        Some(mismatch) => Err(Failure::Replay(mismatch.to_string())),
        None => Ok(printed?),
    }
}

/// Reads the level and prints its warnings. There is a mismatch if `replay` was made on another.
fn load(args: &Args, replay: Option<&Replay>) -> Result<(Arc<Level>, Option<Mismatch>), Failure> {
    let loaded = LoadedLevel::read_changed(&Origin::find(&args.level)?, |draft| {
        if let Some(seed) = args.seed {
            draft.seed = seed;
        }
        if let Some(brain) = args.brain {
            draft.set_brain(brain);
        }
    })?;
    loaded.print_warnings();
    let mismatch = replay.and_then(|replay| replay.check_level(&loaded.draft).err());
    Ok((Arc::new(loaded.level), mismatch))
}

/// The file for `--trace`. It is given whole lines, so that an exit on Ctrl-C leaves no half line.
struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<File>,
    line: Vec<u8>,
}

impl<'a> Trace<'a> {
    fn create(path: &'a Path) -> Result<Self, Failure> {
        let file = File::create(path).map_err(|error| Failure::cannot_write(path, error))?;
        Ok(Self {
            path,
            file: BufWriter::new(file),
            line: Vec::new(),
        })
    }

    fn add(&mut self, sim: &Simulation) -> Result<(), Failure> {
        self.line.clear();
        summary::write_trace_line(&mut self.line, sim)
            .and_then(|()| self.file.write_all(&self.line))
            .map_err(|error| Failure::cannot_write(self.path, error))
    }

    fn finish(mut self) -> Result<(), Failure> {
        let flushed = self.file.flush();
        flushed.map_err(|error| Failure::cannot_write(self.path, error))
    }
}

fn write_gif(path: &Path, sim: Simulation, last: u32) -> Result<(), Failure> {
    let bar = progress::bar("Drawing", last.into());
    let on_frame = |tick: u32| {
        bar.set_position(tick.into());
        if progress::is_interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        Ok(())
    };
    output::write_file(path, |file| gif::write(file, sim, last, on_frame))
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
