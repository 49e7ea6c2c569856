//! Rewinding and replays.

use braincell::brain::Brain;
use braincell::level::builtin::Shelf;
use braincell::level::{Level, from_ron, to_ron};
use braincell::sim::{Action, Recording, Replay, Timeline, UnitId};
use braincell::storage::Origin;
use proptest::prelude::*;
use proptest::sample::Index;
use strum::VariantArray;

use crate::support::*;

#[test]
fn rewinding_and_replaying_a_proof_gives_the_same_digests() {
    for level in Shelf::Campaign.levels().into_iter().map(Origin::Builtin) {
        let proof: Replay = from_ron(&level.proof().unwrap().unwrap()).unwrap();
        let mut timeline = Timeline::new(
            level.source().unwrap().level().unwrap().into(),
            Recording::Reasons,
            proof.orders,
        );
        let mut digest_at = |tick| {
            timeline.seek(tick);
            timeline.now().digest()
        };
        let digests: Vec<_> = (0..=proof.ticks).map(&mut digest_at).collect();
        for tick in (0..=proof.ticks).rev().step_by(3) {
            assert_eq!(
                digest_at(tick),
                digests[tick as usize],
                "{} at {tick}",
                level.stem()
            );
        }
        assert_eq!(digest_at(proof.ticks), proof.digest);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_attempt_with_rewinds_is_its_replay(map in any_map(), moves in prop::collection::vec((0..90u32, 0..5, any::<Index>()), 1..12)) {
        let level = populate(map, 15, Brain::VARIANTS);
        let mut timeline = Timeline::new(Level::build(&level).unwrap().into(), Recording::Reasons, Vec::new());
        for (tick, kind, index) in moves {
            let (to, units) = (*index.get(&floor(&level)), (0..4).map(|nth| UnitId(nth * index.index(7) as u32)).collect());
            timeline.seek(tick);
            _ = timeline.act(match kind {
                0 => Action::Send { units, to },
                1 => Action::Via { units, to },
                2 => Action::Hold { units },
                3 => Action::Go { units },
                _ => Action::Crate { at: to },
            });
        }
        timeline.seek(120);
        let replay = Replay::record(&level, timeline.past_orders(), timeline.now());
        let mut again = start(&level);
        again.set_orders(replay.orders.clone());
        (0..replay.ticks).for_each(|_| again.tick());
        prop_assert_eq!(replay.check_end(&mut again), Ok(()));
    }
}

#[test]
fn a_replay_says_when_its_level_or_its_result_differs() {
    let (folder, campaign) = (Folder::new(), root().join("levels/campaign"));
    let [level, proof] = ["02-the-u.ron", "02-the-u.replay.ron"]
        .map(|name| std::fs::read_to_string(campaign.join(name)).unwrap());
    let verify = |level: &str, proof: &str| {
        folder
            .write("u.ron", level)
            .write("u.replay.ron", proof)
            .run("verify u.ron")
    };
    assert_eq!(
        verify(
            &level.replace("The U", "Renamed").replace('\n', "\r\n"),
            &proof
        )
        .status,
        0
    );

    let changed = verify(&level.replacen("#B..#", "#B.B#", 1), &proof);
    assert!(
        changed.status == 1 && changed.out.contains("level has changed"),
        "{}",
        changed.out
    );
    assert_eq!(folder.run("run u.ron --replay u.replay.ron").status, 1);

    let replay: Replay = from_ron(&braincell::level::Source::new("proof", proof)).unwrap();
    let other_end = verify(
        &level,
        &to_ron(&Replay {
            digest: "0".repeat(16),
            ..replay
        }),
    );
    assert!(
        other_end.status == 1 && other_end.out.contains("digest"),
        "{}",
        other_end.out
    );

    let unproved = folder.write("alone.ron", &level).run("verify alone.ron");
    assert!(
        unproved.status == 1 && unproved.out.contains("no alone.replay.ron"),
        "{}",
        unproved.out
    );
}

/// These files are as version 1 of both formats wrote them, and are never to be changed.
#[test]
fn version_1_files_open_whole() {
    let folder = Folder::new();
    for name in ["version-1.ron", "version-1.replay.ron"] {
        folder.write(
            name,
            std::fs::read(root().join("tests/cases").join(name)).unwrap(),
        );
    }
    assert_eq!(
        folder
            .run("run version-1.ron --replay version-1.replay.ron --json")
            .json()["ticks"],
        60
    );
}
