//! The text of a file: decoded from bytes, parsed, and turned back into the same bytes.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::outline::Outline;
use super::problem::Problems;
use super::rows::read_map;
use super::{Diagnostics, Draft, Level, Problem, Severity, from_ron, patch, to_ron};

/// A text file, with what it takes to write it back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    /// The encoding that the file's byte-order mark named, if it had one.
    mark: Option<&'static Encoding>,
}

impl Source {
    /// No larger file is read.
    pub const MAX_BYTES: u64 = 128 << 20;

    /// Text that goes by `name` in messages.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            mark: None,
        }
    }

    /// Refuses a file of more than [`MAX_BYTES`](Self::MAX_BYTES), which need not have been read yet.
    pub fn check_size(name: &str, bytes: u64) -> Result<(), Diagnostics> {
        if bytes > Self::MAX_BYTES {
            return Err(Diagnostics::plain(format!(
                "{name} is larger than the limit of {} MiB",
                Self::MAX_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// Decodes UTF-8, or UTF-16 with its byte-order mark.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let name = name.into();
        Self::check_size(&name, bytes.len() as u64)?;
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        let first_bad = if is_malformed {
            text.find(char::REPLACEMENT_CHARACTER)
        } else {
            text.find('\0')
        };
        if first_bad.is_some() && image::guess_format(bytes).is_ok() {
            return Err(Diagnostics::plain(format!(
                "{name} is a picture; levels, replays and maps are text files"
            )));
        }
        let source = Self {
            mark: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            ..Self::new(name, text)
        };
        match first_bad {
            Some(at) => {
                Err(source.error_at(at..at, "this is not UTF-8 text; save the file as UTF-8"))
            }
            None => Ok(source),
        }
    }

    /// The bytes of the file, in the encoding that it came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(encoding) = self.mark else {
            return self.text.clone().into_bytes();
        };
        let marked = format!("\u{feff}{}", self.text);
        if encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes()
        }
    }

    /// The name of the file in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same file, in the same encoding, with other text in it.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            name: self.name.clone(),
            text: text.into(),
            mark: self.mark,
        }
    }

    /// The text with a line feed for each lone carriage return. Byte offsets are the same in both.
    pub(super) fn with_line_feeds(&self) -> Cow<'_, str> {
        let mut text = Cow::from(&self.text);
        for (at, _) in self.text.match_indices('\r') {
            if !self.text[at + 1..].starts_with('\n') {
                text.to_mut().replace_range(at..=at, "\n");
            }
        }
        text
    }

    /// An error about the bytes `span`.
    pub(super) fn error_at(&self, span: Range<usize>, message: &str) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        let text = self.with_line_feeds();
        diagnostics.add(Severity::Error, message, &self.name, &text, span);
        diagnostics
    }

    /// Parses the text as a level, without checking that it makes sense.
    pub fn draft(&self) -> Result<Draft, Diagnostics> {
        from_ron(self)
    }

    /// Parses and checks the text as a level.
    pub fn level(&self) -> Result<Level, Diagnostics> {
        self.build(&self.draft()?)
    }

    /// Builds a draft that came from this text, so that any error can point into it.
    pub fn build(&self, draft: &Draft) -> Result<Level, Diagnostics> {
        Level::build(draft).map_err(|problems| self.explain(&problems))
    }

    /// Checks only that the map of a draft from this text is a rectangle of known letters.
    pub fn check_map(&self, draft: &Draft) -> Result<(), Diagnostics> {
        let mut problems = Problems::default();
        read_map(&draft.map, &mut problems);
        if problems.count() > 0 {
            return Err(self.explain(&problems.into_vec()));
        }
        Ok(())
    }

    /// Shows where in the text each of `problems` is.
    pub fn explain(&self, problems: &[Problem]) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        if problems.is_empty() {
            return diagnostics;
        }
        let text = self.with_line_feeds();
        let mut outline = Outline::new(&text);
        for problem in problems {
            let span = outline.locate(&problem.path);
            diagnostics.add(problem.severity, &problem.message, &self.name, &text, span);
        }
        diagnostics
    }

    /// This file with the least change that makes it say `draft`.
    pub fn with_draft(&self, draft: &Draft) -> Result<Self, Diagnostics> {
        let patched = self.with_text(patch::apply(
            &self.text,
            &self.with_line_feeds(),
            &to_ron(&self.draft()?),
            &to_ron(draft),
        ));
        if patched.draft()? != *draft {
            return Err(Diagnostics::plain(format!(
                "cannot fit these changes into the layout of {}",
                self.name
            )));
        }
        Ok(patched)
    }
}
