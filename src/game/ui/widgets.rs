//! The room that panels share, and buttons that ask for actions.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Sense, TextureHandle, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::theme::{self, coloured};
use crate::draw::atlas::{ATLAS, FRAME_SIZE, Frame};
use crate::draw::palette;
use crate::game::actions::InputAction;
use crate::game::camera::MapView;
use crate::game::input::{Keymap, Pointer};
use crate::game::progress::Progress;
use crate::game::sets::UiSystems;

/// The panels are laid out for at least this many points, and shrink in a window with fewer.
const SMALLEST: Vec2 = Vec2::new(1000.0, 580.0);
/// In a window with more points than this, they grow.
const LARGEST: Vec2 = Vec2::new(1600.0, 900.0);
/// A window whose shorter side is under this is a phone's, and gets the compact layout...
const COMPACT_BELOW: f32 = 500.0;
/// ...which needs this many points.
const SMALLEST_COMPACT: Vec2 = Vec2::new(720.0, 350.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<UiLayout>().add_systems(
        EguiPrimaryContextPass,
        (
            begin_pass.in_set(UiSystems::Begin),
            leave_rest_to_map.in_set(UiSystems::End),
        ),
    );
}

#[derive(Resource, Default)]
pub struct UiLayout {
    atlas: Option<TextureHandle>,
    /// What the panels drawn so far in this pass have left of the window, in points.
    free: Option<egui::Rect>,
    is_compact: bool,
}

/// Whether the window is as small as a phone's.
pub fn is_compact(window: &Window) -> bool {
    window.size().min_element() < COMPACT_BELOW
}

fn begin_pass(
    mut contexts: EguiContexts,
    mut layout: ResMut<UiLayout>,
    window: Single<&Window>,
    progress: Res<Progress>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    if layout.atlas.is_none() {
        let size = [ATLAS.width() as usize, ATLAS.height() as usize];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, ATLAS.as_raw());
        layout.atlas = Some(ctx.load_texture("atlas", image, egui::TextureOptions::NEAREST));
        ctx.set_theme(egui::Theme::Dark);
        ctx.all_styles_mut(theme::apply);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        #[cfg(target_family = "wasm")]
        ctx.set_fonts(theme::browser_fonts());
        // Fonts take effect on the next pass, so nothing is drawn on this one.
        return;
    }
    layout.is_compact = is_compact(&window);
    let (smallest, padding) = if layout.is_compact {
        (SMALLEST_COMPACT, egui::vec2(8.0, 8.0))
    } else {
        (SMALLEST, egui::vec2(8.0, 3.0))
    };
    ctx.all_styles_mut(|style| style.spacing.button_padding = padding);
    let growth = (window.size() / LARGEST).min_element().max(1.0);
    let wanted = growth * f32::from(progress.panel_size) / 100.0;
    ctx.set_zoom_factor(
        wanted
            .min((window.size() / smallest).min_element())
            .max(0.5),
    );
    // A button that kept the focus would take Space and Enter for itself.
    if !ctx.text_edit_focused() && ctx.input(|input| input.key_released(egui::Key::Tab)) {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    layout.free = Some(ctx.viewport_rect());
}

fn leave_rest_to_map(mut contexts: EguiContexts, layout: Res<UiLayout>, mut view: ResMut<MapView>) {
    if let Ok(ctx) = contexts.ctx_mut()
        && let Some(free) = layout.free
    {
        let free = free * ctx.zoom_factor();
        let corner = Vec2::new(free.min.x, free.min.y);
        let size = Vec2::new(free.width(), free.height()).max(Vec2::ONE);
        view.area = Rect::from_corners(corner, corner + size);
    }
}

/// What a panel is drawn with. A panel reads the game's state, and changes it through `commands`.
#[derive(SystemParam)]
pub struct Widgets<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub keymap: Res<'w, Keymap>,
    pub pointer: Res<'w, Pointer>,
    contexts: EguiContexts<'w, 's>,
    layout: ResMut<'w, UiLayout>,
}

impl Widgets<'_, '_> {
    /// A `Ui` over the part of the window that is still free.
    pub fn root(&mut self, id: &str) -> Option<Ui> {
        let builder = UiBuilder::new()
            .layer_id(egui::LayerId::background())
            .max_rect(self.layout.free?);
        let ctx = self.contexts.ctx_mut().ok()?;
        Some(Ui::new(ctx.clone(), egui::Id::new(("root", id)), builder))
    }

    /// Takes the room of the panels that were shown in `root` from the map.
    pub fn reserve(&mut self, root: &Ui) {
        self.layout.free = Some(root.available_rect_before_wrap());
    }

    pub fn is_compact(&self) -> bool {
        self.layout.is_compact
    }

    /// Shows a dialog over everything else. It scrolls in a window that is too low for it.
    pub fn dialog(&mut self, title: &str, width: f32, content: impl FnOnce(&mut Self, &mut Ui)) {
        let Some(root) = self.root(title) else { return };
        let margin = if self.is_compact() { 10 } else { 18 };
        let room = root.ctx().viewport_rect().size() - egui::vec2(50.0, 80.0);
        let frame = egui::Frame::popup(root.style()).inner_margin(margin);
        egui::Modal::new(egui::Id::new(title))
            .frame(frame)
            .show(root.ctx(), |ui| {
                ui.set_width(width.min(room.x).max(1.0));
                ui.vertical_centered(|ui| ui.heading(title));
                ui.add_space(4.0);
                egui::ScrollArea::both()
                    .max_height(room.y)
                    .min_scrolled_height(room.y)
                    .auto_shrink([false, true])
                    .show(ui, |ui| content(self, ui));
            });
    }

    /// Adds `button`, and says whether it was clicked. It never takes the keyboard's focus.
    pub fn clicked(ui: &mut Ui, text: &str, button: Button) -> bool {
        let response = ui.add(button.sense(Sense::CLICK));
        log_position(text, &response);
        response.clicked()
    }

    pub fn plain_button(ui: &mut Ui, text: &str) -> bool {
        Self::clicked(ui, text, Button::new(text))
    }

    /// A button that names its key when pointed at.
    pub fn button(&mut self, ui: &mut Ui, text: &str, action: InputAction) {
        let response = ui.add(Button::new(text).sense(Sense::CLICK));
        log_position(text, &response);
        if response.clicked() {
            self.commands.queue(action);
        }
        if let Some(key) = self.key_hint(action) {
            response.on_hover_text(key);
        }
    }

    /// A button with its key written on it.
    pub fn key_button(&mut self, ui: &mut Ui, text: &str, action: InputAction) {
        self.key_toggle(ui, text, action, false);
    }

    pub fn key_toggle(&mut self, ui: &mut Ui, text: &str, action: InputAction, is_on: bool) {
        let button = match self.key_hint(action) {
            Some(key) => Button::new((key, text)),
            None => Button::new(text),
        };
        if Self::clicked(ui, text, button.selected(is_on)) {
            self.commands.queue(action);
        }
    }

    /// The key for `action`, unless there seems to be no keyboard.
    pub fn key_hint(&self, action: InputAction) -> Option<RichText> {
        let key = self.keymap.label(action);
        let has_keyboard = !self.pointer.is_touch && !self.is_compact();
        (has_keyboard && !key.is_empty()).then(|| coloured(key, palette::YELLOW))
    }

    /// A button of a set size, with its text in the middle.
    pub fn sized_button(ui: &mut Ui, size: egui::Vec2, text: &str, is_on: bool) -> bool {
        let button = Button::new(RichText::new(text)).selected(is_on);
        let response = ui.add_sized(size, button.sense(Sense::CLICK));
        log_position(text, &response);
        response.clicked()
    }

    /// A menu's wide buttons, in two columns on a phone. Returns the value of the one that was clicked.
    pub fn menu<T>(&self, ui: &mut Ui, mut items: Vec<(&str, T)>) -> Option<T> {
        let size = egui::vec2(260.0, if self.is_compact() { 36.0 } else { 32.0 });
        let columns = if self.is_compact() { 2 } else { 1 };
        let width = columns as f32 * (size.x + ui.spacing().item_spacing.x);
        let mut chosen = None;
        for (row, entries) in items.chunks(columns).enumerate() {
            ui.horizontal(|ui| {
                ui.style_mut().override_font_id = Some(egui::FontId::monospace(16.0));
                ui.add_space(((ui.available_width() - width) / 2.0).max(0.0));
                for (column, (text, _)) in entries.iter().enumerate() {
                    if Self::sized_button(ui, size, text, false) {
                        chosen = Some(row * columns + column);
                    }
                }
            });
        }
        chosen.map(|index| items.swap_remove(index).1)
    }

    /// A frame of the atlas, `side` points wide.
    pub fn sprite(&self, frame: Frame, side: f32) -> egui::Image<'static> {
        let (left, top) = frame.corner();
        let whole = egui::vec2(ATLAS.width() as f32, ATLAS.height() as f32);
        let corner = egui::vec2(left as f32, top as f32) / whole;
        let size = egui::Vec2::splat(FRAME_SIZE as f32) / whole;
        let atlas = self.layout.atlas.as_ref().map(TextureHandle::id);
        egui::Image::new((atlas.unwrap_or_default(), egui::Vec2::splat(side)))
            .uv(egui::Rect::from_min_size(corner.to_pos2(), size))
    }
}

/// Logs where a button is whenever that changes, so that a test can press it by its name.
pub fn log_position(text: &str, response: &egui::Response) {
    if !bevy::log::tracing::enabled!(bevy::log::Level::DEBUG) {
        return;
    }
    let ctx = &response.ctx;
    let centre = response.rect.center() * ctx.zoom_factor();
    let id = egui::Id::new(("logged", text));
    if ctx.data(|data| data.get_temp(id)) != Some(centre) {
        ctx.data_mut(|data| data.insert_temp(id, centre));
        debug!(
            "button {:?} at {:.0} {:.0}",
            text.trim(),
            centre.x,
            centre.y
        );
    }
}
