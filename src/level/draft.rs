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
    pub holds: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub par: Option<Par>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub preview: Option<u32>,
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

    /// The ticks that one round of its beat would take with no walls in the way.
    pub fn round_ticks(&self) -> u32 {
        let stops = || self.beat.iter().chain([&self.at]);
        let steps: u64 = stops()
            .zip(stops().cycle().skip(1))
            .map(|(from, to)| u64::from(from.steps_to(*to)))
            .sum();
        u32::try_from(steps * u64::from(Pace::MAX) / u64::from(self.pace().0)).unwrap_or(u32::MAX)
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

    fn length(&self) -> u64 {
        self.path
            .windows(2)
            .map(|leg| u64::from(leg[0].steps_to(leg[1])))
            .sum()
    }

    /// The fewest ticks after which it is as it started.
    pub fn period(&self) -> u32 {
        let sweep = (2 * self.length()).max(1) * u64::from(Pace::MAX);
        let pace = u64::from(self.pace().0);
        let common = (1..=pace)
            .rfind(|&factor| pace.is_multiple_of(factor) && sweep.is_multiple_of(factor))
            .unwrap_or(1);
        u32::try_from(sweep / common).unwrap_or(u32::MAX)
    }

    /// The middle of the beam, which sweeps along the path and back.
    pub fn spot(&self, tick: u32) -> Tile {
        let length = self.length();
        let swept = bevy_crash_turn::Pace::from(self.pace()).steps_by(tick) % (2 * length).max(1);
        let mut along = swept.min(2 * length - swept);
        for leg in self.path.windows(2) {
            let (from, to) = (leg[0], leg[1]);
            let steps = u64::from(from.steps_to(to));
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

/// Steps a second at normal speed: 1 to 6, which is a prisoner's pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Pace(u8);

impl Pace {
    pub const MAX: u8 = TICKS_PER_SECOND as u8;

    pub fn new(steps: u8) -> Option<Self> {
        (1..=Self::MAX).contains(&steps).then_some(Self(steps))
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<i64> for Pace {
    type Error = String;

    fn try_from(steps: i64) -> Result<Self, String> {
        let refusal = || {
            format!(
                "a pace, in steps a second, must be from 1 to {}, not {steps}",
                Self::MAX
            )
        };
        u8::try_from(steps)
            .ok()
            .and_then(Self::new)
            .ok_or_else(refusal)
    }
}

impl From<Pace> for i64 {
    fn from(pace: Pace) -> Self {
        pace.0.into()
    }
}

impl From<Pace> for bevy_crash_turn::Pace {
    fn from(pace: Pace) -> Self {
        Self::new(pace.0, Pace::MAX)
    }
}

impl Draft {
    /// Whether it is made to be played, and not only watched.
    pub fn is_puzzle(&self) -> bool {
        self.par.is_some() || self.orders.is_some() || self.crates.is_some() || self.holds.is_some()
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

    /// A hash of all that bears on a run. Wording, layout, letter case, par and preview do not change it,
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
            preview: None,
            map,
            ..self.clone()
        };
        let text: String = to_ron(&content).split_whitespace().collect();
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}
