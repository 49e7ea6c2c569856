//! A run that can be wound back and forth, in bounded memory.

use std::sync::Arc;

use super::{Action, Order, Recording, Refusal, Simulation};
use crate::level::Level;

/// Checkpoints together take about this much memory at most.
const MEMORY_BUDGET: usize = 256 << 20;
const MAX_CHECKPOINTS: usize = 64;
/// Generous guesses at what one checkpoint takes.
const BYTES_A_UNIT: usize = 320;
const BYTES_A_TILE: usize = 14;

/// A simulation, the orders that it was given, and copies of it from along the way.
///
/// Any tick is reached by running on from the latest copy before it. When the copies fill their
/// budget, every other one is dropped, and they are taken half as often.
pub struct Timeline {
    now: Simulation,
    recording: Recording,
    /// In order of tick. The first `given` are in the past.
    orders: Vec<Order>,
    given: usize,
    /// Each is from just after its tick, before any order stamped with that tick.
    checkpoints: Vec<Simulation>,
    spacing: u32,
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
            spacing: 16,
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
        self.checkpoints
            .retain(|checkpoint| checkpoint.census().tick <= self.furthest);
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.now.tick();
        let tick = self.now.census().tick;
        self.given = self.orders.partition_point(|order| order.tick < tick);
        self.furthest = self.furthest.max(tick);
        let level = self.now.level();
        let bytes = (level.prisoners.len() + level.guards.len()) * BYTES_A_UNIT
            + level.size().count() * BYTES_A_TILE;
        let room = (MEMORY_BUDGET / bytes).min(MAX_CHECKPOINTS);
        let is_new = self
            .checkpoints
            .last()
            .is_none_or(|last| last.census().tick < tick);
        if room > 0 && is_new && tick.is_multiple_of(self.spacing) {
            if self.checkpoints.len() >= room {
                self.spacing = self.spacing.saturating_mul(2);
                self.checkpoints
                    .retain(|checkpoint| checkpoint.census().tick.is_multiple_of(self.spacing));
            }
            if tick.is_multiple_of(self.spacing) {
                self.checkpoints.push(self.now.clone());
            }
        }
    }

    /// Goes to the nearest known state at or before `tick`; [`tick`](Self::tick) does the rest.
    /// Orders stamped with that state's own tick have not been given.
    pub fn jump_towards(&mut self, tick: u32) {
        let checkpoint = self
            .checkpoints
            .iter()
            .rfind(|checkpoint| checkpoint.census().tick <= tick);
        let (now, start) = (
            self.now.census().tick,
            checkpoint.map_or(0, |checkpoint| checkpoint.census().tick),
        );
        let has_acted = self
            .past_orders()
            .last()
            .is_some_and(|order| order.tick == tick);
        if (start..=tick).contains(&now) && !has_acted {
            return;
        }
        self.now = checkpoint
            .cloned()
            .unwrap_or_else(|| Simulation::new(self.now.level().clone(), self.recording));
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
