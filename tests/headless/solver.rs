//! The solver, and the budget of holds.

use braincell::level::builtin::Shelf;
use braincell::level::{Draft, Level};
use braincell::sim::{Action, Outcome, Refusal, UnitId};
use braincell::solve::{Score, Solver};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// `Classic` goes round in circles in this pocket, unless it is sent past it.
const POCKET: &str = r#"Level(
    map: [
        "............",
        "...#####....",
        ".......#....",
        "P......#...E",
        ".......#....",
        "...#####....",
        "............",
    ],
    brain: Classic,
    orders: 2,
    crates: 0,
)"#;

fn solver(draft: &Draft) -> Solver {
    Solver::new(Level::build(draft).unwrap()).unwrap()
}

/// Works until `is_done`, or for `ticks`. Returns whether it was done.
fn work(solver: &Solver, ticks: u32, is_done: impl Fn(&Solver) -> bool) -> bool {
    let mut worker = solver.worker(1);
    (0..ticks / 100).any(|_| {
        worker.work(100);
        is_done(solver)
    })
}

fn assert_won_within_par(draft: &Draft) {
    let solver = solver(draft);
    let par = draft.par.unwrap().moves;
    let is_within_par = |solver: &Solver| solver.best_score().is_some_and(|best| best.moves <= par);
    assert!(work(&solver, 4_000_000, is_within_par), "{}", draft.name);

    let win = solver.solution().unwrap();
    let mut sim = start(draft);
    sim.set_orders(win.orders);
    sim.run_until(win.score.ticks);
    assert_eq!(sim.census().won_at, Some(win.score.ticks), "{}", draft.name);
    assert!(sim.spent().moves() == win.score.moves && win.score.moves <= par);
}

/// Levels with a crowd take seconds each, and are left to the benchmark.
#[test]
fn the_campaign_is_won_within_par() {
    for level in Shelf::Campaign.levels() {
        let draft = level.source().draft().unwrap();
        if draft.crowds.is_empty() {
            assert_won_within_par(&draft);
        }
    }
}

#[test]
fn other_kinds_of_puzzle_are_won_within_par() {
    for entry in std::fs::read_dir(root().join("tests/puzzles")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert_won_within_par(&draft(&text));
    }
}

#[test]
fn slices_of_any_size_give_the_same_search() {
    let search = |slice: u32| {
        let solver = solver(&draft(POCKET));
        let mut worker = solver.worker(7);
        for _ in 0..21_000 / slice {
            worker.work(slice);
        }
        (solver.attempts(), solver.solution().unwrap())
    };
    assert_eq!(search(7), search(3000));
}

#[test]
fn a_small_level_is_searched_to_the_end() {
    let best = |text: &str| {
        let solver = solver(&draft(text));
        assert!(
            work(&solver, 500_000, Solver::has_tried_everything),
            "{text}"
        );
        solver.solution().map(|win| win.score)
    };
    let score = |moves, ticks| Some(Score { moves, ticks });
    assert_eq!(best(r#"Level(map: ["P..E"])"#), score(0, 3));
    assert_eq!(best(r#"Level(map: ["."])"#), score(0, 0));
    assert_eq!(best(r#"Level(map: ["P#E"], orders: 1, crates: 0)"#), None);
    // Left alone he crashes into the door, turns back, and comes on the key. An order saves four steps.
    let locked =
        r#"Level(map: [".P...E"], orders: 1, crates: 0, doors: [(at: (4, 0), key: (0, 0))])"#;
    assert_eq!(best(locked), score(0, 10));
    assert_eq!(
        best(&locked.replace("orders", "time: 9, orders")),
        score(1, 6)
    );
}

#[test]
fn solve_writes_a_proof_and_replaces_none_unasked() {
    let folder = Folder::new();
    folder.write(
        "a.ron",
        r#"Level(map: ["...E"], prisoners: [(at: (0, 0), waits: true)])"#,
    );
    let ran = folder.run("solve a.ron --json -o a.replay.ron");
    assert_eq!(
        ran.json(),
        json!({"outcome": "won", "moves": 0, "ticks": 3})
    );
    assert_eq!(folder.run("verify a.ron").status, 0);
    assert!(
        folder
            .run("solve a.ron")
            .out
            .contains("Everything was tried")
    );

    folder
        .run("solve a.ron -o a.replay.ron")
        .assert_refused("--force");
    folder
        .run("solve a.ron -o a.ron --force")
        .assert_refused("the level itself");
    folder
        .run("solve a.ron --seconds nan")
        .assert_refused("above 0");
    assert_eq!(folder.run("solve a.ron -o a.replay.ron --force").status, 0);
}

#[test]
fn solve_says_why_it_has_no_win() {
    let folder = Folder::new();
    folder
        .write("shut.ron", r#"Level(map: ["P#E"], orders: 0, crates: 0)"#)
        .write("many.ron", r#"Level(map: ["PPPPP#E"])"#)
        .write("endless.ron", r#"Level(map: ["P.E"], endless: true)"#);
    for (level, why) in [
        ("shut.ron", "cannot be won: everything was tried"),
        ("many.ron --seconds 0.05", "no win found"),
        ("endless.ron", "endless"),
        ("breakout", "too big"),
    ] {
        let ran = folder.run(&format!("solve {level} --json -o out.ron"));
        assert!(ran.status == 1 && ran.err.contains(why), "{}", ran.err);
        let printed: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(printed, json!({"outcome": "unsolved"}));
        assert!(!folder.path("out.ron").exists());
    }
}

#[test]
fn holds_keep_to_their_budget_and_are_not_moves() {
    let mut sim = start(&draft(r#"Level(map: ["PP...E"], holds: 1)"#));
    let units = vec![UnitId(0), UnitId(1)];
    let hold = Action::Hold {
        units: units.clone(),
    };
    assert_eq!(sim.act(&hold), Ok(()));
    assert_eq!(sim.act(&Action::Go { units }), Ok(()));
    assert_eq!(sim.act(&hold), Err(Refusal::NoHolds));
    sim.run_until(20);
    assert_eq!((sim.outcome(), sim.spent().moves()), (Outcome::Won, 0));
}

#[test]
fn the_solver_keeps_to_a_budget_of_holds() {
    let elbows = braincell::level::builtin::Builtin::named("06-elbows").unwrap();
    let solver = solver(&Draft {
        holds: Some(0),
        ..elbows.source().draft().unwrap()
    });
    assert!(work(&solver, 500_000, Solver::has_tried_everything));
    assert_eq!(solver.solution(), None);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Only the first worker searches exhaustively, so a later one alone is an independent check.
    #[test]
    fn no_win_beats_one_that_is_said_to_be_the_best(
        rows in prop::collection::vec("[.#+]{2}[.#][.H]", 3),
        brain in any_brain(),
        has_guard: bool,
    ) {
        let map = [format!("P{}.", rows[0]), format!(".{}E", rows[1]), format!(".{}.", rows[2])];
        let guards = if has_guard { "(at: (5, 2), beat: [(5, 0)], sight: 1)" } else { "" };
        let level = draft(&format!(
            "Level(map: {map:?}, brain: {brain}, orders: 1, crates: 1, holds: 1, guards: [{guards}])"
        ));
        let exhaustive = solver(&level);
        prop_assume!(work(&exhaustive, 60_000, Solver::has_tried_everything));
        let random = solver(&level);
        drop(random.worker(0));
        work(&random, 10_000, |_| false);
        if let Some(found) = random.best_score() {
            prop_assert!(exhaustive.best_score().is_some_and(|best| best <= found));
        }
    }

    #[test]
    fn every_win_on_any_level_holds_when_replayed((level, _) in crate::mixed::any_level()) {
        let solver = solver(&Draft { endless: false, ..level });
        work(&solver, 4000, |_| false);
        let replayed = solver.solution().map(|win| win.score);
        prop_assert!(solver.attempts() > 0);
        prop_assert!(replayed.is_some() == solver.best_score().is_some() && replayed <= solver.best_score());
    }
}
