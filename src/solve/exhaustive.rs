//! Tries every action on every tick, in order of score. Only this can show that a win is the best.
//!
//! It is Dijkstra's algorithm over states. Few levels are small enough: it gives up on the rest.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::estimate::hash;
use super::{Score, Solution, Solver, score};
use crate::grid::Tile;
use crate::level::{Level, Terrain};
use crate::sim::{Action, Order, Outcome, Recording, Simulation, Snapshot, UnitId};

/// Every subset of the prisoners can be given an order, so there must be few.
const MAX_PRISONERS: usize = 4;
/// It gives up rather than keep more states than this, counted in tiles of their maps.
const MAX_STORED_TILES: usize = 6_000_000;
/// What a state takes beside its map, in the same measure.
const STATE_OVERHEAD: usize = 400;

/// A state that has been reached, and how.
struct Node {
    snapshot: Snapshot,
    orders: Vec<Order>,
}

/// Choices that are still to be tried from a node. They all lead to the same least score.
struct Choices {
    node: Arc<Node>,
    kind: ChoiceKind,
    next: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ChoiceKind {
    /// Go or hold, for one prisoner. A group is several of these on one tick.
    Free,
    Tick,
    /// An order or a crate.
    Move,
}

pub struct ExhaustiveSearch {
    sim: Simulation,
    floor: Vec<Tile>,
    queue: BTreeMap<Score, VecDeque<Choices>>,
    /// The earliest tick on which each state has been reached.
    seen: FxHashMap<u64, u32>,
}

impl ExhaustiveSearch {
    pub fn new(level: &Arc<Level>) -> Self {
        let mut search = Self {
            sim: Simulation::new(level.clone(), Recording::Off),
            // A fence can be cut, and a hole is floor.
            floor: level.terrain.find(|cell| cell != Terrain::Wall).collect(),
            queue: BTreeMap::new(),
            seen: FxHashMap::default(),
        };
        search.add_state(Vec::new());
        search
    }

    /// Tries one choice. It breaks when it has finished or given up.
    pub fn step(&mut self, solver: &Solver) -> ControlFlow<()> {
        let level = self.sim.level();
        let stored_tiles = self.seen.len() * (level.size().count() + STATE_OVERHEAD);
        // A sandbox has further actions, which are not tried.
        if level.prisoners.len() > MAX_PRISONERS || level.sandbox || stored_tiles > MAX_STORED_TILES
        {
            return ControlFlow::Break(());
        }
        let best = solver.best_score();
        let first = self.queue.first_entry();
        let Some(mut first) = first.filter(|first| best.is_none_or(|best| *first.key() < best))
        else {
            solver.shared().has_tried_everything = true;
            return ControlFlow::Break(());
        };
        let Some(choices) = first.get_mut().front_mut() else {
            first.remove();
            return ControlFlow::Continue(());
        };

        let (node, kind, index) = (choices.node.clone(), choices.kind, choices.next);
        choices.next += 1;
        let action = match kind {
            ChoiceKind::Free => free_action(level, index),
            ChoiceKind::Move => move_action(level, &self.floor, index),
            ChoiceKind::Tick => None,
        };
        if action.is_none() {
            first.get_mut().pop_front();
        }
        self.sim.restore(&node.snapshot);
        let mut orders = node.orders.clone();
        if let Some(action) = action {
            if self.sim.act(&action).is_err() {
                return ControlFlow::Continue(());
            }
            let tick = self.sim.census().tick;
            orders.push(Order { tick, action });
        } else if kind == ChoiceKind::Tick && self.sim.outcome() == Outcome::Unfinished {
            self.sim.tick();
        }
        match score(&self.sim) {
            Some(score) => solver.shared().offer(Solution { score, orders }),
            None => self.add_state(orders),
        }
        ControlFlow::Continue(())
    }

    /// Queues the choices from the simulation's present state, unless it has been reached as cheaply.
    fn add_state(&mut self, orders: Vec<Order>) {
        let sim = &self.sim;
        let (level, census, spent) = (sim.level(), sim.census(), sim.spent());
        let holds = if level.holds.is_some() {
            spent.holds
        } else {
            0
        };
        let key = hash([
            sim.state_hash(),
            census.escaped.into(),
            spent.orders.into(),
            spent.crates.into(),
            holds.into(),
        ]);
        let is_known = self.seen.get(&key).is_some_and(|&tick| tick <= census.tick);
        if is_known || matches!(sim.outcome(), Outcome::Lost(_)) {
            return;
        }
        self.seen.insert(key, census.tick);

        let node = Arc::new(Node {
            snapshot: sim.snapshot(),
            orders,
        });
        let mut queue = |kind, moves, ticks| {
            let choices = Choices {
                node: node.clone(),
                kind,
                next: 0,
            };
            let same_score = self.queue.entry(Score { moves, ticks }).or_default();
            same_score.push_back(choices);
        };
        queue(ChoiceKind::Free, spent.moves(), census.tick);
        queue(ChoiceKind::Tick, spent.moves(), census.tick + 1);
        if level.orders != Some(spent.orders) || level.crates != Some(spent.crates) {
            queue(ChoiceKind::Move, spent.moves() + 1, census.tick);
        }
    }
}

/// The prisoners whose bits are set in `mask`.
fn subset(mask: usize) -> Vec<UnitId> {
    let members = (0..MAX_PRISONERS as u32).filter(|bit| mask >> bit & 1 == 1);
    members.map(UnitId).collect()
}

fn subset_count(level: &Level) -> usize {
    (1 << level.prisoners.len()) - 1
}

/// Go for each prisoner, and then hold for each subset, since one hold of a budget can stop several.
fn free_action(level: &Level, index: usize) -> Option<Action> {
    let Some(index) = index.checked_sub(level.prisoners.len()) else {
        let units = vec![UnitId(index as u32)];
        return Some(Action::Go { units });
    };
    let units = subset(index + 1);
    (index < subset_count(level)).then_some(Action::Hold { units })
}

/// For each tile in turn: a crate, and then both kinds of order for each subset.
fn move_action(level: &Level, floor: &[Tile], index: usize) -> Option<Action> {
    let orders_per_tile = if level.orders == Some(0) {
        0
    } else {
        2 * subset_count(level)
    };
    let to = *floor.get(index / (1 + orders_per_tile))?;
    let Some(order) = (index % (1 + orders_per_tile)).checked_sub(1) else {
        return Some(Action::Crate { at: to });
    };
    let units = subset(order / 2 + 1);
    Some(if order.is_multiple_of(2) {
        Action::Send { units, to }
    } else {
        Action::Via { units, to }
    })
}
