//! A world with its schedule: making one, copying one, and advancing it.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use super::arrive::{self, Arriving};
use super::census::{self, Census, Entry, Ledger};
use super::guards::{self, Guard};
use super::orders::{self, Action, Order, Refusal, Spent};
use super::props::{self, Props};
use super::record::{Recorder, Recording};
use super::think::Bystanders;
use super::unit::{self, Errand, Prisoner, Roster, Thinking, Unit, UnitId};
use super::walk::Traffic;
use super::watchdog::Watchdog;
use super::yard::{Rules, Yard};
use crate::level::Level;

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
    pending: VecDeque<Order>,
}

impl Simulation {
    /// The level at tick 0.
    pub fn new(level: impl Into<Arc<Level>>, recording: Recording) -> Self {
        let level: Arc<Level> = level.into();
        let units = level.prisoners.len() + level.guards.len();
        let mut world = empty_world();
        let tiles = level
            .prisoners
            .iter()
            .map(|spawn| spawn.at)
            .chain(level.guards.iter().map(|post| post.at));
        world.insert_resource(Traffic::new(level.size(), tiles));
        world.insert_resource(Props::new(&level));
        world.insert_resource(Ledger {
            entries: vec![Entry::default(); units],
            leaving: Vec::new(),
        });
        world.insert_resource(Yard::new(&level));
        world.insert_resource(Rules(level.clone()));
        world.init_resource::<Census>();
        world.init_resource::<Spent>();
        world.init_resource::<Bystanders>();
        world.init_resource::<Arriving>();
        if let Some(recorder) = Recorder::new(recording, units, level.size()) {
            world.insert_resource(recorder);
        }
        spawn_units(&mut world, &level);
        // Someone may start on a key, a plate or their goal.
        let mut opening = Schedule::default();
        opening.set_executor(bevy_ecs::schedule::SingleThreadedExecutor::new());
        opening
            .add_systems(
                (
                    arrive::take_roll,
                    props::handle_items,
                    props::work_doors,
                    census::depart,
                )
                    .chain(),
            )
            .run(&mut world);
        Self {
            world,
            schedule: super::tick_schedule(),
            pending: VecDeque::new(),
        }
    }

    /// Takes an action now, between ticks.
    pub fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        self.world
            .run_system_once_with(orders::carry_out, action)
            .expect("a simulation has all its resources")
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
    pub fn give_due_orders(&mut self) {
        let now = self.census().tick;
        while let Some(order) = self.pending.pop_front_if(|order| order.tick <= now) {
            _ = self.act(&order.action);
        }
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.give_due_orders();
        self.schedule.run(&mut self.world);
        // Bevy logs every despawn until it is told that the frame is over.
        self.world.clear_trackers();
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

    /// Whether nothing more can come of the run unless the player acts.
    pub fn is_over(&self) -> bool {
        self.has_ended() || (self.pending.is_empty() && self.census().is_at_rest())
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        let mut world = empty_world();
        macro_rules! copy_resources {
            ($($type:ty),*) => {$(
                if let Some(resource) = self.world.get_resource::<$type>() {
                    world.insert_resource(resource.clone());
                }
            )*};
        }
        copy_resources!(
            Rules, Yard, Traffic, Props, Census, Ledger, Spent, Bystanders, Arriving, Recorder
        );
        let mut roster = vec![None; self.world.resource::<Roster>().0.len()];
        self.copy_units::<Prisoner>(&mut world, &mut roster);
        self.copy_units::<Guard>(&mut world, &mut roster);
        world.insert_resource(Roster(roster));
        Self {
            world,
            schedule: super::tick_schedule(),
            pending: self.pending.clone(),
        }
    }
}

impl Simulation {
    fn copy_units<Role: Component + Copy>(&self, world: &mut World, roster: &mut [Option<Entity>]) {
        let Some(mut query) = self
            .world
            .try_query::<(&Unit, &Thinking, &Watchdog, &Role)>()
        else {
            return;
        };
        let copies = query
            .iter(&self.world)
            .map(|(unit, thinking, watchdog, role)| {
                (unit.clone(), thinking.clone(), watchdog.clone(), *role)
            });
        let entities: Vec<_> = world.spawn_batch(copies).collect();
        for ((unit, ..), entity) in query.iter(&self.world).zip(entities) {
            roster[unit.id.index()] = Some(entity);
        }
    }
}

fn spawn_units(world: &mut World, level: &Level) {
    let prisoners = level
        .prisoners
        .iter()
        .zip((0..).map(UnitId))
        .map(|(spawn, id)| {
            let target = if spawn.waits {
                spawn.at
            } else {
                level.way_out(spawn.at, spawn.goal)
            };
            let errand = if spawn.waits {
                Errand::None
            } else {
                Errand::Escape
            };
            (
                unit::body(id, spawn.at, target, spawn.config, !spawn.waits),
                Prisoner {
                    goal: spawn.goal,
                    errand,
                },
            )
        });
    let mut roster = Vec::with_capacity(level.prisoners.len() + level.guards.len());
    roster.extend(world.spawn_batch(prisoners).map(Some));
    for (place, post) in level.guards.iter().enumerate() {
        let mut body = unit::body(
            UnitId(roster.len() as u32),
            post.at,
            post.at,
            guards::ON_THE_BEAT.into(),
            false,
        );
        body.0.facing = guards::first_facing(post);
        roster.push(Some(world.spawn((body, Guard::new(place))).id()));
    }
    world.insert_resource(Roster(roster));
}

/// A world that knows both roles, so that a query for either works in a level without one.
///
/// Every resource goes in before the units. A resource is an entity in a sparse set, so one
/// that came after them would cost four bytes a unit.
fn empty_world() -> World {
    let mut world = World::new();
    world.register_component::<Prisoner>();
    world.register_component::<Guard>();
    world.init_resource::<Roster>();
    world.init_resource::<Schedules>();
    world
}
