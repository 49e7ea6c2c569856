//! A run as an animated GIF.

use std::io::{self, Write};

use image::RgbaImage;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::overlay::Layers;
use super::picture::Painter;
use crate::brain::Brain;
use crate::draw::palette;
use crate::level::{TICKS_PER_SECOND, Terrain};
use crate::sim::Simulation;

const LONGEST_SIDE: u32 = 960;
/// A longer run is sped up to fit.
const MAX_FRAMES: u32 = 300;
/// Sprites glide, in this many frames a tick, if the run is short enough.
const FRAMES_A_TICK: u32 = 3;
/// The first and the last frame stay for this long.
const FIRST_HUNDREDTHS: u16 = 50;
const LAST_HUNDREDTHS: u16 = 100;
/// The colour number that means "as in the frame before".
const UNCHANGED: u8 = u8::MAX;

/// Runs `sim`, which should be recording, to tick `last`, and writes what happens.
/// `on_frame` is told each tick that is drawn, and can stop the work with an error.
pub fn write(
    out: impl Write,
    mut sim: Simulation,
    last: u32,
    mut on_frame: impl FnMut(u32) -> io::Result<()>,
) -> io::Result<()> {
    let mut painter = Painter::new(LONGEST_SIDE);
    let frames_a_tick = if painter.is_close(&sim) {
        (MAX_FRAMES / last.max(1)).clamp(1, FRAMES_A_TICK)
    } else {
        1
    };
    let ticks_a_frame = last.div_ceil(MAX_FRAMES).max(1);
    let hundredths = if frames_a_tick > 1 {
        100u32.div_ceil(TICKS_PER_SECOND * frames_a_tick)
    } else {
        8
    };
    let mut picture = painter.paint(&sim, 1.0, Layers::PLAIN, None);
    let (mut film, mut delay) = (
        Film::new(picture.width(), picture.height()),
        FIRST_HUNDREDTHS,
    );
    let table: Vec<u8> = film
        .colours
        .iter()
        .flat_map(|colour| &colour[..3])
        .copied()
        .collect();
    let mut encoder =
        gif::Encoder::new(out, picture.width() as u16, picture.height() as u16, &table)
            .map_err(io::Error::other)?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .map_err(io::Error::other)?;
    while sim.census().tick < last {
        (0..ticks_a_frame.min(last - sim.census().tick)).for_each(|_| sim.tick());
        on_frame(sim.census().tick)?;
        for frame in 1..=frames_a_tick {
            let paint = || {
                painter.paint(
                    &sim,
                    frame as f32 / frames_a_tick as f32,
                    Layers::PLAIN,
                    None,
                )
            };
            let (packed, next) = rayon::join(|| film.pack(picture, delay), paint);
            encoder
                .write_lzw_pre_encoded_frame(&packed)
                .map_err(io::Error::other)?;
            (picture, delay) = (next, hundredths as u16);
        }
    }
    encoder
        .write_lzw_pre_encoded_frame(&film.pack(picture, LAST_HUNDREDTHS))
        .map_err(io::Error::other)?;
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// Turns each picture into a frame that holds only what has changed since the one before.
struct Film {
    colours: Vec<[u8; 4]>,
    nearest: FxHashMap<[u8; 4], u8>,
    previous: RgbaImage,
}

impl Film {
    fn new(width: u32, height: u32) -> Self {
        Self {
            colours: colours(),
            nearest: FxHashMap::default(),
            previous: RgbaImage::new(width, height),
        }
    }

    fn pack(&mut self, picture: RgbaImage, hundredths: u16) -> gif::Frame<'static> {
        let Self {
            colours,
            nearest,
            previous,
        } = self;
        let mut number = |pixel: [u8; 4]| {
            let distance = |number: &u8| {
                colours[usize::from(*number)]
                    .iter()
                    .zip(pixel)
                    .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                    .sum::<u32>()
            };
            *nearest
                .entry(pixel)
                .or_insert_with(|| (0..UNCHANGED).min_by_key(distance).unwrap_or(0))
        };
        let width = picture.width() as usize;
        let rows = picture
            .as_chunks::<4>()
            .0
            .chunks(width)
            .zip(previous.as_chunks::<4>().0.chunks(width));
        let top = rows
            .clone()
            .position(|(now, before)| now != before)
            .unwrap_or(0);
        let bottom = rows
            .clone()
            .rposition(|(now, before)| now != before)
            .unwrap_or(0);
        let mut pixels = Vec::with_capacity(width * (bottom + 1 - top));
        for (now, before) in rows.take(bottom + 1).skip(top) {
            pixels.extend(now.iter().zip(before).map(|(now, before)| {
                if now == before {
                    UNCHANGED
                } else {
                    number(*now)
                }
            }));
        }
        let mut frame = gif::Frame::from_indexed_pixels(
            width as u16,
            (bottom + 1 - top) as u16,
            pixels,
            Some(UNCHANGED),
        );
        (frame.top, frame.delay, frame.dispose) =
            (top as u16, hundredths, gif::DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        *previous = picture;
        frame
    }
}

/// The palette, its shadows, and the tints that trails and vision cones make on the ground.
fn colours() -> Vec<[u8; 4]> {
    let art = palette::LETTERS.map(|(_, colour)| colour);
    let far = [Terrain::Floor, Terrain::Grass, Terrain::Yard].map(palette::of_terrain);
    let mut colours: Vec<_> = art
        .iter()
        .flat_map(|&colour| [colour, colour.mixed(palette::INK, 84)])
        .chain(far)
        .collect();
    for tint in Brain::VARIANTS
        .iter()
        .map(|&brain| palette::of_brain(brain))
        .chain([palette::RED])
    {
        colours.push(tint);
        for ground in [palette::FLOOR, palette::GRASS, palette::SAND, far[0]] {
            colours.extend([24, 51, 90, 130, 170].map(|share| ground.mixed(tint, share)));
        }
    }
    colours.resize(256, palette::INK);
    colours.into_iter().map(|colour| colour.0).collect()
}
