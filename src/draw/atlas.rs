//! The pixel art: which frame of the atlas shows what. Pictures and the window share it.

use std::sync::LazyLock;

use image::RgbaImage;
use strum::{Display, EnumCount, VariantArray};

use super::suits::Suit;
use crate::brain::Brain;
use crate::grid::{Dir, Layer, Tile};
use crate::level::Terrain;

/// The side of a frame, in pixels.
pub const FRAME_SIZE: u32 = 16;
/// Frames in a row of the atlas.
pub const COLUMNS: u32 = 16;

/// The atlas, built from `assets/atlas.txt` by `cargo run --example atlas`.
pub static ATLAS: LazyLock<RgbaImage> = LazyLock::new(|| {
    image::load_from_memory(include_bytes!("../../assets/atlas.png"))
        .expect("the atlas is a PNG")
        .into_rgba8()
});

/// What lies under everything else on a tile.
#[derive(Clone, Copy, Debug, Display, EnumCount, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Ground {
    Floor,
    Grass,
    Yard,
}

/// Where a wall's shadow falls from. The light is at the top left.
#[derive(Clone, Copy, Debug, EnumCount, PartialEq, Eq, VariantArray)]
#[allow(missing_docs)]
pub enum Shade {
    None,
    North,
    West,
    Both,
    Corner,
}

/// A frame that is drawn over the ground.
#[derive(Clone, Copy, Debug, Display, EnumCount, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Prop {
    Exit,
    BarsAcross,
    BarsDown,
    FenceAcross,
    FenceDown,
    FenceCut,
    Bunk,
    Hiding,
    CrateSpot,
    Crate,
    DoorShut,
    DoorOpen,
    Keyhole,
    Plate,
    Key,
    Cutters,
    Flag,
    StarsA,
    StarsB,
    Query,
    Alarm,
    Waiting,
}

/// The side from which a figure is seen. One that faces west is the side view, mirrored.
#[derive(Clone, Copy, Debug, Display, EnumCount, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Pose {
    Down,
    Up,
    Side,
}

impl Pose {
    /// The pose for `facing`, and whether to mirror it.
    pub fn of(facing: Dir) -> (Self, bool) {
        match facing {
            Dir::N => (Self::Up, false),
            Dir::S => (Self::Down, false),
            _ => (Self::Side, facing.delta().0 < 0),
        }
    }
}

/// A moment of the walk cycle.
#[derive(Clone, Copy, Debug, EnumCount, PartialEq, Eq, VariantArray)]
#[allow(missing_docs)]
pub enum Gait {
    Still,
    LeftFoot,
    RightFoot,
}

/// One square of the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Frame {
    Ground {
        ground: Ground,
        shade: Shade,
        worn: bool,
    },
    /// With a bit for each of north, east, south and west that has no wall to join.
    Wall {
        bare_sides: u8,
    },
    Prop(Prop),
    Figure {
        suit: Suit,
        pose: Pose,
        gait: Gait,
    },
}

impl Frame {
    const WALLS: usize = Ground::COUNT * Shade::COUNT * 2;
    const PROPS: usize = Self::WALLS + 16;
    const FIGURES: usize = Self::PROPS + Prop::COUNT;

    /// A prisoner with this brain, or else a guard, standing and seen from the front.
    pub fn portrait(brain: Option<Brain>) -> Self {
        Self::Figure {
            suit: brain.map_or(Suit::Guard, Suit::Brain),
            pose: Pose::Down,
            gait: Gait::Still,
        }
    }

    /// Its place in the atlas, in reading order.
    pub fn index(self) -> u32 {
        (match self {
            Self::Ground {
                ground,
                shade,
                worn,
            } => (ground as usize * Shade::COUNT + shade as usize) * 2 + usize::from(worn),
            Self::Wall { bare_sides } => Self::WALLS + usize::from(bare_sides),
            Self::Prop(prop) => Self::PROPS + prop as usize,
            Self::Figure { suit, pose, gait } => {
                let wearer = match suit {
                    Suit::Guard => 0,
                    Suit::Brain(brain) => 1 + brain as usize,
                    Suit::Crowd(place) => 1 + Brain::VARIANTS.len() + usize::from(place),
                };
                Self::FIGURES + (wearer * Pose::COUNT + pose as usize) * Gait::COUNT + gait as usize
            }
        }) as u32
    }

    /// Its top left pixel in the atlas.
    pub fn corner(self) -> (u32, u32) {
        (
            self.index() % COLUMNS * FRAME_SIZE,
            self.index() / COLUMNS * FRAME_SIZE,
        )
    }

    /// The opaque frame for `tile`, and the prop on top of it, if any.
    pub fn of_tile(map: &Layer<Terrain>, tile: Tile) -> (Self, Option<Self>) {
        let beside = |dir| map.get(tile.step(dir));
        let is_wall = |dir| beside(dir) == Some(Terrain::Wall);
        if map[tile] == Terrain::Wall {
            let bare_sides = Dir::STRAIGHT
                .iter()
                .enumerate()
                .map(|(bit, &dir)| u8::from(!is_wall(dir)) << bit)
                .sum();
            return (Self::Wall { bare_sides }, None);
        }
        let shade = match (is_wall(Dir::N), is_wall(Dir::W)) {
            (true, true) => Shade::Both,
            (true, false) => Shade::North,
            (false, true) => Shade::West,
            (false, false) if is_wall(Dir::NW) => Shade::Corner,
            (false, false) => Shade::None,
        };
        // A letter for a thing does not say what it stands on, so that is taken from around it.
        let around = std::iter::once(Some(map[tile]))
            .chain([Dir::W, Dir::E, Dir::N, Dir::S].map(beside))
            .flatten();
        let ground = around.into_iter().find_map(|terrain| match terrain {
            Terrain::Floor => Some(Ground::Floor),
            Terrain::Grass => Some(Ground::Grass),
            Terrain::Yard => Some(Ground::Yard),
            _ => None,
        });
        let worn = ((tile.x as u32 * 7919) ^ (tile.y as u32 * 104_729)).wrapping_mul(0x9e37_79b9)
            >> 28
            == 5;
        let joins = |dirs: [Dir; 2]| {
            dirs.iter()
                .filter(|&&dir| {
                    beside(dir)
                        .is_some_and(|terrain| terrain.is_solid() || terrain == Terrain::CutFence)
                })
                .count()
        };
        let runs_down = || joins([Dir::N, Dir::S]) > joins([Dir::W, Dir::E]);
        let prop = match map[tile] {
            Terrain::Exit => Some(Prop::Exit),
            Terrain::Bars => Some(if runs_down() {
                Prop::BarsDown
            } else {
                Prop::BarsAcross
            }),
            Terrain::Fence => Some(if runs_down() {
                Prop::FenceDown
            } else {
                Prop::FenceAcross
            }),
            Terrain::CutFence => Some(Prop::FenceCut),
            Terrain::Bunk => Some(Prop::Bunk),
            Terrain::Hiding => Some(Prop::Hiding),
            Terrain::CrateSpot => Some(Prop::CrateSpot),
            Terrain::Crate => Some(Prop::Crate),
            Terrain::ShutDoor => Some(Prop::DoorShut),
            Terrain::OpenDoor => Some(Prop::DoorOpen),
            Terrain::Wall
            | Terrain::Floor
            | Terrain::Start
            | Terrain::Grass
            | Terrain::Yard
            | Terrain::Cutters => None,
        };
        (
            Self::Ground {
                ground: ground.unwrap_or(Ground::Floor),
                shade,
                worn,
            },
            prop.map(Self::Prop),
        )
    }
}
