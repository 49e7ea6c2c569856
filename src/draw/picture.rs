//! Draws a run on the processor: with the atlas if the map is small, and from far away if not.

use std::io::{self, Write};

use image::{ImageEncoder, Rgba, RgbaImage, imageops};
use tiny_skia::{Paint, PathBuilder, PixmapMut, Rect, Stroke, Transform};

use super::far::{Colouring, FarView};
use super::marks::{Marks, Shape};
use super::overlay::{self, Layers};
use super::suits::Suits;
use super::{Footprints, sprites};
use crate::draw::atlas::{ATLAS, FRAME_SIZE, Frame};
use crate::draw::palette;
use crate::sim::Simulation;

/// Draws the present of one run after another, redrawing the map only when it changes.
pub struct Painter {
    /// No side of a picture is longer than this, in pixels, unless the map has more tiles.
    longest_side: u32,
    map: Option<(u64, RgbaImage)>,
}

impl Painter {
    /// A painter of pictures that are about `longest_side` pixels wide or high at most.
    pub fn new(longest_side: u32) -> Self {
        Self {
            longest_side,
            map: None,
        }
    }

    /// Whether the map is small enough for sprites.
    pub fn is_close(&self, sim: &Simulation) -> bool {
        self.pixels_a_tile(sim) >= FRAME_SIZE
    }

    fn pixels_a_tile(&self, sim: &Simulation) -> u32 {
        let size = sim.level().size();
        self.longest_side / u32::from(size.width.max(size.height))
    }

    /// The run when the share `phase` of its latest tick has gone by, with all its `footprints` if given.
    pub fn paint(
        &mut self,
        sim: &Simulation,
        phase: f32,
        layers: Layers,
        footprints: Option<&Footprints>,
    ) -> RgbaImage {
        if !self.is_close(sim) {
            return self.paint_from_afar(sim, footprints);
        }
        let zoom = (self.pixels_a_tile(sim) / FRAME_SIZE).min(3);
        let area = sim.level().size().area();
        if self
            .map
            .as_ref()
            .is_none_or(|(signature, _)| *signature != sim.terrain_signature())
        {
            self.map = Some((sim.terrain_signature(), paint_map(sim, zoom)));
        }
        let mut image = self
            .map
            .as_ref()
            .map(|(_, map)| map.clone())
            .unwrap_or_default();
        let (units, mut marks) = (sprites::units_in(sim, area), Marks::default());
        overlay::draw_hazards(&mut marks, sim, area);
        for (tile, footprints) in footprints
            .into_iter()
            .flat_map(|footprints| area.tiles().map(move |tile| (tile, footprints)))
        {
            if let Some((_, suit)) = footprints.latest(tile) {
                footprints.left_by(tile).iter().for_each(|dir| {
                    marks.line(tile, tile.step(dir), Marks::THICK, suit.colour().faded(0.8))
                });
            }
        }
        if footprints.is_some() {
            let suits = Suits::of(sim.level());
            for (id, spawn) in sim.prisoner_ids().zip(&sim.level().prisoners) {
                marks.ring(spawn.at, 0.2, Marks::THICK, suits.worn_by(id).colour());
            }
        }
        overlay::draw_layers(&mut marks, sim, &units, layers);
        draw_marks(&mut image, &marks, (zoom * FRAME_SIZE) as f32, phase);
        for look in sprites::sprites_of(sim, &units, area)
            .iter()
            .map(|actor| actor.look(phase))
        {
            let pixels = (zoom * FRAME_SIZE) as f32;
            let [left, top] = look
                .centre
                .map(|centre| ((centre - look.size / 2.0) * pixels).round() as i64);
            let mut sprite = sprite(look.frame, (look.size * pixels) as u32);
            if look.mirrored {
                imageops::flip_horizontal_in_place(&mut sprite);
            }
            sprite.pixels_mut().for_each(|Rgba(pixel)| {
                pixel[3] = (f32::from(pixel[3]) * look.opacity.min(1.0)) as u8
            });
            imageops::overlay(&mut image, &sprite, left, top);
        }
        image
            .pixels_mut()
            .for_each(|Rgba(pixel)| pixel[3] = u8::MAX);
        image
    }

    fn paint_from_afar(&self, sim: &Simulation, footprints: Option<&Footprints>) -> RgbaImage {
        let size = sim.level().size();
        let shrink = u32::from(size.width.max(size.height))
            .div_ceil(self.longest_side)
            .next_power_of_two()
            .ilog2();
        let mut view = FarView::of_terrain(sim.terrain(), size.area(), shrink);
        if let Some(footprints) = footprints {
            for (tile, (_, suit)) in size
                .area()
                .tiles()
                .filter_map(|tile| Some((tile, footprints.latest(tile)?)))
            {
                view.tint(
                    tile,
                    suit.colour(),
                    (40 + 16 * footprints.left_by(tile).0.count_ones() as u16) >> shrink,
                );
            }
        }
        view.paint_units(sim, Colouring::Suit, true);
        let (size, zoom) = (view.texels.size(), self.pixels_a_tile(sim).max(1));
        let (width, height) = (u32::from(size.width) * zoom, u32::from(size.height) * zoom);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for row in view.texels.rows() {
            let start = pixels.len();
            row.iter()
                .for_each(|texel| pixels.extend(std::iter::repeat_n(texel.0, zoom as usize)));
            (1..zoom).for_each(|_| pixels.extend_from_within(start..start + width as usize));
        }
        RgbaImage::from_raw(width, height, pixels.into_flattened())
            .expect("there is a pixel for each place")
    }
}

fn sprite(frame: Frame, side: u32) -> RgbaImage {
    let (left, top) = frame.corner();
    RgbaImage::from_fn(side, side, |x, y| {
        *ATLAS.get_pixel(left + x * FRAME_SIZE / side, top + y * FRAME_SIZE / side)
    })
}

fn paint_map(sim: &Simulation, zoom: u32) -> RgbaImage {
    let (size, side) = (sim.level().size(), zoom * FRAME_SIZE);
    let mut image = RgbaImage::new(u32::from(size.width) * side, u32::from(size.height) * side);
    for tile in size.area().tiles() {
        let (ground, prop) = Frame::of_tile(sim.terrain(), tile);
        for frame in [ground].into_iter().chain(prop) {
            imageops::overlay(
                &mut image,
                &sprite(frame, side),
                i64::from(tile.x) * i64::from(side),
                i64::from(tile.y) * i64::from(side),
            );
        }
    }
    image
}

fn draw_marks(image: &mut RgbaImage, marks: &Marks, pixels_a_tile: f32, phase: f32) {
    let (width, height) = image.dimensions();
    let Some(mut canvas) = PixmapMut::from_bytes(image, width, height) else {
        return;
    };
    let scale = Transform::from_scale(pixels_a_tile, pixels_a_tile);
    for (shape, palette::Colour([red, green, blue, opacity])) in &marks.0 {
        let mut paint = Paint::default();
        paint.set_color_rgba8(*red, *green, *blue, *opacity);
        let mut path = PathBuilder::new();
        let width = match *shape {
            Shape::Line { ends, width } => {
                let [from, to] = ends.map(|end| end.at(phase));
                path.move_to(from[0], from[1]);
                path.line_to(to[0], to[1]);
                width
            }
            Shape::Ring {
                centre,
                radius,
                width,
            } => {
                let [x, y] = centre.at(phase);
                path.push_circle(x, y, radius);
                width
            }
            Shape::Fill(area) => {
                if let Some(rect) = Rect::from_xywh(
                    area.min.x.into(),
                    area.min.y.into(),
                    area.size().width.into(),
                    area.size().height.into(),
                ) {
                    canvas.fill_rect(rect, &paint, scale, None);
                }
                continue;
            }
            Shape::Label(..) => continue,
        };
        if let Some(path) = path.finish() {
            canvas.stroke_path(
                &path,
                &paint,
                &Stroke {
                    width,
                    ..Stroke::default()
                },
                scale,
                None,
            );
        }
    }
}

/// Writes `image` as a PNG.
pub fn write_png(out: impl Write, image: &RgbaImage) -> io::Result<()> {
    let encoded = image::codecs::png::PngEncoder::new(out).write_image(
        image,
        image.width(),
        image.height(),
        image::ExtendedColorType::Rgba8,
    );
    encoded.map_err(io::Error::other)
}
