//! After the walk: each agent learns where it is, and whether it has crashed, arrived or got stuck.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};

use super::goals::TargetPicker;
use crate::brain::give_way::{PATIENCE, TurnState};
use crate::brain::{Note, Reason};
use crate::grid::DirSet;
use crate::traffic::{Hindrance, MovePolicy, Mover};
use crate::watchdog::TurnReport;
use crate::{
    Agent, AgentStatus, Arrived, Crashed, Goal, GotStuck, GridPos, NavGrid, Navigation, Obstacle,
    StepReasons, Stuck, Traffic,
};

#[derive(SystemParam)]
pub(crate) struct Writers<'w> {
    arrived: MessageWriter<'w, Arrived>,
    crashed: MessageWriter<'w, Crashed>,
    got_stuck: MessageWriter<'w, GotStuck>,
}

pub(crate) fn review_steps(
    mut agents: Query<(Entity, &mut GridPos, &mut Navigation), With<Agent>>,
    mut traffic: ResMut<Traffic>,
    map: Res<NavGrid>,
    mut reasons: Option<ResMut<StepReasons>>,
    mut writers: Writers,
    change_tick: SystemChangeTick,
) {
    let traffic = &mut *traffic;
    traffic.positions_written = change_tick.this_run();
    let mut picker = TargetPicker::new(&map);
    let mut headway = traffic.last_headway.clone();
    for (entity, mut position, navigation) in &mut agents {
        let navigation = navigation.into_inner();
        let Some(mover) = traffic.movers.get_mut(navigation.id.index()) else {
            continue;
        };
        if mover.policy == MovePolicy::Unplaced {
            continue;
        }
        mover.turn = TurnState::Over;
        let was_asked = mover.is_hindered() || mover.step.is_some();
        let had_turn = mover.has_turn();
        if had_turn {
            let has_waited = mover.step.is_none() && mover.is_hindered();
            mover.waited = if has_waited {
                mover.waited % PATIENCE + 1
            } else {
                0
            };
        }
        let mover = *mover;
        if let (Some(course), Some(crowding)) = (mover.course, &mut traffic.crowding)
            && !mover.step.is_some_and(|step| course.good.contains(step))
        {
            crowding.note_wait(mover.tile);
        }
        navigation.step = mover.step;
        if let Some(step) = mover.step {
            position.0 = mover.tile;
            navigation.facing = step;
        }
        let is_walled_in =
            || mover.step.is_none() && map.survey.grid().open(mover.tile) == DirSet(0);
        let no_way =
            had_turn && navigation.status.is_active() && (mover.course.is_none() || is_walled_in());
        if let Some(reasons) = &mut reasons
            && (!had_turn || ((no_way || mover.course.is_none()) && !was_asked))
        {
            let note = if no_way { Note::NoWay } else { Note::Idle };
            reasons.reasons[navigation.id.index()] = Reason {
                note,
                ..Reason::IDLE
            };
        }
        if !navigation.status.is_active() {
            continue;
        }
        if had_turn {
            report_crash(entity, &mover, navigation, &map, &mut writers.crashed);
        }
        let is_there = match navigation.goal {
            Goal::Exit => map.is_exit(mover.tile),
            _ => mover.tile == navigation.target,
        };
        // An exit may also have been taken away since the agent picked it.
        let is_lost = no_way || (mover.tile == navigation.target && !is_there);
        if is_there {
            navigation.status = AgentStatus::Arrived;
            writers.arrived.write(Arrived {
                entity,
                tile: mover.tile,
            });
        } else if is_lost && let Some(target) = picker.pick_another(navigation, mover.tile) {
            // The watchdog goes on, or doors could send it from one target to another for ever.
            navigation.retarget(target);
        } else if is_lost {
            set_stuck(
                entity,
                Some(Stuck::NoWay),
                navigation,
                &mut writers.got_stuck,
            );
        } else if had_turn {
            let team = usize::from(mover.team);
            let turn = TurnReport {
                tile: mover.tile,
                target: navigation.target,
                moved: mover.step.is_some(),
                hindered: mover.is_hindered(),
                gives_way: mover.policy == MovePolicy::Yielding,
                standstill: traffic
                    .tick
                    .wrapping_sub(traffic.last_headway.get(team).copied().unwrap_or(0)),
            };
            if navigation.watchdog.observe(turn, &navigation.mind) {
                headway.resize(headway.len().max(team + 1), 0);
                headway[team] = traffic.tick;
            }
            set_stuck(
                entity,
                navigation.watchdog.lock_up,
                navigation,
                &mut writers.got_stuck,
            );
            if turn.gives_way && navigation.watchdog.needs_help() {
                traffic.thwarted.push(navigation.id);
            }
            if mover.hindrance == Hindrance::IdleAgent && navigation.goal.meeting_place().is_some()
            {
                traffic.settling.push(navigation.id);
            }
        }
    }
    traffic.last_headway = headway;
}

#[inline]
fn report_crash(
    entity: Entity,
    mover: &Mover,
    navigation: &mut Navigation,
    map: &NavGrid,
    crashed: &mut MessageWriter<Crashed>,
) {
    let blocked = mover
        .course
        .map(|course| course.dir)
        .filter(|&dir| mover.step != Some(dir));
    if let Some(dir) = blocked
        && !navigation.is_blocked
    {
        let came_from = mover
            .step
            .map_or(mover.tile, |step| mover.tile.step(step.opposite()));
        let is_open = map.survey.grid().open(came_from).contains(dir);
        // A crasher also turns from an open tile that it remembers, which is no crash.
        if !is_open || mover.is_hindered() {
            let obstacle = if is_open {
                Obstacle::Agent
            } else {
                Obstacle::Wall
            };
            crashed.write(Crashed {
                entity,
                dir,
                obstacle,
            });
        }
    }
    navigation.is_blocked = blocked.is_some();
}

#[inline]
fn set_stuck(
    entity: Entity,
    cause: Option<Stuck>,
    navigation: &mut Navigation,
    got_stuck: &mut MessageWriter<GotStuck>,
) {
    if let Some(cause) = cause
        && navigation.status == AgentStatus::Walking
    {
        got_stuck.write(GotStuck { entity, cause });
    }
    navigation.status = cause.map_or(AgentStatus::Walking, AgentStatus::Stuck);
}
