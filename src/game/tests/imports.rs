//! No two files of `game/` import each other, directly or round a circle, a parent and its children aside.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path under `game`.
type Module = Vec<String>;

fn read_modules(folder: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.clone();
        if name != "mod" {
            module.push(name.to_owned());
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else {
            modules.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

/// The paths that a `use` tree such as `a::{b, c::{d, e}}` stands for.
fn expand(tree: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut path = Vec::new();
    let mut group_starts = Vec::new();
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let names = piece.trim_end_matches(['{', '}', ',']).split("::");
        let before = path.len();
        path.extend(
            names
                .filter_map(|name| name.split_whitespace().next())
                .map(str::to_owned),
        );
        if piece.ends_with('{') {
            group_starts.push(before);
            continue;
        }
        if path.len() > before {
            paths.push(path.clone());
        }
        let end = if piece.ends_with('}') {
            group_starts.pop().unwrap()
        } else {
            before
        };
        path.truncate(end);
    }
    paths
}

/// Every path under `game` that `text` names, in a `use` or in its code.
fn named_paths(module: &Module, text: &str) -> Vec<Module> {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut paths = Vec::new();
    for (start, _) in text.match_indices("use ") {
        if text[..start].ends_with("\n") || text[..start].ends_with("\npub ") {
            paths.extend(expand(text[start + 4..].split(';').next().unwrap()));
        }
    }
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
        if word.starts_with("crate::game::") || word.starts_with("super::") {
            paths.extend(expand(word));
        }
    }
    let absolute = |path: Vec<String>| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        if path[0] != "crate" {
            Some([&module[..module.len().checked_sub(ups)?], &path[ups..]].concat())
        } else {
            (path.get(1)? == "game").then(|| path[2..].to_vec())
        }
    };
    paths.into_iter().filter_map(absolute).collect()
}

/// The file that defines what `path` names, following any re-exports.
fn defining_file(path: &Module, modules: &BTreeMap<Module, String>) -> Module {
    let is_file = |length: &usize| modules.contains_key(&path[..*length]);
    let length = (0..=path.len()).rfind(is_file).unwrap();
    let file = path[..length].to_vec();
    let is_reexport =
        |other: &Module| other.last() == path.get(length) && other != path && other.len() > 1;
    match named_paths(&file, &modules[&file])
        .into_iter()
        .find(is_reexport)
    {
        Some(other) if !path.starts_with(&other) => defining_file(&other, modules),
        _ => file,
    }
}

/// The modules that are left when all that import nothing have been taken away, again and again.
///
/// An import counts between the two siblings that hold its ends, so a circle through folders is found too.
fn modules_in_circles(modules: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut imports = BTreeSet::new();
    for (module, text) in modules {
        for path in named_paths(module, text) {
            let file = defining_file(&path, modules);
            if let Some(fork) = module.iter().zip(&file).position(|(a, b)| a != b) {
                imports.insert((module[..=fork].to_vec(), file[..=fork].to_vec()));
            }
        }
    }
    loop {
        let importers: BTreeSet<_> = imports.iter().map(|(from, _)| from.clone()).collect();
        let count = imports.len();
        imports.retain(|(_, to)| importers.contains(to));
        if imports.len() == count {
            return importers;
        }
    }
}

#[test]
fn imports_go_one_way() {
    let mut modules = BTreeMap::new();
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game");
    read_modules(&game, &Vec::new(), &mut modules);
    modules.retain(|module, _| module.first().is_none_or(|name| name != "tests"));
    assert_eq!(modules_in_circles(&modules), BTreeSet::new());

    // The check must see a circle that goes through a folder and a re-export.
    for import in [
        "use super::{actions, Document};",
        "fn f(_: crate::game::play::ResultCard) {}",
    ] {
        let mut spoilt = modules.clone();
        spoilt.insert(vec!["notices".to_owned()], format!("\n{import}"));
        assert!(
            modules_in_circles(&spoilt).contains(&vec!["notices".to_owned()]),
            "{import}"
        );
    }
}
