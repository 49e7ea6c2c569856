//! Choosing a file to open, or a name to save under.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};

use crate::game::Document;
use crate::game::document::Save;
use crate::game::progress::data_folder;

pub struct Browser {
    folder: PathBuf,
    /// Folders first. A folder's name ends with a separator.
    entries: Vec<String>,
    typed: String,
    is_new: bool,
    /// The save that is waiting for a name. Without one, a file is being opened.
    pub save: Option<Save>,
}

impl Browser {
    pub fn to_open(document: &Document) -> Self {
        let here =
            std::path::absolute(document.path().unwrap_or(Path::new("level"))).unwrap_or_default();
        let mut browser = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: String::new(),
            is_new: true,
            save: None,
        };
        browser.enter(here.parent().unwrap_or(&here));
        browser
    }

    pub fn to_save(document: &Document, save: Save) -> Self {
        Self {
            typed: format!("{}.ron", document.stem()),
            save: Some(save),
            ..Self::to_open(document)
        }
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let found = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| {
                (
                    !entry.path().is_dir(),
                    entry.file_name().to_string_lossy().into_owned(),
                )
            });
        let mut found: Vec<_> = found
            .filter(|(is_file, name)| {
                !name.starts_with('.') && (!is_file || name.to_lowercase().ends_with(".ron"))
            })
            .collect();
        found.sort();
        let found = [(false, "..".to_owned())].into_iter().chain(found);
        self.entries = found
            .map(|(is_file, name)| {
                if is_file {
                    name
                } else {
                    name + std::path::MAIN_SEPARATOR_STR
                }
            })
            .collect();
    }

    /// Shows the folder, and gives the file if one has been settled on.
    pub fn draw(&mut self, ui: &mut Ui, mut is_confirmed: bool) -> Option<PathBuf> {
        ui.horizontal(|ui| {
            if self.save.is_none()
                && let Ok(replays) = data_folder().map(|data| data.join("replays"))
                && replays.is_dir()
                && ui.button("Replays").clicked()
            {
                self.enter(&replays);
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let mut clicked = None;
        egui::Frame::canvas(ui.style()).show(ui, |ui| {
            let list = egui::ScrollArea::vertical()
                .max_height(240.0)
                .min_scrolled_height(240.0)
                .auto_shrink(false);
            list.show_rows(ui, 22.0, self.entries.len(), |ui, rows| {
                for name in &self.entries[rows] {
                    clicked = ui
                        .selectable_label(*name == self.typed, name)
                        .clicked()
                        .then(|| name.clone())
                        .or(clicked.take());
                }
            });
        });
        match clicked {
            Some(name) if self.folder.join(&name).is_dir() => self.enter(&self.folder.join(name)),
            Some(name) => (self.typed, is_confirmed) = (name, self.save.is_none()),
            None => {}
        }
        ui.horizontal(|ui| {
            let mut field = egui::TextEdit::singleline(&mut self.typed)
                .hint_text("a name or a path")
                .desired_width(430.0)
                .show(ui);
            if std::mem::take(&mut self.is_new) || ui.is_sizing_pass() {
                let all = egui::text::CCursorRange::two(
                    egui::text::CCursor::new(0),
                    egui::text::CCursor::new(self.typed.chars().count()),
                );
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), field.response.id);
            }
            field.response.request_focus();
            is_confirmed |= ui
                .button(if self.save.is_some() { "Save" } else { "Open" })
                .clicked();
        });
        let path = Some(self.folder.join(self.typed.trim()))
            .filter(|_| is_confirmed && !self.typed.trim().is_empty())?;
        if path.is_dir() {
            self.enter(&path);
            self.typed.clear();
            return None;
        }
        Some(if path.extension().is_none() && !path.exists() {
            path.with_extension("ron")
        } else {
            path
        })
    }
}
