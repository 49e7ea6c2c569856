//! The map with idle agents as walls.

use crate::brain::Survey;
use crate::grid::Tile;
use crate::{NavGrid, Navigation};

/// Made when a planner first runs into an idle agent, and from then on kept up to date tile by tile.
#[derive(Clone, Default)]
pub(crate) struct IdleMap {
    survey: Option<Survey>,
    /// The revision of the real map that it has caught up with.
    revision: u32,
    /// Tiles on which someone may have stopped or set off since then.
    touched: Vec<Tile>,
    /// Too many have been touched to list.
    is_stale: bool,
}

impl IdleMap {
    #[inline]
    pub fn touch(&mut self, tile: Tile) {
        match &self.survey {
            Some(survey) if self.touched.len() < survey.grid().size().count() / 8 => {
                self.touched.push(tile)
            }
            _ => self.is_stale = true,
        }
    }

    /// Brings it up to date, and returns it.
    pub fn update(&mut self, map: &NavGrid, has_idle_agent: impl Fn(Tile) -> bool) -> &Survey {
        let survey = self.survey.get_or_insert_with(|| {
            self.is_stale = true;
            Survey::new(map.survey.grid().clone())
        });
        let mut refresh =
            |tile: Tile| survey.set_wall(tile, map.is_wall(tile) || has_idle_agent(tile));
        match map.survey.changes_since(self.revision) {
            Some(changes) if !self.is_stale => {
                for &tile in changes.iter().chain(&self.touched) {
                    refresh(tile);
                }
            }
            _ => {
                for tile in map.size().area().tiles() {
                    refresh(tile);
                }
            }
        }
        self.revision = map.survey.revision();
        self.touched.clear();
        self.is_stale = false;
        survey
    }

    /// The map that this agent plans on.
    #[inline]
    pub fn survey_for<'a>(&'a self, navigation: &Navigation, map: &'a NavGrid) -> &'a Survey {
        match &self.survey {
            Some(survey) if navigation.avoids_idle => survey,
            _ => &map.survey,
        }
    }
}
