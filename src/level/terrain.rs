//! What a tile is made of, and the letter for it.

use strum::{EnumMessage, VariantArray};

/// The contents of one tile of the map.
#[derive(Clone, Copy, Debug, Default, EnumMessage, PartialEq, Eq, Hash, VariantArray)]
#[allow(missing_docs)]
pub enum Terrain {
    #[strum(message = "wall")]
    Wall,
    #[default]
    #[strum(message = "floor")]
    Floor,
    #[strum(message = "exit")]
    Exit,
    #[strum(message = "prisoner")]
    Start,
    #[strum(message = "grass")]
    Grass,
    #[strum(message = "yard")]
    Yard,
    #[strum(message = "bars")]
    Bars,
    #[strum(message = "fence")]
    Fence,
    #[strum(message = "bunk")]
    Bunk,
    #[strum(message = "hiding place")]
    Hiding,
    #[strum(message = "wire cutters")]
    Cutters,
    #[strum(message = "crate spot")]
    CrateSpot,
    #[strum(message = "crate")]
    Crate,
    #[strum(message = "cut fence")]
    CutFence,
    #[strum(message = "door")]
    ShutDoor,
    #[strum(message = "open door")]
    OpenDoor,
}

impl Terrain {
    /// The kinds that a map can name, with their letters. The rest arise in play.
    pub const LETTERS: [(char, Self); 12] = [
        ('#', Self::Wall),
        ('.', Self::Floor),
        ('E', Self::Exit),
        ('P', Self::Start),
        (',', Self::Grass),
        (':', Self::Yard),
        ('|', Self::Bars),
        ('=', Self::Fence),
        ('B', Self::Bunk),
        ('H', Self::Hiding),
        ('C', Self::Cutters),
        ('+', Self::CrateSpot),
    ];

    /// The kind that `letter` stands for, in either case.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        const BY_CODE: [Option<Terrain>; 128] = {
            let mut table = [None; 128];
            table[b' ' as usize] = Some(Terrain::Floor);
            let mut index = 0;
            while index < Terrain::LETTERS.len() {
                let (letter, terrain) = Terrain::LETTERS[index];
                table[letter as usize] = Some(terrain);
                table[letter.to_ascii_lowercase() as usize] = Some(terrain);
                index += 1;
            }
            table
        };
        *BY_CODE.get(letter as usize)?
    }

    /// The letter for this kind, or for one that walks the same.
    pub fn letter(self) -> char {
        let like = if self.is_solid() { '#' } else { '.' };
        Self::LETTERS
            .iter()
            .find(|&&(_, terrain)| terrain == self)
            .map_or(like, |&(letter, _)| letter)
    }

    /// Its name in messages.
    pub fn name(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// Whether it stops a unit, as a wall does.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.is_opaque() || matches!(self, Self::Bars | Self::Fence | Self::Bunk)
    }

    /// Whether it is solid, and no door that might open.
    pub fn is_wall_for_good(self) -> bool {
        self.is_solid() && self != Self::ShutDoor
    }

    /// Whether it stops a guard's sight.
    #[inline]
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Wall | Self::Crate | Self::ShutDoor)
    }

    /// Whether it is bare ground, on which crowds start and end.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(
            self,
            Self::Floor | Self::Start | Self::Grass | Self::Yard | Self::CrateSpot
        )
    }
}
