//! Keys, wire cutters, pressure plates and doors.

use bevy_ecs::prelude::*;

use super::unit::{Roster, Unit, UnitId};
use super::walk::Traffic;
use super::yard::{Rules, Yard};
use crate::grid::{Dir, Tile};
use crate::level::{Level, Terrain};

/// Something that a prisoner picks up by stepping on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Item {
    pub kind: ItemKind,
    pub place: Whereabouts,
}

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// Unlocks the door at this place in the level's `doors`, for good, once carried next to it.
    Key(usize),
    /// Cuts one tile of fence: the first that lies between its carrier and where that is going.
    Cutters,
}

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Whereabouts {
    Lying(Tile),
    Carried(UnitId),
    Used,
}

#[derive(Resource, Clone)]
pub(super) struct Props {
    pub items: Vec<Item>,
    unlocked: Vec<bool>,
}

impl Props {
    pub fn new(level: &Level) -> Self {
        let keys = level
            .doors
            .iter()
            .enumerate()
            .filter_map(|(door, spec)| Some((ItemKind::Key(door), spec.key?)));
        let cutters = level
            .terrain
            .find(|terrain| terrain == Terrain::Cutters)
            .map(|tile| (ItemKind::Cutters, tile));
        let items = keys
            .chain(cutters)
            .map(|(kind, tile)| Item {
                kind,
                place: Whereabouts::Lying(tile),
            })
            .collect();
        Self {
            items,
            unlocked: vec![false; level.doors.len()],
        }
    }
}

pub(super) fn handle_items(
    mut props: ResMut<Props>,
    mut yard: ResMut<Yard>,
    units: Query<&Unit>,
    (traffic, roster, rules): (Res<Traffic>, Res<Roster>, Res<Rules>),
) {
    let Props { items, unlocked } = &mut *props;
    for item in items {
        if let Whereabouts::Lying(tile) = item.place
            && let Some(finder) = traffic
                .occupant(tile)
                .filter(|id| id.index() < rules.prisoners.len())
        {
            item.place = Whereabouts::Carried(finder);
        }
        let Whereabouts::Carried(id) = item.place else {
            continue;
        };
        let Some(carrier) = roster.entity(id).and_then(|entity| units.get(entity).ok()) else {
            item.place = Whereabouts::Lying(traffic.mover(id).tile);
            continue;
        };
        match item.kind {
            ItemKind::Key(door) if rules.doors[door].is_unlocked_from(carrier.tile) => {
                unlocked[door] = true;
                item.place = Whereabouts::Used;
            }
            ItemKind::Key(_) => {}
            ItemKind::Cutters => {
                if let Some(fence) =
                    fence_ahead(&yard, carrier.tile, carrier.target).filter(|_| carrier.walking)
                {
                    yard.set(fence, Terrain::CutFence);
                    item.place = Whereabouts::Used;
                }
            }
        }
    }
}

/// The fence beside `tile` that lies towards `target`.
pub(super) fn fence_ahead(yard: &Yard, tile: Tile, target: Tile) -> Option<Tile> {
    let (dx, dy) = tile.offset_to(target);
    let ahead = [Dir::from_signs(dx, 0), Dir::from_signs(0, dy)]
        .into_iter()
        .flatten();
    ahead
        .map(|dir| tile.step(dir))
        .find(|&tile| yard.terrain()[tile] == Terrain::Fence)
}

pub(super) fn work_doors(
    mut yard: ResMut<Yard>,
    props: Res<Props>,
    traffic: Res<Traffic>,
    rules: Res<Rules>,
) {
    for (door, &unlocked) in rules.doors.iter().zip(&props.unlocked) {
        // A door does not shut on someone.
        let is_held = door
            .plates
            .iter()
            .chain([&door.at])
            .any(|&tile| traffic.occupant(tile).is_some());
        yard.set(
            door.at,
            if unlocked || is_held {
                Terrain::OpenDoor
            } else {
                Terrain::ShutDoor
            },
        );
    }
}
