//! Orders, keys, fingers, and tweaks that keep the attempt.

use std::fs;

use bevy::input::ButtonState;
use bevy::prelude::*;

use super::Folder;
use crate::game::actions::InputAction;
use crate::game::input::{Rebinding, ResetKeys};
use crate::game::play::ResultCard;
use crate::game::progress::Progress;
use crate::game::simulation::{Clock, ReplayPurpose, SimRequest};
use crate::game::states::{Menu, Screen};
use crate::grid::Tile;
use crate::level::Terrain;
use crate::level::builtin::Shelf;
use crate::sim::Outcome;

pub const LEVEL: &str = r#"Level(
    name: "first",
    map: ["............", "...........E", "............"],
    orders: 3,
    crates: 2,
    prisoners: [(at: (0, 1), waits: true)],
)"#;

/// A game at tick 3, with one order given on tick 0 and one just now.
fn attempt_in_progress(folder: &Folder) -> super::Game {
    let mut game = folder.play();
    game.click(MouseButton::Right, 8, 0);
    game.keys(". . .");
    game.click(MouseButton::Right, 11, 1);
    assert_eq!(game.attempt(), (3, 2));
    game
}

#[test]
fn level_1_is_won_with_one_button_and_the_stars_are_kept() {
    for modifier in ["ctrl", "cmd"] {
        let folder = Folder::new();
        let mut game = folder.start(None);
        game.keys("enter");
        game.click(MouseButton::Left, 2, 2);
        game.key(modifier, ButtonState::Pressed);
        game.click(MouseButton::Left, 19, 5);
        game.key(modifier, ButtonState::Released);
        game.keys("space");
        game.run_to_end();
        assert!(game.get::<ResultCard>().is_open);
        let first = Shelf::Campaign.levels()[0];
        assert_eq!(folder.start(None).get::<Progress>().stars(first), 3);
    }
}

#[test]
fn a_crate_can_be_clicked_away_until_the_clock_runs() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    let has_crate =
        |game: &super::Game, x| game.snapshot().lanes[0].terrain[Tile::new(x, 0)] == Terrain::Crate;
    for x in [4, 6] {
        game.click(MouseButton::Middle, x, 0);
        game.keys("c");
    }
    game.click(MouseButton::Left, 4, 0);
    assert_eq!(
        (has_crate(&game, 4), has_crate(&game, 6), game.attempt()),
        (false, true, (0, 1))
    );
    game.keys(".");
    game.click(MouseButton::Left, 6, 0);
    assert_eq!(
        (has_crate(&game, 4), has_crate(&game, 6), game.attempt()),
        (false, true, (1, 1))
    );
}

#[test]
fn a_save_or_a_look_at_the_editor_keeps_the_orders() {
    let folder = Folder::with_level(LEVEL);
    let mut game = attempt_in_progress(&folder);
    let saves = [
        LEVEL.to_owned(),
        format!("// A comment\n{LEVEL}"),
        LEVEL.replace("first", "second"),
        LEVEL.replace("crates: 2", "crates: 1"),
    ];
    for text in saves {
        folder.save_outside(&mut game, &text);
        assert_eq!(game.attempt(), (3, 2), "{text}");
    }
    game.keys("e e");
    game.keys("e");
    assert_eq!((game.place().0, game.attempt()), (Screen::Editor, (0, 0)));
    game.keys("e");
    assert_eq!(
        (game.attempt(), game.snapshot().level.crates),
        ((3, 2), Some(1))
    );
    assert!(!game.get::<Clock>().is_running());
    game.keys("space");
    game.run_to_end();
    assert_eq!(game.snapshot().outcome, Outcome::Won);
}

#[test]
fn an_order_that_no_longer_applies_is_named_and_comes_back_with_its_tile() {
    let folder = Folder::with_level(LEVEL);
    let mut game = attempt_in_progress(&folder);
    folder.save_outside(
        &mut game,
        &LEVEL.replacen("............", "........#...", 1),
    );
    assert!(game.has_said("order at tick 0 no longer applies"));
    assert_eq!(game.attempt(), (3, 1));
    folder.save_outside(&mut game, LEVEL);
    assert_eq!(game.attempt(), (3, 2));
}

#[test]
fn a_save_says_whether_the_proof_still_wins() {
    let folder = Folder::with_level(LEVEL);
    let mut game = attempt_in_progress(&folder);
    game.keys("space");
    game.run_to_end();
    game.app
        .world_mut()
        .trigger(SimRequest::Record(ReplayPurpose::Proof));
    game.keys("escape");
    assert!(fs::exists(folder.level().with_extension("replay.ron")).unwrap());

    folder.save_outside(&mut game, &LEVEL.replace("first", "second"));
    assert!(game.has_said("still wins") && !game.get::<ResultCard>().is_open);
    folder.save_outside(&mut game, &LEVEL.replace("orders: 3", "orders: 1"));
    assert!(game.has_said("no longer wins"));
}

#[test]
fn keys_in_one_frame_each_act_on_the_screen_that_the_last_one_opened() {
    let folder = Folder::new();
    let mut game = folder.start(None);
    game.keys("enter . . escape . enter . , . e");
    assert_eq!(game.place(), (Screen::Editor, Menu::None));
    game.keys("e");
    assert_eq!(game.attempt(), (3, 0));
}

#[test]
fn a_changed_key_works_is_taken_from_its_old_action_and_is_kept() {
    let folder = Folder::new();
    let mut game = folder.play_builtin("01-first-steps");
    game.keys("f1");
    game.app
        .insert_resource(Rebinding(Some(InputAction::StepOn)));
    game.keys("r escape");
    assert!(game.has_said("R no longer means \"restart\""));

    let mut game = folder.play_builtin("01-first-steps");
    game.keys("r r .");
    assert_eq!(game.attempt(), (2, 0));
    game.app.world_mut().trigger(ResetKeys);
    game.keys("r .");
    assert_eq!(game.attempt(), (1, 0));
}
