//! A race's scoreboard, for the side panel.

use bevy_egui::egui::{self, Ui};

use crate::draw::atlas::Frame;
use crate::draw::palette;
use crate::draw::race::{self, Standing};
use crate::game::ui::{Widgets, coloured, heading};

/// Shows nothing when there is no race.
pub fn scoreboard(ui: &mut Ui, widgets: &Widgets, standings: &[Standing]) {
    let Some(leader) = standings.first() else {
        return;
    };
    heading(ui, "Race");
    let headline = match race::verdict(standings) {
        Some(verdict) => coloured(verdict, palette::of_brain(leader.brain)),
        None => coloured("First with all out wins", palette::STONE),
    };
    ui.label(headline.size(16.0));
    let grid = egui::Grid::new("scoreboard").min_col_width(8.0);
    grid.show(ui, |ui| {
        for standing in standings {
            let colour = palette::of_brain(standing.brain);
            ui.label(standing.place.map_or(String::new(), |it| it.to_string()));
            ui.add(widgets.sprite(Frame::portrait(Some(standing.brain)), 16.0));
            ui.label(coloured(standing.brain.to_string(), colour));
            ui.label(standing.score());
            ui.end_row();
        }
    });
}
