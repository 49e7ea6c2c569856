//! What is on the screen.

use braincell::draw::palette::{self, Colour};
use image::{Rgb, RgbImage};

use crate::session::Session;

fn is(pixel: &Rgb<u8>, Colour(colour): Colour) -> bool {
    pixel
        .0
        .iter()
        .zip(colour)
        .all(|(&shown, wanted)| shown.abs_diff(wanted) <= 2)
}

/// Where the pixels of this colour are on average, over the map.
fn middle_of(screen: &RgbImage, colour: Colour) -> (u32, u32) {
    let found: Vec<_> = screen
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| x < 990 && (40..630).contains(&y) && is(pixel, colour))
        .collect();
    assert!(!found.is_empty(), "there is no {colour:?}");
    (
        found.iter().map(|found| found.0).sum::<u32>() / found.len() as u32,
        found.iter().map(|found| found.1).sum::<u32>() / found.len() as u32,
    )
}

#[test]
fn the_top_left_of_the_file_is_the_top_left_of_the_screen_and_clicks_agree() {
    let mut session = Session::new();
    session.write("a.ron", r#"Level(map: ["E.......", "........", "........", "........"], prisoners: [(at: (7, 3), brain: Bfs), (at: (6, 3), brain: Dfs)])"#);
    session.start("play a.ron");
    session.settle_after("snapshot");
    let screen = session.screen();
    let (exit, first, second) = (
        middle_of(&screen, palette::GREEN),
        middle_of(&screen, palette::BLUE),
        middle_of(&screen, palette::VIOLET),
    );
    assert!(exit.0 < second.0 && second.0 < first.0 && exit.1 < first.1);
    for (id, (x, y)) in [first, second].into_iter().enumerate() {
        session.xdotool(&format!("mousemove {x} {y} click 1"));
        session.wait_for(&format!("selection=[{id}]"));
    }
}

#[test]
fn a_right_hand_turn_is_clockwise() {
    let mut session = Session::new();
    session.write(
        "a.ron",
        r#"Level(map: ["........", "P=.....E", "........"], brain: NoBacktrack)"#,
    );
    let [before, after] = [0, 1].map(|tick| {
        assert!(
            session
                .braincell(&format!("play a.ron --screenshot a.png --tick {tick}"))
                .status()
                .unwrap()
                .success()
        );
        middle_of(
            &image::open(session.path("a.png")).unwrap().into_rgb8(),
            palette::CYAN,
        )
    });
    assert!(
        after.0 > before.0 + 30 && after.1 > before.1 + 30,
        "from east it should turn to south-east: {before:?} to {after:?}"
    );
}

#[test]
fn there_are_no_seams_at_odd_zooms() {
    let mut session = Session::new();
    session.write(
        "a.ron",
        &format!("Level(map: {:?})", vec!["#".repeat(70); 44]),
    );
    session.start("play a.ron");
    session.settle_after("snapshot");
    // Each of these multiplies the zoom by 1.37.
    for _ in 0..4 {
        session.xdotool("key Prior Right");
        session.settle_after("Pan");
        let screen = session.screen();
        let odd = (60..700)
            .flat_map(|x| (80..600).map(move |y| (x, y)))
            .find(|&(x, y)| !is(&screen[(x, y)], palette::STONE));
        assert_eq!(odd, None, "at a zoom of {}", session.latest("zoom"));
    }
}

#[test]
fn the_largest_map_opens_and_pans_with_few_entities() {
    let mut session = Session::new();
    assert!(
        session
            .braincell("generate yard --size 4096x4096 --units 100 -o a.ron")
            .output()
            .unwrap()
            .status
            .success()
    );
    session.start("play a.ron");
    session.settle_after("name=A yard");
    session.keys(&"Prior ".repeat(15));
    session.settle_after("Zoom");
    let left = session.latest("left");
    session.keys("Right Right Right");
    session.settle_after("Pan");
    assert_ne!(session.latest("left"), left);
    assert!((1500..40_000).contains(&session.latest("entities").parse::<u32>().unwrap()));
}

#[test]
fn a_paused_game_draws_hardly_any_frames() {
    let mut session = Session::new();
    session.start("play 01-first-steps");
    for (keys, command) in [("o", "Overlay"), ("e", "ToggleEditor"), ("Escape", "Back")] {
        session.keys(keys);
        session.settle_after(command);
        let frames = |session: &Session| session.log().matches(" idle ").count();
        let before = frames(&session);
        session.xdotool("sleep 2");
        assert!(
            frames(&session) - before < 12,
            "{} frames after {keys}",
            frames(&session) - before
        );
    }
}

#[test]
fn the_window_is_no_larger_than_a_small_screen() {
    let mut session = Session::with_screen("1024x600x24");
    session.start("play 01-first-steps");
    session.wait_until("a smaller window", |session| {
        let geometry = session.output("xdotool", "search --name Brain getwindowgeometry");
        geometry.contains("x540")
    });
}
