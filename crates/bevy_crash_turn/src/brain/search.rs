//! `Bfs`, `Dfs` and `AStar`: search the map once, and keep only the route.
//!
//! A route is kept until a wall is found on it, whatever else changes.

use std::hash::{Hash, Hasher};

use pathfinding::prelude::{astar, dfs};

use super::field::Field;
use super::give_way::Course;
use super::veteran::beeline;
use super::{Intent, PlanQuery, Survey};
use crate::grid::{Dir, Grid, Hand, Length, Tile};

/// A depth-first route can cover most of the map, so at first only this many steps are kept.
const STEPS_KEPT: usize = 2048;
/// Each time those run out, this many times as many are kept, so a long route takes few searches.
const KEPT_GROWTH: usize = 8;
/// An agent that was pushed off its route looks this far along it for a place to rejoin.
const REJOIN_STEPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    Bfs,
    Dfs,
    AStar,
}

/// The mind of an agent that searches.
#[derive(Clone, Debug, Hash)]
pub struct Search {
    method: Method,
    plan: Plan,
}

#[derive(Clone, Debug, Hash)]
enum Plan {
    Missing,
    Unreachable,
    SharedField,
    Route(Box<Route>),
}

#[derive(Clone, Debug)]
struct Route {
    /// The tile of the route that the agent is making for.
    next: Tile,
    /// The steps on from there, last first.
    steps: Box<[Dir]>,
    steps_left: u32,
    /// Searching again from here gives the same route, of which `steps_taken` have been loaded.
    origin: Tile,
    steps_taken: u32,
    /// The latest tile from which the route was in sight.
    lookout: Tile,
}

impl Hash for Route {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let steps = &self.steps[..self.steps_left as usize];
        (
            self.next,
            self.origin,
            self.steps_taken,
            self.lookout,
            steps,
        )
            .hash(hasher);
    }
}

impl Route {
    fn ahead(&self) -> impl Iterator<Item = Tile> {
        let later =
            self.steps[..self.steps_left as usize]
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
            self.steps_left -= steps as u32;
        }
    }

    fn course(&mut self, at: Tile, grid: &Grid) -> Option<Course> {
        if at == self.next {
            self.advance(1);
        } else {
            let is_in_sight = |tile: Tile| tile != at && beeline::is_clear(grid, at, tile);
            let near = self.ahead().take(REJOIN_STEPS).enumerate();
            match near.filter(|&(_, tile)| is_in_sight(tile)).last() {
                Some((steps, _)) => self.advance(steps),
                // In a crowd an agent is often pushed round a corner, and stepping back spares a search.
                None if is_in_sight(self.lookout) => {
                    return beeline::course(grid, at, self.lookout);
                }
                None => return None,
            }
        }
        self.lookout = at;
        beeline::course(grid, at, self.next)
    }
}

impl Search {
    pub(super) fn new(method: Method) -> Self {
        Self {
            method,
            plan: Plan::Missing,
        }
    }

    pub(super) fn shares_fields(&self) -> bool {
        self.method == Method::Bfs
    }

    #[inline]
    pub(super) fn intent(&mut self, at: Tile, target: Tile, survey: &Survey) -> Option<Intent> {
        match &mut self.plan {
            Plan::Missing => None,
            Plan::Unreachable => Intent::while_unreachable(at, target, survey),
            Plan::Route(route) => route.course(at, survey.grid()).map(Intent::Go),
            Plan::SharedField => {
                let dir = survey.field(target)?.downhill(survey.grid(), at)?;
                Some(Intent::Go(Course::only(dir)))
            }
        }
    }

    pub(super) fn plan(&mut self, at: Tile, target: Tile, survey: &Survey) -> PlanQuery {
        let grid = survey.grid();
        let search =
            |from| survey.search(from, target, || self.method.route(grid, from, target, None));
        let mut query = PlanQuery {
            from: at,
            to: target,
        };
        if self.shares_fields()
            && survey
                .field(target)
                .is_some_and(|field| field.downhill(grid, at).is_some())
        {
            self.plan = Plan::SharedField;
            return query;
        }
        let mut steps_kept = STEPS_KEPT;
        let mut steps_taken = 0;
        let mut tiles = None;
        if let Plan::Route(old) = &self.plan
            && old.next == at
        {
            steps_kept = old.steps.len() * KEPT_GROWTH;
            // If walls have changed, the search from the origin may no longer pass here.
            tiles =
                search(old.origin).filter(|tiles| tiles.get(old.steps_taken as usize) == Some(&at));
            if tiles.is_some() {
                query.from = old.origin;
                steps_taken = old.steps_taken;
            }
        }
        let Some(tiles) = tiles.or_else(|| search(at)) else {
            self.plan = Plan::Unreachable;
            return query;
        };
        let kept = tiles[steps_taken as usize..]
            .windows(2)
            .take(steps_kept)
            .rev();
        let steps: Box<[Dir]> = kept.filter_map(|pair| pair[0].heading(pair[1])).collect();
        let steps_left = steps.len() as u32;
        self.plan = Plan::Route(Box::new(Route {
            next: at,
            steps,
            steps_left,
            origin: query.from,
            steps_taken: steps_taken + steps_left,
            lookout: at,
        }));
        query
    }

    pub(super) fn waypoints(&self) -> Vec<Tile> {
        match &self.plan {
            Plan::Route(route) => route.ahead().collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn explored(&self, query: PlanQuery, grid: &Grid) -> Vec<Tile> {
        let mut explored = Vec::new();
        if !grid.is_wall(query.to) {
            self.method
                .route(grid, query.from, query.to, Some(&mut explored));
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
