//! The stars won and the settings, kept in `progress.ron`.

use std::collections::BTreeMap;
use std::io;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::notices::Notices;
use crate::level::Format;
use crate::level::builtin::{Builtin, Shelf};
use crate::storage::{DataFolder, Loaded};

const FILE_STEM: &str = "progress";

pub fn plugin(app: &mut App) {
    app.init_resource::<Progress>()
        .init_resource::<SavedProgress>()
        .add_systems(PreStartup, load)
        .add_systems(Last, save_changes);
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
        let Some(index) = campaign.iter().position(|&other| other == level) else {
            return true;
        };
        index == 0
            || campaign[index.saturating_sub(2)..=index]
                .iter()
                .any(|&near| self.stars(near) > 0)
    }
}

/// The progress as it was last read or written.
#[derive(Resource, Default)]
struct SavedProgress(Progress);

fn load(
    mut progress: ResMut<Progress>,
    mut saved: ResMut<SavedProgress>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    match folder.load(FILE_STEM) {
        Ok(Loaded::Found(found)) => *progress = found,
        Ok(Loaded::Missing) => {}
        Ok(Loaded::SetAside(message)) => notices.warn(message),
        Err(error) => notices.warn(format!("Progress cannot be read: {error}")),
    }
    saved.0 = progress.clone();
}

/// Writes `progress`, with any better stars that another window has saved meanwhile.
/// Returns a message if a damaged file had to be renamed first.
fn save(folder: &DataFolder, progress: &mut Progress) -> io::Result<Option<String>> {
    let mut message = None;
    match folder.load::<Progress>(FILE_STEM)? {
        Loaded::Found(there) => {
            for (level, stars) in there.stars {
                progress.award(&level, stars);
            }
        }
        Loaded::Missing => {}
        Loaded::SetAside(text) => message = Some(text),
    }
    folder.save(FILE_STEM, progress)?;
    Ok(message)
}

fn save_changes(
    mut progress: ResMut<Progress>,
    mut saved: ResMut<SavedProgress>,
    folder: Res<DataFolder>,
    mut notices: ResMut<Notices>,
) {
    if *progress == saved.0 {
        return;
    }
    match save(&folder, &mut progress) {
        Ok(None) => {}
        Ok(Some(message)) => notices.warn(message),
        Err(error) => notices.warn(format!(
            "Progress cannot be saved, and will last until you quit: {error}"
        )),
    }
    saved.0 = progress.clone();
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::level::{Source, from_ron};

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
            let told = save(&DataFolder::at(folder.path()), &mut Progress::default());
            let told = told.unwrap().unwrap();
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
            save(&DataFolder::at(folder.path()), &mut progress).unwrap();
        }
        let mut progress = Progress::default();
        save(&DataFolder::at(folder.path()), &mut progress).unwrap();
        assert_eq!(
            progress.stars,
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
