//! A way out of a tight spot for a few agents, found by trying their moves one at a time.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use crate::grid::{Dir, Grid, Tile};

/// A knot of more agents than this is left to pushing.
pub const MAX_AGENTS: usize = 4;
/// The search gives up after seeing this many positions.
const MAX_POSITIONS: usize = 300_000;

/// The place of each agent in the list of tiles.
type Position = [u8; MAX_AGENTS];

/// One of the agents in a tight spot.
#[derive(Clone, Copy)]
pub struct Member {
    pub at: Tile,
    /// The knot is undone if it gets here.
    pub way_out: Option<Tile>,
}

/// Single moves among at most 255 `tiles`, last first, that bring some member to its way out.
///
/// Every move can be taken back, so getting one agent out never makes it impossible for the rest.
pub fn search(grid: &Grid, tiles: &[Tile], members: &[Member]) -> Option<Vec<(usize, Dir)>> {
    let places: FxHashMap<Tile, u8> = tiles.iter().copied().zip(0..=u8::MAX).collect();
    let steps_from = |&tile: &Tile| {
        grid.open(tile)
            .iter()
            .filter_map(|dir| Some((dir, *places.get(&tile.step(dir))?)))
            .collect()
    };
    let steps: Vec<Vec<(Dir, u8)>> = tiles.iter().map(steps_from).collect();
    let mut start = [u8::MAX; MAX_AGENTS];
    let mut distances = Vec::new();
    for (nth, member) in members.iter().enumerate() {
        start[nth] = *places.get(&member.at)?;
        if let Some(way_out) = member.way_out {
            distances.push((nth, flood(&steps, *places.get(&way_out)?)));
        }
    }
    let remaining = |position: &Position| {
        distances
            .iter()
            .map(|(nth, to_go)| to_go[usize::from(position[*nth])])
            .min()
    };

    let mut came_by =
        FxHashMap::<Position, Option<(Position, u8, Dir)>>::from_iter([(start, None)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, start))]);
    while let Some(Reverse((_, moves, position))) = frontier.pop()
        && came_by.len() < MAX_POSITIONS
    {
        if remaining(&position)? == 0 {
            let back = std::iter::successors(came_by[&position], |(before, ..)| came_by[before]);
            return Some(back.map(|(_, nth, dir)| (nth.into(), dir)).collect());
        }
        for nth in 0..members.len() {
            for &(dir, place) in &steps[usize::from(position[nth])] {
                let mut next = position;
                next[nth] = place;
                if !position.contains(&place)
                    && let Entry::Vacant(entry) = came_by.entry(next)
                {
                    entry.insert(Some((position, nth as u8, dir)));
                    // Counting the rest double finds a longer answer far sooner.
                    frontier.push(Reverse((
                        moves + 1 + 2 * remaining(&next)?,
                        moves + 1,
                        next,
                    )));
                }
            }
        }
    }
    None
}

/// The steps from each place to `goal`.
fn flood(steps: &[Vec<(Dir, u8)>], goal: u8) -> Vec<u32> {
    const FAR: u32 = 1 << 16;
    let mut distances = vec![FAR; steps.len()];
    distances[usize::from(goal)] = 0;
    let mut frontier = VecDeque::from([usize::from(goal)]);
    while let Some(place) = frontier.pop_front() {
        for next in steps[place].iter().map(|&(_, next)| usize::from(next)) {
            if distances[next] == FAR {
                distances[next] = distances[place] + 1;
                frontier.push_back(next);
            }
        }
    }
    distances
}
