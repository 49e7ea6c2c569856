//! The best attempt so far at getting each unit to each tile, in each situation, for each count of moves.
//!
//! New attempts are variations of these. Keeping one for every tile, and not only those nearest to
//! a win, is what finds the steps that look like no progress: a detour for a key, or a guard led away.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::Tile;
use crate::level::Dice;
use crate::sim::Order;

/// Past this many entries, those that are there can still improve, but none is added.
const MAX_ENTRIES: usize = 400_000;

/// One unit on one tile in one situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub situation: u64,
    pub unit: u32,
    pub tile: Tile,
}

/// A feature, and the state of the attempt when it showed.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub feature: Feature,
    pub moves: u32,
    pub steps_left: u32,
    pub tick: u32,
}

struct Entry {
    orders: Arc<[Order]>,
    steps_left: u32,
    tick: u32,
    picks: u32,
}

impl Entry {
    /// Less goes first. What is twice as near to a win is picked about four times as often, and what
    /// is twice as long, in ticks and orders, about half as often.
    fn priority(&self, picks: u32, most_steps_left: u32) -> u128 {
        let distance = self.steps_left + 1 + most_steps_left / 16;
        let length = self.tick + 20 * self.orders.len() as u32 + 40;
        u128::from(distance).pow(2) * u128::from(picks + 2) * u128::from(length)
    }
}

/// The entries of one situation and one count of moves.
struct Group {
    entries: Vec<Entry>,
    /// The index of the entry that is nearest to a win.
    best: usize,
    picks: u32,
}

#[derive(Default)]
pub struct Archive {
    most_steps_left: u32,
    /// By count of moves.
    groups: Vec<Vec<Group>>,
    /// By count of moves and situation.
    group_indices: FxHashMap<(u32, u64), usize>,
    /// By count of moves and feature: the group's index, and the entry's in it.
    entry_indices: FxHashMap<(u32, Feature), (usize, usize)>,
}

impl Archive {
    /// Keeps the attempt that gave `orders` wherever one of its `sightings` is the best so far.
    pub fn record(&mut self, orders: &Arc<[Order]>, sightings: &[Sighting]) {
        for sighting in sightings {
            if self.is_improved_by(sighting) {
                self.insert(orders, sighting);
            }
        }
    }

    fn is_improved_by(&self, sighting: &Sighting) -> bool {
        (0..=sighting.moves).rev().all(|moves| {
            let Some(&(group, entry)) = self.entry_indices.get(&(moves, sighting.feature)) else {
                return true;
            };
            let entry = &self.groups[moves as usize][group].entries[entry];
            if moves == sighting.moves {
                (sighting.steps_left, sighting.tick) < (entry.steps_left, entry.tick)
            } else {
                sighting.steps_left < entry.steps_left
            }
        })
    }

    fn insert(&mut self, orders: &Arc<[Order]>, sighting: &Sighting) {
        let Sighting { feature, moves, .. } = *sighting;
        self.most_steps_left = self.most_steps_left.max(sighting.steps_left);
        let known = self.entry_indices.get(&(moves, feature)).copied();
        if known.is_none() && self.entry_indices.len() >= MAX_ENTRIES {
            return;
        }
        if self.groups.len() <= moves as usize {
            self.groups.resize_with(moves as usize + 1, Vec::new);
        }
        let groups = &mut self.groups[moves as usize];
        let group_index = *self
            .group_indices
            .entry((moves, feature.situation))
            .or_insert_with(|| {
                groups.push(Group {
                    entries: Vec::new(),
                    best: 0,
                    picks: 0,
                });
                groups.len() - 1
            });
        let group = &mut groups[group_index];
        let best = group.entries.get(group.best);
        let is_best = best.is_none_or(|best| sighting.steps_left < best.steps_left);

        let mut entry = Entry {
            orders: orders.clone(),
            steps_left: sighting.steps_left,
            tick: sighting.tick,
            picks: 0,
        };
        let index = known.map_or(group.entries.len(), |(_, index)| index);
        if let Some(old) = group.entries.get_mut(index) {
            entry.picks = old.picks / 2;
            *old = entry;
        } else {
            group.entries.push(entry);
            self.entry_indices
                .insert((moves, feature), (group_index, index));
        }
        if is_best {
            group.best = index;
            group.picks /= 2;
        }
    }

    /// An attempt to vary, with the tick on which it showed its feature. It has at most `max_moves` then.
    pub fn pick(&mut self, max_moves: u32, dice: &mut Dice) -> Option<(Arc<[Order]>, u32)> {
        const GROUPS_COMPARED: usize = 12;
        let farthest = self.most_steps_left;
        let counts = self.groups.len().min(max_moves as usize + 1);
        let mut candidates = Vec::new();
        for _ in 0..GROUPS_COMPARED {
            let moves = dice.below(counts);
            let groups = self.groups.get(moves)?;
            if !groups.is_empty() {
                candidates.push((moves, dice.below(groups.len())));
            }
        }
        let (moves, index) = candidates.into_iter().min_by_key(|&(moves, index)| {
            let group = &self.groups[moves][index];
            let priority = group.entries[group.best].priority(group.picks, farthest);
            priority * (moves as u128 + 2)
        })?;

        let group = &mut self.groups[moves][index];
        let entries = &group.entries;
        let (strategy, count) = (dice.below(10), entries.len());
        let mut sample = |size| (0..size).map(|_| dice.below(count)).collect::<Vec<_>>();
        let index = match strategy {
            0..3 => group.best,
            3..8 => sample(8)
                .into_iter()
                .min_by_key(|&index| entries[index].priority(entries[index].picks, farthest))?,
            _ => sample(3)
                .into_iter()
                .min_by_key(|&index| entries[index].picks)?,
        };
        group.picks += 1;
        let entry = &mut group.entries[index];
        entry.picks += 1;
        Some((entry.orders.clone(), entry.tick))
    }
}
