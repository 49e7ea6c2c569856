//! Guards walk their beat, notice, chase, catch and give up.

use bevy_app::App;
use bevy_crash_turn::{Agent, Goal, GridPos, NavGrid, Navigation};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::census::Census;
use super::departures::{Departure, Ledger};
use super::map::{CurrentLevel, LiveMap};
use super::prisoners::{PrisonerFinder, spawn_prisoners};
use super::rewind::RewindApp;
use super::schedule::{Phase, SimStartup, SimTick};
use super::sight::{cone, is_in_view};
use crate::brain::{Brain, BrainConfig};
use crate::grid::{Dir, Hand, Tile};
use crate::level;

/// How long a guard stares before it gives chase.
const NOTICE_TICKS: u32 = 3;
/// A guard with nowhere to run turns a quarter this often.
const LOOK_ROUND_TICKS: u32 = 3;
/// A guard knows its own prison, so it always finds its way back to the beat.
const ON_THE_BEAT: Brain = Brain::Veteran;
/// Guards make room for each other, and not for prisoners.
const TEAM: u8 = 1;

pub fn plugin(app: &mut App) {
    app.rewind_entities::<(Guard, Agent, GridPos, Goal, Navigation)>()
        .init_resource::<Alarms>()
        .add_systems(SimStartup, spawn_guards.after(spawn_prisoners))
        .configure_sets(
            SimTick,
            RaiseAlarms
                .in_set(Phase::Watch)
                .after(catch)
                .before(look_out),
        )
        .add_systems(
            SimTick,
            (
                choose_goals.in_set(Phase::Decide),
                (catch, look_out).chain().in_set(Phase::Watch),
            ),
        );
}

/// A unit that catches prisoners.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub struct Guard {
    /// Its place in the level's `guards`.
    pub post: usize,
    /// What it is up to.
    pub alert: Alert,
    /// The way that it looks.
    pub facing: Dir,
    /// The stop of the beat that it is making for. Where it started is the last.
    stop: usize,
}

/// What a guard is up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alert {
    /// Walking its beat, or back to it.
    Calm,
    /// Staring at a tile where it saw someone.
    Noticing {
        /// Where it saw them last.
        spot: Tile,
        /// For how long it has stared.
        ticks: u32,
    },
    /// Running to a tile where someone was seen.
    Chasing {
        /// Where they were seen last.
        spot: Tile,
        /// How long ago.
        ticks: u32,
    },
}

/// The tiles to which guards are called on this tick. Systems in [`RaiseAlarms`] add to it.
#[derive(Resource, Default)]
pub struct Alarms(pub Vec<Tile>);

/// After guards have caught whom they can, and before they look.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RaiseAlarms;

/// Says where there is a prisoner to be seen.
#[derive(SystemParam)]
pub struct Spotter<'w> {
    prisoners: PrisonerFinder<'w>,
    ledger: Res<'w, Ledger>,
}

impl Spotter<'_> {
    /// Whether a prisoner on `tile` is in the open, and not just leaving.
    pub fn sees_prisoner(&self, tile: Tile) -> bool {
        let is_leaving = |id| {
            self.ledger
                .leaving
                .binary_search_by_key(&id, |&(id, _)| id)
                .is_ok()
        };
        self.prisoners
            .exposed_on(tile)
            .is_some_and(|id| !is_leaving(id))
    }
}

fn first_facing(post: &level::Guard) -> Dir {
    post.facing
        .or_else(|| post.at.heading(*post.beat.first()?))
        .unwrap_or(Dir::S)
}

fn spawn_guards(mut commands: Commands, level: Res<CurrentLevel>) {
    for (place, post) in level.guards.iter().enumerate() {
        let guard = Guard {
            post: place,
            alert: Alert::Calm,
            facing: first_facing(post),
            stop: 0,
        };
        let agent = Agent {
            team: TEAM,
            ..Agent::new(ON_THE_BEAT)
        };
        commands.spawn((
            guard,
            agent,
            GridPos(post.at),
            Goal::None,
            Navigation::default(),
        ));
    }
}

fn choose_goals(
    mut guards: Query<(&mut Guard, &mut Agent, &mut Goal, &GridPos)>,
    level: Res<CurrentLevel>,
    census: Res<Census>,
) {
    for (mut guard, mut agent, mut goal, &GridPos(at)) in &mut guards {
        let post = &level.guards[guard.post];
        let stop = |guard: &Guard| post.beat.get(guard.stop).copied().unwrap_or(post.at);
        let (target, config, pace) = match guard.alert {
            Alert::Noticing { .. } => {
                goal.set_if_neq(Goal::None);
                continue;
            }
            Alert::Chasing { spot, .. } => {
                if at == spot && census.tick.is_multiple_of(LOOK_ROUND_TICKS) {
                    guard.facing = guard.facing.turned(Hand::Right, 2);
                }
                (
                    spot,
                    BrainConfig {
                        hand: post.hand,
                        ..post.brain().into()
                    },
                    post.chase_pace(),
                )
            }
            Alert::Calm => {
                if at == stop(&guard) {
                    guard.stop = (guard.stop + 1) % (post.beat.len() + 1);
                }
                if at == stop(&guard) {
                    guard.facing = first_facing(post);
                }
                (stop(&guard), ON_THE_BEAT.into(), post.pace())
            }
        };
        agent.set_if_neq(Agent {
            config,
            pace: pace.into(),
            ..*agent
        });
        goal.set_if_neq(Goal::Exactly(target));
    }
}

fn catch(
    guards: Query<&GridPos, With<Guard>>,
    prisoners: PrisonerFinder,
    walls: Res<NavGrid>,
    mut ledger: ResMut<Ledger>,
) {
    for &GridPos(at) in &guards {
        for dir in walls.survey().grid().open(at).iter() {
            if let Some(id) = prisoners.exposed_on(at.step(dir)) {
                ledger.leaving.push((id, Departure::Caught));
            }
        }
    }
    // For `Spotter` to search.
    ledger.leaving.sort_by_key(|&(id, _)| id);
}

fn look_out(
    mut guards: Query<(&mut Guard, &GridPos, &Navigation)>,
    mut census: ResMut<Census>,
    mut alarms: ResMut<Alarms>,
    spotter: Spotter,
    map: Res<LiveMap>,
    level: Res<CurrentLevel>,
) {
    census.alerted = 0;
    for (mut guard, &GridPos(eye), navigation) in &mut guards {
        let post = &level.guards[guard.post];
        guard.facing = navigation.last_step().unwrap_or(guard.facing);
        let nearness = |tile: &Tile| (eye.crow_squared(*tile), tile.reading_order());
        let seen = cone(&map.terrain, eye, guard.facing, post.sight())
            .filter(|&tile| spotter.sees_prisoner(tile) && is_in_view(&map.terrain, eye, tile))
            .min_by_key(nearness);
        let called = alarms.0.iter().copied().min_by_key(nearness);
        guard.alert = next_alert(guard.alert, seen, called, post.patience());
        if let Alert::Noticing { spot, .. } = guard.alert {
            let towards = eye.line_to(spot).nth(1).and_then(|next| eye.heading(next));
            guard.facing = towards.unwrap_or(guard.facing);
        }
        census.alerted += u32::from(guard.alert != Alert::Calm);
    }
    alarms.0.clear();
}

/// `seen` is the nearest prisoner that the guard can see, and `called` the nearest alarm.
fn next_alert(alert: Alert, seen: Option<Tile>, called: Option<Tile>, patience: u32) -> Alert {
    if let Some(called) = called {
        return Alert::Chasing {
            spot: seen.unwrap_or(called),
            ticks: 0,
        };
    }
    match (alert, seen) {
        (Alert::Calm, None) => Alert::Calm,
        (Alert::Calm, Some(spot)) => Alert::Noticing { spot, ticks: 0 },
        (Alert::Noticing { spot, ticks }, _) => {
            let spot = seen.unwrap_or(spot);
            if ticks + 1 >= NOTICE_TICKS {
                Alert::Chasing { spot, ticks: 0 }
            } else {
                Alert::Noticing {
                    spot,
                    ticks: ticks + 1,
                }
            }
        }
        (Alert::Chasing { .. }, Some(spot)) => Alert::Chasing { spot, ticks: 0 },
        (Alert::Chasing { ticks, .. }, None) if ticks + 1 >= patience => Alert::Calm,
        (Alert::Chasing { spot, ticks }, None) => Alert::Chasing {
            spot,
            ticks: ticks + 1,
        },
    }
}
