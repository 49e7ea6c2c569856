//! Builds `assets/atlas.png` from the drawings in `assets/atlas.txt`.

use std::collections::HashMap;

use braincell::brain::Brain;
use braincell::draw::atlas::{COLUMNS, FRAME_SIZE, Frame, Gait, Ground, Pose, Prop, Shade};
use braincell::draw::palette::{self, Colour};
use braincell::draw::suits::Suit;
use image::{Rgba, RgbaImage};
use strum::VariantArray;

const SHADOW: u8 = 84;

fn main() -> image::ImageResult<()> {
    build().save(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/atlas.png"))
}

/// The pixels of each part, as column, row and letter.
fn parts() -> HashMap<&'static str, Vec<(u32, u32, char)>> {
    let drawings = include_str!("../assets/atlas.txt").split("\npart ").skip(1);
    let part = |drawing: &'static str| {
        let mut lines = drawing.lines().filter(|line| !line.is_empty());
        let (name, top) = lines
            .next()
            .and_then(|line| line.split_once(' '))
            .expect("a part has a name and a top row");
        let rows = lines
            .zip(top.parse().expect("the top row is a number")..)
            .flat_map(|(row, y)| {
                assert!(
                    row.len() == FRAME_SIZE as usize && y < FRAME_SIZE,
                    "`{row}` does not fit the frame of {name}"
                );
                row.chars()
                    .zip(0..)
                    .filter(|&(letter, _)| letter != '.')
                    .map(move |(letter, x)| (x, y, letter))
            });
        (name, rows.collect())
    };
    drawings.map(part).collect()
}

fn frames() -> Vec<Frame> {
    let mut frames: Vec<_> = Prop::VARIANTS.iter().copied().map(Frame::Prop).collect();
    frames.extend((0..16).map(|bare_sides| Frame::Wall { bare_sides }));
    for (&ground, &shade) in Ground::VARIANTS
        .iter()
        .flat_map(|ground| Shade::VARIANTS.iter().map(move |shade| (ground, shade)))
    {
        frames.extend([false, true].map(|worn| Frame::Ground {
            ground,
            shade,
            worn,
        }));
    }
    let brains = Brain::VARIANTS.iter().copied().map(Suit::Brain);
    let crowds = (0..palette::CROWDS.len() as u8).map(Suit::Crowd);
    for suit in brains.chain(crowds).chain([Suit::Guard]) {
        frames.extend(Pose::VARIANTS.iter().flat_map(|&pose| {
            Gait::VARIANTS
                .iter()
                .map(move |&gait| Frame::Figure { suit, pose, gait })
        }));
    }
    frames
}

/// The parts of a frame from the bottom up. A name that ends in `<` is mirrored.
fn recipe(frame: Frame) -> Vec<String> {
    match frame {
        Frame::Prop(prop) => vec![prop.to_string()],
        Frame::Wall { bare_sides } => {
            let sides = [
                (3, "wall-rim"),
                (1, "wall-rim<"),
                (0, "wall-north"),
                (2, "wall-south"),
                (3, "wall-west"),
                (1, "wall-west<"),
            ];
            let bare = sides
                .into_iter()
                .filter(|(bit, _)| bare_sides >> bit & 1 == 1)
                .map(|(_, part)| part);
            ["wall"]
                .into_iter()
                .chain(bare)
                .map(str::to_owned)
                .collect()
        }
        Frame::Ground {
            ground,
            shade,
            worn,
        } => {
            let shades: &[_] = match shade {
                Shade::None => &[],
                Shade::North => &["north"],
                Shade::West => &["west"],
                Shade::Both => &["north", "west"],
                Shade::Corner => &["corner"],
            };
            let wear = worn.then(|| format!("{ground}-wear"));
            [ground.to_string()]
                .into_iter()
                .chain(wear)
                .chain(shades.iter().map(|side| format!("shade-{side}")))
                .collect()
        }
        Frame::Figure { suit, pose, gait } => {
            let legs = match (pose, gait) {
                (Pose::Side, Gait::Still) => "side-still",
                (Pose::Side, Gait::LeftFoot) => "side-step",
                (Pose::Side, Gait::RightFoot) => "side-pass",
                (_, Gait::Still) => "still",
                (_, Gait::LeftFoot) => "step",
                (_, Gait::RightFoot) => "step<",
            };
            let hat = match suit {
                Suit::Guard => "guard".to_owned(),
                Suit::Brain(brain) => brain.to_string(),
                Suit::Crowd(_) => "crowd".to_owned(),
            };
            vec![
                format!("legs-{legs}"),
                format!("body-{pose}"),
                format!("hat-{hat}"),
            ]
        }
    }
}

fn colour(letter: char, frame: Frame) -> Colour {
    let suit = match frame {
        Frame::Figure { suit, .. } if suit != Suit::Guard => suit.colour(),
        _ => palette::NAVY,
    };
    match letter {
        // Only a brain's jumpsuit has stripes.
        'w' if matches!(
            frame,
            Frame::Figure {
                suit: Suit::Guard | Suit::Crowd(_),
                ..
            }
        ) =>
        {
            suit
        }
        'o' => suit,
        'O' => suit.mixed(palette::INK, 80),
        _ => {
            palette::LETTERS
                .iter()
                .find(|(known, _)| *known == letter)
                .unwrap_or_else(|| panic!("no colour `{letter}`"))
                .1
        }
    }
}

fn build() -> RgbaImage {
    let (parts, frames) = (parts(), frames());
    let mut atlas = RgbaImage::new(
        COLUMNS * FRAME_SIZE,
        (frames.len() as u32).div_ceil(COLUMNS) * FRAME_SIZE,
    );
    for frame in frames {
        let (left, top) = frame.corner();
        let mut shaded = std::collections::BTreeSet::new();
        for name in recipe(frame) {
            let pixels = parts
                .get(name.trim_end_matches('<'))
                .unwrap_or_else(|| panic!("no part `{name}`"));
            for &(x, y, letter) in pixels {
                let x = if name.ends_with('<') {
                    FRAME_SIZE - 1 - x
                } else {
                    x
                };
                if letter == '_' {
                    shaded.insert((left + x, top + y));
                } else {
                    atlas.put_pixel(left + x, top + y, Rgba(colour(letter, frame).0));
                }
            }
        }
        for (x, y) in shaded {
            let Rgba(under) = atlas.get_pixel_mut(x, y);
            *under = if under[3] == 0 {
                palette::INK.faded(f32::from(SHADOW) / 255.0)
            } else {
                Colour(*under).mixed(palette::INK, SHADOW.into())
            }
            .0;
        }
    }
    atlas
}

#[test]
fn the_atlas_is_up_to_date_with_its_source() {
    assert!(
        build() == *braincell::draw::atlas::ATLAS,
        "run `cargo run --example atlas`"
    );
}
