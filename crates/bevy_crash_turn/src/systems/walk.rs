//! Moves the agents one at a time, so that no two ever share a tile or swap.

use std::cell::Cell;

use bevy_ecs::prelude::*;

use crate::brain::give_way::{self, Course};
use crate::brain::{Mind, MoveFirst, Reason, Surroundings, Way};
use crate::grid::{Dir, Grid, Hand};
use crate::traffic::MovePolicy;
use crate::{AgentId, NavGrid, Navigation, StepReasons, Traffic};

/// The cache is warmed for this many agents at a time.
const BATCH: usize = 64;

/// An agent that is deciding, perhaps while the one that it asked to move first does so.
#[derive(Clone, Copy)]
struct Deciding {
    id: AgentId,
    must_make_room: bool,
}

/// Lists that the walk keeps from tick to tick, to spare their allocation.
#[derive(Default)]
pub(crate) struct Lists {
    order: Vec<AgentId>,
    /// A queue can be a million long, which is too deep for recursion.
    chain: Vec<Deciding>,
    /// Those in the chain who were asked to make room and could not, the deepest first.
    cornered: Vec<AgentId>,
}

pub(crate) fn walk(
    mut traffic: ResMut<Traffic>,
    agents: Query<&mut Navigation>,
    mut reasons: Option<ResMut<StepReasons>>,
    map: Res<NavGrid>,
    mut lists: Local<Lists>,
) {
    let Lists {
        order,
        chain,
        cornered,
    } = &mut *lists;
    order.clear();
    order.reserve(traffic.order.len());
    std::mem::swap(order, &mut traffic.order);
    traffic.tick = traffic.tick.wrapping_add(1);
    let mut walk = Walk {
        traffic: &mut traffic,
        grid: map.survey.grid(),
        agents,
        reasons: reasons.as_mut().map(|reasons| &mut reasons.reasons[..]),
        chain,
        cornered,
    };
    for batch in order.chunks(BATCH) {
        walk.warm_cache(batch);
        for &id in batch {
            walk.give_turn(id);
        }
    }
}

struct Walk<'a, 'w, 's, 'q> {
    traffic: &'a mut Traffic,
    grid: &'a Grid,
    agents: Query<'w, 's, &'q mut Navigation>,
    reasons: Option<&'a mut [Reason]>,
    chain: &'a mut Vec<Deciding>,
    cornered: &'a mut Vec<AgentId>,
}

impl Walk<'_, '_, '_, '_> {
    /// Reads the tiles and agents that these will meet. With nothing waiting on the answers, the
    /// processor fetches them all at once, and not one by one as each agent moves.
    #[inline]
    fn warm_cache(&self, ids: &[AgentId]) {
        let traffic = &*self.traffic;
        let mut sum = 0;
        let mut blockers = [0; BATCH];
        for (&id, blocker) in ids.iter().zip(&mut blockers) {
            let mover = traffic.mover(id);
            if let Some(course) = mover.course
                && mover.is_unmoved
            {
                *blocker = traffic
                    .occupants
                    .get(mover.tile.step(course.dir))
                    .unwrap_or(0);
                sum ^= traffic.occupants[mover.tile] ^ u32::from(self.grid.open(mover.tile).0);
            }
        }
        for blocker in blockers {
            sum ^= u32::from(traffic.movers[blocker.saturating_sub(1) as usize].hindered);
        }
        std::hint::black_box(sum);
    }

    #[inline]
    fn give_turn(&mut self, id: AgentId) {
        let mover = self.traffic.mover(id);
        if mover.policy == MovePolicy::Gone {
            return;
        }
        // One with no way to go keeps its turn, so that it can still be asked to make room.
        if let Some(course) = mover.course
            && mover.is_unmoved
        {
            // Most steps are a planner's onto a free tile, which leaves nothing to decide.
            if mover.policy != MovePolicy::Crashing
                && self.traffic.occupants[mover.tile.step(course.dir)] == 0
            {
                let reason = self
                    .reasons
                    .as_mut()
                    .map(|reasons| &mut reasons[id.index()]);
                _ = give_way::press_on(course, &mut Surroundings::new(|_| Way::Free, reason));
                self.traffic.mover_mut(id).is_unmoved = false;
                self.traffic.take_step(id, course.dir);
            } else {
                self.run_chain(id);
            }
        }
        self.rank_next(id);
    }

    /// Lets `first` decide, after everyone whom it finds in its way.
    fn run_chain(&mut self, first: AgentId) {
        self.chain.push(Deciding {
            id: first,
            must_make_room: false,
        });
        while let Some(&deciding) = self.chain.last() {
            match self.decide(deciding) {
                Ok(()) => _ = self.chain.pop(),
                Err(MoveFirst(dir)) => {
                    let asker = self.traffic.mover(deciding.id);
                    let asked = self.traffic.occupant(asker.tile.step(dir));
                    self.chain.extend(asked.map(|id| Deciding {
                        id,
                        must_make_room: self.traffic.mover(id).yields_to(asker),
                    }));
                }
            }
        }
        // Those who could not make room go first from now on, so an agent in a dead end gets to push its way out.
        let mover = self.traffic.mover(first);
        if mover.step.is_none() || mover.hindered {
            for place in 0..self.cornered.len() {
                self.rank_next(self.cornered[place]);
            }
        }
        self.cornered.clear();
    }

    /// Moves the agent or has it wait, unless another must move first.
    #[inline]
    fn decide(&mut self, Deciding { id, must_make_room }: Deciding) -> Result<(), MoveFirst> {
        self.traffic.mover_mut(id).is_unmoved = false;
        let mover = self.traffic.mover(id);
        // With one way to go besides its course, there is nothing to leave to chance.
        if must_make_room
            && (mover.course.is_none() || self.grid.open(mover.tile).0.count_ones() > 2)
        {
            self.traffic.last_chance = self.traffic.tick;
        }
        let traffic = &*self.traffic;
        let mover = *traffic.mover(id);
        let wanted = mover.course.map(|course| course.dir);
        let open = self.grid.open(mover.tile);
        let hindered = Cell::new(must_make_room);
        let met_idle = Cell::new(false);
        let way = |dir| {
            if !open.contains(dir) {
                return Way::Wall;
            }
            let Some(other) = traffic.occupant(mover.tile.step(dir)) else {
                return Way::Free;
            };
            let other = traffic.mover(other);
            hindered.set(true);
            if other.policy == MovePolicy::Idle && wanted == Some(dir) {
                met_idle.set(true);
            }
            if other.is_unmoved {
                Way::Unmoved
            } else {
                Way::Unit
            }
        };
        let mut around = Surroundings::new(
            way,
            self.reasons
                .as_mut()
                .map(|reasons| &mut reasons[id.index()]),
        );
        let step = match mover.course {
            course if must_make_room => {
                give_way::make_room(shuffled(course, id, traffic.tick), &mut around)?
            }
            None => None,
            Some(course) if mover.policy == MovePolicy::Crashing => {
                let navigation = traffic
                    .entity(id)
                    .and_then(|entity| self.agents.get_mut(entity).ok());
                match navigation.map(|navigation| &mut navigation.into_inner().mind) {
                    Some(Mind::Crasher(crasher)) => crasher.step(course.dir, &mut around)?,
                    _ => None,
                }
            }
            Some(course) => give_way::press_on(course, &mut around)?,
        };
        let decided = self.traffic.mover_mut(id);
        // Making room along its own course is no hindrance: that is a queue walking in file.
        decided.hindered = hindered.get() && (step.is_none() || step != wanted);
        decided.met_idle = met_idle.get();
        match step {
            Some(step) => self.traffic.take_step(id, step),
            None if must_make_room => self.cornered.push(id),
            None => {}
        }
        Ok(())
    }

    /// Gives the agent the next place in the next tick's order, unless it has one.
    #[inline]
    fn rank_next(&mut self, id: AgentId) {
        let is_odd = self.traffic.tick % 2 == 1;
        if std::mem::replace(&mut self.traffic.mover_mut(id).ranked_on_odd, is_odd) != is_odd {
            self.traffic.order.push(id);
        }
    }
}

/// The course of an agent that must make room, with the side it tries first left to chance:
/// two agents that always chose alike could dodge each other for ever.
#[inline]
fn shuffled(course: Option<Course>, id: AgentId, tick: u32) -> Course {
    let chance =
        (id.0 ^ tick.wrapping_sub(1).wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9) >> 24;
    let course = course.unwrap_or(Course {
        dir: Dir::from_eighths(chance as u8),
        lean: Hand::Right,
    });
    if chance >= 192 {
        Course {
            lean: course.lean.other(),
            ..course
        }
    } else {
        course
    }
}
