//! The panel beside the map: the inspector, live figures, the sandbox, and the overlay's switches and legend.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, RichText, Ui};
use indicatif::HumanCount;
use strum::{EnumMessage, VariantArray};

use super::overlay::{LAYER_ACTIONS, SidePanel, ToggleBreakpoint};
use super::sandbox::{Restart, SandboxTool};
use super::scoreboard::scoreboard;
use crate::brain::{Brain, Verdict};
use crate::draw::atlas::Frame;
use crate::draw::explain::sign_of;
use crate::draw::far::Colouring;
use crate::draw::overlay::HeatMap;
use crate::draw::palette::{self, Colour};
use crate::draw::suits::Suits;
use crate::game::actions::InputAction;
use crate::game::camera::MapView;
use crate::game::document::Document;
use crate::game::run::RunSetup;
use crate::game::sets::UiSystems;
use crate::game::simulation::{Breakpoint, Clock, LaneLayout, RenderSnapshot, ViewRequest};
use crate::game::states::Screen;
use crate::game::ui::{Widgets, coloured, heading, to_egui};
use crate::sim::Heat;

pub fn plugin(app: &mut App) {
    let is_open = in_state(Screen::Play).and_then(not(resource_equals(SidePanel::Closed)));
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiSystems::SidePanels).run_if(is_open),
    );
}

#[derive(SystemParam)]
struct Shown<'w> {
    snapshot: Res<'w, RenderSnapshot>,
    setup: Res<'w, RunSetup>,
    document: Res<'w, Document>,
    tool: Res<'w, SandboxTool>,
    clock: Res<'w, Clock>,
    request: Res<'w, ViewRequest>,
    view: Res<'w, MapView>,
}

fn draw(mut widgets: Widgets, shown: Shown) {
    let Some(mut root) = widgets.root("side panel") else {
        return;
    };
    let panel = egui::Panel::right("side")
        .exact_size(284.0)
        .resizable(false);
    panel.show(&mut root, |ui| {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                ui.spacing_mut().item_spacing.y = 3.0;
                if widgets.is_compact() {
                    widgets.button(ui, "Close this panel", InputAction::SidePanel);
                } else {
                    ui.spacing_mut().interact_size.y = 14.0;
                }
                if shown.snapshot.level.sandbox {
                    sandbox(ui, &mut widgets, &shown);
                }
                if !shown.setup.side_by_side.is_empty() {
                    side_by_side(ui, &mut widgets, &shown.setup);
                }
                scoreboard(ui, &widgets, &shown.snapshot.standings);
                inspector(ui, &mut widgets, &shown);
                figures(ui, &shown.snapshot, &shown.clock);
                overlay(ui, &mut widgets, &shown.request);
                breakpoints(ui, &mut widgets, &shown.request);
                brains(ui, &mut widgets, &shown);
            });
    });
    widgets.reserve(&root);
}

fn inspector(ui: &mut Ui, widgets: &mut Widgets, shown: &Shown) {
    heading(ui, "Inspector");
    let snapshot = &shown.snapshot;
    let rows = &snapshot.lanes[snapshot.focus].inspector;
    if snapshot.selected > 1 {
        ui.weak(format!(
            "{} selected.",
            HumanCount(snapshot.selected as u64)
        ));
        return;
    } else if rows.is_empty() {
        ui.weak("Click any unit to see why it moved.");
        return;
    }
    let grid = egui::Grid::new("inspector")
        .num_columns(2)
        .min_row_height(12.0)
        .min_col_width(72.0)
        .max_col_width(178.0);
    grid.show(ui, |ui| {
        for (name, value) in rows {
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.weak(*name)
            });
            ui.add(egui::Label::new(coloured(value, palette::WHITE)).wrap());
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
            ui.label(coloured(format!("{letter}\u{a0}{word}"), colour));
        }
    });
    widgets.key_toggle(ui, "Follow", InputAction::Follow, shown.view.is_following());
}

fn figures(ui: &mut Ui, snapshot: &RenderSnapshot, clock: &Clock) {
    heading(ui, "Figures");
    let census = snapshot.census;
    let stuck = 100.0 * census.stuck as f32 / census.present().max(1) as f32;
    let present = HumanCount(census.present().into());
    ui.label(format!("{present} on the map, {stuck:.1}% stuck"));
    if clock.is_running() {
        ui.label(format!(
            "{:.0} ticks/s, {:.0} frames/s",
            clock.rates.ticks, clock.rates.frames
        ));
    } else {
        ui.label("paused");
    }
    arrivals_chart(ui, snapshot);
}

fn arrivals_chart(ui: &mut Ui, snapshot: &RenderSnapshot) {
    let census = snapshot.census;
    let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), 52.0));
    let plot = rect.shrink(3.0);
    let most = if snapshot.level.endless {
        census.escaped
    } else {
        snapshot.level.prisoners.len() as u32
    };
    let point = |&(tick, escaped): &(u32, u32)| {
        let x = tick as f32 / census.tick.max(1) as f32;
        plot.lerp_inside(egui::vec2(x, 1.0 - escaped as f32 / most.max(1) as f32))
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 0, to_egui(palette::INK));
    painter.line(
        snapshot.arrivals.iter().map(point).collect(),
        egui::Stroke::new(1.5, to_egui(palette::GREEN)),
    );
    painter.text(
        plot.min,
        egui::Align2::LEFT_TOP,
        format!(
            "{} arrivals by tick {}",
            HumanCount(census.escaped.into()),
            census.tick
        ),
        egui::FontId::monospace(11.0),
        to_egui(palette::STONE),
    );
}

fn overlay(ui: &mut Ui, widgets: &mut Widgets, request: &ViewRequest) {
    heading(ui, "Overlay");
    for (layer, action) in LAYER_ACTIONS {
        let mut is_on = request.layers.has(layer);
        let key = widgets.key_hint(action).unwrap_or_default();
        if ui.checkbox(&mut is_on, (key, layer.to_string())).changed() {
            widgets.commands.queue(action);
        }
        if is_on {
            ui.weak(RichText::new(layer.get_message().unwrap_or_default()).size(11.0));
        }
    }
    let heat = request.heat.map_or("off".to_owned(), |map| map.to_string());
    let is_on = request.heat.is_some();
    widgets.key_toggle(
        ui,
        &format!("Heat: {heat}"),
        InputAction::NextHeatMap,
        is_on,
    );
    if let Some(map) = request.heat {
        heat_legend(ui, map);
    }
    if request.far.is_some() {
        let text = format!("Colour by {}", request.colouring);
        widgets.key_button(ui, &text, InputAction::NextColouring);
        match request.colouring {
            Colouring::Suit => {}
            Colouring::State => legend(ui, Colouring::STATES),
            Colouring::Destination => _ = ui.weak("a colour for each eighth of the map"),
        }
    }
}

fn heat_legend(ui: &mut Ui, map: HeatMap) {
    let entry = |count: u16| {
        let heat = Heat {
            visits: count,
            crashes: count,
            waits: count,
        };
        Some((count, map.tint(heat)?))
    };
    legend(ui, [1, 4, 16, 64, 256].into_iter().filter_map(entry));
}

fn legend(ui: &mut Ui, entries: impl IntoIterator<Item = (impl std::fmt::Display, Colour)>) {
    ui.horizontal_wrapped(|ui| {
        for (name, colour) in entries {
            ui.label(coloured(format!("■{name}"), colour));
        }
    });
}

fn breakpoints(ui: &mut Ui, widgets: &mut Widgets, request: &ViewRequest) {
    heading(ui, "Pause on");
    for &breakpoint in Breakpoint::VARIANTS {
        let mut is_on = request.breakpoints.contains(&breakpoint);
        let checkbox = ui.checkbox(&mut is_on, breakpoint.to_string());
        if checkbox
            .on_hover_text("of the selected units, or of anyone")
            .changed()
        {
            widgets.commands.trigger(ToggleBreakpoint(breakpoint));
        }
    }
}

fn brains(ui: &mut Ui, widgets: &mut Widgets, shown: &Shown) {
    heading(ui, "Brains");
    if Suits::of(&shown.snapshot.level).are_by_crowd() {
        ui.weak("The crowds share a brain, so each has a jumpsuit of its own.");
    } else if shown.request.near || shown.request.colouring == Colouring::Suit {
        egui::Grid::new("brains").show(ui, |ui| {
            for pair in Brain::VARIANTS.chunks(2) {
                for &brain in pair {
                    ui.horizontal(|ui| {
                        ui.add(widgets.sprite(Frame::portrait(Some(brain)), 16.0));
                        ui.label(coloured(brain.to_string(), palette::of_brain(brain)));
                    });
                }
                ui.end_row();
            }
        });
    }
    ui.horizontal(|ui| {
        widgets.key_button(ui, "Next brain", InputAction::NextBrain);
        let is_on = !shown.setup.side_by_side.is_empty();
        widgets.key_toggle(ui, "Side by side", InputAction::SideBySide, is_on);
    });
}

/// A menu of the brains, headed by `none`. Returns whether the choice changed.
fn choose_brain(ui: &mut Ui, id: usize, brain: &mut Option<Brain>, none: &str) -> bool {
    let before = *brain;
    let name = |brain: Option<Brain>| brain.map_or(none.to_owned(), |brain| brain.to_string());
    let menu = egui::ComboBox::from_id_salt(id)
        .selected_text(name(before))
        .height(400.0);
    menu.show_ui(ui, |ui| {
        ui.selectable_value(brain, None, none);
        for &option in Brain::VARIANTS {
            ui.selectable_value(brain, Some(option), option.to_string());
        }
    });
    *brain != before
}

fn side_by_side(ui: &mut Ui, widgets: &mut Widgets, setup: &RunSetup) {
    heading(ui, "Side by side");
    let mut lanes: [_; LaneLayout::MAX_LANES] =
        std::array::from_fn(|lane| setup.side_by_side.get(lane).copied());
    let mut is_changed = false;
    for (row, pair) in lanes.chunks_mut(2).enumerate() {
        ui.horizontal(|ui| {
            for (column, brain) in pair.iter_mut().enumerate() {
                is_changed |= choose_brain(ui, row * 2 + column, brain, "none");
            }
        });
    }
    if is_changed {
        let brains = lanes.into_iter().flatten().collect();
        widgets.commands.trigger(Restart::SideBySide(brains));
    }
}

fn sandbox(ui: &mut Ui, widgets: &mut Widgets, shown: &Shown) {
    heading(ui, "Sandbox");
    let commands = &mut widgets.commands;
    ui.horizontal(|ui| {
        for &tool in SandboxTool::VARIANTS {
            if ui
                .selectable_label(*shown.tool == tool, tool.to_string())
                .clicked()
            {
                commands.insert_resource(tool);
            }
        }
    });
    let draft = shown.setup.draft(&shown.document);
    if let Some(crowd) = draft.crowds.first() {
        let mut count = crowd.count;
        // Past half the map, a crowd has no room left to move in.
        let most = (shown.snapshot.level.size().count() as u64 / 2).max(1);
        let slider = egui::Slider::new(&mut count, 1..=most)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits);
        if ui.add(slider.text("units")).changed() {
            commands.trigger(Restart::WithCount(count));
        }
    }
    ui.horizontal(|ui| {
        let mut brain = shown.setup.brain;
        if choose_brain(ui, LaneLayout::MAX_LANES, &mut brain, "own brains") {
            commands.trigger(Restart::WithBrain(brain));
        }
        let mut endless = draft.endless;
        if ui.checkbox(&mut endless, "endless").changed() {
            commands.trigger(Restart::WithEndless(endless));
        }
    });
}
