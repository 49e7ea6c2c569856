//! A world with its schedule: making one, copying one, and advancing it.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use super::ending::{Ending, Quiet};
use super::map::CurrentLevel;
use super::orders::{self, Action, Order, Refusal};
use super::rewind::{Rewinder, Snapshot};
use super::schedule::{Opening, SimStartup, SimTick};
use super::{PLUGINS, Recording, census, record};
use crate::level::{Level, TICKS_PER_SECOND};

const COMPLETE: &str = "a simulation has all its resources";

/// One run of a level.
///
/// ```
/// use braincell::level::Source;
/// use braincell::sim::{Outcome, Recording, Simulation};
///
/// let level = Source::new("yard", r#"Level(map: ["P.#.E", "....."])"#).level()?;
/// let mut sim = Simulation::new(level, Recording::Off);
/// sim.run_until(100);
/// assert_eq!((sim.outcome(), sim.census().tick), (Outcome::Won, 4));
/// # Ok::<(), braincell::level::Diagnostics>(())
/// ```
pub struct Simulation {
    pub(super) world: World,
    schedule: Schedule,
    rewinder: Rewinder,
    pending: VecDeque<Order>,
}

impl Simulation {
    /// The level at tick 0.
    pub fn new(level: impl Into<Arc<Level>>, recording: Recording) -> Self {
        let mut sim = Self::empty(level.into());
        let world = &mut sim.world;
        // A resource is an entity in a sparse set, so one added after the units would cost four bytes a unit.
        record::start(world, recording);
        world.insert_resource(Opening);
        world.run_schedule(SimStartup);
        world
            .run_system_once(bevy_crash_turn::place_agents)
            .expect(COMPLETE);
        sim.schedule.run(world);
        world.remove_resource::<Opening>();
        sim.rewinder.notice_spawns(world);
        sim
    }

    /// All the rules, and nothing spawned.
    fn empty(level: Arc<Level>) -> Self {
        let mut app = App::empty();
        app.insert_resource(CurrentLevel(level))
            .init_resource::<Rewinder>();
        for plugin in PLUGINS {
            plugin(&mut app);
        }
        let mut world = std::mem::take(app.world_mut());
        Self {
            schedule: world
                .resource_mut::<Schedules>()
                .remove(SimTick)
                .expect(COMPLETE),
            rewinder: world.remove_resource().expect(COMPLETE),
            world,
            pending: VecDeque::new(),
        }
    }

    /// The present state, without the orders to come.
    pub fn snapshot(&self) -> Snapshot {
        self.rewinder.save(&self.world)
    }

    /// Goes back to a snapshot of this level, with no orders to come. It is far quicker than a clone.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.rewinder.restore(&mut self.world, snapshot);
        self.pending.clear();
    }

    /// A hash of all that bears on how units will move. It leaves out the clock, the score and the budgets.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        if !self.level().guards.is_empty() {
            // Their paces repeat every second.
            hasher.write_u32(self.census().tick % TICKS_PER_SECOND);
        }
        self.rewinder.hash(&self.world, &mut hasher);
        hasher.finish()
    }

    /// Takes an action now, between ticks.
    pub fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let world = &mut self.world;
        world
            .run_system_cached_with(orders::carry_out, action)
            .expect(COMPLETE)?;
        if matches!(action, Action::Build { .. }) {
            orders::settle_moved_units(world);
        }
        world
            .run_system_cached(bevy_crash_turn::start_goals)
            .expect(COMPLETE);
        world
            .run_system_cached(census::count_prisoners)
            .expect(COMPLETE);
        *world.resource_mut() = Quiet::default();
        Ok(())
    }

    /// Replaces the orders to come. Each is given just before the tick after its own;
    /// one that is refused then does nothing.
    pub fn set_orders(&mut self, orders: impl IntoIterator<Item = Order>) {
        self.pending = orders.into_iter().collect();
        self.pending
            .make_contiguous()
            .sort_by_key(|order| order.tick);
    }

    /// Gives the orders that are due now, which [`tick`](Self::tick) would otherwise begin with.
    /// Returns those that were refused.
    pub fn give_due_orders(&mut self) -> Vec<(Order, Refusal)> {
        let now = self.census().tick;
        let mut refused = Vec::new();
        while let Some(order) = self.pending.pop_front_if(|order| order.tick <= now) {
            if let Err(refusal) = self.act(&order.action) {
                refused.push((order, refusal));
            }
        }
        refused
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.give_due_orders();
        self.schedule.run(&mut self.world);
        // Bevy logs every despawn until it is told that the frame is over.
        self.world.clear_trackers();
        self.rewinder.notice_spawns(&self.world);
        if self.world.resource::<Quiet>().wants_hash() {
            let hash = self.state_hash();
            self.world.resource_mut::<Quiet>().compare(hash);
        }
    }

    /// Runs until nothing more can come of it, or until tick `last`.
    pub fn run_until(&mut self, last: u32) {
        while self.census().tick < last && !self.is_over() {
            self.tick();
        }
    }

    /// Whether nobody is left or time has run out, so that not even an order could change anything.
    pub fn has_ended(&self) -> bool {
        self.census().present() == 0 || self.census().is_out_of_time(self.level())
    }

    /// Why the run is over unless the player acts, if it is.
    pub fn ending(&self) -> Option<Ending> {
        if self.has_ended() {
            Some(Ending::Certain)
        } else if self.pending.is_empty() {
            self.world
                .resource::<Quiet>()
                .ending(self.census(), self.level())
        } else {
            None
        }
    }

    /// Whether nothing more is to be expected of the run unless the player acts.
    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        let mut copy = Self::empty(self.level().clone());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.world.resource_mut::<CurrentLevel>().0 = source.level().clone();
        self.restore(&source.snapshot());
        self.pending.clone_from(&source.pending);
    }
}
