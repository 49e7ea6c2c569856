//! How tiles, rectangles and names are written by serde.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};
use strum::{VariantArray, VariantNames};

use crate::brain::{Brain, MemorySpan};
use crate::grid::{Area, Corners, Dir, Hand, Size, Tile};

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (x, y) = <(i64, i64)>::deserialize(deserializer)?;
        // Twice the limit, so that a near miss gets the better message that knows the map's size.
        if x.unsigned_abs().max(y.unsigned_abs()) > 2 * u64::from(Size::MAX_SIDE) {
            let limit = Size::MAX_SIDE;
            return Err(de::Error::custom(format!(
                "({x}, {y}) is off the map: no map is over {limit} × {limit} tiles"
            )));
        }
        Ok(Self::new(x as i16, y as i16))
    }
}

impl Serialize for Area {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.min, self.max).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(Tile, Tile)>::deserialize(deserializer).map(|(a, b)| Self::between(a, b))
    }
}

impl Serialize for MemorySpan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MemorySpan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(deserializer)?;
        let refusal = || {
            de::Error::custom(format!(
                "`memory` must be from 1 to {}, not {number}",
                Self::MAX
            ))
        };
        u8::try_from(number)
            .ok()
            .and_then(Self::new)
            .ok_or_else(refusal)
    }
}

struct EitherCase<T>(PhantomData<T>);

impl<T: VariantArray + VariantNames + Copy> Visitor<'_> for EitherCase<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        let names = <T as VariantNames>::VARIANTS;
        let place = names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name));
        place
            .map(|place| <T as VariantArray>::VARIANTS[place])
            .ok_or_else(|| E::unknown_variant(name, names))
    }
}

/// Implements serde for enums whose names are read in either case.
macro_rules! named {
    ($($type:ident),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_unit_variant(stringify!($type), *self as u32, <Self as VariantNames>::VARIANTS[*self as usize])
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_identifier(EitherCase(PhantomData))
            }
        }
    )*};
}

named!(Brain, Corners, Dir, Hand);
