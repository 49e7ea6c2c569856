//! A dialog that asks the player to choose.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Label;

use super::actions::{Callback, InputAction, OnAction};
use super::sets::UiSystems;
use super::states::{Menu, SwitchState};
use super::ui::Widgets;

pub fn plugin(app: &mut App) {
    let confirm = |mut commands: Commands| commands.trigger(Answer(0));
    app.init_resource::<OpenQuestion>()
        .add_observer(ask)
        .add_observer(answer)
        .add_systems(
            OnAction(InputAction::Confirm),
            confirm.run_if(in_state(Menu::Question)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSystems::Menus)
                .run_if(in_state(Menu::Question)),
        );
}

/// Trigger one to ask it. Enter gives the first answer, and Escape none.
#[derive(Event, Clone, Default)]
pub struct Question {
    title: &'static str,
    text: String,
    answers: Vec<(&'static str, Option<Callback>)>,
}

impl Question {
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self {
            title,
            text: text.into(),
            answers: Vec::new(),
        }
    }

    pub fn answer(mut self, text: &'static str, then: impl Into<Callback>) -> Self {
        self.answers.push((text, Some(then.into())));
        self
    }

    /// An answer that does nothing.
    pub fn dismiss(mut self, text: &'static str) -> Self {
        self.answers.push((text, None));
        self
    }
}

/// Gives the answer with this index.
#[derive(Event)]
pub struct Answer(pub usize);

#[derive(Resource, Default)]
struct OpenQuestion(Question);

fn ask(question: On<Question>, mut open: ResMut<OpenQuestion>, mut commands: Commands) {
    debug!("question {}", question.title);
    open.0 = question.clone();
    commands.set_menu(Menu::Question);
}

fn answer(answer: On<Answer>, mut open: ResMut<OpenQuestion>, mut commands: Commands) {
    commands.set_menu(Menu::None);
    let answers = std::mem::take(&mut open.0.answers);
    if let Some((_, Some(callback))) = answers.into_iter().nth(answer.0) {
        commands.queue(callback);
    }
}

fn draw(mut widgets: Widgets, open: Res<OpenQuestion>) {
    let question = &open.0;
    widgets.dialog(question.title, 500.0, |widgets, ui| {
        ui.add(Label::new(&question.text).wrap());
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            for (index, (text, _)) in question.answers.iter().enumerate() {
                if Widgets::plain_button(ui, text) {
                    widgets.commands.trigger(Answer(index));
                }
            }
        });
    });
}
