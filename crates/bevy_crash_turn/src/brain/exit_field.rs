//! The way out from every tile, with queues counted, for a crowd that may leave by any exit.

use std::hash::{Hash, Hasher};

use super::Crowding;
use super::give_way::Course;
use crate::grid::{Dir, DirSet, Grid, Hand, Layer, Tile};

const STRAIGHT_PRICE: u32 = 4;
const DIAGONAL_PRICE: u32 = 5;
/// What a tile adds if someone waits on it all the time.
const QUEUE_PRICE: u32 = 96;
/// A power of two above the dearest step.
const BUCKETS: usize = 128;

/// One flood from all the exits at once.
#[derive(Debug)]
pub struct ExitField {
    /// For each tile, the cheapest step, and all those that lead somewhere cheaper than it.
    steps: Layer<(Option<Dir>, DirSet)>,
    /// For each tile, the exit that the cheapest steps lead to.
    exits: Layer<Tile>,
}

impl Hash for ExitField {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.steps.hash(hasher);
    }
}

impl ExitField {
    pub fn flood(grid: &Grid, exits: impl Iterator<Item = Tile>, crowding: &Crowding) -> Self {
        let (size, open) = (grid.size(), grid.open_cells());
        let strides = grid.strides();
        let mut prices = vec![u32::MAX; size.count()];
        let mut steps = vec![(None, DirSet(0)); size.count()];
        let mut sources = vec![Tile::default(); size.count()];
        // Prices are small whole numbers, so a ring of lists does for a priority queue.
        let mut buckets: [Vec<u32>; BUCKETS] = std::array::from_fn(|_| Vec::new());
        let mut exits: Vec<_> = exits.filter(|&exit| !grid.is_wall(exit)).collect();
        exits.sort_unstable_by_key(Tile::reading_order);
        for exit in exits {
            prices[size.index(exit)] = 0;
            sources[size.index(exit)] = exit;
            buckets[0].push(size.index(exit) as u32);
        }
        let mut price = 0;
        let mut queued = buckets[0].len();
        while queued > 0 {
            let mut bucket = std::mem::take(&mut buckets[price as usize % BUCKETS]);
            queued -= bucket.len();
            for index in bucket.drain(..).map(|index| index as usize) {
                if prices[index] != price {
                    continue;
                }
                let queueing = u32::from(crowding.waits().cells()[index]) * QUEUE_PRICE / 256;
                for dir in Dir::ALL {
                    if !open[index].contains(dir) {
                        continue;
                    }
                    let next = index.wrapping_add_signed(strides[dir as usize]);
                    let through = price
                        + queueing
                        + if dir.is_diagonal() {
                            DIAGONAL_PRICE
                        } else {
                            STRAIGHT_PRICE
                        };
                    if prices[next] < price {
                        steps[index].1.0 |= 1 << dir as u8;
                    } else if through < prices[next] {
                        prices[next] = through;
                        steps[next].0 = Some(dir.opposite());
                        sources[next] = sources[index];
                        buckets[through as usize % BUCKETS].push(next as u32);
                        queued += 1;
                    }
                }
            }
            buckets[price as usize % BUCKETS] = bucket;
            price += 1;
        }
        Self {
            steps: Layer::from_cells(size, steps),
            exits: Layer::from_cells(size, sources),
        }
    }

    /// The course from `at`, and the exit that it leads to; none if a wall has since been built in the way.
    #[inline]
    pub fn course(&self, grid: &Grid, at: Tile) -> Option<(Course, Tile)> {
        let (dir, good) = self.steps[at];
        let dir = dir?;
        grid.open(at).contains(dir).then(|| {
            (
                Course {
                    dir,
                    lean: Hand::Right,
                    good,
                },
                self.exits[at],
            )
        })
    }
}
