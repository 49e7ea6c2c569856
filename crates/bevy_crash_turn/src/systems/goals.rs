//! Turns each new goal into a target tile.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use super::groups::{self, Member};
use crate::brain::Mind;
use crate::grid::Tile;
use crate::navigation::NOWHERE;
use crate::{Agent, AgentId, AgentStatus, Goal, GridPos, NavGrid, Navigation};

type Restarted = Or<(Changed<Agent>, Changed<Goal>)>;

/// Sets off every agent whose goal or brain has changed.
///
/// The plugin runs this at the start of each tick. Run it yourself to have that done sooner, without a step.
pub fn start_goals(
    mut agents: Query<(&Agent, &GridPos, Option<&Goal>, &mut Navigation), Restarted>,
    map: Res<NavGrid>,
) {
    let mut picker = TargetPicker::new(&map);
    let mut members = Vec::new();
    for (agent, &GridPos(at), goal, navigation) in &mut agents {
        let goal = goal.copied().unwrap_or_default();
        let is_placed = navigation.id != AgentId::UNASSIGNED
            && !matches!(navigation.status, AgentStatus::Misplaced(_));
        if !is_placed || (navigation.goal, navigation.config) == (goal, agent.config) {
            continue;
        }
        let navigation = navigation.into_inner();
        navigation.goal = goal;
        navigation.config = agent.config;
        if goal == Goal::None {
            navigation.status = AgentStatus::Idle;
            navigation.mind = Mind::new(agent.config);
            continue;
        }
        let is_first = navigation.target == NOWHERE;
        navigation.set_off(picker.pick(navigation, at));
        if is_first && let Some(heading) = navigation.target().and_then(|target| at.heading(target))
        {
            navigation.facing = heading;
        }
        if goal.meeting_place().is_some() && agent.config.brain.gives_way() {
            members.push(Member { at, navigation });
        }
    }
    groups::spread(&mut members, &map);
}

/// Finds targets, doing each search for a near tile only once.
pub(super) struct TargetPicker<'a> {
    map: &'a NavGrid,
    /// By room and goal.
    nearest: FxHashMap<(Option<usize>, Tile), Option<Tile>>,
}

impl<'a> TargetPicker<'a> {
    pub fn new(map: &'a NavGrid) -> Self {
        Self {
            map,
            nearest: FxHashMap::default(),
        }
    }

    /// The tile that an agent on `at` should make for.
    pub fn pick(&mut self, navigation: &Navigation, at: Tile) -> Tile {
        let map = self.map;
        let target = match navigation.goal {
            Goal::None => None,
            Goal::At(tile) | Goal::Exactly(tile) => map.size().contains(tile).then_some(tile),
            Goal::Near(tile) => {
                let tile = map.size().area().clamp(tile);
                *self
                    .nearest
                    .entry((map.survey.room(at), tile))
                    .or_insert_with(|| map.nearest_open_tile(at, tile))
            }
            Goal::Exit if navigation.config.brain.gives_way() => {
                map.nearest_open_exit(at).or_else(|| map.nearest_exit(at))
            }
            Goal::Exit => map.nearest_exit(at),
        };
        target.unwrap_or(NOWHERE)
    }

    /// Another target, if there is one, for an agent that finds no way to its own.
    pub fn pick_another(&mut self, navigation: &Navigation, at: Tile) -> Option<Tile> {
        let target = match navigation.goal {
            Goal::Exit if navigation.config.brain.gives_way() => self.map.nearest_open_exit(at)?,
            // The other brains keep the exit that they set off for.
            Goal::Exit if self.map.is_exit(navigation.target) => return None,
            _ => self.pick(navigation, at),
        };
        (target != navigation.target).then_some(target)
    }
}
