//! Agents that are sent to one tile settle round it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashSet;

use crate::grid::{Area, Dir, Tile};
use crate::{AgentStatus, Arrived, NavGrid, Navigation, Traffic};

/// This many, sent together, each get a tile of their own. Fewer just stop when they run into each other.
const SPREAD_FROM: usize = 8;
/// One that gives way and can still slip past its group stops anyway when it is this near its target.
const NEAR_ENOUGH: u32 = 2;

/// An agent that is setting off for a meeting place.
pub(super) struct Member<'a> {
    pub at: Tile,
    pub navigation: &'a mut Navigation,
}

/// Shares out the tiles round each target that many of `members` have, so that they do not all queue for one.
pub(super) fn spread(members: &mut [Member], map: &NavGrid) {
    members.sort_unstable_by_key(|member| {
        (
            member.navigation.target.reading_order(),
            member.navigation.id,
        )
    });
    for group in members.chunk_by_mut(|a, b| a.navigation.target == b.navigation.target) {
        let centre = group[0].navigation.target;
        if group.len() < SPREAD_FROM || map.is_wall(centre) {
            continue;
        }
        let mut tiles = tiles_round(centre, group.len(), map);
        // If the room is too small, the rest keep the middle as their target.
        match_up(&mut group[..tiles.len()], &mut tiles);
    }
}

/// The `count` tiles nearest to `centre` that can be walked to from it.
fn tiles_round(centre: Tile, count: usize, map: &NavGrid) -> Vec<Tile> {
    let mut tiles = Vec::with_capacity(count);
    let mut seen = FxHashSet::from_iter([centre]);
    let mut frontier = BinaryHeap::from([Reverse((0, centre.reading_order()))]);
    while tiles.len() < count
        && let Some(Reverse((_, (y, x)))) = frontier.pop()
    {
        let tile = Tile::new(x, y);
        tiles.push(tile);
        for next in Dir::STRAIGHT.map(|dir| tile.step(dir)) {
            if !map.is_wall(next) && seen.insert(next) {
                frontier.push(Reverse((centre.crow_squared(next), next.reading_order())));
            }
        }
    }
    tiles
}

/// Gives each member one of as many tiles. Both are halved alike again and again, so the group keeps
/// its shape, and those in front go to the far side and are not in the way of the rest.
fn match_up(members: &mut [Member], tiles: &mut [Tile]) {
    if let ([member], &mut [tile]) = (&mut *members, &mut *tiles) {
        member.navigation.target = tile;
        return;
    }
    let size = tiles
        .iter()
        .fold(Area::of(tiles[0]), |area, &tile| area.including(tile))
        .size();
    let key = |tile: Tile| {
        if size.width >= size.height {
            (tile.x, tile.y)
        } else {
            (tile.y, tile.x)
        }
    };
    let half = tiles.len() / 2;
    members.select_nth_unstable_by_key(half, |member| key(member.at));
    tiles.select_nth_unstable_by_key(half, |&tile| key(tile));
    match_up(&mut members[..half], &mut tiles[..half]);
    match_up(&mut members[half..], &mut tiles[half..]);
}

/// Stops those who have run into an agent that was sent to the same tile, and has arrived.
pub(crate) fn settle_groups(
    mut agents: Query<&mut Navigation>,
    mut traffic: ResMut<Traffic>,
    mut arrived: MessageWriter<Arrived>,
) {
    let mut settling = std::mem::take(&mut traffic.settling);
    settling.sort_unstable();
    for id in settling {
        let mover = traffic.mover(id);
        let came_from = mover
            .step
            .map_or(mover.tile, |step| mover.tile.step(step.opposite()));
        let met = mover
            .course
            .and_then(|course| traffic.occupant(came_from.step(course.dir)));
        let (Some(entity), Some(met)) =
            (traffic.entity(id), met.and_then(|met| traffic.entity(met)))
        else {
            continue;
        };
        let Ok([mut navigation, other]) = agents.get_many_mut([entity, met]) else {
            continue;
        };
        let is_same_group = other.status == AgentStatus::Arrived
            && other.goal.meeting_place() == navigation.goal.meeting_place();
        let can_get_nearer = navigation.config.brain.gives_way()
            && mover.step.is_some()
            && navigation.watchdog.is_making_progress()
            && came_from.steps_to(navigation.target) > NEAR_ENOUGH;
        if is_same_group && !can_get_nearer {
            navigation.status = AgentStatus::Arrived;
            arrived.write(Arrived {
                entity,
                tile: mover.tile,
            });
        }
    }
}
