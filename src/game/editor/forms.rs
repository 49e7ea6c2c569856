//! The settings of a level and of the things in it, as rows of a two-column grid.

use std::fmt::Display;
use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui, emath::Numeric};
use strum::VariantArray;

use crate::brain::{Brain, MemorySpan};
use crate::game::ui::log_position;
use crate::grid::{Hand, Size};
use crate::level::edit::{History, Kind, Thing};
use crate::level::{Crowd, Guard, Light, MAX_UNITS, Pace, Par, Prisoner};

/// Shows a copy of one part of the draft, and makes an edit only if the player changes it.
/// Copying the whole draft for every frame would cost as much as its map.
macro_rules! edit_part {
    ($history:expr, $field:ident $([$index:expr])?, $form:expr) => {{
        let mut copy = $history.draft().$field$([$index])?.clone();
        $form(&mut copy);
        if copy != $history.draft().$field$([$index])? {
            $history.edit(|draft| draft.$field$([$index])? = copy);
        }
    }};
}

pub fn thing(ui: &mut Ui, history: &mut History, Thing(kind, index): Thing) {
    match kind {
        Kind::Prisoner => edit_part!(history, prisoners[index], |it| prisoner(ui, it)),
        Kind::Crowd => edit_part!(history, crowds[index], |it| crowd(ui, it)),
        Kind::Guard => edit_part!(history, guards[index], |it| guard(ui, it)),
        Kind::Light => edit_part!(history, lights[index], |it| light(ui, it)),
        Kind::Door => {
            let door = &history.draft().doors[index];
            let key = door.key.map_or("none".to_owned(), |key| key.to_string());
            row(ui, "key", |ui| _ = ui.label(key));
            row(ui, "plates", |ui| {
                _ = ui.label(door.plates.len().to_string())
            });
        }
    }
}

pub fn level(ui: &mut Ui, history: &mut History) {
    edit_part!(history, name, |it| text(ui, "name", it));
    edit_part!(history, hint, |it| text(ui, "hint", it));
    size(ui, history);
    edit_part!(history, brain, |it| required(ui, "brain", it));
    edit_part!(history, corners, |it| required(ui, "corners", it));
    edit_part!(history, seed, |it| number(
        ui,
        "seed",
        it,
        0..=u64::from(u32::MAX)
    ));
    edit_part!(history, need, |it| optional(ui, "need", it, "all", 1));
    edit_part!(history, time, |it| optional(
        ui,
        "time",
        it,
        "unlimited",
        120
    ));
    edit_part!(history, orders, |it| optional(
        ui,
        "orders",
        it,
        "unlimited",
        2
    ));
    edit_part!(history, crates, |it| optional(
        ui,
        "crates",
        it,
        "unlimited",
        0
    ));
    edit_part!(history, holds, |it| optional(
        ui,
        "holds",
        it,
        "unlimited",
        0
    ));
    edit_part!(history, preview, |it| optional(
        ui, "preview", it, "all", 20
    ));
    edit_part!(history, par, |it| par(ui, it));
    edit_part!(history, night, |it| flag(ui, "night", it));
    edit_part!(history, sandbox, |it| flag(ui, "sandbox", it));
    edit_part!(history, endless, |it| flag(ui, "endless", it));
}

fn prisoner(ui: &mut Ui, prisoner: &mut Prisoner) {
    brain(
        ui,
        &mut prisoner.brain,
        &mut prisoner.hand,
        &mut prisoner.memory,
    );
    flag(ui, "waits", &mut prisoner.waits);
}

fn crowd(ui: &mut Ui, crowd: &mut Crowd) {
    number(ui, "count", &mut crowd.count, 0..=MAX_UNITS as u64);
    brain(ui, &mut crowd.brain, &mut crowd.hand, &mut crowd.memory);
    flag(ui, "waits", &mut crowd.waits);
}

fn brain(ui: &mut Ui, brain: &mut Option<Brain>, hand: &mut Option<Hand>, memory: &mut MemorySpan) {
    choice(ui, "brain", brain, Some("the level's"));
    choice(ui, "hand", hand, Some("its brain's"));
    let steps = measure(ui, "memory", "steps", memory.get(), 1..=MemorySpan::MAX);
    if let Some(span) = steps.and_then(MemorySpan::new) {
        *memory = span;
    }
}

/// A setting with a default is written only once it has been changed.
fn guard(ui: &mut Ui, guard: &mut Guard) {
    choice(ui, "facing", &mut guard.facing, Some("its beat"));
    choice(ui, "brain", &mut guard.brain, Some("default"));
    choice(ui, "hand", &mut guard.hand, Some("its brain's"));
    guard.pace = pace(ui, "pace", guard.pace()).or(guard.pace);
    guard.chase_pace = pace(ui, "chase pace", guard.chase_pace()).or(guard.chase_pace);
    guard.sight =
        measure(ui, "sight", "tiles", guard.sight(), 0..=Guard::MAX_SIGHT).or(guard.sight);
    guard.patience =
        measure(ui, "patience", "ticks", guard.patience(), 0..=u32::MAX).or(guard.patience);
}

fn light(ui: &mut Ui, light: &mut Light) {
    light.radius =
        measure(ui, "radius", "tiles", light.radius(), 0..=Light::MAX_RADIUS).or(light.radius);
    light.pace = pace(ui, "pace", light.pace()).or(light.pace);
}

/// Par is first set from a win, since any figure made up here might be one that cannot be met.
fn par(ui: &mut Ui, par: &mut Option<Par>) {
    let Some(Par { moves, ticks }) = par else {
        return row(ui, "par", |ui| _ = ui.weak("set by Test or a win"));
    };
    number(ui, "par moves", moves, 0..=u32::MAX);
    number(ui, "par ticks", ticks, 0..=u32::MAX);
    row(ui, "", |ui| {
        if ui.button("Remove par").clicked() {
            *par = None;
        }
    });
}

/// The size takes a button, since a smaller number on the way to a larger one would cut the map.
fn size(ui: &mut Ui, history: &mut History) {
    let current = history.draft().size();
    let id = ui.id().with("size");
    let mut wanted = match ui.data(|data| data.get_temp::<(Size, Size)>(id)) {
        Some((typed_at, wanted)) if typed_at == current => wanted,
        _ => current,
    };
    row(ui, "size", |ui| {
        drag(ui, &mut wanted.width, 1..=Size::MAX_SIDE);
        ui.label("×");
        drag(ui, &mut wanted.height, 1..=Size::MAX_SIDE);
    });
    if wanted != current {
        row(ui, "", |ui| {
            if ui.button("Resize").clicked() {
                history.edit(|draft| draft.resize(wanted));
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, (current, wanted)));
}

fn row(ui: &mut Ui, name: &str, field: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(field);
    ui.end_row();
}

fn text(ui: &mut Ui, name: &str, value: &mut String) {
    row(ui, name, |ui| {
        let field = ui.add(egui::TextEdit::singleline(value).desired_width(150.0));
        log_position(name, &field);
    });
}

fn flag(ui: &mut Ui, name: &str, value: &mut bool) {
    row(ui, name, |ui| _ = ui.checkbox(value, ""));
}

/// Returns whether `value` was changed.
fn drag<T: Numeric>(ui: &mut Ui, value: &mut T, range: RangeInclusive<T>) -> bool {
    // On a copy, because the widget passes even an untouched number through a float.
    let mut copy = *value;
    let widget = egui::DragValue::new(&mut copy)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.1);
    let is_changed = ui.add(widget).changed();
    if is_changed {
        *value = copy;
    }
    is_changed
}

fn number<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>) {
    row(ui, name, |ui| _ = drag(ui, value, range));
}

/// A number with its unit. Returns the new value, if it was changed.
fn measure<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    unit: &str,
    mut value: T,
    range: RangeInclusive<T>,
) -> Option<T> {
    let mut is_changed = false;
    row(ui, name, |ui| {
        is_changed = drag(ui, &mut value, range);
        ui.weak(unit);
    });
    is_changed.then_some(value)
}

fn pace(ui: &mut Ui, name: &str, pace: Pace) -> Option<Pace> {
    Pace::new(measure(ui, name, "steps/s", pace.get(), 1..=Pace::MAX)?)
}

/// A number that can be left out, which then means `unset`.
fn optional(ui: &mut Ui, name: &str, value: &mut Option<u32>, unset: &str, first: u32) {
    row(ui, name, |ui| {
        let mut is_unset = value.is_none();
        ui.checkbox(&mut is_unset, unset);
        if is_unset {
            *value = None;
        } else {
            drag(ui, value.get_or_insert(first), 0..=u32::MAX);
        }
    });
}

fn choice<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, unset: Option<&str>)
where
    T: VariantArray + Copy + PartialEq + Display,
{
    let selected = value.map_or(unset.unwrap_or_default().to_owned(), |it| it.to_string());
    row(ui, name, |ui| {
        let menu = egui::ComboBox::from_id_salt(name)
            .selected_text(selected)
            .height(400.0);
        menu.show_ui(ui, |ui| {
            if let Some(unset) = unset {
                ui.selectable_value(value, None, unset);
            }
            for &option in T::VARIANTS {
                ui.selectable_value(value, Some(option), option.to_string());
            }
        });
    });
}

fn required<T: VariantArray + Copy + PartialEq + Display>(ui: &mut Ui, name: &str, value: &mut T) {
    let mut chosen = Some(*value);
    choice(ui, name, &mut chosen, None);
    *value = chosen.unwrap_or(*value);
}
