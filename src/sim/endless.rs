//! In endless mode nobody leaves: a prisoner who reaches its goal gets another.

use bevy_app::App;
use bevy_crash_turn::{AgentStatus, GridPos, NavGrid, Traffic};
use bevy_ecs::prelude::*;

use super::census::Census;
use super::departures::Ledger;
use super::map::{CurrentLevel, LiveMap};
use super::prisoners::{self, Errand, PrisonerMut, PrisonerMutItem};
use super::schedule::{Phase, SimTick};
use super::{Cutters, UnitId};
use crate::grid::Tile;
use crate::level::{Dice, Terrain};

/// This many throws are made for a goal anywhere on the map, and then as many near the prisoner.
const THROWS: usize = 256;

pub fn plugin(app: &mut App) {
    let is_endless = |level: Res<CurrentLevel>| level.endless;
    app.add_systems(
        SimTick,
        give_new_goals
            .run_if(is_endless)
            .in_set(Phase::Arrive)
            .after(prisoners::escape),
    );
}

fn give_new_goals(
    mut prisoners: Query<(PrisonerMut, &GridPos)>,
    cutters: Query<(), With<Cutters>>,
    mut ledger: ResMut<Ledger>,
    mut census: ResMut<Census>,
    traffic: Res<Traffic>,
    walls: Res<NavGrid>,
    map: Res<LiveMap>,
    level: Res<CurrentLevel>,
) {
    let picker = GoalPicker {
        walls: &walls,
        map: &map,
        seed: level.seed ^ (u64::from(census.tick) << 32),
    };
    let reached = std::mem::take(&mut ledger.leaving);
    // Starting on the goal does not count.
    if census.tick == 0 {
        return;
    }
    for entity in reached.iter().filter_map(|&(id, _)| traffic.entity(id)) {
        if let Ok((mut unit, position)) = prisoners.get_mut(entity) {
            census.escaped = census.escaped.saturating_add(1);
            picker.send(&mut unit, position.0);
        }
    }

    let can_open_up = !level.doors.is_empty() || !cutters.is_empty();
    for (mut unit, &GridPos(at)) in &mut prisoners {
        let Some(goal) = unit.prisoner.goal else {
            continue;
        };
        if unit.prisoner.errand != Errand::Escape
            || !matches!(unit.navigation.status(), AgentStatus::Stuck(_))
        {
            continue;
        }
        // The goal that a level starts with may be meant to lie behind a door or a fence.
        let is_first = level.prisoners[unit.navigation.id().index()].goal == Some(goal);
        let is_kept = is_first && can_open_up && !map.terrain[goal].is_wall_for_good();
        if !is_kept && !walls.survey().can_reach(at, goal) {
            picker.send(&mut unit, at);
        }
    }
}

struct GoalPicker<'a> {
    walls: &'a NavGrid,
    map: &'a LiveMap,
    seed: u64,
}

impl GoalPicker<'_> {
    fn send(&self, unit: &mut PrisonerMutItem, at: Tile) {
        let goal = self.pick(unit.navigation.id(), at);
        // Walled in on one tile, it waits for a way to a neighbour, and is stuck until then.
        let goal = goal.unwrap_or(Tile::new(at.x + if at.x > 0 { -1 } else { 1 }, at.y));
        if unit.prisoner.goal != Some(goal) {
            unit.prisoner.goal = Some(goal);
            unit.send_out();
        }
    }

    /// Another tile that can be reached from `at`: open ground if the dice find some.
    fn pick(&self, id: UnitId, at: Tile) -> Option<Tile> {
        let survey = self.walls.survey();
        let mut dice = Dice::new(self.seed ^ u64::from(id.0));
        let neighbour = survey
            .grid()
            .open(at)
            .iter()
            .map(|dir| at.step(dir))
            .next()?;
        for area in [self.walls.size().area(), survey.room_bounds(at)?] {
            for _ in 0..THROWS {
                let tile = dice.tile_in(area);
                if tile != at
                    && Terrain::is_ground(self.map.terrain[tile])
                    && survey.can_reach(at, tile)
                {
                    return Some(tile);
                }
            }
        }
        Some(neighbour)
    }
}
