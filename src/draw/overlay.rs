//! The layers of the debug overlay, and the marks that are part of the game itself.

use rustc_hash::FxHashMap;
use strum::{Display, EnumMessage, VariantArray};

use super::marks::{Marks, Spot};
use super::suits::Suits;
use crate::brain::Mind;
use crate::draw::palette::{self, Colour};
use crate::grid::{Area, Tile};
use crate::level::Door;
use crate::sim::{
    Alert, Departure, Heat, Item, Key, Simulation, TRAIL_TICKS, UnitView, lit_tiles, watched_tiles,
};

/// The trails of all the units in view share this many strokes.
const TRAIL_STROKES: usize = 8000;
/// With more units than this in view, their memories, headings and goals would be a blur.
const MAX_DETAILED: usize = 600;
/// In a level with no more prisoners than this, those who have left leave their trails behind.
const MAX_LINGERING: usize = 20;
/// The way that a searchlight will go is shown for this many ticks.
const LIGHT_WARNING: u32 = 9;

/// One layer of the overlay, with its legend.
#[derive(Clone, Copy, Debug, Display, EnumMessage, PartialEq, Eq, VariantArray)]
#[allow(missing_docs)]
pub enum Layer {
    #[strum(message = "where it has been, fading")]
    Trails,
    #[strum(message = "squares: tiles it remembers; rings: its next bends")]
    Memory,
    #[strum(message = "the arrow's barb is on the side of its hand")]
    Heading,
    #[strum(to_string = "Goal line", message = "straight to its target")]
    Goal,
    #[strum(message = "× where it ran into a wall or a unit")]
    Crashes,
    #[strum(message = "a struck-out red ring")]
    Stuck,
    #[strum(to_string = "Best route", message = "dashed, for the selected unit")]
    Optimal,
}

/// A set of layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers(u8);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self((1 << Layer::VARIANTS.len()) - 1);
    /// What shows while the overlay is off.
    pub const PLAIN: Self = Self(1 << Layer::Trails as u8 | 1 << Layer::Stuck as u8);

    /// Whether `layer` is on.
    pub fn has(self, layer: Layer) -> bool {
        self.0 >> layer as u8 & 1 == 1
    }

    /// Turns `layer` on or off.
    pub fn toggle(&mut self, layer: Layer) {
        self.0 ^= 1 << layer as u8;
    }
}

/// What a heat map counts.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum HeatMap {
    Visits,
    Crashes,
    Waiting,
}

impl HeatMap {
    /// The tint of a tile: clear, then blue, through red to yellow as its count doubles and doubles.
    pub fn tint(self, heat: Heat) -> Option<Colour> {
        const RAMP: [Colour; 5] = [
            palette::NAVY,
            palette::VIOLET,
            palette::RED,
            palette::ORANGE,
            palette::YELLOW,
        ];
        let count = match self {
            Self::Visits => heat.visits,
            Self::Crashes => heat.crashes,
            Self::Waiting => heat.waits,
        };
        let doublings = count.checked_ilog2()?.min(8) as usize;
        Some(RAMP[doublings / 2].mixed(RAMP[doublings.div_ceil(2)], 128))
    }
}

/// Draws the heat map of `area`.
pub fn draw_heat(marks: &mut Marks, sim: &Simulation, area: Area, map: HeatMap) {
    let Some(heat) = sim.recorder().and_then(|recorder| recorder.heat()) else {
        return;
    };
    for (tile, tint) in area
        .tiles()
        .filter_map(|tile| Some((tile, map.tint(heat[tile])?)))
    {
        marks.fill([tile], tint.faded(0.5));
    }
}

/// Draws what guards and lights can see, and which key or plate goes with which door.
pub fn draw_hazards(marks: &mut Marks, sim: &Simulation, area: Area) {
    let (level, terrain) = (sim.level(), sim.terrain());
    for light in &level.lights {
        marks.path(&light.path, Marks::THIN, palette::WHITE.faded(0.18));
        let mut coming: Vec<_> = (0..=LIGHT_WARNING)
            .map(|ticks| light.spot(sim.census().tick + ticks))
            .collect();
        coming.dedup();
        marks.dashes(&coming, Marks::THICK, palette::WHITE.faded(0.6));
        marks.fill(
            lit_tiles(terrain, light, sim.census().tick),
            palette::WHITE.faded(0.3),
        );
    }
    for view in sim.guard_ids().filter_map(|id| sim.unit(id)) {
        let Some(guard) = view.guard else { continue };
        let post = &level.guards[guard.post];
        if area.grown(post.sight() as i16).contains(view.unit.tile) {
            let colour = if guard.alert == Alert::Calm {
                palette::YELLOW.faded(0.3)
            } else {
                palette::RED.faded(0.5)
            };
            marks.fill(
                watched_tiles(terrain, view.unit.tile, view.unit.facing, post.sight()),
                colour,
            );
            // Just wide enough to take in the middles of the eight tiles on which it catches.
            marks.ring(
                Spot::on(view.unit),
                1.45,
                Marks::THIN,
                palette::RED.faded(0.7),
            );
            for &stop in post
                .beat
                .iter()
                .chain([&post.at])
                .filter(|_| !post.beat.is_empty())
            {
                marks.ring(stop, 0.12, Marks::THIN, palette::BLUE.faded(0.8));
            }
        }
    }
    for (tile, letters) in door_letters(sim) {
        if area.contains(tile) && sim.occupant(tile).is_none() {
            marks.label(Spot::from(tile).shifted(0.3, -0.3), letters, palette::WHITE);
        }
    }
}

/// The letters on doors, keys and plates. Doors that open together share one, and a level with one needs none.
fn door_letters(sim: &Simulation) -> Vec<(Tile, String)> {
    let (mut openers, mut tags) = (FxHashMap::default(), Vec::new());
    let mut letter_of = |door: &Door| {
        let next = char::from(b'A' + (openers.len() % 26) as u8);
        *openers
            .entry((door.key, door.plates.clone()))
            .or_insert(next)
    };
    let doors = &sim.level().doors;
    for door in doors {
        let letter = letter_of(door);
        tags.extend(
            door.plates
                .iter()
                .chain([&door.at])
                .map(|&tile| (tile, letter)),
        );
    }
    for (&Key { door }, &item) in sim.all::<(&Key, &Item)>() {
        if let Item::Lying(tile) = item {
            tags.push((tile, letter_of(&doors[door])));
        }
    }
    tags.retain(|_| openers.len() > 1);
    tags.sort_unstable_by_key(|&(tile, letter)| (tile.reading_order(), letter));
    tags.dedup();
    tags.chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, same.iter().map(|tag| tag.1).collect()))
        .collect()
}

/// Draws `layers` for `units`.
pub fn draw_layers(marks: &mut Marks, sim: &Simulation, units: &[UnitView], layers: Layers) {
    draw_trails(marks, sim, units, layers);
    if layers.has(Layer::Trails) && sim.level().prisoners.len() <= MAX_LINGERING {
        draw_last_trails(marks, sim);
    }
    let suits = Suits::of(sim.level());
    let detailed = |layer| layers.has(layer) && units.len() <= MAX_DETAILED;
    for view in units {
        let (unit, colour) = (view.unit, suits.colour_of(view));
        let spot = Spot::on(unit);
        if detailed(Layer::Memory) {
            draw_memory(marks, view, colour);
        }
        let Some(heading) = unit.tile.heading(unit.target).filter(|_| unit.walking) else {
            continue;
        };
        if detailed(Layer::Goal) {
            marks.line(
                spot,
                unit.target,
                Marks::THIN * 0.7,
                colour.faded(if units.len() > 30 { 0.15 } else { 0.45 }),
            );
        }
        if detailed(Layer::Heading) {
            let tip = spot.towards(heading, 0.95);
            marks.line(
                spot.towards(heading, 0.45),
                tip,
                Marks::THIN * 1.4,
                palette::WHITE,
            );
            let both = [crate::grid::Hand::Right, crate::grid::Hand::Left];
            for hand in both
                .into_iter()
                .filter(|&side| view.mind.hand().is_none_or(|hand| hand == side))
            {
                let length = if view.mind.hand().is_some() {
                    0.36
                } else {
                    0.2
                };
                marks.line(
                    tip,
                    tip.towards(heading.turned(hand, 3), length),
                    Marks::THIN * 1.4,
                    palette::WHITE,
                );
            }
        }
        if layers.has(Layer::Stuck) && view.stuck.is_some() {
            marks.ring(spot, 0.56, Marks::THIN * 1.6, palette::RED);
            marks.line(
                spot.shifted(-0.4, 0.4),
                spot.shifted(0.4, -0.4),
                Marks::THIN * 1.6,
                palette::RED.faded(0.8),
            );
        }
    }
}

fn draw_trails(marks: &mut Marks, sim: &Simulation, units: &[UnitView], layers: Layers) {
    let Some(recorder) = sim.recorder() else {
        return;
    };
    let length = (TRAIL_STROKES / units.len().max(1)).min(TRAIL_TICKS);
    let suits = Suits::of(sim.level());
    for view in units {
        let colour = suits.colour_of(view);
        let strides = recorder
            .trail(view.unit.id, view.unit.tile, sim.census().tick)
            .take(length);
        for (age, stride) in strides.enumerate() {
            let freshness = 1.0 - age as f32 / length as f32;
            if layers.has(Layer::Trails) && stride.from != stride.to {
                let to = if age == 0 {
                    Spot::on(view.unit)
                } else {
                    stride.to.into()
                };
                marks.line(
                    stride.from,
                    to,
                    Marks::THICK,
                    colour.faded(0.65 * freshness),
                );
            }
            if let Some(dir) = stride.crash.filter(|_| layers.has(Layer::Crashes)) {
                marks.cross(
                    Spot::from(stride.from).towards(dir, 0.5),
                    0.18,
                    Marks::THIN * 1.3,
                    palette::RED.faded(freshness),
                );
            }
        }
    }
}

fn draw_last_trails(marks: &mut Marks, sim: &Simulation) {
    let Some(recorder) = sim.recorder() else {
        return;
    };
    let suits = Suits::of(sim.level());
    for id in sim.prisoner_ids() {
        let Some((departure, tick)) = sim.entries()[id.index()].left else {
            continue;
        };
        let (tile, colour) = (sim.tiles()(id), suits.worn_by(id).colour());
        recorder
            .trail(id, tile, tick)
            .for_each(|stride| marks.line(stride.from, stride.to, Marks::THICK, colour.faded(0.4)));
        if departure == Departure::Caught {
            marks.cross(tile, 0.45, Marks::THICK, palette::RED);
        }
    }
}

fn draw_memory(marks: &mut Marks, view: &UnitView, colour: Colour) {
    const BENDS_SHOWN: usize = 20;
    let tiles = view.mind.remembered(view.unit.tile);
    match view.mind {
        Mind::Crasher(_) => {
            for (age, &tile) in tiles.iter().enumerate() {
                marks.outline(
                    Area::of(tile),
                    0.16,
                    Marks::THIN,
                    colour.faded(1.0 - 0.7 * age as f32 / tiles.len() as f32),
                );
            }
        }
        Mind::Planner(_) => tiles
            .iter()
            .take(BENDS_SHOWN)
            .for_each(|&tile| marks.ring(tile, 0.16, Marks::THIN, colour)),
    }
}
