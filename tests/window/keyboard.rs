//! Keyboard layouts, changed keys, and the clipboard.

use crate::session::Session;

/// The numbers are X's codes for positions on the keyboard.
#[test]
fn keys_work_on_french_russian_and_turkish_keyboards() {
    for (layout, presses) in [
        (
            "fr",
            [("25", "Rewind"), ("10", "Trails"), ("shift+59", "StepOn")],
        ),
        (
            "ru",
            [("52", "Rewind"), ("ctrl+38", "SelectAll"), ("60", "StepOn")],
        ),
        (
            "tr",
            [("52", "Rewind"), ("shift+13", "Faster"), ("61", "StepOn")],
        ),
        (
            "tr -variant f",
            [("57", "Rewind"), ("30", "Restart"), ("60", "StepOn")],
        ),
    ] {
        let mut session = Session::new();
        session.output("setxkbmap", layout);
        session.start("play 01-first-steps");
        for (keys, action) in presses {
            session.keys(keys);
            session.wait_for(&format!("action {action}"));
        }
    }
}

#[test]
fn a_key_is_changed_in_the_list_of_keys() {
    let mut session = Session::new();
    session.start("play 01-first-steps");
    session.keys("F1");
    session.press("one tick on");
    session.settle_after(" idle ");
    session.keys("n Escape n n");
    session.settle_after("tick=2 ");
    assert!(session.read("data/braincell/keys.ron").contains("StepOn"));
}

#[test]
fn a_copied_code_is_the_level_and_a_pasted_one_opens() {
    let mut session = Session::new();
    session.start("play 02-the-u");
    session.keys("ctrl+c");
    session.wait_for("notice Copied");
    let code = session.output("xclip", "-selection clipboard -out");
    assert_eq!(
        session.run(&code, "digest"),
        session.run("02-the-u", "digest")
    );

    session.start("");
    session.copy_to_clipboard(&code[..code.len() / 2]);
    session.keys("ctrl+v");
    session.wait_for("cut short");
    session.copy_to_clipboard(&format!("https://example.com/game/#{code}\n"));
    session.keys("ctrl+v");
    session.wait_for("name=The U");
}

#[test]
fn text_fields_copy_and_paste_and_the_map_follows_the_text() {
    let mut session = Session::new();
    session.write("a.ron", "// mine\nLevel(name: \"old\", map: [\"P..E\"])\n");
    session.start("play a.ron");
    session.keys("e t");
    session.press("text view");
    session.settle_after(" idle ");
    session.keys("ctrl+a ctrl+c");
    session.settle_after(" idle ");
    let text = session.output("xclip", "-selection clipboard -out");
    assert_eq!(text, session.read("a.ron"));

    session.keys("x");
    session.wait_for("text has an error");
    let changed = text.replace("old", "двор");
    session.copy_to_clipboard(&changed);
    session.keys("ctrl+a ctrl+v");
    session.settle_after("name=двор");
    session.keys("ctrl+s");
    session.wait_for("notice Saved");
    assert_eq!(session.read("a.ron"), changed);
}
