//! What planners know of the map, shared by all of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::field::Field;
use crate::grid::{Area, Grid, LiveRegions, Material, Tile};

/// A target gets a shared distance field once this many `Bfs` agents want it at the same time.
const AGENTS_FOR_A_FIELD: usize = 4;
/// All shared fields together cover at most this many tiles, at four bytes each.
const FIELD_TILES: usize = 32 << 20;
const MAX_FIELDS: usize = 32;
/// How many of the latest changes are remembered.
const CHANGES_KEPT: usize = 256;

/// The walls, and facts about them that are worked out when first needed.
#[derive(Clone, Debug)]
pub struct Survey {
    grid: Grid,
    revision: u32,
    /// The tile that changed at each of the latest revisions, oldest first.
    changes: Vec<Tile>,
    obstacles: LiveRegions,
    rooms: LiveRegions,
    /// Each with the revision that it was flooded on.
    fields: FxHashMap<Tile, (Arc<Field>, u32)>,
}

impl Survey {
    /// Surveys `grid`.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            revision: 0,
            changes: Vec::new(),
            obstacles: LiveRegions::new(Material::Wall),
            rooms: LiveRegions::new(Material::Floor),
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

    /// Builds or removes the wall on `tile`, which must be on the map.
    pub fn set_wall(&mut self, tile: Tile, wall: bool) {
        if self.grid.is_wall(tile) == wall {
            return;
        }
        self.grid.set_wall(tile, wall);
        self.revision = self.revision.wrapping_add(1);
        if self.changes.len() == 2 * CHANGES_KEPT {
            self.changes.drain(..CHANGES_KEPT);
        }
        self.changes.push(tile);
        self.obstacles.note_change(&self.grid, tile);
        self.rooms.note_change(&self.grid, tile);
    }

    /// The tiles that have changed since `revision`; none if that is too long ago to say.
    #[inline]
    pub(crate) fn changes_since(&self, revision: u32) -> Option<&[Tile]> {
        let count = self.revision.wrapping_sub(revision) as usize;
        Some(&self.changes[self.changes.len().checked_sub(count)?..])
    }

    /// A number that the tiles which can be reached from `tile` share, until a wall changes.
    #[inline]
    pub(crate) fn room(&self, tile: Tile) -> Option<usize> {
        self.rooms.group(&self.grid, tile)
    }

    /// The bounding rectangle of all that can be reached from `tile`.
    pub fn room_bounds(&self, tile: Tile) -> Option<Area> {
        self.rooms.bounds(&self.grid, tile)
    }

    /// Whether the walls leave a way between two tiles.
    #[inline]
    pub fn can_reach(&self, from: Tile, to: Tile) -> bool {
        !self.grid.is_wall(to) && self.room(from) == self.room(to)
    }

    /// The bounding rectangle of the group of walls that `tile` is in.
    pub(super) fn obstacle(&self, tile: Tile) -> Option<Area> {
        self.obstacles.bounds(&self.grid, tile)
    }

    /// Runs a search that would fill the whole room if it failed. After one failure the rooms
    /// are known, and hopeless searches are not started.
    pub(super) fn search<T>(
        &self,
        from: Tile,
        to: Tile,
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        if self.grid.is_wall(to) || (self.rooms.is_labelled() && !self.can_reach(from, to)) {
            return None;
        }
        let found = search();
        if found.is_none() {
            self.room(from);
        }
        found
    }

    /// Prepares an up-to-date distance field for each of the commonest `targets`, which has one entry an agent.
    pub(crate) fn share_fields(&mut self, targets: impl Iterator<Item = Tile>) {
        let mut counts = FxHashMap::<Tile, usize>::default();
        for target in targets {
            *counts.entry(target).or_default() += 1;
        }
        let mut popular: Vec<_> = counts.into_iter().collect();
        popular.sort_unstable_by_key(|&(target, count)| {
            (std::cmp::Reverse(count), target.reading_order())
        });
        for (target, count) in popular {
            let is_due = match self.fields.get(&target) {
                Some(&(_, revision)) => revision != self.revision,
                None => count >= AGENTS_FOR_A_FIELD && self.has_room_for_a_field(),
            };
            if self.grid.is_wall(target) {
                self.fields.remove(&target);
            } else if is_due {
                let field = Arc::new(Field::flood(&self.grid, target, None));
                self.fields.insert(target, (field, self.revision));
            }
        }
    }

    pub(crate) fn has_room_for_a_field(&self) -> bool {
        self.fields.len() < (FIELD_TILES / self.grid.size().count()).min(MAX_FIELDS)
    }

    pub(crate) fn retain_fields(&mut self, is_in_use: impl Fn(Tile) -> bool) {
        self.fields.retain(|&target, _| is_in_use(target));
    }

    /// The field for `target`, which may be from before the latest changes.
    #[inline]
    pub(super) fn field(&self, target: Tile) -> Option<&Field> {
        self.fields.get(&target).map(|(field, _)| field.as_ref())
    }

    /// A hash of the shared fields, which outlast the walls that they were flooded between.
    pub(crate) fn fields_hash(&self) -> u64 {
        self.fields
            .values()
            .fold(0, |hash, (field, _)| hash ^ field.checksum())
    }
}
