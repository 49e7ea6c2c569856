//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Renderer, Snippet};

/// Only so many problems are shown for one file; the rest are counted.
pub(super) const MAX_SHOWN: usize = 100;
/// Quoted text is cut off after this many characters.
const MAX_QUOTED: usize = 60;

/// Whether a problem stops the level from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Severity {
    Error,
    Warning,
}

/// One step from a value in a file to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Field(&'static str),
    Item(usize),
    /// A character of a string, from 0.
    Letter(usize),
}

/// A mistake of meaning in a draft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Whether it stops the level from running.
    pub severity: Severity,
    /// The cause, in words.
    pub message: String,
    pub(super) path: Vec<Step>,
}

/// Collects problems, and stops putting them into words once there are too many to show.
#[derive(Debug, Default)]
pub(super) struct Problems {
    found: Vec<Problem>,
    unshown: usize,
}

impl Problems {
    pub fn add(&mut self, severity: Severity, path: &[Step], message: fmt::Arguments) {
        if self.found.len() < MAX_SHOWN {
            self.found.push(Problem {
                severity,
                message: message.to_string(),
                path: path.to_vec(),
            });
        } else {
            self.unshown += 1;
        }
    }

    pub fn error(&mut self, path: &[Step], message: fmt::Arguments) {
        self.add(Severity::Error, path, message);
    }

    pub fn count(&self) -> usize {
        self.found.len() + self.unshown
    }

    pub fn into_vec(mut self) -> Vec<Problem> {
        if let Some(last) = self.found.last_mut().filter(|_| self.unshown > 0) {
            last.message += &format!(" (and {} more problems)", self.unshown);
        }
        self.found
    }
}

/// Problems as a person reads them: file, line, column, cause, and the line itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n\n"))]
pub struct Diagnostics(pub(super) Vec<String>);

impl Diagnostics {
    /// An error that belongs to no line.
    pub fn plain(message: impl fmt::Display) -> Self {
        let title = annotate_snippets::Level::ERROR.primary_title(message.to_string());
        Self(vec![
            Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]),
        ])
    }

    /// How many problems are shown.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds a problem with the bytes `span` of `text`, in which every line ends with a line feed.
    pub(super) fn add(
        &mut self,
        severity: Severity,
        message: &str,
        file: &str,
        text: &str,
        span: Range<usize>,
    ) {
        let line_start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let line_number = text[..line_start]
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        let within = |offset: usize| (offset - line_start).min(line.len());
        let (start, end) = (within(span.start), within(span.end.max(span.start)));
        // An empty source is not shown at all, and with it would go the line and column.
        let shown = if line.is_empty() {
            " "
        } else {
            &line[..line.ceil_char_boundary(start + 200)]
        };
        let mark = AnnotationKind::Primary.span(start..end.min(shown.len()));
        let snippet = Snippet::source(shown)
            .line_start(line_number)
            .path(file)
            .annotation(mark);
        let level = match severity {
            Severity::Error => annotate_snippets::Level::ERROR,
            Severity::Warning => annotate_snippets::Level::WARNING,
        };
        self.0.push(
            Renderer::plain()
                .term_width(100)
                .render(&[level.primary_title(message).element(snippet)]),
        );
    }
}

/// Says that `found` is not a known `kind` of thing, and which known one is most like it.
pub(super) fn unknown_name<'a>(
    kind: &str,
    found: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let found: String = found.chars().take(MAX_QUOTED).collect();
    let likeness = |name: &&str| strsim::jaro_winkler(&found.to_lowercase(), &name.to_lowercase());
    match known
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) => format!("unknown {kind} `{found}`; did you mean `{nearest}`?"),
        None => format!("unknown {kind} `{found}`"),
    }
}
