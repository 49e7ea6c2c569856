//! Finds the few agents that keep each other from getting anywhere, and gives them moves that undo the knot.

use bevy_ecs::prelude::*;

use crate::brain::untangle::{self, MAX_AGENTS, Member};
use crate::brain::{Brain, Mind, Scratch};
use crate::grid::{Dir, Tile};
use crate::traffic::Script;
use crate::{Agent, AgentId, NavGrid, Navigation, Traffic};

/// The spot round a knot has at most this many tiles.
const MAX_TILES: usize = 96;
/// If one agent too many is nearer than this many tiles, it is a crowd and not a knot.
const MIN_TILES: usize = 24;

pub(crate) fn undo_knots(
    agents: Query<(&Agent, &Navigation)>,
    mut traffic: ResMut<Traffic>,
    map: Res<NavGrid>,
    mut scratch: Local<Scratch>,
) {
    let mut thwarted = std::mem::take(&mut traffic.thwarted);
    thwarted.sort_unstable();
    let mut tried = Vec::new();
    for id in thwarted {
        let lookup = |id| {
            traffic
                .entity(id)
                .and_then(|entity| agents.get(entity).ok())
        };
        let Some((agent, navigation)) = lookup(id) else {
            continue;
        };
        if tried.contains(&id) {
            continue;
        }
        let can_help = |other| {
            lookup(other).is_some_and(|(other, navigation)| {
                let is_willing = if navigation.status.is_active() {
                    other.config.brain.gives_way()
                } else {
                    other.is_willing_to_step_aside(navigation)
                };
                is_willing && other.team == agent.team && other.pace.steps > 0
            })
        };
        let Some((tiles, ids)) = find_spot(id, &traffic, &map, can_help) else {
            continue;
        };
        tried.extend(&ids);
        if ids.len() < 2
            || traffic
                .scripts
                .iter()
                .any(|script| script.members.iter().any(|member| ids.contains(member)))
        {
            continue;
        }
        let member = |&id: &AgentId| {
            let active = lookup(id).filter(|(_, navigation)| navigation.status.is_active());
            let way_out = active
                .map(|(_, navigation)| navigation.target)
                .filter(|target| tiles.contains(target));
            Member {
                at: traffic.mover(id).tile,
                way_out,
            }
        };
        let mut members: Vec<_> = ids.iter().map(member).collect();
        if members[0].way_out.is_none() {
            let mind = Mind::new(Brain::Veteran.into());
            let walk = mind.forecast(
                members[0].at,
                navigation.target,
                &map.survey,
                &mut scratch,
                MAX_TILES,
            );
            members[0].way_out = walk
                .route
                .into_iter()
                .take_while(|tile| tiles.contains(tile))
                .last();
        }
        if let Some(moves) = untangle::search(map.survey.grid(), &tiles, &members) {
            let moves = moves
                .into_iter()
                .map(|(nth, dir)| (ids[nth], dir))
                .collect();
            traffic.scripts.push(Script {
                members: ids,
                moves,
            });
        }
    }
}

/// The tiles nearest to `first`, and the agents on them, beginning with it. Those who cannot help count as walls.
fn find_spot(
    first: AgentId,
    traffic: &Traffic,
    map: &NavGrid,
    can_help: impl Fn(AgentId) -> bool,
) -> Option<(Vec<Tile>, Vec<AgentId>)> {
    let mut tiles = vec![traffic.mover(first).tile];
    let mut ids = vec![first];
    let mut next = 0;
    while let Some(&from) = tiles.get(next) {
        next += 1;
        let open = map.survey.grid().open(from);
        for tile in Dir::ALL
            .into_iter()
            .filter(|&dir| open.contains(dir))
            .map(|dir| from.step(dir))
        {
            if tiles.len() == MAX_TILES {
                return Some((tiles, ids));
            }
            match traffic.occupant(tile) {
                _ if tiles.contains(&tile) => continue,
                Some(id) if !can_help(id) => continue,
                Some(_) if ids.len() == MAX_AGENTS => {
                    return (tiles.len() >= MIN_TILES).then_some((tiles, ids));
                }
                Some(id) => ids.push(id),
                None => {}
            }
            tiles.push(tile);
        }
    }
    Some((tiles, ids))
}
