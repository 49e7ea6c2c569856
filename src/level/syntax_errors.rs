//! Words for a RON syntax error that name what the author did, where the parser names what it expected.

use std::ops::Range;

use ron::error::{Error, Position, SpannedError};

use super::problem::unknown_name;
use super::{import, share};

const MAX_MESSAGE_CHARS: usize = 200;

/// The bytes of `text` to point at, and the cause.
pub fn explain(text: &str, error: SpannedError) -> (Range<usize>, String) {
    if let Some(message) = other_kind_of_file(text) {
        let start = text.len() - text.trim_start().len();
        return (start..start, message.to_owned());
    }
    let end = offset(text, error.span.end);
    let start = offset(text, error.span.start).min(end);
    let start = end - text[start..end].trim_start().len();
    if let Some(number) = fraction_at(text, end) {
        let message = format!("expected a whole number, not `{}`", &text[number.clone()]);
        return (number, message);
    }
    let next = text.len() - text[end..].trim_ascii_start().len();
    if let Some(message) = common_slip(&text[..next], &text[next..], &error.code) {
        return (next..next, message.to_owned());
    }
    (start..end, describe(error.code))
}

fn other_kind_of_file(text: &str) -> Option<&'static str> {
    if import::is_moving_ai_map(text) {
        Some("this is a Moving AI map; turn it into a level with `braincell import MAP -o LEVEL`")
    } else if import::is_scenario(text) {
        Some(
            "this is a Moving AI scenario; turn it into a level with `braincell import MAP --scen SCEN -o LEVEL`",
        )
    } else if import::is_text_map(text) {
        Some("this is a plain text map; turn it into a level with `braincell import MAP -o LEVEL`")
    } else if !super::looks_like_ron(text) && share::is_code_or_link(text) {
        Some("this is a share code or a link; give it in place of the file's name")
    } else {
        None
    }
}

/// A number such as `10.0`, `.5` or `1e3` that the parser stopped in or beside.
fn fraction_at(text: &str, at: usize) -> Option<Range<usize>> {
    let is_in_number = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-');
    let start = text[..at].trim_end_matches(is_in_number).len();
    let end = text.len() - text[at..].trim_start_matches(is_in_number).len();
    let word = &text[start..end];
    let is_fraction =
        word.len() < 40 && word.contains(['.', 'e', 'E']) && word.parse::<f64>().is_ok();
    is_fraction.then_some(start..end)
}

/// The mistake at the start of `after`, if it is one that people often make.
fn common_slip(before: &str, after: &str, error: &Error) -> Option<&'static str> {
    let line = after.lines().next().unwrap_or_default();
    let is_bare_row = import::is_map_row(line.trim_end().trim_end_matches(','));
    let follows_map = before.trim_end().trim_end_matches(':').ends_with("map");
    let is_quoted = after.starts_with(['"']) || after.starts_with("r\"") || after.starts_with("r#");
    let wants_string = matches!(error, Error::ExpectedString);
    let message = match after.chars().next()? {
        // Word processors and web pages put these two in, and they look like the right ones.
        '\u{a0}' => "this is a no-break space; type an ordinary one",
        '“' | '”' | '„' => "this is a curly quote; type a straight one (\")",
        _ if follows_map && is_quoted => {
            "`map` is a list with one string for each row, as in `map: [\"#P.E\", \"####\"]`"
        }
        _ if wants_string && is_bare_row => "each row of the map goes in double quotes",
        '#' => "a comment begins with `//`, not `#`",
        // At the top of a file the parser takes the `#` first, as the start of an attribute.
        _ if matches!(error, Error::ExpectedAttribute) => "a comment begins with `//`, not `#`",
        '\'' | '‘' if wants_string => "text goes in double quotes (\"), not single ones",
        '"' if matches!(error, Error::ExpectedInteger) => "a number is written without quotes",
        '=' => "a field is followed by `:`, not `=`",
        '{' => "fields go in round brackets, as in `Level(map: [..])`; this is RON, not JSON",
        _ => return None,
    };
    Some(message)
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

fn describe(error: Error) -> String {
    match error {
        Error::NoSuchStructField {
            expected, found, ..
        } => unknown_name("field", &found, expected.iter().copied()),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => format!(
            "{} The choices are {}.",
            unknown_name("name", &found, expected.iter().copied()),
            expected.join(", ")
        ),
        Error::ExpectedDifferentStructName { expected, found }
            if ["Level", "Replay", "Progress"].contains(&found.as_str()) =>
        {
            format!("this is a {found} file, not a {expected} file").to_lowercase()
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::ExpectedIdentifier => "expected a name here, without quotes".to_owned(),
        Error::ExpectedInteger => "expected a whole number".to_owned(),
        Error::IntegerOutOfBounds => "this number is out of range".to_owned(),
        Error::Eof => "the file ends too soon; is a bracket missing?".to_owned(),
        other => other.to_string().chars().take(MAX_MESSAGE_CHARS).collect(),
    }
}
