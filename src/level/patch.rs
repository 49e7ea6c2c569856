//! Carries a change into an author's text and leaves the rest, comments and all, as it was.
//!
//! It compares the level before and after, each written in the standard style, and edits only the
//! values of the text whose standard spelling differs.

use std::ops::Range;

use pathfinding::prelude::dijkstra;

use super::outline::{Parts, span_of};

/// Lists that differ over more pairs of items than this are matched place by place.
const MAX_PAIRS: usize = 250_000;
const INDENT: &str = "    ";

/// `lined` is `text` with line feeds for lone carriage returns, so the same spans serve both.
pub fn apply(text: &str, lined: &str, before: &str, after: &str) -> String {
    let mut patch = Patch {
        text: lined,
        edits: Vec::new(),
    };
    patch.fields(lined, before, after);
    patch.edits.sort_by_key(|(span, _)| (span.start, span.end));
    let line_end = ["\r\n", "\r"]
        .into_iter()
        .find(|&end| text.contains(end))
        .unwrap_or("\n");
    let (mut patched, mut copied) = (String::new(), 0);
    for (span, new) in patch.edits {
        patched += &text[copied..span.start.max(copied)];
        patched += &new.replace('\n', line_end);
        copied = span.end.max(copied);
    }
    patched + &text[copied..]
}

struct Patch<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl Patch<'_> {
    fn value(&mut self, written: &str, before: &str, after: &str) {
        let is_struct = |text: &str| text.starts_with('(') && Parts::of(text).name(0).is_some();
        if before == after {
        } else if after.starts_with('[') && Parts::of(written).len() > 0 {
            self.items(written, before, after);
        } else if after.starts_with('[') && written.contains('/') {
            self.first_items(written, after);
        } else if is_struct(after) && Parts::of(written).name(0).is_some() {
            self.fields(written, before, after);
        } else {
            self.edits
                .push((span_of(self.text, written), after.to_owned()));
        }
    }

    fn fields(&mut self, written: &str, before: &str, after: &str) {
        let (parts, before, after) = (Parts::of(written), Parts::of(before), Parts::of(after));
        let mut last_kept = None;
        for place in 0..parts.len() {
            let (Some(name), Some(value)) = (parts.name(place), parts.value(place)) else {
                continue;
            };
            let [old, new] =
                [&before, &after].map(|side| side.place_of(name).map(|place| side.padded(place)));
            match (old, new) {
                // A list that has been emptied loses its items but keeps its place, and its comments.
                (Some(old), None) if old.starts_with('[') => self.items(value, old, "[]"),
                (Some(_), None) => {
                    let value = span_of(self.text, value);
                    let padded = span_of(self.text, parts.padded(place));
                    self.remove(
                        self.text[..padded.start]
                            .rfind(name)
                            .unwrap_or(padded.start)..value.end,
                        padded.end,
                    );
                    continue;
                }
                (old, Some(new)) => self.value(value, old.unwrap_or_default(), new),
                (None, None) => {}
            }
            last_kept = Some(place);
        }
        let named =
            (0..after.len()).filter_map(|place| Some((after.name(place)?, after.padded(place))));
        let added = named
            .filter(|(name, _)| parts.place_of(name).is_none())
            .map(|(name, value)| format!("{name}: {value}"));
        if let Some(place) = last_kept {
            let on_own_line = self.indent_of_field(&parts, place);
            self.insert_after(&parts, place, on_own_line, added.collect());
        }
    }

    fn items(&mut self, written: &str, before: &str, after: &str) {
        let (parts, before, after) = (Parts::of(written), Parts::of(before), Parts::of(after));
        let [old, new] = [&before, &after].map(|side| {
            (0..side.len())
                .map(|place| side.padded(place))
                .collect::<Vec<_>>()
        });
        let (mut next_old, mut next_new) = (0, 0);
        for (same_old, same_new) in unchanged(&old, &new)
            .into_iter()
            .chain([(old.len(), new.len())])
        {
            let changed = (same_old - next_old).min(same_new - next_new);
            for (place, was) in old.iter().enumerate().take(same_old).skip(next_old) {
                let Some(value) = parts.value(place) else {
                    continue;
                };
                match place - next_old {
                    nth if nth < changed => self.value(value, was, new[next_new + nth]),
                    _ => self.remove(
                        span_of(self.text, value),
                        span_of(self.text, parts.padded(place)).end,
                    ),
                }
            }
            let added: Vec<_> = new[next_new + changed..same_new]
                .iter()
                .map(|&item| item.to_owned())
                .collect();
            if let Some(value) = parts
                .value(same_old.saturating_sub(1))
                .filter(|_| !added.is_empty())
            {
                let start = span_of(self.text, value).start;
                let indent = self.indent_before(start).map(str::to_owned);
                if same_old == 0 {
                    let gap = indent.map_or(" ".to_owned(), |indent| format!("\n{indent}"));
                    self.edits.push((
                        start..start,
                        added.iter().map(|item| format!("{item},{gap}")).collect(),
                    ));
                } else {
                    self.insert_after(&parts, same_old - 1, indent, added);
                }
            }
            (next_old, next_new) = (same_old + 1, same_new + 1);
        }
    }

    /// Fills a list that has nothing in it but comments.
    fn first_items(&mut self, written: &str, after: &str) {
        let (items, close) = (
            Parts::of(after),
            span_of(self.text, written.trim_end()).end - 1,
        );
        let indent = self.indent_before(close);
        let item = |place| {
            indent.map_or(format!("{}, ", items.padded(place)), |indent| {
                format!("{INDENT}{},\n{indent}", items.padded(place))
            })
        };
        self.edits
            .push((close..close, (0..items.len()).map(item).collect()));
    }

    /// Removes an item or field with its comma, and with its line if nothing else is on it.
    fn remove(&mut self, span: Range<usize>, padded_end: usize) {
        let comma = self.comma_after(padded_end);
        let end = comma.map_or(span.end, |comma| comma + 1);
        let rest_of_line = self.text[end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        let span = match self.indent_before(span.start) {
            Some(indent) if rest_of_line.trim().is_empty() => {
                span.start - indent.len()..end + rest_of_line.len()
            }
            _ => span.start..end + usize::from(rest_of_line.starts_with(' ')),
        };
        self.edits.push((span, String::new()));
    }

    /// Adds `new` parts after the one at `place`, each on a line of its own if there is an `indent`.
    fn insert_after(
        &mut self,
        parts: &Parts,
        place: usize,
        indent: Option<String>,
        new: Vec<String>,
    ) {
        let Some(value) = parts.value(place).filter(|_| !new.is_empty()) else {
            return;
        };
        let gap = indent
            .as_ref()
            .map_or(" ".to_owned(), |indent| format!("\n{indent}"));
        let Some(comma) = self.comma_after(span_of(self.text, parts.padded(place)).end) else {
            let end = span_of(self.text, value).end;
            return self.edits.push((
                end..end,
                new.iter().map(|part| format!(",{gap}{part}")).collect(),
            ));
        };
        // A comment at the end of the line belongs to the part before it.
        let rest_of_line = self.text[comma + 1..].lines().next().unwrap_or_default();
        let passes_comment = indent.is_some() && rest_of_line.trim_start().starts_with("//");
        let at = comma
            + 1
            + if passes_comment {
                rest_of_line.len()
            } else {
                0
            };
        self.edits.push((
            at..at,
            new.iter().map(|part| format!("{gap}{part},")).collect(),
        ));
    }

    fn comma_after(&self, end: usize) -> Option<usize> {
        let rest = self.text[end..].trim_start();
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// The white space before `start`, if there is nothing else before it on its line.
    fn indent_before(&self, start: usize) -> Option<&str> {
        let before = &self.text[..start];
        let rest = before.trim_end_matches([' ', '\t']);
        rest.ends_with('\n').then(|| &before[rest.len()..])
    }

    fn indent_of_field(&self, parts: &Parts, place: usize) -> Option<String> {
        let start =
            self.text[..span_of(self.text, parts.padded(place)).start].rfind(parts.name(place)?)?;
        self.indent_before(start)
            .map(|indent| if indent.is_empty() { INDENT } else { indent }.to_owned())
    }
}

/// The places in `old` and `new` of the items that stay, under the fewest changes, additions and removals.
fn unchanged(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let head = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    let tail = old[head..]
        .iter()
        .rev()
        .zip(new[head..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let end = (old.len() - tail, new.len() - tail);
    let moves = |&(o, n): &(usize, usize)| {
        let paired =
            (o < end.0 && n < end.1).then(|| ((o + 1, n + 1), usize::from(old[o] != new[n])));
        [
            paired,
            (o < end.0).then_some(((o + 1, n), 1)),
            (n < end.1).then_some(((o, n + 1), 1)),
        ]
        .into_iter()
        .flatten()
    };
    let small = (end.0 - head) * (end.1 - head) <= MAX_PAIRS;
    let path = small
        .then(|| dijkstra(&(head, head), moves, |&pair| pair == end))
        .flatten()
        .unwrap_or_default()
        .0;
    let middle = path.windows(2).filter(|step| {
        step[1] == (step[0].0 + 1, step[0].1 + 1) && old[step[0].0] == new[step[0].1]
    });
    let tail = (0..tail).map(|nth| (end.0 + nth, end.1 + nth));
    (0..head)
        .map(|place| (place, place))
        .chain(middle.map(|step| step[0]))
        .chain(tail)
        .collect()
}
