//! What is kept for the overlay. A run that nobody watches has no [`Recorder`], and pays for none of it.

use bevy_ecs::prelude::*;

use super::census::Census;
use super::unit::{Unit, UnitId};
use super::walk::{Manner, Mover};
use crate::brain::{Note, Reason, Thought};
use crate::grid::{Dir, Layer, Size, Tile};

/// How many ticks back a trail goes.
pub const TRAIL_TICKS: usize = 32;
/// The plot of arrivals is thinned to stay within this many points.
const MAX_SAMPLES: usize = 512;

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

/// The recent past of every unit.
#[derive(Resource, Clone)]
pub struct Recorder {
    pub(super) reasons: Vec<Reason>,
    pub(super) thoughts: Vec<Option<Thought>>,
    /// A ring for each unit, indexed by tick.
    trails: Vec<[Packed; TRAIL_TICKS]>,
    heat: Option<Layer<Heat>>,
    arrivals: Vec<(u32, u32)>,
    sample_every: u32,
}

impl Recorder {
    pub(super) fn new(recording: Recording, units: usize, size: Size) -> Option<Self> {
        (recording != Recording::Off).then(|| Self {
            reasons: vec![Reason::default(); units],
            thoughts: vec![None; units],
            trails: vec![[Packed::default(); TRAIL_TICKS]; units],
            heat: (recording == Recording::Heat).then(|| Layer::filled(size, Heat::default())),
            arrivals: vec![(0, 0)],
            sample_every: 1,
        })
    }

    /// Why the unit did what it did on the latest tick.
    pub fn reason(&self, id: UnitId) -> &Reason {
        &self.reasons[id.index()]
    }

    /// The counts for every tile, if they are being kept.
    pub fn heat(&self) -> Option<&Layer<Heat>> {
        self.heat.as_ref()
    }

    /// Ticks, each with how many had escaped by then.
    pub fn arrivals(&self) -> &[(u32, u32)] {
        &self.arrivals
    }

    /// The trail of a unit that was on `tile` at `tick`, latest first.
    #[inline]
    pub fn trail(&self, id: UnitId, tile: Tile, tick: u32) -> impl Iterator<Item = Stride> {
        let ring = &self.trails[id.index()];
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

    #[inline]
    pub(super) fn note_tick(&mut self, unit: &Unit, mover: &Mover, no_way: bool, tick: u32) {
        let reason = &mut self.reasons[unit.id.index()];
        let rests = matches!(mover.manner, Manner::Standing | Manner::Pausing);
        if rests || (no_way && !mover.hindered) {
            *reason = Reason {
                note: if rests { Note::Idle } else { Note::NoWay },
                ..Reason::default()
            };
        }
        let crash = reason.crash();
        self.trails[unit.id.index()][tick as usize % TRAIL_TICKS] =
            Packed::new(unit.stepped, crash);
        if let Some(heat) = &mut self.heat {
            let add =
                |count: &mut u16, happened: bool| *count = count.saturating_add(happened.into());
            let came_from = unit.came_from();
            add(&mut heat[unit.tile].visits, unit.stepped.is_some());
            add(&mut heat[unit.tile].waits, unit.stepped.is_none() && !rests);
            add(&mut heat[came_from].crashes, crash.is_some());
        }
    }
}

pub(super) fn close_tick(recorder: Option<ResMut<Recorder>>, census: Res<Census>) {
    let Some(recorder) = recorder.map(ResMut::into_inner) else {
        return;
    };
    if census.tick.is_multiple_of(recorder.sample_every) {
        recorder.arrivals.push((census.tick, census.escaped));
    }
    if recorder.arrivals.len() > MAX_SAMPLES {
        recorder.sample_every *= 2;
        recorder
            .arrivals
            .retain(|(tick, _)| tick.is_multiple_of(recorder.sample_every));
    }
}
