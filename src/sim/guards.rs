//! Guards walk their beat, notice, chase, catch and give up.

use bevy_ecs::prelude::*;

use super::census::{Census, Departure, Ledger};
use super::sight::{cone, is_in_view, lit_tiles};
use super::unit::{Unit, UnitId, Walker};
use super::walk::Traffic;
use super::yard::{Rules, Yard};
use crate::brain::{Brain, BrainConfig};
use crate::grid::{Dir, Hand, Tile};
use crate::level::{self, Level, Terrain};

/// How long a guard stares before it gives chase.
const NOTICE_TICKS: u32 = 3;
/// A guard with nowhere to run turns a quarter this often.
const LOOK_ROUND_TICKS: u32 = 3;

/// A unit that catches prisoners.
#[derive(Component, Clone, Copy, Debug)]
pub struct Guard {
    /// Its place in the level's `guards`.
    pub post: usize,
    /// What it is up to.
    pub alert: Alert,
    /// The stop of the beat that it is making for. Where it started is the last.
    stop: usize,
}

/// What a guard is up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    /// Walking its beat, or back to it.
    Calm,
    /// Staring at a tile where it saw someone.
    Noticing {
        /// Where it saw them last.
        spot: Tile,
        /// When it first did.
        since: u32,
    },
    /// Running to a tile where someone was seen.
    Chasing {
        /// Where they were seen last.
        spot: Tile,
        /// When.
        seen: u32,
    },
}

impl Guard {
    pub(super) fn new(post: usize) -> Self {
        Self {
            post,
            alert: Alert::Calm,
            stop: 0,
        }
    }

    pub(super) fn steps_after(&self, tick: u32, level: &Level) -> bool {
        let post = &level.guards[self.post];
        if self.alert == Alert::Calm {
            post.pace()
        } else {
            post.chase_pace()
        }
        .steps_after(tick)
    }
}

/// A guard knows its own prison, so it always finds its way back to the beat.
pub(super) const ON_THE_BEAT: Brain = Brain::Veteran;

pub(super) fn first_facing(post: &level::Guard) -> Dir {
    post.facing
        .or_else(|| post.at.heading(*post.beat.first()?))
        .unwrap_or(Dir::S)
}

pub(super) fn choose_targets(
    mut guards: Query<(Walker, &mut Guard)>,
    rules: Res<Rules>,
    census: Res<Census>,
) {
    for (mut walker, mut guard) in &mut guards {
        let post = &rules.guards[guard.post];
        let stop = |guard: &Guard| post.beat.get(guard.stop).copied().unwrap_or(post.at);
        let (target, config) = match guard.alert {
            Alert::Noticing { .. } => {
                walker.halt(census.tick);
                continue;
            }
            Alert::Chasing { spot, .. } => (
                spot,
                BrainConfig {
                    hand: post.hand,
                    ..post.brain().into()
                },
            ),
            Alert::Calm => {
                if walker.unit.tile == stop(&guard) {
                    guard.stop = (guard.stop + 1) % (post.beat.len() + 1);
                }
                (stop(&guard), ON_THE_BEAT.into())
            }
        };
        if (target, config) != (walker.unit.target, walker.unit.config) || !walker.unit.walking {
            walker.unit.config = config;
            walker.send(target, census.tick);
        }
        let unit = &mut *walker.unit;
        match guard.alert {
            _ if unit.tile != target => {}
            Alert::Calm => unit.facing = first_facing(post),
            _ if census.tick.is_multiple_of(LOOK_ROUND_TICKS) => {
                unit.facing = unit.facing.turned(Hand::Right, 2)
            }
            _ => {}
        }
    }
}

/// The prisoner on `tile`, unless it is hidden there.
fn exposed(tile: Tile, traffic: &Traffic, yard: &Yard, level: &Level) -> Option<UnitId> {
    traffic
        .occupant(tile)
        .filter(|id| id.index() < level.prisoners.len() && yard.terrain()[tile] != Terrain::Hiding)
}

pub(super) fn catch(
    guards: Query<&Unit, With<Guard>>,
    mut ledger: ResMut<Ledger>,
    traffic: Res<Traffic>,
    yard: Res<Yard>,
    rules: Res<Rules>,
) {
    for guard in &guards {
        let within_reach = yard
            .survey
            .grid()
            .open(guard.tile)
            .iter()
            .map(|dir| guard.tile.step(dir));
        ledger.leaving.extend(
            within_reach
                .filter_map(|tile| exposed(tile, &traffic, &yard, &rules))
                .map(|id| (id, Departure::Caught)),
        );
    }
}

pub(super) fn look_out(
    mut guards: Query<(&mut Unit, &mut Guard)>,
    mut census: ResMut<Census>,
    (traffic, yard, rules, ledger): (Res<Traffic>, Res<Yard>, Res<Rules>, Res<Ledger>),
) {
    if guards.is_empty() {
        return;
    }
    let (tick, terrain) = (census.tick, yard.terrain());
    let leaving: rustc_hash::FxHashSet<_> = ledger.leaving.iter().map(|&(id, _)| id).collect();
    let shows_prisoner = |&tile: &Tile| {
        exposed(tile, &traffic, &yard, &rules).is_some_and(|id| !leaving.contains(&id))
    };
    let lit: Vec<_> = rules
        .lights
        .iter()
        .filter_map(|light| lit_tiles(terrain, light, tick).find(shows_prisoner))
        .collect();
    census.alerted = 0;
    for (mut unit, mut guard) in &mut guards {
        let (post, eye) = (&rules.guards[guard.post], unit.tile);
        let nearness = |tile: &Tile| (eye.crow_squared(*tile), tile.reading_order());
        let in_cone = cone(terrain, eye, unit.facing, post.sight()).filter(shows_prisoner);
        let seen = in_cone
            .filter(|&tile| is_in_view(terrain, eye, tile))
            .min_by_key(nearness);
        let called = lit.iter().copied().min_by_key(nearness);
        guard.alert = match (guard.alert, seen, called) {
            (Alert::Chasing { .. }, Some(spot), _)
            | (_, None, Some(spot))
            | (_, Some(spot), Some(_)) => Alert::Chasing { spot, seen: tick },
            (Alert::Chasing { seen, .. }, ..) if tick - seen >= post.patience() => Alert::Calm,
            (Alert::Calm, Some(spot), _) => Alert::Noticing { spot, since: tick },
            (Alert::Noticing { spot, since }, seen, _) => match seen.unwrap_or(spot) {
                spot if tick - since >= NOTICE_TICKS => Alert::Chasing { spot, seen: tick },
                spot => Alert::Noticing { spot, since },
            },
            (unchanged, ..) => unchanged,
        };
        if let Alert::Noticing { spot, .. } = guard.alert {
            unit.facing = eye
                .line_to(spot)
                .nth(1)
                .and_then(|next| eye.heading(next))
                .unwrap_or(unit.facing);
        }
        census.alerted += u32::from(guard.alert != Alert::Calm);
    }
}
