//! Progress bars, and stopping cleanly on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::sim::Simulation;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only sets a flag, for the work to stop at a tidy place. A second ends the program.
pub fn catch_interrupts() {
    // It fails only if it is already in place.
    _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar that shows only on a terminal, and goes away when dropped.
pub fn bar(what: impl Into<String>, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {percent}% {msg} ({elapsed})")
        .expect("the template is sound");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_prefix(what.into())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Ticks until `is_done` or Ctrl-C, calling `each_tick` after every one.
pub fn drive<E>(
    what: impl Into<String>,
    sim: &mut Simulation,
    last: u32,
    is_done: impl Fn(&Simulation) -> bool,
    mut each_tick: impl FnMut(&Simulation) -> Result<(), E>,
) -> Result<(), E> {
    const SCALE: u64 = 1000;
    let (bar, prisoners) = (bar(what, SCALE), sim.level().prisoners.len().max(1) as u64);
    while sim.census().tick < last && !is_done(sim) && !is_interrupted() {
        sim.tick();
        each_tick(sim)?;
        if !bar.is_hidden() {
            let census = sim.census();
            let settled = prisoners.saturating_sub(census.walking.into());
            bar.set_position(
                (settled * SCALE / prisoners).max(u64::from(census.tick) * SCALE / u64::from(last)),
            );
            bar.set_message(format!("tick {}", census.tick));
        }
    }
    Ok(())
}
