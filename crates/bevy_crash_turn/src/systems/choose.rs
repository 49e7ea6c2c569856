//! Asks every agent which step it intends on this tick.

use bevy_ecs::prelude::*;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::brain::give_way::Course;
use crate::brain::{Brain, Intent, Mind, PlanQuery, Planner, Scratch, Survey};
use crate::grid::Tile;
use crate::navigation::NOWHERE;
use crate::traffic::{Hindrance, MovePolicy};
use crate::{Agent, Goal, NavGrid, Navigation, StepReasons, Traffic};

/// Fewer `Veteran`s than this have finished planning before other threads could be woken.
const WORTH_SHARING: usize = 2048;
/// A search is about this many times the work.
const SEARCH_WEIGHT: usize = 128;
/// Plans are made this many at a time, which keeps the first tick of a huge crowd small in memory.
const BATCH: usize = 1 << 15;

pub(crate) fn choose_steps(
    mut agents: Query<(&Agent, &mut Navigation, Has<Goal>)>,
    mut traffic: ResMut<Traffic>,
    mut map: ResMut<NavGrid>,
    mut reasons: Option<ResMut<StepReasons>>,
    mut scratch: Local<Scratch>,
) {
    let traffic = &mut *traffic;
    // Only caches change here, which is no news to a game that watches for new walls.
    let map = map.bypass_change_detection();
    let mut planning = Planning {
        reasons: reasons.as_deref_mut(),
        scratch: &mut scratch,
    };
    if let Some(reasons) = &mut planning.reasons {
        reasons.make_room_for(traffic.movers.len());
    }
    let mut due = Vec::new();
    let mut field_users = Vec::new();
    let mut among_idle = Vec::new();
    let mut fields_in_use = (!map.survey.has_room_for_a_field()).then(FxHashSet::default);
    for (agent, navigation, has_goal) in &mut agents {
        let navigation = navigation.into_inner();
        if !has_goal && navigation.goal != Goal::None {
            navigation.restart();
        }
        let Some(mover) = traffic.movers.get_mut(navigation.id.index()) else {
            continue;
        };
        if mover.policy == MovePolicy::Unplaced {
            continue;
        }
        let (at, jostled, met_idle) = (
            mover.tile,
            mover.is_hindered(),
            mover.hindrance == Hindrance::IdleAgent,
        );
        let last_course = mover.course;
        let policy = policy_of(agent, navigation, at, traffic.tick);
        if (policy == MovePolicy::Idle) != (mover.policy == MovePolicy::Idle) {
            traffic.idle_map.touch(at);
        }
        mover.team = agent.team;
        mover.prepare(policy, None);
        if !mover.has_turn() || !navigation.status.is_active() || navigation.target == NOWHERE {
            continue;
        }
        let Mind::Planner(planner) = &mut navigation.mind else {
            mover.course = at.heading(navigation.target).map(Course::only);
            continue;
        };
        if let Some(targets) = &mut fields_in_use
            && planner.shares_fields()
        {
            targets.insert(navigation.target);
        }
        if navigation.avoids_idle || (met_idle && policy == MovePolicy::Yielding) {
            among_idle.push((navigation, jostled));
            continue;
        }
        let grid = map.survey.grid();
        if let Planner::Veteran(veteran) = planner
            && navigation.goal == Goal::Exit
            && let Some((field, _)) = &traffic.exit_field
            && let Some((course, exit)) = field.course(grid, at)
        {
            veteran.forget();
            mover.course = Some(course);
            navigation.target = exit;
            continue;
        }
        let has_new_route = match (&mut *planner, &traffic.crowding) {
            (Planner::Veteran(veteran), Some(crowding)) => veteran.read_traffic(
                &mut navigation.lookout,
                at,
                grid,
                crowding,
                planning.scratch,
            ),
            _ => false,
        };
        // One who is standing in a queue wants the same step as before.
        if mover.waited > 1
            && navigation.is_blocked
            && !has_new_route
            && last_course.is_some_and(|course| grid.open(at).contains(course.dir))
        {
            mover.course = last_course;
            continue;
        }
        match planner.intent(at, navigation.target, &map.survey, jostled) {
            Some(intent) => mover.course = intent.course(),
            None if planner.shares_fields() => field_users.push(navigation),
            None => due.push(navigation),
        }
        if due.len() == BATCH {
            planning.plan_all(&mut due, map, traffic);
            due.clear();
        }
    }
    if !among_idle.is_empty() {
        choose_among_idle(among_idle, &mut due, map, traffic);
    }
    // Which targets get a field depends on everyone who wants one, so these plan last.
    if !field_users.is_empty() {
        if let Some(targets) = fields_in_use {
            map.survey.retain_fields(|target| targets.contains(&target));
        }
        map.survey
            .share_fields(field_users.iter().map(|navigation| navigation.target));
    }
    for batch in field_users.chunks_mut(BATCH).chain(due.chunks_mut(BATCH)) {
        planning.plan_all(batch, map, traffic);
    }
}

#[inline]
fn policy_of(agent: &Agent, navigation: &Navigation, at: Tile, tick: u32) -> MovePolicy {
    let is_active = navigation.status.is_active() && at != navigation.target;
    let steps_aside = agent.is_willing_to_step_aside(navigation);
    if agent.pace.steps == 0 || !(navigation.status.is_active() || steps_aside) {
        MovePolicy::Idle
    } else if !agent.pace.steps_after(tick) || (navigation.status.is_active() && !is_active) {
        MovePolicy::Resting
    } else if !is_active || navigation.config.brain.gives_way() {
        MovePolicy::Yielding
    } else if matches!(navigation.mind, Mind::Crasher(_)) {
        MovePolicy::Crashing
    } else {
        MovePolicy::Unyielding
    }
}

/// For planners that have run into an idle agent. They come after the rest, when it is known who is idle.
fn choose_among_idle<'a>(
    agents: Vec<(&'a mut Navigation, bool)>,
    due: &mut Vec<&'a mut Navigation>,
    map: &NavGrid,
    traffic: &mut Traffic,
) {
    let mut idle_map = std::mem::take(&mut traffic.idle_map);
    let survey = idle_map.update(map, |tile| {
        traffic
            .occupant(tile)
            .is_some_and(|id| traffic.mover(id).policy == MovePolicy::Idle)
    });
    for (navigation, jostled) in agents {
        let mover = traffic.mover_mut(navigation.id);
        // With no way round them it walks up to them: it may yet squeeze by, or be where it was sent.
        if !navigation.avoids_idle && survey.can_reach(mover.tile, navigation.target) {
            navigation.avoids_idle = true;
            navigation.mind = Mind::new(navigation.config);
        }
        let survey = if navigation.avoids_idle {
            survey
        } else {
            &map.survey
        };
        let Mind::Planner(planner) = &mut navigation.mind else {
            continue;
        };
        match planner.intent(mover.tile, navigation.target, survey, jostled) {
            Some(intent) => mover.course = intent.course(),
            None => due.push(navigation),
        }
    }
    traffic.idle_map = idle_map;
}

struct Planning<'a> {
    reasons: Option<&'a mut StepReasons>,
    scratch: &'a mut Scratch,
}

impl Planning<'_> {
    /// A plan depends on nothing but the agent and the map, so any number of threads gives the same plans.
    fn plan_all(&mut self, batch: &mut [&mut Navigation], map: &NavGrid, traffic: &mut Traffic) {
        let plan = |scratch: &mut Scratch, navigation: &mut &mut Navigation| {
            let at = traffic.mover(navigation.id).tile;
            let found = plan(
                navigation,
                at,
                traffic.idle_map.survey_for(navigation, map),
                scratch,
            )?;
            if found.0 != Intent::NoWay || !navigation.avoids_idle {
                return Some(found);
            }
            navigation.avoids_idle = false;
            navigation.mind = Mind::new(navigation.config);
            plan(navigation, at, &map.survey, scratch)
        };
        let weight = |navigation: &&mut Navigation| {
            if navigation.config.brain == Brain::Veteran {
                1
            } else {
                SEARCH_WEIGHT
            }
        };
        let plans: Vec<_> = if batch.iter().map(weight).sum::<usize>() < WORTH_SHARING {
            batch
                .iter_mut()
                .map(|navigation| plan(self.scratch, navigation))
                .collect()
        } else {
            batch
                .par_iter_mut()
                .map_init(Scratch::default, plan)
                .collect()
        };
        for (navigation, found) in batch.iter().zip(plans) {
            let Some((intent, query)) = found else {
                continue;
            };
            traffic.mover_mut(navigation.id).course = intent.course();
            if let Some(reasons) = &mut self.reasons {
                reasons.queries[navigation.id.index()] = Some(query);
            }
        }
    }
}

fn plan(
    navigation: &mut Navigation,
    at: Tile,
    survey: &Survey,
    scratch: &mut Scratch,
) -> Option<(Intent, PlanQuery)> {
    let Mind::Planner(planner) = &mut navigation.mind else {
        return None;
    };
    Some(planner.plan(at, navigation.target, survey, scratch))
}
