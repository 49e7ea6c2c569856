//! The view from far away: one texel a tile or less, with units as streaks.

use strum::{Display, VariantArray};

use super::overlay::HeatMap;
use super::suits::Suits;
use crate::draw::palette::{self, Colour};
use crate::grid::{Area, Layer, Size, Tile};
use crate::level::Terrain;
use crate::sim::{Simulation, Status, UnitView};

/// The streaks of all units share this many texels, so a larger crowd has shorter ones.
const STREAK_TEXELS: usize = 600_000;
const LONGEST_STREAK: usize = 16;

/// What the colour of a streak says.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Colouring {
    #[default]
    #[strum(to_string = "jumpsuit")]
    Suit,
    State,
    Destination,
}

impl Colouring {
    /// The colours of [`Colouring::State`].
    pub const STATES: [(&str, Colour); 4] = [
        ("walking", palette::CYAN),
        ("held up", palette::YELLOW),
        ("idle", palette::STONE),
        ("stuck", palette::RED),
    ];

    #[inline]
    fn of(self, view: &UnitView, size: Size, suits: Suits) -> Colour {
        const WHEEL: [Colour; 8] = [
            palette::YELLOW,
            palette::ORANGE,
            palette::RED,
            palette::PINK,
            palette::VIOLET,
            palette::BLUE,
            palette::CYAN,
            palette::GREEN,
        ];
        match self {
            Self::State if view.guard.is_none() => match view.status() {
                Status::Stuck => Self::STATES[3].1,
                Status::Waiting => Self::STATES[2].1,
                _ => Self::STATES[usize::from(view.unit.stepped.is_none())].1,
            },
            Self::Destination if view.guard.is_none() => {
                // The eighth of the map, as seen from its middle, that the target lies in.
                let (dx, dy) = Tile::new(size.width as i16 / 2, size.height as i16 / 2)
                    .offset_to(view.unit.target);
                let (dx, dy) = (dx * i32::from(size.height), dy * i32::from(size.width));
                let eighth = usize::from(dx < 0) << 2
                    | usize::from(dy < 0) << 1
                    | usize::from(dx.abs() < dy.abs());
                WHEEL[[0, 1, 7, 6, 3, 2, 4, 5][eighth]]
            }
            _ => suits.colour_of(view),
        }
    }
}

/// A part of the map at low detail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FarView {
    /// The tiles that it shows.
    pub area: Area,
    /// A texel is `1 << shrink` tiles a side.
    pub shrink: u32,
    /// The picture.
    pub texels: Layer<Colour>,
}

impl FarView {
    /// The bare map.
    pub fn of_terrain(terrain: &Layer<Terrain>, area: Area, shrink: u32) -> Self {
        // Texels keep their place on the map as the view pans, or they would shimmer.
        let area = Area {
            min: Tile::new(
                area.min.x >> shrink << shrink,
                area.min.y >> shrink << shrink,
            ),
            ..area
        };
        let (step, size) = (1usize << shrink, area.size());
        let size = Size::new(
            size.width.div_ceil(step as u16),
            size.height.div_ceil(step as u16),
        );
        let colours: Vec<_> = Terrain::VARIANTS
            .iter()
            .map(|&terrain| palette::of_terrain(terrain))
            .collect();
        let mut texels = Vec::with_capacity(size.count());
        for row in terrain
            .rows()
            .skip(area.min.y as usize)
            .step_by(step)
            .take(size.height.into())
        {
            let row = &row[area.min.x as usize..=area.max.x as usize];
            texels.extend(row.chunks(step).map(|tiles| {
                colours[tiles[0] as usize].mixed(colours[tiles[tiles.len() / 2] as usize], 128)
            }));
        }
        Self {
            area,
            shrink,
            texels: Layer::from_cells(size, texels),
        }
    }

    /// Mixes `share` 256ths of `colour` into the texel of `tile`, if that is in view.
    #[inline]
    pub fn tint(&mut self, tile: Tile, colour: Colour, share: u16) {
        if self.area.contains(tile) {
            let texel = &mut self.texels[Tile::new(
                (tile.x - self.area.min.x) >> self.shrink,
                (tile.y - self.area.min.y) >> self.shrink,
            )];
            *texel = texel.mixed(colour, share);
        }
    }

    /// Paints a heat map over the ground.
    pub fn paint_heat(&mut self, sim: &Simulation, map: HeatMap) {
        let Some(heat) = sim.recorder().and_then(|recorder| recorder.heat()) else {
            return;
        };
        let (step, Area { min, max }) = (1 << self.shrink, self.area);
        for tile in (min.y..=max.y)
            .step_by(step)
            .flat_map(|y| (min.x..=max.x).step_by(step).map(move |x| Tile::new(x, y)))
        {
            if let Some(tint) = map.tint(heat[tile]) {
                self.tint(tile, tint, 200);
            }
        }
    }

    /// Paints the units, with streaks behind them if `trails` is set.
    pub fn paint_units(&mut self, sim: &Simulation, colouring: Colouring, trails: bool) {
        let (size, tick, near) = (
            sim.level().size(),
            sim.census().tick,
            self.area.grown(LONGEST_STREAK as i16),
        );
        let suits = Suits::of(sim.level());
        let mut shown = Vec::new();
        sim.for_each_unit(|view| {
            if near.contains(view.unit.tile) {
                // Those who are held up are dimmer, and no two neighbours quite alike, so that flow shows in a solid crowd.
                let shade = (view.unit.id.0.wrapping_mul(0x9e37_79b9) >> 26) as u16
                    + if view.unit.stepped.is_some() { 0 } else { 64 };
                shown.push((
                    view.unit.id,
                    view.unit.tile,
                    colouring.of(&view, size, suits).mixed(palette::INK, shade),
                ));
            }
        });
        let length = (STREAK_TEXELS / shown.len().max(1)).min(LONGEST_STREAK);
        // In a dense crowd, bright streaks would cover everything.
        let strength = (self.texels.size().count() * 40 / shown.len().max(1)).clamp(64, 200);
        if let Some(recorder) = sim.recorder().filter(|_| trails && length > 0) {
            let shares: Vec<_> = (0..length)
                .map(|age| (strength * (length - age) / length) as u16)
                .collect();
            for &(id, tile, colour) in &shown {
                let dimmed = colour.mixed(palette::INK, 100);
                for (stride, &share) in recorder.trail(id, tile, tick).zip(&shares) {
                    self.tint(stride.from, dimmed, share);
                }
            }
        }
        let share = if self.shrink == 0 { 256 } else { 160 };
        shown
            .into_iter()
            .for_each(|(_, tile, colour)| self.tint(tile, colour, share));
    }

    /// The texels as bytes: red, green, blue and opacity.
    pub fn bytes(&self) -> Vec<u8> {
        self.texels
            .cells()
            .iter()
            .map(|colour| colour.0)
            .collect::<Vec<_>>()
            .into_flattened()
    }
}
