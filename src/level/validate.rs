//! Puts the units, doors and lights of a draft on its map, and reports whatever does not fit.

use super::crowds::CrowdPlacer;
use super::problem::PathSegment::{self, Field, Item, Letter};
use super::problem::Problems;
use super::{Crowd, Door, Draft, Guard, Light, MAX_UNITS, PlacedCrowd, PrisonerSpawn, Terrain};
use crate::brain::BrainConfig;
use crate::grid::{Area, Layer, Tile};

/// The map while a draft is being checked against it.
pub struct LevelValidator {
    pub terrain: Layer<Terrain>,
    pub problems: Problems,
    occupied: Layer<bool>,
    has_exit: bool,
}

impl LevelValidator {
    pub fn new(terrain: Layer<Terrain>, problems: Problems) -> Self {
        Self {
            occupied: Layer::filled(terrain.size(), false),
            has_exit: terrain.cells().contains(&Terrain::Exit),
            terrain,
            problems,
        }
    }

    /// How many prisoners the draft asks for, or `None` if it is over the limit on units.
    pub fn count_prisoners(&mut self, draft: &Draft) -> Option<u32> {
        let cells = self.terrain.cells().iter();
        let on_map = cells.filter(|&&cell| cell == Terrain::Start).count();
        let mut prisoners = (on_map + draft.prisoners.len()) as u64;
        for crowd in &draft.crowds {
            prisoners = prisoners.saturating_add(crowd.count);
        }
        let units = prisoners.saturating_add(draft.guards.len() as u64);
        if units <= MAX_UNITS as u64 {
            return Some(prisoners as u32);
        }
        let largest_crowd = (0..draft.crowds.len()).max_by_key(|&index| draft.crowds[index].count);
        let path = match largest_crowd {
            Some(index) => vec![Field("crowds"), Item(index), Field("count")],
            None => vec![],
        };
        let message = format_args!("this makes {units} units; the limit is 2,000,000");
        self.problems.error(&path, message);
        None
    }

    /// The `entries` of a list in which `check` finds no problem.
    pub fn keep_valid<T: Clone>(
        &mut self,
        entries: &[T],
        check: impl Fn(&mut Self, usize, &T),
    ) -> Vec<T> {
        let mut valid = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let problems_before = self.problems.count();
            check(self, index, entry);
            if self.problems.count() == problems_before {
                valid.push(entry.clone());
            }
        }
        valid
    }

    pub fn place_door(&mut self, index: usize, door: &Door) {
        let path = |field| [Field("doors"), Item(index), Field(field)];
        if self.check_on_map("the door at", door.at, &path("at")) {
            let terrain = std::mem::replace(&mut self.terrain[door.at], Terrain::ShutDoor);
            if !terrain.is_ground() || terrain == Terrain::Start {
                let (at, found) = (door.at, terrain.name());
                let message = format_args!("the door at {at} needs bare floor, not {found}");
                self.problems.error(&path("at"), message);
            }
        }
        if door.key.is_none() && door.plates.is_empty() {
            let message = "nothing opens this door; give it a `key` or `plates`";
            self.problems.error(&path("at"), message);
        }
        if let Some(key) = door.key {
            self.check_walkable("the key at", key, &path("key"));
        }
        for (nth, &plate) in door.plates.iter().enumerate() {
            let path = [Field("doors"), Item(index), Field("plates"), Item(nth)];
            self.check_walkable("the plate at", plate, &path);
        }
    }

    /// Places the map's `P`s and then the `prisoners` list, leaving out those with a problem.
    pub fn place_prisoners(&mut self, draft: &Draft, spawns: &mut Vec<PrisonerSpawn>) {
        let starts: Vec<_> = self.terrain.find(|cell| cell == Terrain::Start).collect();
        for at in starts {
            self.occupied[at] = true;
            let path = [Field("map"), Item(at.y as usize), Letter(at.x as usize)];
            self.require_exit("this prisoner", "prisoners: [(at: .., goal: ..)]", &path);
            spawns.push(PrisonerSpawn {
                at,
                goal: None,
                config: draft.brain.into(),
                waits: false,
            });
        }
        for (index, prisoner) in draft.prisoners.iter().enumerate() {
            let path = |field| [Field("prisoners"), Item(index), Field(field)];
            let mut is_valid = self.place_unit("the prisoner at", prisoner.at, &path("at"));
            match prisoner.goal {
                Some(goal) => is_valid &= self.check_walkable("the goal", goal, &path("goal")),
                None => self.require_exit("this prisoner", "goal", &path("goal")),
            }
            if is_valid {
                spawns.push(PrisonerSpawn {
                    at: prisoner.at,
                    goal: prisoner.goal,
                    config: BrainConfig {
                        brain: prisoner.brain.unwrap_or(draft.brain),
                        hand: prisoner.hand,
                        memory: prisoner.memory,
                    },
                    waits: prisoner.waits,
                });
            }
        }
    }

    pub fn place_guard(&mut self, index: usize, guard: &Guard) {
        let path = |field| [Field("guards"), Item(index), Field(field)];
        self.place_unit("the guard at", guard.at, &path("at"));
        for (nth, &stop) in guard.beat.iter().enumerate() {
            let path = [Field("guards"), Item(index), Field("beat"), Item(nth)];
            self.check_walkable("the beat's stop", stop, &path);
        }
        if guard.sight() > Guard::MAX_SIGHT {
            let message = format_args!("`sight` is at most {} tiles", Guard::MAX_SIGHT);
            self.problems.error(&path("sight"), message);
        }
        if guard.pace() > guard.chase_pace() {
            let (pace, chase_pace) = (guard.pace().get(), guard.chase_pace().get());
            let message =
                format_args!("`pace` ({pace}) is faster than `chase_pace` ({chase_pace})");
            self.problems.error(&path("pace"), message);
        }
    }

    pub fn place_crowds(
        &mut self,
        draft: &Draft,
        spawns: &mut Vec<PrisonerSpawn>,
    ) -> Vec<PlacedCrowd> {
        let mut placed = Vec::new();
        let mut placer = CrowdPlacer::new(draft.seed);
        for (index, crowd) in draft.crowds.iter().enumerate() {
            // Finding that a crowd does not fit can take a pass over the whole map.
            if self.problems.is_full() {
                break;
            }
            let (starts, goals) = self.draw_crowd(&mut placer, index, crowd);
            let config = BrainConfig {
                brain: crowd.brain.unwrap_or(draft.brain),
                hand: crowd.hand,
                memory: crowd.memory,
            };
            if !starts.is_empty() {
                placed.push(PlacedCrowd {
                    prisoners: spawns.len()..spawns.len() + starts.len(),
                    from: crowd.from.unwrap_or(self.terrain.size().area()),
                });
            }
            let mut goals = goals.into_iter();
            spawns.extend(starts.into_iter().map(|at| PrisonerSpawn {
                at,
                goal: goals.next(),
                config,
                waits: crowd.waits,
            }));
        }
        placed
    }

    /// The starts of a crowd, and their goals if it has any.
    fn draw_crowd(
        &mut self,
        placer: &mut CrowdPlacer,
        index: usize,
        crowd: &Crowd,
    ) -> (Vec<Tile>, Vec<Tile>) {
        let path = |field| [Field("crowds"), Item(index), Field(field)];
        let from = crowd.from.unwrap_or(self.terrain.size().area());
        let mut is_on_map = self.check_area(from, &path("from"));
        if let Some(to) = crowd.to {
            is_on_map &= self.check_area(to, &path("to"));
        }
        if !is_on_map {
            return Default::default();
        }

        let count = crowd.count as usize;
        let starts = placer.starts(&self.terrain, from, count, &mut self.occupied);
        let room = starts.len();
        if room < count {
            let message =
                format_args!("a crowd of {count} does not fit: `from` has {room} free floor tiles");
            self.problems.error(&path("count"), message);
        }
        let Some(to) = crowd.to else {
            self.require_exit("this crowd", "to", &path("to"));
            return (starts, Vec::new());
        };
        let goals = placer.goals(&self.terrain, to, room);
        if goals.len() < room {
            let message = "`to` has no floor tile for a goal";
            self.problems.error(&path("to"), message);
        }
        (starts, goals)
    }

    pub fn check_light(&mut self, index: usize, light: &Light) {
        let path = |field| [Field("lights"), Item(index), Field(field)];
        if light.path.is_empty() {
            let message = "a light's `path` needs at least one tile";
            self.problems.error(&path("path"), message);
        }
        for (nth, &stop) in light.path.iter().enumerate() {
            let path = [Field("lights"), Item(index), Field("path"), Item(nth)];
            self.check_on_map("the light's stop", stop, &path);
        }
        if light.radius() > Light::MAX_RADIUS {
            let message = format_args!("`radius` is at most {} tiles", Light::MAX_RADIUS);
            self.problems.error(&path("radius"), message);
        }
    }

    fn check_area(&mut self, area: Area, path: &[PathSegment]) -> bool {
        self.check_on_map("the corner", area.min, path)
            && self.check_on_map("the corner", area.max, path)
    }

    fn check_on_map(&mut self, what: &str, tile: Tile, path: &[PathSegment]) -> bool {
        let size = self.terrain.size();
        if size.contains(tile) {
            return true;
        }
        let last = size.area().max;
        let message =
            format_args!("{what} {tile} is off the map, which runs from (0, 0) to {last}");
        self.problems.error(path, message);
        false
    }

    fn check_walkable(&mut self, what: &str, tile: Tile, path: &[PathSegment]) -> bool {
        if !self.check_on_map(what, tile, path) {
            return false;
        }
        if !self.terrain[tile].is_wall_for_good() {
            return true;
        }
        let letter = self.terrain[tile].letter();
        let message = format_args!("{what} {tile} is on a wall (`{letter}`)");
        self.problems.error(path, message);
        false
    }

    fn place_unit(&mut self, what: &str, tile: Tile, path: &[PathSegment]) -> bool {
        if !self.check_walkable(what, tile, path) {
            return false;
        }
        let problem = if self.terrain[tile] == Terrain::ShutDoor {
            "is in a shut door"
        } else if self.occupied[tile] {
            "is on another unit"
        } else {
            self.occupied[tile] = true;
            return true;
        };
        let message = format_args!("{what} {tile} {problem}");
        self.problems.error(path, message);
        false
    }

    fn require_exit(&mut self, who: &str, field: &str, path: &[PathSegment]) {
        if !self.has_exit {
            let message = format_args!(
                "{who} has neither a goal nor an exit; give it `{field}`, or add an exit (`E`) to the map"
            );
            self.problems.error(path, message);
        }
    }
}
