//! The run that is on show, and what the player can do to it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::Vec2;

use super::stops::Lookout;
use super::{Cue, Gaze, Layout, News, Script, Stop, Word};
use crate::brain::Brain;
use crate::draw::marks::Spot;
use crate::draw::sprites::units_in;
use crate::grid::{Area, Size};
use crate::level::{Draft, Level, Problem, TICKS_PER_SECOND, Terrain};
use crate::sim::{Action, Outcome, Recording, Replay, Simulation, Timeline, UnitId, UnitView};

/// Ticks are run for this long at most before a scene is sent.
const SLICE: Duration = Duration::from_millis(30);
/// After a puzzle is won, the stragglers get this long to follow.
const LAP_OF_HONOUR: u32 = 4 * TICKS_PER_SECOND;

pub struct Stage {
    pub script: Script,
    pub lanes: Vec<Timeline>,
    pub problems: Arc<[Problem]>,
    /// Sorted. The same numbers are selected in every lane.
    pub selection: Vec<UnitId>,
    /// The lane in which they were picked.
    pub focus: usize,
    pub seeking: Option<u32>,
    waiting: VecDeque<Cue>,
    news: Vec<News>,
}

impl Stage {
    pub fn new(script: Script) -> Self {
        let (level, mut problems) = Level::salvage(&script.draft);
        if let Some(level) = level
            .as_ref()
            .filter(|_| script.is_edited && problems.is_empty())
        {
            problems = level.warnings(&script.draft);
        }
        // A draft that is past a limit has no level, and the editor shows why over an empty room.
        let level = level.unwrap_or_else(|| {
            Level::build(&Draft::blank(Size::new(3, 3))).expect("an empty room is sound")
        });
        let with_brain = |&brain: &Brain| {
            let mut level = level.clone();
            level
                .prisoners
                .iter_mut()
                .for_each(|spawn| spawn.config.brain = brain);
            level
        };
        let levels = if script.brains.is_empty() {
            vec![level]
        } else {
            script.brains.iter().map(with_brain).collect()
        };
        let orders = || {
            script
                .replay
                .iter()
                .flat_map(|replay| replay.orders.clone())
                .collect()
        };
        let lanes = levels
            .into_iter()
            .map(|level| Timeline::new(level.into(), Recording::Reasons, orders()))
            .collect();
        let mismatch = script
            .replay
            .as_ref()
            .and_then(|replay| replay.check_level(&script.as_run(0)).err());
        let news = mismatch.map(News::Mismatch).into_iter().collect();
        Self {
            script,
            lanes,
            problems: problems.into(),
            selection: Vec::new(),
            focus: 0,
            seeking: None,
            waiting: VecDeque::new(),
            news,
        }
    }

    /// The present of the lane in focus.
    pub fn sim(&self) -> &Simulation {
        self.lanes[self.focus].now()
    }

    pub fn layout(&self) -> Layout {
        Layout {
            size: self.sim().level().size(),
            lanes: self.lanes.len(),
        }
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    fn tick(&self) -> u32 {
        self.sim().census().tick
    }

    /// Whether the run has come to where the clock stops by itself.
    fn is_finished(&self) -> bool {
        let is_finished = |sim: &Simulation| match (sim.outcome(), sim.census().won_at) {
            (Outcome::Lost(_), _) => true,
            (_, Some(won_at)) => {
                sim.is_over()
                    || (sim.level().par.is_some() && self.tick() >= won_at + LAP_OF_HONOUR)
            }
            // Those who wait may be waiting for a guard to pass, so for them the clock runs on.
            _ => sim.has_ended() || (sim.is_over() && sim.census().waiting == 0),
        };
        match &self.script.replay {
            Some(replay) => self.tick() >= replay.ticks || self.has_ended(),
            None => self.lanes.iter().map(Timeline::now).all(is_finished),
        }
    }

    fn has_ended(&self) -> bool {
        self.lanes.iter().all(|lane| lane.now().has_ended())
    }

    /// Takes a cue. During a long seek most wait their turn, but a new script or another seek need not.
    pub fn take(&mut self, cue: Cue) {
        match cue {
            Cue::Load(script) => self.load(script),
            Cue::Seek(_) | Cue::Step(_) | Cue::Click { .. } if self.waiting.is_empty() => {
                self.follow(cue)
            }
            _ => self.waiting.push_back(cue),
        }
        self.catch_up(Instant::now());
    }

    fn follow(&mut self, cue: Cue) {
        let aim = self.seeking.unwrap_or(self.tick());
        match cue {
            Cue::Load(script) => self.load(script),
            Cue::Click {
                point,
                reach,
                phase,
                adds,
            } => self.click(point, reach, phase, adds),
            Cue::SelectWithin { rect, adds } => {
                self.focus = self
                    .layout()
                    .locate(rect.center())
                    .map_or(self.focus, |(lane, _)| lane);
                let units = self
                    .layout()
                    .area_in(self.focus, rect)
                    .map_or(Vec::new(), |area| units_in(self.sim(), area));
                self.select(
                    units
                        .iter()
                        .filter(|view| view.prisoner.is_some())
                        .map(|view| view.unit.id)
                        .collect(),
                    adds,
                );
            }
            Cue::SelectAll => self.selection = self.sim().prisoner_ids().collect(),
            Cue::Tell(word) => self.tell(word),
            Cue::Act(action) => self.act(&action),
            Cue::Seek(tick) => self.seek(tick),
            Cue::Step(ticks) => self.seek(aim.saturating_add_signed(ticks)),
            Cue::Rewind => {
                let has_acted = self.lanes[self.focus]
                    .past_orders()
                    .last()
                    .is_some_and(|order| order.tick == aim);
                self.seek(if has_acted {
                    aim
                } else {
                    aim.saturating_sub(TICKS_PER_SECOND)
                });
                self.waiting.push_front(Cue::PlayOn);
            }
            Cue::PlayOn if self.script.replay.is_none() => self
                .lanes
                .iter_mut()
                .for_each(Timeline::forget_later_orders),
            Cue::PlayOn => {}
            Cue::Rewatch => self.load(Script {
                replay: Some(self.replay()),
                ..self.script.clone()
            }),
            Cue::Record(path) => self.news.push(News::Recorded(self.replay(), path)),
        }
    }

    fn load(&mut self, script: Script) {
        // The old run goes first, so that two huge ones are never in memory at once.
        self.lanes.clear();
        let mut news = self.take_news();
        news.retain(|item| !item.stops_clock());
        *self = Self::new(script);
        self.news.append(&mut news);
    }

    fn replay(&self) -> Replay {
        Replay::record(
            &self.script.as_run(self.focus),
            self.lanes[self.focus].past_orders(),
            self.sim(),
        )
    }

    fn select(&mut self, ids: Vec<UnitId>, adds: bool) {
        self.selection.retain(|_| adds);
        self.selection.extend(ids);
        self.selection.sort_unstable();
        self.selection.dedup();
    }

    fn click(&mut self, point: Vec2, reach: f32, phase: f32, adds: bool) {
        let Some((lane, tile)) = self.layout().locate(point) else {
            return self.select(Vec::new(), adds);
        };
        self.focus = lane;
        let (sim, point) = (self.sim(), point - self.layout().origin(lane));
        let distance = |view: &UnitView| Vec2::from(Spot::on(view.unit).at(phase)).distance(point);
        let near = units_in(sim, Area::of(tile).grown(reach.min(256.0) as i16 + 2));
        let nearest = near
            .iter()
            .filter(|view| distance(view) <= reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        match nearest.map(|view| view.unit.id) {
            None if sim.terrain()[tile] == Terrain::CrateSpot => self
                .waiting
                .push_front(Cue::Act(Action::Crate { at: tile })),
            id => self.select(id.into_iter().collect(), adds),
        }
    }

    fn tell(&mut self, word: Word) {
        let sim = self.sim();
        let is_on_map = |id: &UnitId| sim.unit(*id).is_some_and(|view| view.prisoner.is_some());
        let mut units: Vec<_> = self.selection.iter().copied().filter(is_on_map).collect();
        // What costs nothing can be said to everyone, and a lone prisoner needs no picking out.
        if units.is_empty()
            && (matches!(word, Word::Go | Word::Hold) || sim.census().present() == 1)
        {
            units.extend(sim.prisoner_ids().filter(is_on_map));
        }
        self.act(&match word {
            Word::Send(to) => Action::Send { units, to },
            Word::Via(to) => Action::Via { units, to },
            Word::Go => Action::Go { units },
            Word::Hold => Action::Hold { units },
        });
    }

    fn act(&mut self, action: &Action) {
        let results: Vec<_> = self
            .lanes
            .iter_mut()
            .map(|lane| lane.act(action.clone()))
            .collect();
        if results.iter().any(Result::is_ok) {
            // The player has taken over from the replay.
            self.script.replay = None;
        }
        self.news
            .push(results[self.focus].map_or_else(News::Refused, |()| News::Ordered));
    }

    fn seek(&mut self, tick: u32) {
        self.lanes
            .iter_mut()
            .for_each(|lane| lane.jump_towards(tick));
        self.seeking = Some(tick);
    }

    /// Runs towards the tick that is sought until `deadline`, and follows the cues that waited for that.
    fn catch_up(&mut self, deadline: Instant) {
        loop {
            if self.seeking.is_some_and(|aim| self.step_towards(aim)) {
                if Instant::now() > deadline {
                    return;
                }
                continue;
            }
            self.seeking = None;
            let Some(cue) = self.waiting.pop_front() else {
                return;
            };
            self.follow(cue);
        }
    }

    /// Runs one tick of a seek, if there is one left to run.
    fn step_towards(&mut self, aim: u32) -> bool {
        let was_finished = self.is_finished();
        let ticks = || self.lanes.iter().map(|lane| lane.now().census().tick);
        let aim = if self.has_ended() {
            ticks().max().unwrap_or(0)
        } else {
            aim
        };
        // Lanes may have jumped to different checkpoints, so the one that is behind goes first.
        let Some((lane, tick)) = ticks()
            .enumerate()
            .min_by_key(|&(_, tick)| tick)
            .filter(|&(_, tick)| tick < aim)
        else {
            // However far past the end it aimed, and even if it began there.
            self.news.extend(self.has_ended().then_some(News::Finished));
            return false;
        };
        self.lanes[lane].tick();
        if tick + 1 == aim && self.is_finished() && !was_finished && !self.has_ended() {
            self.news.push(News::Finished);
        }
        true
    }

    /// Runs up to `ticks` ticks, as time allows, and says how many.
    pub fn advance(&mut self, ticks: u32, gaze: &Gaze) -> u32 {
        if gaze.heat.is_some() && self.lanes[0].recording() != Recording::Heat {
            // The counts were not being kept, so the run so far is made again.
            self.seeking = self.seeking.or(Some(self.tick()));
            for lane in &mut self.lanes {
                *lane = Timeline::new(
                    lane.now().level().clone(),
                    Recording::Heat,
                    lane.orders().to_vec(),
                );
            }
        }
        let deadline = Instant::now() + SLICE;
        self.catch_up(deadline);
        let mut done = 0;
        while done < ticks && self.seeking.is_none() && (done == 0 || Instant::now() < deadline) {
            if self.has_ended() {
                self.news.push(News::Finished);
                break;
            }
            done += 1;
            if let Some(news) = self.run_tick(&gaze.stops) {
                self.news.push(news);
                break;
            }
        }
        done
    }

    /// Runs one tick in every lane, and tells of anything that should stop the clock.
    fn run_tick(&mut self, stops: &[Stop]) -> Option<News> {
        let was_finished = self.is_finished();
        let lookout = Lookout::before_tick(self.lanes[self.focus].now(), stops, &self.selection);
        self.lanes.iter_mut().for_each(Timeline::tick);
        if self.is_finished() && !was_finished {
            let replay = self
                .script
                .replay
                .as_ref()
                .filter(|replay| replay.check_level(&self.script.as_run(self.focus)).is_ok());
            let mismatch =
                replay.and_then(|replay| replay.check_end(&mut self.sim().clone()).err());
            self.news.extend(mismatch.map(News::Mismatch));
            return Some(News::Finished);
        }
        let (stop, id) = lookout.after_tick(self.sim())?;
        if self.selection.is_empty() {
            self.selection.push(id);
        }
        Some(News::Stopped(stop))
    }
}
