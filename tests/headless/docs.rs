//! Every level and command in the manual is run, and every link is followed.

use std::path::PathBuf;

use crate::import::{MAP, SCENARIO};
use crate::support::*;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let manual = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = manual
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")]);
    pages.map(|path| {
        (
            path.clone(),
            std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        )
    })
}

/// The levels and commands of a page share a folder, and are taken in order. A level that opens
/// with a comment is saved under the name in it.
#[test]
fn levels_are_sound_and_commands_succeed() {
    let mut commands = 0;
    for (path, page) in pages() {
        let folder = Folder::new();
        folder
            .write("arena.map", MAP)
            .write("arena.map.scen", SCENARIO.replace("pit.map", "arena.map"));
        for (language, block) in page
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            if language == "ron" {
                let name = block
                    .lines()
                    .next()
                    .and_then(|line| line.strip_prefix("// "))
                    .unwrap_or("level.ron");
                let ran = folder.write(name, block).run(&format!("check {name}"));
                assert!(
                    name.ends_with(".replay.ron") || (ran.status == 0 && ran.err.is_empty()),
                    "{}: {}",
                    path.display(),
                    ran.err
                );
            }
            for line in block
                .lines()
                .filter(|_| language == "sh")
                .filter_map(|line| line.strip_prefix("braincell "))
            {
                let arguments = line.split(['#', '>']).next().unwrap();
                let needs_window = arguments.starts_with("play");
                if needs_window && !cfg!(target_os = "linux") {
                    continue;
                }
                let ran = folder.run(arguments);
                assert!(
                    ran.status == 0 || (needs_window && ran.err.contains("needs no window")),
                    "{}: {line}\n{}",
                    path.display(),
                    ran.err
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for target in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(
                path.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}
