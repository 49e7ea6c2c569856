//! Turns the rows of letters in a level into terrain, and back.

use std::fmt;

use strum::VariantArray;

use super::Terrain;
use super::problem::PathSegment::{Field, Item, Letter};
use super::problem::Problems;
use crate::grid::{Layer, Size};

/// Reads the letters. There is no terrain if the rows do not make a rectangle.
pub fn read_map(rows: &[String], problems: &mut Problems) -> Option<Layer<Terrain>> {
    let widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
    // The row that is wrong is the odd one out, even if it is the first.
    let width = match widths[..] {
        [_, second, third, ..] if second == third && widths.last() == Some(&second) => second,
        _ => widths.first().copied().unwrap_or(0),
    };
    let height = rows.len();
    let limit = usize::from(Size::MAX_SIDE);
    if width == 0 {
        let message = format_args!("the map is 0 × {height} tiles; it needs at least one");
        problems.error(&[Field("map")], message);
        return None;
    }
    if width > limit || height > limit {
        let message =
            format_args!("the map is {width} × {height} tiles; the limit is {limit} × {limit}");
        problems.error(&[Field("map")], message);
        return None;
    }

    let mut cells = Vec::with_capacity(width * height);
    for (y, (row, &length)) in rows.iter().zip(&widths).enumerate() {
        if length != width {
            problems.error(
                &[Field("map"), Item(y), Letter(length.min(width))],
                format_args!("row {y} is {length} tiles long, but the other rows are {width}"),
            );
            continue;
        }
        cells.extend(row.chars().enumerate().map(|(x, letter)| {
            Terrain::from_letter(letter).unwrap_or_else(|| {
                problems.error(&[Field("map"), Item(y), Letter(x)], UnknownLetter(letter));
                Terrain::Floor
            })
        }));
    }
    if cells.len() < width * height {
        return None;
    }
    let size = Size::new(width as u16, height as u16);
    Some(Layer::from_cells(size, cells))
}

/// The rows of letters for `terrain`.
pub fn write_map(terrain: &Layer<Terrain>) -> Vec<String> {
    let letters: Vec<_> = Terrain::VARIANTS.iter().map(|kind| kind.letter()).collect();
    let write_row = |row: &[Terrain]| row.iter().map(|&kind| letters[kind as usize]).collect();
    terrain.rows().map(write_row).collect()
}

/// Put into words only if it is shown, since a map can have millions.
struct UnknownLetter(char);

impl fmt::Display for UnknownLetter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known =
            Terrain::LETTERS.map(|(letter, terrain)| format!("`{letter}` {}", terrain.name()));
        write!(
            f,
            "unknown map letter `{}`; the letters are {}",
            self.0.escape_debug(),
            known.join(", ")
        )
    }
}
