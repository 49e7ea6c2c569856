//! Reading and writing the game's RON formats: levels, replays and progress.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outline::{Outline, Parts};
use super::problem::PathSegment::Field;
use super::{Diagnostics, Draft, Source, syntax_errors};

/// Deeper nesting is refused, so that it cannot overflow the stack. Our formats need about ten levels.
const MAX_NESTING: usize = 48;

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

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

/// Parses a file of any of the game's formats.
pub fn from_ron<T: Format>(source: &Source) -> Result<T, Diagnostics> {
    let text = source.with_line_feeds();
    if text.trim().is_empty() {
        return Err(source.error_at(0..0, "the file is empty"));
    }
    let parsed = ron_options().from_str::<T>(&text);
    // A newer file may fail on a field that is unknown here, but its version is the real cause.
    let version = match &parsed {
        Ok(value) => value.version(),
        Err(_) => stated_version(&text),
    };
    let refuse_version = |message: &str| {
        let span = Outline::new(&text).locate(&[Field("version")]);
        Err(source.error_at(span, message))
    };
    match version {
        Some(0) => refuse_version("versions start at 1"),
        Some(version) if version > T::VERSION => refuse_version(&format!(
            "version {version} is newer than this program, which reads up to version {}",
            T::VERSION
        )),
        _ => parsed.map_err(|error| {
            let (span, message) = syntax_errors::explain(&text, error);
            source.error_at(span, &message)
        }),
    }
}

fn stated_version(text: &str) -> Option<u32> {
    if !text.contains("version") {
        return None;
    }
    let parts = Parts::of(text);
    parts.value(parts.index_of("version")?)?.parse().ok()
}

/// Writes `value` in the style of the built-in levels: one line for each field, row or unit.
pub fn to_ron<T: Format>(value: &T) -> String {
    let style = PrettyConfig::new().depth_limit(2).new_line("\n");
    let body = ron_options()
        .to_string_pretty(value, style)
        .expect("every format here is plain data");
    format!("{}{body}\n", T::NAME)
}

/// Whether `text` begins as a level or a replay does, whatever mistakes follow.
pub fn looks_like_ron(text: &str) -> bool {
    let text = text.trim_start();
    let openings = ["Level", "Replay", "(", "//", "/*", "#!["];
    openings.iter().any(|opening| text.starts_with(opening))
        || text.contains("Level(")
        || text.contains("Replay(")
}
