//! The walls and exits of the map.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use crate::brain::Survey;
use crate::grid::{Area, Corners, Exits, Grid, Layer, Size, Tile};

/// The map that agents walk on. Change it, or insert another, at any time.
#[derive(Resource, Clone, Debug)]
pub struct NavGrid {
    pub(crate) survey: Survey,
    /// Tells a map that has been replaced from one that has been changed.
    pub(crate) identity: u32,
    pub(crate) exits: Arc<Exits>,
    is_exit: Arc<Layer<bool>>,
    exits_by_room: OnceLock<Arc<FxHashMap<usize, Exits>>>,
}

/// Why a [`NavGrid`] could not be made or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NavGridError {
    /// This width and height are not both from 1 to [`Size::MAX_SIDE`].
    BadSize(u32, u32),
    /// This tile is not on a map of this size.
    OffMap(Tile, Size),
}

impl fmt::Display for NavGridError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadSize(width, height) => {
                let most = Size::MAX_SIDE;
                write!(
                    f,
                    "a map is from 1 × 1 to {most} × {most} tiles, not {width} × {height}"
                )
            }
            Self::OffMap(tile, size) => write!(f, "{tile} is off the map, which is {size} tiles"),
        }
    }
}

impl std::error::Error for NavGridError {}

impl NavGrid {
    /// A map `width` tiles across and `height` down, with a wall wherever `is_wall` says.
    pub fn new(
        width: u32,
        height: u32,
        corners: Corners,
        is_wall: impl FnMut(Tile) -> bool,
    ) -> Result<Self, NavGridError> {
        let sides = 1..=u32::from(Size::MAX_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(NavGridError::BadSize(width, height));
        }
        let size = Size::new(width as u16, height as u16);
        let walls = Layer::from_cells(size, size.area().tiles().map(is_wall).collect());
        Ok(Grid::new(walls, corners).into())
    }

    /// The size of the map.
    #[inline]
    pub fn size(&self) -> Size {
        self.survey.grid().size()
    }

    /// Whether `tile` is a wall. Outside the map is.
    #[inline]
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.survey.grid().is_wall(tile)
    }

    /// Builds or removes a wall. An agent plans again only if it finds its own route blocked.
    pub fn set_wall(&mut self, tile: Tile, wall: bool) -> Result<(), NavGridError> {
        self.check(tile)?;
        if self.is_wall(tile) != wall {
            self.survey.set_wall(tile, wall);
            self.exits_by_room.take();
        }
        Ok(())
    }

    /// Replaces the tiles that [`Goal::Exit`](crate::Goal::Exit) leads to.
    pub fn set_exits(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Result<(), NavGridError> {
        let tiles: Vec<_> = tiles.into_iter().collect();
        let mut is_exit = Layer::filled(self.size(), false);
        for &tile in &tiles {
            self.check(tile)?;
            is_exit[tile] = true;
        }
        self.is_exit = Arc::new(is_exit);
        self.exits = Arc::new(tiles.into_iter().collect());
        self.exits_by_room.take();
        Ok(())
    }

    /// Whether `tile` is an exit.
    #[inline]
    pub fn is_exit(&self, tile: Tile) -> bool {
        self.is_exit.get(tile) == Some(true)
    }

    /// The walls as planners know them, which also says what can be reached from where.
    #[inline]
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    fn check(&self, tile: Tile) -> Result<(), NavGridError> {
        if self.size().contains(tile) {
            Ok(())
        } else {
            Err(NavGridError::OffMap(tile, self.size()))
        }
    }

    /// The exit nearest to `from` as the crow flies.
    pub fn nearest_exit(&self, from: Tile) -> Option<Tile> {
        self.exits.nearest(from)
    }

    /// The nearest of the exits that can be reached from `from`.
    pub(crate) fn nearest_open_exit(&self, from: Tile) -> Option<Tile> {
        let by_room = self.exits_by_room.get_or_init(|| {
            let mut rooms = FxHashMap::<usize, Vec<Tile>>::default();
            for exit in self.exits.iter() {
                if let Some(room) = self.survey.room(exit) {
                    rooms.entry(room).or_default().push(exit);
                }
            }
            Arc::new(
                rooms
                    .into_iter()
                    .map(|(room, exits)| (room, exits.into_iter().collect()))
                    .collect(),
            )
        });
        by_room.get(&self.survey.room(from)?)?.nearest(from)
    }

    /// The tile nearest to `goal` as the crow flies that can be reached from `from`.
    pub(crate) fn nearest_open_tile(&self, from: Tile, goal: Tile) -> Option<Tile> {
        let bounds = self.survey.room_bounds(from)?;
        let centre = bounds.clamp(goal);
        let mut radius = 0;
        loop {
            let square = Area::of(centre).grown(radius).overlap(bounds)?;
            let open = square
                .tiles()
                .filter(|&tile| self.survey.can_reach(from, tile));
            let nearest = open.min_by_key(|&tile| tile.crow_squared(goal));
            // Every tile outside the square is at least this far from the goal.
            let outside = centre.crow_squared(goal) + (radius as u32 + 1).pow(2);
            if square == bounds || nearest.is_some_and(|tile| tile.crow_squared(goal) < outside) {
                return nearest;
            }
            radius = radius * 2 + 1;
        }
    }
}

/// Hashes what planners have worked out and will go on using. The walls are left to the game, which knows when they change.
impl Hash for NavGrid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.survey.fields_hash().hash(hasher);
    }
}

impl From<Grid> for NavGrid {
    fn from(grid: Grid) -> Self {
        static MAPS_MADE: AtomicU32 = AtomicU32::new(0);
        Self {
            survey: Survey::new(grid),
            identity: MAPS_MADE.fetch_add(1, Ordering::Relaxed),
            exits: Arc::default(),
            is_exit: Arc::default(),
            exits_by_room: OnceLock::new(),
        }
    }
}
