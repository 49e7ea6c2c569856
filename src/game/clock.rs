//! Turns real time into ticks that are due, and into the phase by which units glide.

use bevy::prelude::*;

use super::Step;
use super::engine::News;
use super::ui::Dialog;
use crate::level::TICKS_PER_SECOND;

/// Multiples of normal speed. Past the last is as fast as it goes.
const SPEEDS: [(f32, &str); 8] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
    (16.0, "16×"),
    (64.0, "64×"),
];
const NORMAL: usize = 2;
/// Ticks that are owed for longer than this are let go: the game slows down, and never races to catch up.
const MAX_DEBT_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>()
        .add_systems(Update, wind.in_set(Step::Aim));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Running,
    Paused,
    /// Stopped because the run is over, so that a restart sets it going again.
    AtEnd,
}

#[derive(Resource, Debug)]
pub struct Clock {
    pub motion: Motion,
    speed: usize,
    /// Time since the latest tick, in ticks.
    elapsed: f32,
    is_held: bool,
    /// The ticks and the frames in each of the last second's.
    pub rates: Rates,
    counting: (Rates, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub ticks: f32,
    pub frames: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            motion: Motion::Running,
            speed: NORMAL,
            elapsed: 1.0,
            is_held: false,
            rates: default(),
            counting: default(),
        }
    }
}

impl Clock {
    pub fn is_running(&self) -> bool {
        self.motion == Motion::Running && !self.is_held
    }

    /// The share of the latest tick's glide that has gone by.
    pub fn phase(&self) -> f32 {
        self.elapsed.min(1.0)
    }

    pub fn speed_name(&self) -> &'static str {
        SPEEDS.get(self.speed).map_or("max", |&(_, name)| name)
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len());
    }

    pub fn reset_speed(&mut self) {
        self.speed = NORMAL;
    }

    pub fn ticks_due(&self) -> u32 {
        match self.speed < SPEEDS.len() {
            _ if !self.is_running() => 0,
            true => self.elapsed as u32,
            false => u32::MAX,
        }
    }

    /// Takes note of the ticks that were run; a single step that was sought glides too.
    pub fn note_ticks(&mut self, ticks: u32, is_one_on: bool) {
        self.counting.0.ticks += ticks as f32;
        if ticks > 0 || is_one_on {
            self.elapsed = if self.speed < SPEEDS.len() {
                (self.elapsed - ticks.max(1) as f32).max(0.0)
            } else {
                1.0
            };
        }
    }

    pub fn stop_for(&mut self, news: &News) {
        self.motion = if matches!(news, News::Finished) {
            Motion::AtEnd
        } else {
            Motion::Paused
        };
    }
}

fn wind(mut clock: ResMut<Clock>, time: Res<Time>, real: Res<Time<Real>>, dialog: Res<Dialog>) {
    let ticks_a_second = SPEEDS[clock.speed.min(SPEEDS.len() - 1)].0 * TICKS_PER_SECOND as f32;
    clock.is_held = dialog.is_open();
    let most = if clock.is_running() {
        1.0 + MAX_DEBT_SECONDS * ticks_a_second
    } else {
        1.0
    };
    clock.elapsed = (clock.elapsed + time.delta_secs() * ticks_a_second).min(most);

    let (counts, seconds) = &mut clock.counting;
    (counts.frames, *seconds) = (counts.frames + 1.0, *seconds + real.delta_secs());
    if *seconds >= 1.0 {
        clock.rates = Rates {
            ticks: counts.ticks / *seconds,
            frames: counts.frames / *seconds,
        };
        clock.counting = default();
    }
}
