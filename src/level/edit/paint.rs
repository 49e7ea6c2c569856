//! Changes to the map. They take it to be a rectangle of known letters, as any that has been read is.

use crate::grid::{Area, Dir, Size, Tile};
use crate::level::{Draft, Format, Terrain};

/// A shape between two tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stroke {
    Line,
    Frame,
    Block,
}

impl Stroke {
    /// The tiles that it covers.
    pub fn tiles(self, from: Tile, to: Tile) -> Vec<Tile> {
        let area = Area::between(from, to);
        let is_edge = |tile: &Tile| {
            [area.min.x, area.max.x].contains(&tile.x) || [area.min.y, area.max.y].contains(&tile.y)
        };
        match self {
            Self::Line => from.line_to(to).collect(),
            Self::Frame => area.tiles().filter(is_edge).collect(),
            Self::Block => area.tiles().collect(),
        }
    }
}

impl Draft {
    /// An empty room with a wall round it.
    pub fn blank(size: Size) -> Self {
        let mut draft = Self {
            version: Some(Self::VERSION),
            name: "My level".to_owned(),
            ..Self::default()
        };
        draft.resize(size);
        draft.paint(
            Stroke::Frame.tiles(size.area().min, size.area().max),
            Terrain::Wall,
        );
        draft
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        Size::new(
            self.map.first().map_or(0, String::len) as u16,
            self.map.len() as u16,
        )
    }

    /// What the map has on `tile`.
    pub fn terrain(&self, tile: Tile) -> Option<Terrain> {
        let letter = self
            .map
            .get(usize::try_from(tile.y).ok()?)?
            .as_bytes()
            .get(usize::try_from(tile.x).ok()?)?;
        Terrain::from_letter(char::from(*letter))
    }

    /// Puts `terrain` on those of `tiles` that are on the map. One that has it already keeps its spelling.
    pub fn paint(&mut self, tiles: impl IntoIterator<Item = Tile>, terrain: Terrain) {
        let letter = terrain.letter().to_string();
        for tile in tiles {
            if self.terrain(tile).is_some_and(|old| old != terrain) {
                self.map[tile.y as usize].replace_range(tile.x as usize..=tile.x as usize, &letter);
            }
        }
    }

    /// Puts `terrain` on `start` and on every tile of the same kind that joins it.
    pub fn fill(&mut self, start: Tile, terrain: Terrain) {
        let Some(old) = self.terrain(start).filter(|&old| old != terrain) else {
            return;
        };
        let mut frontier = vec![start];
        while !frontier.is_empty() {
            self.paint(frontier.iter().copied(), terrain);
            let around = frontier
                .iter()
                .flat_map(|tile| Dir::STRAIGHT.map(|dir| tile.step(dir)));
            frontier = around
                .filter(|&tile| self.terrain(tile) == Some(old))
                .collect();
            frontier.sort_unstable_by_key(Tile::reading_order);
            frontier.dedup();
        }
    }

    /// Adds floor at the right and the bottom, or cuts the map off there with whatever is on it.
    pub fn resize(&mut self, size: Size) {
        let width = usize::from(size.width);
        self.map.resize(size.height.into(), String::new());
        for row in &mut self.map {
            row.truncate(width);
            row.extend(std::iter::repeat_n(
                Terrain::Floor.letter(),
                width - row.len(),
            ));
        }
        self.confine_things(size.area());
    }
}
