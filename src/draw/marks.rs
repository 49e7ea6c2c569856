//! Shapes on the map, measured in tiles, for any renderer to draw.

use crate::draw::palette::Colour;
use crate::grid::{Area, Dir, Tile};
use crate::sim::Unit;

/// A point that may glide during a tick. The middle of tile (x, y) is (x + ½, y + ½).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    from: [f32; 2],
    to: [f32; 2],
}

impl Spot {
    /// Glides from the middle of one tile to the middle of another.
    pub fn gliding(from: Tile, to: Tile) -> Self {
        let middle = |tile: Tile| [f32::from(tile.x) + 0.5, f32::from(tile.y) + 0.5];
        Self {
            from: middle(from),
            to: middle(to),
        }
    }

    /// Keeps with `unit`.
    pub fn on(unit: Unit) -> Self {
        Self::gliding(unit.came_from(), unit.tile)
    }

    /// This point, moved right and down.
    pub fn shifted(self, dx: f32, dy: f32) -> Self {
        let shift = |[x, y]: [f32; 2]| [x + dx, y + dy];
        Self {
            from: shift(self.from),
            to: shift(self.to),
        }
    }

    /// This point, moved by `distance` in direction `dir`.
    pub fn towards(self, dir: Dir, distance: f32) -> Self {
        let (dx, dy) = dir.delta();
        let distance = if dir.is_diagonal() {
            distance * std::f32::consts::FRAC_1_SQRT_2
        } else {
            distance
        };
        self.shifted(f32::from(dx) * distance, f32::from(dy) * distance)
    }

    /// Where it is when the share `phase` of the tick has gone by.
    pub fn at(self, phase: f32) -> [f32; 2] {
        [0, 1].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * phase)
    }
}

impl From<Tile> for Spot {
    fn from(tile: Tile) -> Self {
        Self::gliding(tile, tile)
    }
}

/// The form of a mark. Widths and radii are in tiles.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Shape {
    Line {
        ends: [Spot; 2],
        width: f32,
    },
    Ring {
        centre: Spot,
        radius: f32,
        width: f32,
    },
    Fill(Area),
    /// Only the window has a font for these.
    Label(Spot, String),
}

/// Marks in the order of drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks(pub Vec<(Shape, Colour)>);

impl Marks {
    /// A thin line, in tiles.
    pub const THIN: f32 = 0.05;
    /// A thick one.
    pub const THICK: f32 = 0.11;

    /// A straight line.
    pub fn line(&mut self, from: impl Into<Spot>, to: impl Into<Spot>, width: f32, colour: Colour) {
        self.0.push((
            Shape::Line {
                ends: [from.into(), to.into()],
                width,
            },
            colour,
        ));
    }

    /// A line through the middles of `tiles`, in one piece for each straight stretch.
    pub fn path(&mut self, tiles: &[Tile], width: f32, colour: Colour) {
        let mut start = 0;
        for end in 1..tiles.len() {
            let goes_on = tiles.get(end + 1).is_some_and(|&next| {
                tiles[end].offset_to(next) == tiles[end - 1].offset_to(tiles[end])
            });
            if !goes_on {
                self.line(tiles[start], tiles[end], width, colour);
                start = end;
            }
        }
    }

    /// Two square dots for each step along `tiles`.
    pub fn dots(&mut self, tiles: &[Tile], width: f32, colour: Colour) {
        for pair in tiles.windows(2) {
            let Some(step) = pair[0].heading(pair[1]) else {
                continue;
            };
            for along in [0.25, 0.75] {
                let centre = Spot::from(pair[0]).towards(step, along);
                self.line(
                    centre.shifted(-width / 2.0, 0.0),
                    centre.shifted(width / 2.0, 0.0),
                    width,
                    colour,
                );
            }
        }
    }

    /// A dash for each step along `tiles`.
    pub fn dashes(&mut self, tiles: &[Tile], width: f32, colour: Colour) {
        for (from, step) in tiles
            .windows(2)
            .filter_map(|pair| Some((Spot::from(pair[0]), pair[0].heading(pair[1])?)))
        {
            self.line(
                from.towards(step, 0.25),
                from.towards(step, 0.75),
                width,
                colour,
            );
        }
    }

    /// A circle.
    pub fn ring(&mut self, centre: impl Into<Spot>, radius: f32, width: f32, colour: Colour) {
        self.0.push((
            Shape::Ring {
                centre: centre.into(),
                radius,
                width,
            },
            colour,
        ));
    }

    /// An ×.
    pub fn cross(&mut self, centre: impl Into<Spot>, radius: f32, width: f32, colour: Colour) {
        let centre = centre.into();
        for dir in [Dir::NE, Dir::SE] {
            self.line(
                centre.towards(dir, radius),
                centre.towards(dir, -radius),
                width,
                colour,
            );
        }
    }

    /// The outline of `area`, drawn `inset` within its edge.
    pub fn outline(&mut self, area: Area, inset: f32, width: f32, colour: Colour) {
        let (reach, Area { min, max }) = (0.5 - inset, area);
        let corners = [
            (min.x, min.y, -1.0, -1.0),
            (max.x, min.y, 1.0, -1.0),
            (max.x, max.y, 1.0, 1.0),
            (min.x, max.y, -1.0, 1.0),
        ];
        let corners = corners
            .map(|(x, y, dx, dy)| Spot::from(Tile::new(x, y)).shifted(dx * reach, dy * reach));
        (0..4).for_each(|side| self.line(corners[side], corners[(side + 1) % 4], width, colour));
    }

    /// A wash over all of `area`.
    pub fn wash(&mut self, area: Area, colour: Colour) {
        self.0.push((Shape::Fill(area), colour));
    }

    /// A wash over `tiles`, in one piece for each run along a row.
    pub fn fill(&mut self, tiles: impl IntoIterator<Item = Tile>, colour: Colour) {
        for tile in tiles {
            match self.0.last_mut() {
                Some((Shape::Fill(run), same))
                    if *same == colour && run.max.step(Dir::E) == tile =>
                {
                    run.max = tile
                }
                _ => self.wash(Area::of(tile), colour),
            }
        }
    }

    /// A short text.
    pub fn label(&mut self, centre: impl Into<Spot>, text: impl ToString, colour: Colour) {
        self.0
            .push((Shape::Label(centre.into(), text.to_string()), colour));
    }
}
