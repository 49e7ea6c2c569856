//! The run that is on screen, and what the player can do to it. It needs no window and no thread.

mod orders;
mod ticking;

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::platform::time::Instant;

use super::lanes::LaneLayout;
use super::messages::{RunConfig, SimEvent, SimRequest};
use crate::grid::{Size, Tile};
use crate::level::{Draft, Level, Problem, TICKS_PER_SECOND};
use crate::sim::{Order, Recording, Replay, Simulation, Timeline, UnitId};
use crate::solve::score_of_replay;

/// A proof is checked after a save only up to this many units times ticks, so that the check is quick.
const MAX_PROOF_WORK: u64 = 500_000;

pub struct SimSession {
    pub config: RunConfig,
    pub lanes: Vec<Timeline>,
    pub problems: Arc<[Problem]>,
    /// Sorted. The same numbers are selected in every lane.
    pub selection: Vec<UnitId>,
    /// The lane in which they were picked.
    pub focus: usize,
    /// A tile that has been clicked, for which an order or a crate is previewed and offered.
    pub target: Option<Tile>,
    pub seek_target: Option<u32>,
    restoring: Option<Restoring>,
    /// The attempt that waits while the editor is open.
    set_aside: Option<Attempt>,
    /// Requests that wait for a seek to end.
    queue: VecDeque<SimRequest>,
    events: Vec<SimEvent>,
}

/// What the player has done, apart from the level that it was done on.
struct Attempt {
    config: RunConfig,
    orders: Vec<Order>,
    /// The orders already given on `tick` itself.
    present_orders: Vec<Order>,
    tick: u32,
    selection: Vec<UnitId>,
}

/// What is left to do once a seek has brought an attempt back to its tick.
struct Restoring {
    present_orders: Vec<Order>,
    /// Whether orders may now be refused, and the run may end differently.
    has_changed: bool,
}

impl SimSession {
    pub fn new(config: RunConfig) -> Self {
        let orders = config.replay.as_ref().map(|replay| replay.orders.clone());
        let mut session = Self::with_orders(config, &orders.unwrap_or_default());
        if let Some(replay) = &session.config.replay
            && let Err(mismatch) = replay.check_level(&session.config.draft_of_lane(0))
        {
            session.events.push(SimEvent::Mismatch(mismatch));
        }
        session
    }

    fn with_orders(config: RunConfig, orders: &[Order]) -> Self {
        let (level, mut problems) = Level::salvage(&config.draft);
        if let Some(level) = &level
            && config.is_for_editor
            && problems.is_empty()
        {
            problems = level.warnings(&config.draft);
        }
        // A draft that is past a limit has no level, and the editor shows why over an empty room.
        let level = level.unwrap_or_else(|| {
            Level::build(&Draft::blank(Size::new(3, 3))).expect("an empty room is sound")
        });
        let mut levels = Vec::new();
        for &brain in &config.brains {
            let mut level = level.clone();
            for spawn in &mut level.prisoners {
                spawn.config.brain = brain;
            }
            levels.push(level);
        }
        if levels.is_empty() {
            levels.push(level);
        }
        let timeline =
            |level: Level| Timeline::new(level.into(), Recording::Reasons, orders.into());
        Self {
            config,
            lanes: levels.into_iter().map(timeline).collect(),
            problems: problems.into(),
            selection: Vec::new(),
            focus: 0,
            target: None,
            seek_target: None,
            restoring: None,
            set_aside: None,
            queue: VecDeque::new(),
            events: Vec::new(),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.lanes[self.focus]
    }

    /// The present of the lane in focus.
    pub fn sim(&self) -> &Simulation {
        self.timeline().now()
    }

    pub fn layout(&self) -> LaneLayout {
        LaneLayout {
            size: self.sim().level().size(),
            lanes: self.lanes.len(),
        }
    }

    pub fn take_events(&mut self) -> Vec<SimEvent> {
        std::mem::take(&mut self.events)
    }

    fn tick(&self) -> u32 {
        self.sim().census().tick
    }

    /// The tick that the player has asked to be on.
    fn wanted_tick(&self) -> u32 {
        self.seek_target.unwrap_or(self.tick())
    }

    /// During a long seek most requests wait their turn, but a new level or another seek need not.
    pub fn request(&mut self, request: SimRequest, deadline: Instant) {
        let is_next = self.queue.is_empty() && self.restoring.is_none();
        match request {
            SimRequest::Start(_) | SimRequest::Update(_) => self.apply(request),
            SimRequest::Seek(_) | SimRequest::Step(_) if is_next => self.apply(request),
            _ => self.queue.push_back(request),
        }
        self.catch_up(deadline);
    }

    fn apply(&mut self, request: SimRequest) {
        match request {
            SimRequest::Start(config) => self.replace(|| Self::new(config)),
            SimRequest::Update(config) => self.update(config),
            SimRequest::Click(click) => self.click(click),
            SimRequest::SelectWithin {
                rect,
                adds_to_selection,
            } => self.select_within(rect, adds_to_selection),
            SimRequest::SelectAll => self.select(self.sim().prisoner_ids().collect(), false),
            SimRequest::Deselect => self.select(Vec::new(), false),
            SimRequest::Send { to, runs_on } => self.send(to, runs_on),
            SimRequest::Go => self.go(),
            SimRequest::Hold => self.hold(),
            SimRequest::Act(action) => self.act(&action),
            SimRequest::Seek(tick) => self.seek(tick),
            SimRequest::Step(ticks) => self.seek(self.wanted_tick().saturating_add_signed(ticks)),
            SimRequest::Rewind => self.rewind(),
            SimRequest::Resume => self.resume(),
            SimRequest::Rewatch => self.apply(SimRequest::Start(RunConfig {
                replay: Some(self.record()),
                ..self.config.clone()
            })),
            SimRequest::Record(purpose) => {
                self.events.push(SimEvent::Recorded(self.record(), purpose));
            }
            SimRequest::CheckProof(draft, proof) => self.check_proof(&draft, &proof),
        }
    }

    fn replace(&mut self, make: impl FnOnce() -> Self) {
        // The old run goes first, so that two huge ones are never in memory at once.
        self.lanes.clear();
        let mut events = self.take_events();
        events.retain(|event| !event.stops_clock());
        *self = make();
        self.events.splice(..0, events);
    }

    fn update(&mut self, mut config: RunConfig) {
        if config.is_for_editor == self.config.is_for_editor
            && config.brains == self.config.brains
            && config.draft == self.config.draft
        {
            self.config.draft = config.draft;
            return;
        }
        let attempt = if self.config.is_for_editor {
            self.set_aside.take()
        } else {
            Some(self.attempt())
        };
        match attempt {
            Some(attempt) if !config.is_for_editor => {
                config.replay.clone_from(&attempt.config.replay);
                self.restore(config, attempt);
            }
            attempt => {
                self.replace(|| Self::new(config));
                self.set_aside = attempt;
            }
        }
    }

    fn attempt(&self) -> Attempt {
        let tick = self.wanted_tick();
        let mut orders = self.timeline().orders().to_vec();
        let present_orders = match &self.restoring {
            Some(restoring) => restoring.present_orders.clone(),
            None if self.seek_target.is_some() => Vec::new(),
            None => self.present_orders(),
        };
        if !present_orders.is_empty() {
            orders.retain(|order| order.tick < tick);
        }
        Attempt {
            config: self.config.clone(),
            orders,
            present_orders,
            tick,
            selection: self.selection.clone(),
        }
    }

    fn present_orders(&self) -> Vec<Order> {
        let past = self.timeline().past_orders();
        past[past.partition_point(|order| order.tick < self.tick())..].to_vec()
    }

    fn restore(&mut self, config: RunConfig, attempt: Attempt) {
        let before = &attempt.config.draft;
        let has_changed =
            *before != config.draft && before.fingerprint() != config.draft.fingerprint();
        self.replace(|| Self::with_orders(config, &attempt.orders));
        if has_changed {
            self.events.push(SimEvent::RunChanged);
        }
        let units = self.sim().entries().len();
        self.selection = attempt.selection;
        self.selection.retain(|id| id.index() < units);
        self.seek_target = Some(attempt.tick);
        self.restoring = Some(Restoring {
            present_orders: attempt.present_orders,
            has_changed,
        });
    }

    fn rewind(&mut self) {
        if self.present_orders().is_empty() {
            self.seek(self.tick().saturating_sub(TICKS_PER_SECOND));
        } else {
            self.seek(self.tick());
        }
        self.queue.push_front(SimRequest::Resume);
    }

    fn resume(&mut self) {
        if self.config.replay.is_none() {
            for lane in &mut self.lanes {
                lane.forget_later_orders();
            }
        }
    }

    fn record(&self) -> Replay {
        Replay::record(
            &self.config.draft_of_lane(self.focus),
            self.timeline().past_orders(),
            self.sim(),
        )
    }

    fn check_proof(&mut self, draft: &Draft, proof: &Replay) {
        let Ok(level) = Level::build(draft) else {
            return;
        };
        let units = (level.prisoners.len() + level.guards.len()) as u64;
        if units * u64::from(proof.ticks) > MAX_PROOF_WORK {
            return;
        }
        let wins = score_of_replay(&level.into(), proof).is_some();
        self.events.push(SimEvent::ProofChecked { wins });
    }
}
