//! The few bends of its route that a `Veteran` keeps in its head.

use std::hash::{Hash, Hasher};

use crate::grid::Tile;

/// How many bends fit.
pub const CAPACITY: usize = 18;
/// The longest leg between two of them, in steps.
pub const LONGEST_LEG: u32 = i8::MAX as u32;

/// A stack of bends, nearest on top, at two bytes each.
#[derive(Clone, Debug, Default)]
pub struct Bends {
    nearest: Tile,
    /// Entry `n` leads from bend `n + 1` to bend `n`, counted from the bottom.
    legs: [[i8; 2]; CAPACITY - 1],
    len: u8,
    /// Says no more than `len`, but the spare values of a `bool` give the enums around this room
    /// for their tags, which saves eight bytes an agent.
    has_any: bool,
}

impl Hash for Bends {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (
            self.nearest(),
            &self.legs[..usize::from(self.len.saturating_sub(1))],
        )
            .hash(hasher);
    }
}

impl Bends {
    pub fn clear(&mut self) {
        self.len = 0;
        self.has_any = false;
    }

    #[inline]
    pub fn nearest(&self) -> Option<Tile> {
        self.has_any.then_some(self.nearest)
    }

    /// The bends, nearest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        let legs = self.legs[..usize::from(self.len.saturating_sub(1))]
            .iter()
            .rev();
        self.nearest()
            .into_iter()
            .chain(legs.scan(self.nearest, |tile, &[dx, dy]| {
                *tile = Tile::new(tile.x + i16::from(dx), tile.y + i16::from(dy));
                Some(*tile)
            }))
    }

    #[inline]
    pub fn pop(&mut self) {
        let next = self.iter().nth(1);
        self.nearest = next.unwrap_or_default();
        self.len = self.len.saturating_sub(1);
        self.has_any = next.is_some();
    }

    /// Puts `route` ahead of the bends there are. Returns whether all of it fitted.
    pub fn prepend(&mut self, route: &[Tile]) -> bool {
        for &bend in route.iter().rev() {
            if let Some(top) = usize::from(self.len).checked_sub(1) {
                let (dx, dy) = bend.offset_to(self.nearest);
                match (self.legs.get_mut(top), i8::try_from(dx), i8::try_from(dy)) {
                    (Some(leg), Ok(dx), Ok(dy)) => *leg = [dx, dy],
                    _ => return false,
                }
            }
            self.nearest = bend;
            self.len += 1;
            self.has_any = true;
        }
        true
    }
}
