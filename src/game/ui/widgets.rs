//! What every panel is drawn on, and the buttons that write commands.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Button, RichText, TextureHandle, Ui, UiBuilder};

use super::tint;
use crate::draw::atlas::{ATLAS, FRAME_SIZE, Frame};
use crate::draw::palette;
use crate::game::command::Command;
use crate::game::view::Viewpoint;

#[derive(Resource)]
pub struct Kit {
    pub atlas: Option<TextureHandle>,
    /// What the panels drawn so far in this pass have left of the window, in points.
    pub map: egui::Rect,
    asked: Vec<Command>,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            atlas: None,
            map: egui::Rect::NOTHING,
            asked: Vec::new(),
        }
    }
}

#[derive(SystemParam)]
pub struct Surface<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    kit: ResMut<'w, Kit>,
}

impl Surface<'_, '_> {
    /// A `Ui` over the part of the window that is still free.
    pub fn open(&mut self) -> Option<(Ui, Widgets<'_>)> {
        let (ctx, kit) = (self.contexts.ctx_mut().ok()?, &mut *self.kit);
        let builder = UiBuilder::new()
            .layer_id(egui::LayerId::background())
            .max_rect(kit.map);
        let ui = Ui::new(
            ctx.clone(),
            egui::Id::new(kit.map == ctx.viewport_rect()),
            builder,
        );
        Some((
            ui,
            Widgets {
                atlas: kit.atlas.as_ref()?.id(),
                asked: &mut kit.asked,
            },
        ))
    }

    /// Notes what the panels shown in `root` have left free.
    pub fn leave_to_map(&mut self, root: &Ui) {
        self.kit.map = root.available_rect_before_wrap();
    }
}

pub struct Widgets<'a> {
    atlas: egui::TextureId,
    asked: &'a mut Vec<Command>,
}

impl Widgets<'_> {
    pub fn ask(&mut self, command: Command) {
        self.asked.push(command);
    }

    fn add(&mut self, ui: &mut Ui, button: Button, command: Command) -> egui::Response {
        let response = ui.add(button.sense(egui::Sense::CLICK));
        if response.clicked() {
            self.ask(command);
        }
        response
    }

    /// A button that names its key when pointed at.
    pub fn button(&mut self, ui: &mut Ui, text: &str, command: Command) {
        let key = command.key();
        let response = self.add(ui, Button::new(text), command);
        if !key.is_empty() {
            response.on_hover_text(key);
        }
    }

    /// A button with its key written on it.
    pub fn key_button(&mut self, ui: &mut Ui, text: &str, command: Command) {
        self.key_toggle(ui, text, command, false);
    }

    pub fn key_toggle(&mut self, ui: &mut Ui, text: &str, command: Command, is_on: bool) {
        let key = RichText::new(command.key()).color(tint(palette::YELLOW));
        self.add(ui, Button::new((key, text)).selected(is_on), command);
    }

    /// One of a menu's wide buttons. Returns whether it was clicked.
    pub fn menu_item(ui: &mut Ui, text: &str) -> bool {
        ui.add_sized(
            [260.0, 32.0],
            Button::new(RichText::new(text).size(16.0)).sense(egui::Sense::CLICK),
        )
        .clicked()
    }

    pub fn menu_button(&mut self, ui: &mut Ui, text: &str, command: Command) {
        if Self::menu_item(ui, text) {
            self.ask(command);
        }
    }

    /// A frame of the atlas, `side` points wide.
    pub fn sprite(&self, frame: Frame, side: f32) -> egui::Image<'static> {
        let ((left, top), whole) = (
            frame.corner(),
            egui::vec2(ATLAS.width() as f32, ATLAS.height() as f32),
        );
        let corner = egui::vec2(left as f32, top as f32) / whole;
        let part = egui::Rect::from_min_size(
            corner.to_pos2(),
            egui::Vec2::splat(FRAME_SIZE as f32) / whole,
        );
        egui::Image::new((self.atlas, egui::Vec2::splat(side))).uv(part)
    }
}

/// Ends the pass: the commands go out, and the camera learns where the map is.
pub fn send_commands(
    mut surface: Surface,
    mut commands: MessageWriter<Command>,
    mut view: ResMut<Viewpoint>,
) {
    commands.write_batch(surface.kit.asked.drain(..));
    if let Ok(ctx) = surface.contexts.ctx_mut() {
        let map = surface.kit.map * ctx.zoom_factor();
        let corner = Vec2::new(map.min.x, map.min.y);
        view.frame = Rect {
            min: corner,
            max: corner + Vec2::new(map.width(), map.height()).max(Vec2::ONE),
        };
    }
}
