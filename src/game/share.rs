//! Copying the level as a code or a link, and opening one that is pasted.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::actions::{InputAction, OnAction};
use super::document::Document;
use super::navigation::Navigate;
use super::notices::Notices;
use super::simulation::{ReplayPurpose, SimEvent};
use super::states::Menu;
use crate::level::{share, to_ron};
use crate::sim::Replay;
use crate::storage;

/// What a level is shared as.
const KIND: &str = if storage::IS_BROWSER { "link" } else { "code" };
pub const COPY_LABEL: &str = if storage::IS_BROWSER {
    "Copy link"
} else {
    "Copy code"
};

pub fn plugin(app: &mut App) {
    let copy_level = |mut commands: Commands| commands.run_system_cached_with(copy, None);
    app.add_systems(OnAction(InputAction::Share), copy_level)
        .add_observer(copy_with_attempt);
    if storage::IS_BROWSER {
        app.add_systems(
            EguiPrimaryContextPass,
            open_pasted.run_if(in_state(Menu::None)),
        );
    } else {
        app.add_systems(OnAction(InputAction::Paste), open_clipboard);
    }
}

fn copy_with_attempt(event: On<SimEvent>, mut commands: Commands) {
    if let SimEvent::Recorded(replay, ReplayPurpose::Share) = &*event {
        commands.run_system_cached_with(copy, Some(replay.clone()));
    }
}

fn copy(
    In(replay): In<Option<Replay>>,
    document: Res<Document>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (source, _) = document.to_source();
    let replay = replay.as_ref().map(to_ron);
    match share::encode(source.text(), replay.as_deref()) {
        Ok(code) => {
            let text = storage::shareable(code);
            let attempt = if replay.is_some() {
                " and your attempt"
            } else {
                ""
            };
            let length = text.len();
            notices.tell(format!(
                "Copied a {KIND} with the level{attempt}: {length} characters"
            ));
            commands.run_system_cached_with(write_clipboard, text);
        }
        Err(error) => notices.warn(format!("Not copied: {error}.")),
    }
}

#[cfg(not(target_family = "wasm"))]
fn write_clipboard(In(text): In<String>, mut clipboard: ResMut<bevy_egui::EguiClipboard>) {
    clipboard.set_text(&text);
}

/// A browser may refuse, and then the page shows the link to be copied by hand.
#[cfg(target_family = "wasm")]
fn write_clipboard(In(text): In<String>) {
    storage::copy_text(&text);
}

fn open_clipboard(mut clipboard: ResMut<bevy_egui::EguiClipboard>, mut commands: Commands) {
    commands.run_system_cached_with(open_code, clipboard.get_text().unwrap_or_default());
}

/// A page cannot read the clipboard, but is told of each paste.
fn open_pasted(mut contexts: EguiContexts, mut commands: Commands) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    if ctx.text_edit_focused() {
        return;
    }
    ctx.input(|input| {
        for event in &input.events {
            if let egui::Event::Paste(text) = event {
                commands.run_system_cached_with(open_code, text.clone());
            }
        }
    });
}

fn open_code(In(text): In<String>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match Navigate::to_code(&text) {
        Ok(destination) => commands.trigger(destination),
        Err(error) => notices.show_error(error),
    }
}
