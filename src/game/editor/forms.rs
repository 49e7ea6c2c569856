//! The settings of a level and of the things in it, as rows of a two-column grid.

use std::fmt::Display;
use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui, emath::Numeric};
use strum::VariantArray;

use crate::brain::{Brain, MemorySpan};
use crate::grid::{Corners, Hand, Size};
use crate::level::edit::{History, Kind, Thing};
use crate::level::{Draft, Guard, Light, MAX_UNITS, Pace, Par};

/// Shows a copy of one part of the draft, and makes an edit only if the player changes it.
/// Copying the whole draft for every frame would cost as much as its map.
macro_rules! edit_part {
    ($history:expr, |$draft:ident| $part:expr, $form:expr) => {{
        let $draft = $history.draft();
        let mut copy = $part.clone();
        $form(&mut copy);
        if copy != $part {
            $history.edit(|$draft| $part = copy);
        }
    }};
}

fn row<T>(ui: &mut Ui, name: &str, field: impl FnOnce(&mut Ui) -> T) {
    ui.label(name);
    ui.horizontal(field);
    ui.end_row();
}

fn number<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>) {
    row(ui, name, |ui| drag(ui, value, range));
}

fn drag<T: Numeric>(ui: &mut Ui, value: &mut T, range: RangeInclusive<T>) -> bool {
    // On a copy, because the widget passes even an untouched number through a float.
    let mut copy = *value;
    let changed = ui
        .add(
            egui::DragValue::new(&mut copy)
                .range(range)
                .clamp_existing_to_range(false)
                .speed(0.1),
        )
        .changed();
    *value = if changed { copy } else { *value };
    changed
}

/// A number with a default, which is written only once it has been changed.
fn defaulted(
    ui: &mut Ui,
    [name, unit]: [&str; 2],
    value: &mut Option<u32>,
    mut shown: u32,
    range: RangeInclusive<u32>,
) {
    row(ui, name, |ui| {
        (
            drag(ui, &mut shown, range).then(|| *value = Some(shown)),
            ui.weak(unit),
        )
    });
}

fn pace(ui: &mut Ui, name: &str, value: &mut Option<Pace>, shown: Pace) {
    let mut steps = shown.get();
    row(ui, name, |ui| {
        (
            drag(ui, &mut steps, 1..=Pace::MAX).then(|| *value = Pace::new(steps)),
            ui.weak("steps/s"),
        )
    });
}

/// A number that can be left out, which then means `unset`.
fn optional(ui: &mut Ui, name: &str, value: &mut Option<u32>, unset: &str, first: u32) {
    row(ui, name, |ui| {
        let mut is_unset = value.is_none();
        ui.checkbox(&mut is_unset, unset);
        *value = (!is_unset).then(|| value.unwrap_or(first));
        value.as_mut().map(|value| drag(ui, value, 0..=u32::MAX));
    });
}

fn choice<T: VariantArray + Copy + PartialEq + Display>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    unset: Option<&str>,
) {
    let word = |value: Option<T>| {
        value.map_or(unset.unwrap_or_default().to_owned(), |value| {
            value.to_string()
        })
    };
    row(ui, name, |ui| {
        egui::ComboBox::from_id_salt(name)
            .selected_text(word(*value))
            .height(400.0)
            .show_ui(ui, |ui| {
                for option in unset
                    .map(|_| None)
                    .into_iter()
                    .chain(T::VARIANTS.iter().copied().map(Some))
                {
                    ui.selectable_value(value, option, word(option));
                }
            })
    });
}

fn required<T: VariantArray + Copy + PartialEq + Display>(ui: &mut Ui, name: &str, value: &mut T) {
    let mut chosen = Some(*value);
    choice(ui, name, &mut chosen, None);
    *value = chosen.unwrap_or(*value);
}

fn flag(ui: &mut Ui, name: &str, value: &mut bool) {
    row(ui, name, |ui| ui.checkbox(value, ""));
}

fn config(
    ui: &mut Ui,
    brain: &mut Option<Brain>,
    hand: &mut Option<Hand>,
    memory: &mut MemorySpan,
    waits: &mut bool,
) {
    choice(ui, "brain", brain, Some("the level's"));
    choice(ui, "hand", hand, Some("its brain's"));
    let mut steps = memory.get();
    row(ui, "memory", |ui| {
        (drag(ui, &mut steps, 1..=MemorySpan::MAX), ui.weak("steps"))
    });
    *memory = MemorySpan::new(steps).unwrap_or(*memory);
    flag(ui, "waits", waits);
}

pub fn thing(ui: &mut Ui, history: &mut History, Thing(kind, place): Thing) {
    match kind {
        Kind::Prisoner => {
            edit_part!(
                history,
                |draft| draft.prisoners[place],
                |prisoner: &mut crate::level::Prisoner| {
                    config(
                        ui,
                        &mut prisoner.brain,
                        &mut prisoner.hand,
                        &mut prisoner.memory,
                        &mut prisoner.waits,
                    );
                }
            )
        }
        Kind::Crowd => edit_part!(
            history,
            |draft| draft.crowds[place],
            |crowd: &mut crate::level::Crowd| {
                number(ui, "count", &mut crowd.count, 0..=MAX_UNITS as u64);
                config(
                    ui,
                    &mut crowd.brain,
                    &mut crowd.hand,
                    &mut crowd.memory,
                    &mut crowd.waits,
                );
            }
        ),
        Kind::Guard => edit_part!(history, |draft| draft.guards[place], |guard: &mut Guard| {
            let shown = guard.clone();
            choice(ui, "facing", &mut guard.facing, Some("its beat"));
            choice(ui, "brain", &mut guard.brain, Some("default"));
            choice(ui, "hand", &mut guard.hand, Some("its brain's"));
            pace(ui, "pace", &mut guard.pace, shown.pace());
            pace(ui, "chase pace", &mut guard.chase_pace, shown.chase_pace());
            defaulted(
                ui,
                ["sight", "tiles"],
                &mut guard.sight,
                shown.sight(),
                0..=Guard::MAX_SIGHT,
            );
            defaulted(
                ui,
                ["patience", "ticks"],
                &mut guard.patience,
                shown.patience(),
                0..=u32::MAX,
            );
        }),
        Kind::Light => edit_part!(history, |draft| draft.lights[place], |light: &mut Light| {
            let shown = light.clone();
            defaulted(
                ui,
                ["radius", "tiles"],
                &mut light.radius,
                shown.radius(),
                0..=Light::MAX_RADIUS,
            );
            pace(ui, "pace", &mut light.pace, shown.pace());
        }),
        Kind::Door => {
            let door = &history.draft().doors[place];
            row(ui, "key", |ui| {
                ui.label(door.key.map_or("none".to_owned(), |key| key.to_string()))
            });
            row(ui, "plates", |ui| ui.label(door.plates.len().to_string()));
        }
    }
}

pub fn level(ui: &mut Ui, history: &mut History) {
    let text = |ui: &mut Ui, name, value: &mut String| {
        row(ui, name, |ui| {
            ui.add(egui::TextEdit::singleline(value).desired_width(150.0))
        })
    };
    edit_part!(history, |draft| draft.name, |name| text(ui, "name", name));
    edit_part!(history, |draft| draft.hint, |hint| text(ui, "hint", hint));
    size(ui, history);
    edit_part!(history, |draft| draft.brain, |brain| required(
        ui, "brain", brain
    ));
    edit_part!(
        history,
        |draft| draft.corners,
        |corners| required::<Corners>(ui, "corners", corners)
    );
    edit_part!(history, |draft| draft.seed, |seed| number(
        ui,
        "seed",
        seed,
        0..=u64::from(u32::MAX)
    ));
    edit_part!(history, |draft| draft.need, |need| optional(
        ui, "need", need, "all", 1
    ));
    edit_part!(history, |draft| draft.time, |time| optional(
        ui,
        "time",
        time,
        "unlimited",
        120
    ));
    edit_part!(history, |draft| draft.orders, |orders| optional(
        ui,
        "orders",
        orders,
        "unlimited",
        2
    ));
    edit_part!(history, |draft| draft.crates, |crates| optional(
        ui,
        "crates",
        crates,
        "unlimited",
        0
    ));
    edit_part!(history, |draft| draft.par, |par: &mut Option<Par>| {
        let mut moves = par.map(|par| par.moves);
        optional(ui, "par moves", &mut moves, "no par", 1);
        *par = moves.map(|moves| Par {
            moves,
            ticks: par.map_or(60, |par| par.ticks),
        });
        par.iter_mut()
            .for_each(|par| number(ui, "par ticks", &mut par.ticks, 0..=u32::MAX));
    });
    edit_part!(history, |draft| draft.night, |night| flag(
        ui, "night", night
    ));
    edit_part!(history, |draft| draft.sandbox, |sandbox| flag(
        ui, "sandbox", sandbox
    ));
    edit_part!(history, |draft| draft.endless, |endless| flag(
        ui, "endless", endless
    ));
}

/// The size takes a button, since a smaller number on the way to a larger one would cut the map.
fn size(ui: &mut Ui, history: &mut History) {
    let (now, id) = (history.draft().size(), ui.id().with("size"));
    let mut wanted = ui
        .data(|data| data.get_temp::<(Size, Size)>(id))
        .filter(|&(was, _)| was == now)
        .map_or(now, |(_, wanted)| wanted);
    let sides = 1..=Size::MAX_SIDE;
    row(ui, "size", |ui| {
        (
            drag(ui, &mut wanted.width, sides.clone()),
            ui.label("×"),
            drag(ui, &mut wanted.height, sides),
        )
    });
    if wanted != now {
        row(ui, "", |ui| {
            ui.button("Resize")
                .clicked()
                .then(|| history.edit(|draft: &mut Draft| draft.resize(wanted)))
        });
    }
    ui.data_mut(|data| data.insert_temp(id, (now, wanted)));
}
