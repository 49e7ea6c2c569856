//! What an agent that gives way sees round it.

use super::{AgentId, Traffic};
use crate::brain::give_way::{Neighbour, Neighbours};
use crate::grid::{Dir, DirSet, Grid, Tile};

/// The tiles round an agent that gives way.
pub(crate) struct View<'a> {
    traffic: &'a Traffic,
    grid: &'a Grid,
    at: Tile,
    pub open: DirSet,
    pub free: DirSet,
    ring_start: Option<AgentId>,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(
        traffic: &'a Traffic,
        grid: &'a Grid,
        at: Tile,
        ring_start: Option<AgentId>,
    ) -> Self {
        let (size, open, occupants) = (grid.size(), grid.open(at), traffic.occupants.cells());
        let index = size.index(at);
        let mut free = 0;
        for dir in Dir::ALL {
            // What is read for a step off the map does not matter, since that is not open.
            let neighbour = index
                .wrapping_add_signed(grid.strides()[dir as usize])
                .min(occupants.len() - 1);
            free |= u8::from(occupants[neighbour] == 0) << dir as u8;
        }
        Self {
            traffic,
            grid,
            at,
            open,
            free: DirSet(free) & open,
            ring_start,
        }
    }
}

impl Neighbours for View<'_> {
    #[inline]
    fn open(&self) -> DirSet {
        self.open
    }

    #[inline]
    fn free(&self) -> DirSet {
        self.free
    }

    #[inline]
    fn get(&self, dir: Dir) -> Neighbour {
        let id = AgentId(self.traffic.occupants[self.at.step(dir)] - 1);
        let other = self.traffic.mover(id);
        Neighbour {
            heading: other.course.map(|course| course.dir),
            turn: other.turn,
            closes_ring: self.ring_start == Some(id),
        }
    }

    #[inline]
    fn is_clear_past(&self, side: Dir, ahead: Dir) -> bool {
        let beside = self.at.step(side);
        self.grid.open(beside).contains(ahead) && self.traffic.occupants[beside.step(ahead)] == 0
    }
}
