//! What guards and searchlights can see.

use crate::grid::{Area, Dir, Layer, Tile};
use crate::level::{Light, Terrain};

/// The tiles within `radius` of `centre` that are on the map.
fn disc(terrain: &Layer<Terrain>, centre: Tile, radius: u32) -> impl Iterator<Item = Tile> + use<> {
    let square = Area::of(centre)
        .grown(radius as i16)
        .overlap(terrain.size().area());
    // The extra half tile rounds off the four lone tiles that an exact circle has.
    square
        .into_iter()
        .flat_map(Area::tiles)
        .filter(move |&tile| centre.crow_squared(tile) <= radius * (radius + 1))
}

/// The tiles in a guard's quarter circle, whether or not a wall is in the way.
pub(super) fn cone(
    terrain: &Layer<Terrain>,
    eye: Tile,
    facing: Dir,
    range: u32,
) -> impl Iterator<Item = Tile> + use<> {
    let (fx, fy) = facing.delta();
    let (fx, fy) = (i32::from(fx), i32::from(fy));
    disc(terrain, eye, range).filter(move |&tile| {
        let (dx, dy) = eye.offset_to(tile);
        tile != eye && dx * fx + dy * fy >= (dx * fy - dy * fx).abs()
    })
}

/// Whether nothing opaque lies on the line between two tiles, or closes it diagonally.
pub(super) fn is_in_view(terrain: &Layer<Terrain>, eye: Tile, tile: Tile) -> bool {
    let opaque = |x, y| terrain[Tile::new(x, y)].is_opaque();
    let line = || eye.line_to(tile);
    line()
        .zip(line().skip(1))
        .all(|(from, to)| !(opaque(to.x, to.y) || (opaque(from.x, to.y) && opaque(to.x, from.y))))
}

/// The tiles that a guard on `eye` can see.
pub fn watched_tiles(
    terrain: &Layer<Terrain>,
    eye: Tile,
    facing: Dir,
    range: u32,
) -> impl Iterator<Item = Tile> {
    cone(terrain, eye, facing, range).filter(move |&tile| is_in_view(terrain, eye, tile))
}

/// The tiles that `light` shines on, from above, at `tick`.
pub fn lit_tiles(
    terrain: &Layer<Terrain>,
    light: &Light,
    tick: u32,
) -> impl Iterator<Item = Tile> + use<> {
    disc(terrain, light.spot(tick), light.radius())
}
