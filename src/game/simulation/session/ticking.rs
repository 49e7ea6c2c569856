//! Running ticks and seeking, a slice of time at a time.

use bevy::platform::time::Instant;

use super::SimSession;
use crate::game::simulation::breakpoints::{Breakpoint, BreakpointCheck};
use crate::game::simulation::messages::{SimEvent, ViewRequest};
use crate::level::TICKS_PER_SECOND;
use crate::sim::{Outcome, Recording, Simulation, Timeline};

/// After a puzzle is won, the stragglers get this long to follow.
const TICKS_AFTER_WIN: u32 = 4 * TICKS_PER_SECOND;

fn is_lane_finished(sim: &Simulation) -> bool {
    let census = sim.census();
    match (sim.outcome(), census.won_at) {
        (Outcome::Lost(_), _) => true,
        (_, Some(won_at)) => {
            let is_puzzle = sim.level().par.is_some();
            sim.is_over() || (is_puzzle && census.tick >= won_at + TICKS_AFTER_WIN)
        }
        // Those who wait may be waiting for a guard to pass, so for them the clock runs on.
        _ => sim.has_ended() || (sim.is_over() && census.waiting == 0),
    }
}

impl SimSession {
    /// Whether the run has come to where the clock stops by itself.
    fn is_finished(&self) -> bool {
        match &self.config.replay {
            Some(replay) => self
                .lanes
                .iter()
                .all(|lane| replay.is_played_out(lane.now())),
            None => self.lanes.iter().map(Timeline::now).all(is_lane_finished),
        }
    }

    fn has_ended(&self) -> bool {
        self.lanes.iter().all(|lane| lane.now().has_ended())
    }

    pub(super) fn seek(&mut self, tick: u32) {
        for lane in &mut self.lanes {
            lane.jump_towards(tick);
        }
        self.seek_target = Some(tick);
    }

    /// Seeks until `deadline`, and applies the requests that waited for the seek.
    pub(super) fn catch_up(&mut self, deadline: Instant) {
        loop {
            if let Some(target) = self.seek_target {
                if !self.tick_towards(target) {
                    self.end_seek();
                } else if Instant::now() > deadline {
                    return;
                }
            } else if let Some(request) = self.queue.pop_front() {
                self.apply(request);
            } else {
                return;
            }
        }
    }

    /// Runs one tick of a seek. Returns whether there was one left to run.
    fn tick_towards(&mut self, mut target: u32) -> bool {
        let ticks = || self.lanes.iter().map(|lane| lane.now().census().tick);
        if self.has_ended() {
            target = ticks().max().unwrap_or(0);
        }
        // Lanes may have jumped to different checkpoints, so the one that is behind goes first.
        let behind = ticks().enumerate().min_by_key(|&(_, tick)| tick);
        let Some((lane, tick)) = behind.filter(|&(_, tick)| tick < target) else {
            return false;
        };
        let was_finished = self.is_finished();
        if lane == self.focus && self.restoring.as_ref().is_some_and(|it| it.has_changed) {
            self.report_refused_orders();
        }
        self.lanes[lane].tick();
        let finishes_here = tick + 1 == target && self.is_finished() && !was_finished;
        if finishes_here && !self.has_ended() && self.restoring.is_none() {
            self.events.push(SimEvent::Finished);
        }
        true
    }

    /// A timeline skips a refused order silently, so those that are due are tried on a copy.
    fn report_refused_orders(&mut self) {
        let tick = self.tick();
        if self
            .timeline()
            .orders()
            .iter()
            .any(|order| order.tick == tick)
        {
            for (_, refusal) in self.sim().clone().give_due_orders() {
                self.events
                    .push(SimEvent::OrderNoLongerApplies { tick, refusal });
            }
        }
    }

    fn end_seek(&mut self) {
        self.seek_target = None;
        let Some(restoring) = self.restoring.take() else {
            if self.has_ended() {
                self.events.push(SimEvent::Finished);
            }
            return;
        };
        for order in restoring.present_orders {
            if let Err(refusal) = self.act_in_every_lane(&order.action) {
                let tick = order.tick;
                self.events
                    .push(SimEvent::OrderNoLongerApplies { tick, refusal });
            }
        }
        if restoring.has_changed && self.tick() > 0 && self.is_finished() {
            self.events.push(SimEvent::Finished);
        }
    }

    /// Runs up to `ticks` ticks, at least one even if `deadline` has passed, and says how many.
    pub fn advance(&mut self, ticks: u32, view: &ViewRequest, deadline: Instant) -> u32 {
        if view.heat.is_some() && self.timeline().recording() != Recording::Heat {
            self.start_recording_heat();
        }
        self.catch_up(deadline);
        let mut done = 0;
        while done < ticks && self.seek_target.is_none() {
            if self.has_ended() {
                self.events.push(SimEvent::Finished);
                break;
            }
            done += 1;
            if let Some(event) = self.run_tick(&view.breakpoints) {
                self.events.push(event);
                break;
            }
            if Instant::now() > deadline {
                break;
            }
        }
        done
    }

    /// The counts were not being kept, so the run so far is made again.
    fn start_recording_heat(&mut self) {
        let attempt = self.attempt();
        for lane in &mut self.lanes {
            let level = lane.now().level().clone();
            *lane = Timeline::new(level, Recording::Heat, attempt.orders.clone());
        }
        self.seek_target = Some(attempt.tick);
        self.restoring.get_or_insert(super::Restoring {
            present_orders: attempt.present_orders,
            has_changed: false,
        });
    }

    /// Runs one tick in every lane, and returns anything that should stop the clock.
    fn run_tick(&mut self, breakpoints: &[Breakpoint]) -> Option<SimEvent> {
        let was_finished = self.is_finished();
        let sim = self.lanes[self.focus].now();
        let check = BreakpointCheck::before_tick(sim, breakpoints, &self.selection);
        for lane in &mut self.lanes {
            lane.tick();
        }
        if self.is_finished() && !was_finished {
            self.check_end_of_replay();
            return Some(SimEvent::Finished);
        }
        let (breakpoint, id) = check.after_tick(self.sim())?;
        if self.selection.is_empty() {
            self.selection.push(id);
        }
        Some(SimEvent::HitBreakpoint(breakpoint))
    }

    /// On a changed level the digest is bound to differ, and the player has been told of the change.
    fn check_end_of_replay(&mut self) {
        if let Some(replay) = &self.config.replay
            && replay
                .check_level(&self.config.draft_of_lane(self.focus))
                .is_ok()
            && let Err(mismatch) = replay.check_end(&mut self.sim().clone())
        {
            self.events.push(SimEvent::Mismatch(mismatch));
        }
    }
}
