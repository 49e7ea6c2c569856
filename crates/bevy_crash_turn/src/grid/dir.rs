//! The eight directions, and turning between them.

use bevy_reflect::Reflect;
use strum::{Display, VariantArray, VariantNames};

/// Eighths of a turn, by growing angle from straight on.
const FAN: [u8; 8] = [0, 1, 7, 2, 6, 3, 5, 4];

/// A compass direction. The order is clockwise as seen on screen, where y grows downwards.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, VariantArray, VariantNames, Reflect)]
#[allow(missing_docs)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::N,
        Self::NE,
        Self::E,
        Self::SE,
        Self::S,
        Self::SW,
        Self::W,
        Self::NW,
    ];
    /// The four that are not diagonal.
    pub const STRAIGHT: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// The direction `eighths` of a turn clockwise from north.
    #[inline]
    pub const fn from_eighths(eighths: u8) -> Self {
        Self::ALL[(eighths & 7) as usize]
    }

    /// The direction with the signs of `dx` and `dy`; none if both are zero.
    #[inline]
    pub const fn from_signs(dx: i32, dy: i32) -> Option<Self> {
        use Dir::*;
        const BY_SIGN: [Option<Dir>; 9] = [
            Some(NW),
            Some(N),
            Some(NE),
            Some(W),
            None,
            Some(E),
            Some(SW),
            Some(S),
            Some(SE),
        ];
        BY_SIGN[(dy.signum() * 3 + dx.signum() + 4) as usize]
    }

    /// What one step adds to x and y.
    #[inline]
    pub const fn delta(self) -> (i16, i16) {
        [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ][self as usize]
    }

    /// Whether a step changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }

    /// This direction turned by `eighths` of a full turn in the sense of `hand`.
    #[inline]
    pub const fn turned(self, hand: Hand, eighths: u8) -> Self {
        match hand {
            Hand::Right => Self::from_eighths(self as u8 + eighths),
            Hand::Left => Self::from_eighths((self as u8).wrapping_sub(eighths)),
        }
    }

    /// Straight back.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(Hand::Right, 4)
    }

    /// All eight directions, from this one round in the sense of `hand`.
    #[inline]
    pub fn sweep(self, hand: Hand) -> impl Iterator<Item = Self> {
        (0..8).map(move |eighths| self.turned(hand, eighths))
    }

    /// All eight directions by growing angle from this one, the side of `first` before the other.
    #[inline]
    pub fn fan(self, first: Hand) -> impl Iterator<Item = Self> + Clone {
        FAN.into_iter()
            .map(move |eighths| self.turned(first, eighths))
    }

    /// The angle to `other`, in eighths of a turn: 0 to 4.
    #[inline]
    pub const fn eighths_to(self, other: Self) -> u8 {
        [0, 1, 2, 3, 4, 3, 2, 1][((other as u8).wrapping_sub(self as u8) & 7) as usize]
    }

    /// The hand that turns from this direction to `other` soonest. Straight back counts as right.
    #[inline]
    pub const fn hand_towards(self, other: Self) -> Hand {
        if (other as u8).wrapping_sub(self as u8) & 7 <= 4 {
            Hand::Right
        } else {
            Hand::Left
        }
    }
}

/// The sense of a turn.
#[derive(
    Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, VariantArray, VariantNames, Reflect,
)]
pub enum Hand {
    /// Clockwise.
    #[default]
    Right,
    /// Anticlockwise.
    Left,
}

impl Hand {
    /// The opposite hand.
    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DirSet(pub u8);

impl std::ops::BitAnd for DirSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for DirSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl DirSet {
    /// Every direction.
    pub const ALL: Self = Self(u8::MAX);

    /// Only `dir`.
    #[inline]
    pub const fn of(dir: Dir) -> Self {
        Self(1 << dir as u8)
    }

    /// The directions at most `eighths` of a turn from `dir`, for up to three eighths.
    #[inline]
    pub const fn within(dir: Dir, eighths: u8) -> Self {
        Self(((1u8 << (2 * eighths + 1)) - 1).rotate_left((dir as u8 + 8 - eighths) as u32))
    }

    /// The member that comes first in [`Dir::fan`].
    #[inline]
    pub fn nearest(self, dir: Dir, first: Hand) -> Option<Dir> {
        // For each hand and each set, turned so that `dir` is north.
        const TURNS: [[u8; 256]; 2] = {
            let mut table = [[0; 256]; 2];
            let mut entry = 0;
            while entry < 512 {
                let (hand, set) = (
                    if entry < 256 { Hand::Right } else { Hand::Left },
                    DirSet(entry as u8),
                );
                let mut place = 0;
                while place < 7 && !set.contains(Dir::N.turned(hand, FAN[place])) {
                    place += 1;
                }
                table[entry / 256][entry % 256] = Dir::N.turned(hand, FAN[place]) as u8;
                entry += 1;
            }
            table
        };
        let turn = TURNS[first as usize][usize::from(self.0.rotate_right(dir as u32))];
        (self.0 != 0).then_some(dir.turned(Hand::Right, turn))
    }

    /// The members in the order of [`Dir::fan`].
    #[inline]
    pub fn fan(mut self, dir: Dir, first: Hand) -> impl Iterator<Item = Dir> {
        std::iter::from_fn(move || {
            let next = self.nearest(dir, first)?;
            self.0 ^= 1 << next as u8;
            Some(next)
        })
    }

    /// Whether `dir` is in the set.
    #[inline]
    pub const fn contains(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    /// The members, clockwise from north.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Dir> {
        Dir::ALL.into_iter().filter(move |&dir| self.contains(dir))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_right_hand_turns_clockwise_on_screen() {
        assert_eq!(Dir::E.turned(Hand::Right, 2).delta(), (0, 1));
        assert_eq!(Dir::N.turned(Hand::Left, 1), Dir::NW);
    }

    #[test]
    fn signs_and_deltas_agree() {
        for dir in Dir::ALL {
            let (dx, dy) = dir.delta();
            assert_eq!(
                Dir::from_signs(i32::from(dx) * 5, i32::from(dy) * 9),
                Some(dir)
            );
        }
    }
}
