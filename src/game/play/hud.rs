//! The parts that the desktop's bars and the phone's share.

use bevy_egui::egui::{self, Label, Ui};
use indicatif::HumanCount;

use super::controls::RunsOn;
use crate::draw::palette::{self, Colour};
use crate::game::simulation::{RenderSnapshot, SimRequest, Target};
use crate::game::ui::{Widgets, coloured, to_egui};
use crate::sim::Action;

/// The timeline is at least this many ticks long, so that its knob is seen to move.
const SHORTEST_TIMELINE: u32 = 60;
const MAX_ORDER_MARKS: usize = 200;
/// Hints are written for a mouse and keys. This is what they mean for a finger.
const TOUCH_WORDS: [(&str, &str); 12] = [
    ("Shift+right-click", "send them with Run on to"),
    ("right-click", "send him to"),
    ("Click ", "Tap "),
    (" click ", " tap "),
    ("Point at", "Tap"),
    ("point at", "tap"),
    ("press Space", "tap Run"),
    ("press G", "tap Go"),
    ("G (go)", "Go"),
    ("H (hold)", "Hold"),
    ("select, H)", "select, Hold)"),
    ("Z rewinds", "Rewind goes back"),
];

fn figure(ui: &mut Ui, text: String, colour: Colour) {
    ui.label(coloured(text, colour));
    ui.add_space(8.0);
}

fn shortened(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}

pub fn has_left(budget: Option<u32>, spent: u32) -> bool {
    budget.is_none_or(|budget| spent < budget)
}

/// The level's name and its aim.
pub fn title(ui: &mut Ui, snapshot: &RenderSnapshot) {
    let level = &snapshot.level;
    ui.add(Label::new(coloured(shortened(&level.name, 40), palette::WHITE).size(17.0)).truncate());
    let mut aim = match (u64::from(level.need), level.prisoners.len() as u64) {
        _ if level.endless => " Endless".to_owned(),
        (1, 1) => " Get the prisoner out".to_owned(),
        (2, 2) => " Get both out".to_owned(),
        (need, all) if need == all => format!(" Get all {} out", HumanCount(all)),
        (need, all) => format!(" Get {} of {} out", HumanCount(need), HumanCount(all)),
    };
    if let [lane] = &snapshot.lanes[..]
        && let Some(brain) = lane.brain
    {
        aim += &format!(", as {brain}");
    }
    if snapshot.is_replay {
        aim += " (replay)";
    }
    ui.add(Label::new(coloured(aim, palette::GREEN)).truncate());
}

pub fn hint(snapshot: &RenderSnapshot, is_touch: bool) -> Option<egui::RichText> {
    let mut hint = shortened(&snapshot.level.hint, 240);
    if is_touch {
        for (mouse, touch) in TOUCH_WORDS {
            hint = hint.replace(mouse, touch);
        }
    }
    (!hint.is_empty()).then(|| coloured(hint, palette::YELLOW))
}

pub fn par(ui: &mut Ui, snapshot: &RenderSnapshot) {
    if let Some(par) = snapshot.level.par {
        let plural = if par.moves == 1 { "" } else { "s" };
        let text = format!("par {} move{plural}, {} ticks", par.moves, par.ticks);
        figure(ui, text, palette::STONE);
    }
}

/// What is left of each budget, for a layout from right to left.
pub fn budgets(ui: &mut Ui, snapshot: &RenderSnapshot) {
    let level = &snapshot.level;
    for (name, budget, spent) in [
        ("ticks", level.time, snapshot.census.tick),
        (
            "crates",
            level.crates.filter(|&crates| crates > 0),
            snapshot.spent.crates,
        ),
        ("holds", level.holds, snapshot.spent.holds),
        ("orders", level.orders, snapshot.spent.orders),
    ] {
        if let Some(budget) = budget {
            let left = budget.saturating_sub(spent);
            let colour = if left > 0 {
                palette::WHITE
            } else {
                palette::BRICK
            };
            figure(ui, format!("{name} left {left}"), colour);
        }
    }
}

/// The tick, and how many have escaped, are stuck or have been caught.
pub fn counts(ui: &mut Ui, snapshot: &RenderSnapshot) {
    let census = snapshot.census;
    let count = |ui: &mut Ui, name: &str, count: u32, colour| {
        let colour = if count > 0 { colour } else { palette::PALE };
        figure(
            ui,
            format!("{name}\u{a0}{}", HumanCount(count.into())),
            colour,
        );
    };
    figure(
        ui,
        format!("tick\u{a0}{:\u{a0}<3}", census.tick),
        palette::WHITE,
    );
    count(ui, "escaped", census.escaped, palette::GREEN);
    count(ui, "stuck", census.stuck, palette::RED);
    if !snapshot.level.guards.is_empty() {
        count(ui, "caught", census.caught, palette::RED);
    }
}

pub fn timeline(ui: &mut Ui, widgets: &mut Widgets, snapshot: &RenderSnapshot, height: f32) {
    let size = egui::vec2(ui.available_width().max(20.0), height);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK | egui::Sense::DRAG);
    let track = egui::Rect::from_center_size(rect.center(), egui::vec2(rect.width() - 16.0, 6.0));
    let now = snapshot.census.tick;
    let time_limit = snapshot.level.time.unwrap_or(0);
    let length = snapshot.furthest.max(time_limit).max(SHORTEST_TIMELINE);
    let x_of = |tick: u32| track.left() + track.width() * tick as f32 / length as f32;

    let painter = ui.painter();
    for (tick, colour) in [
        (length, palette::INK),
        (snapshot.furthest, palette::BRICK),
        (now, palette::ORANGE),
    ] {
        painter.rect_filled(track.with_max_x(x_of(tick)), 0, to_egui(colour));
    }
    for &tick in snapshot.order_ticks.iter().rev().take(MAX_ORDER_MARKS) {
        let stroke = egui::Stroke::new(2.0, to_egui(palette::GREEN));
        painter.vline(x_of(tick), track.y_range().expand(4.0), stroke);
    }
    painter.circle_filled(
        egui::pos2(x_of(now), track.center().y),
        6.0,
        to_egui(palette::WHITE),
    );

    if let Some(position) = response.interact_pointer_pos() {
        let share = (position.x - track.left()) / track.width();
        let tick = ((share * length as f32).round() as u32).min(snapshot.furthest);
        if tick != now {
            widgets.commands.trigger(SimRequest::Seek(tick));
        }
    }
}

/// The buttons for a tile that has been clicked. `button` draws one, lit or not, and says if it was pressed.
pub fn target_buttons(
    widgets: &mut Widgets,
    target: Target,
    runs_on: &RunsOn,
    mut button: impl FnMut(&str, bool) -> bool,
) {
    let RunsOn(runs_on) = *runs_on;
    let commands = &mut widgets.commands;
    if target.can_send {
        if button("Wait", !runs_on) {
            commands.insert_resource(RunsOn(false));
        }
        if button("Run on", runs_on) {
            commands.insert_resource(RunsOn(true));
        }
        if button("Send", false) {
            commands.trigger(SimRequest::Send {
                to: target.tile,
                runs_on,
            });
        }
    }
    if target.can_put_crate && button("Crate", false) {
        commands.trigger(SimRequest::Act(Action::Crate { at: target.tile }));
    }
}

/// What a finger can do now.
pub fn touch_tip(snapshot: &RenderSnapshot) -> &'static str {
    let level = &snapshot.level;
    let has_orders = has_left(level.orders, snapshot.spent.orders);
    if snapshot.selected > 0 && has_orders {
        "Tap a tile to see the route there, then Send."
    } else if level.has_crate_spots && has_left(level.crates, snapshot.spent.crates) {
        "Tap a marked spot to try a crate, and again to put it down."
    } else {
        "Tap or drag a box to select. Two fingers pan and zoom."
    }
}
