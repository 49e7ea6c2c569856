//! Placing, finding, moving and removing what a level lists beside its map.

use strum::{Display, VariantArray};

use crate::grid::{Area, Tile};
use crate::level::{Crowd, Door, Draft, Guard, Light, Prisoner, Terrain};

/// One of a level's lists.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
#[allow(missing_docs)]
pub enum Kind {
    Prisoner,
    Guard,
    Light,
    Door,
    Crowd,
}

/// An entry of one of those lists, by its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing(pub Kind, pub usize);

/// One of the tiles that a thing names, by its index among [`Draft::tiles_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub Thing, pub usize);

impl Draft {
    fn count_of(&self, kind: Kind) -> usize {
        match kind {
            Kind::Prisoner => self.prisoners.len(),
            Kind::Guard => self.guards.len(),
            Kind::Light => self.lights.len(),
            Kind::Door => self.doors.len(),
            Kind::Crowd => self.crowds.len(),
        }
    }

    /// Whether the level has this thing.
    pub fn has(&self, Thing(kind, index): Thing) -> bool {
        index < self.count_of(kind)
    }

    /// Everything that the level lists.
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        Kind::VARIANTS
            .iter()
            .flat_map(|&kind| (0..self.count_of(kind)).map(move |index| Thing(kind, index)))
    }

    /// Where a thing is, and then its goal, stops, key and plates; for a crowd, the corners of `from` and `to`.
    pub fn tiles_of(&self, Thing(kind, index): Thing) -> Vec<Tile> {
        match kind {
            Kind::Prisoner => [self.prisoners[index].at]
                .into_iter()
                .chain(self.prisoners[index].goal)
                .collect(),
            Kind::Guard => [&[self.guards[index].at], &self.guards[index].beat[..]].concat(),
            Kind::Light => self.lights[index].path.clone(),
            Kind::Door => {
                let door = &self.doors[index];
                [&[door.at], door.key.as_slice(), &door.plates].concat()
            }
            Kind::Crowd => {
                let crowd = &self.crowds[index];
                let areas = [crowd.from.unwrap_or(self.size().area())]
                    .into_iter()
                    .chain(crowd.to);
                areas.flat_map(|area| [area.min, area.max]).collect()
            }
        }
    }

    /// The handle on `tile`. Where there are several, that of `preferred` comes first.
    pub fn handle_at(&self, tile: Tile, preferred: Option<Thing>) -> Option<Handle> {
        let handle = |thing| {
            Some(Handle(
                thing,
                self.tiles_of(thing)
                    .iter()
                    .position(|&named| named == tile)?,
            ))
        };
        preferred.into_iter().chain(self.things()).find_map(handle)
    }

    /// Adds a thing on `area`, of which all but a crowd use the first tile. A prisoner takes the place of a `P`.
    pub fn place(&mut self, kind: Kind, area: Area) -> Thing {
        let at = area.min;
        match kind {
            Kind::Prisoner => {
                if self.terrain(at) == Some(Terrain::Start) {
                    self.paint([at], Terrain::Floor);
                }
                self.prisoners.push(Prisoner {
                    at,
                    ..Prisoner::default()
                });
            }
            Kind::Guard => self.guards.push(Guard {
                at,
                ..Guard::default()
            }),
            Kind::Light => self.lights.push(Light {
                path: vec![at],
                ..Light::default()
            }),
            Kind::Door => {
                if self.terrain(at).is_some_and(Terrain::is_solid) {
                    self.paint([at], Terrain::Floor);
                }
                self.doors.push(Door {
                    at,
                    ..Door::default()
                });
            }
            Kind::Crowd => {
                let room = area
                    .tiles()
                    .filter(|&tile| self.terrain(tile).is_some_and(Terrain::is_ground))
                    .count();
                self.crowds.push(Crowd {
                    count: room.div_ceil(4) as u64,
                    from: Some(area),
                    ..Crowd::default()
                });
            }
        }
        Thing(kind, self.count_of(kind) - 1)
    }

    /// Gives a thing its goal, its next stop, or its key; with `as_plate` set, a door gets a plate instead.
    pub fn extend(&mut self, Thing(kind, index): Thing, area: Area, as_plate: bool) {
        match kind {
            Kind::Prisoner => self.prisoners[index].goal = Some(area.min),
            Kind::Guard => self.guards[index].beat.push(area.min),
            Kind::Light => self.lights[index].path.push(area.min),
            Kind::Door if as_plate => self.doors[index].plates.push(area.min),
            Kind::Door => self.doors[index].key = Some(area.min),
            Kind::Crowd => self.crowds[index].to = Some(area),
        }
    }

    /// Moves a handle to `tile`.
    pub fn move_handle(&mut self, Handle(Thing(kind, index), nth): Handle, tile: Tile) {
        let whole = self.size().area();
        match (kind, nth) {
            (Kind::Prisoner, 0) => self.prisoners[index].at = tile,
            (Kind::Prisoner, _) => self.prisoners[index].goal = Some(tile),
            (Kind::Guard, 0) => self.guards[index].at = tile,
            (Kind::Guard, _) => self.guards[index].beat[nth - 1] = tile,
            (Kind::Light, _) => self.lights[index].path[nth] = tile,
            (Kind::Door, _) => {
                let Door { at, key, plates } = &mut self.doors[index];
                if let Some(named) = [at].into_iter().chain(key).chain(plates).nth(nth) {
                    *named = tile;
                }
            }
            (Kind::Crowd, _) => {
                let Crowd { from, to, .. } = &mut self.crowds[index];
                let area = if nth < 2 { from } else { to };
                let Area { min, max } = area.get_or_insert(whole);
                // A corner stops at the opposite one, so that it stays the corner that was picked up.
                match nth % 2 {
                    0 => *min = Tile::new(tile.x.min(max.x), tile.y.min(max.y)),
                    _ => *max = Tile::new(tile.x.max(min.x), tile.y.max(min.y)),
                }
            }
        }
    }

    /// Removes the goal, stop, key or plate that a handle stands for, or else its whole thing.
    pub fn remove(&mut self, Handle(Thing(kind, index), nth): Handle) {
        match (kind, nth) {
            (Kind::Prisoner, 0) => _ = self.prisoners.remove(index),
            (Kind::Prisoner, _) => self.prisoners[index].goal = None,
            (Kind::Guard, 0) => _ = self.guards.remove(index),
            (Kind::Guard, _) => _ = self.guards[index].beat.remove(nth - 1),
            (Kind::Light, 0) => _ = self.lights.remove(index),
            (Kind::Light, _) => _ = self.lights[index].path.remove(nth),
            (Kind::Door, 0) => _ = self.doors.remove(index),
            (Kind::Door, _) => {
                let door = &mut self.doors[index];
                let first_plate = 1 + usize::from(door.key.is_some());
                if nth < first_plate {
                    door.key = None;
                } else {
                    door.plates.remove(nth - first_plate);
                }
            }
            (Kind::Crowd, 0 | 1) => _ = self.crowds.remove(index),
            (Kind::Crowd, _) => self.crowds[index].to = None,
        }
    }

    /// Cuts crowds down to `area`, and removes all else that is outside it.
    pub(super) fn confine_things(&mut self, area: Area) {
        for part in self
            .crowds
            .iter_mut()
            .flat_map(|crowd| [&mut crowd.from, &mut crowd.to])
            .flatten()
        {
            *part = part.overlap(area).unwrap_or(*part);
        }
        // From the back, so that a removal leaves the indices of the rest as they were.
        for thing in self.things().collect::<Vec<_>>().into_iter().rev() {
            let count = self.count_of(thing.0);
            while self.count_of(thing.0) == count
                && let Some(nth) = self
                    .tiles_of(thing)
                    .iter()
                    .rposition(|&tile| !area.contains(tile))
            {
                self.remove(Handle(thing, nth));
            }
        }
    }
}
