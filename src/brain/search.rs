//! `Bfs`, `Dfs` and `AStar`: search the map once, and keep only the route.

use pathfinding::prelude::{astar, dfs};

use super::field::Field;
use super::give_way::Course;
use super::veteran::beeline;
use super::{Survey, Thought, Wish};
use crate::grid::{Dir, Grid, Hand, Length, Tile};

/// A depth-first route can cover most of the map, so only this many steps are kept at a time.
const STEPS_KEPT: usize = 2048;
/// A unit that was pushed off its route looks this far along it for a place to rejoin.
const REJOIN_STEPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Bfs,
    Dfs,
    AStar,
}

/// The mind of a unit that searches.
#[derive(Clone, Debug)]
pub struct Search {
    method: Method,
    /// The revision of the map that the plan is for.
    revision: u32,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum Plan {
    Missing,
    Unreachable,
    SharedField,
    Route(Box<Route>),
}

#[derive(Clone, Debug)]
struct Route {
    /// The tile of the route that the unit is making for.
    next: Tile,
    /// The steps on from there, last first.
    steps: Box<[Dir]>,
    steps_left: u16,
    /// Searching again from here gives the same route, of which `steps_taken` have been loaded.
    origin: Tile,
    steps_taken: u32,
    /// The latest tile from which the route was in sight.
    lookout: Tile,
}

impl Route {
    fn ahead(&self) -> impl Iterator<Item = Tile> {
        let later =
            self.steps[..self.steps_left.into()]
                .iter()
                .rev()
                .scan(self.next, |tile, &dir| {
                    *tile = tile.step(dir);
                    Some(*tile)
                });
        std::iter::once(self.next).chain(later)
    }

    fn advance(&mut self, steps: usize) {
        let next = self.ahead().nth(steps);
        if let Some(next) = next {
            self.next = next;
            self.steps_left -= steps as u16;
        }
    }

    fn course(&mut self, at: Tile, grid: &Grid) -> Option<Course> {
        if at == self.next {
            self.advance(1);
        } else {
            let in_sight =
                |&(_, tile): &(usize, Tile)| tile != at && beeline::is_clear(grid, at, tile);
            let Some((steps, _)) = self
                .ahead()
                .take(REJOIN_STEPS)
                .enumerate()
                .filter(in_sight)
                .last()
            else {
                // In a crowd a unit is often pushed round a corner, and stepping back spares a whole search.
                return in_sight(&(0, self.lookout))
                    .then(|| beeline::course(grid, at, self.lookout))?;
            };
            self.advance(steps);
        }
        self.lookout = at;
        beeline::course(grid, at, self.next)
    }
}

impl Search {
    pub(super) fn new(method: Method) -> Self {
        Self {
            method,
            revision: 0,
            plan: Plan::Missing,
        }
    }

    pub(super) fn shares_fields(&self) -> bool {
        self.method == Method::Bfs
    }

    #[inline]
    pub(super) fn wish(&mut self, at: Tile, target: Tile, survey: &Survey) -> Option<Wish> {
        if self.revision != survey.revision() {
            self.plan = Plan::Missing;
        }
        match &mut self.plan {
            Plan::Missing => None,
            Plan::Unreachable => Some(Wish::NoWay),
            Plan::Route(route) => route.course(at, survey.grid()).map(Wish::Go),
            Plan::SharedField => {
                let step = survey.field(target)?.downhill(survey.grid(), at);
                Some(step.map_or(Wish::NoWay, |dir| {
                    Wish::Go(Course {
                        dir,
                        lean: Hand::Right,
                    })
                }))
            }
        }
    }

    pub(super) fn think(&mut self, at: Tile, target: Tile, survey: &Survey) -> Thought {
        let (origin, steps_taken) = match &self.plan {
            Plan::Route(route) if route.next == at => (route.origin, route.steps_taken),
            _ => (at, 0),
        };
        self.revision = survey.revision();
        self.plan = if self.shares_fields() && survey.field(target).is_some() {
            Plan::SharedField
        } else if let Some(tiles) = survey.search(origin, target, || {
            self.method.route(survey.grid(), origin, target, None)
        }) {
            let kept = tiles[steps_taken as usize..]
                .windows(2)
                .take(STEPS_KEPT)
                .rev();
            let steps: Box<[Dir]> = kept.filter_map(|pair| pair[0].heading(pair[1])).collect();
            let count = steps.len();
            Plan::Route(Box::new(Route {
                next: at,
                steps,
                steps_left: count as u16,
                origin,
                steps_taken: steps_taken + count as u32,
                lookout: at,
            }))
        } else {
            Plan::Unreachable
        };
        Thought {
            from: origin,
            to: target,
        }
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        match &self.plan {
            Plan::Route(route) => route.ahead().collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn explored(&self, thought: Thought, grid: &Grid) -> Vec<Tile> {
        let mut explored = Vec::new();
        if !grid.is_wall(thought.to) {
            self.method
                .route(grid, thought.from, thought.to, Some(&mut explored));
        }
        explored
    }
}

impl Method {
    /// Every tile of the route, both ends included.
    fn route(
        self,
        grid: &Grid,
        from: Tile,
        to: Tile,
        mut explored: Option<&mut Vec<Tile>>,
    ) -> Option<Vec<Tile>> {
        if self == Self::Bfs {
            let field = Field::flood(grid, to, Some(from));
            if let Some(explored) = explored {
                explored.extend(field.reached());
            }
            let descend = |&tile: &Tile| field.downhill(grid, tile).map(|dir| tile.step(dir));
            let route: Vec<_> = std::iter::successors(Some(from), descend).collect();
            return (route.last() == Some(&to)).then_some(route);
        }
        let mut steps_from = |tile: Tile| {
            if let Some(explored) = &mut explored {
                explored.push(tile);
            }
            let open = grid.open(tile);
            tile.heading(to)
                .unwrap_or(Dir::N)
                .fan(Hand::Right)
                .filter(move |&dir| open.contains(dir))
        };
        if self == Self::Dfs {
            return dfs(
                from,
                |&tile| steps_from(tile).map(move |dir| tile.step(dir)),
                |&tile| tile == to,
            );
        }
        let priced = |&tile: &Tile| {
            steps_from(tile).map(move |dir| (tile.step(dir), Length::of_step(dir).millionths()))
        };
        astar(
            &from,
            priced,
            |tile| tile.length_to(to).millionths(),
            |&tile| tile == to,
        )
        .map(|(route, _)| route)
    }
}

/// Every tile of a route of least distance, both ends included; none if there is no route.
pub fn shortest_route(survey: &Survey, from: Tile, to: Tile) -> Option<Vec<Tile>> {
    survey.search(from, to, || {
        Method::AStar.route(survey.grid(), from, to, None)
    })
}
