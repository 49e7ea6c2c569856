//! Carries a change into an author's text and leaves the rest, comments and all, as it was.
//!
//! It compares the level before and after, each written in the standard style, and edits only the
//! values of the text whose standard spelling differs. Throughout, `written` is a slice of the
//! author's text, and `before` and `after` are the same value in the standard style.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::outline::{Parts, span_of};

/// Lists that differ over more pairs of items than this are matched by index, which is linear.
const MAX_PAIRS: usize = 250_000;
const INDENT: &str = "    ";

/// `with_line_feeds` is `text` with line feeds for lone carriage returns, so the same spans serve both.
pub fn apply(text: &str, with_line_feeds: &str, before: &str, after: &str) -> String {
    let mut patch = Patch {
        text: with_line_feeds,
        edits: Vec::new(),
    };
    patch.change_fields(with_line_feeds, before, after);
    patch.edits.sort_by_key(|(span, _)| (span.start, span.end));
    let line_end = ["\r\n", "\r"]
        .into_iter()
        .find(|&end| text.contains(end))
        .unwrap_or("\n");
    let mut patched = String::new();
    let mut copied = 0;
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

impl<'a> Patch<'a> {
    fn span(&self, written: &str) -> Range<usize> {
        span_of(self.text, written)
    }

    fn insert(&mut self, at: usize, new: String) {
        self.edits.push((at..at, new));
    }

    fn change_value(&mut self, written: &str, before: &str, after: &str) {
        if before == after {
            return;
        }
        let is_list = after.starts_with('[');
        let has_fields = |text: &str| Parts::of(text).name(0).is_some();
        if is_list && Parts::of(written).len() > 0 {
            self.change_items(written, before, after);
        } else if is_list && written.contains('/') {
            self.add_first_items(written, after);
        } else if after.starts_with('(') && has_fields(after) && has_fields(written) {
            self.change_fields(written, before, after);
        } else {
            self.edits.push((self.span(written), after.to_owned()));
        }
    }

    fn change_fields(&mut self, written: &str, before: &str, after: &str) {
        let [fields, before, after] = [written, before, after].map(Parts::of);
        let mut last_kept = None;
        for index in 0..fields.len() {
            let (Some(name), Some(value)) = (fields.name(index), fields.value(index)) else {
                continue;
            };
            match (before.field(name), after.field(name)) {
                // A list that has been emptied loses its items but keeps its comments.
                (Some(old), None) if old.starts_with('[') => self.change_items(value, old, "[]"),
                (Some(_), None) => {
                    self.remove(self.field_start(&fields, index), &fields, index);
                    continue;
                }
                (old, Some(new)) => self.change_value(value, old.unwrap_or_default(), new),
                (None, None) => {}
            }
            last_kept = Some(index);
        }

        let mut added = Vec::new();
        for index in 0..after.len() {
            if let Some(name) = after.name(index)
                && fields.index_of(name).is_none()
            {
                added.push(format!("{name}: {}", after.with_comments(index)));
            }
        }
        if let Some(index) = last_kept {
            let indent = match self.indent_before(self.field_start(&fields, index)) {
                Some("") => Some(INDENT),
                other => other,
            };
            self.insert_after(&fields, index, indent, &added);
        }
    }

    fn change_items(&mut self, written: &str, before: &str, after: &str) {
        let items = Parts::of(written);
        let old = Parts::of(before).all_with_comments();
        let new = Parts::of(after).all_with_comments();
        for (old_range, new_range) in differences(&old, &new) {
            let mut replacements = new[new_range].iter();
            for index in old_range.clone() {
                let replacement = replacements.next();
                if replacement == Some(&old[index]) {
                    continue;
                }
                let Some(value) = items.value(index) else {
                    continue;
                };
                match replacement {
                    Some(replacement) => self.change_value(value, old[index], replacement),
                    None => self.remove(self.span(value).start, &items, index),
                }
            }
            self.add_items(&items, old_range.end, replacements.as_slice());
        }
    }

    /// Adds `new` before the item at `index`, which may be one past the last.
    fn add_items(&mut self, items: &Parts, index: usize, new: &[&str]) {
        let Some(neighbour) = items.value(index.saturating_sub(1)) else {
            return;
        };
        let start = self.span(neighbour).start;
        let indent = self.indent_before(start);
        if index > 0 {
            self.insert_after(items, index - 1, indent, new);
        } else {
            let gap = separator(indent);
            let text = new.iter().map(|item| format!("{item},{gap}")).collect();
            self.insert(start, text);
        }
    }

    /// Fills a list that has nothing in it but comments.
    fn add_first_items(&mut self, written: &str, after: &str) {
        let closing_bracket = self.span(written.trim_end()).end - 1;
        let indent = self.indent_before(closing_bracket);
        let mut text = String::new();
        for item in Parts::of(after).all_with_comments() {
            text += &match indent {
                Some(indent) => format!("{INDENT}{item},\n{indent}"),
                None => format!("{item}, "),
            };
        }
        self.insert(closing_bracket, text);
    }

    /// Removes a part from `start` on, with its comma, and with its line if nothing else is on it.
    fn remove(&mut self, start: usize, parts: &Parts, index: usize) {
        let Some(value) = parts.value(index) else {
            return;
        };
        let end = match self.comma_after(parts, index) {
            Some(comma) => comma + 1,
            None => self.span(value).end,
        };
        let rest_of_line = self.text[end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        let span = match self.indent_before(start) {
            Some(indent) if rest_of_line.trim().is_empty() => {
                start - indent.len()..end + rest_of_line.len()
            }
            _ => start..end + usize::from(rest_of_line.starts_with(' ')),
        };
        self.edits.push((span, String::new()));
    }

    /// Adds `new` parts after the one at `index`, each on a line of its own if there is an `indent`.
    fn insert_after(
        &mut self,
        parts: &Parts,
        index: usize,
        indent: Option<&str>,
        new: &[impl std::fmt::Display],
    ) {
        let Some(value) = parts.value(index) else {
            return;
        };
        let gap = separator(indent);
        let Some(comma) = self.comma_after(parts, index) else {
            let text = new.iter().map(|part| format!(",{gap}{part}")).collect();
            self.insert(self.span(value).end, text);
            return;
        };
        let mut at = comma + 1;
        // A comment at the end of the line belongs to the part before it.
        let rest_of_line = self.text[at..].lines().next().unwrap_or_default();
        if indent.is_some() && rest_of_line.trim_start().starts_with("//") {
            at += rest_of_line.len();
        }
        self.insert(at, new.iter().map(|part| format!("{gap}{part},")).collect());
    }

    fn comma_after(&self, parts: &Parts, index: usize) -> Option<usize> {
        let rest = self.text[self.span(parts.with_comments(index)).end..].trim_start();
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// Where the name of the field at `index` begins.
    fn field_start(&self, fields: &Parts, index: usize) -> usize {
        let value_start = self.span(fields.with_comments(index)).start;
        let name = fields.name(index).unwrap_or_default();
        self.text[..value_start].rfind(name).unwrap_or(value_start)
    }

    /// The white space before `start`, if there is nothing else before it on its line.
    fn indent_before(&self, start: usize) -> Option<&'a str> {
        let before = &self.text[..start];
        let rest = before.trim_end_matches([' ', '\t']);
        rest.ends_with('\n').then(|| &before[rest.len()..])
    }
}

/// What goes between two parts: a new line if they are indented, or else a space.
fn separator(indent: Option<&str>) -> String {
    indent.map_or(" ".to_owned(), |indent| format!("\n{indent}"))
}

/// Each run of `old` items that differs, with the run of `new` items that takes its place.
fn differences(old: &[&str], new: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_the_end.take_while(is_same).count();
    let old_middle = head..old.len() - tail;
    let new_middle = head..new.len() - tail;
    let by_index = vec![(old_middle.clone(), new_middle.clone())];
    if old_middle.len().saturating_mul(new_middle.len()) > MAX_PAIRS {
        return by_index;
    }

    let by_diff: Vec<_> = similar::capture_diff(Algorithm::Myers, old, old_middle, new, new_middle)
        .iter()
        .filter(|change| change.tag() != DiffTag::Equal)
        .map(|change| (change.old_range(), change.new_range()))
        .collect();
    // A diff may explain painted rows among equal ones as rows moved, which would move their comments.
    let edits = |runs: &[(Range<usize>, Range<usize>)]| -> usize {
        let edits_in_run = |(old_run, new_run): &(Range<usize>, Range<usize>)| {
            let pairs = old[old_run.clone()].iter().zip(&new[new_run.clone()]);
            old_run.len().max(new_run.len()) - pairs.filter(is_same).count()
        };
        runs.iter().map(edits_in_run).sum()
    };
    if edits(&by_diff) < edits(&by_index) {
        by_diff
    } else {
        by_index
    }
}
