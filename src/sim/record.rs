//! What is kept for the overlay. A run that nobody watches has no [`Recorder`], and pays for none of it.

use bevy_app::App;
use bevy_crash_turn::{GridPos, Navigation, StepReasons};
use bevy_ecs::prelude::*;

use super::census::Census;
use super::map::CurrentLevel;
use super::rewind::RewindApp;
use super::schedule::{Opening, Phase, SimTick};
use super::{Simulation, UnitId};
use crate::brain::{Note, Reason};
use crate::grid::{Dir, Layer, Tile};

/// How many ticks back a trail goes.
pub const TRAIL_TICKS: usize = 32;
/// The plot of arrivals is thinned to stay within this many points.
const MAX_SAMPLES: usize = 512;

pub fn plugin(app: &mut App) {
    let systems = (
        record_steps.after(Phase::Move).before(Phase::Arrive),
        record_arrivals.in_set(Phase::Count),
    );
    app.rewind_resource::<Records>()
        .rewind_resource::<StepReasons>()
        .add_systems(
            SimTick,
            systems
                .run_if(resource_exists::<Records>)
                .run_if(not(resource_exists::<Opening>)),
        );
}

/// How much of a run to keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recording {
    /// Nothing.
    #[default]
    Off,
    /// Each unit's latest reason and its trail.
    Reasons,
    /// Those, and counts for every tile.
    Heat,
}

/// How often something has happened on one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Heat {
    pub visits: u16,
    pub crashes: u16,
    pub waits: u16,
}

/// One tick of a trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// Where the unit began the tick.
    pub from: Tile,
    /// Where it ended it.
    pub to: Tile,
    /// The direction in which it ran into something.
    pub crash: Option<Dir>,
}

/// The step and the crash of one tick, in four bits each.
#[derive(Clone, Copy, Default)]
struct Packed(u8);

impl Packed {
    #[inline]
    fn new(step: Option<Dir>, crash: Option<Dir>) -> Self {
        let nibble = |dir: Option<Dir>| dir.map_or(0, |dir| 8 | dir as u8);
        Self(nibble(step) | nibble(crash) << 4)
    }

    #[inline]
    fn unpack(self) -> [Option<Dir>; 2] {
        [self.0 & 15, self.0 >> 4].map(|nibble| (nibble >= 8).then(|| Dir::from_eighths(nibble)))
    }
}

#[derive(Resource, Clone)]
struct Records {
    /// A ring for each unit, indexed by tick.
    trails: Vec<[Packed; TRAIL_TICKS]>,
    heat: Option<Layer<Heat>>,
    arrivals: Vec<(u32, u32)>,
    sample_every: u32,
}

pub fn start(world: &mut World, recording: Recording) {
    if recording == Recording::Off {
        return;
    }
    let level = world.resource::<CurrentLevel>();
    let records = Records {
        trails: vec![[Packed::default(); TRAIL_TICKS]; level.unit_count()],
        heat: (recording == Recording::Heat).then(|| Layer::filled(level.size(), Heat::default())),
        arrivals: vec![(0, 0)],
        sample_every: 1,
    };
    world.insert_resource(records);
    world.init_resource::<StepReasons>();
}

impl Simulation {
    /// The recent past, if it is being kept.
    pub fn recorder(&self) -> Option<Recorder<'_>> {
        Some(Recorder {
            records: self.world.get_resource()?,
            reasons: self.world.get_resource()?,
        })
    }

    pub(super) fn stop_recording(&mut self) {
        self.world.remove_resource::<Records>();
        self.world.remove_resource::<StepReasons>();
    }
}

/// The recent past of every unit.
#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    records: &'a Records,
    reasons: &'a StepReasons,
}

impl<'a> Recorder<'a> {
    /// Why the unit did what it did on the latest tick.
    pub fn reason(self, id: UnitId) -> &'a Reason {
        self.reasons.reason(id)
    }

    /// The counts for every tile, if they are being kept.
    pub fn heat(self) -> Option<&'a Layer<Heat>> {
        self.records.heat.as_ref()
    }

    /// Ticks, each with how many had escaped by then.
    pub fn arrivals(self) -> &'a [(u32, u32)] {
        &self.records.arrivals
    }

    /// The trail of a unit that was on `tile` at `tick`, latest first.
    #[inline]
    pub fn trail(self, id: UnitId, tile: Tile, tick: u32) -> impl Iterator<Item = Stride> + 'a {
        let ring = &self.records.trails[id.index()];
        (1..tick as usize + 1)
            .rev()
            .take(TRAIL_TICKS)
            .scan(tile, |at, tick| {
                let [step, crash] = ring[tick % TRAIL_TICKS].unpack();
                let to = *at;
                *at = step.map_or(to, |step| to.step(step.opposite()));
                Some(Stride {
                    from: *at,
                    to,
                    crash,
                })
            })
    }
}

fn record_steps(
    units: Query<(&GridPos, &Navigation)>,
    mut records: ResMut<Records>,
    reasons: Res<StepReasons>,
    census: Res<Census>,
) {
    let records = &mut *records;
    let add = |count: &mut u16, happened: bool| *count = count.saturating_add(happened.into());
    for (&GridPos(tile), navigation) in &units {
        let step = navigation.last_step();
        let reason = reasons.reason(navigation.id());
        let crash = reason.crash();
        records.trails[navigation.id().index()][census.tick as usize % TRAIL_TICKS] =
            Packed::new(step, crash);
        if let Some(heat) = &mut records.heat {
            let came_from = step.map_or(tile, |step| tile.step(step.opposite()));
            add(&mut heat[tile].visits, step.is_some());
            add(
                &mut heat[tile].waits,
                step.is_none() && reason.note != Note::Idle,
            );
            add(&mut heat[came_from].crashes, crash.is_some());
        }
    }
}

fn record_arrivals(mut records: ResMut<Records>, census: Res<Census>) {
    let records = &mut *records;
    if census.tick.is_multiple_of(records.sample_every) {
        records.arrivals.push((census.tick, census.escaped));
    }
    if records.arrivals.len() > MAX_SAMPLES {
        records.sample_every *= 2;
        records
            .arrivals
            .retain(|(tick, _)| tick.is_multiple_of(records.sample_every));
    }
}
