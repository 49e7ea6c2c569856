//! Random keys, clicks and window sizes. `MONKEY_MOVES` and `MONKEY_SEED` make it a longer search.

use braincell::level::Dice;

use crate::session::Session;

/// Every key but those that quit or open the list of files, which could lead out of the test's folder.
const KEYS: &str = "space g h c z r period comma plus minus o p 1 2 3 4 5 6 7 8 9 b v l e e e t f x m Escape Return Tab Escape Delete \
    Left Up Prior Next F1 F5 F12 ctrl+a ctrl+z ctrl+y";

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn nothing_that_a_monkey_does_is_fatal() {
    let (mut dice, keys) = (
        Dice::new(setting("MONKEY_SEED", 1)),
        KEYS.split_whitespace().collect::<Vec<_>>(),
    );
    let mut session = Session::new();
    for opening in [
        "",
        "play 08-useful-idiot",
        "play sandbox",
        "play 12-breakout --overlay",
    ] {
        session.start(opening);
        for _ in 0..setting("MONKEY_MOVES", 150) {
            let place =
                |dice: &mut Dice| format!("mousemove {} {}", dice.below(1280), dice.below(720));
            let (button, window) = (1 + dice.below(3), "search --name Brain");
            let action = match dice.below(40) {
                0 => format!(
                    "{window} windowsize {0} {0} sleep 0.2 windowsize 1280 720",
                    1 + dice.below(3) * 100
                ),
                1 => format!("{window} windowunmap sleep 0.2 windowmap --sync windowfocus"),
                2..14 => format!(
                    "{} sleep 0.04 click {}",
                    place(&mut dice),
                    [1, 1, 1, 3, 4, 5][dice.below(6)]
                ),
                14..20 => format!(
                    "{} mousedown {button} {} key {} mouseup {button}",
                    place(&mut dice),
                    place(&mut dice),
                    keys[dice.below(keys.len())]
                ),
                _ => format!("key {}", keys[dice.below(keys.len())]),
            };
            // The monkey may press Quit, after which there is no window to find.
            _ = session
                .command("timeout", &format!("10 xdotool {action}"))
                .output()
                .unwrap();
            if session.has_quit() {
                session.start(opening);
            }
        }
        // The first may only leave a text field.
        session.xdotool("key Escape sleep 1 key Escape");
        session.wait_until("an answer", |session| {
            session.has_quit()
                || session
                    .log()
                    .rsplit("action ")
                    .next()
                    .is_some_and(|last| last.starts_with("Back"))
        });
        assert!(
            !session.log().contains("ERROR"),
            "{}",
            session
                .log()
                .lines()
                .filter(|line| line.contains("ERROR"))
                .collect::<String>()
        );
    }
}
