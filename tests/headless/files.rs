//! Level files as people save them, and as they get them wrong.

use crate::support::*;

const LEVEL: &str = r#"// A comment
Level(
    name: "Двор 庭",
    map: [
        "P....#..",
        "P.......",
        ".....#.E",
    ],
    brain: NoBacktrack,
    prisoners: [(at: (1, 1), hand: Left)],
)
"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

#[test]
fn every_way_of_saving_gives_the_same_run() {
    let folder = Folder::new();
    let clean = folder.write("level.ron", LEVEL).run("run level.ron");
    assert!(
        clean.out.contains("Двор 庭") && clean.out.contains("digest"),
        "{}{}",
        clean.out,
        clean.err
    );
    let variants = [
        LEVEL.replace('\n', "\r\n").into_bytes(),
        LEVEL.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{LEVEL}").into_bytes(),
        utf16(LEVEL, u16::to_le_bytes),
        utf16(&LEVEL.replace('\n', "\r\n"), u16::to_be_bytes),
        LEVEL
            .replace("P.", "p.")
            .replace(".E", ".e")
            .replace("NoBacktrack", "nobacktrack")
            .replace("Left", "LEFT")
            .into_bytes(),
        LEVEL.replace("..", "  ").into_bytes(),
        LEVEL.trim_end().as_bytes().to_vec(),
    ];
    for (place, bytes) in variants.iter().enumerate() {
        assert_eq!(
            folder.write("level.ron", bytes).run("run level.ron").out,
            clean.out,
            "variant {place}"
        );
    }
}

#[test]
fn every_mistake_is_named_with_its_place_and_its_line() {
    let mistakes = [
        ("P.......", "P......", "6:17", "row 1 is 7 tiles long"),
        ("P.......", "P..x....", "6:13", "unknown map letter `x`"),
        ("brain: No", "brain:\u{a0}No", "9:11", "no-break space"),
        ("    brain:", "\u{a0}   brain:", "9:1", "no-break space"),
        ("\"Двор", "“Двор", "3:11", "curly quote"),
        ("brain:", "brian:", "9:5", "did you mean `brain`"),
        ("NoBacktrack", "Veterin", "9:12", "did you mean `Veteran`"),
        ("(1, 1)", "(5, 0)", "10:22", "on a wall"),
        ("(1, 1)", "(8, 0)", "10:22", "off the map"),
        ("(1, 1)", "(0, 1)", "10:22", "on another unit"),
        ("hand: Left", "memory: 65", "10:", "from 1 to 64"),
        ("#.E", "#..", "5:10", "neither a goal nor an exit"),
        (
            "brain: NoBacktrack",
            "version: 2, novelty: 1",
            "9:14",
            "newer than this program",
        ),
        (
            "brain: NoBacktrack",
            "crowds: [(count: 50)]",
            "9:22",
            "does not fit",
        ),
        (
            "brain: NoBacktrack",
            "crowds: [(count: 4000000000)]",
            "9:22",
            "the limit is 2,000,000",
        ),
        ("brain: NoBacktrack", "need: 4", "9:11", "only 3 prisoners"),
        (
            "brain: NoBacktrack",
            "doors: [(at: (5, 1))]",
            "9:18",
            "nothing opens this door",
        ),
        (
            "brain: NoBacktrack",
            "guards: [(at: (3, 0), pace: 7)]",
            "9:",
            "from 1 to 6",
        ),
    ];
    for (right, wrong, place, cause) in mistakes {
        let text = LEVEL.replacen(right, wrong, 1);
        let ran = Folder::new()
            .write("level.ron", &text)
            .run("check level.ron");
        ran.assert_refused(cause);
        ran.assert_refused(&format!("level.ron:{place}"));
        let line: usize = place.split(':').next().unwrap().parse().unwrap();
        ran.assert_refused(text.lines().nth(line - 1).unwrap());
    }
}

#[test]
fn hopeless_files_are_refused() {
    let folder = Folder::new();
    let files = [
        (Vec::new(), "empty"),
        (b"Level(name: \"caf\xe9\", map: [\"PE\"])".to_vec(), "UTF-8"),
        (
            format!("Level(map: {}", "[".repeat(100_000)).into_bytes(),
            "level.ron:1:",
        ),
        (
            format!("Level(version: 1, x: {}", "[(".repeat(50_000)).into_bytes(),
            "level.ron:1:",
        ),
        (
            format!(r#"Level(map: ["{}"])"#, ".".repeat(4097)).into_bytes(),
            "4096",
        ),
    ];
    for (bytes, cause) in files {
        folder
            .write("level.ron", bytes)
            .run("run level.ron")
            .assert_refused(cause);
    }
    std::fs::File::create(folder.path("huge.ron"))
        .unwrap()
        .set_len((128 << 20) + 1)
        .unwrap();
    folder.run("run huge.ron").assert_refused("128 MiB");
    folder
        .run("run missing.ron")
        .assert_refused("cannot read missing.ron");
    folder
        .run("run u-trab")
        .assert_refused("did you mean `u-trap`");
}

#[test]
fn what_cannot_be_reached_is_a_warning() {
    let folder = Folder::new();
    let levels = [
        (r#"Level(map: ["P#E"])"#, "out of reach"),
        (
            r#"Level(map: ["P...E"], doors: [(at: (2, 0), key: (3, 0))])"#,
            "behind its own door",
        ),
    ];
    for (level, warning) in levels {
        let ran = folder.write("level.ron", level).run("check level.ron");
        assert!(ran.status == 0 && ran.err.contains(warning), "{}", ran.err);
    }
}
