//! The card that says how an attempt ended, and what to do next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::replays::SaveProof;
use super::results::ResultCard;
use crate::draw::palette;
use crate::game::actions::{Callback, InputAction, OnAction};
use crate::game::document::Document;
use crate::game::navigation::Navigate;
use crate::game::run::{RunSetup, UpdateRun};
use crate::game::sets::UiSystems;
use crate::game::share::COPY_LABEL;
use crate::game::simulation::{RenderSnapshot, ReplayPurpose, SimRequest};
use crate::game::states::{Screen, on_screen};
use crate::game::ui::{Widgets, coloured, stars};
use crate::level::Par;
use crate::level::builtin::Shelf;
use crate::sim::{Loss, Outcome};
use crate::storage::Origin;

const WIDTH: f32 = 620.0;

pub fn plugin(app: &mut App) {
    let is_open = || on_screen(Screen::Play).and_then(|card: Res<ResultCard>| card.is_open);
    app.add_systems(OnAction(InputAction::Confirm), confirm.run_if(is_open()))
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSystems::OverMap).run_if(is_open()),
        );
}

#[derive(SystemParam)]
struct Attempt<'w> {
    snapshot: Res<'w, RenderSnapshot>,
    document: Res<'w, Document>,
    setup: Res<'w, RunSetup>,
}

impl Attempt<'_> {
    /// Where the level comes in the campaign, if it is a campaign level as written.
    fn campaign_index(&self) -> Option<usize> {
        match self.document.origin() {
            Some(Origin::Builtin(level)) if !self.document.has_changes() => Shelf::Campaign
                .levels()
                .iter()
                .position(|other| other == level),
            _ => None,
        }
    }

    /// The card's buttons. Enter presses the first.
    fn choices(&self) -> Vec<(&'static str, Callback)> {
        let is_won = self.snapshot.outcome == Outcome::Won;
        let counts = is_won && self.setup.is_as_written();
        let is_own = !matches!(self.document.origin(), Some(Origin::Builtin(_)))
            || self.document.has_changes();
        let mut choices = Vec::new();
        if counts && let Some(index) = self.campaign_index() {
            choices.push(match Shelf::Campaign.levels().get(index + 1) {
                Some(&next) => (
                    "Next level",
                    Callback::trigger(Navigate::Level(Origin::Builtin(next))),
                ),
                None => ("All levels", Callback::trigger(Navigate::Levels)),
            });
        }
        choices.push(("Again", InputAction::Restart.into()));
        if !is_won {
            choices.push(("Rewind", InputAction::Rewind.into()));
        }
        choices.push(("Watch", Callback::trigger(SimRequest::Rewatch)));
        if counts && is_own {
            choices.push(("Save as proof", Callback::trigger(SaveProof)));
            if let Some(par) = self.par_of_win()
                && self.snapshot.level.par != Some(par)
            {
                choices.push(("Set par", set_par(par)));
            }
        } else {
            choices.push(("Save replay", InputAction::SaveReplay.into()));
        }
        choices.push((
            COPY_LABEL,
            Callback::trigger(SimRequest::Record(ReplayPurpose::Share)),
        ));
        choices.push((
            "Close",
            Callback::new(|world| world.insert_resource(ResultCard::default())),
        ));
        choices
    }

    fn par_of_win(&self) -> Option<Par> {
        Some(Par {
            moves: self.snapshot.spent.moves(),
            ticks: self.snapshot.census.won_at?,
        })
    }
}

fn set_par(par: Par) -> Callback {
    Callback::new(move |world| {
        world.resource_mut::<Document>().set_par(par);
        world.trigger(UpdateRun);
    })
}

fn confirm(attempt: Attempt, mut commands: Commands) {
    let (_, first) = attempt.choices().swap_remove(0);
    commands.queue(first);
}

fn draw(mut widgets: Widgets, attempt: Attempt) {
    let Some(root) = widgets.root("result") else {
        return;
    };
    // The map explains the result, so the card keeps to its foot.
    let area = egui::Area::new("result".into())
        .pivot(egui::Align2::CENTER_BOTTOM)
        .fixed_pos(root.max_rect().center_bottom());
    area.show(root.ctx(), |ui| {
        egui::Frame::popup(ui.style())
            .inner_margin(12)
            .show(ui, |ui| {
                ui.set_width(WIDTH);
                let is_last = attempt.campaign_index() == Some(Shelf::Campaign.levels().len() - 1);
                ui.vertical_centered(|ui| verdict(ui, &attempt.snapshot, is_last));
                ui.add_space(8.0);
                buttons(ui, &mut widgets, attempt.choices());
            });
    });
}

fn verdict(ui: &mut Ui, snapshot: &RenderSnapshot, is_last: bool) {
    let (title, colour) = match snapshot.outcome {
        Outcome::Lost(Loss::TooFewLeft) => ("Caught!", palette::RED),
        Outcome::Lost(Loss::TimeRanOut) => ("Too late!", palette::RED),
        _ if is_last => ("That was the last wall. Well done!", palette::GREEN),
        _ => ("Escaped!", palette::GREEN),
    };
    ui.heading(coloured(title, colour));
    ui.label(&snapshot.verdict);
    let (Some(par), Some(ticks)) = (snapshot.level.par, snapshot.census.won_at) else {
        return;
    };
    ui.add_space(4.0);
    stars(ui, 36.0, snapshot.stars, 3);
    ui.add_space(4.0);
    for (name, took, par) in [
        (
            "Moves (orders and crates)",
            snapshot.spent.moves(),
            par.moves,
        ),
        ("Ticks to the win", ticks, par.ticks),
    ] {
        let colour = if took <= par {
            palette::YELLOW
        } else {
            palette::STONE
        };
        ui.label(coloured(
            format!("{name}: {took}, with a par of {par}"),
            colour,
        ));
    }
}

fn buttons(ui: &mut Ui, widgets: &mut Widgets, choices: Vec<(&str, Callback)>) {
    // egui cannot centre a row, so the row is indented by what it measured on the last frame.
    let id = ui.id().with("row width");
    let width = ui.data(|data| data.get_temp(id)).unwrap_or(WIDTH);
    ui.horizontal(|ui| {
        ui.add_space(((WIDTH - width) / 2.0).max(0.0));
        let left = ui.cursor().left();
        for (index, (text, callback)) in choices.into_iter().enumerate() {
            let button = match widgets.key_hint(InputAction::Confirm) {
                Some(key) if index == 0 => egui::Button::new((key, text)),
                _ => egui::Button::new(text),
            };
            if Widgets::clicked(ui, text, button) {
                widgets.commands.queue(callback);
            }
        }
        let width = ui.min_rect().right() - left;
        ui.data_mut(|data| data.insert_temp(id, width));
    });
}
