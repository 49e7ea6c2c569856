//! Runs the simulation on a thread of its own, so that a slow tick never holds up a frame.
//!
//! The game sends [`Cue`]s, the ticks that are due and a [`Gaze`]. Back comes a [`Scene`]: plain
//! data, sized by the screen. One request is out at a time.

mod cues;
mod layout;
mod scene;
mod stage;
mod stops;

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use bevy::prelude::*;

pub use cues::{Cue, News, Script, Word};
pub use layout::Layout;
pub use scene::{Gaze, LaneScene, Scene};
pub use stops::Stop;

use super::Step;
use super::clock::Clock;
use stage::Stage;

/// A frame waits this long for its scene, if the last one came as quickly.
const PATIENCE: Duration = Duration::from_millis(5);

pub fn plugin(app: &mut App) {
    app.add_message::<News>()
        .init_resource::<Gaze>()
        .add_systems(Update, exchange.in_set(Step::Simulate));
}

struct Request {
    cues: Vec<Cue>,
    ticks: u32,
    gaze: Gaze,
}

struct Reply {
    scene: Scene,
    news: Vec<News>,
    ticks: u32,
    took: Duration,
}

/// The game's end of the line to the simulation.
#[derive(Resource)]
pub struct Engine {
    requests: Sender<Request>,
    replies: Mutex<Receiver<Reply>>,
    cues: Vec<Cue>,
    gaze: Option<Gaze>,
    is_out: bool,
    is_quick: bool,
}

impl Engine {
    /// Starts the thread on `script`, and gives the first scene.
    pub fn start(script: Script) -> (Self, Scene) {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, replies) = mpsc::channel();
        let mut stage = Stage::new(script);
        let scene = Scene::of(&stage, &Gaze::default());
        std::thread::spawn(move || {
            for Request { cues, ticks, gaze } in inbox {
                let start = Instant::now();
                cues.into_iter().for_each(|cue| stage.take(cue));
                let ticks = stage.advance(ticks, &gaze);
                let scene = Scene::of(&stage, &gaze);
                _ = outbox.send(Reply {
                    scene,
                    news: stage.take_news(),
                    ticks,
                    took: start.elapsed(),
                });
            }
        });
        (
            Self {
                requests,
                replies: Mutex::new(replies),
                cues: Vec::new(),
                gaze: None,
                is_out: false,
                is_quick: true,
            },
            scene,
        )
    }

    /// Queues `cue` for the next request.
    pub fn cue(&mut self, cue: Cue) {
        // A stroke of the editor's brush can load drafts faster than a large one is built.
        if matches!((self.cues.last(), &cue), (Some(Cue::Load(_)), Cue::Load(_))) {
            self.cues.pop();
        }
        self.cues.push(cue);
    }

    /// Whether the scene has yet to catch up with what was asked for.
    pub fn is_busy(&self) -> bool {
        self.is_out || !self.cues.is_empty()
    }

    fn receive(&mut self, patience: Duration) -> Option<Reply> {
        let reply = match self
            .replies
            .get_mut()
            .ok()
            .filter(|_| self.is_out)?
            .recv_timeout(patience)
        {
            Err(RecvTimeoutError::Disconnected) => panic!("the simulation's thread has failed"),
            reply => reply.ok()?,
        };
        (self.is_out, self.is_quick) = (false, reply.took < PATIENCE);
        Some(reply)
    }
}

fn exchange(
    mut engine: ResMut<Engine>,
    mut scene: ResMut<Scene>,
    mut clock: ResMut<Clock>,
    gaze: Res<Gaze>,
    mut news: MessageWriter<News>,
) {
    let mut take = |engine: &mut Engine, clock: &mut Clock, patience| {
        let Some(reply) = engine.receive(patience) else {
            return scene.is_seeking;
        };
        let is_outdated = engine.cues.iter().any(|cue| matches!(cue, Cue::Load(_)));
        clock.note_ticks(
            reply.ticks,
            reply.scene.census.tick == scene.census.tick + 1,
        );
        for item in reply.news {
            // A win in the level that is being left is no win in the next.
            if item.stops_clock() && is_outdated {
                continue;
            } else if item.stops_clock() {
                clock.stop_for(&item);
            }
            news.write(item);
        }
        *scene = reply.scene;
        scene.is_seeking
    };
    let is_seeking = take(&mut engine, &mut clock, Duration::ZERO);
    let ticks = clock.ticks_due();
    if !engine.is_out
        && (ticks > 0
            || is_seeking
            || !engine.cues.is_empty()
            || engine.gaze.as_ref() != Some(&gaze))
    {
        let request = Request {
            cues: std::mem::take(&mut engine.cues),
            ticks,
            gaze: gaze.clone(),
        };
        (engine.gaze, engine.is_out) = (Some(gaze.clone()), engine.requests.send(request).is_ok());
        if engine.is_quick {
            take(&mut engine, &mut clock, PATIENCE);
        }
    }
}
