//! Share codes: a level's text, and optionally a replay's, as one word that fits in a link.
//!
//! `docs/levels.md` describes the format. A code comes from a stranger, so nothing is unpacked
//! until its lengths and its checksum have been checked.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::Source;

const PREFIX: &str = "obc";
const VERSION: u32 = 1;
const MAX_MIB: usize = 4;
/// A code holds no more than this many bytes of text, level and replay together.
pub const MAX_BYTES: usize = MAX_MIB << 20;

/// The header is three lengths of four bytes, which is a whole number of Base64 characters.
const HEADER_BYTES: usize = 12;
const HEADER_CHARS: usize = HEADER_BYTES / 3 * 4;
const CHECKSUM_BYTES: usize = 4;

/// What a share code holds. Neither text has been parsed yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct SharedLevel {
    pub level: Source,
    pub replay: Option<Source>,
}

/// Why a code cannot be made or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ShareError {
    #[error("this is not a share code; one begins with `{PREFIX}{VERSION}-`")]
    NotACode,
    #[error("this link does not end in `#` and a share code, and nothing is ever fetched")]
    LinkWithoutCode,
    #[error(
        "this share code is version {0}, newer than this program, which reads up to version {VERSION}"
    )]
    Newer(u32),
    #[error("this share code is cut short; copy all of it")]
    CutShort,
    #[error("this share code is damaged; copy it again")]
    Damaged,
    #[error(
        "a share code holds at most {MAX_MIB} MiB of text, and this is {0} bytes; send the file instead"
    )]
    TooLarge(u64),
}

/// Packs the text of a level, and of a replay if there is one, into a code.
pub fn encode(level: &str, replay: Option<&str>) -> Result<String, ShareError> {
    let replay = replay.unwrap_or_default();
    let total = level.len() + replay.len();
    if total > MAX_BYTES {
        return Err(ShareError::TooLarge(total as u64));
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    let packed = encoder
        .write_all([level, replay].concat().as_bytes())
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail");

    let mut bytes = Vec::new();
    for length in [level.len(), replay.len(), packed.len()] {
        bytes.extend((length as u32).to_le_bytes());
    }
    bytes.extend(packed);
    bytes.extend(checksum(&bytes));
    Ok(format!(
        "{PREFIX}{VERSION}-{}",
        URL_SAFE_NO_PAD.encode(bytes)
    ))
}

/// Whether `text` is meant as a share code or a link, though it may not be a sound one.
pub fn is_code_or_link(text: &str) -> bool {
    split_version(text) != Err(ShareError::NotACode)
}

/// Unpacks a code, or a link that ends in `#` and a code.
///
/// Line breaks inside it, and quotes or a full stop around it, are ignored: mail and chat add them.
pub fn decode(text: &str) -> Result<SharedLevel, ShareError> {
    let (version, body) = split_version(text)?;
    match version {
        0 => return Err(ShareError::Damaged),
        VERSION => {}
        newer => return Err(ShareError::Newer(newer)),
    }
    let body: Vec<u8> = body
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    let header = body.get(..HEADER_CHARS).ok_or(ShareError::CutShort)?;
    let header = from_base64(header)?;
    let (lengths, _) = header.as_chunks();
    let [level_length, replay_length, packed_length] =
        [0, 1, 2].map(|index| u64::from(u32::from_le_bytes(lengths[index])));

    let total = level_length + replay_length;
    if total > MAX_BYTES as u64 {
        return Err(ShareError::TooLarge(total));
    }
    let code_bytes = packed_length + (HEADER_BYTES + CHECKSUM_BYTES) as u64;
    if (body.len() as u64) < (code_bytes * 4).div_ceil(3) {
        return Err(ShareError::CutShort);
    }
    let bytes = from_base64(&body)?;
    let (content, stated) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if bytes.len() as u64 != code_bytes || stated != checksum(content) {
        return Err(ShareError::Damaged);
    }

    // The header may lie, so no more is unpacked than it states.
    let mut text = String::new();
    let unpacked = DeflateDecoder::new(&content[HEADER_BYTES..])
        .take(total + 1)
        .read_to_string(&mut text);
    if unpacked.is_err() || text.len() as u64 != total {
        return Err(ShareError::Damaged);
    }
    let (level, replay) = text
        .split_at_checked(level_length as usize)
        .ok_or(ShareError::Damaged)?;
    Ok(SharedLevel {
        level: Source::new("shared-level", level),
        replay: (!replay.is_empty()).then(|| Source::new("shared-replay", replay)),
    })
}

/// The version of the code in `text`, and the characters after it.
fn split_version(text: &str) -> Result<(u32, &str), ShareError> {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’<>().,;!?".contains(c);
    let text = text.trim_matches(is_wrapping);
    let is_link = ["http://", "https://", "file://"]
        .iter()
        .any(|scheme| text.starts_with(scheme));
    let code = text.rsplit('#').next().unwrap_or(text);
    if let Some(rest) = code.strip_prefix(PREFIX)
        && let Some((version, body)) = rest.split_once('-')
        && let Ok(version) = version.parse()
    {
        Ok((version, body))
    } else if is_link {
        Err(ShareError::LinkWithoutCode)
    } else {
        Err(ShareError::NotACode)
    }
}

fn from_base64(characters: &[u8]) -> Result<Vec<u8>, ShareError> {
    URL_SAFE_NO_PAD
        .decode(characters)
        .map_err(|_| ShareError::Damaged)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
