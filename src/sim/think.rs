//! Asks every unit what it means to do this tick.

use bevy_ecs::prelude::*;
use rayon::prelude::*;

use super::census::Census;
use super::guards::Guard;
use super::record::Recorder;
use super::unit::{Bypass, Prisoner, Thinking, Unit};
use super::walk::{Manner, Traffic};
use super::yard::{Rules, Yard};
use crate::brain::give_way::Course;
use crate::brain::{Brain, Mind, Planner, Scratch, Survey, Thought, Wish};
use crate::grid::Hand;

/// Fewer `Veteran`s than this have finished thinking before other threads could be woken.
const WORTH_SHARING: usize = 2048;
/// A search is about this many times the work.
const SEARCH_WEIGHT: usize = 128;
/// Plans are made this many at a time, which keeps the first tick of a huge crowd small in memory.
const BATCH: usize = 1 << 15;

/// The map with idle prisoners as walls, kept only while some planner has run into one.
#[derive(Resource, Clone, Default)]
pub(super) struct Bystanders {
    survey: Option<Survey>,
    revision: u32,
    walls_revision: u32,
    pub wanted: bool,
    /// Someone has stopped or set off.
    pub changed: bool,
}

impl Bystanders {
    /// The map that `unit` plans on.
    #[inline]
    pub fn survey_for<'a>(&'a self, unit: &Unit, yard: &'a Yard) -> &'a Survey {
        self.survey
            .as_ref()
            .filter(|_| unit.bypass == Bypass::Planned)
            .unwrap_or(&yard.survey)
    }
}

pub(super) fn survey_bystanders(
    mut bystanders: ResMut<Bystanders>,
    yard: Res<Yard>,
    prisoners: Query<&Unit, With<Prisoner>>,
) {
    let is_stale = bystanders.survey.is_none()
        || bystanders.changed
        || bystanders.walls_revision != yard.survey.revision();
    if bystanders.wanted && is_stale {
        let mut grid = yard.survey.grid().clone();
        prisoners
            .iter()
            .filter(|unit| !unit.walking)
            .for_each(|unit| grid.set_wall(unit.tile, true));
        let revision = bystanders.revision.wrapping_add(1);
        let survey = Some(Survey::revised(grid, revision));
        *bystanders = Bystanders {
            survey,
            revision,
            walls_revision: yard.survey.revision(),
            wanted: true,
            changed: false,
        };
    }
}

pub(super) fn wish(
    mut units: Query<(&mut Unit, &mut Thinking, Option<&Guard>)>,
    mut traffic: ResMut<Traffic>,
    mut yard: ResMut<Yard>,
    mut recorder: Option<ResMut<Recorder>>,
    (bystanders, census, rules): (Res<Bystanders>, Res<Census>, Res<Rules>),
    mut scratch: Local<Scratch>,
) {
    let (traffic, scratch, mut recorder) = (&mut *traffic, &mut *scratch, recorder.as_deref_mut());
    let (mut thinkers, mut sharers) = (Vec::new(), Vec::new());
    for (unit, thinking, guard) in &mut units {
        let (unit, Thinking(mind)) = (unit.into_inner(), thinking.into_inner());
        let mover = traffic.mover_mut(unit.id);
        let heading = unit.tile.heading(unit.target).filter(|_| unit.walking);
        let Some(heading) =
            heading.filter(|_| guard.is_none_or(|guard| guard.steps_after(census.tick, &rules)))
        else {
            mover.prepare(
                if guard.is_some() || unit.walking {
                    Manner::Pausing
                } else {
                    Manner::Standing
                },
                None,
            );
            continue;
        };
        if mover.met_bystander && unit.config.brain.gives_way() && may_bypass(unit, &bystanders) {
            unit.bypass = Bypass::Planned;
            *mind = Mind::new(unit.config);
        }
        let Mind::Planner(planner) = mind else {
            mover.prepare(
                Manner::Crashing,
                Some(Course {
                    dir: heading,
                    lean: Hand::Right,
                }),
            );
            continue;
        };
        let manner = match (unit.config.brain.gives_way(), guard) {
            (false, _) => Manner::Unyielding,
            (true, None) => Manner::YieldsToPrisoners,
            (true, Some(_)) => Manner::YieldsToGuards,
        };
        let wish = planner.wish(
            unit.tile,
            unit.target,
            bystanders.survey_for(unit, &yard),
            mover.was_jostled(),
        );
        mover.prepare(manner, wish.and_then(Wish::course));
        if wish.is_none() {
            if planner.shares_fields() {
                &mut sharers
            } else {
                &mut thinkers
            }
            .push((unit, planner));
        }
        if thinkers.len() == BATCH {
            think_all(
                &mut thinkers,
                (&yard, &bystanders),
                traffic,
                recorder.as_deref_mut(),
                scratch,
            );
            thinkers.clear();
        }
    }
    // Which targets get a field depends on everyone who wants one, so these think last.
    yard.survey
        .share_fields(sharers.iter().map(|(unit, _)| unit.target));
    for batch in sharers.chunks_mut(BATCH).chain([&mut thinkers[..]]) {
        think_all(
            batch,
            (&yard, &bystanders),
            traffic,
            recorder.as_deref_mut(),
            scratch,
        );
    }
}

/// A plan depends on nothing but the unit and the map, so any number of threads gives the same plans.
fn think_all(
    batch: &mut [(&mut Unit, &mut Planner)],
    (yard, bystanders): (&Yard, &Bystanders),
    traffic: &mut Traffic,
    mut recorder: Option<&mut Recorder>,
    scratch: &mut Scratch,
) {
    let think = |scratch: &mut Scratch, (unit, planner): &mut (&mut Unit, &mut Planner)| {
        think(unit, planner, yard, bystanders, scratch)
    };
    let work: usize = batch
        .iter()
        .map(|(unit, _)| {
            if unit.config.brain == Brain::Veteran {
                1
            } else {
                SEARCH_WEIGHT
            }
        })
        .sum();
    let plans: Vec<_> = if work < WORTH_SHARING {
        batch
            .iter_mut()
            .map(|thinker| think(scratch, thinker))
            .collect()
    } else {
        batch
            .par_iter_mut()
            .map_init(Scratch::default, think)
            .collect()
    };
    for ((unit, _), (wish, thought)) in batch.iter().zip(plans) {
        traffic.mover_mut(unit.id).course = wish.course();
        if let Some(recorder) = &mut recorder {
            recorder.thoughts[unit.id.index()] = Some(thought);
        }
    }
}

fn may_bypass(unit: &Unit, bystanders: &Bystanders) -> bool {
    unit.bypass != Bypass::Planned && unit.bypass != Bypass::Hopeless(bystanders.revision as u8)
}

fn think(
    unit: &mut Unit,
    planner: &mut Planner,
    yard: &Yard,
    bystanders: &Bystanders,
    scratch: &mut Scratch,
) -> (Wish, Thought) {
    let plan = planner.think(
        unit.tile,
        unit.target,
        bystanders.survey_for(unit, yard),
        scratch,
    );
    if plan.0 != Wish::NoWay || unit.bypass != Bypass::Planned {
        return plan;
    }
    // With no way round them, it walks up to them: it may yet squeeze by, or be where it was sent.
    unit.bypass = Bypass::Hopeless(bystanders.revision as u8);
    if let Mind::Planner(fresh) = Mind::new(unit.config) {
        *planner = fresh;
    }
    planner.think(unit.tile, unit.target, &yard.survey, scratch)
}
