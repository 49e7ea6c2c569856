//! A run that can be wound back and forth, in bounded memory.

use std::sync::Arc;

use super::{Action, Order, Recording, Refusal, Simulation, Snapshot};
use crate::level::Level;

/// Checkpoints together take about this much memory at most, unless that would be too few of them.
const MEMORY_BUDGET: usize = 256 << 20;
const MIN_CHECKPOINTS: usize = 4;
const MAX_CHECKPOINTS: usize = 64;
/// Generous guesses at what one checkpoint takes.
const BYTES_A_UNIT: usize = 256;
const BYTES_A_TILE: usize = 14;
/// Checkpoints are at most this many ticks apart...
const MAX_SPACING: usize = 16;
/// ...and closer in a crowd, so that stepping back runs no more than this many units' ticks again.
const UNIT_TICKS_APART: usize = 4_000_000;

/// A simulation, the orders that it was given, and snapshots of it from along the way.
///
/// Any tick is reached by running on from the latest snapshot before it. When they fill their
/// budget they are thinned, so that they lie close together near the present and far apart elsewhere.
pub struct Timeline {
    now: Simulation,
    recording: Recording,
    /// In order of tick. The first `given` are in the past.
    orders: Vec<Order>,
    given: usize,
    /// In order of tick. Each is from just after its tick, before any order stamped with that tick.
    checkpoints: Vec<(u32, Snapshot)>,
    furthest: u32,
}

impl Timeline {
    /// The level at tick 0, with `orders` to come.
    pub fn new(level: Arc<Level>, recording: Recording, mut orders: Vec<Order>) -> Self {
        orders.sort_by_key(|order| order.tick);
        let mut now = Simulation::new(level, recording);
        now.set_orders(orders.clone());
        Self {
            now,
            recording,
            orders,
            given: 0,
            checkpoints: Vec::new(),

            furthest: 0,
        }
    }

    /// The present.
    pub fn now(&self) -> &Simulation {
        &self.now
    }

    /// The latest tick that this history has got to.
    pub fn furthest(&self) -> u32 {
        self.furthest
    }

    /// Every order, past and to come.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// The orders that have led to the present.
    pub fn past_orders(&self) -> &[Order] {
        &self.orders[..self.given]
    }

    /// Takes an action now. Whatever had been done later is forgotten.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.now.act(&action)?;
        self.forget_later_orders();
        self.forget_later_ticks();
        self.orders.push(Order {
            tick: self.now.census().tick,
            action,
        });
        self.given += 1;
        Ok(())
    }

    /// Drops the orders that are still to come, so that the player can play on afresh.
    pub fn forget_later_orders(&mut self) {
        if self.given < self.orders.len() {
            self.orders.truncate(self.given);
            self.now.set_orders([]);
            self.forget_later_ticks();
        }
    }

    fn forget_later_ticks(&mut self) {
        self.furthest = self.now.census().tick;
        self.checkpoints.retain(|&(tick, _)| tick <= self.furthest);
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.now.tick();
        let tick = self.now.census().tick;
        self.given = self.orders.partition_point(|order| order.tick < tick);
        self.furthest = self.furthest.max(tick);
        let units = self.now.level().unit_count().max(1);
        let spacing = (UNIT_TICKS_APART / units).clamp(1, MAX_SPACING) as u32;
        if tick.is_multiple_of(spacing) && !self.checkpoints.iter().any(|&(saved, _)| saved == tick)
        {
            let bytes = units * BYTES_A_UNIT + self.now.level().size().count() * BYTES_A_TILE;
            if self.checkpoints.len()
                >= (MEMORY_BUDGET / bytes).clamp(MIN_CHECKPOINTS, MAX_CHECKPOINTS)
            {
                self.drop_a_checkpoint(tick);
            }
            let place = self.checkpoints.partition_point(|&(saved, _)| saved < tick);
            self.checkpoints.insert(place, (tick, self.now.snapshot()));
        }
    }

    /// Drops the checkpoint that leaves the smallest gap for its distance from `now`.
    fn drop_a_checkpoint(&mut self, now: u32) {
        let tick_at = |place: usize| self.checkpoints.get(place).map(|&(tick, _)| tick);
        let loss = |place: usize| {
            let before = place.checked_sub(1).and_then(tick_at).unwrap_or(0);
            let after = tick_at(place + 1).unwrap_or(self.furthest);
            let distance = self.checkpoints[place].0.abs_diff(now);
            (u64::from(after - before) << 16) / u64::from(distance).max(1)
        };
        if let Some(place) = (0..self.checkpoints.len()).min_by_key(|&place| loss(place)) {
            self.checkpoints.remove(place);
        }
    }

    /// Goes to the nearest known state at or before `tick`; [`tick`](Self::tick) does the rest.
    /// Orders stamped with that state's own tick have not been given.
    pub fn jump_towards(&mut self, tick: u32) {
        let checkpoint = self.checkpoints.iter().rfind(|&&(saved, _)| saved <= tick);
        let start = checkpoint.map_or(0, |&(saved, _)| saved);
        let has_acted = self
            .past_orders()
            .last()
            .is_some_and(|order| order.tick == tick);
        if (start..=tick).contains(&self.now.census().tick) && !has_acted {
            return;
        }
        match checkpoint {
            Some((_, snapshot)) => self.now.restore(snapshot),
            None => self.now = Simulation::new(self.now.level().clone(), self.recording),
        }
        self.given = self.orders.partition_point(|order| order.tick < start);
        self.now
            .set_orders(self.orders[self.given..].iter().cloned());
    }

    /// Goes to `tick`, as it was before any order stamped with it.
    pub fn seek(&mut self, tick: u32) {
        self.jump_towards(tick);
        while self.now.census().tick < tick {
            self.tick();
        }
    }

    /// How much is being kept.
    pub fn recording(&self) -> Recording {
        self.recording
    }
}
