//! After the walk: each unit learns where it is, and what that means for it.

use bevy_ecs::prelude::*;

use super::census::{Census, Departure, Ledger};
use super::record::Recorder;
use super::think::Bystanders;
use super::unit::{Errand, Prisoner, Roster, Unit, UnitId, Walker, WalkerItem};
use super::walk::{Manner, Traffic};
use super::watchdog::{Going, Watchdog};
use super::yard::{Rules, Yard};
use crate::grid::{DirSet, Length, Tile};
use crate::level::{Dice, Level, Terrain};

/// In endless mode, this many throws are made for a new goal on open ground.
const GOAL_THROWS: usize = 256;

/// Prisoners under orders who are on their tile, or ran into someone idle.
#[derive(Resource, Clone, Default)]
pub(super) struct Arriving(Vec<UnitId>);

/// Counts the prisoners as they start, and lets those go who start on their way out.
pub(super) fn take_roll(
    prisoners: Query<(&Unit, &Watchdog, &Prisoner)>,
    (mut census, mut ledger): (ResMut<Census>, ResMut<Ledger>),
    (yard, rules): (Res<Yard>, Res<Rules>),
) {
    for (unit, watchdog, prisoner) in &prisoners {
        census.count(unit, watchdog);
        if is_out(prisoner, unit.tile, &yard) && !rules.endless {
            ledger.leaving.push((unit.id, Departure::Escaped));
        }
    }
}

pub(super) fn take_stock(
    mut units: Query<(Walker, Option<&mut Prisoner>)>,
    (mut census, mut ledger, mut arriving): (ResMut<Census>, ResMut<Ledger>, ResMut<Arriving>),
    mut recorder: Option<ResMut<Recorder>>,
    (traffic, yard, rules): (Res<Traffic>, Res<Yard>, Res<Rules>),
) {
    let (census, ledger) = (&mut *census, &mut *ledger);
    let (tick, standstill) = (census.tick, census.tick - census.last_headway);
    for (mut walker, prisoner) in &mut units {
        let unit = &mut *walker.unit;
        let mover = traffic.mover(unit.id);
        (unit.tile, unit.stepped) = (mover.tile, mover.step);
        if let Some(step) = mover.step {
            unit.facing = step;
            ledger.entries[unit.id.index()].walked += Length::of_step(step);
        }
        let mut no_way = false;
        if !matches!(mover.manner, Manner::Standing | Manner::Pausing) {
            no_way = mover.course.is_none()
                || (mover.step.is_none() && yard.survey.grid().open(unit.tile) == DirSet(0));
            let going = Going {
                tick,
                moved: mover.step.is_some(),
                hindered: mover.hindered,
                no_way,
                standstill,
            };
            if walker
                .watchdog
                .observe(unit.tile, unit.target, &walker.thinking.0, going)
                && prisoner.is_some()
            {
                census.last_headway = tick;
            }
        }
        if let Some(recorder) = &mut recorder {
            recorder.note_tick(unit, mover, no_way, tick);
        }
        let Some(mut prisoner) = prisoner else {
            continue;
        };
        if is_out(&prisoner, unit.tile, &yard) {
            if rules.endless {
                census.escaped = census.escaped.saturating_add(1);
                run_again(&mut walker, &mut prisoner, &rules, &yard, tick);
            } else {
                ledger.leaving.push((unit.id, Departure::Escaped));
            }
        } else if prisoner.is_under_orders()
            && unit.walking
            && (unit.tile == unit.target || mover.met_bystander)
        {
            arriving.0.push(unit.id);
        }
        census.count(&walker.unit, &walker.watchdog);
    }
}

/// Whether a prisoner that ends a tick on `tile` has escaped.
#[inline]
fn is_out(prisoner: &Prisoner, tile: Tile, yard: &Yard) -> bool {
    prisoner.goal.map_or_else(
        || yard.terrain()[tile] == Terrain::Exit,
        |goal| goal == tile,
    )
}

fn run_again(
    walker: &mut WalkerItem,
    prisoner: &mut Prisoner,
    level: &Level,
    yard: &Yard,
    tick: u32,
) {
    let mut dice = Dice::new(level.seed ^ (u64::from(tick) << 32 | u64::from(walker.unit.id.0)));
    let mut throws = (0..GOAL_THROWS).map(|_| dice.tile_in(level.size().area()));
    let start = level.prisoners[walker.unit.id.index()].at;
    let goal = throws
        .find(|&tile| yard.terrain()[tile].is_ground() && tile != walker.unit.tile)
        .unwrap_or(start);
    *prisoner = Prisoner {
        goal: Some(goal),
        errand: Errand::Escape,
    };
    walker.send(goal, tick);
}

/// Ends the errands of those who have got to the tile of their order. Only one can stand on it,
/// so running into someone who was sent to the same tile and has stopped counts as getting there.
pub(super) fn gather(
    mut prisoners: Query<(Walker, &mut Prisoner)>,
    (mut arriving, mut census, mut bystanders): (
        ResMut<Arriving>,
        ResMut<Census>,
        ResMut<Bystanders>,
    ),
    (traffic, roster, rules): (Res<Traffic>, Res<Roster>, Res<Rules>),
) {
    let find = |id| {
        roster
            .entity(id)
            .and_then(|entity| prisoners.get(entity).ok())
    };
    arriving.0.retain(|&id| {
        let Some((walker, _)) = find(id) else {
            return false;
        };
        let (mover, unit) = (traffic.mover(id), walker.unit);
        let came_from = unit.came_from();
        let met = mover
            .course
            .and_then(|course| traffic.occupant(came_from.step(course.dir)))
            .and_then(find);
        unit.tile == unit.target
            || met.is_some_and(|(other, prisoner)| {
                prisoner.errand == Errand::Gathered && other.unit.target == unit.target
            })
    });
    for entity in arriving.0.drain(..).filter_map(|id| roster.entity(id)) {
        let Ok((mut walker, mut prisoner)) = prisoners.get_mut(entity) else {
            continue;
        };
        census.uncount(&walker.unit, &walker.watchdog);
        if prisoner.errand == Errand::RunOn {
            prisoner.errand = Errand::Escape;
            walker.send(rules.way_out(walker.unit.tile, prisoner.goal), census.tick);
        } else {
            prisoner.errand = Errand::Gathered;
            walker.halt(census.tick);
            bystanders.changed = true;
        }
        census.count(&walker.unit, &walker.watchdog);
    }
}
