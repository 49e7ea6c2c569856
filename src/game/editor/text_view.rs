//! The level as RON beside its map. Each follows the other, and mistakes are marked as they are typed.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, FontId, TextFormat, Ui};

use crate::draw::palette::{self, Colour};
use crate::game::actions::{InputAction, OnAction};
use crate::game::document::{Document, Revision};
use crate::game::sets::UiSystems;
use crate::game::simulation::RenderSnapshot;
use crate::game::states::Screen;
use crate::game::ui::{Widgets, coloured, log_position, to_egui};
use crate::level::{Diagnostics, Problem, Severity, Source};

/// The whole text is parsed and laid out on every key, which is quick up to this size.
const MAX_KIB: usize = 128;

pub fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Editor).and_then(|view: Res<TextView>| view.is_open);
    let toggle = |mut view: ResMut<TextView>| view.is_open = !view.is_open;
    app.init_resource::<TextView>()
        .add_systems(OnAction(InputAction::TextView), toggle)
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSystems::SidePanels).run_if(is_shown),
        );
}

#[derive(Resource, Default)]
pub struct TextView {
    pub is_open: bool,
    /// With line feeds alone, whatever the file has.
    text: String,
    has_crlf: bool,
    /// The state of the document that `text` shows.
    revision: Option<Revision>,
    /// The level's problems that `diagnostics` explains, once the simulation has found them.
    explained: Option<Arc<[Problem]>>,
    diagnostics: Diagnostics,
}

impl TextView {
    fn follow(&mut self, document: &Document, snapshot: &RenderSnapshot) {
        if self.revision != Some(document.revision()) {
            let source = match document.broken_text() {
                Some(typed) => typed.clone(),
                None => document.to_source().0,
            };
            self.has_crlf = source.text().contains("\r\n");
            self.text = source.text().replace("\r\n", "\n");
            self.check_syntax(document);
        }
        let is_explained = self
            .explained
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(it, &snapshot.problems));
        if !is_explained && document.broken_text().is_none() && snapshot.draft == *document.draft()
        {
            self.diagnostics = self.source(document).explain(&snapshot.problems);
            self.explained = Some(snapshot.problems.clone());
        }
    }

    fn source(&self, document: &Document) -> Source {
        Source::new(format!("{}.ron", document.stem()), &self.text)
    }

    fn check_syntax(&mut self, document: &Document) {
        self.revision = Some(document.revision());
        self.explained = None;
        self.diagnostics = default();
        if document.broken_text().is_some()
            && let Err(error) = Document::from_source(self.source(document), String::new())
        {
            debug!("text has an error");
            self.diagnostics = error;
        }
    }

    fn apply(&mut self, document: &mut Document) {
        // A paste may bring its own line ends.
        self.text.retain(|character| character != '\r');
        let line_end = if self.has_crlf { "\r\n" } else { "\n" };
        document.type_text(self.text.replace('\n', line_end));
        self.check_syntax(document);
    }
}

fn draw(
    mut widgets: Widgets,
    mut view: ResMut<TextView>,
    mut document: ResMut<Document>,
    snapshot: Res<RenderSnapshot>,
) {
    let Some(mut root) = widgets.root("text view") else {
        return;
    };
    let width = (root.max_rect().width() * 0.45).min(620.0);
    let panel = egui::Panel::left("text").exact_size(width).resizable(false);
    panel.show(&mut root, |ui| {
        if document.text_size() > MAX_KIB << 10 && document.broken_text().is_none() {
            ui.label(format!(
                "Only a level of up to {MAX_KIB} KiB is shown as text."
            ));
            return;
        }
        view.follow(&document, &snapshot);
        draw_diagnostics(ui, &view.diagnostics);
        if draw_text(ui, &mut view) {
            view.apply(&mut document);
        }
    });
    widgets.reserve(&root);
}

fn colour_of(severity: Severity) -> Colour {
    match severity {
        Severity::Error => palette::RED,
        Severity::Warning => palette::YELLOW,
    }
}

fn draw_diagnostics(ui: &mut Ui, diagnostics: &Diagnostics) {
    let height = (ui.available_height() * 0.25).min(110.0);
    egui::Panel::bottom("diagnostics")
        .exact_size(height)
        .resizable(false)
        .show(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| match diagnostics.spans().first() {
                    Some(&(severity, _)) => {
                        ui.label(coloured(diagnostics.to_string(), colour_of(severity)).small())
                    }
                    None => ui.weak("No mistakes."),
                });
        });
}

/// Returns whether the text was changed.
fn draw_text(ui: &mut Ui, view: &mut TextView) -> bool {
    let TextView {
        text, diagnostics, ..
    } = view;
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _wrap_width: f32| {
        let job = marked(text.as_str(), diagnostics.spans());
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let size = ui.available_size() - egui::Vec2::splat(14.0);
    let scrolled = egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let edit = egui::TextEdit::multiline(text)
            .code_editor()
            .desired_width(size.x)
            .min_size(size)
            .layouter(&mut layouter);
        ui.add(edit)
    });
    log_position("text view", &scrolled.inner);
    scrolled.inner.changed()
}

/// Lays `text` out with each of `spans` marked. The spans may be one key press out of date.
fn marked(text: &str, spans: &[(Severity, Range<usize>)]) -> LayoutJob {
    let plain = TextFormat::simple(FontId::monospace(13.0), to_egui(palette::WHITE));
    let mut spans = spans.to_vec();
    spans.sort_by_key(|(_, span)| span.start);
    let mut job = LayoutJob::default();
    let mut done = 0;
    for (severity, span) in spans {
        let mut start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end.max(start + 1).min(text.len()));
        // A mark on a line's end alone would not be seen, so it takes in the character before.
        if text[start..end].trim().is_empty() {
            start = text[..start]
                .trim_end()
                .char_indices()
                .last()
                .map_or(0, |(index, _)| index);
        }
        if start < done {
            continue;
        }
        let mark = TextFormat {
            background: to_egui(colour_of(severity).faded(0.35)),
            underline: egui::Stroke::new(1.5, to_egui(colour_of(severity))),
            ..plain.clone()
        };
        job.append(&text[done..start], 0.0, plain.clone());
        job.append(&text[start..end], 0.0, mark);
        done = end;
    }
    job.append(&text[done..], 0.0, plain);
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_span_is_marked_without_changing_the_text() {
        let text = "Level(\n  name: \"двор\",\n";
        for start in 0..text.len() + 3 {
            for length in [0, 1, 5, 100] {
                let spans = [
                    (Severity::Warning, 2..4),
                    (Severity::Error, start..start + length),
                ];
                let job = marked(text, &spans);
                assert_eq!(job.text, text);
                assert!(
                    job.sections
                        .iter()
                        .any(|part| part.format.underline.width > 0.0)
                );
            }
        }
    }
}
