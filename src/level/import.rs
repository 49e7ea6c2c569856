//! Tells maps in other formats apart, and reads the simplest: a text file of map letters.

use std::path::Path;

use super::outline::span_of;
use super::problem::PathSegment::{Field, Item, Letter};
use super::problem::Problems;
use super::rows::read_map;
use super::{Diagnostics, Draft, Format, MAX_UNITS, Source, Terrain};
use crate::brain::Brain;
use crate::grid::{Layer, Tile};

/// Whether `text` begins with a line of a Moving AI map's header.
pub fn is_moving_ai_map(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    ["type", "height", "width"]
        .iter()
        .any(|key| first_word.eq_ignore_ascii_case(key))
}

/// Whether `text` begins as a Moving AI scenario does.
pub fn is_scenario(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    match (words.next(), words.next()) {
        (Some(first), Some(second)) if first.eq_ignore_ascii_case("version") => is_number(second),
        (Some(first), Some(second)) => is_number(first) && second.ends_with(".map"),
        _ => false,
    }
}

/// Whether `text` begins with a row of map letters, and has none of RON's brackets.
pub fn is_text_map(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    is_map_row(first_line.trim_end()) && !text.contains('(')
}

pub(super) fn is_map_row(line: &str) -> bool {
    let is_map_letter = |letter| Terrain::from_letter(letter).is_some();
    !line.is_empty() && line.chars().all(is_map_letter)
}

/// The level whose map is the lines of `source`.
pub fn text_map(source: &Source) -> Result<Draft, Diagnostics> {
    let text = source.with_line_feeds();
    if text.contains("map:") {
        return Err(source.error_at(0..0, "this is already a level, and needs no importing"));
    }
    let rows = map_rows(&text);
    if rows.is_empty() {
        return Err(source.error_at(0..0, "the file is empty"));
    }
    let map: Vec<_> = rows.iter().map(|&row| row.to_owned()).collect();
    let mut problems = Problems::default();
    if let Some(terrain) = read_map(&map, &mut problems) {
        check_prisoners(&terrain, &mut problems);
    }

    let mut errors = Diagnostics::default();
    for problem in problems.into_vec() {
        let (row, column) = match problem.path[..] {
            [_, Item(y), Letter(x)] => (rows[y], x),
            _ => (rows[0], 0),
        };
        let in_row = row.char_indices().nth(column);
        let at = span_of(&text, row).start + in_row.map_or(row.len(), |(at, _)| at);
        let name = source.name();
        errors.add(problem.severity, &problem.message, name, &text, at..at);
    }
    if errors.count() > 0 {
        return Err(errors);
    }
    Ok(Draft {
        version: Some(Draft::VERSION),
        name: file_stem(source.name()),
        map,
        brain: Brain::Veteran,
        ..Draft::default()
    })
}

fn check_prisoners(terrain: &Layer<Terrain>, problems: &mut Problems) {
    let starts = || terrain.find(|cell| cell == Terrain::Start);
    let path = |at: Tile| [Field("map"), Item(at.y as usize), Letter(at.x as usize)];
    if let Some(at) = starts().nth(MAX_UNITS) {
        problems.error(&path(at), "this prisoner is past the limit of 2,000,000");
    }
    if !terrain.cells().contains(&Terrain::Exit)
        && let Some(at) = starts().next()
    {
        problems.error(&path(at), "this prisoner has no way out; add an exit (`E`)");
    }
}

/// The lines of `text`, without blank ones at either end or white space past the widest row.
fn map_rows(text: &str) -> Vec<&str> {
    let mut rows: Vec<_> = text
        .lines()
        .skip_while(|line| line.trim().is_empty())
        .collect();
    while rows.pop_if(|line| line.trim().is_empty()).is_some() {}
    let widths = rows.iter().map(|row| row.trim_end().len());
    let width = widths.max().unwrap_or(0);
    rows.iter()
        .map(|row| &row[..row.ceil_char_boundary(width)])
        .collect()
}

/// A file's name without folder or ending, whichever system wrote the path.
pub(super) fn file_stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = Path::new(file).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
