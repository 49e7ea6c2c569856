//! Saving, restoring and hashing the state of a run. Each plugin registers its own part.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_app::App;
use bevy_crash_turn::{Navigation, Traffic};
use bevy_ecs::bundle::NoBundleEffect;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryItem, ReadOnlyQueryData};

/// The state of a run at one moment, for any [`Simulation`](super::Simulation) of the same level to go back to.
#[derive(Clone)]
pub struct Snapshot(Arc<[Saved]>);

type Saved = Box<dyn Any + Send + Sync>;

/// How a plugin says what its state is.
pub trait RewindApp {
    /// A resource that only keeps score, or follows from the rest.
    fn rewind_resource<R: Resource + Clone>(&mut self) -> &mut Self;
    /// A resource that bears on what happens next.
    fn rewind_hashed_resource<R: Resource + Clone + Hash>(&mut self) -> &mut Self;
    /// The entities made of this tuple of components. They must hold no `Entity` and no tick number.
    fn rewind_entities<B: SavedBundle>(&mut self) -> &mut Self;
}

impl RewindApp for App {
    fn rewind_resource<R: Resource + Clone>(&mut self) -> &mut Self {
        let part = ResourcePart::<R> { hash: |_, _| {} };
        self.world_mut()
            .resource_mut::<Rewinder>()
            .resources
            .push(Box::new(part));
        self
    }

    fn rewind_hashed_resource<R: Resource + Clone + Hash>(&mut self) -> &mut Self {
        let part = ResourcePart::<R> { hash: R::hash };
        self.world_mut()
            .resource_mut::<Rewinder>()
            .resources
            .push(Box::new(part));
        self
    }

    fn rewind_entities<B: SavedBundle>(&mut self) -> &mut Self {
        let part = EntitiesPart::<B> {
            query: self.world_mut().query(),
            bundle: PhantomData,
        };
        self.world_mut()
            .resource_mut::<Rewinder>()
            .entities
            .push(Box::new(part));
        self
    }
}

/// Every registered part of the state.
#[derive(Resource, Default)]
pub struct Rewinder {
    entities: Vec<Box<dyn Part>>,
    resources: Vec<Box<dyn Part>>,
}

impl Rewinder {
    fn parts(&self) -> impl Iterator<Item = &dyn Part> {
        self.entities.iter().chain(&self.resources).map(Box::as_ref)
    }

    /// Must be called after anything is spawned, before the state is next saved or hashed.
    pub fn notice_spawns(&mut self, world: &World) {
        for part in &mut self.entities {
            part.notice_spawns(world);
        }
    }

    pub fn save(&self, world: &World) -> Snapshot {
        Snapshot(self.parts().map(|part| part.save(world)).collect())
    }

    pub fn restore(&mut self, world: &mut World, snapshot: &Snapshot) {
        // Entities go first, since spawning agents changes `Traffic`.
        for (part, saved) in self.parts().zip(snapshot.0.iter()) {
            part.restore(world, saved);
        }
        self.notice_spawns(world);
        world
            .run_system_cached(relink_agents)
            .expect("a snapshot has all its resources");
        world.clear_trackers();
    }

    pub fn hash(&self, world: &World, hasher: &mut DefaultHasher) {
        for part in self.parts() {
            part.hash(world, hasher);
        }
    }
}

fn relink_agents(agents: Query<(Entity, &Navigation)>, mut traffic: ResMut<Traffic>) {
    for (entity, navigation) in &agents {
        traffic.relink(navigation.id(), entity);
    }
}

trait Part: Send + Sync {
    fn notice_spawns(&mut self, _world: &World) {}
    fn save(&self, world: &World) -> Saved;
    fn restore(&self, world: &mut World, saved: &Saved);
    fn hash(&self, world: &World, hasher: &mut DefaultHasher);
}

struct ResourcePart<R> {
    hash: fn(&R, &mut DefaultHasher),
}

impl<R: Resource + Clone> Part for ResourcePart<R> {
    fn save(&self, world: &World) -> Saved {
        Box::new(world.get_resource::<R>().cloned())
    }

    fn restore(&self, world: &mut World, saved: &Saved) {
        match saved.downcast_ref::<Option<R>>() {
            Some(Some(resource)) => world.insert_resource(resource.clone()),
            _ => _ = world.remove_resource::<R>(),
        }
    }

    fn hash(&self, world: &World, hasher: &mut DefaultHasher) {
        if let Some(resource) = world.get_resource() {
            (self.hash)(resource, hasher);
        }
    }
}

struct EntitiesPart<B: SavedBundle> {
    query: QueryState<(Entity, B::Refs)>,
    bundle: PhantomData<B>,
}

impl<B: SavedBundle> Part for EntitiesPart<B> {
    fn notice_spawns(&mut self, world: &World) {
        self.query.update_archetypes(world);
    }

    fn save(&self, world: &World) -> Saved {
        Box::new(
            self.query
                .iter_manual(world)
                .map(|(_, refs)| B::copy(refs))
                .collect::<Vec<B>>(),
        )
    }

    fn restore(&self, world: &mut World, saved: &Saved) {
        let old: Vec<_> = self
            .query
            .iter_manual(world)
            .map(|(entity, _)| entity)
            .collect();
        // From the end, so that Bevy has no gaps to fill.
        for &entity in old.iter().rev() {
            world.despawn(entity);
        }
        if let Some(bundles) = saved.downcast_ref::<Vec<B>>() {
            world.spawn_batch(bundles.iter().cloned());
        }
    }

    fn hash(&self, world: &World, hasher: &mut DefaultHasher) {
        // A sum, so that the order of the query does not count.
        let mut sum = 0u64;
        for (_, refs) in self.query.iter_manual(world) {
            let mut own = DefaultHasher::new();
            B::hash_refs(refs, &mut own);
            sum = sum.wrapping_add(own.finish());
        }
        hasher.write_u64(sum);
    }
}

/// A tuple of components that can be copied out of a world.
pub trait SavedBundle: Bundle<Effect: NoBundleEffect> + Clone {
    type Refs: ReadOnlyQueryData + 'static;

    fn copy(refs: QueryItem<Self::Refs>) -> Self;
    fn hash_refs(refs: QueryItem<Self::Refs>, hasher: &mut DefaultHasher);
}

macro_rules! saved_bundle {
    ($($type:ident $place:tt),*) => {
        impl<$($type: Component + Clone + Hash),*> SavedBundle for ($($type,)*) {
            type Refs = ($(&'static $type,)*);

            fn copy(refs: QueryItem<Self::Refs>) -> Self {
                ($(refs.$place.clone(),)*)
            }

            fn hash_refs(refs: QueryItem<Self::Refs>, hasher: &mut DefaultHasher) {
                refs.hash(hasher);
            }
        }
    };
}

saved_bundle!(A 0);
saved_bundle!(A 0, B 1);
saved_bundle!(A 0, B 1, C 2);
saved_bundle!(A 0, B 1, C 2, D 3);
saved_bundle!(A 0, B 1, C 2, D 3, E 4);
