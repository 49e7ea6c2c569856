//! Makes maps from a seed. All the floor of each is connected, so every goal can be reached.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::rows::write_map;
use super::{Crowd, Dice, Draft, Format, MAX_UNITS, Terrain};
use crate::brain::Brain;
use crate::grid::{Area, Corners, Dir, Grid, Layer, Regions, Size, Tile};

/// No kind of map has room for its features in fewer tiles a side.
pub const MIN_SIDE: u16 = 8;

/// A kind of map.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    /// Cell blocks, corridors and yards inside a wall with gates, which everyone makes for.
    Prison,
    /// Passages two tiles wide, with a few loops.
    Maze,
    /// Rounded caverns.
    Cave,
    /// Open ground with free-standing blocks.
    Yard,
}

/// Why a level cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Impossible {
    #[error("cannot make a map of {0}: each side must be from {MIN_SIDE} to {max} tiles", max = Size::MAX_SIDE)]
    Size(Size),
    #[error("{0} units are over the limit of 2,000,000")]
    Units(u64),
    #[error("{units} units do not fit on this map, which has {floor} floor tiles; make it larger")]
    Full { units: u64, floor: usize },
}

/// Makes a level with one crowd of `units`.
pub fn generate(kind: Kind, size: Size, units: u64, seed: u64) -> Result<Draft, Impossible> {
    if ![size.width, size.height]
        .iter()
        .all(|side| (MIN_SIDE..=Size::MAX_SIDE).contains(side))
    {
        return Err(Impossible::Size(size));
    }
    if units > MAX_UNITS as u64 {
        return Err(Impossible::Units(units));
    }
    let mut builder = MapBuilder {
        map: Layer::filled(size, Terrain::Wall),
        inside: size.area().grown(-1),
        dice: Dice::new(seed),
    };
    match kind {
        Kind::Prison => builder.prison(),
        Kind::Maze => builder.maze(),
        Kind::Cave => builder.cave(),
        Kind::Yard => builder.yard(),
    }
    builder.keep_largest_room();
    let floor = builder
        .map
        .cells()
        .iter()
        .filter(|terrain| terrain.is_ground())
        .count();
    if units > floor as u64 {
        return Err(Impossible::Full { units, floor });
    }
    Ok(Draft {
        version: Some(Draft::VERSION),
        name: format!("A {kind}, {size}"),
        map: write_map(&builder.map),
        brain: Brain::Veteran,
        seed,
        crowds: vec![Crowd {
            count: units,
            from: Some(builder.inside),
            to: (kind != Kind::Prison).then_some(builder.inside),
            ..Crowd::default()
        }],
        ..Draft::default()
    })
}

struct MapBuilder {
    map: Layer<Terrain>,
    /// Everything but the outer wall.
    inside: Area,
    dice: Dice,
}

fn block(x: i16, y: i16, width: i16, height: i16) -> Area {
    Area::between(Tile::new(x, y), Tile::new(x + width - 1, y + height - 1))
}

impl MapBuilder {
    fn fill(&mut self, area: Area, terrain: Terrain) {
        let Some(area) = area.overlap(self.inside) else {
            return;
        };
        for tile in area.tiles() {
            self.map[tile] = terrain;
        }
    }

    fn random_between(&mut self, least: i16, most: i16) -> i16 {
        least + self.dice.below((most - least + 1) as usize) as i16
    }

    fn yard(&mut self) {
        const PLOT: i16 = 12;
        self.fill(self.inside, Terrain::Yard);
        for plot in self.plots(PLOT, PLOT, 2) {
            let (width, height) = (self.random_between(1, 7), self.random_between(1, 7));
            let (x, y) = (
                self.random_between(0, PLOT - 2 - width),
                self.random_between(0, PLOT - 2 - height),
            );
            let terrain = if self.dice.below(4) == 0 {
                Terrain::Grass
            } else {
                Terrain::Wall
            };
            self.fill(block(plot.x + x, plot.y + y, width, height), terrain);
        }
    }

    /// The top left tiles of as many whole plots as fit within `margin`, centred on the map.
    fn plots(&self, width: i16, height: i16, margin: i16) -> Vec<Tile> {
        let starts = |side: u16, plot: i16| {
            let count = (side as i16 - 2 * margin) / plot;
            (0..count).map(move |nth| (side as i16 - count * plot) / 2 + nth * plot)
        };
        let size = self.map.size();
        starts(size.height, height)
            .flat_map(|y| starts(size.width, width).map(move |x| Tile::new(x, y)))
            .collect()
    }

    fn prison(&mut self) {
        let size = self.map.size();
        let (width, height) = (size.width as i16, size.height as i16);
        self.fill(self.inside, Terrain::Grass);
        self.fill(self.inside.grown(-1), Terrain::Floor);
        // Small maps get one small block, so that they still have cells.
        let cells = ((width - 11) / 4).clamp(1, 6);
        let (block_width, block_height) = (cells * 4 + 1, 13);
        let plots = self.plots(block_width + 4, block_height + 4, 1);
        for (nth, plot) in plots.iter().enumerate() {
            let area = block(plot.x + 2, plot.y + 2, block_width, block_height);
            let is_central = area.grown(2).contains(Tile::new(width / 2, height / 2));
            if nth > 0 && (is_central || self.dice.below(5) == 0) {
                self.fill(area.grown(1), Terrain::Yard);
            } else {
                self.cell_block(area, cells);
            }
        }
        self.add_gates();
    }

    fn add_gates(&mut self) {
        const GATE_SPACING: i16 = 32;
        let size = self.map.size();
        let (width, height) = (size.width as i16, size.height as i16);
        let is_gate = |along: i16, side: i16| {
            let spacing = side / (side / GATE_SPACING).max(1);
            (along % spacing - spacing / 2).abs() <= 2 && (1..side - 1).contains(&along)
        };
        let across = (0..width)
            .filter(|&x| is_gate(x, width))
            .flat_map(|x| [Tile::new(x, 0), Tile::new(x, height - 1)]);
        let down = (0..height)
            .filter(|&y| is_gate(y, height))
            .flat_map(|y| [Tile::new(0, y), Tile::new(width - 1, y)]);
        for gate in across.chain(down) {
            self.map[gate] = Terrain::Exit;
        }
    }

    /// Two rows of barred cells that face each other across a corridor, which is open at both ends.
    fn cell_block(&mut self, area: Area, cells: i16) {
        let Tile { x, y } = area.min;
        self.fill(area, Terrain::Wall);
        self.fill(block(x, y + 5, cells * 4 + 1, 3), Terrain::Floor);
        for left in (0..cells).map(|cell| x + 1 + cell * 4) {
            for (top, bars, back) in [(y + 1, y + 4, y + 1), (y + 9, y + 8, y + 11)] {
                self.fill(block(left, top, 3, 3), Terrain::Floor);
                self.fill(block(left, bars, 3, 1), Terrain::Bars);
                self.fill(block(left + 1, bars, 1, 1), Terrain::Floor);
                self.fill(block(left, back, 1, 1), Terrain::Bunk);
            }
        }
    }

    fn maze(&mut self) {
        const PITCH: i16 = 3;
        let size = self.map.size();
        let mut seen = Layer::filled(
            Size::new(
                (size.width - 1) / PITCH as u16,
                (size.height - 1) / PITCH as u16,
            ),
            false,
        );
        let room = |cell: Tile| block(1 + cell.x * PITCH, 1 + cell.y * PITCH, PITCH - 1, PITCH - 1);
        let mut path = vec![Tile::new(0, 0)];
        seen[path[0]] = true;
        while let Some(&cell) = path.last() {
            let ways = Dir::STRAIGHT.map(|dir| cell.step(dir));
            let new: Vec<_> = ways
                .into_iter()
                .filter(|&next| seen.get(next) == Some(false))
                .collect();
            let next = if new.is_empty() {
                path.pop();
                // Now and then a wall is knocked through, so that crowds have more than one way.
                let next = ways[self.dice.below(4)];
                (seen.size().contains(next) && self.dice.below(6) == 0).then_some(next)
            } else {
                let next = new[self.dice.below(new.len())];
                seen[next] = true;
                path.push(next);
                Some(next)
            };
            if let Some(next) = next {
                self.fill(
                    room(cell)
                        .including(room(next).min)
                        .including(room(next).max),
                    Terrain::Floor,
                );
            }
        }
    }

    fn cave(&mut self) {
        const ROCK_PERCENT: usize = 42;
        for tile in self.inside.tiles() {
            self.map[tile] = if self.dice.below(100) < ROCK_PERCENT {
                Terrain::Wall
            } else {
                Terrain::Floor
            };
        }
        for _ in 0..4 {
            let rock = self.map.map(|terrain| u8::from(terrain == Terrain::Wall));
            for tile in self.inside.tiles() {
                let around: u8 = Dir::ALL.iter().map(|&dir| rock[tile.step(dir)]).sum();
                self.map[tile] = if around + rock[tile] >= 5 {
                    Terrain::Wall
                } else {
                    Terrain::Floor
                };
            }
        }
        // The smallest maps can end up as solid rock.
        let Tile { x, y } = self.inside.max;
        self.fill(block(x / 2 - 1, y / 2 - 1, 4, 4), Terrain::Floor);
    }

    fn keep_largest_room(&mut self) {
        let rooms = Regions::of_floor(&Grid::new(self.map.map(Terrain::is_solid), Corners::Strict));
        let tiles = self.map.size().area().tiles();
        let mut sizes = vec![0usize; rooms.count()];
        for room in tiles.clone().filter_map(|tile| rooms.group(tile)) {
            sizes[room] += 1;
        }
        let largest = (0..sizes.len()).max_by_key(|&room| sizes[room]);
        for tile in tiles {
            let room = rooms.group(tile);
            if room.is_some() && room != largest {
                self.map[tile] = Terrain::Wall;
            }
        }
    }
}
