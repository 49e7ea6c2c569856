//! A run as an animated GIF.

use std::io::{self, Write};

use image::RgbaImage;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::overlay::Layers;
use super::picture::Painter;
use crate::art::palette;
use crate::brain::Brain;
use crate::level::{TICKS_PER_SECOND, Terrain};
use crate::sim::Simulation;

const LONGEST_SIDE: u32 = 960;
/// A longer run is sped up to fit.
const MAX_FRAMES: u32 = 300;
/// Sprites glide, in this many frames a tick, if the run is short enough.
const FRAMES_A_TICK: u32 = 3;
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
    let frames_a_tick = if painter.is_close(&sim) { (MAX_FRAMES / last.max(1)).clamp(1, FRAMES_A_TICK) } else { 1 };
    let ticks_a_frame = last.div_ceil(MAX_FRAMES).max(1);
    let hundredths = if frames_a_tick > 1 { 100u32.div_ceil(TICKS_PER_SECOND * frames_a_tick) } else { 8 };
    let mut film = Film::new(out, &painter.paint(&sim, 1.0, Layers::PLAIN, None))?;
    while sim.census().tick < last {
        (0..ticks_a_frame.min(last - sim.census().tick)).for_each(|_| sim.tick());
        on_frame(sim.census().tick)?;
        for frame in 1..=frames_a_tick {
            let is_last = frame == frames_a_tick && sim.census().tick == last;
            let picture = painter.paint(&sim, frame as f32 / frames_a_tick as f32, Layers::PLAIN, None);
            film.add(&picture, if is_last { 100 } else { hundredths as u16 })?;
        }
    }
    film.encoder.into_inner().map(drop).map_err(io::Error::other)
}

struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    colours: Vec<[u8; 4]>,
    nearest: FxHashMap<[u8; 4], u8>,
    previous: RgbaImage,
}

impl<W: Write> Film<W> {
    fn new(out: W, first: &RgbaImage) -> io::Result<Self> {
        let colours = colours();
        let table: Vec<u8> = colours.iter().flat_map(|colour| &colour[..3]).copied().collect();
        let mut encoder =
            gif::Encoder::new(out, first.width() as u16, first.height() as u16, &table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut film = Self {
            encoder,
            colours,
            nearest: FxHashMap::default(),
            previous: RgbaImage::new(first.width(), first.height()),
        };
        film.add(first, 50)?;
        Ok(film)
    }

    fn add(&mut self, picture: &RgbaImage, hundredths: u16) -> io::Result<()> {
        let Self { colours, nearest, previous, .. } = self;
        let mut number = |pixel: [u8; 4]| {
            let distance = |number: &u8| {
                colours[usize::from(*number)]
                    .iter()
                    .zip(pixel)
                    .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                    .sum::<u32>()
            };
            *nearest.entry(pixel).or_insert_with(|| (0..UNCHANGED).min_by_key(distance).unwrap_or(0))
        };
        let pixels: Vec<_> = picture
            .pixels()
            .zip(previous.pixels())
            .map(|(now, before)| if now == before { UNCHANGED } else { number(now.0) })
            .collect();
        let mut frame =
            gif::Frame::from_indexed_pixels(picture.width() as u16, picture.height() as u16, pixels, Some(UNCHANGED));
        (frame.delay, frame.dispose) = (hundredths, gif::DisposalMethod::Keep);
        previous.clone_from(picture);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

/// The palette, its shadows, and the tints that trails and vision cones make on the ground.
fn colours() -> Vec<[u8; 4]> {
    let art = palette::LETTERS.map(|(_, colour)| colour);
    let far = [Terrain::Floor, Terrain::Grass, Terrain::Yard].map(palette::of_terrain);
    let mut colours: Vec<_> =
        art.iter().flat_map(|&colour| [colour, colour.mixed(palette::INK, 84)]).chain(far).collect();
    for tint in Brain::VARIANTS.iter().map(|&brain| palette::of_brain(brain)).chain([palette::RED]) {
        colours.push(tint);
        for ground in [palette::FLOOR, palette::GRASS, palette::SAND, far[0]] {
            colours.extend([24, 51, 90, 130, 170].map(|share| ground.mixed(tint, share)));
        }
    }
    colours.resize(256, palette::INK);
    colours.into_iter().map(|colour| colour.0).collect()
}
