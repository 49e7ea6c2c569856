//! Which part of the map is shown, in tiles and in the window's pixels.

use bevy::prelude::*;

use super::actions::{InputAction, OnAction};
use super::sets::FrameSystems;
use super::simulation::{Clock, RenderSnapshot, ViewRequest};
use super::states::Screen;

/// The map's area never shows fewer rows than this, nor when fitted fewer than twice this.
const FEWEST_ROWS: f32 = 5.0;
/// One notch of the wheel multiplies the zoom by this.
pub const ZOOM_PER_NOTCH: f32 = 1.17;
/// Sprites are drawn from this many pixels a tile...
const NEAR_ZOOM: f32 = 9.0;
/// ...unless a large window would then show more tiles than this.
const MAX_NEAR_TILES: f32 = 30_000.0;
const FADE_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<MapView>()
        .add_systems(Update, request_view.in_set(FrameSystems::Request))
        .add_systems(Update, fit_or_follow.in_set(FrameSystems::Camera))
        .add_systems(OnAction(InputAction::Follow), toggle_following)
        .add_systems(OnAction(InputAction::Fit), |mut view: ResMut<MapView>| {
            view.fit()
        });
    for (action, direction) in [
        (InputAction::PanLeft, Vec2::X),
        (InputAction::PanRight, Vec2::NEG_X),
        (InputAction::PanUp, Vec2::Y),
        (InputAction::PanDown, Vec2::NEG_Y),
    ] {
        app.add_systems(OnAction(action), move |mut view: ResMut<MapView>| {
            let step = view.area.height() / 8.0;
            view.drag(direction * step);
        });
    }
    for (action, notches) in [(InputAction::ZoomIn, 2), (InputAction::ZoomOut, -2)] {
        app.add_systems(OnAction(action), move |mut view: ResMut<MapView>| {
            let middle = view.area.center();
            view.zoom_about(middle, ZOOM_PER_NOTCH.powi(notches));
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CameraMode {
    Fitted,
    Free,
    Following,
}

#[derive(Resource, Clone, Debug)]
pub struct MapView {
    /// The point in the middle of `area`, in tiles.
    centre: Vec2,
    /// Pixels a tile.
    pub zoom: f32,
    /// The part of the window that the panels leave to the map.
    pub area: Rect,
    /// All that there is to see, in tiles.
    bounds: Rect,
    mode: CameraMode,
    /// How much the picture from afar covers the tiles and sprites, from 0 to 1.
    pub far_opacity: f32,
    is_far: bool,
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            zoom: 32.0,
            area: Rect::new(0.0, 0.0, 1280.0, 720.0),
            bounds: Rect::new(0.0, 0.0, 1.0, 1.0),
            mode: CameraMode::Fitted,
            far_opacity: 0.0,
            is_far: false,
        }
    }
}

impl MapView {
    pub fn window_to_tiles(&self, position: Vec2) -> Vec2 {
        self.centre + (position - self.area.center()) / self.zoom
    }

    pub fn tiles_to_window(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.centre) * self.zoom
    }

    /// What is in view, in tiles.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.centre, self.area.size() / self.zoom)
    }

    pub fn fit(&mut self) {
        self.mode = CameraMode::Fitted;
    }

    pub fn is_following(&self) -> bool {
        self.mode == CameraMode::Following
    }

    /// Whether anything shows through the picture from afar.
    pub fn shows_tiles(&self) -> bool {
        self.far_opacity < 1.0 && !self.is_very_far()
    }

    /// Whether even a moment of tiles and sprites would be too many.
    fn is_very_far(&self) -> bool {
        self.zoom < self.near_zoom() * 0.6
    }

    pub fn is_fading(&self) -> bool {
        self.far_opacity != f32::from(self.is_far)
    }

    /// Moves the map by `pixels`.
    pub fn drag(&mut self, pixels: Vec2) {
        self.centre -= pixels / self.zoom;
        self.mode = CameraMode::Free;
    }

    /// Multiplies the zoom, and keeps what is at `position` in its place.
    pub fn zoom_about(&mut self, position: Vec2, factor: f32) {
        let point = self.window_to_tiles(position);
        self.zoom = (self.zoom * factor).clamp(self.fitted_zoom() / 4.0, self.closest_zoom());
        if !self.is_following() {
            self.drag(position - self.tiles_to_window(point));
        }
    }

    fn fitted_zoom(&self) -> f32 {
        let room = (self.area.size() - 16.0).max(Vec2::ONE);
        (room / self.bounds.size())
            .min_element()
            .min(self.closest_zoom() / 2.0)
    }

    fn closest_zoom(&self) -> f32 {
        self.area.height() / FEWEST_ROWS
    }

    fn near_zoom(&self) -> f32 {
        (self.area.size().element_product() / MAX_NEAR_TILES)
            .sqrt()
            .max(NEAR_ZOOM)
    }
}

fn toggle_following(mut view: ResMut<MapView>, snapshot: Res<RenderSnapshot>) {
    if view.is_following() {
        view.mode = CameraMode::Free;
    } else if snapshot.followed.is_some() {
        view.mode = CameraMode::Following;
        view.zoom = view.zoom.max(2.5 * view.near_zoom());
    }
}

fn fit_or_follow(
    mut view: ResMut<MapView>,
    snapshot: Res<RenderSnapshot>,
    clock: Res<Clock>,
    screen: Res<State<Screen>>,
) {
    let bounds = snapshot.layout.bounds();
    view.bounds = bounds;
    match (view.mode, snapshot.followed) {
        // Behind the menus, the crowd fills the window.
        (CameraMode::Fitted, _) if !screen.has_level() => {
            view.centre = bounds.center();
            view.zoom = (view.area.size() / bounds.size()).max_element();
        }
        (CameraMode::Fitted, _) => {
            view.centre = bounds.center();
            view.zoom = view.fitted_zoom();
            // A whole number of pixels a tile makes every tile alike.
            if view.zoom >= NEAR_ZOOM {
                view.zoom = view.zoom.floor();
            }
        }
        (CameraMode::Following, Some((origin, spot))) => {
            view.centre = origin + Vec2::from(spot.at(clock.phase()));
        }
        (CameraMode::Following, None) => view.mode = CameraMode::Free,
        // The map is never lost off the edge.
        (CameraMode::Free, _) => {
            let slack = view.area.size() / view.zoom * 0.45;
            view.centre = view.centre.clamp(bounds.min - slack, bounds.max + slack);
        }
    }
}

fn request_view(
    mut view: ResMut<MapView>,
    mut request: ResMut<ViewRequest>,
    time: Res<Time<Real>>,
    window: Single<&Window>,
) {
    view.is_far = view.zoom < view.near_zoom();
    let step = if view.is_very_far() {
        1.0
    } else {
        time.delta_secs().min(0.05) / FADE_SECONDS
    };
    let change = if view.is_far { step } else { -step };
    view.far_opacity = (view.far_opacity + change).clamp(0.0, 1.0);

    // A margin, for units that walk into view and for a pan that outruns the next snapshot.
    let visible = view.visible().inflate(2.0 + 32.0 / view.zoom);
    request.visible = Rect::from_corners(visible.min.floor(), visible.max.ceil());
    request.near = view.far_opacity < 1.0;
    let tiles_per_pixel = 1.0 / (view.zoom * window.scale_factor().min(1.0));
    let halvings = (tiles_per_pixel.log2().round() as u32).min(10);
    request.far = (view.far_opacity > 0.0).then_some(halvings);
}
