//! Where the parts of a RON value lie in its text.
//!
//! The `ron` crate can hand out any value as a slice of the text it came from, which is all
//! that diagnostics and the editor's save need of a syntax tree.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use ron::value::RawValue;
use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::format::ron_options;
use super::problem::PathSegment;

/// The fields of a struct or the items of a list, in the order written.
#[derive(Debug, Default)]
pub struct Parts<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'a> Parts<'a> {
    /// Splits `text`. A value that has no parts gives none.
    pub fn of(text: &'a str) -> Self {
        ron_options().from_str(text).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The text of a part, without the comments around it.
    pub fn value(&self, index: usize) -> Option<&'a str> {
        self.0.get(index).map(|(_, raw)| raw.trim().get_ron())
    }

    /// The text of a part, with any comments between it and its commas.
    pub fn with_comments(&self, index: usize) -> &'a str {
        self.0[index].1.get_ron()
    }

    /// Like [`value`](Self::value), but with anything that follows it. It does not parse the part again.
    fn starting_at_value(&self, index: usize) -> Option<&'a str> {
        let text = self.0.get(index)?.1.get_ron();
        if text.starts_with('/') {
            self.value(index)
        } else {
            Some(text)
        }
    }

    pub fn all_with_comments(&self) -> Vec<&'a str> {
        self.0.iter().map(|(_, raw)| raw.get_ron()).collect()
    }

    /// The text of the field called `name`, with any comments around it.
    pub fn field(&self, name: &str) -> Option<&'a str> {
        Some(self.with_comments(self.index_of(name)?))
    }

    pub fn name(&self, index: usize) -> Option<&str> {
        self.0.get(index)?.0.as_deref()
    }

    pub fn index_of(&self, field: &str) -> Option<usize> {
        self.0
            .iter()
            .position(|(name, _)| name.as_deref() == Some(field))
    }
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry()? {
            self.0.push((Some(name), value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }
}

/// The bytes of `whole` that its slice `part` covers.
pub fn span_of(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

/// Finds many places in one text, splitting each value only once.
pub struct Outline<'a> {
    text: &'a str,
    split: FxHashMap<Vec<PathSegment>, Rc<Parts<'a>>>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            split: FxHashMap::default(),
        }
    }

    /// The span of the value at `path`, or of as much of the path as is written.
    pub fn locate(&mut self, path: &[PathSegment]) -> Range<usize> {
        let mut value = self.text;
        for (depth, &segment) in path.iter().enumerate() {
            let mut parts = || {
                self.split
                    .entry(path[..depth].to_vec())
                    .or_insert_with(|| Rc::new(Parts::of(value)))
                    .clone()
            };
            let part = match segment {
                PathSegment::Field(name) => {
                    let parts = parts();
                    parts
                        .index_of(name)
                        .and_then(|index| parts.starting_at_value(index))
                }
                PathSegment::Item(index) => parts().starting_at_value(index),
                PathSegment::Letter(index) => letter(value, index),
            };
            let Some(part) = part else { break };
            value = part;
        }
        span_of(self.text, value)
    }
}

/// The character at `index` in a string literal that has no escape before it.
fn letter(literal: &str, index: usize) -> Option<&str> {
    let (_, inside) = literal.split_once('"')?;
    let (start, letter) = inside.char_indices().nth(index)?;
    Some(&inside[start..start + letter.len_utf8()])
}
