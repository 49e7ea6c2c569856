//! Reads the maps and scenarios of the Moving AI Lab's benchmarks.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use super::outline::span_of;
use super::{Diagnostics, Draft, Format, MAX_UNITS, Prisoner, Source};
use crate::brain::Brain;
use crate::grid::{Corners, Grid, Layer, Regions, Size, Tile};

/// A `.map` file.
#[derive(Clone, Debug)]
pub struct Map {
    name: String,
    walls: Layer<bool>,
}

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Trip {
    pub start: Tile,
    pub goal: Tile,
    /// The published length of the shortest route.
    pub optimal: f64,
}

/// Why a trip cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[allow(missing_docs)]
pub enum Flaw {
    #[strum(to_string = "starts or ends on a blocked tile")]
    Blocked,
    #[strum(to_string = "has no route")]
    NoRoute,
    #[strum(to_string = "starts where an earlier trip does")]
    StartTaken,
}

/// Points errors at slices of a file's text.
struct Reader<'a> {
    source: &'a Source,
    text: &'a str,
}

impl<'a> Reader<'a> {
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
    }

    fn error(&self, part: &str, message: &str) -> Diagnostics {
        self.source.error_at(span_of(self.text, part), message)
    }

    fn end(&self) -> &'a str {
        &self.text[self.text.trim_end().len()..]
    }

    fn number<T: FromStr>(&self, word: &str, what: &str) -> Result<T, Diagnostics> {
        word.parse()
            .map_err(|_| self.error(word, &format!("expected {what}")))
    }
}

impl Map {
    /// Reads a map.
    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let text = source.lined();
        let reader = Reader {
            source,
            text: &text,
        };
        let mut lines = reader.lines();
        let (mut width, mut height) = (None, None);
        let size = loop {
            let line = lines
                .next()
                .ok_or_else(|| reader.error(reader.end(), "the file ends before the line `map`"))?;
            let (key, value) = line
                .split_once(char::is_whitespace)
                .unwrap_or((line, &line[line.len()..]));
            let side = || match reader.number::<u64>(value.trim(), "a number of tiles")? {
                side @ 1.. if side <= Size::MAX_SIDE.into() => Ok(Some(side as u16)),
                side => Err(reader.error(
                    value,
                    &format!(
                        "a side of {side} tiles; the limit is 1 to {}",
                        Size::MAX_SIDE
                    ),
                )),
            };
            match (key.to_ascii_lowercase().as_str(), width, height) {
                ("type", ..) => {}
                ("width", ..) => width = side()?,
                ("height", ..) => height = side()?,
                ("map", Some(width), Some(height)) => break Size::new(width, height),
                _ => {
                    return Err(reader.error(
                        line,
                        "a Moving AI map begins with the lines `type`, `height`, `width` and `map`",
                    ));
                }
            }
        };
        let mut walls = Vec::with_capacity(size.count());
        for y in 0..size.height {
            let truncated = || {
                reader.error(
                    reader.end(),
                    &format!(
                        "the map is truncated: it has {y} of its {} rows",
                        size.height
                    ),
                )
            };
            let row = lines.next().ok_or_else(truncated)?;
            for (place, letter) in row.char_indices() {
                walls.push(match letter.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => false,
                    '@' | 'O' | 'T' | 'W' => true,
                    _ => {
                        return Err(reader.error(
                            &row[place..place],
                            &format!(
                                "unknown map letter {letter:?}; the letters are . G S @ O T W"
                            ),
                        ));
                    }
                });
            }
            if row.len() != usize::from(size.width) {
                let cut_short = row.len() < usize::from(size.width) && lines.next().is_none();
                let why = if cut_short {
                    "the map is truncated: "
                } else {
                    ""
                };
                return Err(reader.error(
                    row,
                    &format!(
                        "{why}row {y} has {} tiles, but `width` is {}",
                        row.len(),
                        size.width
                    ),
                ));
            }
        }
        match lines.next() {
            Some(extra) => Err(reader.error(
                extra,
                &format!(
                    "there are more rows than `height`, which is {}",
                    size.height
                ),
            )),
            None => Ok(Self {
                name: stem(source.name()),
                walls: Layer::from_cells(size, walls),
            }),
        }
    }

    /// The walls, under the benchmarks' rule that no corner is cut.
    pub fn grid(&self) -> Grid {
        Grid::new(self.walls.clone(), Corners::Strict)
    }

    /// Reads a scenario for this map: every trip, with its flaw if it cannot be walked.
    pub fn trips(&self, source: &Source) -> Result<Vec<(Trip, Option<Flaw>)>, Diagnostics> {
        let text = source.lined();
        let reader = Reader {
            source,
            text: &text,
        };
        let mut lines = reader.lines();
        let first = lines.next().unwrap_or(reader.end());
        if !first.to_ascii_lowercase().starts_with("version") {
            return Err(reader.error(first, "a Moving AI scenario begins with a `version` line"));
        }
        let rooms = Regions::of_floor(&self.grid());
        lines.map(|line| self.trip(&reader, line, &rooms)).collect()
    }

    fn trip(
        &self,
        reader: &Reader,
        line: &str,
        rooms: &Regions,
    ) -> Result<(Trip, Option<Flaw>), Diagnostics> {
        // Read from the end, because the map's path may have spaces in it.
        let words: Vec<_> = line.split_whitespace().collect();
        let [
            _bucket,
            ..,
            map,
            width,
            height,
            start_x,
            start_y,
            goal_x,
            goal_y,
            optimal,
        ] = words[..]
        else {
            return Err(reader.error(
                line,
                "a trip has nine columns: bucket, map, width, height, start x and y, goal x and y, length",
            ));
        };
        let stated: [u64; 2] = [
            reader.number(width, "the map's width")?,
            reader.number(height, "the map's height")?,
        ];
        let size = self.walls.size();
        let foreign = |why: String| {
            reader.error(
                line,
                &format!("this scenario is for another map, `{}`: {why}", stem(map)),
            )
        };
        if stated != [size.width, size.height].map(u64::from) {
            return Err(foreign(format!(
                "that one is {} × {}, and `{}` is {size}",
                stated[0], stated[1], self.name
            )));
        }
        let tile = |x, y| {
            Ok::<_, Diagnostics>(Tile::new(
                reader.number(x, "a column")?,
                reader.number(y, "a row")?,
            ))
        };
        let trip = Trip {
            start: tile(start_x, start_y)?,
            goal: tile(goal_x, goal_y)?,
            optimal: reader.number(optimal, "a length")?,
        };
        let flaw = match [trip.start, trip.goal]
            .into_iter()
            .find(|&tile| rooms.group(tile).is_none())
        {
            // A name that differs proves nothing, since files get renamed, until a trip does not fit.
            Some(tile)
                if !self
                    .name
                    .to_lowercase()
                    .ends_with(&stem(map).to_lowercase()) =>
            {
                return Err(foreign(format!("{tile} is blocked on `{}`", self.name)));
            }
            Some(_) => Some(Flaw::Blocked),
            None => (!rooms.joins(trip.start, trip.goal)).then_some(Flaw::NoRoute),
        };
        Ok((trip, flaw))
    }

    /// A level with a prisoner for each of the first `units` usable trips, and a count of those skipped.
    pub fn to_draft(
        &self,
        trips: &[(Trip, Option<Flaw>)],
        units: Option<usize>,
    ) -> (Draft, BTreeMap<Flaw, usize>) {
        let mut taken = Layer::filled(self.walls.size(), false);
        let (mut prisoners, mut skipped) = (Vec::new(), BTreeMap::new());
        for &(trip, flaw) in trips {
            if prisoners.len() == units.unwrap_or(MAX_UNITS) {
                break;
            }
            match flaw.or_else(|| {
                std::mem::replace(&mut taken[trip.start], true).then_some(Flaw::StartTaken)
            }) {
                Some(flaw) => *skipped.entry(flaw).or_default() += 1,
                None => prisoners.push(Prisoner {
                    at: trip.start,
                    goal: Some(trip.goal),
                    ..Prisoner::default()
                }),
            }
        }
        let draft = Draft {
            version: Some(Draft::VERSION),
            name: self.name.clone(),
            map: self
                .walls
                .rows()
                .map(|row| {
                    row.iter()
                        .map(|&wall| if wall { '#' } else { '.' })
                        .collect()
                })
                .collect(),
            brain: Brain::Veteran,
            corners: Corners::Strict,
            prisoners,
            ..Draft::default()
        };
        (draft, skipped)
    }
}

fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    Path::new(file)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
