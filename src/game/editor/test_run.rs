//! The Test button: the solver looks for a win in the background, and it is compared with the proof.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use crate::draw::palette;
use crate::game::actions::{InputAction, OnAction};
use crate::game::document::Document;
use crate::game::notices::Notices;
use crate::game::run::{RunSetup, StartRun};
use crate::game::sets::{FrameSystems, UiSystems};
use crate::game::states::{Screen, SwitchState};
use crate::game::ui::{Widgets, coloured};
use crate::level::{Draft, Level, Par, from_ron};
use crate::sim::Replay;
use crate::solve::{Score, Solver, Worker, score_of_replay};
use crate::storage::{self, Origin};

const SEARCH_TIME: Duration = Duration::from_secs(10);
/// A browser has no threads, so there the search takes this much of each frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(20);
/// The clock is looked at after this many ticks.
const TICKS_PER_BATCH: u32 = 16;

pub fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>()
        .add_systems(OnAction(InputAction::Test), start)
        .add_systems(Update, search.in_set(FrameSystems::Simulate))
        .add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::OverMap));
}

/// A test of one draft. It is dropped when the level is edited or the editor is left.
#[derive(Component)]
pub struct TestRun {
    draft: Arc<Draft>,
    level: Arc<Level>,
    solver: Solver,
    /// `Some(None)` is a proof that does not win.
    proof: Option<Option<Score>>,
    state: TestState,
}

enum TestState {
    /// The thread works for as long as the worker is held here.
    Searching {
        worker: Arc<Mutex<Worker>>,
        until: Instant,
    },
    Done(Option<(Score, Replay)>),
}

fn work_for(worker: &Mutex<Worker>, time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time
        && let Ok(mut worker) = worker.lock()
    {
        worker.work(TICKS_PER_BATCH);
    }
}

fn start(
    document: Res<Document>,
    earlier: Query<Entity, With<TestRun>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for entity in &earlier {
        commands.entity(entity).despawn();
    }
    let Ok(level) = Level::build(document.draft()).map(Arc::new) else {
        return notices.warn("Not ready to test: the level has errors.");
    };
    let solver = match Solver::new(level.clone()) {
        Ok(solver) => solver,
        Err(reason) => return notices.warn(format!("Not tested: {reason}.")),
    };
    let worker = Arc::new(Mutex::new(solver.worker(0)));
    if !storage::IS_BROWSER {
        let worker = Arc::downgrade(&worker);
        std::thread::spawn(move || {
            while let Some(worker) = worker.upgrade() {
                work_for(&worker, TIME_PER_FRAME);
            }
        });
    }
    let proof = document.origin().and_then(Origin::proof);
    let proof = proof.and_then(|source| from_ron::<Replay>(&source.ok()?).ok());
    let until = Instant::now() + SEARCH_TIME;
    let test = TestRun {
        draft: document.draft().clone(),
        proof: proof.map(|proof| score_of_replay(&level, &proof)),
        level,
        solver,
        state: TestState::Searching { worker, until },
    };
    commands.spawn((test, DespawnOnExit(Screen::Editor)));
}

fn search(test: Single<(Entity, &mut TestRun)>, document: Res<Document>, mut commands: Commands) {
    let (entity, mut test) = test.into_inner();
    if !Arc::ptr_eq(&test.draft, document.draft()) {
        return commands.entity(entity).despawn();
    }
    let TestState::Searching { worker, until } = &test.state else {
        return;
    };
    if storage::IS_BROWSER {
        work_for(worker, TIME_PER_FRAME);
    }
    if test.solver.has_tried_everything() || Instant::now() > *until {
        test.finish();
    }
    commands.write_message(RequestRedraw);
}

fn moves(count: u32) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

impl TestRun {
    fn finish(&mut self) {
        let win = self.solver.solution();
        self.state =
            TestState::Done(win.map(|win| (win.score, win.to_replay(&self.draft, &self.level))));
        debug!("tested {}", self.report());
    }

    pub fn report(&self) -> String {
        let is_certain = self.solver.has_tried_everything();
        let found = match &self.state {
            TestState::Searching { .. } => {
                return match self.solver.best_score() {
                    Some(best) => format!("Testing. The best so far is {}.", moves(best.moves)),
                    None => "Testing. No win yet.".to_owned(),
                };
            }
            TestState::Done(Some((score, _))) => {
                let quality = if is_certain {
                    "the best there is"
                } else {
                    "the best found"
                };
                format!(
                    "Won in {} and {} ticks, {quality}.",
                    moves(score.moves),
                    score.ticks
                )
            }
            TestState::Done(None) if is_certain => "This level cannot be won.".to_owned(),
            TestState::Done(None) => "No win found.".to_owned(),
        };
        match self.proof {
            Some(Some(proof)) => format!(
                "{found} Your proof takes {} and {} ticks.",
                moves(proof.moves),
                proof.ticks
            ),
            Some(None) => format!("{found} Your proof no longer wins."),
            None => found,
        }
    }
}

fn draw(mut widgets: Widgets, test: Single<(Entity, &TestRun)>) {
    let Some(root) = widgets.root("test") else {
        return;
    };
    let (entity, test) = *test;
    let area = egui::Area::new("test".into())
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(root.max_rect().center_top() + egui::vec2(0.0, 6.0));
    area.show(root.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width((root.max_rect().width() - 40.0).clamp(100.0, 520.0));
            ui.label(coloured(test.report(), palette::WHITE));
            ui.horizontal_wrapped(|ui| buttons(ui, &mut widgets.commands, entity, test));
        });
    });
}

fn buttons(ui: &mut Ui, commands: &mut Commands, entity: Entity, test: &TestRun) {
    let TestState::Done(win) = &test.state else {
        if Widgets::plain_button(ui, "Stop") {
            commands.run_system_cached(|mut test: Single<&mut TestRun>| test.finish());
        }
        return;
    };
    if let Some((score, replay)) = win {
        if Widgets::plain_button(ui, "Watch it") {
            commands.insert_resource(RunSetup::default());
            commands.set_screen(Screen::Play);
            commands.trigger(StartRun {
                replay: Some(replay.clone()),
            });
        }
        if Widgets::plain_button(ui, "Par from this win") {
            commands.run_system_cached_with(set_par, *score);
        }
    }
    if let Some(Some(score)) = test.proof
        && Widgets::plain_button(ui, "Par from the proof")
    {
        commands.run_system_cached_with(set_par, score);
    }
    if Widgets::plain_button(ui, "Close") {
        commands.entity(entity).despawn();
    }
}

fn set_par(
    In(Score {
        moves: count,
        ticks,
    }): In<Score>,
    mut document: ResMut<Document>,
    mut notices: ResMut<Notices>,
) {
    document.set_par(Par {
        moves: count,
        ticks,
    });
    notices.tell(format!("Par is {} and {ticks} ticks.", moves(count)));
}
