//! The camera, which thinks in tiles and in the window's pixels.

use bevy::prelude::*;

use super::{Depth, to_world};
use crate::game::clock::Clock;
use crate::game::command::Command;
use crate::game::engine::{Gaze, Scene};
use crate::game::input::Pointer;
use crate::game::{Screen, Step};

/// The frame is never fewer tiles high than this, nor when fitted than twice this.
const FEWEST_ROWS: f32 = 5.0;
/// One notch of the wheel multiplies the zoom by this.
const NOTCH: f32 = 1.17;
/// Sprites are drawn from this many pixels a tile...
const NEAR_ZOOM: f32 = 9.0;
/// ...unless a large window would then show more tiles than this.
const MAX_NEAR_TILES: f32 = 30_000.0;
const FADE_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>();
    // With pixel art, multisampling adds nothing but its cost.
    app.add_systems(Startup, |mut commands: Commands| {
        _ = commands.spawn((Camera2d, Msaa::Off))
    });
    app.add_systems(
        Update,
        (
            obey.in_set(Step::Obey),
            aim.in_set(Step::Aim),
            (frame_scene, place_camera)
                .chain()
                .after(Step::Simulate)
                .before(Step::Draw),
        ),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Framing {
    Fitted,
    Free,
    Following,
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct Viewpoint {
    /// The point in the middle of the `frame`, in tiles.
    centre: Vec2,
    /// Pixels a tile.
    pub zoom: f32,
    /// The part of the window that the panels leave to the map.
    pub frame: Rect,
    framing: Framing,
    /// How much the picture from afar covers the tiles and sprites, from 0 to 1.
    pub(super) farness: f32,
    is_far: bool,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            zoom: 32.0,
            frame: Rect::new(0.0, 0.0, 1280.0, 720.0),
            framing: Framing::Fitted,
            farness: 0.0,
            is_far: false,
        }
    }
}

impl Viewpoint {
    pub fn to_tiles(self, place: Vec2) -> Vec2 {
        self.centre + (place - self.frame.center()) / self.zoom
    }

    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.frame.center() + (point - self.centre) * self.zoom
    }

    /// What is in the frame, in tiles.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.centre, self.frame.size() / self.zoom)
    }

    pub fn refitted(self) -> Self {
        Self {
            framing: Framing::Fitted,
            ..self
        }
    }

    pub fn is_following(&self) -> bool {
        self.framing == Framing::Following
    }

    /// Whether anything shows through the picture from afar.
    pub fn shows_tiles(&self) -> bool {
        self.farness < 1.0 && !self.is_very_far()
    }

    /// Whether even a moment of tiles and sprites would be too many.
    fn is_very_far(&self) -> bool {
        self.zoom < self.near_zoom() * 0.6
    }

    pub fn is_fading(&self) -> bool {
        self.farness != f32::from(self.is_far)
    }

    /// Moves the map by `pixels`.
    pub fn drag(&mut self, pixels: Vec2) {
        (self.centre, self.framing) = (self.centre - pixels / self.zoom, Framing::Free);
    }

    fn zoom_about(&mut self, place: Vec2, zoom: f32) {
        let point = self.to_tiles(place);
        self.zoom = zoom;
        if self.framing != Framing::Following {
            self.drag(place - self.to_window(point));
        }
    }

    fn fitted_zoom(&self, bounds: Rect) -> f32 {
        ((self.frame.size() - 16.0).max(Vec2::ONE) / bounds.size())
            .min_element()
            .min(self.closest_zoom() / 2.0)
    }

    fn closest_zoom(&self) -> f32 {
        self.frame.height() / FEWEST_ROWS
    }

    fn near_zoom(&self) -> f32 {
        (self.frame.size().element_product() / MAX_NEAR_TILES)
            .sqrt()
            .max(NEAR_ZOOM)
    }
}

fn obey(mut commands: MessageReader<Command>, mut view: ResMut<Viewpoint>, scene: Res<Scene>) {
    for command in commands.read() {
        match *command {
            Command::Fit => *view = view.refitted(),
            Command::Pan(eighths) => {
                let pixels = -eighths * view.frame.height() / 8.0;
                view.drag(pixels);
            }
            Command::Zoom(notches, place) => {
                let zoom = (view.zoom * NOTCH.powf(notches)).clamp(
                    view.fitted_zoom(scene.layout.bounds()) / 4.0,
                    view.closest_zoom(),
                );
                let place = place.unwrap_or(view.frame.center());
                view.zoom_about(place, zoom);
            }
            Command::Follow if view.is_following() => view.framing = Framing::Free,
            Command::Follow if scene.followed.is_some() => {
                (view.framing, view.zoom) =
                    (Framing::Following, view.zoom.max(2.5 * view.near_zoom()))
            }
            _ => {}
        }
    }
}

fn frame_scene(
    mut view: ResMut<Viewpoint>,
    (scene, clock): (Res<Scene>, Res<Clock>),
    screen: Res<State<Screen>>,
) {
    let bounds = scene.layout.bounds();
    match (view.framing, scene.followed) {
        (Framing::Fitted, _) if matches!(**screen, Screen::Title | Screen::Select) => {
            (view.centre, view.zoom) = (
                bounds.center(),
                (view.frame.size() / bounds.size()).max_element(),
            );
        }
        (Framing::Fitted, _) => {
            // A whole number of pixels a tile makes every tile alike.
            let zoom = view.fitted_zoom(bounds);
            (view.centre, view.zoom) = (
                bounds.center(),
                if zoom >= NEAR_ZOOM {
                    zoom.floor()
                } else {
                    zoom
                },
            );
        }
        (Framing::Following, Some((origin, spot))) => {
            view.centre = origin + Vec2::from(spot.at(clock.phase()))
        }
        (Framing::Following, None) => view.framing = Framing::Free,
        // The map is never lost off the edge.
        (Framing::Free, _) => {
            let slack = view.frame.size() / view.zoom * 0.45;
            view.centre = view.centre.clamp(bounds.min - slack, bounds.max + slack);
        }
    }
}

fn aim(
    mut view: ResMut<Viewpoint>,
    mut gaze: ResMut<Gaze>,
    (scene, pointer, time): (Res<Scene>, Res<Pointer>, Res<Time<Real>>),
    window: Single<&Window>,
) {
    view.is_far = view.zoom < view.near_zoom();
    let step = if view.is_very_far() {
        1.0
    } else {
        time.delta_secs().min(0.05) / FADE_SECONDS
    };
    view.farness = (view.farness + if view.is_far { step } else { -step }).clamp(0.0, 1.0);
    // A margin, for units that walk into view and for a pan that outruns the next scene.
    let visible = view.visible().inflate(2.0 + 32.0 / view.zoom);
    let tiles_a_pixel = 1.0 / (view.zoom * window.scale_factor().min(1.0));
    gaze.visible = Rect {
        min: visible.min.floor(),
        max: visible.max.ceil(),
    };
    gaze.near = view.farness < 1.0;
    gaze.far = (view.farness > 0.0).then(|| (tiles_a_pixel.log2().round().max(0.0) as u32).min(10));
    gaze.hover = pointer
        .hover
        .and_then(|point| scene.layout.locate(point))
        .filter(|_| gaze.near);
    gaze.runs_on = pointer.shift;
}

fn place_camera(
    view: Res<Viewpoint>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = to_world(view.to_tiles(window.size() / 2.0), Depth::Ground);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / view.zoom;
    }
}
