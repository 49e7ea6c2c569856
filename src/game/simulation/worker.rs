//! Runs the session on a thread of its own, or inline where there are no threads.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::messages::{RunConfig, SimEvent, SimRequest, ViewRequest};
use super::session::SimSession;
use super::snapshot::RenderSnapshot;

/// On a thread, ticks are run for this long before a snapshot is sent.
const THREAD_BUDGET: Duration = Duration::from_millis(30);
/// Inline they hold up the frame, so they get less.
const INLINE_BUDGET: Duration = Duration::from_millis(12);
/// A frame waits this long for the thread's reply, if the last one came as quickly.
const MAX_WAIT: Duration = Duration::from_millis(5);

/// Where the simulation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threading {
    /// A slow tick never holds up a frame.
    OwnThread,
    /// Within each frame, under a time budget.
    Inline,
}

struct Job {
    requests: Vec<SimRequest>,
    ticks: u32,
    view: ViewRequest,
}

pub struct Reply {
    pub snapshot: RenderSnapshot,
    pub events: Vec<SimEvent>,
    /// How many of the ticks that were due have been run.
    pub ticks: u32,
    took: Duration,
}

fn run_job(session: &mut SimSession, job: Job, budget: Duration) -> Reply {
    let start = Instant::now();
    for request in job.requests {
        session.request(request, start + budget);
    }
    let ticks = session.advance(job.ticks, &job.view, start + budget);
    Reply {
        snapshot: RenderSnapshot::of(session, &job.view),
        events: session.take_events(),
        ticks,
        took: start.elapsed(),
    }
}

// The mutexes are never contended. They make the resource `Sync`.
enum Backend {
    Thread {
        jobs: Sender<Job>,
        replies: Mutex<Receiver<Reply>>,
        is_quick: bool,
    },
    Inline(Box<Mutex<SimSession>>),
}

/// The game's handle on the simulation. One job is out at a time.
#[derive(Resource)]
pub struct SimWorker {
    backend: Backend,
    queued: Vec<SimRequest>,
    last_view: Option<ViewRequest>,
    has_job_out: bool,
}

impl SimWorker {
    /// Starts on `config`, and gives the first snapshot.
    pub fn start(config: RunConfig, threading: Threading) -> (Self, RenderSnapshot) {
        let mut session = SimSession::new(config);
        let snapshot = RenderSnapshot::of(&session, &ViewRequest::default());
        let backend = match threading {
            Threading::Inline => Backend::Inline(Box::new(Mutex::new(session))),
            Threading::OwnThread => {
                let (jobs, job_receiver) = mpsc::channel();
                let (reply_sender, replies) = mpsc::channel();
                std::thread::spawn(move || {
                    for job in job_receiver {
                        _ = reply_sender.send(run_job(&mut session, job, THREAD_BUDGET));
                    }
                });
                Backend::Thread {
                    jobs,
                    replies: Mutex::new(replies),
                    is_quick: true,
                }
            }
        };
        let worker = Self {
            backend,
            queued: Vec::new(),
            last_view: None,
            has_job_out: false,
        };
        (worker, snapshot)
    }

    /// Queues `request` for the next job.
    pub fn queue(&mut self, request: SimRequest) {
        use SimRequest::{Start, Update};
        // A stroke of the editor's brush makes drafts faster than a large one is built.
        match (self.queued.last_mut(), request) {
            (Some(Start(queued) | Update(queued)), Update(config)) => *queued = config,
            (Some(queued @ (Start(_) | Update(_))), request @ Start(_)) => *queued = request,
            (_, request) => self.queued.push(request),
        }
    }

    /// Whether the snapshot has yet to catch up with what was asked for.
    pub fn is_busy(&self) -> bool {
        self.has_job_out || !self.queued.is_empty()
    }

    /// The reply to the job that is out, if it is ready.
    pub fn poll(&mut self) -> Option<Reply> {
        let mut reply = self.receive(Duration::ZERO)?;
        // A win in the level that is being left is no win in the next.
        if self
            .queued
            .iter()
            .any(|it| matches!(it, SimRequest::Start(_)))
        {
            reply.events.retain(|event| !event.stops_clock());
        }
        Some(reply)
    }

    /// Starts a job, if there is anything to do and none is out. Returns its reply if that is quick.
    pub fn submit(&mut self, ticks: u32, view: &ViewRequest, is_seeking: bool) -> Option<Reply> {
        let has_new_view = self.last_view.as_ref() != Some(view);
        let has_work = ticks > 0 || is_seeking || has_new_view || !self.queued.is_empty();
        if self.has_job_out || !has_work {
            return None;
        }
        self.last_view = Some(view.clone());
        let job = Job {
            requests: std::mem::take(&mut self.queued),
            ticks,
            view: view.clone(),
        };
        match &mut self.backend {
            Backend::Inline(session) => Some(run_job(session.get_mut().ok()?, job, INLINE_BUDGET)),
            Backend::Thread { jobs, is_quick, .. } => {
                _ = jobs.send(job);
                self.has_job_out = true;
                let wait = if *is_quick { MAX_WAIT } else { Duration::ZERO };
                self.receive(wait)
            }
        }
    }

    fn receive(&mut self, wait: Duration) -> Option<Reply> {
        let Backend::Thread {
            replies, is_quick, ..
        } = &mut self.backend
        else {
            return None;
        };
        match replies.get_mut().ok()?.recv_timeout(wait) {
            Ok(reply) => {
                self.has_job_out = false;
                *is_quick = reply.took < MAX_WAIT;
                Some(reply)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("the simulation's thread has failed"),
        }
    }
}
