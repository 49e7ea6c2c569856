//! The command line.

use std::process::Stdio;

use braincell::level::Level;
use braincell::sim::{Recording, Simulation};
use serde_json::json;

use crate::support::*;

#[test]
fn run_prints_json_and_a_trace() {
    let folder = Folder::new();
    let mut run = folder
        .write(
            "a.ron",
            r#"Level(map: ["P..", "..E", "===", "..."], guards: [(at: (0, 3))])"#,
        )
        .run("run a.ron --json --trace t")
        .json();
    assert_eq!(run["digest"].take().as_str().unwrap().len(), 16);
    assert_eq!(
        run["units"],
        json!([{"id": 0, "start": [0, 0], "status": "escaped", "steps": 2, "distance": 2.414, "ticks": 2}])
    );
    assert_eq!(
        (&run["ticks"], &run["outcome"], &run["guards"][0]["start"]),
        (&json!(2), &json!("won"), &json!([0, 3]))
    );
    let lines: Vec<serde_json::Value> = folder
        .read("t")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let line = |tick, x, y| json!({"tick": tick, "units": [[0, x, y]], "guards": [[0, 0, 3]]});
    assert_eq!(lines, [line(0, 0, 0), line(1, 1, 1), line(2, 2, 1)]);
}

#[test]
fn run_takes_a_brain_a_seed_and_a_limit() {
    let run = |options: &str| Folder::new().run(&format!("run {options} --json")).json();
    assert_eq!(run("u-trap")["units"][0]["status"], "stuck");
    assert_eq!(run("u-trap --brain veteran")["outcome"], "won");
    assert_eq!(run("u-trap --ticks 3")["ticks"], 3);
    assert_ne!(
        run("crowd --ticks 1 --seed 5")["digest"],
        run("crowd --ticks 1 --seed 6")["digest"]
    );
}

#[test]
fn run_draws_a_picture_and_an_animation() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run("run over-the-top --picture a.png --gif a.gif")
            .status,
        0
    );
    let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
    let is_orange = |pixel: &&image::Rgba<u8>| {
        pixel[0] > 190 && (100..150).contains(&pixel[1]) && pixel[2] < 80
    };
    assert!(
        picture.pixels().filter(is_orange).count() > 1000,
        "the trail is missing"
    );
    let frames = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(folder.path("a.gif")).unwrap())
        .unwrap();
    assert_eq!(frames.into_iter().map(Result::unwrap).count(), 1 + 3 * 16);
}

#[test]
fn an_animations_frames_add_up_to_its_last_picture() {
    let last_picture = |first_tick| {
        let level = Level::build(&draft(
            r#"Level(map: ["P....", ".##..", ".....", "....E"])"#,
        ))
        .unwrap();
        let (mut sim, mut file, mut screen) = (
            Simulation::new(level, Recording::Reasons),
            Vec::new(),
            Vec::new(),
        );
        sim.run_until(first_tick);
        braincell::draw::gif::write(&mut file, sim, 3, |_| Ok(())).unwrap();
        for frame in gif::DecodeOptions::new()
            .read_info(&file[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
        {
            screen.resize(screen.len().max(frame.buffer.len()), None);
            let pixels = screen[usize::from(frame.top) * usize::from(frame.width)..]
                .iter_mut()
                .zip(&*frame.buffer);
            pixels
                .filter(|&(_, &new)| Some(new) != frame.transparent)
                .for_each(|(old, &new)| *old = Some(new));
        }
        screen
    };
    assert!(last_picture(0) == last_picture(3) && !last_picture(0).contains(&None));
}

#[test]
fn an_output_never_replaces_an_input() {
    let (folder, level) = (Folder::new(), r#"Level(map: ["PE"])"#);
    folder
        .write("a.ron", level)
        .run("run a.ron --trace a.ron")
        .assert_refused("would be overwritten");
    folder
        .run("generate cave --size 20x20 --units 1 -o a.ron")
        .assert_refused("--force");
    assert_eq!(folder.read("a.ron"), level);
    assert_eq!(
        folder
            .run("generate cave --size 20x20 --units 1 -o a.ron --force")
            .status,
        0
    );
    assert!(folder.read("a.ron").contains("brain: Veteran"));
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = Folder::new();
    let mut permissions = folder
        .write("a.ron", "mine")
        .path("a.ron")
        .metadata()
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.ron"), permissions).unwrap();
    folder
        .run("generate cave --size 20x20 --units 1 -o a.ron --force")
        .assert_refused("read-only");
    assert_eq!(folder.read("a.ron"), "mine");
}

#[test]
fn generate_refuses_what_cannot_be_made() {
    let folder = Folder::new();
    folder
        .run("generate maze --size 5000x20 --units 1 -o a.ron")
        .assert_refused("4096");
    folder
        .run("generate maze --size 20x20 --units 400 -o a.ron")
        .assert_refused("do not fit");
    assert!(!folder.path("a.ron").exists());
}

#[test]
fn compare_has_a_row_for_each_brain() {
    let rows = Folder::new().run("compare u-trap --json").json();
    let arrived: Vec<_> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| {
            (
                row["brain"].as_str().unwrap(),
                row["arrived"].as_u64().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        arrived,
        [
            ("Classic", 0),
            ("NoBacktrack", 0),
            ("Scan", 0),
            ("Detour", 1),
            ("Veteran", 1),
            ("Bfs", 1),
            ("Dfs", 1),
            ("AStar", 1)
        ]
    );
}

#[test]
fn levels_lists_every_shelf() {
    let out = Folder::new().run("levels").out;
    assert!(
        ["01-first-steps", "breakout", "u-trap"]
            .iter()
            .all(|name| out.contains(name))
            && !out.contains("replay"),
        "{out}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [
        "run crowd --ticks 1 --json",
        "levels",
        "completions bash",
        "verify",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Folder::new()
            .command(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..]),
            "{arguments}"
        );
    }
}

/// Elsewhere a display cannot be taken away.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_says_so() {
    let (folder, why) = (
        Folder::new(),
        if cfg!(feature = "window") {
            "no display"
        } else {
            "without the `window` feature"
        },
    );
    let ran = folder.run("");
    assert!(
        ran.status == 0
            && ran.out.contains(why)
            && ran.out.contains("The yard")
            && ran.err.is_empty(),
        "{}{}",
        ran.out,
        ran.err
    );
    folder.run("play yard").assert_refused(why);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    let path = folder.write("a.ron", "old").path("a.ron");
    let written = braincell::storage::files::write_atomically(&path, |file| {
        file.write_all(&[b'x'; 100_000])
            .and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert_eq!(
        (
            written.is_err(),
            folder.read("a.ron").as_str(),
            std::fs::read_dir(folder.path("")).unwrap().count()
        ),
        (true, "old", 1)
    );
}
