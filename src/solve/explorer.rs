//! Plays variations of the attempts in the archive, a tick at a time.
//!
//! It picks an attempt, replays it up to some tick, and from a snapshot there plays several
//! variations of the rest. So the archive holds only orders, and no states.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::actions::{ActionPicker, any};
use super::archive::{Feature, Sighting};
use super::estimate::{Estimator, hash};
use super::mutation::{Intent, Planned, delay, mutate};
use super::{Score, Solution, Solver, score};
use crate::grid::Tile;
use crate::level::{Dice, Level};
use crate::sim::{Action, Order, Outcome, Recording, Simulation, Snapshot, Status, UnitId};

const VARIATIONS_PER_BRANCH: u32 = 4;
/// A long replay is paid for by more variations.
const TICKS_PER_EXTRA_VARIATION: u32 = 16;
/// What an attempt shows in its last ticks before a loss is past saving, and is not kept.
const DOOMED_TICKS: u32 = 3;
const MAX_RELEASES: u32 = 8;
const MAX_TRACKED_UNITS: usize = 16;
const MAX_REMEMBERED_STATES: usize = 1 << 20;
/// With no budget and no win yet, an attempt still makes no more moves than this.
const MAX_MOVES: u32 = 64;

/// An attempt, and the tick from which it is varied.
#[derive(Default)]
struct Branch {
    orders: Arc<[Order]>,
    tick: u32,
    /// The state on that tick, once the replay has got there.
    snapshot: Option<Snapshot>,
    variations_left: u32,
    max_moves: u32,
    best: Option<Score>,
}

/// The variation that is being played.
struct Attempt {
    given: Vec<Order>,
    planned: Vec<Planned>,
    sightings: Vec<Sighting>,
    fewest_steps_left: u32,
    /// The latest tick with an action, or with fewer steps left than before.
    last_progress: u32,
    /// How long it may go without progress.
    patience: u32,
    /// How many ticks nobody has walked for, and how many it will wait so.
    still_for: u32,
    max_still: u32,
    /// How many more times it will set waiting prisoners going by itself.
    releases_left: u32,
}

pub struct Explorer {
    sim: Simulation,
    start: Snapshot,
    dice: Dice,
    picker: ActionPicker,
    estimator: Estimator,
    /// The units whose tiles are features.
    tracked: Vec<UnitId>,
    /// States from which an attempt has been played out with no choice left to make.
    played_out: FxHashSet<u64>,
    branch: Branch,
    attempt: Option<Attempt>,
}

impl Explorer {
    pub fn new(level: &Arc<Level>, seed: u64) -> Self {
        let sim = Simulation::new(level.clone(), Recording::Off);
        let picker = ActionPicker::new(&sim);
        let tracked = picker.individuals().chain(sim.guard_ids());
        let mut explorer = Self {
            start: sim.snapshot(),
            dice: Dice::new(seed),
            estimator: Estimator::new(&sim),
            tracked: tracked.take(MAX_TRACKED_UNITS).collect(),
            picker,
            played_out: FxHashSet::default(),
            branch: Branch::default(),
            attempt: None,
            sim,
        };
        // The first attempt gives no order, and is given all the time that it needs.
        explorer.attempt = Some(Attempt {
            patience: 20 * explorer.usual_patience(),
            ..explorer.new_attempt(Vec::new(), Vec::new())
        });
        explorer
    }

    pub fn step(&mut self, solver: &Solver) {
        if let Some(mut attempt) = self.attempt.take() {
            if self.play_tick(&mut attempt) {
                self.attempt = Some(attempt);
            } else {
                self.report(attempt, solver);
            }
        } else if self.branch.variations_left == 0 {
            self.pick_branch(solver);
        } else if self.branch.snapshot.is_none() && self.sim.census().tick < self.branch.tick {
            self.sim.tick();
        } else {
            self.start_variation();
        }
    }

    fn pick_branch(&mut self, solver: &Solver) {
        let dice = &mut self.dice;
        let mut shared = solver.shared();
        let best = shared.best.as_ref().map(|best| best.score);
        // Most of the effort goes into saving a move, and the rest into saving ticks.
        let max_moves = match best {
            Some(best) if dice.below(5) > 0 => best.moves.saturating_sub(1),
            Some(best) => best.moves,
            None => MAX_MOVES,
        };
        let varies_best = best.is_some_and(|best| {
            let tenths = if max_moves == best.moves { 6 } else { 1 };
            dice.below(10) < tenths
        });
        let (orders, reached) = match &shared.best {
            Some(best) if varies_best => (best.orders.as_slice().into(), best.score.ticks),
            _ => shared.archive.pick(max_moves, dice).unwrap_or_default(),
        };
        drop(shared);

        let earlier = &orders[..orders.partition_point(|order| order.tick <= reached)];
        let tick = match (dice.below(10), any(earlier, dice)) {
            (0..4, _) if !varies_best => reached,
            (4..6, _) if !varies_best => reached.saturating_sub(delay(dice)),
            (6..7, Some(order)) => order.tick.saturating_sub(dice.below(8) as u32),
            (7..8, _) => dice.below(reached as usize + 1) as u32,
            _ => 0,
        };
        self.sim.restore(&self.start);
        let before = earlier.iter().filter(|order| order.tick < tick);
        self.sim.set_orders(before.cloned());
        self.branch = Branch {
            orders,
            tick,
            snapshot: None,
            variations_left: VARIATIONS_PER_BRANCH + tick / TICKS_PER_EXTRA_VARIATION,
            max_moves,
            best,
        };
    }

    fn start_variation(&mut self) {
        let branch = &mut self.branch;
        branch.variations_left -= 1;
        match &branch.snapshot {
            Some(snapshot) => self.sim.restore(snapshot),
            None => branch.snapshot = Some(self.sim.snapshot()),
        }
        self.estimator.reset(&self.sim);
        let count_before = branch
            .orders
            .partition_point(|order| order.tick < branch.tick);
        let (before, after) = branch.orders.split_at(count_before);
        let planned = mutate(after, branch.tick, &mut self.dice);
        let before = before.to_vec();
        self.attempt = Some(self.new_attempt(before, planned));
    }

    fn new_attempt(&mut self, given: Vec<Order>, planned: Vec<Planned>) -> Attempt {
        let patience = match self.dice.below(20) {
            0 => 4 * self.usual_patience(),
            1..5 => self.usual_patience(),
            _ => self.usual_patience() / 2,
        };
        Attempt {
            given,
            planned,
            sightings: Vec::new(),
            fewest_steps_left: u32::MAX,
            last_progress: self.sim.census().tick,
            patience,
            still_for: 0,
            releases_left: MAX_RELEASES,
            max_still: self.random_wait(),
        }
    }

    fn usual_patience(&self) -> u32 {
        let size = self.sim.level().size();
        u32::from(size.width + size.height)
    }

    /// Waiting changes something only if a guard or a light is on the move.
    fn random_wait(&mut self) -> u32 {
        let level = self.sim.level();
        if level.guards.is_empty() && self.dice.below(8) > 0 {
            0
        } else {
            delay(&mut self.dice) - 1
        }
    }

    /// Returns whether the attempt goes on.
    fn play_tick(&mut self, attempt: &mut Attempt) -> bool {
        let now = self.sim.census().tick;
        let given_before = attempt.given.len();
        self.take_due_actions(attempt);
        if attempt.planned.is_empty() && self.sim.census().walking == 0 {
            attempt.still_for += 1;
            if attempt.still_for > attempt.max_still && !self.release_waiting(attempt) {
                return false;
            }
        } else {
            attempt.still_for = 0;
        }
        if attempt.given.len() > given_before {
            attempt.last_progress = now;
            if attempt.planned.is_empty() && self.is_repeat() {
                return false;
            }
        }

        self.sim.tick();
        if self.sim.outcome() != Outcome::Unfinished {
            return false;
        }
        self.observe(attempt);
        let least_score = Score {
            moves: self.sim.spent().moves(),
            ticks: now + 2,
        };
        if self.branch.best.is_some_and(|best| least_score > best) {
            return false;
        }
        !attempt.planned.is_empty()
            || now < attempt.last_progress + attempt.patience
            || self.release_waiting(attempt)
    }

    fn take_due_actions(&mut self, attempt: &mut Attempt) {
        let now = self.sim.census().tick;
        while let Some(index) = attempt.planned.iter().position(|next| next.tick <= now) {
            let may_spend = self.sim.spent().moves() < self.branch.max_moves;
            let intent = attempt.planned.remove(index).intent;
            let (sim, dice) = (&self.sim, &mut self.dice);
            let action = match &intent {
                Intent::Same(action) => Some(action.clone()),
                Intent::VariationOf(action) => self.picker.vary(action, sim, dice),
                Intent::Any => self.picker.action(sim, may_spend, dice),
            };
            let Some(action) = action else { continue };
            if let (Intent::Any, Action::Hold { units }) = (&intent, &action)
                && dice.below(3) > 0
            {
                let units = units.clone();
                attempt.planned.push(Planned {
                    tick: now + delay(dice),
                    intent: Intent::Same(Action::Go { units }),
                });
            }
            if may_spend || matches!(action, Action::Go { .. } | Action::Hold { .. }) {
                self.give(action, attempt);
            }
        }
    }

    fn give(&mut self, action: Action, attempt: &mut Attempt) {
        if self.sim.act(&action).is_ok() {
            let tick = self.sim.census().tick;
            attempt.given.push(Order { tick, action });
        }
    }

    /// Sets waiting prisoners going once nothing else is happening. Returns whether there were any.
    fn release_waiting(&mut self, attempt: &mut Attempt) -> bool {
        if self.sim.census().waiting == 0 || attempt.releases_left == 0 {
            return false;
        }
        attempt.releases_left -= 1;
        let is_waiting = |&id: &UnitId| {
            let unit = self.sim.unit(id);
            unit.is_some_and(|unit| unit.status() == Status::Waiting)
        };
        let mut units: Vec<_> = self.sim.prisoner_ids().filter(is_waiting).collect();
        // One who was sent somewhere is usually there for the sake of the others, and goes last.
        let has_walked = |id: &UnitId| self.sim.entries()[id.index()].walked.steps() > 0;
        if !units.iter().all(has_walked) && self.dice.below(5) > 0 {
            units.retain(|id| !has_walked(id));
        } else if units.len() > 1 && self.dice.below(4) == 0 {
            units.remove(self.dice.below(units.len()));
        }
        self.give(Action::Go { units }, attempt);
        attempt.still_for = 0;
        attempt.max_still = self.random_wait();
        attempt.last_progress = self.sim.census().tick;
        true
    }

    /// Whether this very state has been played out before, and the same would come of it again.
    fn is_repeat(&mut self) -> bool {
        let (census, spent) = (self.sim.census(), self.sim.spent());
        if census.waiting > 0 {
            return false;
        }
        if self.played_out.len() >= MAX_REMEMBERED_STATES {
            self.played_out.clear();
        }
        !self.played_out.insert(hash([
            self.sim.state_hash(),
            census.tick.into(),
            census.escaped.into(),
            spent.moves().into(),
        ]))
    }

    fn observe(&mut self, attempt: &mut Attempt) {
        let sim = &self.sim;
        let tick = sim.census().tick;
        self.estimator.follow(sim);
        let steps_left = self.estimator.steps_left(sim);
        // A jostling crowd keeps gaining a step here and there, which is no progress.
        if steps_left + sim.census().walking / 2 < attempt.fewest_steps_left {
            attempt.fewest_steps_left = steps_left;
            attempt.last_progress = tick;
        }
        let situation = self.estimator.situation(sim);
        let moves = sim.spent().moves();
        let mut see = |unit, tile| {
            attempt.sightings.push(Sighting {
                feature: Feature {
                    situation,
                    unit,
                    tile,
                },
                moves,
                steps_left,
                tick,
            });
        };
        let tile_of = sim.tiles();
        let entries = sim.entries();
        let is_present = |id: &UnitId| entries[id.index()].left.is_none();
        for id in self.tracked.iter().copied().filter(is_present) {
            see(id.0, tile_of(id));
        }
        // A crowd is followed by its centre.
        if entries.len() > self.tracked.len() {
            let [mut x, mut y] = [0; 2];
            for tile in sim.prisoner_ids().filter(is_present).map(&tile_of) {
                x += tile.x as u32;
                y += tile.y as u32;
            }
            let count = sim.census().present().max(1);
            see(u32::MAX, Tile::new((x / count) as i16, (y / count) as i16));
        }
    }

    fn report(&mut self, mut attempt: Attempt, solver: &Solver) {
        if let Outcome::Lost(_) = self.sim.outcome() {
            let end = self.sim.census().tick;
            let sightings = &mut attempt.sightings;
            sightings.retain(|sighting| sighting.tick + DOOMED_TICKS < end);
        }
        let mut shared = solver.shared();
        shared.attempts += 1;
        let orders = attempt.given;
        let sightings = &attempt.sightings;
        shared.archive.record(&orders.as_slice().into(), sightings);
        if let Some(score) = score(&self.sim) {
            shared.offer(Solution { score, orders });
        }
    }
}
