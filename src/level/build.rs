//! Checks that a draft makes sense, and turns it into a level.

use rstar::RTree;

use super::crowds::{Dice, Placer};
use super::problem::Step::{self, Field, Item, Letter};
use super::problem::Problems;
use super::{Door, Draft, Guard, Light, MAX_UNITS, Par, Prisoner, Problem, Terrain};
use crate::brain::Temperament;
use crate::grid::{Area, Corners, Grid, Layer, Size, Tile};

/// A level that can be run. Crowds have been drawn, and every tile named is on the map.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Level {
    pub name: String,
    pub hint: String,
    pub terrain: Layer<Terrain>,
    pub corners: Corners,
    pub seed: u64,
    /// In the order of their numbers.
    pub prisoners: Vec<Recruit>,
    pub guards: Vec<Guard>,
    pub lights: Vec<Light>,
    pub doors: Vec<Door>,
    pub exits: Exits,
    /// How many must escape.
    pub need: u32,
    /// The last tick on which they may.
    pub time: Option<u32>,
    pub orders: Option<u32>,
    pub crates: Option<u32>,
    /// Whether crates are confined to the crate spots.
    pub has_crate_spots: bool,
    pub par: Option<Par>,
    pub night: bool,
    pub sandbox: bool,
    pub endless: bool,
}

/// A prisoner as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Recruit {
    pub at: Tile,
    pub goal: Option<Tile>,
    pub temperament: Temperament,
    pub waits: bool,
}

/// The exits of a map, indexed by place.
#[derive(Clone, Debug)]
pub struct Exits(RTree<[i32; 2]>);

impl Exits {
    /// The exit nearest to `tile` as the crow flies, with ties going to the first in reading order.
    pub fn nearest(&self, tile: Tile) -> Option<Tile> {
        let nearest = self.0.nearest_neighbors(&[tile.x.into(), tile.y.into()]);
        nearest.into_iter().map(|&[x, y]| Tile::new(x as i16, y as i16)).min_by_key(Tile::reading_order)
    }
}

impl Level {
    /// Checks `draft`, and draws its crowds.
    pub fn build(draft: &Draft) -> Result<Self, Vec<Problem>> {
        let mut problems = Problems::default();
        let Some(terrain) = read_map(&draft.map, &mut problems) else { return Err(problems.into_vec()) };
        let has_exit = terrain.cells().contains(&Terrain::Exit);
        let mut site = Site { taken: Layer::filled(terrain.size(), false), terrain, has_exit, problems };
        if !site.has_room_for_units(draft) {
            return Err(site.problems.into_vec());
        }
        site.hang_doors(&draft.doors);
        let mut prisoners = site.place_prisoners(draft);
        site.place_guards(&draft.guards);
        site.place_crowds(draft, &mut prisoners);
        site.check_lights(&draft.lights);
        let total = site.head_count(draft) as u32;
        if let Some(need) = draft.need.filter(|&need| need > total) {
            site.problems.error(&[Field("need")], format_args!("{need} must escape, but there are only {total} prisoners"));
        }
        if !site.problems.is_empty() {
            return Err(site.problems.into_vec());
        }
        let terrain = site.terrain;
        let exits = terrain.find(|terrain| terrain == Terrain::Exit).map(|exit| [exit.x.into(), exit.y.into()]);
        let one_line = |text: &str| text.split(char::is_control).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        Ok(Self {
            name: one_line(&draft.name),
            hint: one_line(&draft.hint),
            exits: Exits(RTree::bulk_load(exits.collect())),
            has_crate_spots: terrain.cells().contains(&Terrain::CrateSpot),
            terrain,
            corners: draft.corners,
            seed: draft.seed,
            prisoners,
            guards: draft.guards.clone(),
            lights: draft.lights.clone(),
            doors: draft.doors.clone(),
            need: draft.need.unwrap_or(total),
            time: draft.time,
            orders: draft.orders,
            crates: draft.crates,
            par: draft.par,
            night: draft.night,
            sandbox: draft.sandbox,
            endless: draft.endless,
        })
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The walls as they start, with the doors shut.
    pub fn grid(&self) -> Grid {
        Grid::new(self.terrain.map(Terrain::is_solid), self.corners)
    }

    /// Where a prisoner on `at` makes for: its goal, or else the nearest exit.
    pub fn way_out(&self, at: Tile, goal: Option<Tile>) -> Tile {
        goal.or_else(|| self.exits.nearest(at)).unwrap_or(at)
    }
}

/// Reads the letters. Nothing else can be checked on a map whose shape is wrong.
fn read_map(rows: &[String], problems: &mut Problems) -> Option<Layer<Terrain>> {
    let widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
    // The row that is wrong is the odd one out, even if it is the first.
    let width = match widths[..] {
        [_, second, third, ..] if second == third && widths.last() == Some(&second) => second,
        _ => widths.first().copied().unwrap_or(0),
    };
    let (height, limit) = (rows.len(), usize::from(Size::MAX_SIDE));
    if width == 0 || width > limit || height > limit {
        let why = if width == 0 { "it needs at least one".to_owned() } else { format!("the limit is {limit} × {limit}") };
        problems.error(&[Field("map")], format_args!("the map is {width} × {height} tiles; {why}"));
        return None;
    }
    let mut cells = Vec::with_capacity(width * height);
    for (y, row) in rows.iter().enumerate() {
        if widths[y] != width {
            let message = format_args!("row {y} is {} tiles long, but the other rows are {width}", widths[y]);
            problems.error(&[Field("map"), Item(y), Letter(widths[y].min(width))], message);
            continue;
        }
        cells.extend(row.chars().enumerate().map(|(x, letter)| {
            Terrain::from_letter(letter).unwrap_or_else(|| {
                problems.error(&[Field("map"), Item(y), Letter(x)], format_args!("{}", UnknownLetter(letter)));
                Terrain::Floor
            })
        }));
    }
    (cells.len() == width * height).then(|| Layer::from_cells(Size::new(width as u16, height as u16), cells))
}

struct UnknownLetter(char);

impl std::fmt::Display for UnknownLetter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let known = Terrain::LETTERS.map(|(letter, terrain)| format!("`{letter}` {}", terrain.name()));
        write!(f, "unknown map letter `{}`; the letters are {}", self.0.escape_debug(), known.join(", "))
    }
}

/// The map while things are being put on it.
struct Site {
    terrain: Layer<Terrain>,
    taken: Layer<bool>,
    has_exit: bool,
    problems: Problems,
}

impl Site {
    fn head_count(&self, draft: &Draft) -> u64 {
        let named = self.terrain.cells().iter().filter(|&&terrain| terrain == Terrain::Start).count() + draft.prisoners.len();
        draft.crowds.iter().fold(named as u64, |total, crowd| total.saturating_add(crowd.count))
    }

    fn has_room_for_units(&mut self, draft: &Draft) -> bool {
        let total = self.head_count(draft).saturating_add(draft.guards.len() as u64);
        if total > MAX_UNITS as u64 {
            let largest = draft.crowds.iter().enumerate().max_by_key(|(_, crowd)| crowd.count);
            let path = largest.map_or(vec![], |(place, _)| vec![Field("crowds"), Item(place), Field("count")]);
            self.problems.error(&path, format_args!("this makes {total} units; the limit is 2,000,000"));
        }
        total <= MAX_UNITS as u64
    }

    fn on_map(&mut self, what: &str, tile: Tile, path: &[Step]) -> bool {
        let size = self.terrain.size();
        if !size.contains(tile) {
            let last = size.area().max;
            self.problems.error(path, format_args!("{what} {tile} is off the map, which runs from (0, 0) to {last}"));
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
            self.problems.error(path, format_args!("{what} {tile} is on a wall (`{}`)", terrain.letter()));
        }
        !blocked
    }

    fn stand(&mut self, what: &str, tile: Tile, path: &[Step]) {
        if !self.on_floor(what, tile, path) {
        } else if self.terrain[tile] == Terrain::ShutDoor {
            self.problems.error(path, format_args!("{what} {tile} is in a shut door"));
        } else if std::mem::replace(&mut self.taken[tile], true) {
            self.problems.error(path, format_args!("{what} {tile} is on another unit"));
        }
    }

    fn needs_exit(&mut self, who: &str, field: &str, path: &[Step]) {
        if !self.has_exit {
            self.problems.error(path, format_args!("{who} has neither a goal nor an exit; give it `{field}`, or put an `E` on the map"));
        }
    }

    fn hang_doors(&mut self, doors: &[Door]) {
        for (place, door) in doors.iter().enumerate() {
            let path = |field| [Field("doors"), Item(place), Field(field)];
            if self.on_map("the door at", door.at, &path("at")) {
                let terrain = std::mem::replace(&mut self.terrain[door.at], Terrain::ShutDoor);
                if !terrain.is_ground() || terrain == Terrain::Start {
                    self.problems.error(&path("at"), format_args!("the door at {} needs bare floor, not {}", door.at, terrain.name()));
                }
            }
            if door.key.is_none() && door.plates.is_empty() {
                self.problems.error(&path("at"), format_args!("nothing opens this door; give it a `key` or `plates`"));
            }
            if let Some(key) = door.key {
                self.on_floor("the key at", key, &path("key"));
            }
            for (nth, &plate) in door.plates.iter().enumerate() {
                self.on_floor("the plate at", plate, &[Field("doors"), Item(place), Field("plates"), Item(nth)]);
            }
        }
    }

    fn place_prisoners(&mut self, draft: &Draft) -> Vec<Recruit> {
        let mut recruits = Vec::with_capacity(self.head_count(draft) as usize);
        let starts: Vec<_> = self.terrain.find(|terrain| terrain == Terrain::Start).collect();
        for at in starts {
            self.taken[at] = true;
            self.needs_exit("this prisoner", "prisoners: [(at: .., goal: ..)]", &[Field("map"), Item(at.y as usize), Letter(at.x as usize)]);
            recruits.push(Recruit { at, goal: None, temperament: draft.brain.into(), waits: false });
        }
        for (place, &Prisoner { at, goal, brain, hand, memory, waits }) in draft.prisoners.iter().enumerate() {
            let path = |field| [Field("prisoners"), Item(place), Field(field)];
            self.stand("the prisoner at", at, &path("at"));
            match goal {
                Some(goal) => _ = self.on_floor("the goal", goal, &path("goal")),
                None => self.needs_exit("this prisoner", "goal", &path("goal")),
            }
            recruits.push(Recruit { at, goal, temperament: Temperament { brain: brain.unwrap_or(draft.brain), hand, memory }, waits });
        }
        recruits
    }

    fn place_guards(&mut self, guards: &[Guard]) {
        for (place, guard) in guards.iter().enumerate() {
            let path = |field| [Field("guards"), Item(place), Field(field)];
            self.stand("the guard at", guard.at, &path("at"));
            for (nth, &stop) in guard.beat.iter().enumerate() {
                self.on_floor("the beat's stop", stop, &[Field("guards"), Item(place), Field("beat"), Item(nth)]);
            }
            if guard.sight() > Guard::MAX_SIGHT {
                self.problems.error(&path("sight"), format_args!("`sight` is at most {} tiles", Guard::MAX_SIGHT));
            }
            if guard.pace() > guard.chase_pace() {
                let (beat, chase) = (guard.pace().get(), guard.chase_pace().get());
                self.problems.error(&path("pace"), format_args!("`pace` ({beat}) is faster than `chase_pace` ({chase})"));
            }
        }
    }

    fn place_crowds(&mut self, draft: &Draft, recruits: &mut Vec<Recruit>) {
        let mut dice = Dice::new(draft.seed);
        for (place, crowd) in draft.crowds.iter().enumerate() {
            let path = |field| [Field("crowds"), Item(place), Field(field)];
            let from = crowd.from.unwrap_or(self.terrain.size().area());
            let mut fits = |area: Area, field| [area.min, area.max].iter().all(|&corner| self.on_map("the corner", corner, &path(field)));
            if !(fits(from, "from") & crowd.to.is_none_or(|to| fits(to, "to"))) {
                continue;
            }
            if crowd.to.is_none() {
                self.needs_exit("this crowd", "to", &path("to"));
            }
            let count = crowd.count as usize;
            let mut placer = Placer { terrain: &self.terrain, dice: &mut dice };
            let starts = placer.starts(from, count, &mut self.taken);
            let goals = crowd.to.map(|to| placer.goals(to, starts.len()));
            if starts.len() < count {
                let room = starts.len();
                self.problems.error(&path("count"), format_args!("a crowd of {count} does not fit: `from` has {room} free floor tiles"));
            }
            if goals.as_ref().is_some_and(|goals| goals.len() < starts.len()) {
                self.problems.error(&path("to"), format_args!("`to` has no floor tile for a goal"));
            }
            let temperament = Temperament { brain: crowd.brain.unwrap_or(draft.brain), hand: crowd.hand, memory: crowd.memory };
            let mut goals = goals.into_iter().flatten();
            recruits.extend(starts.into_iter().map(|at| Recruit { at, goal: goals.next(), temperament, waits: crowd.waits }));
        }
    }

    fn check_lights(&mut self, lights: &[Light]) {
        for (place, light) in lights.iter().enumerate() {
            let path = |field| [Field("lights"), Item(place), Field(field)];
            if light.path.is_empty() {
                self.problems.error(&path("path"), format_args!("a light's `path` needs at least one tile"));
            }
            for (nth, &stop) in light.path.iter().enumerate() {
                self.on_map("the light's stop", stop, &[Field("lights"), Item(place), Field("path"), Item(nth)]);
            }
            if light.radius() > Light::MAX_RADIUS {
                self.problems.error(&path("radius"), format_args!("`radius` is at most {} tiles", Light::MAX_RADIUS));
            }
        }
    }
}
