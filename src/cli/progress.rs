//! Progress bars, and stopping cleanly on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Failure, terminal};
use crate::sim::Simulation;
use crate::storage::files;

/// How long after Ctrl-C the work has to notice it.
const TIME_TO_NOTICE: Duration = Duration::from_millis(400);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static NOTICED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C lets the work stop by itself and print what it has. If the work is inside a
/// long load, tick or plan and does not notice in time, or on a second Ctrl-C, the program ends.
pub fn catch_interrupts() {
    // This fails only if the handler is already set. The handler has a thread of its own.
    _ = ctrlc::set_handler(|| {
        let is_first = !INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_first {
            std::thread::sleep(TIME_TO_NOTICE);
            if NOTICED.load(Ordering::Relaxed) {
                return;
            }
        }
        files::remove_unfinished();
        terminal::print_error(Failure::Interrupted);
        std::process::exit(Failure::Interrupted.status().into());
    });
}

/// Whether Ctrl-C has been pressed. A caller that is told so must stop soon.
pub fn is_interrupted() -> bool {
    let is_interrupted = INTERRUPTED.load(Ordering::Relaxed);
    if is_interrupted {
        NOTICED.store(true, Ordering::Relaxed);
    }
    is_interrupted
}

/// A bar that shows only on a terminal, and goes away when dropped.
pub fn bar(what: impl Into<String>, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {percent}% {msg} ({elapsed})")
        .expect("the template is valid");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_prefix(terminal::printable(&what.into()).into_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Ticks until tick `last`, `is_done` or Ctrl-C, calling `each_tick` after every one.
pub fn drive<E>(
    what: impl Into<String>,
    sim: &mut Simulation,
    last: u32,
    is_done: impl Fn(&Simulation) -> bool,
    mut each_tick: impl FnMut(&Simulation) -> Result<(), E>,
) -> Result<(), E> {
    const FULL: u64 = 1000;
    let bar = bar(what, FULL);
    let prisoners = sim.level().prisoners.len().max(1) as u64;
    while sim.census().tick < last && !is_done(sim) && !is_interrupted() {
        sim.tick();
        each_tick(sim)?;
        if !bar.is_hidden() {
            let census = sim.census();
            let stopped = prisoners.saturating_sub(census.walking.into());
            let by_prisoners = FULL * stopped / prisoners;
            let by_ticks = FULL * u64::from(census.tick) / u64::from(last);
            bar.set_position(by_prisoners.max(by_ticks));
            bar.set_message(format!("tick {}", census.tick));
        }
    }
    Ok(())
}
