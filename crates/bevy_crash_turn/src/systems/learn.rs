//! Keeps up what a crowd of `Veteran`s shares.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::brain::crowding::PERIOD;
use crate::brain::{Brain, Crowding, ExitField};
use crate::{Goal, NavGrid, Navigation, Traffic};

/// Fewer `Veteran`s than this are no crowd, and each just keeps to its own route.
const SMALLEST_CROWD: usize = 16;
/// Flooding this many tiles costs about as much as one agent's tick.
const TILES_A_TICK: usize = 3;
/// A crowd that would need more periods than this to pay for one flood from the exits does without.
const LONGEST_FLOOD_WAIT: usize = 16;

/// A huge crowd is sorted in parts of this size, so that the walk keeps to one part of memory at a time.
const SORTED_TOGETHER: usize = 1 << 17;

pub(crate) fn learn_traffic(
    agents: Query<&Navigation>,
    mut traffic: ResMut<Traffic>,
    map: Res<NavGrid>,
) {
    let traffic = &mut *traffic;
    if let Some(crowding) = &mut traffic.crowding {
        crowding.update(&map.survey, traffic.tick);
    }
    if !traffic.tick.is_multiple_of(PERIOD)
        || traffic.order.len() < SMALLEST_CROWD && traffic.crowding.is_none()
    {
        return;
    }
    let mut veterans = 0;
    let mut leavers = 0;
    for navigation in &agents {
        if navigation.config.brain == Brain::Veteran && navigation.status.is_active() {
            veterans += 1;
            leavers += usize::from(navigation.goal == Goal::Exit);
        }
    }
    if veterans < SMALLEST_CROWD {
        traffic.crowding = None;
        traffic.exit_field = None;
        return;
    }
    let crowding = traffic
        .crowding
        .get_or_insert_with(|| Crowding::new(&map.survey));

    let periods = map
        .size()
        .count()
        .div_ceil(leavers.max(1) * TILES_A_TICK * PERIOD as usize);
    match &mut traffic.exit_field {
        _ if leavers < SMALLEST_CROWD || periods > LONGEST_FLOOD_WAIT => traffic.exit_field = None,
        Some((_, age)) if *age + 1 < periods => *age += 1,
        _ => {
            // The old one goes first, so that two are never in memory at once.
            traffic.exit_field = None;
            let field = ExitField::flood(map.survey.grid(), map.exits.iter(), crowding);
            traffic.exit_field = Some((Arc::new(field), 0));
        }
    }
    if crowding.is_time_to_sort() {
        put_nearest_first(&agents, traffic);
    }
}

/// Whoever is nearly there goes first, and is soon out of everyone's way.
/// Only agents that give way change places in the order: the rules of the others are fixed.
fn put_nearest_first(agents: &Query<&Navigation>, traffic: &mut Traffic) {
    let mut nearness = vec![None; traffic.movers.len()];
    for navigation in agents {
        if let Some(mover) = traffic.movers.get(navigation.id.index())
            && navigation.status.is_active()
            && navigation.config.brain.gives_way()
        {
            nearness[navigation.id.index()] =
                Some(mover.tile.steps_to(navigation.target).isqrt() as u8);
        }
    }
    let mut sorted: Vec<_> = traffic
        .order
        .iter()
        .copied()
        .filter(|id| nearness[id.index()].is_some())
        .collect();
    for part in sorted.chunks_mut(SORTED_TOGETHER) {
        part.sort_by_key(|id| nearness[id.index()]);
    }
    for (place, id) in traffic
        .order
        .iter_mut()
        .filter(|id| nearness[id.index()].is_some())
        .zip(sorted)
    {
        *place = id;
    }
}
