//! Moves the units one at a time, so that no two ever share a tile or swap.

use std::cell::Cell;

use bevy_ecs::prelude::*;

use super::census::Census;
use super::record::Recorder;
use super::think::Bystanders;
use super::unit::{Roster, Thinking, UnitId};
use super::yard::Yard;
use crate::brain::give_way::{self, Course};
use crate::brain::{Look, Mind, MoveFirst, Way};
use crate::grid::{Dir, Grid, Hand, Layer, Size, Tile};

/// The cache is warmed for this many units at a time.
const BATCH: usize = 64;

/// How a unit behaves in traffic on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    /// An idle prisoner.
    Standing,
    /// A guard between steps.
    Pausing,
    /// Decides for itself when its turn comes.
    Crashing,
    /// Follows a plan, and makes room for nobody.
    Unyielding,
    YieldsToPrisoners,
    YieldsToGuards,
    /// It has left the map.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    ToCome,
    /// It is deciding, or it is done.
    Taken,
}

/// What the walk needs to know of a unit, packed so that a crowd's worth stays in the cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub tile: Tile,
    pub course: Option<Course>,
    pub manner: Manner,
    pub step: Option<Dir>,
    pub hindered: bool,
    pub met_bystander: bool,
    turn: Turn,
    /// It has its place in the next tick's order.
    ranked: bool,
}

impl Mover {
    #[inline]
    pub fn prepare(&mut self, manner: Manner, course: Option<Course>) {
        let turn = if matches!(manner, Manner::Standing | Manner::Pausing | Manner::Gone) {
            Turn::Taken
        } else {
            Turn::ToCome
        };
        *self = Self {
            tile: self.tile,
            course,
            manner,
            step: None,
            hindered: false,
            met_bystander: false,
            turn,
            ranked: false,
        };
    }

    /// Whether another unit came between it and its last wish.
    #[inline]
    pub fn was_jostled(&self) -> bool {
        self.hindered
    }

    #[inline]
    fn yields_to(&self, asker: &Self) -> bool {
        self.manner == asker.manner
            && matches!(
                self.manner,
                Manner::YieldsToPrisoners | Manner::YieldsToGuards
            )
    }
}

/// Who stands where, and the order in which they move.
#[derive(Resource, Clone)]
pub(super) struct Traffic {
    /// One more than the number of the unit on each tile, so that empty floor costs no memory.
    occupants: Layer<u32>,
    movers: Vec<Mover>,
    order: Vec<UnitId>,
}

impl Traffic {
    pub fn new(size: Size, tiles: impl Iterator<Item = Tile>) -> Self {
        let mut occupants = Layer::filled(size, 0);
        let place = |(tile, number)| {
            occupants[tile] = number;
            let (manner, turn) = (Manner::Standing, Turn::Taken);
            Mover {
                tile,
                course: None,
                manner,
                step: None,
                hindered: false,
                met_bystander: false,
                turn,
                ranked: false,
            }
        };
        let movers: Vec<_> = tiles.zip(1..).map(place).collect();
        Self {
            occupants,
            order: (0..movers.len() as u32).map(UnitId).collect(),
            movers,
        }
    }

    /// The unit on `tile`, which may be off the map.
    #[inline]
    pub fn occupant(&self, tile: Tile) -> Option<UnitId> {
        self.occupants.get(tile)?.checked_sub(1).map(UnitId)
    }

    #[inline]
    pub fn mover(&self, id: UnitId) -> &Mover {
        &self.movers[id.index()]
    }

    #[inline]
    pub fn mover_mut(&mut self, id: UnitId) -> &mut Mover {
        &mut self.movers[id.index()]
    }

    pub fn remove(&mut self, id: UnitId) {
        let mover = &mut self.movers[id.index()];
        mover.manner = Manner::Gone;
        self.occupants[mover.tile] = 0;
    }

    #[inline]
    fn take_step(&mut self, id: UnitId, step: Dir) {
        let mover = &mut self.movers[id.index()];
        self.occupants[mover.tile] = 0;
        (mover.tile, mover.step) = (mover.tile.step(step), Some(step));
        self.occupants[mover.tile] = id.0 + 1;
    }

    /// Gives the unit the next place in the next tick's order, unless it has one.
    #[inline]
    fn rank_next(&mut self, id: UnitId) {
        if !std::mem::replace(&mut self.mover_mut(id).ranked, true) {
            self.order.push(id);
        }
    }

    /// Reads the tiles and units that these will meet. With nothing waiting on the answers, the
    /// processor fetches them all at once, and not one by one as each unit moves.
    #[inline]
    fn warm_cache(&self, ids: &[UnitId], grid: &Grid) {
        let (mut sum, mut blockers) = (0u32, [0; BATCH]);
        for (mover, blocker) in ids.iter().map(|&id| self.mover(id)).zip(&mut blockers) {
            let ahead = mover
                .course
                .map_or(mover.tile, |course| mover.tile.step(course.dir));
            *blocker = self.occupants.get(ahead).unwrap_or(0);
            sum ^= self.occupants[mover.tile] ^ u32::from(grid.open(mover.tile).0);
        }
        for blocker in blockers {
            sum ^= u32::from(self.movers[blocker.saturating_sub(1) as usize].hindered);
        }
        std::hint::black_box(sum);
    }
}

/// A unit that is deciding, perhaps while the one that it asked to move first does so.
#[derive(Clone, Copy)]
struct Deciding {
    id: UnitId,
    must_make_room: bool,
}

/// Lists that the walk keeps from tick to tick, to spare their allocation.
#[derive(Default)]
pub(super) struct Lists {
    order: Vec<UnitId>,
    /// A queue can be a million long, which is too deep for recursion.
    chain: Vec<Deciding>,
    cornered: Vec<UnitId>,
}

pub(super) fn walk(
    mut traffic: ResMut<Traffic>,
    mut minds: Query<&mut Thinking>,
    mut recorder: Option<ResMut<Recorder>>,
    mut bystanders: ResMut<Bystanders>,
    (yard, roster, census): (Res<Yard>, Res<Roster>, Res<Census>),
    mut lists: Local<Lists>,
) {
    let Lists {
        order,
        chain,
        cornered,
    } = &mut *lists;
    let (traffic, grid) = (&mut *traffic, yard.survey.grid());
    let mut reasons = recorder.as_mut().map(|recorder| &mut recorder.reasons[..]);
    order.clear();
    std::mem::swap(order, &mut traffic.order);
    for batch in order.chunks(BATCH) {
        traffic.warm_cache(batch, grid);
        for &first in batch {
            let mover = traffic.mover(first);
            if mover.manner == Manner::Gone {
                continue;
            }
            // One with no way to go keeps its turn, so that it can still be asked to make room.
            if let Some(course) = mover.course.filter(|_| mover.turn == Turn::ToCome) {
                // Most steps are a planner's onto a free tile, which leaves nothing to decide.
                if mover.manner != Manner::Crashing
                    && traffic.occupants[mover.tile.step(course.dir)] == 0
                {
                    let reason = reasons.as_mut().map(|reasons| &mut reasons[first.index()]);
                    _ = give_way::press_on(course, &mut Look::new(|_| Way::Free, reason));
                    traffic.mover_mut(first).turn = Turn::Taken;
                    traffic.take_step(first, course.dir);
                } else {
                    chain.push(Deciding {
                        id: first,
                        must_make_room: false,
                    });
                }
            }
            while let Some(&Deciding { id, must_make_room }) = chain.last() {
                traffic.mover_mut(id).turn = Turn::Taken;
                let mover = *traffic.mover(id);
                let (hindered, met_bystander) = (Cell::new(must_make_room), Cell::new(false));
                let open = grid.open(mover.tile);
                let way = |dir| {
                    if !open.contains(dir) {
                        return Way::Wall;
                    }
                    let Some(other) = traffic
                        .occupant(mover.tile.step(dir))
                        .map(|id| traffic.mover(id))
                    else {
                        return Way::Free;
                    };
                    hindered.set(true);
                    met_bystander.update(|met| {
                        met || (other.manner == Manner::Standing
                            && mover.course.is_some_and(|course| course.dir == dir))
                    });
                    if other.turn == Turn::ToCome {
                        Way::Unmoved
                    } else {
                        Way::Unit
                    }
                };
                let mut look = Look::new(
                    way,
                    reasons.as_mut().map(|reasons| &mut reasons[id.index()]),
                );
                let decision = match (mover.course, must_make_room) {
                    (course, true) => {
                        give_way::make_room(shuffled(course, id, census.tick), &mut look)
                    }
                    (None, false) => Ok(None),
                    (Some(course), false) if mover.manner == Manner::Crashing => {
                        match roster
                            .entity(id)
                            .and_then(|entity| minds.get_mut(entity).ok())
                            .map(Mut::into_inner)
                        {
                            Some(Thinking(Mind::Crasher(crasher))) => {
                                crasher.step(course.dir, &mut look)
                            }
                            _ => Ok(None),
                        }
                    }
                    (Some(course), false) => give_way::press_on(course, &mut look),
                };
                let step = match decision {
                    Ok(step) => step,
                    Err(MoveFirst(dir)) => {
                        let other = traffic.occupant(mover.tile.step(dir));
                        chain.extend(other.map(|id| Deciding {
                            id,
                            must_make_room: traffic.mover(id).yields_to(&mover),
                        }));
                        continue;
                    }
                };
                chain.pop();
                let decided = traffic.mover_mut(id);
                // Making room along its own course is no hindrance: that is a queue walking in file.
                decided.hindered = hindered.get()
                    && (step.is_none() || step != mover.course.map(|course| course.dir));
                decided.met_bystander = met_bystander.get();
                if met_bystander.get() && mover.manner != Manner::Crashing {
                    bystanders.wanted = true;
                }
                match step {
                    Some(step) => traffic.take_step(id, step),
                    None if must_make_room => cornered.push(id),
                    None => {}
                }
            }
            // Those who were asked to make room and could not go first from now on, the deepest
            // foremost. So a unit in a dead end gets to push its way out.
            if !cornered.is_empty() {
                let mover = traffic.mover(first);
                let got_by = mover.step.is_some() && !mover.hindered;
                cornered
                    .drain(..)
                    .filter(|_| !got_by)
                    .for_each(|id| traffic.rank_next(id));
            }
            traffic.rank_next(first);
        }
    }
}

/// The course of a unit that must make room, with the side it tries first left to chance:
/// two units that always chose alike could dodge each other for ever.
#[inline]
fn shuffled(course: Option<Course>, id: UnitId, tick: u32) -> Course {
    let chance = (id.0 ^ tick.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9) >> 24;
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
