//! The dark of a night level, and what lights it.

use super::far::FarView;
use crate::draw::palette;
use crate::grid::{Area, Layer, Tile};
use crate::level::Terrain;
use crate::sim::{Simulation, UnitView, lit_tiles, watched_tiles};

const DARK: f32 = 0.8;

/// A veil for `area`, one texel a tile: clear under searchlights, and thin in guards' sight and round units and exits.
pub fn darkness(sim: &Simulation, units: &[UnitView], area: Area) -> FarView {
    let (level, terrain) = (sim.level(), sim.terrain());
    let mut shade = Layer::filled(area.size(), DARK);
    let mut lighten = |tile: Tile, to: f32| {
        if area.contains(tile) {
            let texel = &mut shade[Tile::new(tile.x - area.min.x, tile.y - area.min.y)];
            *texel = texel.min(to);
        }
    };
    let exits = area.tiles().filter(|&tile| terrain[tile] == Terrain::Exit);
    for centre in units.iter().map(|view| view.unit.tile).chain(exits) {
        Area::of(centre)
            .grown(1)
            .tiles()
            .for_each(|tile| lighten(tile, if tile == centre { 0.2 } else { 0.6 }));
    }
    for (unit, guard) in units
        .iter()
        .filter_map(|view| Some((view.unit, view.guard?)))
    {
        watched_tiles(
            terrain,
            unit.tile,
            unit.facing,
            level.guards[guard.post].sight(),
        )
        .for_each(|tile| lighten(tile, 0.3));
    }
    level
        .lights
        .iter()
        .flat_map(|light| lit_tiles(terrain, light, sim.census().tick))
        .for_each(|tile| lighten(tile, 0.0));
    FarView {
        area,
        shrink: 0,
        texels: shade.map(|shade| palette::MIDNIGHT.faded(shade)),
    }
}
