//! What planners know of the map, shared by all of them.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::field::Field;
use crate::grid::{Grid, Regions, Tile};

/// A target gets a shared distance field once this many `Bfs` units want it at the same time.
const UNITS_FOR_A_FIELD: usize = 4;
/// All shared fields together cover at most this many tiles, at four bytes each.
const FIELD_TILES: usize = 32 << 20;
const MAX_FIELDS: usize = 32;

/// The walls, and facts about them that are worked out when first needed.
#[derive(Clone, Debug)]
pub struct Survey {
    grid: Grid,
    revision: u32,
    obstacles: OnceLock<Arc<Regions>>,
    rooms: OnceLock<Arc<Regions>>,
    fields: FxHashMap<Tile, Arc<Field>>,
}

impl Survey {
    /// Surveys `grid`.
    pub fn new(grid: Grid) -> Self {
        Self::revised(grid, 0)
    }

    /// Surveys `grid` under a revision number that tells planners it is not the map they knew.
    pub fn revised(grid: Grid, revision: u32) -> Self {
        Self {
            grid,
            revision,
            obstacles: OnceLock::new(),
            rooms: OnceLock::new(),
            fields: FxHashMap::default(),
        }
    }

    /// The walls.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A number that changes whenever a wall does.
    #[inline]
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Builds or removes a wall, and forgets what depended on it.
    pub fn set_wall(&mut self, tile: Tile, wall: bool) {
        if self.grid.is_wall(tile) != wall {
            self.grid.set_wall(tile, wall);
            self.revision = self.revision.wrapping_add(1);
            self.obstacles.take();
            self.rooms.take();
            self.fields.clear();
        }
    }

    /// Prepares a distance field for each of the commonest `targets`, which has one entry a unit.
    pub fn share_fields(&mut self, targets: impl Iterator<Item = Tile>) {
        let mut counts = FxHashMap::<Tile, usize>::default();
        targets.for_each(|target| *counts.entry(target).or_default() += 1);
        let mut popular: Vec<_> = counts
            .into_iter()
            .filter(|&(_, count)| count >= UNITS_FOR_A_FIELD)
            .collect();
        popular.sort_unstable_by_key(|&(target, count)| {
            (std::cmp::Reverse(count), target.reading_order())
        });
        let room = (FIELD_TILES / self.grid.size().count()).min(MAX_FIELDS);
        for (target, _) in popular {
            if self.fields.len() < room && !self.grid.is_wall(target) {
                self.fields
                    .entry(target)
                    .or_insert_with(|| Arc::new(Field::flood(&self.grid, target, None)));
            }
        }
    }

    #[inline]
    pub(super) fn field(&self, target: Tile) -> Option<&Field> {
        self.fields.get(&target).map(Arc::as_ref)
    }

    pub(super) fn obstacles(&self) -> &Regions {
        self.obstacles
            .get_or_init(|| Arc::new(Regions::of_walls(&self.grid)))
    }

    /// Runs a search that would fill the whole room if it failed. After one failure, the rooms
    /// are known, and hopeless searches are not started.
    pub(super) fn search<T>(
        &self,
        from: Tile,
        to: Tile,
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        if self.grid.is_wall(to) || self.rooms.get().is_some_and(|rooms| !rooms.joins(from, to)) {
            return None;
        }
        let found = search();
        if found.is_none() {
            self.rooms
                .get_or_init(|| Arc::new(Regions::of_floor(&self.grid)));
        }
        found
    }
}
