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

#[test]
fn no_output_replaces_a_level_or_a_replay() {
    let folder = Folder::new();
    let level = r#"Level(map: ["PE"])"#;
    folder.write("a.ron", level);
    let precious = [
        ("a.replay.ron", "Replay(version: 1)"),
        ("other.ron", "a level with a mistake at its very start"),
        ("other.txt", "// Mine\nLevel(map: [])"),
        ("bare", r#"(map: ["PE"])"#),
    ];
    for (name, text) in precious {
        for command in [
            "run a.ron --trace",
            "run a.ron --picture",
            "run a.ron --gif",
            "play a.ron --screenshot",
        ] {
            let ran = folder.write(name, text).run(&format!("{command} {name}"));
            ran.assert_refused("is a level or a replay");
            assert_eq!(folder.read(name), text);
        }
    }
}

#[test]
fn old_traces_and_pictures_are_replaced() {
    let folder = Folder::new();
    for _ in 0..2 {
        let ran = folder.run("run u-trap --ticks 2 --trace t.ron --picture p.png --gif g.gif");
        assert_eq!(ran.status, 0, "{}", ran.err);
    }
    assert_eq!(folder.read("t.ron").lines().count(), 3);
}

#[test]
fn one_path_for_two_outputs_is_refused() {
    let folder = Folder::new();
    let ran = folder.run("run u-trap --trace out --gif ./out");
    ran.assert_refused("--trace and --gif both name");
    assert!(!folder.path("out").exists());
}

#[test]
fn no_escape_code_in_a_file_or_its_name_reaches_the_terminal() {
    let folder = Folder::new();
    let codes = "\x1b[2J\u{9b}31m\x07";
    let level = format!(r#"Level(name: "{codes}", map: ["PE"])"#);
    let fingerprint = draft(&level).fingerprint();
    let replay = format!(
        r#"Replay(version: 1, level: "{fingerprint}", ticks: 1, digest: "{codes}", orders: [])"#
    );
    folder
        .write("a.ron", &level)
        .write("a.replay.ron", replay)
        .write("bad.ron", format!(r#"Level(map: ["{codes}"], {codes}: 1)"#))
        .write("a.map", crate::import::MAP)
        .write("a.scen", format!("0 {codes}.map 9 9 0 0 0 0 0"));
    let mut commands = vec![
        "run a.ron --replay a.replay.ron".to_owned(),
        "verify a.ron".to_owned(),
        "check bad.ron".to_owned(),
        "import a.map --scen a.scen -o b.ron".to_owned(),
        format!("run {codes}"),
        format!("levels {codes}"),
    ];
    if cfg!(unix) {
        folder.write(&format!("{codes}.ron"), &level);
        commands.push(format!("check {codes}.ron"));
        commands.push(format!("verify {codes}.ron"));
        commands.push(format!("generate cave -o new{codes}.ron"));
    }
    for command in commands {
        let ran = folder.run(&command);
        let printed = ran.out + &ran.err;
        assert!(printed.contains("31m"), "{command:?}: {printed:?}");
        let is_code = |c: char| c.is_control() && c != '\n';
        assert!(!printed.contains(is_code), "{command:?}: {printed:?}");
    }
}

#[test]
fn run_prints_the_warnings_of_check() {
    let folder = Folder::new();
    let checked = folder
        .write("a.ron", r#"Level(map: ["P#E"])"#)
        .run("check a.ron");
    let ran = folder.run("run a.ron --json");
    assert!(ran.err.contains("out of reach") && ran.err == checked.err);
    assert_eq!(ran.json()["outcome"], "unfinished");
}

#[test]
fn check_warns_of_a_proof_that_no_longer_wins() {
    let folder = Folder::new();
    let proof = r#"Replay(version: 1, level: "", ticks: 2, digest: "",
        orders: [(tick: 0, action: Send(units: [0], to: (2, 0)))])"#;
    folder.write("a.replay.ron", proof);
    let check = |row: &str| {
        let level = format!(r#"Level(map: ["{row}"], prisoners: [(at: (0, 0), waits: true)])"#);
        let ran = folder.write("a.ron", level).run("check a.ron a.replay.ron");
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.err
    };
    assert_eq!(check("..E."), "");
    assert!(check("...E").contains("a.replay.ron no longer wins"));
}

/// Writing to a pipe that nobody empties blocks for ever, which stands in for a long tick.
#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_run_that_cannot_notice_it() {
    use std::io::Read;

    let folder = Folder::new();
    let mut child = folder
        .command("run breakout --trace /dev/stdout")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut trace = child.stdout.take().unwrap();
    trace.read_exact(&mut [0]).unwrap();
    let sent = std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(sent.unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
