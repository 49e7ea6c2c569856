//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

/// Only so many problems are shown for one file; the rest are counted.
const MAX_SHOWN: usize = 100;
/// Quoted text is cut off after this many characters.
const MAX_QUOTED: usize = 60;
/// A long line is shown up to this many bytes past the problem.
const MAX_SHOWN_AFTER: usize = 200;

/// Whether a problem stops the level from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    fn level(self) -> annotate_snippets::Level<'static> {
        match self {
            Self::Error => annotate_snippets::Level::ERROR,
            Self::Warning => annotate_snippets::Level::WARNING,
        }
    }
}

/// One part of the path from the top of a file to a value in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PathSegment {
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
    pub(super) path: Vec<PathSegment>,
}

/// Collects problems, and stops putting them into words once there are too many to show.
#[derive(Debug, Default)]
pub(super) struct Problems {
    found: Vec<Problem>,
    unshown: usize,
}

impl Problems {
    pub fn add(&mut self, severity: Severity, path: &[PathSegment], message: impl fmt::Display) {
        if self.is_full() {
            self.unshown += 1;
            return;
        }
        self.found.push(Problem {
            severity,
            message: message.to_string(),
            path: path.to_vec(),
        });
    }

    pub fn is_full(&self) -> bool {
        self.found.len() == MAX_SHOWN
    }

    pub fn error(&mut self, path: &[PathSegment], message: impl fmt::Display) {
        self.add(Severity::Error, path, message);
    }

    pub fn count(&self) -> usize {
        self.found.len() + self.unshown
    }

    pub fn into_vec(mut self) -> Vec<Problem> {
        if self.unshown > 0
            && let Some(last) = self.found.last_mut()
        {
            last.message += &format!(" (and {} more problems)", self.unshown);
        }
        self.found
    }
}

/// Problems as a person reads them: file, line, column, cause, and the line itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .messages.join("\n\n"))]
pub struct Diagnostics {
    messages: Vec<String>,
    spans: Vec<(Severity, Range<usize>)>,
}

impl Diagnostics {
    /// An error that belongs to no line.
    pub fn plain(message: impl fmt::Display) -> Self {
        Self::without_line(Severity::Error, message)
    }

    /// A warning that belongs to no line.
    pub fn warning(message: impl fmt::Display) -> Self {
        Self::without_line(Severity::Warning, message)
    }

    fn without_line(severity: Severity, message: impl fmt::Display) -> Self {
        let title = severity.level().primary_title(message.to_string());
        Self {
            messages: vec![Renderer::plain().render(&[Group::with_title(title)])],
            spans: Vec::new(),
        }
    }

    /// Adds the problems of `other` after these.
    pub fn append(&mut self, other: Self) {
        self.messages.extend(other.messages);
        self.spans.extend(other.spans);
    }

    /// How many problems are shown.
    pub fn count(&self) -> usize {
        self.messages.len()
    }

    /// The bytes of the text that the problems are about, for an editor to mark.
    pub fn spans(&self) -> &[(Severity, Range<usize>)] {
        &self.spans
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
        let start = within(span.start);
        let end = within(span.end.max(span.start));
        // For an empty line the renderer would leave out the line and column too.
        let shown = if line.is_empty() {
            " "
        } else {
            &line[..line.ceil_char_boundary(start + MAX_SHOWN_AFTER)]
        };
        let mark = AnnotationKind::Primary.span(start..end.min(shown.len()));
        let snippet = Snippet::source(shown)
            .line_start(line_number)
            .path(file)
            .annotation(mark);
        self.spans.push((severity, span));
        self.messages.push(
            Renderer::plain()
                .term_width(100)
                .render(&[severity.level().primary_title(message).element(snippet)]),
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
