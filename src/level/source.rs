//! The text of a file: read from bytes, parsed, and turned back into the same bytes.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use ron::error::{Error as RonError, Position};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outline::Outline;
use super::problem::{Problems, Step, unknown_name};
use super::{Diagnostics, Draft, Level, Problem, Severity, patch};

const MAX_FILE_MIB: u64 = 128;
/// No format here nests a quarter as deep.
const MAX_NESTING: usize = 48;

/// A text file, with what it takes to write it back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    /// The encoding that the file's byte-order mark named, if it had one.
    mark: Option<&'static Encoding>,
}

impl Source {
    /// Text that goes by `name` in messages.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            mark: None,
        }
    }

    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        let name = path.display().to_string();
        let unreadable = |error| Diagnostics::plain(format!("cannot read {name}: {error}"));
        let limit = MAX_FILE_MIB << 20;
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let mut bytes = Vec::new();
        // A pipe or a device has no length, so the read is bounded too.
        if length > limit
            || file
                .take(limit + 1)
                .read_to_end(&mut bytes)
                .map_err(unreadable)? as u64
                > limit
        {
            return Err(Diagnostics::plain(format!(
                "{name} is larger than the limit of {MAX_FILE_MIB} MiB"
            )));
        }
        Self::decode(name, &bytes)
    }

    /// Decodes UTF-8, or UTF-16 with its byte-order mark.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let (text, _, malformed) = UTF_8.decode(bytes);
        let source = Self {
            mark: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            ..Self::new(name, text)
        };
        let bad = if malformed {
            source.text.find(char::REPLACEMENT_CHARACTER)
        } else {
            source.text.find('\0')
        };
        match bad {
            Some(place) => Err(source.error_at(
                place..place,
                "this is not UTF-8 text; save the file as UTF-8",
            )),
            None => Ok(source),
        }
    }

    /// The bytes of the file, in the encoding that it came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        let marked = || format!("\u{feff}{}", self.text);
        match self.mark {
            None => self.text.clone().into_bytes(),
            Some(mark) if mark == UTF_16LE => {
                marked().encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(mark) if mark == UTF_16BE => {
                marked().encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Some(_) => marked().into_bytes(),
        }
    }

    /// The name of the file in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, byte for byte as long as the file's, with every line ending in a line feed.
    pub(super) fn lined(&self) -> Cow<'_, str> {
        let mut text = Cow::from(&self.text);
        for (place, _) in self
            .text
            .match_indices('\r')
            .filter(|&(place, _)| !self.text[place + 1..].starts_with('\n'))
        {
            text.to_mut().replace_range(place..=place, "\n");
        }
        text
    }

    /// An error about the bytes `span`.
    pub(super) fn error_at(&self, span: Range<usize>, message: &str) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        diagnostics.add(Severity::Error, message, &self.name, &self.lined(), span);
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
        super::site::read_map(&draft.map, &mut problems);
        if problems.count() == 0 {
            Ok(())
        } else {
            Err(self.explain(&problems.into_vec()))
        }
    }

    /// Shows where in the text each of `problems` is.
    pub fn explain(&self, problems: &[Problem]) -> Diagnostics {
        let text = self.lined();
        let mut outline = Outline::new(&text);
        let mut diagnostics = Diagnostics::default();
        for problem in problems {
            diagnostics.add(
                problem.severity,
                &problem.message,
                &self.name,
                &text,
                outline.locate(&problem.path),
            );
        }
        diagnostics
    }

    /// This file with the least change that makes it say `draft`.
    pub fn with_draft(&self, draft: &Draft) -> Result<Self, Diagnostics> {
        let text = patch::apply(
            &self.text,
            &self.lined(),
            &to_ron(&self.draft()?),
            &to_ron(draft),
        );
        let patched = Self {
            text,
            name: self.name.clone(),
            mark: self.mark,
        };
        if patched.draft()? != *draft {
            return Err(Diagnostics::plain(format!(
                "cannot fit these changes into the layout of {}",
                self.name
            )));
        }
        Ok(patched)
    }
}

pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

/// Parses a file of any of the game's formats.
pub fn from_ron<T: Format>(source: &Source) -> Result<T, Diagnostics> {
    let newest = T::VERSION;
    let text = source.lined();
    if text.trim().is_empty() {
        return Err(source.error_at(0..0, "the file is empty"));
    }
    let parsed = options().from_str::<T>(&text);
    // A newer file may well have fields that are unknown here; its version is the better thing to say.
    let version = parsed
        .as_ref()
        .map_or_else(|_| stated_version(&text), T::version);
    if let Some(version) = version.filter(|version| !(1..=newest).contains(version)) {
        let message = match version {
            0 => "versions start at 1".to_owned(),
            _ => format!(
                "version {version} is newer than this program, which reads up to version {newest}"
            ),
        };
        return Err(source.error_at(
            Outline::new(&text).locate(&[Step::Field("version")]),
            &message,
        ));
    }
    parsed.map_err(|error| {
        let (start, end) = (
            offset(&text, error.span.start),
            offset(&text, error.span.end),
        );
        let blank = text[start.min(end)..end].len() - text[start.min(end)..end].trim_start().len();
        // Word processors and web pages put these in, and they are hard to tell from the real thing.
        let message = match text[end..].trim_ascii_start().chars().next() {
            Some('\u{a0}') => "this is a no-break space; type an ordinary one".to_owned(),
            Some('“' | '”' | '„') => {
                "this is a curly quote; type a straight one (\")".to_owned()
            }
            _ => describe(error.code),
        };
        source.error_at((start + blank).min(end)..end, &message)
    })
}

/// One of the game's RON formats.
pub trait Format: Serialize + DeserializeOwned {
    /// The word that the file opens with.
    const NAME: &str;
    /// The newest version that this program reads.
    const VERSION: u32;

    /// The version that the file stated.
    fn version(&self) -> Option<u32>;
}

impl Format for Draft {
    const NAME: &str = "Level";
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

fn stated_version(text: &str) -> Option<u32> {
    let parts = text
        .contains("version")
        .then(|| super::outline::Parts::of(text))?;
    parts.value(parts.place_of("version")?)?.parse().ok()
}

fn offset(text: &str, position: Position) -> usize {
    let line_start: usize = text
        .split_inclusive('\n')
        .take(position.line - 1)
        .map(str::len)
        .sum();
    text[line_start..]
        .char_indices()
        .nth(position.col - 1)
        .map_or(text.len(), |(column, _)| line_start + column)
}

fn describe(error: RonError) -> String {
    match error {
        RonError::NoSuchStructField {
            expected, found, ..
        } => unknown_name("field", &found, expected.iter().copied()),
        RonError::NoSuchEnumVariant {
            expected, found, ..
        } => {
            format!(
                "{} The choices are {}.",
                unknown_name("name", &found, expected.iter().copied()),
                expected.join(", ")
            )
        }
        RonError::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        RonError::ExpectedIdentifier => "expected a name here, without quotes".to_owned(),
        RonError::IntegerOutOfBounds => "this number is out of range".to_owned(),
        RonError::Eof => "the file ends too soon; is a bracket missing?".to_owned(),
        other => other.to_string().chars().take(200).collect(),
    }
}

/// Writes `value` in the style of the built-in levels: one line for each field, row or unit.
pub fn to_ron<T: Format>(value: &T) -> String {
    let style = PrettyConfig::new().depth_limit(2).new_line("\n");
    let body = options()
        .to_string_pretty(value, style)
        .expect("every format here is plain data");
    format!("{}{body}\n", T::NAME)
}

/// Replaces the file at `path` with what `write` writes, or leaves it as it was.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Through a link, it is the file at the far end that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return write(&mut File::create(path)?);
    } else if existing
        .as_ref()
        .is_some_and(|existing| existing.permissions().readonly())
    {
        // A rename asks only the folder's leave.
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the usual permissions and not a temporary file's.
    let temporary = tempfile::Builder::new()
        .prefix(".braincell-")
        .make_in(folder, |path| File::create_new(path))?;
    let mut buffered = io::BufWriter::new(temporary.as_file());
    write(&mut buffered)?;
    let file = buffered.into_inner()?;
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    file.sync_all()?;
    temporary
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}
