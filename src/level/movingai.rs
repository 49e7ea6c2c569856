//! Reads the maps and scenarios of the Moving AI Lab's benchmarks, and the dialects of them in use.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::import::{file_stem, is_scenario};
use super::outline::span_of;
use super::rows::write_map;
use super::{Diagnostics, Draft, Format, MAX_UNITS, Prisoner, Source, Terrain};
use crate::brain::Brain;
use crate::grid::{Corners, Grid, Layer, Regions, Size, Tile};

/// A scenario that names another map is taken to be for this one, renamed, unless more than this
/// share of its trips start or end on blocked tiles.
const MAX_BLOCKED_PERCENT: usize = 20;

/// A `.map` file.
#[derive(Clone, Debug)]
pub struct Map {
    name: String,
    terrain: Layer<Terrain>,
}

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Trip {
    pub start: Tile,
    pub goal: Tile,
    /// The published length of the shortest route. Some files give 0 for every trip.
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

/// Gives the lines of a file, and errors that point at slices of them.
struct Reader<'a> {
    source: &'a Source,
    text: &'a str,
    lines: std::str::Lines<'a>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, text: &'a str) -> Self {
        Self {
            source,
            text,
            lines: text.lines(),
        }
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Option<&'a str> {
        let mut lines = self.lines.by_ref().map(str::trim);
        lines.find(|line| !line.is_empty())
    }

    fn error(&self, part: &str, message: impl AsRef<str>) -> Diagnostics {
        let span = span_of(self.text, part);
        self.source.error_at(span, message.as_ref())
    }

    fn error_at_end(&self, message: impl AsRef<str>) -> Diagnostics {
        self.error(&self.text[self.text.trim_end().len()..], message)
    }

    fn number<T: FromStr>(&self, word: &str, what: &str) -> Result<T, Diagnostics> {
        word.parse()
            .map_err(|_| self.error(word, format!("expected {what}")))
    }

    fn side(&self, word: &str) -> Result<u16, Diagnostics> {
        let side: u64 = self.number(word, "a whole number of tiles")?;
        let limit = Size::MAX_SIDE;
        if !(1..=limit.into()).contains(&side) {
            let message = format!("a side of {side} tiles; the limit is 1 to {limit}");
            return Err(self.error(word, message));
        }
        Ok(side as u16)
    }

    fn map_header(&mut self) -> Result<Size, Diagnostics> {
        let mut width = None;
        let mut height = None;
        while let Some(line) = self.next_line() {
            let key_end = line.find(char::is_whitespace).unwrap_or(line.len());
            let (key, value) = line.split_at(key_end);
            match (key.to_ascii_lowercase().as_str(), width, height) {
                ("type", ..) => {}
                ("width", ..) => width = Some(self.side(value.trim_start())?),
                ("height", ..) => height = Some(self.side(value.trim_start())?),
                ("map", Some(width), Some(height)) => return Ok(Size::new(width, height)),
                _ => {
                    let message =
                        "a Moving AI map begins with the lines `type`, `height`, `width` and `map`";
                    return Err(self.error(line, message));
                }
            }
        }
        Err(self.error_at_end("the file ends before the line `map`"))
    }

    fn map_row(&mut self, y: u16, size: Size, cells: &mut Vec<Terrain>) -> Result<(), Diagnostics> {
        let Size { width, height } = size;
        let Some(row) = self.next_line() else {
            let message = format!("the map is truncated: it has {y} of its {height} rows");
            return Err(self.error_at_end(message));
        };
        for (at, letter) in row.char_indices() {
            cells.push(match letter.to_ascii_uppercase() {
                // `E` and `S` are stations in the League of Robot Runners' maps.
                '.' | 'G' | 'S' | 'E' => Terrain::Floor,
                '@' | 'O' | 'T' | 'W' => Terrain::Wall,
                _ => {
                    let message =
                        format!("unknown map letter {letter:?}; the letters are . G S E @ O T W");
                    return Err(self.error(&row[at..at], message));
                }
            });
        }
        if row.len() == usize::from(width) {
            return Ok(());
        }
        let mut message = format!("row {y} has {} tiles, but `width` is {width}", row.len());
        if row.len() < usize::from(width) && self.next_line().is_none() {
            message.insert_str(0, "the map is truncated: ");
        }
        Err(self.error(row, message))
    }

    /// The first trip of a scenario. The `version` line before it may be left out.
    fn first_trip(&mut self) -> Result<Option<&'a str>, Diagnostics> {
        let Some(line) = self.next_line() else {
            return Err(self.error_at_end("the file is empty"));
        };
        if !line.to_ascii_lowercase().starts_with("version") {
            return Ok(Some(line));
        }
        let version = line["version".len()..].trim_start();
        match self.number::<f64>(version, "a version, such as 1")? {
            0.0..2.0 => Ok(self.next_line()),
            2.0..3.0 => Err(self.error(
                line,
                "this is Warthog's `version 2`, another format; only version 1 scenarios are read",
            )),
            _ => Err(self.error(line, "only version 1 scenarios are read")),
        }
    }

    fn trip_line(&self, line: &'a str) -> Result<TripLine<'a>, Diagnostics> {
        // Read from the end, because the map's path may have spaces in it.
        let words: Vec<_> = line.split_whitespace().collect();
        let [_bucket, .., map, width, height, x1, y1, x2, y2, length] = words[..] else {
            let message = "a trip has nine columns, with tabs or spaces between them: \
                bucket, map, width, height, start x and y, goal x and y, length";
            return Err(self.error(line, message));
        };
        let tile = |x, y| -> Result<Tile, Diagnostics> {
            Ok(Tile::new(
                self.number(x, "a column, as a whole number")?,
                self.number(y, "a row, as a whole number")?,
            ))
        };
        Ok(TripLine {
            map_path: map,
            map_size: (
                self.number(width, "the map's width, as a whole number")?,
                self.number(height, "the map's height, as a whole number")?,
            ),
            trip: Trip {
                start: tile(x1, y1)?,
                goal: tile(x2, y2)?,
                optimal: self.number(length, "a length")?,
            },
        })
    }
}

struct TripLine<'a> {
    map_path: &'a str,
    /// `(0, 0)` when the file does not state it.
    map_size: (u64, u64),
    trip: Trip,
}

impl Map {
    /// Reads a map.
    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let text = source.with_line_feeds();
        let mut reader = Reader::new(source, &text);
        if is_scenario(&text) {
            let message = "this is a scenario; give the map first, and this file after --scen";
            return Err(reader.error(&text[..0], message));
        }
        let size = reader.map_header()?;
        let mut cells = Vec::with_capacity(size.count());
        for y in 0..size.height {
            reader.map_row(y, size, &mut cells)?;
        }
        if let Some(extra) = reader.next_line() {
            let height = size.height;
            let message = format!("there are more rows than `height`, which is {height}");
            return Err(reader.error(extra, message));
        }
        Ok(Self {
            name: file_stem(source.name()),
            terrain: Layer::from_cells(size, cells),
        })
    }

    /// The walls, under the benchmarks' rule that no corner is cut.
    pub fn grid(&self) -> Grid {
        Grid::new(self.terrain.map(Terrain::is_solid), Corners::Strict)
    }

    /// Reads a scenario for this map: every trip, with its flaw if it cannot be walked.
    pub fn trips(&self, source: &Source) -> Result<Vec<(Trip, Option<Flaw>)>, Diagnostics> {
        let text = source.with_line_feeds();
        let mut reader = Reader::new(source, &text);
        let regions = Regions::of_floor(&self.grid());
        let size = self.terrain.size();
        let own_name = self.name.to_lowercase();
        let mut trips = Vec::new();
        // The lines that are blocked here and name another map, with that map's name.
        let mut foreign = Vec::new();

        let mut next = reader.first_trip()?;
        while let Some(line) = next {
            let TripLine {
                map_path,
                map_size: (width, height),
                trip,
            } = reader.trip_line(line)?;
            if ![(0, 0), (size.width.into(), size.height.into())].contains(&(width, height)) {
                let message = format!(
                    "this scenario is for another map, `{}`: that one is {width} × {height}, and `{}` is {size}",
                    file_stem(map_path),
                    self.name
                );
                return Err(reader.error(line, message));
            }
            let flaw = if regions.group(trip.start).is_none() || regions.group(trip.goal).is_none()
            {
                let named = file_stem(map_path);
                if !own_name.contains(&named.to_lowercase()) {
                    foreign.push((line, named));
                }
                Some(Flaw::Blocked)
            } else if !regions.joins(trip.start, trip.goal) {
                Some(Flaw::NoRoute)
            } else {
                None
            };
            trips.push((trip, flaw));
            next = reader.next_line();
        }

        if foreign.len() * 100 > trips.len() * MAX_BLOCKED_PERCENT {
            let (line, named) = &foreign[0];
            let message = format!(
                "this scenario is for another map, `{named}`: {} of its {} trips start or end on tiles that are blocked on `{}`",
                foreign.len(),
                trips.len(),
                self.name
            );
            return Err(reader.error(line, message));
        }
        Ok(trips)
    }

    /// A level with a prisoner for each of the first `units` usable trips, and a count of those skipped.
    pub fn to_draft(
        &self,
        trips: &[(Trip, Option<Flaw>)],
        units: Option<usize>,
    ) -> (Draft, BTreeMap<Flaw, usize>) {
        let mut occupied = Layer::filled(self.terrain.size(), false);
        let mut prisoners = Vec::new();
        let mut skipped = BTreeMap::new();
        for &(trip, flaw) in trips {
            if prisoners.len() == units.unwrap_or(MAX_UNITS) {
                break;
            }
            if let Some(flaw) = flaw {
                *skipped.entry(flaw).or_default() += 1;
            } else if occupied[trip.start] {
                *skipped.entry(Flaw::StartTaken).or_default() += 1;
            } else {
                occupied[trip.start] = true;
                prisoners.push(Prisoner {
                    at: trip.start,
                    goal: Some(trip.goal),
                    ..Prisoner::default()
                });
            }
        }
        let draft = Draft {
            version: Some(Draft::VERSION),
            name: self.name.clone(),
            map: write_map(&self.terrain),
            brain: Brain::Veteran,
            corners: Corners::Strict,
            prisoners,
            ..Draft::default()
        };
        (draft, skipped)
    }
}
