//! Who wears what. A jumpsuit shows the brain, or the crowd where the crowds all share one brain.

use super::palette::{self, Colour};
use crate::brain::Brain;
use crate::level::{Level, PlacedCrowd};
use crate::sim::{UnitId, UnitView};

/// What a unit wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    /// A guard's uniform.
    Guard,
    /// The colour and the hat of a brain.
    Brain(Brain),
    /// One of [`palette::CROWDS`], with a cap to match.
    Crowd(u8),
}

impl Suit {
    /// The colour of its wearer's trail and streak.
    #[inline]
    pub fn colour(self) -> Colour {
        match self {
            Self::Guard => palette::RED,
            Self::Brain(brain) => palette::of_brain(brain),
            Self::Crowd(place) => palette::CROWDS[usize::from(place)],
        }
    }
}

/// The suits of one level's units.
#[derive(Clone, Copy)]
pub struct Suits<'a> {
    level: &'a Level,
    /// The crowds that have colours of their own: all or none.
    crowds: &'a [PlacedCrowd],
}

impl<'a> Suits<'a> {
    /// Takes a pass over the level's crowds.
    pub fn of(level: &'a Level) -> Self {
        let brain = |crowd: &PlacedCrowd| level.brain_of(crowd);
        let crowds = &level.crowds[..];
        let are_alike = crowds.len() > 1
            && crowds
                .windows(2)
                .all(|pair| brain(&pair[0]) == brain(&pair[1]));
        Self {
            level,
            crowds: if are_alike { crowds } else { &[] },
        }
    }

    /// Whether crowds are told apart by colour.
    pub fn are_by_crowd(self) -> bool {
        !self.crowds.is_empty()
    }

    /// What the unit with this number wears, even when it has left.
    #[inline]
    pub fn worn_by(self, id: UnitId) -> Suit {
        let Some(spawn) = self.level.prisoners.get(id.index()) else {
            return Suit::Guard;
        };
        let begun = self
            .crowds
            .partition_point(|crowd| crowd.prisoners.start <= id.index());
        match begun.checked_sub(1) {
            Some(place) => Suit::Crowd((place % palette::CROWDS.len()) as u8),
            None => Suit::Brain(spawn.config.brain),
        }
    }

    /// The colour of a unit's trail and streak.
    #[inline]
    pub fn colour_of(self, view: &UnitView) -> Colour {
        self.worn_by(view.unit.id).colour()
    }
}
