//! Warnings about what cannot be reached.

use rustc_hash::FxHashMap;

use super::problem::PathSegment::{Field, Item, Letter};
use super::problem::Problems;
use super::{Draft, Level, Problem, Severity, Terrain};
use crate::grid::{Dir, Exits, Grid, Layer, Regions, Tile};

impl Level {
    /// What looks like a mistake in the `draft` that this level was built from, though it runs.
    pub fn warnings(&self, draft: &Draft) -> Vec<Problem> {
        let mut problems = Problems::default();
        let opened = self.opened_grid();
        let rooms = Regions::of_floor(&opened);
        self.warn_of_goals(draft, &rooms, &mut problems);
        self.warn_of_keys(&opened, &mut problems);
        if self.has_crate_spots && self.crates == Some(0) {
            let message = "the map has crate spots (`+`), but there are no crates to put on them";
            problems.add(Severity::Warning, &[Field("crates")], message);
        }
        for (place, guard) in self.guards.iter().enumerate() {
            for (nth, stop) in guard
                .beat
                .iter()
                .enumerate()
                .filter(|&(_, &stop)| !rooms.joins(guard.at, stop))
            {
                let path = [Field("guards"), Item(place), Field("beat"), Item(nth)];
                problems.add(
                    Severity::Warning,
                    &path,
                    format_args!("the guard at {} cannot reach {stop}", guard.at),
                );
            }
        }
        problems.into_vec()
    }

    fn warn_of_goals(&self, draft: &Draft, rooms: &Regions, problems: &mut Problems) {
        let mut has_exit = vec![false; rooms.count()];
        for room in self.exits().filter_map(|exit| rooms.group(exit)) {
            has_exit[room] = true;
        }
        let exits: Exits = self.exits().collect();
        let has_one_room = has_exit.iter().filter(|&&has| has).count() == 1;
        // What the prisoner with this number cannot reach, in words.
        let out_of_reach = |id: usize| {
            let prisoner = self.prisoners[id];
            if let Some(goal) = prisoner.goal {
                return (!rooms.joins(prisoner.at, goal)).then(|| format!("the goal {goal}"));
            }
            if !rooms.group(prisoner.at).is_some_and(|room| has_exit[room]) {
                return Some("every exit".to_owned());
            }
            let brain = prisoner.config.brain;
            if brain.gives_way() || has_one_room {
                return None;
            }
            let exit = exits.nearest(prisoner.at)?;
            (!rooms.joins(prisoner.at, exit))
                .then(|| format!("the nearest exit {exit}, which {brain} makes for,"))
        };
        let in_crowds: usize = draft.crowds.iter().map(|crowd| crowd.count as usize).sum();
        let mut first = self.prisoners.len() - in_crowds;
        let on_map = first - draft.prisoners.len();
        for id in 0..first {
            let Some(aim) = out_of_reach(id) else {
                continue;
            };
            let at = self.prisoners[id].at;
            let path = match id.checked_sub(on_map) {
                Some(place) => [Field("prisoners"), Item(place), Field("goal")],
                None => [Field("map"), Item(at.y as usize), Letter(at.x as usize)],
            };

            problems.add(
                Severity::Warning,
                &path,
                format_args!("{aim} is out of reach of the prisoner at {at}"),
            );
        }
        for (place, crowd) in draft.crowds.iter().enumerate() {
            let ids = first..first + crowd.count as usize;
            first = ids.end;
            let cut_off = ids.filter_map(out_of_reach).count();
            if cut_off > 0 {
                let message = format_args!("the goal is out of reach for {cut_off} of this crowd");
                problems.add(Severity::Warning, &[Field("crowds"), Item(place)], message);
            }
        }
    }

    /// Floods from the prisoners, opening each door when the flood gets to its key or a plate.
    fn warn_of_keys(&self, opened: &Grid, problems: &mut Problems) {
        if self.doors.is_empty() {
            return;
        }
        let mut opens = FxHashMap::<Tile, Vec<Tile>>::default();
        for door in &self.doors {
            door.key
                .iter()
                .chain(&door.plates)
                .for_each(|&opener| opens.entry(opener).or_default().push(door.at));
        }
        let mut shut = self.terrain.map(|terrain| terrain == Terrain::ShutDoor);
        let mut reached = Layer::filled(self.size(), false);
        let mut frontier: Vec<_> = self.prisoners.iter().map(|prisoner| prisoner.at).collect();
        while let Some(tile) = frontier.pop() {
            if opened.is_wall(tile) || shut[tile] || std::mem::replace(&mut reached[tile], true) {
                continue;
            }
            frontier.extend(Dir::STRAIGHT.map(|dir| tile.step(dir)));
            for &door in opens.get(&tile).into_iter().flatten() {
                shut[door] = false;
                if Dir::STRAIGHT
                    .iter()
                    .any(|&dir| reached.get(door.step(dir)) == Some(true))
                {
                    frontier.push(door);
                }
            }
        }
        for (place, door) in self.doors.iter().enumerate() {
            if let Some(key) = door.key
                && shut[door.at]
            {
                let message = format_args!(
                    "no prisoner can get to the key at {key}: it is behind its own door, or walled off"
                );
                problems.add(
                    Severity::Warning,
                    &[Field("doors"), Item(place), Field("key")],
                    message,
                );
            }
        }
    }
}
