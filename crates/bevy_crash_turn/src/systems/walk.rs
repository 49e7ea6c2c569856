//! Moves the agents one at a time, so that no two ever share a tile or swap.

use std::cell::Cell;

use bevy_ecs::prelude::*;

use crate::brain::give_way::{self, Course, Decision, Turn, TurnState};
use crate::brain::{Mind, MoveFirst, Note, Reason, Surroundings, Way, lanes};
use crate::grid::{Dir, DirSet, Grid, Hand, Tile};
use crate::traffic::{Hindrance, MovePolicy, View};
use crate::{AgentId, NavGrid, Navigation, StepReasons, Traffic};

/// The cache is warmed for this many agents at a time.
const BATCH: usize = 64;
/// No more agents than this move round a ring together.
const LONGEST_RING: usize = 12;

/// An agent that is deciding, perhaps while the one that it asked to move first does so.
#[derive(Clone, Copy)]
struct Deciding {
    id: AgentId,
    /// The step by which another needs its tile.
    pushed: Option<Dir>,
    /// It gives way, as do all before it in the chain.
    can_ring: bool,
    /// The place in the chain of the latest agent who is not being pushed.
    pusher: usize,
}

/// Lists that the walk keeps from tick to tick, to spare their allocation.
#[derive(Default)]
pub(crate) struct Lists {
    order: Vec<AgentId>,
    /// A queue can be a million long, which is too deep for recursion.
    chain: Vec<Deciding>,
    /// Those in the chain who had to make room and could not, the deepest first.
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
    walk.follow_scripts();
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
                && mover.turn == TurnState::ToCome
            {
                *blocker = traffic
                    .occupants
                    .get(mover.tile.step(course.dir))
                    .unwrap_or(0);
                sum ^= traffic.occupants[mover.tile] ^ u32::from(self.grid.open(mover.tile).0);
            }
        }
        for blocker in blockers {
            sum ^= u32::from(traffic.movers[blocker.saturating_sub(1) as usize].team);
        }
        std::hint::black_box(sum);
    }

    #[inline]
    fn give_turn(&mut self, id: AgentId) {
        let mover = *self.traffic.mover(id);
        if mover.policy == MovePolicy::Gone {
            return;
        }
        // One with no way to go keeps its turn, so that it can still be asked to make room.
        if let Some(course) = mover.course
            && mover.turn == TurnState::ToCome
        {
            // Most steps are a planner's onto a free tile, which leaves nothing to decide.
            let is_free = self.traffic.occupants[mover.tile.step(course.dir)] == 0;
            if mover.policy != MovePolicy::Crashing && is_free {
                self.step_freely(id, course.dir, Note::Planned);
            } else {
                self.run_chain(id);
            }
            // Out in the open, there is room for followers to find their own way.
            let is_tight = !is_free || self.grid.open(mover.tile) != DirSet::ALL;
            if mover.policy == MovePolicy::Yielding && is_tight {
                self.draw_followers(id, mover.tile);
            }
        }
        self.rank_next(id);
    }

    #[inline]
    fn step_freely(&mut self, id: AgentId, dir: Dir, note: Note) {
        if let Some(reasons) = &mut self.reasons {
            reasons[id.index()] =
                Reason::planned(Course::only(dir), DirSet::ALL, DirSet::ALL, Some(dir), note);
        }
        self.traffic.mover_mut(id).turn = TurnState::Over;
        self.traffic.take_step(id, dir);
    }

    /// Lets the file behind `leader` close up at once, so that a stream is not cut by those who cross it.
    #[inline]
    fn draw_followers(&mut self, mut leader: AgentId, mut gap: Tile) {
        loop {
            let mover = self.traffic.mover(leader);
            let (Some(step), Some(course)) = (mover.step, mover.course) else {
                return;
            };
            if self.traffic.occupants[gap] != 0 || !course.good.contains(step) {
                return;
            }
            let behind = DirSet::within(step.opposite(), 1) & self.grid.open(gap);
            let follower = behind.fan(step.opposite(), Hand::Right).find_map(|back| {
                let id = self.traffic.occupant(gap.step(back))?;
                let other = self.traffic.mover(id);
                let wants_gap = other
                    .course
                    .is_some_and(|course| course.dir == back.opposite());
                (wants_gap && other.turn != TurnState::Over && other.policy == MovePolicy::Yielding)
                    .then_some((id, back))
            });
            let Some((id, back)) = follower else { return };
            self.step_freely(id, back.opposite(), Note::Planned);
            leader = id;
            gap = gap.step(back);
        }
    }

    /// Lets `first` decide, after everyone whom it finds in its way.
    fn run_chain(&mut self, first: AgentId) {
        let can_ring = self.traffic.mover(first).policy == MovePolicy::Yielding;
        self.chain.push(Deciding {
            id: first,
            pushed: None,
            can_ring,
            pusher: 0,
        });
        while let Some(&deciding) = self.chain.last() {
            let mover = self.traffic.mover_mut(deciding.id);
            mover.turn = TurnState::Over;
            let decision = if mover.policy == MovePolicy::Yielding {
                self.decide_giving_way(deciding)
            } else {
                self.decide_alone(deciding.id)
            };
            match decision {
                Decision::Ask { dir, must } => {
                    let asker = self.traffic.mover(deciding.id);
                    let Some(id) = self.traffic.occupant(asker.tile.step(dir)) else {
                        break;
                    };
                    let asked = self.traffic.mover(id);
                    let pushed = (must && asked.yields_to(asker)).then_some(dir);
                    let can_ring = deciding.can_ring && asked.policy == MovePolicy::Yielding;
                    // Nobody decides again unless pushed, so each agent joins the chain at most twice.
                    if pushed.is_none() && asked.turn == TurnState::Waiting {
                        self.traffic.mover_mut(id).turn = TurnState::Over;
                        continue;
                    }
                    self.chain.push(Deciding {
                        id,
                        pushed,
                        can_ring,
                        pusher: if pushed.is_some() {
                            deciding.pusher
                        } else {
                            self.chain.len()
                        },
                    });
                    continue;
                }
                Decision::Step(dir) => self.traffic.take_step(deciding.id, dir),
                Decision::Wait if deciding.pushed.is_some() => self.cornered.push(deciding.id),
                Decision::Wait => {
                    let mover = self.traffic.mover_mut(deciding.id);
                    if mover.policy == MovePolicy::Yielding {
                        mover.turn = TurnState::Waiting;
                    }
                }
            }
            self.chain.pop();
        }
        // Those who could not make room go first from now on, so an agent in a dead end gets to push its way out.
        if self.traffic.mover(first).is_hindered() {
            for place in 0..self.cornered.len() {
                self.rank_next(self.cornered[place]);
            }
        }
        self.cornered.clear();
    }

    #[inline]
    fn decide_giving_way(&mut self, deciding: Deciding) -> Decision {
        let Deciding { id, pushed, .. } = deciding;
        let mover = *self.traffic.mover(id);
        let (ring_start, ring) = self.ring_for(deciding);
        let view = View::new(self.traffic, self.grid, mover.tile, ring_start);
        // Two agents that always made room alike could dodge each other for ever.
        let is_contrary = pushed.is_some() && (id.0 + u32::from(mover.pushes)).is_multiple_of(4);
        let course = match (mover.course, pushed) {
            (Some(course), _) if is_contrary => Course {
                lean: course.lean.other(),
                ..course
            },
            (Some(course), _) => course,
            (None, Some(push)) => {
                let aside = push.turned(if is_contrary { Hand::Left } else { Hand::Right }, 2);
                let sides = DirSet(!(DirSet::of(push).0 | DirSet::of(push.opposite()).0));
                let way_out = (view.free & sides)
                    .nearest(aside, Hand::Right)
                    .or(view.free.nearest(aside, Hand::Right));
                Course::only(
                    way_out
                        .or(view.open.nearest(aside, Hand::Right))
                        .unwrap_or(push.opposite()),
                )
            }
            // It was only asked whether it was about to leave.
            (None, None) => return Decision::Wait,
        };
        let turn = Turn {
            course,
            ring,
            must_make_room: pushed.is_some(),
            waited: mover.waited,
        };
        let decision = give_way::decide(turn, &view);
        let step = match decision {
            Decision::Ask { .. } => return decision,
            Decision::Step(dir) => Some(dir),
            Decision::Wait => None,
        };
        if let Some(reasons) = &mut self.reasons {
            let note = if pushed.is_some() {
                Note::GaveWay
            } else {
                Note::Planned
            };
            reasons[id.index()] = Reason::planned(course, view.open, view.free, step, note);
        }
        let open = view.open;
        // Making room along its own course is no hindrance: that is a queue walking in file.
        let hindrance = match self
            .traffic
            .occupant(mover.tile.step(course.dir))
            .map(|id| self.traffic.mover(id))
        {
            _ if step.is_some() && step == mover.course.map(|course| course.dir) => Hindrance::None,
            Some(blocker) if blocker.policy == MovePolicy::Idle => Hindrance::IdleAgent,
            _ => Hindrance::Agent,
        };
        if pushed == Some(course.dir.opposite())
            && lanes::passage(open).is_some()
            && let Some(crowding) = &mut self.traffic.crowding
        {
            crowding.note_head_on();
        }
        let decided = self.traffic.mover_mut(id);
        decided.hindrance = hindrance;
        decided.pushes = (decided.pushes + u8::from(pushed.is_some())) % 4;
        decision
    }

    /// The agent whose tile would close a ring, and the steps that lead to it soonest.
    #[inline]
    fn ring_for(
        &self,
        Deciding {
            id,
            pushed,
            can_ring,
            pusher,
        }: Deciding,
    ) -> (Option<AgentId>, DirSet) {
        if pushed.is_some() {
            let (at, start) = (self.traffic.mover(id).tile, self.chain[pusher].id);
            let home = self.traffic.mover(start).tile;
            // In the open, a ring of three lets the pusher through a crowd while only two others move.
            if self.grid.open(home) == DirSet::ALL {
                let towards = at.heading(home).unwrap_or(Dir::N);
                return match self.chain.len() - pusher {
                    2 if towards.is_diagonal() => (None, DirSet::within(towards, 1)),
                    2 => (None, DirSet::within(towards, 2)),
                    _ if at.steps_to(home) == 1 => (Some(start), DirSet::of(towards)),
                    _ => (Some(start), DirSet::default()),
                };
            }
        }
        let is_ring = can_ring && (3..=LONGEST_RING).contains(&self.chain.len());
        (is_ring.then(|| self.chain[0].id), DirSet::default())
    }

    /// Makes as many of each script's moves as one tick allows. Its other members stand still.
    fn follow_scripts(&mut self) {
        let mut scripts = std::mem::take(&mut self.traffic.scripts);
        scripts.retain_mut(|script| {
            while let Some(&(id, dir)) = script.moves.last() {
                let mover = *self.traffic.mover(id);
                if mover.policy == MovePolicy::Resting
                    || (mover.policy == MovePolicy::Yielding && mover.step.is_some())
                {
                    break;
                }
                // The script is dropped if anything has changed since it was written.
                if mover.policy != MovePolicy::Yielding
                    || !self.grid.open(mover.tile).contains(dir)
                    || self.traffic.occupant(mover.tile.step(dir)).is_some()
                {
                    return false;
                }
                self.step_freely(id, dir, Note::Untangled);
                script.moves.pop();
            }
            for &id in &script.members {
                let mover = self.traffic.mover_mut(id);
                if std::mem::replace(&mut mover.turn, TurnState::Over) == TurnState::ToCome
                    && let Some(reasons) = &mut self.reasons
                {
                    reasons[id.index()] = Reason {
                        note: Note::Untangled,
                        ..Reason::IDLE
                    };
                }
            }
            !script.moves.is_empty()
        });
        self.traffic.scripts = scripts;
    }

    /// For an agent that makes room for nobody.
    fn decide_alone(&mut self, id: AgentId) -> Decision {
        let traffic = &*self.traffic;
        let mover = *traffic.mover(id);
        let Some(course) = mover.course else {
            return Decision::Wait;
        };
        let open = self.grid.open(mover.tile);
        let hindrance = Cell::new(Hindrance::None);
        let way = |dir| {
            if !open.contains(dir) {
                return Way::Wall;
            }
            let Some(other) = traffic.occupant(mover.tile.step(dir)) else {
                return Way::Free;
            };
            let other = traffic.mover(other);
            let is_idle_ahead = other.policy == MovePolicy::Idle && dir == course.dir;
            hindrance.set(hindrance.get().max(if is_idle_ahead {
                Hindrance::IdleAgent
            } else {
                Hindrance::Agent
            }));
            if other.turn == TurnState::ToCome {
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
        let step = if mover.policy == MovePolicy::Crashing {
            let navigation = traffic
                .entity(id)
                .and_then(|entity| self.agents.get_mut(entity).ok());
            match navigation.map(|navigation| &mut navigation.into_inner().mind) {
                Some(Mind::Crasher(crasher)) => crasher.step(course.dir, &mut around),
                _ => Ok(None),
            }
        } else {
            give_way::press_on(course, &mut around)
        };
        let step = match step {
            Ok(step) => step,
            Err(MoveFirst(dir)) => return Decision::Ask { dir, must: false },
        };
        if step != Some(course.dir) {
            self.traffic.mover_mut(id).hindrance = hindrance.get();
        }
        step.map_or(Decision::Wait, Decision::Step)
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
