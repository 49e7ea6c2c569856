//! The panel beside the map: the inspector, live figures, the sandbox, and the overlay's switches and legend.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use indicatif::HumanCount;
use strum::{EnumMessage, VariantArray};

use super::{Surface, Widgets, heading, tint};
use crate::brain::{Brain, Verdict};
use crate::draw::atlas::Frame;
use crate::draw::explain::sign_of;
use crate::draw::far::Colouring;
use crate::draw::overlay::Layer;
use crate::draw::palette;
use crate::game::clock::Clock;
use crate::game::command::Command;
use crate::game::engine::{Gaze, Layout, Scene, Stop};
use crate::game::play::{SandboxTool, Show};
use crate::game::view::Viewpoint;
use crate::sim::Heat;

#[derive(Resource, Default)]
pub struct SidePanel {
    pub is_open: bool,
    /// It was opened with the overlay, and closes with it.
    pub is_for_overlay: bool,
}

pub fn draw(
    mut surface: Surface,
    mut show: Show,
    mut gaze: ResMut<Gaze>,
    (panel, scene, view): (Res<SidePanel>, Res<Scene>, Res<Viewpoint>),
) {
    let Some((mut root, mut widgets)) = surface.open().filter(|_| panel.is_open) else {
        return;
    };
    egui::Panel::right("side")
        .exact_size(284.0)
        .resizable(false)
        .show(&mut root, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                    ui.spacing_mut().item_spacing.y = 3.0;
                    ui.spacing_mut().interact_size.y = 14.0;
                    if scene.level.sandbox {
                        sandbox(ui, &mut show, &scene);
                    }
                    if !show.attempt.rivals.is_empty() {
                        rivals(ui, &mut show, &scene);
                    }
                    inspector(ui, &mut widgets, &scene, &view);
                    figures(ui, &scene, &show.clock);
                    overlay(ui, &mut widgets, &mut gaze);
                    let shows_brains = gaze.near || gaze.colouring == Colouring::Brain;
                    brains(
                        ui,
                        &mut widgets,
                        shows_brains,
                        !show.attempt.rivals.is_empty(),
                    );
                })
        });
    surface.leave_to_map(&root);
}

fn inspector(ui: &mut Ui, widgets: &mut Widgets, scene: &Scene, view: &Viewpoint) {
    heading(ui, "Inspector");
    if scene.dossier.is_empty() {
        ui.weak(if scene.selected > 1 {
            format!("{} selected.", HumanCount(scene.selected as u64))
        } else {
            "Click any unit to see why it moved.".to_owned()
        });
        return;
    }
    egui::Grid::new("dossier")
        .num_columns(2)
        .min_row_height(12.0)
        .min_col_width(72.0)
        .max_col_width(178.0)
        .show(ui, |ui| {
            for (name, value) in &scene.dossier {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.weak(*name)
                });
                ui.add(egui::Label::new(RichText::new(value).color(tint(palette::WHITE))).wrap());
                ui.end_row();
            }
        });
    ui.horizontal_wrapped(|ui| {
        ui.weak("Tried:");
        for (verdict, word) in [
            (Verdict::Wall, "wall"),
            (Verdict::Unit, "unit"),
            (Verdict::Remembered, "remembered"),
            (Verdict::Taken, "taken"),
        ] {
            let (letter, colour) = sign_of(verdict);
            ui.colored_label(tint(colour), format!("{letter}\u{a0}{word}"));
        }
    });
    widgets.key_toggle(ui, "Follow", Command::Follow, view.is_following());
}

fn figures(ui: &mut Ui, scene: &Scene, clock: &Clock) {
    heading(ui, "Figures");
    let census = scene.census;
    let stuck = 100.0 * census.stuck as f32 / census.present().max(1) as f32;
    ui.label(format!(
        "{} on the map, {stuck:.1}% stuck",
        HumanCount(census.present().into())
    ));
    ui.label(if clock.is_running() {
        format!(
            "{:.0} ticks/s, {:.0} frames/s",
            clock.rates.ticks, clock.rates.frames
        )
    } else {
        "paused".to_owned()
    });
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 52.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 0, tint(palette::INK));
    let most = if scene.level.endless {
        census.escaped
    } else {
        scene.level.prisoners.len() as u32
    }
    .max(1);
    let plot = rect.shrink(3.0);
    let point = |&(tick, escaped): &(u32, u32)| {
        plot.lerp_inside(egui::vec2(
            tick as f32 / census.tick.max(1) as f32,
            1.0 - escaped as f32 / most as f32,
        ))
    };
    ui.painter().line(
        scene.arrivals.iter().map(point).collect(),
        egui::Stroke::new(1.5, tint(palette::GREEN)),
    );
    let caption = format!(
        "{} arrivals by tick {}",
        HumanCount(census.escaped.into()),
        census.tick
    );
    ui.painter().text(
        plot.min,
        egui::Align2::LEFT_TOP,
        caption,
        egui::FontId::monospace(11.0),
        tint(palette::STONE),
    );
}

fn overlay(ui: &mut Ui, widgets: &mut Widgets, gaze: &mut Gaze) {
    heading(ui, "Overlay");
    for &layer in Layer::VARIANTS {
        let (command, mut is_on) = (Command::Layer(layer), gaze.layers.has(layer));
        let key = RichText::new(command.key()).color(tint(palette::YELLOW));
        if ui.checkbox(&mut is_on, (key, layer.to_string())).changed() {
            widgets.ask(command);
        }
        if is_on {
            ui.weak(RichText::new(layer.get_message().unwrap_or_default()).size(11.0));
        }
    }
    widgets.key_toggle(
        ui,
        &format!(
            "Heat: {}",
            gaze.heat.map_or("off".to_owned(), |map| map.to_string())
        ),
        Command::NextHeat,
        gaze.heat.is_some(),
    );
    if let Some(map) = gaze.heat {
        let step = |count: u16| {
            Some((
                format!("■{count}"),
                map.tint(Heat {
                    visits: count,
                    crashes: count,
                    waits: count,
                })?,
            ))
        };
        legend(ui, [1, 4, 16, 64, 256].into_iter().filter_map(step));
    }
    if gaze.far.is_some() {
        widgets.key_button(
            ui,
            &format!("Colour by {}", gaze.colouring),
            Command::NextColouring,
        );
        match gaze.colouring {
            Colouring::Brain => {}
            Colouring::State => legend(
                ui,
                Colouring::STATES
                    .into_iter()
                    .map(|(state, colour)| (format!("■{state}"), colour)),
            ),
            Colouring::Destination => _ = ui.weak("a colour for each eighth of the map"),
        }
    }
    heading(ui, "Pause on");
    for &stop in Stop::VARIANTS {
        let mut is_on = gaze.stops.contains(&stop);
        if ui
            .checkbox(&mut is_on, stop.to_string())
            .on_hover_text("of the selected units, or of anyone")
            .changed()
        {
            gaze.stops.retain(|&other| other != stop);
            gaze.stops.extend(is_on.then_some(stop));
        }
    }
}

fn legend(ui: &mut Ui, entries: impl Iterator<Item = (String, palette::Colour)>) {
    ui.horizontal_wrapped(|ui| {
        entries.for_each(|(text, colour)| _ = ui.colored_label(tint(colour), text))
    });
}

fn brains(ui: &mut Ui, widgets: &mut Widgets, has_legend: bool, is_side_by_side: bool) {
    heading(ui, "Brains");
    egui::Grid::new("brains").show(ui, |ui| {
        for pair in Brain::VARIANTS.chunks(2).filter(|_| has_legend) {
            for &brain in pair {
                ui.horizontal(|ui| {
                    (
                        ui.add(widgets.sprite(Frame::portrait(Some(brain)), 16.0)),
                        ui.colored_label(tint(palette::of_brain(brain)), brain.to_string()),
                    )
                });
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        widgets.key_button(ui, "Next brain", Command::NextBrain);
        widgets.key_toggle(ui, "Side by side", Command::SideBySide, is_side_by_side);
    });
}

/// A menu of the brains, headed by `none`. Returns whether the choice changed.
fn choose_brain(ui: &mut Ui, salt: usize, brain: &mut Option<Brain>, none: &str) -> bool {
    let (before, name) = (*brain, |brain: Option<Brain>| {
        brain.map_or(none.to_owned(), |brain| brain.to_string())
    });
    egui::ComboBox::from_id_salt(salt)
        .selected_text(name(before))
        .height(400.0)
        .show_ui(ui, |ui| {
            [None]
                .into_iter()
                .chain(Brain::VARIANTS.iter().copied().map(Some))
                .for_each(|option| _ = ui.selectable_value(brain, option, name(option)));
        });
    *brain != before
}

fn rivals(ui: &mut Ui, show: &mut Show, scene: &Scene) {
    heading(ui, "Side by side");
    let mut lanes: [_; Layout::MAX_LANES] =
        std::array::from_fn(|lane| show.attempt.rivals.get(lane).copied());
    let mut is_changed = false;
    for (row, pair) in lanes.chunks_mut(2).enumerate() {
        ui.horizontal(|ui| {
            pair.iter_mut().enumerate().for_each(|(column, brain)| {
                is_changed |= choose_brain(ui, row * 2 + column, brain, "none")
            })
        });
    }
    if is_changed {
        show.attempt.rivals = lanes.into_iter().flatten().collect();
        show.restart_keeping_walls(scene);
    }
}

fn sandbox(ui: &mut Ui, show: &mut Show, scene: &Scene) {
    heading(ui, "Sandbox");
    ui.horizontal(|ui| {
        SandboxTool::VARIANTS.iter().for_each(|&tool| {
            _ = ui.selectable_value(&mut show.attempt.tool, tool, tool.to_string())
        })
    });
    if let Some(mut count) = show.draft().crowds.first().map(|crowd| crowd.count) {
        // Past half the map, a crowd has no room left to move in.
        let slider = egui::Slider::new(
            &mut count,
            1..=(scene.level.size().count() as u64 / 2).max(1),
        )
        .logarithmic(true)
        .clamping(egui::SliderClamping::Edits);
        if ui.add(slider.text("units")).changed() {
            show.vary(scene, |draft| draft.crowds[0].count = count);
        }
    }
    ui.horizontal(|ui| {
        let mut endless = show.draft().endless;
        if choose_brain(ui, Layout::MAX_LANES, &mut show.attempt.brain, "own brains")
            | ui.checkbox(&mut endless, "endless").changed()
        {
            show.vary(scene, |draft| draft.endless = endless);
        }
    });
}
