//! Damaged files never panic a reader, and whatever is accepted can be run and saved.
//!
//! `FUZZ_CASES=1000000 cargo test fuzz` makes it a long search.

use braincell::level::movingai::Map;
use braincell::level::{Draft, Level, Source, from_ron};
use braincell::sim::{Recording, Replay, Simulation};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::import::{MAP, SCENARIO};
use crate::support::*;

const LEVEL: &str = include_str!("../cases/version-1.ron");
const REPLAY: &str = include_str!("../cases/version-1.replay.ron");
const SPLINTERS: [&str; 30] = [
    "",
    "",
    "",
    "0",
    "1",
    "9",
    "-1",
    "4095",
    "8192",
    "32767",
    "4294967295",
    "99999999999999999999",
    "(",
    ")",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "r#\"",
    "/*",
    "//",
    "\r",
    "\n",
    "庭",
    "\0",
    "None",
    "Some(",
    "#![enable(implicit_some)]",
];

/// `text` with a few splinters in it, half of them in place of a digit.
fn damaged(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(
        (
            any::<Index>(),
            any::<bool>(),
            0..4usize,
            prop::sample::select(&SPLINTERS[..]),
        ),
        1..4,
    )
    .prop_map(move |blows| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, aims_at_digit, length, splinter) in blows {
            let digits: Vec<_> = (0..bytes.len())
                .filter(|&place| !aims_at_digit || bytes[place].is_ascii_digit())
                .chain([0])
                .collect();
            let start = *place.get(&digits);
            bytes.splice(
                start..(start + if aims_at_digit { 1 } else { length }).min(bytes.len()),
                splinter.bytes(),
            );
        }
        bytes
    })
}

pub fn cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(1500, |cases| cases.parse().unwrap())
}

fn run_briefly(level: Level, replay: Option<Replay>) -> u32 {
    let mut sim = Simulation::new(level, Recording::Heat);
    sim.set_orders(replay.into_iter().flat_map(|replay| replay.orders));
    (0..45).for_each(|_| sim.tick());
    sim.census().tick
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn levels(bytes in damaged(LEVEL)) {
        match Source::decode("a.ron", &bytes).and_then(|source| Ok((source.level()?, source.draft()?, source))) {
            Err(why) => prop_assert!(why.to_string().contains("a.ron:"), "{why}"),
            Ok((level, draft, source)) => {
                prop_assert_eq!(source.explain(&level.warnings(&draft)).count(), level.warnings(&draft).len());
                prop_assert_eq!(run_briefly(level, None), 45);
                let changed = Draft { seed: 99, guards: Vec::new(), night: false, ..draft };
                prop_assert_eq!(source.with_draft(&changed).unwrap().draft().unwrap(), changed);
            }
        }
    }

    #[test]
    fn replays(bytes in damaged(REPLAY)) {
        match Source::decode("a.ron", &bytes).and_then(|source| from_ron::<Replay>(&source)) {
            Err(why) => prop_assert!(why.to_string().contains("a.ron:"), "{why}"),
            Ok(replay) => prop_assert_eq!(run_briefly(Level::build(&draft(LEVEL)).unwrap(), Some(replay)), 45),
        }
    }

    #[test]
    fn text_maps(bytes in damaged("#####\n#P .E\n#####\n")) {
        match Source::decode("a.txt", &bytes).and_then(|source| braincell::level::import::text_map(&source)) {
            Err(why) => prop_assert!(why.to_string().contains("a.txt:"), "{why}"),
            Ok(draft) => prop_assert!(Level::build(&draft).is_ok()),
        }
    }

    #[test]
    fn benchmark_files(map in damaged(MAP), scenario in damaged(SCENARIO), damages_map: bool) {
        let (map, scenario) = if damages_map { (map, SCENARIO.into()) } else { (MAP.into(), scenario) };
        let imported = Source::decode("pit.map", &map).and_then(|source| Map::parse(&source)).and_then(|map| {
            Ok(map.to_draft(&map.trips(&Source::decode("pit.scen", &scenario)?)?, None).0)
        });
        match imported {
            Err(why) => prop_assert!(why.to_string().contains("pit."), "{why}"),
            Ok(draft) => prop_assert!(Level::build(&draft).is_ok()),
        }
    }
}
