//! The number of steps to one target, from everywhere.

use std::collections::VecDeque;

use crate::grid::{Dir, Grid, Hand, Layer, Tile};

#[derive(Debug)]
pub(super) struct Field {
    target: Tile,
    /// One more than the steps to the target. Zero is "not reached", which the allocator gives for free.
    ranks: Layer<u32>,
}

impl Field {
    /// Floods outwards from `target`, and stops early at `until`.
    pub fn flood(grid: &Grid, target: Tile, until: Option<Tile>) -> Self {
        let mut ranks = Layer::filled(grid.size(), 0);
        ranks[target] = 1;
        let mut frontier = VecDeque::from([target]);
        while let Some(tile) = frontier.pop_front().filter(|&tile| Some(tile) != until) {
            let rank = ranks[tile] + 1;
            for dir in grid.open(tile).iter() {
                let next = tile.step(dir);
                if ranks[next] == 0 {
                    ranks[next] = rank;
                    frontier.push_back(next);
                }
            }
        }
        Self { target, ranks }
    }

    /// A step that leaves one fewer to go, straight if it can be; none if the flood never got here.
    #[inline]
    pub fn downhill(&self, grid: &Grid, at: Tile) -> Option<Dir> {
        let below = self.ranks[at].checked_sub(1).filter(|&below| below > 0)?;
        let open = grid.open(at);
        let fan = at.heading(self.target)?.fan(Hand::Right);
        fan.filter(|&dir| open.contains(dir) && self.ranks[at.step(dir)] == below).min_by_key(|dir| dir.is_diagonal())
    }

    pub fn reached(&self) -> impl Iterator<Item = Tile> {
        self.ranks.find(|rank| rank > 0)
    }
}
