//! What comes of an attempt: what the player is told, and the stars.

use std::sync::Arc;

use bevy::prelude::*;

use crate::draw::race;
use crate::game::actions::InputAction;
use crate::game::document::Document;
use crate::game::input::{Keymap, Pointer};
use crate::game::notices::Notices;
use crate::game::progress::Progress;
use crate::game::sets::FrameSystems;
use crate::game::simulation::{RenderSnapshot, SimEvent, SimRequest};
use crate::game::states::Screen;
use crate::level::builtin::Shelf;
use crate::sim::Outcome;
use crate::storage::Origin;

pub fn plugin(app: &mut App) {
    let has_news = in_state(Screen::Play).and_then(resource_changed::<RenderSnapshot>);
    app.init_resource::<ResultCard>()
        .add_observer(report)
        .add_observer(report_finish)
        .add_observer(close_card)
        .add_systems(
            Update,
            award_stars.in_set(FrameSystems::Draw).run_if(has_news),
        );
}

/// The card that says how the attempt ended.
#[derive(Resource, Default)]
pub struct ResultCard {
    pub is_open: bool,
}

fn close_card(request: On<SimRequest>, mut card: ResMut<ResultCard>) {
    use SimRequest::*;
    if matches!(
        *request,
        Start(_) | Seek(_) | Step(_) | Rewind | Resume | Rewatch
    ) {
        card.is_open = false;
    }
}

fn report(event: On<SimEvent>, mut notices: ResMut<Notices>, mut card: ResMut<ResultCard>) {
    match &*event {
        SimEvent::Refused(refusal) => notices.warn(format!("Not done: {refusal}.")),
        SimEvent::OrderNoLongerApplies { tick, refusal } => {
            notices.warn(format!(
                "Your order at tick {tick} no longer applies: {refusal}."
            ));
        }
        SimEvent::HitBreakpoint(breakpoint) => notices.tell(format!("Paused on {breakpoint}.")),
        SimEvent::Mismatch(mismatch) => notices.warn(format!("Take care: {mismatch}.")),
        SimEvent::RunChanged => card.is_open = false,
        _ => {}
    }
}

fn report_finish(
    event: On<SimEvent>,
    snapshot: Res<RenderSnapshot>,
    screen: Res<State<Screen>>,
    keymap: Res<Keymap>,
    pointer: Res<Pointer>,
    mut notices: ResMut<Notices>,
    mut card: ResMut<ResultCard>,
) {
    if !matches!(*event, SimEvent::Finished) || **screen != Screen::Play {
        return;
    }
    debug!("finished {}", snapshot.outcome);
    let key_or = |action, button: &str| match keymap.label(action) {
        key if key.is_empty() || pointer.is_touch => button.to_owned(),
        key => key,
    };
    let restart = key_or(InputAction::Restart, "Restart");
    let level = &snapshot.level;
    // A puzzle gets its card, even if its crowds make a race.
    if let Some(verdict) =
        race::verdict(&snapshot.standings).filter(|_| !snapshot.draft.is_puzzle())
    {
        notices.tell(format!("{verdict} {restart} starts the race again."));
    } else if snapshot.layout.lanes > 1 || level.sandbox || level.prisoners.is_empty() {
        notices.tell(format!("The run is over. {restart} starts it again."));
    } else if snapshot.outcome != Outcome::Unfinished {
        card.is_open = true;
    } else if snapshot.is_replay {
        notices.tell("The replay ends here.");
    } else {
        let rewind = key_or(InputAction::Rewind, "Rewind");
        let run = key_or(InputAction::Pause, "Run");
        let state = if snapshot.has_given_up {
            "has been stuck for a long time"
        } else {
            "is stuck"
        };
        notices.tell(format!("Everyone left {state}. {rewind} goes back, {restart} starts again, and {run} carries on."
        ));
    }
}

/// A win counts at once, even if the player leaves before the last straggler is out.
fn award_stars(
    snapshot: Res<RenderSnapshot>,
    document: Res<Document>,
    mut progress: ResMut<Progress>,
) {
    if let Some(Origin::Builtin(level)) = document.origin()
        && level.shelf == Shelf::Campaign
        && snapshot.stars > 0
        && !snapshot.is_replay
        && snapshot.lanes[0].brain.is_none()
        && Arc::ptr_eq(&snapshot.draft, document.draft())
        && !document.has_changes()
    {
        progress.award(level.name, snapshot.stars);
    }
}
