//! Turns real time into ticks that are due, and into the phase by which units glide.

use bevy::prelude::*;

use super::messages::SimEvent;
use crate::game::sets::FrameSystems;
use crate::game::states::{Menu, Screen};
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
const NORMAL_SPEED: usize = 2;
/// Ticks that are overdue by more than this are dropped: the game slows down, and never races to catch up.
const MAX_OVERDUE_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>()
        .add_observer(follow_run)
        .add_systems(
            Update,
            (advance, measure_rates).in_set(FrameSystems::Request),
        );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    Running,
    Paused,
    /// Stopped because the run is over, so that a restart sets it going again.
    Finished,
}

#[derive(Resource, Debug)]
pub struct Clock {
    pub playback: Playback,
    speed: usize,
    /// Time since the latest tick, in ticks.
    elapsed: f32,
    /// A menu or the editor is open.
    is_suspended: bool,
    /// A second, measured over the last second.
    pub rates: Counts,
    counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub ticks: f32,
    pub frames: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            playback: Playback::Running,
            speed: NORMAL_SPEED,
            elapsed: 1.0,
            is_suspended: false,
            rates: default(),
            counts: default(),
        }
    }
}

impl Clock {
    pub fn is_running(&self) -> bool {
        self.playback == Playback::Running && !self.is_suspended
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
        self.speed = NORMAL_SPEED;
    }

    /// Runs again, unless it was the player who paused.
    pub fn leave_finish(&mut self) {
        if self.playback == Playback::Finished {
            self.playback = Playback::Running;
        }
    }

    fn is_at_max_speed(&self) -> bool {
        self.speed == SPEEDS.len()
    }

    pub(super) fn ticks_due(&self) -> u32 {
        if !self.is_running() {
            0
        } else if self.is_at_max_speed() {
            u32::MAX
        } else {
            self.elapsed as u32
        }
    }

    /// Takes off the ticks that were run. A single step by key starts a glide too.
    pub(super) fn count_ticks(&mut self, ticks: u32, is_one_tick_on: bool) {
        self.counts.ticks += ticks as f32;
        if self.is_at_max_speed() {
            self.elapsed = 1.0;
        } else if ticks > 0 || is_one_tick_on {
            self.elapsed = (self.elapsed - ticks.max(1) as f32).max(0.0);
        }
    }
}

fn follow_run(event: On<SimEvent>, mut clock: ResMut<Clock>) {
    match *event {
        SimEvent::Finished => clock.playback = Playback::Finished,
        SimEvent::HitBreakpoint(_) => clock.playback = Playback::Paused,
        SimEvent::RunChanged => clock.leave_finish(),
        _ => {}
    }
}

fn advance(
    mut clock: ResMut<Clock>,
    time: Res<Time>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
) {
    let (speed, _) = SPEEDS[clock.speed.min(SPEEDS.len() - 1)];
    let ticks_per_second = speed * TICKS_PER_SECOND as f32;
    clock.is_suspended = **menu != Menu::None || **screen == Screen::Editor;
    let mut most = 1.0;
    if clock.is_running() {
        most += MAX_OVERDUE_SECONDS * ticks_per_second;
    }
    clock.elapsed = (clock.elapsed + time.delta_secs() * ticks_per_second).min(most);
}

fn measure_rates(mut clock: ResMut<Clock>, time: Res<Time<Real>>, mut seconds: Local<f32>) {
    clock.counts.frames += 1.0;
    *seconds += time.delta_secs();
    if *seconds >= 1.0 {
        let counts = std::mem::take(&mut clock.counts);
        clock.rates.ticks = counts.ticks / *seconds;
        clock.rates.frames = counts.frames / *seconds;
        *seconds = 0.0;
    }
}
