//! PIBT (Okumura and others, 2019) under this game's rules: eight directions, and a unit leaves when it arrives.
//!
//! It has a lazy table of distances for each unit, the swap for corridors (Okumura, 2023), and the
//! tie-break by hindrance (Okumura and Nagai, 2025).

use std::collections::VecDeque;

use braincell::grid::{Grid, Layer, Tile};
use braincell::level::Dice;

/// A floor tile's number.
type Vertex = usize;
type UnitIndex = usize;

/// A flood from the goal that goes only as far as it is asked about.
struct Distances {
    /// One more than the steps; zero is "not reached yet".
    ranks: Vec<u16>,
    frontier: VecDeque<u32>,
}

impl Distances {
    fn new(goal: Vertex, vertices: usize) -> Self {
        let mut ranks = vec![0; vertices];
        ranks[goal] = 1;
        Self {
            ranks,
            frontier: VecDeque::from([goal as u32]),
        }
    }

    fn rank(&mut self, vertex: Vertex, neighbours: &[Vec<Vertex>]) -> u16 {
        while self.ranks[vertex] == 0 {
            let Some(from) = self.frontier.pop_front() else {
                return u16::MAX;
            };
            for &next in &neighbours[from as usize] {
                if self.ranks[next] == 0 {
                    self.ranks[next] = self.ranks[from as usize] + 1;
                    self.frontier.push_back(next as u32);
                }
            }
        }
        self.ranks[vertex]
    }
}

struct Unit {
    at: Vertex,
    next: Option<Vertex>,
    goal: Vertex,
    distances: Distances,
    /// Whoever has been on its way longest goes first, and then whoever had further to go.
    priority: (std::cmp::Reverse<u32>, u16),
}

pub struct Pibt {
    neighbours: Vec<Vec<Vertex>>,
    units: Vec<Unit>,
    present: Vec<UnitIndex>,
    now: Vec<Option<UnitIndex>>,
    next: Vec<Option<UnitIndex>>,
    dice: Dice,
    /// Whether a unit that arrives gets a random new goal.
    is_endless: bool,
    pub tick: u32,
    /// The tick of each arrival.
    pub arrivals: Vec<u32>,
}

impl Pibt {
    pub fn new(grid: &Grid, trips: &[(Tile, Tile)], is_endless: bool) -> Self {
        let tiles: Vec<_> = grid.walls().find(|wall| !wall).collect();
        let mut numbers = Layer::filled(grid.size(), 0);
        for (vertex, &tile) in tiles.iter().enumerate() {
            numbers[tile] = vertex;
        }
        let around = |&tile: &Tile| {
            grid.open(tile)
                .iter()
                .map(|dir| numbers[tile.step(dir)])
                .collect()
        };
        let mut pibt = Self {
            neighbours: tiles.iter().map(around).collect(),
            units: Vec::new(),
            present: (0..trips.len()).collect(),
            now: vec![None; tiles.len()],
            next: vec![None; tiles.len()],
            dice: Dice::new(1),
            is_endless,
            tick: 0,
            arrivals: Vec::new(),
        };
        for &(start, goal) in trips {
            pibt.now[numbers[start]] = Some(pibt.units.len());
            pibt.units.push(pibt.set_off(numbers[start], numbers[goal]));
        }
        pibt
    }

    fn set_off(&self, at: Vertex, goal: Vertex) -> Unit {
        let mut distances = Distances::new(goal, self.neighbours.len());
        let priority = (
            std::cmp::Reverse(self.tick),
            distances.rank(at, &self.neighbours),
        );
        Unit {
            at,
            next: None,
            goal,
            distances,
            priority,
        }
    }

    pub fn run_until(&mut self, last: u32) {
        while self.tick < last && !self.present.is_empty() {
            self.tick += 1;
            let mut order = std::mem::take(&mut self.present);
            order.sort_by_key(|&unit| std::cmp::Reverse(self.units[unit].priority));
            for &unit in &order {
                if self.units[unit].next.is_none() {
                    self.choose(unit);
                }
            }
            for &unit in &order {
                self.now[self.units[unit].at] = None;
            }
            for unit in order {
                self.take_step(unit);
            }
        }
    }

    fn take_step(&mut self, unit: UnitIndex) {
        let at = self.units[unit].next.take().expect("everyone has chosen");
        self.next[at] = None;
        self.units[unit].at = at;
        if at == self.units[unit].goal {
            self.arrivals.push(self.tick);
            if !self.is_endless {
                self.units[unit].distances = Distances::new(0, 1);
                return;
            }
            while self.units[unit].goal == at || self.units[unit].priority.1 == u16::MAX {
                let goal = self.dice.below(self.neighbours.len());
                self.units[unit] = self.set_off(at, goal);
            }
        }
        self.now[at] = Some(unit);
        self.present.push(unit);
    }

    fn rank(&mut self, unit: UnitIndex, vertex: Vertex) -> u16 {
        self.units[unit].distances.rank(vertex, &self.neighbours)
    }

    fn reserve(&mut self, unit: UnitIndex, vertex: Vertex) {
        self.next[vertex] = Some(unit);
        self.units[unit].next = Some(vertex);
    }

    /// Reserves the unit's next tile. Returns whether it found one without being forced to stay.
    fn choose(&mut self, unit: UnitIndex) -> bool {
        let at = self.units[unit].at;
        let mut options = Vec::with_capacity(9);
        for place in 0..=self.neighbours[at].len() {
            let vertex = self.neighbours[at].get(place).copied().unwrap_or(at);
            options.push((
                self.rank(unit, vertex),
                self.hindrance(at, vertex),
                self.dice.below(1 << 16),
                vertex,
            ));
        }
        options.sort_unstable();
        let partner = self.swap_partner(unit, options[0].3);
        if partner.is_some() {
            options.reverse();
        }
        for (place, &(.., vertex)) in options.iter().enumerate() {
            let other = self.now[vertex].filter(|&other| other != unit);
            if self.next[vertex].is_some()
                || other.is_some_and(|other| self.units[other].next == Some(at))
            {
                continue;
            }
            self.reserve(unit, vertex);
            if other.is_some_and(|other| self.units[other].next.is_none() && !self.choose(other)) {
                continue;
            }
            if let Some(partner) = partner
                && place == 0
                && self.units[partner].next.is_none()
                && self.next[at].is_none()
            {
                self.reserve(partner, at);
            }
            return true;
        }
        self.reserve(unit, at);
        false
    }

    /// How many of the units next to `at` would find `vertex` on their way.
    fn hindrance(&mut self, at: Vertex, vertex: Vertex) -> u8 {
        let mut count = 0;
        for place in 0..self.neighbours[at].len() {
            let beside = self.neighbours[at][place];
            if let Some(other) = self.now[beside]
                && beside != vertex
            {
                count += u8::from(self.rank(other, vertex) < self.rank(other, beside));
            }
        }
        count
    }

    /// The unit that this one must back out of a corridor with, to change places.
    fn swap_partner(&mut self, unit: UnitIndex, best: Vertex) -> Option<UnitIndex> {
        let at = self.units[unit].at;
        if best == at {
            return None;
        }
        if let Some(other) = self.now[best]
            && self.units[other].next.is_none()
            && self.must_swap([unit, other], at, best)
            && self.has_room_behind(best, at)
        {
            return Some(other);
        }
        for place in 0..self.neighbours[at].len() {
            let behind = self.neighbours[at][place];
            if let Some(other) = self.now[behind]
                && behind != best
                && self.must_swap([other, unit], at, best)
                && self.has_room_behind(best, at)
            {
                return Some(other);
            }
        }
        None
    }

    /// The ways on for someone who has stepped from `from` to `to`.
    fn ways_on(&self, from: Vertex, to: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours[to]
            .iter()
            .copied()
            .filter(move |&next| next != from)
    }

    /// Whether pushing would only drive the other down a corridor that it must come back along.
    fn must_swap(
        &mut self,
        [pusher, pushed]: [UnitIndex; 2],
        mut from: Vertex,
        mut to: Vertex,
    ) -> bool {
        while self.rank(pusher, to) < self.rank(pusher, from) {
            let mut ways = self.ways_on(from, to);
            match (ways.next(), ways.next()) {
                (Some(_), Some(_)) => return false,
                (Some(next), None) => (from, to) = (to, next),
                _ => break,
            }
        }
        let pusher_goes_on =
            self.rank(pusher, from) == 1 || self.rank(pusher, to) < self.rank(pusher, from);
        pusher_goes_on && self.rank(pushed, from) < self.rank(pushed, to)
    }

    fn has_room_behind(&self, start: Vertex, mut to: Vertex) -> bool {
        let mut from = start;
        while to != start {
            let mut ways = self.ways_on(from, to);
            match (ways.next(), ways.next()) {
                (Some(_), Some(_)) => return true,
                (Some(next), None) => (from, to) = (to, next),
                _ => break,
            }
        }
        false
    }
}
