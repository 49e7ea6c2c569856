//! Puts the things of a draft on its map, and notes whatever does not fit.

use super::crowds::{Dice, Placer};
use super::problem::Problems;
use super::problem::Step::{self, Field, Item, Letter};
use super::{Door, Draft, Guard, Light, MAX_UNITS, Prisoner, PrisonerSpawn, Terrain};
use crate::brain::BrainConfig;
use crate::grid::{Area, Layer, Size, Tile};

/// Reads the letters. Nothing else can be checked on a map whose shape is wrong.
pub fn read_map(rows: &[String], problems: &mut Problems) -> Option<Layer<Terrain>> {
    let widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
    // The row that is wrong is the odd one out, even if it is the first.
    let width = match widths[..] {
        [_, second, third, ..] if second == third && widths.last() == Some(&second) => second,
        _ => widths.first().copied().unwrap_or(0),
    };
    let (height, limit) = (rows.len(), usize::from(Size::MAX_SIDE));
    if width == 0 || width > limit || height > limit {
        let why = if width == 0 {
            "it needs at least one".to_owned()
        } else {
            format!("the limit is {limit} × {limit}")
        };
        problems.error(
            &[Field("map")],
            format_args!("the map is {width} × {height} tiles; {why}"),
        );
        return None;
    }
    let mut cells = Vec::with_capacity(width * height);
    for (y, row) in rows.iter().enumerate() {
        if widths[y] != width {
            let message = format_args!(
                "row {y} is {} tiles long, but the other rows are {width}",
                widths[y]
            );
            problems.error(
                &[Field("map"), Item(y), Letter(widths[y].min(width))],
                message,
            );
            continue;
        }
        cells.extend(row.chars().enumerate().map(|(x, letter)| {
            Terrain::from_letter(letter).unwrap_or_else(|| {
                problems.error(
                    &[Field("map"), Item(y), Letter(x)],
                    format_args!("{}", UnknownLetter(letter)),
                );
                Terrain::Floor
            })
        }));
    }
    (cells.len() == width * height)
        .then(|| Layer::from_cells(Size::new(width as u16, height as u16), cells))
}

struct UnknownLetter(char);

impl std::fmt::Display for UnknownLetter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let known =
            Terrain::LETTERS.map(|(letter, terrain)| format!("`{letter}` {}", terrain.name()));
        write!(
            f,
            "unknown map letter `{}`; the letters are {}",
            self.0.escape_debug(),
            known.join(", ")
        )
    }
}

/// The map while things are being put on it.
pub struct Site {
    pub terrain: Layer<Terrain>,
    pub problems: Problems,
    taken: Layer<bool>,
    has_exit: bool,
}

impl Site {
    pub fn new(terrain: Layer<Terrain>, problems: Problems) -> Self {
        let has_exit = terrain.cells().contains(&Terrain::Exit);
        Self {
            taken: Layer::filled(terrain.size(), false),
            terrain,
            has_exit,
            problems,
        }
    }

    pub fn head_count(&self, draft: &Draft) -> u64 {
        let named = self
            .terrain
            .cells()
            .iter()
            .filter(|&&terrain| terrain == Terrain::Start)
            .count()
            + draft.prisoners.len();
        draft.crowds.iter().fold(named as u64, |total, crowd| {
            total.saturating_add(crowd.count)
        })
    }

    pub fn has_room_for_units(&mut self, draft: &Draft) -> bool {
        let total = self
            .head_count(draft)
            .saturating_add(draft.guards.len() as u64);
        if total > MAX_UNITS as u64 {
            let largest = draft
                .crowds
                .iter()
                .enumerate()
                .max_by_key(|(_, crowd)| crowd.count);
            let path = largest.map_or(vec![], |(place, _)| {
                vec![Field("crowds"), Item(place), Field("count")]
            });
            self.problems.error(
                &path,
                format_args!("this makes {total} units; the limit is 2,000,000"),
            );
        }
        total <= MAX_UNITS as u64
    }

    fn on_map(&mut self, what: &str, tile: Tile, path: &[Step]) -> bool {
        let size = self.terrain.size();
        if !size.contains(tile) {
            let last = size.area().max;
            self.problems.error(
                path,
                format_args!("{what} {tile} is off the map, which runs from (0, 0) to {last}"),
            );
        }
        size.contains(tile)
    }

    /// Checks that a unit could stand on `tile`, if need be once its door is open.
    fn on_floor(&mut self, what: &str, tile: Tile, path: &[Step]) -> bool {
        if !self.on_map(what, tile, path) {
            return false;
        }
        let terrain = self.terrain[tile];
        let blocked = terrain.is_solid() && terrain != Terrain::ShutDoor;
        if blocked {
            self.problems.error(
                path,
                format_args!("{what} {tile} is on a wall (`{}`)", terrain.letter()),
            );
        }
        !blocked
    }

    fn stand(&mut self, what: &str, tile: Tile, path: &[Step]) {
        if !self.on_floor(what, tile, path) {
        } else if self.terrain[tile] == Terrain::ShutDoor {
            self.problems
                .error(path, format_args!("{what} {tile} is in a shut door"));
        } else if std::mem::replace(&mut self.taken[tile], true) {
            self.problems
                .error(path, format_args!("{what} {tile} is on another unit"));
        }
    }

    fn needs_exit(&mut self, who: &str, field: &str, path: &[Step]) {
        if !self.has_exit {
            self.problems.error(
                path,
                format_args!(
                    "{who} has neither a goal nor an exit; give it `{field}`, or add an exit (`E`) to the map"
                ),
            );
        }
    }

    /// The `things` in which `check` finds no fault.
    pub fn keep_sound<T: Clone>(
        &mut self,
        things: &[T],
        check: impl Fn(&mut Self, usize, &T),
    ) -> Vec<T> {
        let mut is_sound = |&(place, thing): &(usize, &T)| {
            let before = self.problems.count();
            check(self, place, thing);
            self.problems.count() == before
        };
        things
            .iter()
            .enumerate()
            .filter(&mut is_sound)
            .map(|(_, thing)| thing.clone())
            .collect()
    }

    pub fn hang_door(&mut self, place: usize, door: &Door) {
        let path = |field| [Field("doors"), Item(place), Field(field)];
        if self.on_map("the door at", door.at, &path("at")) {
            let terrain = std::mem::replace(&mut self.terrain[door.at], Terrain::ShutDoor);
            if !terrain.is_ground() || terrain == Terrain::Start {
                self.problems.error(
                    &path("at"),
                    format_args!(
                        "the door at {} needs bare floor, not {}",
                        door.at,
                        terrain.name()
                    ),
                );
            }
        }
        if door.key.is_none() && door.plates.is_empty() {
            self.problems.error(
                &path("at"),
                format_args!("nothing opens this door; give it a `key` or `plates`"),
            );
        }
        if let Some(key) = door.key {
            self.on_floor("the key at", key, &path("key"));
        }
        for (nth, &plate) in door.plates.iter().enumerate() {
            self.on_floor(
                "the plate at",
                plate,
                &[Field("doors"), Item(place), Field("plates"), Item(nth)],
            );
        }
    }

    pub fn place_prisoners(&mut self, draft: &Draft) -> Vec<PrisonerSpawn> {
        let mut recruits = Vec::with_capacity(self.head_count(draft) as usize);
        let starts: Vec<_> = self
            .terrain
            .find(|terrain| terrain == Terrain::Start)
            .collect();
        for at in starts {
            self.taken[at] = true;
            self.needs_exit(
                "this prisoner",
                "prisoners: [(at: .., goal: ..)]",
                &[Field("map"), Item(at.y as usize), Letter(at.x as usize)],
            );
            recruits.push(PrisonerSpawn {
                at,
                goal: None,
                config: draft.brain.into(),
                waits: false,
            });
        }
        for (
            place,
            &Prisoner {
                at,
                goal,
                brain,
                hand,
                memory,
                waits,
            },
        ) in draft.prisoners.iter().enumerate()
        {
            let path = |field| [Field("prisoners"), Item(place), Field(field)];
            let before = self.problems.count();
            self.stand("the prisoner at", at, &path("at"));
            if let Some(goal) = goal {
                self.on_floor("the goal", goal, &path("goal"));
            }
            let config = BrainConfig {
                brain: brain.unwrap_or(draft.brain),
                hand,
                memory,
            };
            recruits.extend((self.problems.count() == before).then_some(PrisonerSpawn {
                at,
                goal,
                config,
                waits,
            }));
            if goal.is_none() {
                self.needs_exit("this prisoner", "goal", &path("goal"));
            }
        }
        recruits
    }

    pub fn place_guard(&mut self, place: usize, guard: &Guard) {
        let path = |field| [Field("guards"), Item(place), Field(field)];
        self.stand("the guard at", guard.at, &path("at"));
        for (nth, &stop) in guard.beat.iter().enumerate() {
            self.on_floor(
                "the beat's stop",
                stop,
                &[Field("guards"), Item(place), Field("beat"), Item(nth)],
            );
        }
        if guard.sight() > Guard::MAX_SIGHT {
            self.problems.error(
                &path("sight"),
                format_args!("`sight` is at most {} tiles", Guard::MAX_SIGHT),
            );
        }
        if guard.pace() > guard.chase_pace() {
            let (beat, chase) = (guard.pace().get(), guard.chase_pace().get());
            self.problems.error(
                &path("pace"),
                format_args!("`pace` ({beat}) is faster than `chase_pace` ({chase})"),
            );
        }
    }

    pub fn place_crowds(&mut self, draft: &Draft, recruits: &mut Vec<PrisonerSpawn>) {
        let mut dice = Dice::new(draft.seed);
        for (place, crowd) in draft.crowds.iter().enumerate() {
            let path = |field| [Field("crowds"), Item(place), Field(field)];
            let from = crowd.from.unwrap_or(self.terrain.size().area());
            let mut fits = |area: Area, field| {
                [area.min, area.max]
                    .iter()
                    .all(|&corner| self.on_map("the corner", corner, &path(field)))
            };
            if !(fits(from, "from") & crowd.to.is_none_or(|to| fits(to, "to"))) {
                continue;
            }
            if crowd.to.is_none() {
                self.needs_exit("this crowd", "to", &path("to"));
            }
            let count = crowd.count as usize;
            let mut placer = Placer {
                terrain: &self.terrain,
                dice: &mut dice,
            };
            let starts = placer.starts(from, count, &mut self.taken);
            let goals = crowd.to.map(|to| placer.goals(to, starts.len()));
            if starts.len() < count {
                let room = starts.len();
                self.problems.error(
                    &path("count"),
                    format_args!(
                        "a crowd of {count} does not fit: `from` has {room} free floor tiles"
                    ),
                );
            }
            if goals
                .as_ref()
                .is_some_and(|goals| goals.len() < starts.len())
            {
                self.problems.error(
                    &path("to"),
                    format_args!("`to` has no floor tile for a goal"),
                );
            }
            let config = BrainConfig {
                brain: crowd.brain.unwrap_or(draft.brain),
                hand: crowd.hand,
                memory: crowd.memory,
            };
            let mut goals = goals.into_iter().flatten();
            recruits.extend(starts.into_iter().map(|at| PrisonerSpawn {
                at,
                goal: goals.next(),
                config,
                waits: crowd.waits,
            }));
        }
    }

    pub fn check_light(&mut self, place: usize, light: &Light) {
        let path = |field| [Field("lights"), Item(place), Field(field)];
        if light.path.is_empty() {
            self.problems.error(
                &path("path"),
                format_args!("a light's `path` needs at least one tile"),
            );
        }
        for (nth, &stop) in light.path.iter().enumerate() {
            self.on_map(
                "the light's stop",
                stop,
                &[Field("lights"), Item(place), Field("path"), Item(nth)],
            );
        }
        if light.radius() > Light::MAX_RADIUS {
            self.problems.error(
                &path("radius"),
                format_args!("`radius` is at most {} tiles", Light::MAX_RADIUS),
            );
        }
    }
}
