//! Writing files without losing any: the checks made before the work, and the write itself.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Failure, progress};
use crate::level::{Draft, to_ron};
use crate::storage::files;

/// The options that `import` and `generate` share.
#[derive(clap::Args)]
pub struct LevelOutput {
    /// The level file to write
    #[arg(short = 'o', long = "output", value_name = "LEVEL")]
    pub path: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl LevelOutput {
    pub fn check(&self) -> Result<(), Failure> {
        check_new_or_forced(&self.path, self.force)
    }

    pub fn write(&self, draft: &Draft) -> Result<(), Failure> {
        let text = to_ron(draft);
        // The file may have appeared while the level was being made.
        self.check()?;
        write_file(&self.path, |file| file.write_all(text.as_bytes()))
    }
}

/// Refuses to replace any file without `--force`.
pub fn check_new_or_forced(path: &Path, force: bool) -> Result<(), Failure> {
    files::check_destination(path).map_err(|error| Failure::cannot_write(path, error))?;
    if path.is_file() && !force {
        let message = format!("{} exists; add --force to replace it", path.display());
        return Err(Failure::bad_input(message));
    }
    Ok(())
}

/// Checks the traces and pictures that a command is to write, each with the option that names it.
/// They may replace old ones, but not a level, a replay or each other.
pub fn check_outputs(outputs: &[(&str, Option<&Path>)]) -> Result<(), Failure> {
    let mut earlier: Vec<(&str, &Path)> = Vec::new();
    for &(option, path) in outputs {
        let Some(path) = path else { continue };
        let name = path.display();
        files::check_destination(path).map_err(|error| Failure::cannot_write(path, error))?;
        if files::holds_level_or_replay(path) {
            return Err(Failure::bad_input(format!(
                "{name} is a level or a replay, and would be overwritten by {option}; name another file"
            )));
        }
        if let Some((other, _)) = earlier
            .iter()
            .find(|(_, other)| files::is_same_file(path, other))
        {
            return Err(Failure::bad_input(format!(
                "{other} and {option} both name {name}; each needs a file of its own"
            )));
        }
        earlier.push((option, path));
    }
    Ok(())
}

/// Writes a file whole or not at all, even on Ctrl-C.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    progress::catch_interrupts();
    files::write_atomically(path, write).map_err(|error| Failure::cannot_write(path, error))
}
