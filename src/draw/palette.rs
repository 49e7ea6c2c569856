//! The one palette of the game: the atlas, the overlay and the panels all draw from it.
#![allow(missing_docs)]

use crate::brain::Brain;
use crate::level::Terrain;

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// This colour with `share` 256ths of `other` mixed in.
    #[inline]
    pub fn mixed(self, other: Self, share: u16) -> Self {
        let mix = |channel: usize| {
            ((u16::from(self.0[channel]) * (256 - share) + u16::from(other.0[channel]) * share)
                >> 8) as u8
        };
        Self([mix(0), mix(1), mix(2), self.0[3]])
    }
}

pub const INK: Colour = Colour::hex(0x14121f);
pub const NIGHT: Colour = Colour::hex(0x232336);
pub const MIDNIGHT: Colour = Colour::hex(0x080a24);
pub const SEAM: Colour = Colour::hex(0x3a3d52);
pub const FLOOR: Colour = Colour::hex(0x43475e);
pub const BRICK: Colour = Colour::hex(0x6d7391);
pub const STONE: Colour = Colour::hex(0x9ba2ba);
pub const PALE: Colour = Colour::hex(0xc6cbdb);
pub const WHITE: Colour = Colour::hex(0xf2f3f5);
pub const GRASS: Colour = Colour::hex(0x35603f);
pub const SAND: Colour = Colour::hex(0x6b5a49);
pub const WOOD: Colour = Colour::hex(0xa06a3a);
pub const GREEN: Colour = Colour::hex(0x7be06a);
pub const YELLOW: Colour = Colour::hex(0xf7d94c);
pub const ORANGE: Colour = Colour::hex(0xf5872b);
pub const RED: Colour = Colour::hex(0xe5484d);
pub const PINK: Colour = Colour::hex(0xf584bd);
pub const VIOLET: Colour = Colour::hex(0xb283f7);
pub const BLUE: Colour = Colour::hex(0x62a0ff);
pub const CYAN: Colour = Colour::hex(0x52dbe0);
pub const NAVY: Colour = Colour::hex(0x3550a3);

/// The jumpsuits of crowds that share a brain. Each pair contrasts, as opposite streams tend to be listed together.
pub const CROWDS: [Colour; 6] = [CYAN, ORANGE, GREEN, VIOLET, YELLOW, PINK];

/// The colours that `assets/atlas.txt` draws with.
pub const LETTERS: [(char, Colour); 29] = [
    ('k', INK),
    ('d', NIGHT),
    ('S', SEAM),
    ('s', FLOOR),
    ('t', Colour::hex(0x494d66)),
    ('G', Colour::hex(0x585d79)),
    ('g', BRICK),
    ('l', STONE),
    ('L', PALE),
    ('w', WHITE),
    ('N', Colour::hex(0x2b5036)),
    ('n', GRASS),
    ('m', Colour::hex(0x487a4b)),
    ('A', Colour::hex(0x5c4d40)),
    ('a', SAND),
    ('e', Colour::hex(0x7d6a55)),
    ('B', Colour::hex(0x5e3a24)),
    ('b', WOOD),
    ('c', Colour::hex(0xcf9a57)),
    ('V', Colour::hex(0x1f8a4c)),
    ('v', GREEN),
    ('Y', Colour::hex(0xc29a27)),
    ('y', YELLOW),
    ('R', Colour::hex(0x9c2c3c)),
    ('r', RED),
    ('U', Colour::hex(0x24336e)),
    ('u', NAVY),
    ('F', Colour::hex(0xc98f6b)),
    ('f', Colour::hex(0xf0c19a)),
];

/// The colour of a brain's jumpsuit and trail.
#[inline]
pub fn of_brain(brain: Brain) -> Colour {
    match brain {
        Brain::Classic => YELLOW,
        Brain::NoBacktrack => CYAN,
        Brain::Scan => ORANGE,
        Brain::Detour => PINK,
        Brain::Veteran => GREEN,
        Brain::Bfs => BLUE,
        Brain::Dfs => VIOLET,
        Brain::AStar => WHITE,
    }
}

/// The one colour of a tile seen from far away. Ground is darker than it is close up, so that units stand out.
#[inline]
pub fn of_terrain(terrain: Terrain) -> Colour {
    const FAR: [Colour; 3] = [
        Colour::hex(0x26283a),
        Colour::hex(0x1f3528),
        Colour::hex(0x392f2c),
    ];
    match terrain {
        Terrain::Wall => BRICK,
        Terrain::Bars | Terrain::Fence => FLOOR,
        Terrain::Bunk => NAVY,
        Terrain::Exit => WHITE,
        Terrain::Crate | Terrain::Hiding => WOOD,
        Terrain::ShutDoor => RED,
        Terrain::Grass => FAR[1],
        Terrain::Yard => FAR[2],
        _ => FAR[0],
    }
}
