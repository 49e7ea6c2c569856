//! Looks for the win with the fewest moves, then the fewest ticks, by playing the level.
//!
//! It knows the rules only through [`Simulation`], and has no thread or clock of its own. A caller
//! makes a [`Worker`] for each thread that it can spare, and gives each a few ticks at a time.
//!
//! ```
//! use braincell::level::Source;
//! use braincell::solve::Solver;
//!
//! let text = r#"Level(map: ["...E"], prisoners: [(at: (0, 0), waits: true)])"#;
//! let solver = Solver::new(Source::new("hall", text).level()?)?;
//! let mut worker = solver.worker(0);
//! while !solver.has_tried_everything() {
//!     worker.work(100);
//! }
//! let win = solver.solution().unwrap();
//! assert_eq!((win.score.moves, win.score.ticks), (0, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod archive;
mod estimate;
mod exhaustive;
mod explorer;
mod mutation;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::level::{Draft, Level};
use crate::sim::{Order, Recording, Replay, Simulation};
use archive::Archive;
use exhaustive::ExhaustiveSearch;
use explorer::Explorer;

/// The solver takes no level with more prisoners and guards than this.
pub const MAX_UNITS: usize = 1000;
/// The solver takes no map with more tiles than this.
pub const MAX_TILES: usize = 256 * 256;

/// Why a level is not searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Unsearchable {
    #[error("this level is too big for the solver: it has {0} units, and the limit is {MAX_UNITS}")]
    TooManyUnits(usize),
    #[error("this level is too big for the solver: it has {0} tiles, and the limit is {MAX_TILES}")]
    TooManyTiles(usize),
    #[error("an endless level cannot be won")]
    Endless,
}

/// How good a win is. Less is better, and moves count first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// Orders and crates together, as par counts them.
    pub moves: u32,
    /// The tick on which enough had escaped.
    pub ticks: u32,
}

/// A way to win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Solution {
    pub score: Score,
    pub orders: Vec<Order>,
}

impl Solution {
    /// The win as a replay of `level`, which was built from `draft`.
    pub fn to_replay(&self, draft: &Draft, level: &Arc<Level>) -> Replay {
        let sim = play(level, &self.orders, self.score.ticks);
        Replay::record(draft, &self.orders, &sim)
    }
}

/// One search of one level. Its clones and its workers share all that has been found.
#[derive(Clone)]
pub struct Solver {
    level: Arc<Level>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    archive: Archive,
    best: Option<Solution>,
    attempts: u64,
    has_workers: bool,
    has_tried_everything: bool,
}

impl Shared {
    /// Keeps `win` unless the best is better. A tie replaces it, so that the search can drift.
    fn offer(&mut self, win: Solution) {
        let rank = |win: &Solution| (win.score, win.orders.len());
        if self
            .best
            .as_ref()
            .is_none_or(|best| rank(&win) <= rank(best))
        {
            self.best = Some(win);
        }
    }
}

impl Solver {
    /// A search that has not begun.
    pub fn new(level: impl Into<Arc<Level>>) -> Result<Self, Unsearchable> {
        let level: Arc<Level> = level.into();
        let units = level.prisoners.len() + level.guards.len();
        if level.endless {
            return Err(Unsearchable::Endless);
        }
        if units > MAX_UNITS {
            return Err(Unsearchable::TooManyUnits(units));
        }
        if level.size().count() > MAX_TILES {
            return Err(Unsearchable::TooManyTiles(level.size().count()));
        }
        Ok(Self {
            level,
            shared: Arc::default(),
        })
    }

    /// Each worker needs a seed of its own. A lone worker with the same seed always does the same.
    pub fn worker(&self, seed: u64) -> Worker {
        let is_first = !std::mem::replace(&mut self.shared().has_workers, true);
        Worker {
            solver: self.clone(),
            explorer: Explorer::new(&self.level, seed),
            exhaustive: is_first.then(|| ExhaustiveSearch::new(&self.level)),
            ticks: 0,
        }
    }

    /// The score of the best win so far. This is cheap enough to ask on every frame.
    pub fn best_score(&self) -> Option<Score> {
        self.shared().best.as_ref().map(|best| best.score)
    }

    /// How many attempts have been played.
    pub fn attempts(&self) -> u64 {
        self.shared().attempts
    }

    /// Whether no better win exists; with none found, whether the level cannot be won at all.
    pub fn has_tried_everything(&self) -> bool {
        self.shared().has_tried_everything
    }

    /// The best win so far, without any needless action, and replayed from the start in a new simulation.
    pub fn solution(&self) -> Option<Solution> {
        let found = self.shared().best.clone()?;
        let mut best = self.replay(found.orders, found.score.ticks)?;
        for index in (0..best.orders.len()).rev() {
            let mut fewer = best.orders.clone();
            if index < fewer.len() {
                fewer.remove(index);
            }
            if let Some(win) = self.replay(fewer, best.score.ticks) {
                best = win;
            }
        }
        Some(best)
    }

    /// The win, if `orders` bring one by tick `last`.
    fn replay(&self, mut orders: Vec<Order>, last: u32) -> Option<Solution> {
        let score = score(&play(&self.level, &orders, last))?;
        orders.retain(|order| order.tick < score.ticks);
        Some(Solution { score, orders })
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays `orders` until the level is won, or until tick `last`.
fn play(level: &Arc<Level>, orders: &[Order], last: u32) -> Simulation {
    let mut sim = Simulation::new(level.clone(), Recording::Off);
    sim.set_orders(orders.iter().cloned());
    while sim.census().won_at.is_none() && sim.census().tick < last {
        sim.tick();
    }
    sim
}

/// The score of `replay` on `level`, if it wins there.
pub fn score_of_replay(level: &Arc<Level>, replay: &Replay) -> Option<Score> {
    score(&play(level, &replay.orders, replay.ticks))
}

/// The score of a run that has been won.
fn score(sim: &Simulation) -> Option<Score> {
    Some(Score {
        moves: sim.spent().moves(),
        ticks: sim.census().won_at?,
    })
}

/// One thread's share of a search.
pub struct Worker {
    solver: Solver,
    explorer: Explorer,
    /// Only the first worker has this, and only until the level proves too large for it.
    exhaustive: Option<ExhaustiveSearch>,
    ticks: u64,
}

impl Worker {
    /// One step in this many goes to the exhaustive search.
    const EXHAUSTIVE_SHARE: u64 = 6;

    /// Goes on for about as long as `ticks` ticks of the level take.
    pub fn work(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.ticks += 1;
            match &mut self.exhaustive {
                Some(search) if self.ticks.is_multiple_of(Self::EXHAUSTIVE_SHARE) => {
                    if search.step(&self.solver).is_break() {
                        self.exhaustive = None;
                    }
                }
                _ => self.explorer.step(&self.solver),
            }
        }
    }
}
