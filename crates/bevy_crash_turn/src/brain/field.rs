//! The number of steps to one target, from everywhere.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use crate::grid::{Dir, Grid, Hand, Layer, Tile};

#[derive(Debug)]
pub(super) struct Field {
    target: Tile,
    /// One more than the steps to the target. Zero is "not reached", which the allocator gives for free.
    ranks: Layer<u32>,
    checksum: OnceLock<u64>,
}

impl Field {
    /// Floods outwards from `target`, and stops early at `until`.
    pub fn flood(grid: &Grid, target: Tile, until: Option<Tile>) -> Self {
        let (size, open) = (grid.size(), grid.open_cells());
        let strides = grid.strides();
        let until = until.map(|tile| size.index(tile));
        let mut ranks = vec![0; size.count()];
        ranks[size.index(target)] = 1;
        let mut frontier = VecDeque::from([size.index(target)]);
        while let Some(index) = frontier.pop_front() {
            if Some(index) == until {
                break;
            }
            let rank = ranks[index] + 1;
            for dir in Dir::ALL {
                let next = index.wrapping_add_signed(strides[dir as usize]);
                if open[index].contains(dir) && ranks[next] == 0 {
                    ranks[next] = rank;
                    frontier.push_back(next);
                }
            }
        }
        Self {
            target,
            ranks: Layer::from_cells(size, ranks),
            checksum: OnceLock::new(),
        }
    }

    /// A step that leaves one fewer to go, straight if it can be.
    /// There is none if the flood never got here, or if a wall has since been built in the way.
    #[inline]
    pub fn downhill(&self, grid: &Grid, at: Tile) -> Option<Dir> {
        let rank = self.ranks[at];
        if rank <= 1 {
            return None;
        }
        let open = grid.open(at);
        let fan = at.heading(self.target)?.fan(Hand::Right);
        fan.filter(|&dir| open.contains(dir) && self.ranks[at.step(dir)] == rank - 1)
            .min_by_key(|dir| dir.is_diagonal())
    }

    pub fn reached(&self) -> impl Iterator<Item = Tile> {
        self.ranks.find(|rank| rank > 0)
    }

    pub fn checksum(&self) -> u64 {
        *self.checksum.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            self.ranks.hash(&mut hasher);
            hasher.finish()
        })
    }
}
