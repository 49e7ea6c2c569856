//! The stars won and the settings, kept in the platform's data folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::notices::Notices;
use crate::level::builtin::{Builtin, Shelf};
use crate::level::{Format, Source, from_ron, to_ron};
use crate::storage::files::write_atomically;

pub fn plugin(app: &mut App) {
    let (progress, trouble) = data_folder()
        .and_then(|folder| load(&folder))
        .unwrap_or_else(|why| (default(), Some(format!("Progress cannot be read: {why}"))));
    trouble
        .into_iter()
        .for_each(|trouble| app.world_mut().resource_mut::<Notices>().warn(trouble));
    app.insert_resource(Stored(progress.clone()))
        .insert_resource(progress)
        .add_systems(Last, store_changes);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u32,
    /// The best of each campaign level, by its file's name.
    stars: BTreeMap<String, u8>,
    pub muted: bool,
    /// The size of the panels, in percent.
    pub panel_size: u16,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            stars: BTreeMap::new(),
            muted: false,
            panel_size: 100,
        }
    }
}

impl Format for Progress {
    const NAME: &str = "Progress";
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        Some(self.version)
    }
}

impl Progress {
    pub fn stars(&self, level: Builtin) -> u8 {
        self.stars.get(level.name).copied().unwrap_or(0).min(3)
    }

    pub fn award(&mut self, level: &str, stars: u8) {
        let best = self.stars.entry(level.to_owned()).or_default();
        *best = stars.max(*best);
    }

    /// The first campaign level that has not been won.
    pub fn next_level(&self) -> Option<Builtin> {
        Shelf::Campaign
            .levels()
            .into_iter()
            .find(|&level| self.stars(level) == 0)
    }

    /// A win opens the next two levels, so that one hard puzzle does not end the game.
    pub fn is_open(&self, level: Builtin) -> bool {
        let campaign = Shelf::Campaign.levels();
        let Some(place) = campaign.iter().position(|&other| other == level) else {
            return true;
        };
        place == 0
            || campaign[place.saturating_sub(2)..=place]
                .iter()
                .any(|&near| self.stars(near) > 0)
    }
}

/// The progress as it was last read or written.
#[derive(Resource)]
struct Stored(Progress);

pub fn data_folder() -> io::Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "braincell");
    folders
        .map(|folders| folders.data_dir().to_owned())
        .ok_or_else(|| io::Error::other("there is no home folder"))
}

/// The first of `STEM-1ENDING`, `STEM-2ENDING` and so on that is not in `folder`, which is made if need be.
pub fn unused_path(folder: &Path, stem: &str, ending: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    (1..u32::MAX)
        .map(|number| folder.join(format!("{stem}-{number}{ending}")))
        .find(|path| !path.exists())
        .ok_or(io::ErrorKind::AlreadyExists.into())
}

/// Reads the progress. A file that cannot be understood is moved aside, and that is told.
fn load(folder: &Path) -> io::Result<(Progress, Option<String>)> {
    let path = folder.join("progress.ron");
    if !path.exists() {
        return Ok((default(), None));
    }
    let why = match crate::storage::files::read(&path).and_then(|source| from_ron(&source)) {
        Ok(progress) => return Ok((progress, None)),
        Err(why) => why.to_string(),
    };
    let aside = unused_path(folder, "progress-damaged", ".ron")?;
    fs::rename(&path, &aside)?;
    let cause = why.lines().next().unwrap_or_default();
    Ok((
        default(),
        Some(format!(
            "The progress file could not be read ({cause}). It has been kept as {}",
            aside.display()
        )),
    ))
}

/// Writes `progress`, with any better stars that another window has saved meanwhile.
fn store(folder: &Path, progress: &mut Progress) -> io::Result<Option<String>> {
    let (there, trouble) = load(folder)?;
    there
        .stars
        .iter()
        .for_each(|(level, &stars)| progress.award(level, stars));
    fs::create_dir_all(folder)?;
    write_atomically(&folder.join("progress.ron"), |file| {
        file.write_all(to_ron(progress).as_bytes())
    })
    .map(|()| trouble)
}

fn store_changes(
    mut progress: ResMut<Progress>,
    mut stored: ResMut<Stored>,
    mut notices: ResMut<Notices>,
) {
    if *progress != stored.0 {
        let trouble = data_folder().and_then(|folder| store(&folder, &mut progress));
        let trouble = trouble.unwrap_or_else(|why| {
            Some(format!(
                "Progress cannot be saved, and will last until you quit: {why}"
            ))
        });
        trouble
            .into_iter()
            .for_each(|trouble| notices.warn(trouble));
        stored.0 = progress.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole() {
        let text = r#"Progress(version: 1, stars: {"01-first": 3, "02-second": 1}, muted: true, panel_size: 125)"#;
        let progress: Progress = from_ron(&Source::new("progress.ron", text)).unwrap();
        let stars = BTreeMap::from([("01-first".to_owned(), 3), ("02-second".to_owned(), 1)]);
        assert_eq!(
            progress,
            Progress {
                version: 1,
                stars,
                muted: true,
                panel_size: 125
            }
        );
    }

    #[test]
    fn a_damaged_or_newer_file_is_kept_aside_and_reported() {
        let folder = tempfile::tempdir().unwrap();
        for (number, text) in [(1, "Progress(vers"), (2, "Progress(version: 2, medals: 5)")] {
            fs::write(folder.path().join("progress.ron"), text).unwrap();
            let told = store(folder.path(), &mut Progress::default())
                .unwrap()
                .unwrap();
            let aside = format!("progress-damaged-{number}.ron");
            assert!(told.contains(&aside), "{told}");
            assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), text);
        }
    }

    #[test]
    fn two_windows_keep_each_others_stars() {
        let folder = tempfile::tempdir().unwrap();
        for (level, stars) in [("a", 3), ("b", 2), ("a", 1)] {
            let mut progress = Progress::default();
            progress.award(level, stars);
            store(folder.path(), &mut progress).unwrap();
        }
        assert_eq!(
            load(folder.path()).unwrap().0.stars,
            BTreeMap::from([("a".to_owned(), 3), ("b".to_owned(), 2)])
        );
    }

    #[test]
    fn a_win_opens_the_next_two_levels() {
        let (campaign, mut progress) = (Shelf::Campaign.levels(), Progress::default());
        let open = |progress: &Progress| {
            campaign
                .iter()
                .filter(|&&level| progress.is_open(level))
                .count()
        };
        assert_eq!(open(&progress), 1);
        progress.award(campaign[0].name, 1);
        assert_eq!(open(&progress), 3);
    }
}
