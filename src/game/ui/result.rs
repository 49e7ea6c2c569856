//! The card that says how an attempt ended, and why.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::theme::stars;
use super::{Dialog, Surface, Widgets, tint};
use crate::draw::palette;
use crate::game::command::Command;
use crate::game::engine::Scene;
use crate::game::navigate::Destination;
use crate::game::play::Show;
use crate::level::builtin::Shelf;
use crate::sim::{Loss, Outcome};
use crate::storage::Origin;

pub fn draw(
    mut surface: Surface,
    mut commands: MessageReader<Command>,
    show: Show,
    scene: Res<Scene>,
    dialog: Res<Dialog>,
) {
    let is_confirmed = commands
        .read()
        .filter(|&command| *command == Command::Confirm)
        .count()
        > 0;
    let Some((root, mut widgets)) = surface
        .open()
        .filter(|_| show.attempt.shows_result && !dialog.is_open())
    else {
        return;
    };
    let (is_won, campaign) = (scene.outcome == Outcome::Won, Shelf::Campaign.levels());
    let place = campaign
        .iter()
        .position(|&level| show.document.origin == Some(Origin::Builtin(level)))
        .filter(|_| !show.document.has_changes());
    let first = match place.map(|place| campaign.get(place + 1)) {
        Some(Some(&next)) if is_won && show.is_as_written() => {
            ("Next level", Command::Go(next.into()))
        }
        Some(None) if is_won => ("All levels", Command::Go(Destination::Select)),
        _ => ("Again", Command::Restart),
    };
    if is_confirmed {
        widgets.ask(first.1.clone());
    }
    // The map explains the result, so the card keeps out of its way.
    let at = root.available_rect_before_wrap().center_bottom();
    egui::Area::new("result".into())
        .pivot(egui::Align2::CENTER_BOTTOM)
        .fixed_pos(at)
        .show(root.ctx(), |ui| {
            egui::Frame::popup(ui.style())
                .inner_margin(14)
                .show(ui, |ui| {
                    ui.set_width(540.0);
                    ui.vertical_centered(|ui| {
                        verdict(ui, &scene, place == Some(campaign.len() - 1))
                    });
                    ui.add_space(8.0);
                    let is_own = !matches!(show.document.origin, Some(Origin::Builtin(_)))
                        || show.document.has_changes();
                    buttons(
                        ui,
                        &mut widgets,
                        first,
                        is_won,
                        is_won && is_own && show.is_as_written(),
                    );
                });
        });
}

fn verdict(ui: &mut Ui, scene: &Scene, is_last: bool) {
    let (title, colour) = match scene.outcome {
        Outcome::Lost(Loss::TooFewLeft) => ("Caught!", palette::RED),
        Outcome::Lost(Loss::TimeRanOut) => ("Too late!", palette::RED),
        _ if is_last => ("That was the last wall. Well done!", palette::GREEN),
        _ => ("Escaped!", palette::GREEN),
    };
    ui.heading(RichText::new(title).color(tint(colour)));
    ui.label(&scene.verdict);
    if let (Some(par), Some(ticks)) = (scene.level.par, scene.census.won_at) {
        ui.label(stars(scene.stars).size(44.0));
        for (name, took, par) in [
            ("Moves (orders and crates)", scene.spent.moves(), par.moves),
            ("Ticks to the win", ticks, par.ticks),
        ] {
            let (sign, colour) = if took <= par {
                ('★', palette::YELLOW)
            } else {
                ('☆', palette::STONE)
            };
            ui.colored_label(
                tint(colour),
                format!("{sign} {name}: {took}, with a par of {par}"),
            );
        }
    }
}

fn buttons(
    ui: &mut Ui,
    widgets: &mut Widgets,
    (name, command): (&str, Command),
    is_won: bool,
    can_prove: bool,
) {
    let mut buttons = vec![(format!("{name} (Enter)"), command.clone())];
    buttons.extend((command != Command::Restart).then(|| ("Again".to_owned(), Command::Restart)));
    buttons.extend((!is_won).then(|| ("Rewind".to_owned(), Command::Rewind)));
    buttons.push(("Watch".to_owned(), Command::Rewatch));
    buttons.push(if can_prove {
        ("Save as proof".to_owned(), Command::SaveProof)
    } else {
        ("Save replay".to_owned(), Command::SaveReplay)
    });
    buttons.push(("Close".to_owned(), Command::Back));
    let width: f32 = buttons
        .iter()
        .map(|(text, _)| text.len() as f32 * 8.43 + 22.0)
        .sum();
    ui.horizontal(|ui| {
        ui.add_space(((ui.available_width() - width) / 2.0).max(0.0));
        buttons
            .into_iter()
            .for_each(|(text, command)| widgets.button(ui, &text, command));
    });
}
