//! The title screen and the choice of level, with a crowd walking behind them.

mod levels;
mod title;

use bevy::prelude::*;

use super::navigation::LevelShown;
use super::simulation::{Clock, Playback, RunConfig, SimRequest};
use crate::brain::Brain;
use crate::grid::Size;
use crate::level::generate::{Kind, generate};
use crate::level::{Crowd, Draft};

const BACKDROP_CROWDS: [(Brain, u64); 5] = [
    (Brain::Veteran, 90),
    (Brain::Bfs, 30),
    (Brain::AStar, 20),
    (Brain::Scan, 30),
    (Brain::Classic, 10),
];

pub fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, levels::plugin))
        .add_observer(start_backdrop);
}

fn start_backdrop(event: On<LevelShown>, mut clock: ResMut<Clock>, mut commands: Commands) {
    if event.0.has_level() {
        return;
    }
    let prison = generate(Kind::Prison, Size::new(80, 46), 1, 3).unwrap_or_default();
    let crowds = BACKDROP_CROWDS.map(|(brain, count)| Crowd {
        count,
        brain: Some(brain),
        to: Some(prison.size().area()),
        ..default()
    });
    let draft = Draft {
        crowds: crowds.into(),
        endless: true,
        ..prison
    };
    clock.playback = Playback::Running;
    commands.trigger(SimRequest::Start(RunConfig {
        draft: draft.into(),
        ..default()
    }));
}
