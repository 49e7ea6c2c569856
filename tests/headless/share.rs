//! Share codes.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use braincell::level::Source;
use braincell::level::builtin::Shelf;
use braincell::level::share::{MAX_BYTES, ShareError, decode, encode};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

const LEVEL: &str = "// Двор\nLevel(map: [\"P.#.E\", \".....\"])\n";

fn code() -> String {
    encode(LEVEL, Some("Replay()")).unwrap()
}

/// The code with its bytes changed and its checksum made right again, as a forger would.
fn forged(code: &str, change: impl FnOnce(&mut [u8])) -> String {
    let (prefix, body) = code.split_once('-').unwrap();
    let mut bytes = URL_SAFE_NO_PAD.decode(body).unwrap();
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    let mut crc = flate2::Crc::new();
    crc.update(&bytes);
    bytes.extend(crc.sum().to_le_bytes());
    format!("{prefix}-{}", URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn every_campaign_level_with_its_proof_fits_in_1500_characters() {
    for level in Shelf::Campaign.levels() {
        let (source, proof) = (level.source(), level.proof().unwrap());
        let code = encode(source.text(), Some(proof.text())).unwrap();
        assert!(code.len() <= 1500, "{}: {}", level.name, code.len());
        let shared = decode(&code).unwrap();
        assert_eq!(shared.level.text(), source.text());
        assert_eq!(shared.replay.as_ref().map(Source::text), Some(proof.text()));
    }
}

/// Codes are out in the world, so this one is never to be changed.
#[test]
fn a_version_1_code_opens() {
    let shared = decode("obc1-KwAAAAAAAAAwAAAAASsA1P8vLyDQlNCy0L7RgApMZXZlbChtYXA6IFsiUC4jLkUiLCAiLi4uLi4iXSkK2PpUrw").unwrap();
    assert_eq!(shared.level.text(), LEVEL);
}

#[test]
fn a_code_opens_as_mail_and_chat_deliver_it() {
    let code = code();
    let (start, end) = code.split_at(30);
    for text in [
        format!("https://example.org/game/index.html?a=1#{code}"),
        format!("example.org/#{code}"),
        format!("  {code}\r\n"),
        format!("{start}\n{end}"),
        format!("<https://example.org/#{code}>."),
        format!("\"{code}\""),
    ] {
        assert_eq!(decode(&text), decode(&code), "{text}");
    }
}

#[test]
fn a_cut_a_newer_and_an_oversized_code_are_told_apart() {
    let code = code();
    for length in "obc1-".len()..code.len() {
        assert_eq!(decode(&code[..length]), Err(ShareError::CutShort));
    }
    assert_eq!(
        decode(&code.replace("obc1-", "obc2-")),
        Err(ShareError::Newer(2))
    );
    assert_eq!(decode(&format!("{code}AAAA")), Err(ShareError::Damaged));

    let large = " ".repeat(MAX_BYTES);
    assert!(matches!(
        encode(&large, Some(" ")),
        Err(ShareError::TooLarge(_))
    ));
    let largest = encode(&large, None).unwrap();
    assert_eq!(decode(&largest).unwrap().level.text(), large);
    let overstated = forged(&largest, |bytes| bytes[0] = 1);
    assert!(matches!(decode(&overstated), Err(ShareError::TooLarge(_))));
    let understated = forged(&largest, |bytes| bytes[2] = 0);
    assert_eq!(decode(&understated), Err(ShareError::Damaged));
}

#[test]
fn every_command_takes_a_code_or_a_link() {
    let folder = Folder::new();
    let proof = root().join("levels/campaign/02-the-u.replay.ron");
    folder.write("proof.ron", std::fs::read(proof).unwrap());
    let shared = folder.run("share 02-the-u --replay proof.ron");
    assert_eq!((shared.out.lines().count(), shared.err.as_str()), (1, ""));
    let code = shared.out.trim();
    let by_name = folder.run("run 02-the-u --json").json();
    for level in [code, &format!("https://example.org/play/#{code}")] {
        assert_eq!(folder.run(&format!("run {level} --json")).json(), by_name);
        let replayed = folder.run(&format!("run {level} --replay {level} --json"));
        assert_eq!(replayed.json()["outcome"], "won");
        for command in ["check", "compare", "verify", "share"] {
            let ran = folder.run(&format!("{command} {level}"));
            assert_eq!(ran.status, 0, "{command}: {}", ran.err);
        }
    }
    folder
        .run(&format!("run {}", &code[..100]))
        .assert_refused("cut short");
    folder
        .run("run https://example.org/level.ron")
        .assert_refused("nothing is ever fetched");
}

proptest! {
    #![proptest_config(seeded(crate::fuzz::cases()))]

    #[test]
    fn fuzz_a_mistyped_code_is_refused_or_unchanged(at: Index, length in 0..3usize, typed in r"[A-Za-z0-9_#=% é-]{0,2}") {
        let mut damaged = code();
        let start = at.index(damaged.len());
        damaged.replace_range(start..(start + length).min(damaged.len()), &typed);
        if let Ok(shared) = decode(&damaged) {
            prop_assert_eq!(shared, decode(&code()).unwrap());
        }
    }

    #[test]
    fn fuzz_a_forged_code_unpacks_to_no_more_than_the_limit(changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4)) {
        let code = forged(&code(), |bytes| {
            for (at, byte) in changes {
                bytes[at.index(bytes.len())] = byte;
            }
        });
        if let Ok(shared) = decode(&code) {
            prop_assert!(shared.level.text().len() <= MAX_BYTES);
            if let Err(why) = shared.level.level() {
                prop_assert!(why.to_string().contains("shared-level:"), "{why}");
            }
        }
    }
}
