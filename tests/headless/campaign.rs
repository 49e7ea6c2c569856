//! The built-in levels.

use braincell::level::builtin::{Builtin, Shelf};
use braincell::level::{Draft, Level, TICKS_PER_SECOND, Terrain, from_ron};
use braincell::sim::{Action, Outcome, Replay};
use braincell::storage::Origin;

use crate::support::*;

fn read(level: Builtin) -> Draft {
    Origin::Builtin(level).source().unwrap().draft().unwrap()
}

#[test]
fn every_built_in_level_is_named_and_sound() {
    for level in Builtin::all() {
        let draft = read(level);
        let warnings = Level::build(&draft).unwrap().warnings(&draft);
        assert_eq!(
            warnings.len(),
            usize::from(level.name == "diagonal-wall"),
            "{}: {warnings:?}",
            level.name
        );
        assert!(
            !draft.name.is_empty() && !draft.hint.is_empty(),
            "{}",
            level.name
        );
    }
}

#[test]
fn every_campaign_level_is_proved_in_under_a_minute() {
    let ran = Folder::new().run("verify");
    assert_eq!(
        (ran.status, ran.out.matches("won with 3 stars").count()),
        (0, 12),
        "{}",
        ran.out
    );
    for level in Shelf::Campaign.levels() {
        let proof: Replay = from_ron(&Origin::Builtin(level).proof().unwrap().unwrap()).unwrap();
        assert!(proof.ticks <= 60 * TICKS_PER_SECOND, "{}", level.name);
    }
}

#[test]
fn doing_nothing_never_wins() {
    for level in Shelf::Campaign.levels() {
        assert_ne!(
            finish(&read(level)).outcome(),
            Outcome::Won,
            "{}",
            level.name
        );
    }
}

#[test]
fn from_the_second_level_on_nor_does_running_straight_for_the_exit() {
    for level in Shelf::Campaign.levels().into_iter().skip(1) {
        let draft = Draft {
            orders: None,
            ..read(level)
        };
        let units: Vec<_> = start(&draft).prisoner_ids().collect();
        let exits: Vec<_> = start(&draft)
            .terrain()
            .find(|terrain| terrain == Terrain::Exit)
            .collect();
        for action in exits
            .into_iter()
            .map(|to| Action::Send {
                units: units.clone(),
                to,
            })
            .chain([Action::Go {
                units: units.clone(),
            }])
        {
            let mut sim = start(&draft);
            sim.act(&action).unwrap();
            sim.run_until(3000);
            assert_ne!(sim.outcome(), Outcome::Won, "{}", level.name);
        }
    }
}

/// These files are as the first release had them, and are never to be changed.
#[test]
fn the_first_releases_proofs_still_win_with_three_stars() {
    let folder = root().join("tests/released");
    let mut proved = 0;
    for path in std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let Some(name) = path
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .strip_suffix(".replay.ron")
        else {
            continue;
        };
        let text = |path| std::fs::read_to_string(path).unwrap();
        let proof: Replay =
            from_ron(&braincell::level::Source::new(name, text(path.clone()))).unwrap();
        let mut sim = start(&draft(&text(folder.join(format!("{name}.ron")))));
        sim.set_orders(proof.orders);
        sim.run_until(proof.ticks);
        assert_eq!(sim.stars(), 3, "{name}");
        assert!(Builtin::named(name).is_ok(), "{name}");
        proved += 1;
    }
    assert_eq!(proved, 12);
}
