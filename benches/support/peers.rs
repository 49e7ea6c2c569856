//! The planners that `Veteran` is measured against. Each gives the length of its route for every trip.

use braincell::grid::{Grid, Length, Tile};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

/// Jump point search from `grid_pathfinding`, on its faster setting. It cuts corners, so its
/// routes can be shorter than the optimum under `Strict`.
pub fn jps(grid: &Grid, trips: &[(Tile, Tile)]) -> Vec<Option<f64>> {
    let size = grid.size();
    let mut peer = PathingGrid::new(size.width.into(), size.height.into(), false);
    peer.improved_pruning = false;
    for wall in size.area().tiles().filter(|&tile| grid.is_wall(tile)) {
        peer.grid.set(wall.x.into(), wall.y.into(), true);
    }
    peer.initialize();
    peer.generate_components();
    let point = |tile: Tile| Point::new(tile.x.into(), tile.y.into());
    let length = |bends: Vec<Point>| {
        Length::along(
            &bends
                .iter()
                .map(|bend| Tile::new(bend.x as i16, bend.y as i16))
                .collect::<Vec<_>>(),
        )
        .tiles()
    };
    trips
        .iter()
        .map(|&(start, goal)| {
            peer.get_waypoints_single_goal(point(start), point(goal), false)
                .map(length)
        })
        .collect()
}

/// A* from `pathfinding`, given the same table of open directions as the brains.
pub fn a_star(grid: &Grid, trips: &[(Tile, Tile)]) -> Vec<Option<f64>> {
    let steps = |&tile: &Tile| {
        grid.open(tile)
            .iter()
            .map(move |dir| (tile.step(dir), Length::of_step(dir).millionths()))
    };
    let route = |&(start, goal): &(Tile, Tile)| {
        pathfinding::prelude::astar(
            &start,
            steps,
            |tile| tile.length_to(goal).millionths(),
            |&tile| tile == goal,
        )
    };
    trips
        .iter()
        .map(|trip| route(trip).map(|(tiles, _)| Length::along(&tiles).tiles()))
        .collect()
}
