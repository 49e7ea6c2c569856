//! The editor's changes, its undo, and saving into an author's text.

use std::sync::Arc;

use braincell::brain::Brain;
use braincell::grid::{Area, Size, Tile};
use braincell::level::builtin::Builtin;
use braincell::level::edit::{Handle, History, Kind, Stroke};
use braincell::level::{Draft, Level, Par, Source, Terrain};
use braincell::storage::Origin;
use proptest::prelude::*;
use proptest::sample::Index;
use strum::VariantArray;

use crate::support::*;

const AUTHORED: &str = r#"// Top comment
Level( // beside the bracket
  seed:3,   /* odd spacing */
  map: [
    "P    #  ", // first row
    // between rows
    "p....#..",
    ".......e"
  ],
  name: r"Raw",
  guards: [ // the night shift
      (at: (3, 0), beat: [(3, 1), /* then */ (4, 2)]), // Gus
  ],
  prisoners: [(at: (1, 2), brain: classic), (at: (2, 2))]
) // the end
"#;

fn saved(text: &str, change: impl FnOnce(&mut Draft)) -> String {
    let source = Source::new("a.ron", text);
    let mut draft = source.draft().unwrap();
    change(&mut draft);
    String::from_utf8(source.with_draft(&draft).unwrap().to_bytes()).unwrap()
}

#[test]
fn saving_any_built_in_level_leaves_it_as_it_was() {
    for level in Builtin::all() {
        let file = std::fs::read(root().join(format!("levels/{}/{}.ron", level.shelf, level.name)))
            .unwrap();
        let source = Origin::Builtin(level).source().unwrap();
        assert_eq!(
            source
                .with_draft(&source.draft().unwrap())
                .unwrap()
                .to_bytes(),
            file,
            "{}",
            level.name
        );
    }
}

#[test]
fn painting_one_tile_changes_one_letter() {
    for text in [AUTHORED.to_owned(), AUTHORED.replace('\n', "\r\n")] {
        assert_eq!(
            saved(&text, |draft| draft.paint([Tile::new(2, 1)], Terrain::Wall)),
            text.replace("p....#", "p.#..#")
        );
    }
}

#[test]
fn a_changed_setting_is_all_that_changes() {
    assert_eq!(
        saved(AUTHORED, |draft| draft.seed = 4),
        AUTHORED.replace("seed:3", "seed:4")
    );
    assert_eq!(
        saved(AUTHORED, |draft| draft.guards[0].beat[1].y = 1),
        AUTHORED.replace("(4, 2)", "(4, 1)")
    );
}

#[test]
fn a_save_keeps_the_encoding() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let source = Source::decode("a.ron", &utf16(AUTHORED)).unwrap();
    let changed = Draft {
        seed: 4,
        ..source.draft().unwrap()
    };
    assert_eq!(
        source.with_draft(&changed).unwrap().to_bytes(),
        utf16(&AUTHORED.replace("seed:3", "seed:4"))
    );
}

#[test]
fn fill_stops_at_walls_and_resize_takes_things_with_it() {
    let mut level = draft(
        r#"Level(map: ["..#.", ".#.."], guards: [(at: (0, 0), beat: [(3, 0), (1, 0)]), (at: (3, 1))])"#,
    );
    level.fill(Tile::new(0, 0), Terrain::Grass);
    level.resize(Size::new(3, 3));
    assert_eq!(
        level,
        draft(r#"Level(map: [",,#", ",#.", "..."], guards: [(at: (0, 0), beat: [(1, 0)])])"#)
    );
}

/// One of everything that the editor can do, chosen by `kind`.
fn edit(draft: &mut Draft, (kind, a, b): (u8, Index, Index)) {
    let tiles: Vec<_> = draft.size().area().tiles().collect();
    let (from, to, terrain) = (*a.get(&tiles), *b.get(&tiles), b.get(&Terrain::LETTERS).1);
    let things: Vec<_> = draft.things().collect();
    let handle = (!things.is_empty())
        .then(|| *a.get(&things))
        .map(|thing| Handle(thing, b.index(draft.tiles_of(thing).len())));
    match (kind, handle) {
        (0, _) => draft.paint(
            a.get(&[Stroke::Line, Stroke::Frame, Stroke::Block])
                .tiles(from, to),
            terrain,
        ),
        (1, _) => draft.fill(from, terrain),
        (2, _) => draft.resize(Size::new(1 + a.index(12) as u16, 1 + b.index(8) as u16)),
        (3 | 4, _) => _ = draft.place(*a.get(Kind::VARIANTS), Area::between(from, to)),
        (5, Some(handle)) => draft.extend(handle.0, Area::between(from, to), b.index(2) == 0),
        (6, Some(handle)) => draft.move_handle(handle, to),
        (7, Some(handle)) => draft.remove(handle),
        (8, _) => draft.set_brain(*a.get(Brain::VARIANTS)),
        (9, _) => (draft.seed, draft.name) = (a.index(2) as u64, "x".repeat(b.index(2))),
        _ => {
            (draft.par, draft.night) = (
                (a.index(2) == 0).then_some(Par {
                    moves: 1,
                    ticks: b.index(9) as u32,
                }),
                b.index(2) == 0,
            )
        }
    }
}

fn any_edits() -> impl Strategy<Value = Vec<(u8, Index, Index)>> {
    prop::collection::vec((0..11u8, any::<Index>(), any::<Index>()), 1..14)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_edits_undone_give_the_original_and_redone_the_result(edits in any_edits()) {
        let original = Arc::new(draft(AUTHORED));
        let mut history = History::new(original.clone());
        for step in edits.chunks(2) {
            step.iter().for_each(|&change| history.edit(|draft| edit(draft, change)));
            history.end_step();
        }
        let result = history.draft().clone();
        while history.undo() {}
        prop_assert_eq!(history.draft(), &original);
        while history.redo() {}
        prop_assert_eq!(history.draft(), &result);
    }

    #[test]
    fn any_edits_can_be_shown_and_saved(edits in any_edits(), line_end in prop::sample::select(&["\n", "\r\n"][..]), is_one_line: bool) {
        let mut text = if is_one_line { r#"Level(map:["P.E"],lights:[(path:[(0,0)])])"#.to_owned() } else { AUTHORED.replace('\n', line_end) };
        let mut wanted = draft(&text);
        for step in edits.chunks(3) {
            step.iter().for_each(|&change| edit(&mut wanted, change));
            text = saved(&text, |draft| *draft = wanted.clone());
            prop_assert_eq!(&draft(&text), &wanted);
            prop_assert!(Level::salvage(&wanted).0.is_some());
        }
        if !is_one_line {
            prop_assert!(["Top comment", "beside the bracket", "odd spacing", "the night shift", "the end"].iter().all(|comment| text.contains(comment)), "{text}");
            prop_assert_eq!(text.matches('\n').count(), text.matches(line_end).count());
        }
    }

    #[test]
    fn any_name_survives_a_save(name in r#"[a-z"\\'/*,()\[\]# \n庭Я🙂]{0,12}"#) {
        prop_assert_eq!(draft(&saved(AUTHORED, |draft| draft.name = name.clone())).name, name);
    }
}
