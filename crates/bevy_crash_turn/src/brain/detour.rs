//! `Detour`: round each obstacle's bounding rectangle, in stages.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::give_way::Course;
use super::{Intent, Survey};
use crate::grid::{Area, Dir, Grid, Hand, Tile};

/// Each obstacle that lies across a stage of another takes two more places.
const MAX_STAGES: usize = 16;

/// The mind of a `Detour` agent.
#[derive(Clone, Debug, Default)]
pub struct Detour {
    /// The tiles to pass on the way to the target, last first, each with the rectangle it rounds.
    stages: ArrayVec<(Tile, Area), MAX_STAGES>,
    /// The rectangle that the agent has just come along. It slides past this one, as it does
    /// past the one it is rounding, and only starts again on it when that gets it nowhere.
    passed: Option<Area>,
    /// Whether it has looked along its current stage.
    looked: bool,
    /// If it has given up, the part of the map in which a change is worth another try.
    gave_up: Option<Area>,
    /// The revision of the map that it last saw.
    revision: u32,
}

impl Hash for Detour {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.stages, self.passed, self.looked, self.gave_up).hash(hasher);
    }
}

impl Detour {
    pub(super) fn intent(&mut self, at: Tile, target: Tile, survey: &Survey) -> Option<Intent> {
        let aim = self.aim(target);
        let matters = |&tile: &Tile| match self.gave_up {
            Some(area) => area.contains(tile),
            None => is_on_straight_walk(at, aim, tile) && survey.grid().is_wall(tile),
        };
        if survey
            .changes_since(self.revision)
            .is_none_or(|tiles| tiles.iter().any(matters))
        {
            self.looked = false;
        }
        self.revision = survey.revision();
        if !self.looked {
            return None;
        }
        if self.gave_up.is_some() {
            return Some(Intent::NoWay);
        }
        let dir = step_towards(survey.grid(), at, aim)?;
        Some(Intent::Go(Course::only(dir)))
    }

    pub(super) fn plan(&mut self, at: Tile, target: Tile, survey: &Survey) {
        let grid = survey.grid();
        self.looked = true;
        self.gave_up = None;
        self.revision = survey.revision();
        let before = self.clone();
        let mut seen = Area::between(at, target);
        for _ in 0..MAX_STAGES * 2 {
            // A stage that falls inside another obstacle cannot be stood on, so it is skipped.
            while let Some(&(tile, area)) = self.stages.last()
                && (tile == at || grid.is_wall(tile))
            {
                self.stages.pop();
                self.passed = Some(area);
            }
            let aim = self.aim(target);
            let Some(area) = self.obstacle_ahead(at, aim, survey) else {
                return;
            };
            seen = seen.including(aim).including(area.min).including(area.max);
            match corners(grid, area, at, aim) {
                Some([near, far]) if self.stages.remaining_capacity() >= 2 => {
                    self.stages.extend([(far, area), (near, area)])
                }
                _ => break,
            }
        }
        // A failed try leaves no trace, so trying again gives the same answer unless the walls differ.
        *self = Self {
            gave_up: Some(seen.grown(1)),
            ..before
        };
    }

    fn aim(&self, target: Tile) -> Tile {
        self.stages.last().map_or(target, |&(tile, _)| tile)
    }

    /// The rectangle of the first obstacle on the way to `aim` that calls for a detour now.
    fn obstacle_ahead(&self, at: Tile, aim: Tile, survey: &Survey) -> Option<Area> {
        let grid = survey.grid();
        let mut tile = at;
        while let Some(heading) = tile.heading(aim) {
            let next = step_towards(grid, tile, aim);
            if next != Some(heading) {
                let sides = [Hand::Right, Hand::Left].map(|hand| heading.turned(hand, 1));
                let wall = [heading, sides[0], sides[1]]
                    .map(|dir| tile.step(dir))
                    .into_iter()
                    .find(|&t| grid.is_wall(t))?;
                let area = survey.obstacle(wall)?;
                let is_known = self.passed == Some(area)
                    || self.stages.iter().any(|&(_, rounding)| rounding == area);
                if !is_known || (next.is_none() && tile == at) {
                    return Some(area);
                }
            }
            tile = tile.step(next?);
        }
        None
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        self.stages.iter().rev().map(|&(tile, _)| tile).collect()
    }

    pub(super) fn rectangle(&self) -> Option<Area> {
        self.stages.last().map(|&(_, area)| area)
    }
}

/// Whether an agent that keeps to its heading from `at` to `aim` treads on `tile`.
fn is_on_straight_walk(at: Tile, aim: Tile, tile: Tile) -> bool {
    let steps = at.steps_to(tile) as i32;
    let (dx, dy) = at.offset_to(aim);
    at.offset_to(tile) == (dx.clamp(-steps, steps), dy.clamp(-steps, steps))
}

/// The heading, or if that is blocked, the part of it that is not. The longer axis has first choice.
fn step_towards(grid: &Grid, at: Tile, aim: Tile) -> Option<Dir> {
    let (dx, dy) = at.offset_to(aim);
    let (across, down) = (Dir::from_signs(dx, 0), Dir::from_signs(0, dy));
    let parts = if dx.abs() >= dy.abs() {
        [across, down]
    } else {
        [down, across]
    };
    [at.heading(aim), parts[0], parts[1]]
        .into_iter()
        .flatten()
        .find(|&dir| grid.open(at).contains(dir))
}

/// The tiles just past the nearer side of `area`, at its near and far ends.
fn corners(grid: &Grid, area: Area, at: Tile, aim: Tile) -> Option<[Tile; 2]> {
    let (dx, dy) = at.offset_to(aim);
    // Travel down the map is travel across it with x and y exchanged.
    let flip = |tile: Tile| {
        if dx.abs() >= dy.abs() {
            tile
        } else {
            Tile::new(tile.y, tile.x)
        }
    };
    let (min, max, at, aim) = (flip(area.min), flip(area.max), flip(at), flip(aim));
    let ends = if aim.x >= at.x {
        [min.x, max.x]
    } else {
        [max.x, min.x]
    };
    let sides = [max.y + 1, min.y - 1]
        .into_iter()
        .filter(|&y| grid.size().contains(flip(Tile::new(min.x, y))));
    let side = sides.min_by_key(|y| y.abs_diff(at.y))?;
    Some(ends.map(|x| flip(Tile::new(x, side))))
}
