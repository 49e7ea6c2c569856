//! Where the lanes lie: copies of one level, side by side, each under another brain.

use bevy::math::{Rect, Vec2};

use crate::grid::{Area, Size, Tile};

/// The place of each lane, in tiles, with y down. A level played alone is one lane at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneLayout {
    pub size: Size,
    pub lanes: usize,
}

impl LaneLayout {
    pub const MAX_LANES: usize = 4;

    fn lane_size(self) -> Vec2 {
        Vec2::new(self.size.width.into(), self.size.height.into())
    }

    /// The room between lanes and above each, for its caption.
    fn gap(self) -> f32 {
        if self.lanes > 1 {
            (self.lane_size().max_element() / 14.0).ceil()
        } else {
            0.0
        }
    }

    pub fn origin(self, lane: usize) -> Vec2 {
        let is_stacked = self.lanes == 2 && self.size.width > 2 * self.size.height;
        let columns = if is_stacked { 1 } else { 2 };
        Vec2::new((lane % columns) as f32, (lane / columns) as f32)
            * (self.lane_size() + self.gap())
    }

    /// All the lanes with their captions.
    pub fn bounds(self) -> Rect {
        let last = (0..self.lanes)
            .map(|lane| self.origin(lane))
            .fold(Vec2::ZERO, Vec2::max);
        Rect {
            min: Vec2::new(0.0, -self.gap()),
            max: last + self.lane_size(),
        }
    }

    /// The tile of `lane` under `point`, which may be a little off its map.
    pub fn tile_in(self, lane: usize, point: Vec2) -> Tile {
        let place = (point - self.origin(lane))
            .clamp(Vec2::NEG_ONE, self.lane_size())
            .floor();
        Tile::new(place.x as i16, place.y as i16)
    }

    /// The lane and the tile under `point`.
    pub fn locate(self, point: Vec2) -> Option<(usize, Tile)> {
        (0..self.lanes)
            .map(|lane| (lane, self.tile_in(lane, point)))
            .find(|&(_, tile)| self.size.contains(tile))
    }

    /// The tiles of `lane` that `rect` touches.
    pub fn area_in(self, lane: usize, rect: Rect) -> Option<Area> {
        Area::between(self.tile_in(lane, rect.min), self.tile_in(lane, rect.max))
            .overlap(self.size.area())
    }
}
