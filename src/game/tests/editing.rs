//! Unsaved work is never lost.

use std::fs;

use bevy::prelude::*;

use super::{Folder, Game};
use crate::game::Document;
use crate::game::document::SaveLevel;
use crate::game::question::Answer;
use crate::game::states::{Menu, Screen};
use crate::level::share;
use crate::storage::Incoming;

const LEVEL: &str = "// mine\r\nLevel(map: [\"P......E\"])\r\n";

fn with_a_wall_drawn(folder: &Folder) -> Game {
    let mut game = folder.play();
    game.keys("e");
    game.click(MouseButton::Left, 3, 0);
    assert!(game.document().has_changes());
    game
}

fn answer(game: &mut Game, index: usize) {
    assert_eq!(game.place().1, Menu::Question);
    game.app.world_mut().trigger(Answer(index));
    game.settle();
}

fn type_text(game: &mut Game, text: &str) {
    game.app
        .world_mut()
        .resource_mut::<Document>()
        .type_text(text.to_owned());
    game.settle();
}

#[test]
fn edits_are_offered_after_a_sudden_end_and_save_into_their_file() {
    let folder = Folder::with_level(LEVEL);
    let mut game = with_a_wall_drawn(&folder);
    game.click(MouseButton::Left, 4, 0);
    assert_eq!(
        folder.start(None).place().1,
        Menu::None,
        "a running game's copy was offered"
    );
    drop(game);

    let mut game = folder.start(None);
    game.keys("escape");
    drop(game);
    let mut game = folder.start(None);
    game.keys("enter");
    assert_eq!(game.place(), (Screen::Editor, Menu::None));
    game.keys("ctrl-s");
    assert_eq!(
        fs::read_to_string(folder.level()).unwrap(),
        LEVEL.replace("P....", "P..##")
    );
    drop(game);
    assert_eq!(folder.start(None).place().1, Menu::None);
}

#[test]
fn edits_that_were_discarded_are_not_offered() {
    let folder = Folder::with_level(LEVEL);
    let mut game = with_a_wall_drawn(&folder);
    game.keys("ctrl-q");
    answer(&mut game, 1);
    drop(game);
    assert_eq!(folder.start(None).place().1, Menu::None);
}

#[test]
fn typed_text_moves_the_map_and_outlives_a_crash_even_when_broken() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    game.keys("e");
    type_text(&mut game, "// new\nLevel(map: [\"P.E\"])");
    assert_eq!(game.snapshot().layout.size.width, 3);
    type_text(&mut game, "// newer\nLevel(map: [\"P..E\"");
    game.keys("ctrl-s");
    assert!(game.has_said("Not saved"));
    drop(game);

    let mut game = folder.start(None);
    game.keys("enter");
    assert_eq!(game.snapshot().layout.size.width, 3);
    assert!(
        game.document()
            .broken_text()
            .unwrap()
            .text()
            .starts_with("// newer")
    );
    assert_eq!(fs::read_to_string(folder.level()).unwrap(), LEVEL);
}

#[test]
fn a_level_whose_text_cannot_be_patched_is_still_saved() {
    let folder = Folder::with_level(LEVEL);
    let mut game = with_a_wall_drawn(&folder);
    game.app
        .world_mut()
        .resource_mut::<Document>()
        .make_unpatchable();
    game.keys("ctrl-s escape");
    assert_eq!(fs::read_to_string(folder.level()).unwrap(), LEVEL);

    let copy = folder.level().with_file_name("copy.ron");
    game.app.world_mut().trigger(SaveLevel {
        path: Some(copy.clone()),
        ..default()
    });
    assert!(game.has_said("in standard form"));
    let saved = crate::storage::read(&copy).unwrap().draft().unwrap();
    assert_eq!(saved.map, ["P..#...E"]);
}

#[test]
fn a_link_never_replaces_unsaved_work() {
    let folder = Folder::with_level(LEVEL);
    let mut game = with_a_wall_drawn(&folder);
    let code = share::encode(r#"Level(name: "theirs", map: ["PE"])"#, None).unwrap();
    let open = |game: &mut Game, code: &str| {
        game.app
            .world_mut()
            .trigger(Incoming::Link(format!("https://example.com/#{code}")));
        game.settle();
    };
    open(&mut game, &code[..code.len() - 5]);
    assert!(game.has_said("cut short"));
    open(&mut game, &code);
    answer(&mut game, 2);
    assert_eq!(game.document().draft().map, ["P..#...E"]);
    open(&mut game, &code);
    answer(&mut game, 0);
    assert_eq!(
        (game.place().0, game.snapshot().level.name.as_str()),
        (Screen::Play, "theirs")
    );
    assert_eq!(
        fs::read_to_string(folder.level()).unwrap(),
        LEVEL.replace("P...", "P..#")
    );
}
