//! Puts agents on their tiles, and reports those that cannot stand there.

use bevy_ecs::prelude::*;

use crate::grid::Layer;
use crate::traffic::{IdleMap, MovePolicy};
use crate::{Agent, AgentId, AgentStatus, GridPos, Misplaced, NavGrid, Navigation, Traffic};

/// Takes in new agents, teleports and new walls.
///
/// The plugin runs this at the start of each tick. Run it yourself to have that done sooner, without a step.
pub fn place_agents(
    mut agents: Query<(&mut Agent, &GridPos, &mut Navigation)>,
    moved: Query<(Entity, Ref<GridPos>), (Changed<GridPos>, With<Agent>)>,
    mut traffic: ResMut<Traffic>,
    map: Res<NavGrid>,
    mut misplaced: MessageWriter<Misplaced>,
) {
    let traffic = &mut *traffic;
    let mut lifted = std::mem::take(&mut traffic.unplaced);
    lift_for_new_walls(traffic, &map, &mut lifted);
    for (entity, position) in &moved {
        if position.last_changed() != traffic.positions_written
            && let Ok((_, _, navigation)) = agents.get(entity)
            && traffic.entity(navigation.id) == Some(entity)
            && traffic.mover(navigation.id).tile != position.0
            && traffic.lift(navigation.id)
        {
            lifted.push(navigation.id);
        }
    }
    // All are lifted before any is put down, so two can be teleported to each other's tiles.
    lifted.sort_unstable();
    lifted.dedup();
    lifted.retain(|&id| traffic.mover(id).policy == MovePolicy::Unplaced);

    let joining = std::mem::take(&mut traffic.joining);
    traffic.reserve(joining.len());
    for entity in joining {
        let Ok((_, _, mut navigation)) = agents.get_mut(entity) else {
            continue;
        };
        if traffic.entity(navigation.id) != Some(entity) {
            let id = traffic.add(entity);
            *navigation = Navigation {
                id,
                ..Navigation::default()
            };
            lifted.push(id);
        }
    }

    for id in lifted {
        let Some(entity) = traffic.entity(id) else {
            continue;
        };
        let Ok((mut agent, &GridPos(tile), mut navigation)) = agents.get_mut(entity) else {
            traffic.unplaced.push(id);
            continue;
        };
        let is_new_tile = traffic.mover(id).tile != tile;
        match traffic.place(id, tile, &map) {
            Ok(()) => {
                navigation.status = AgentStatus::Idle;
                navigation.restart();
                agent.set_changed();
            }
            Err(cause) => {
                if is_new_tile || navigation.status != AgentStatus::Misplaced(cause) {
                    navigation.status = AgentStatus::Misplaced(cause);
                    navigation.step = None;
                    misplaced.write(Misplaced {
                        entity,
                        tile,
                        cause,
                    });
                }
                traffic.unplaced.push(id);
            }
        }
    }
}

/// Lifts the agents on whom a wall has been built, or all of them if the map has been replaced.
fn lift_for_new_walls(traffic: &mut Traffic, map: &NavGrid, lifted: &mut Vec<AgentId>) {
    let seen = traffic
        .map_seen
        .replace((map.identity, map.survey.revision()));
    let everyone = (0..traffic.movers.len() as u32).map(AgentId);
    match seen {
        Some((identity, revision)) if identity == map.identity => {
            let suspects: Vec<_> = match map.survey.changes_since(revision) {
                Some(tiles) => tiles
                    .iter()
                    .filter_map(|&tile| traffic.occupant(tile))
                    .collect(),
                None => everyone.collect(),
            };
            for id in suspects {
                if map.is_wall(traffic.mover(id).tile) && traffic.lift(id) {
                    lifted.push(id);
                }
            }
        }
        _ => {
            for id in everyone {
                if traffic.lift(id) {
                    lifted.push(id);
                }
            }
            traffic.occupants = Layer::filled(map.size(), 0);
            traffic.idle_map = IdleMap::default();
            traffic.crowding = None;
            traffic.exit_field = None;
        }
    }
}
