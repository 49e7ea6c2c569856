//! The bars above and below a level that is being played: its aim, its clock and its keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Label, Layout, RichText, Ui};
use indicatif::HumanCount;

use super::{Surface, Widgets, tint};
use crate::draw::palette::{self, Colour};
use crate::game::clock::{Clock, Motion};
use crate::game::command::Command;
use crate::game::engine::{Gaze, Scene};

use crate::draw::overlay::Layers;

/// The timeline is at least this many ticks long, so that its knob is seen to move.
const SHORTEST_TIMELINE: u32 = 60;

pub fn draw(mut surface: Surface, (scene, clock, gaze): (Res<Scene>, Res<Clock>, Res<Gaze>)) {
    let Some((mut root, mut widgets)) = surface.open() else {
        return;
    };
    egui::Panel::top("aim").show(&mut root, |ui| {
        ui.add_space(2.0);
        ui.horizontal(|ui| aim(ui, &mut widgets, &scene));
        if !scene.level.hint.is_empty() {
            ui.label(
                RichText::new(scene.level.hint.chars().take(240).collect::<String>())
                    .color(tint(palette::YELLOW)),
            );
        }
    });
    egui::Panel::bottom("clock").show(&mut root, |ui| {
        ui.add_space(2.0);
        ui.horizontal(|ui| transport(ui, &mut widgets, &scene, &clock));
        ui.horizontal(|ui| status(ui, &mut widgets, &scene, &gaze));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.small(RichText::new(&scene.pointed).color(tint(palette::WHITE)));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(advice(&scene, &clock)).small()).truncate())
                });
            })
        });
    });
    surface.leave_to_map(&root);
}

fn figure(ui: &mut Ui, name: &str, value: impl std::fmt::Display, colour: Colour) {
    ui.label(RichText::new(format!("{name} {value}")).color(tint(colour)));
    ui.add_space(10.0);
}

fn aim(ui: &mut Ui, widgets: &mut Widgets, scene: &Scene) {
    let level = &scene.level;
    widgets.button(ui, "Menu", Command::Back);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(par) = level.par {
            figure(
                ui,
                "par",
                format_args!(
                    "{} move{}, {} ticks",
                    par.moves,
                    if par.moves == 1 { "" } else { "s" },
                    par.ticks
                ),
                palette::STONE,
            );
        }
        let budgets = [
            ("ticks", level.time, scene.census.tick),
            ("crates", level.crates, scene.spent.crates),
            ("orders", level.orders, scene.spent.orders),
        ];
        for (name, budget, spent) in budgets {
            if let Some(budget) = budget.filter(|&budget| budget > 0 || name == "orders") {
                let left = budget.saturating_sub(spent);
                figure(
                    ui,
                    name,
                    format_args!("left {left}"),
                    if left > 0 {
                        palette::WHITE
                    } else {
                        palette::BRICK
                    },
                );
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = level.name.chars().take(40).collect::<String>();
            ui.label(RichText::new(name).size(17.0).color(tint(palette::WHITE)));
            let aim = match (u64::from(level.need), level.prisoners.len() as u64) {
                _ if level.endless => "Endless".to_owned(),
                (1, 1) => "Get the prisoner out".to_owned(),
                (2, 2) => "Get both out".to_owned(),
                (need, all) if need == all => format!("Get all {} out", HumanCount(all)),
                (need, all) => format!("Get {} of {} out", HumanCount(need), HumanCount(all)),
            };
            let brain = scene.lanes[0]
                .brain
                .filter(|_| scene.layout.lanes == 1)
                .map_or(String::new(), |brain| format!(", as {brain}"));
            let replay = if scene.is_replay { " (replay)" } else { "" };
            ui.add(
                Label::new(
                    RichText::new(format!(" {aim}{brain}{replay}")).color(tint(palette::GREEN)),
                )
                .truncate(),
            );
        });
    });
}

fn transport(ui: &mut Ui, widgets: &mut Widgets, scene: &Scene, clock: &Clock) {
    let is_running = clock.motion == Motion::Running;
    widgets.key_toggle(
        ui,
        if is_running { "Pause" } else { "Run  " },
        Command::Pause,
        !is_running,
    );
    widgets.key_button(ui, "Rewind", Command::Rewind);
    widgets.key_button(ui, "Restart", Command::Restart);
    widgets.button(ui, "⏴", Command::Step(-1));
    widgets.button(ui, "⏵", Command::Step(1));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets.button(ui, "+", Command::Speed(1));
        ui.label(format!("{:^3}", clock.speed_name()));
        widgets.button(ui, "-", Command::Speed(-1));
        timeline(ui, widgets, scene);
    });
}

fn timeline(ui: &mut Ui, widgets: &mut Widgets, scene: &Scene) {
    let (rect, response) = ui.allocate_exact_size(
        egui::vec2(ui.available_width().max(20.0), 20.0),
        egui::Sense::CLICK | egui::Sense::DRAG,
    );
    let track = rect.shrink2(egui::vec2(8.0, 7.0));
    let length = scene
        .furthest
        .max(scene.level.time.unwrap_or(0))
        .max(SHORTEST_TIMELINE) as f32;
    let x_of = |tick: u32| track.left() + track.width() * tick as f32 / length;
    for (tick, colour) in [
        (length as u32, palette::INK),
        (scene.furthest, palette::BRICK),
        (scene.census.tick, palette::ORANGE),
    ] {
        ui.painter()
            .rect_filled(track.with_max_x(x_of(tick)), 0, tint(colour));
    }
    for &tick in scene.order_ticks.iter().rev().take(200) {
        ui.painter().vline(
            x_of(tick),
            rect.y_range().shrink(3.0),
            egui::Stroke::new(2.0, tint(palette::GREEN)),
        );
    }
    ui.painter().circle_filled(
        egui::pos2(x_of(scene.census.tick), track.center().y),
        6.0,
        tint(palette::WHITE),
    );
    if let Some(place) = response.interact_pointer_pos() {
        let tick = (((place.x - track.left()) / track.width() * length).round() as u32)
            .min(scene.furthest);
        if tick != scene.census.tick {
            widgets.ask(Command::Seek(tick));
        }
    }
}

fn status(ui: &mut Ui, widgets: &mut Widgets, scene: &Scene, gaze: &Gaze) {
    let census = scene.census;
    figure(
        ui,
        "tick",
        format_args!("{:<3}", census.tick),
        palette::WHITE,
    );
    figure(
        ui,
        "escaped",
        HumanCount(census.escaped.into()),
        palette::GREEN,
    );
    figure(
        ui,
        "stuck",
        HumanCount(census.stuck.into()),
        if census.stuck > 0 {
            palette::RED
        } else {
            palette::PALE
        },
    );
    if !scene.level.guards.is_empty() {
        figure(
            ui,
            "caught",
            census.caught,
            if census.caught > 0 {
                palette::RED
            } else {
                palette::PALE
            },
        );
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets.key_button(ui, "Keys", Command::ShowKeys);
        widgets.key_button(ui, "Edit", Command::ToggleEditor);
        widgets.key_toggle(ui, "Overlay", Command::Overlay, gaze.layers == Layers::ALL);
        if !scene.draft.is_puzzle() {
            widgets.key_button(ui, "Brain", Command::NextBrain);
        }
        widgets.key_button(ui, "Hold", Command::Hold);
        widgets.key_button(ui, "Go", Command::GoOn);
    });
}

/// What the pointer can do now.
fn advice(scene: &Scene, clock: &Clock) -> String {
    let is_left = |budget: Option<u32>, spent| budget.is_none_or(|budget| spent < budget);
    let (level, is_puzzle) = (&scene.level, scene.draft.is_puzzle());
    let has_orders = is_left(level.orders, scene.spent.orders);
    let tips = [
        (
            is_puzzle && scene.census.stuck > 0 && scene.census.walking == 0,
            "Stuck? Z: rewind.",
        ),
        (scene.selected == 0, "Click or drag a box: select."),
        (scene.selected == 0, "Point at a unit: its route."),
        (
            scene.selected > 0 && has_orders,
            "Right-click: go and wait. With Shift: go and run on.",
        ),
        (
            is_left(level.crates, scene.spent.crates) && level.has_crate_spots,
            "Click a marked spot: crate.",
        ),
        (scene.census.waiting > 0 && is_puzzle, "G: go."),
        (clock.motion != Motion::Running && is_puzzle, "Space: run."),
        (!is_puzzle, "Wheel: zoom. Right-drag: pan."),
    ];
    tips.iter()
        .filter(|(applies, _)| *applies)
        .map(|&(_, tip)| tip)
        .collect::<Vec<_>>()
        .join("  ")
}
