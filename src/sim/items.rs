//! Prisoners pick up what they step on, and drop it when they leave the map.

use bevy_app::App;
use bevy_crash_turn::Traffic;
use bevy_ecs::prelude::*;

use super::UnitId;
use super::prisoners::Prisoner;
use super::schedule::{Phase, SimTick};
use crate::grid::Tile;

pub fn plugin(app: &mut App) {
    app.add_systems(SimTick, pick_up_and_drop.in_set(Phase::PickUp));
}

/// Something that a prisoner can carry, and where it is. Another component says what it does.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Item {
    Lying(Tile),
    Carried(UnitId),
    Used,
}

impl Item {
    /// The entity that is carrying it.
    pub(super) fn carrier(self, traffic: &Traffic) -> Option<Entity> {
        match self {
            Self::Carried(id) => traffic.entity(id),
            Self::Lying(_) | Self::Used => None,
        }
    }
}

fn pick_up_and_drop(
    mut items: Query<&mut Item>,
    prisoners: Query<(), With<Prisoner>>,
    traffic: Res<Traffic>,
) {
    for mut item in &mut items {
        match *item {
            Item::Lying(tile) => {
                if let Some(id) = traffic.occupant(tile)
                    && traffic
                        .entity(id)
                        .is_some_and(|entity| prisoners.contains(entity))
                {
                    *item = Item::Carried(id);
                }
            }
            Item::Carried(id) if traffic.entity(id).is_none() => {
                *item = traffic.tile(id).map_or(Item::Used, Item::Lying);
            }
            Item::Carried(_) | Item::Used => {}
        }
    }
}
