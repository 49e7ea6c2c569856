//! The level format, field for field. `docs/levels.md` describes it.
#![allow(missing_docs)]

use serde::{Deserialize, Serialize};

use super::{TICKS_PER_SECOND, Terrain, to_ron};
use crate::brain::{Brain, MemorySpan};
use crate::grid::{Area, Corners, Dir, Hand, Tile};

/// No level has more prisoners and guards than this.
pub const MAX_UNITS: usize = 2_000_000;

/// A level as its file states it, which may not make sense.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct Draft {
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: String,
    pub map: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: Brain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub corners: Corners,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub need: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crates: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub par: Option<Par>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub night: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sandbox: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prisoners: Vec<Prisoner>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crowds: Vec<Crowd>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guards: Vec<Guard>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lights: Vec<Light>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doors: Vec<Door>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a win must keep within for its second and third stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    /// Orders and crates together.
    pub moves: u32,
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prisoner {
    pub at: Tile,
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: Option<Brain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hand: Option<Hand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: MemorySpan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    pub count: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Area>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Area>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: Option<Brain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hand: Option<Hand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: MemorySpan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub at: Tile,
    #[serde(default, skip_serializing_if = "is_default")]
    pub beat: Vec<Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Dir>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: Option<Brain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hand: Option<Hand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<Pace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chase_pace: Option<Pace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sight: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patience: Option<u32>,
}

impl Guard {
    pub const MAX_SIGHT: u32 = 32;

    pub fn brain(&self) -> Brain {
        self.brain.unwrap_or(Brain::Classic)
    }

    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(Pace(3))
    }

    pub fn chase_pace(&self) -> Pace {
        self.chase_pace.unwrap_or(Pace(Pace::MAX))
    }

    pub fn sight(&self) -> u32 {
        self.sight.unwrap_or(5)
    }

    pub fn patience(&self) -> u32 {
        self.patience.unwrap_or(5 * TICKS_PER_SECOND)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub path: Vec<Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<Pace>,
}

impl Light {
    pub const MAX_RADIUS: u32 = 32;

    pub fn radius(&self) -> u32 {
        self.radius.unwrap_or(2)
    }

    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(Pace(3))
    }

    /// The middle of the beam, which sweeps along the path and back.
    pub fn spot(&self, tick: u32) -> Tile {
        let legs = || {
            self.path
                .windows(2)
                .map(|leg| (leg[0], leg[1], u64::from(leg[0].steps_to(leg[1]))))
        };
        let length: u64 = legs().map(|(.., steps)| steps).sum();
        let swept = self.pace().steps_by(tick) % (2 * length).max(1);
        let mut along = swept.min(2 * length - swept);
        for (from, to, steps) in legs() {
            if along <= steps {
                return from.line_to(to).nth(along as usize).unwrap_or(to);
            }
            along -= steps;
        }
        self.path.first().copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub at: Tile,
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plates: Vec<Tile>,
}

impl Door {
    /// Whether its key works from `tile`.
    pub fn is_unlocked_from(&self, tile: Tile) -> bool {
        tile.steps_to(self.at) <= 1
    }
}

/// Steps a second at normal speed: 1 to 6, which is a prisoner's pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(u8);

impl Pace {
    pub const MAX: u8 = TICKS_PER_SECOND as u8;

    pub fn new(steps: u8) -> Option<Self> {
        (1..=Self::MAX).contains(&steps).then_some(Self(steps))
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// Whether a step falls on the tick that follows `tick`.
    pub fn steps_after(self, tick: u32) -> bool {
        self.steps_by(tick) < self.steps_by(tick.saturating_add(1))
    }

    fn steps_by(self, tick: u32) -> u64 {
        u64::from(tick) * u64::from(self.0) / u64::from(Self::MAX)
    }
}

impl Draft {
    /// Whether it is made to be played, and not only watched.
    pub fn is_puzzle(&self) -> bool {
        self.par.is_some() || self.orders.is_some() || self.crates.is_some()
    }

    /// Gives every prisoner this brain.
    pub fn set_brain(&mut self, brain: Brain) {
        self.brain = brain;
        for prisoner in &mut self.prisoners {
            prisoner.brain = None;
        }
        for crowd in &mut self.crowds {
            crowd.brain = None;
        }
    }

    /// A hash of all that bears on a run. Wording, layout, letter case and par do not change it,
    /// nor does a field added to the format, as long as it is left out.
    pub fn fingerprint(&self) -> String {
        let plain = |row: &String| {
            row.chars()
                .filter_map(Terrain::from_letter)
                .map(Terrain::letter)
                .collect()
        };
        let map = self.map.iter().map(plain).collect();
        let content = Self {
            version: None,
            name: String::new(),
            hint: String::new(),
            par: None,
            map,
            ..self.clone()
        };
        let text: String = to_ron(&content).split_whitespace().collect();
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}
