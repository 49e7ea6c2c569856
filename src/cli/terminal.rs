//! Keeps text from files, and their names, from acting on the terminal as escape codes.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// `text` with control characters spelt out, except for line breaks and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe.into()
}

/// Passes on only [`printable`] text. Each write must be whole characters, as formatted ones are.
pub struct Printable<W>(pub W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        self.0.write_all(printable(&text).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Prints a line to standard error, which may be closed.
pub fn print_error(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
