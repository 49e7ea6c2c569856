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
        ("(1, 1)", "(1.0, 1)", "10:23", "whole number, not `1.0`"),
        (
            "brain: NoBacktrack",
            "time: 10.0",
            "9:11",
            "whole number, not `10.0`",
        ),
        (
            "brain: NoBacktrack",
            "time: 1e3",
            "9:11",
            "whole number, not `1e3`",
        ),
        (
            "brain: NoBacktrack",
            "time: \"10\"",
            "9:11",
            "without quotes",
        ),
        ("map: [", "map: \"", "4:10", "one string for each row"),
        ("map: [", "map: r#\"", "4:10", "one string for each row"),
        ("// A comment", "# A comment", "1:", "begins with `//`"),
        (
            "    brain:",
            "    # Mine\n    brain:",
            "9:5",
            "begins with `//`",
        ),
        (
            "NoBacktrack,",
            "NoBacktrack, # Mine",
            "9:25",
            "begins with `//`",
        ),
        (
            "\"P.......\",",
            "\"P.......\", # Mine",
            "6:21",
            "begins with `//`",
        ),
        ("\"P.......\"", "#.......", "6:9", "goes in double quotes"),
        ("\"P.......\"", "'P.......'", "6:9", "not single ones"),
        ("brain:", "brain =", "9:11", "not `=`"),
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
fn what_cannot_be_reached_or_used_is_a_warning() {
    let folder = Folder::new();
    let levels = [
        (r#"Level(map: ["P#E"])"#, "out of reach"),
        (r#"Level(map: ["P+E"], crates: 0)"#, "no crates to put"),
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

#[test]
fn another_kind_of_file_is_called_by_its_name() {
    let folder = Folder::new();
    folder.run("run u-trap --ticks 0 --picture a.png");
    folder
        .write("a.map", crate::import::MAP)
        .write("a.scen", crate::import::SCENARIO)
        .write("a.txt", "#####\n#P.E#\n#####\n")
        .write("attempt.ron", "Replay(version: 1)");
    for command in ["check", "run"] {
        for (name, cause) in [
            ("a.png", "is a picture"),
            (
                "a.map",
                "Moving AI map; turn it into a level with `braincell import",
            ),
            ("a.scen", "Moving AI scenario"),
            (
                "a.txt",
                "text map; turn it into a level with `braincell import",
            ),
            ("attempt.ron", "a replay file, not a level"),
        ] {
            let ran = folder.run(&format!("{command} {name}"));
            ran.assert_refused(cause);
        }
    }
}

/// The sum is the one that the first release gives. Most of these draws miss the floor at first.
#[test]
fn crowds_on_a_mostly_walled_map_are_drawn_as_they_always_were() {
    let row = |y: usize| -> String {
        let is_floor = |x: usize| (x * 7 + y * 13 + x * y).is_multiple_of(97);
        (0..300)
            .map(|x| if is_floor(x) { '.' } else { '#' })
            .collect()
    };
    let crowd = |n: usize| {
        let (count, from, to) = (1 + n % 9 * (n % 4), n % 50, 150 + n);
        format!("(count: {count}, from: (({from}, {n}), (290, 250)), to: ((3, 5), ({to}, 299))),")
    };
    let map: Vec<_> = (0..300).map(row).collect();
    let last = "(count: 500, to: ((0, 0), (299, 299)))";
    let crowds: String = (0..40).map(crowd).collect();
    let text = format!("Level(map: {map:?}, seed: 5, crowds: [{crowds} {last}])");
    let level = braincell::level::Level::build(&draft(&text)).unwrap();
    let mut sum = 0u64;
    for spawn in &level.prisoners {
        for tile in [spawn.at, spawn.goal.unwrap()] {
            sum = sum
                .wrapping_mul(31)
                .wrapping_add(tile.x as u64 * 300 + tile.y as u64);
        }
    }
    assert_eq!(sum, 5936441010120418920);
}
