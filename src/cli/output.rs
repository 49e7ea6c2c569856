//! The options and the writing that `import` and `generate` share.

use std::path::PathBuf;

use super::{Failure, progress};
use crate::level::{Draft, to_ron};
use crate::storage::files::write_atomically;

#[derive(clap::Args)]
pub struct Output {
    /// The level file to write
    #[arg(short, long = "output", value_name = "LEVEL")]
    pub output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Output {
    /// Refuses to go on if that would lose a file.
    pub fn check(&self) -> Result<(), Failure> {
        if self.output.is_file() && !self.force {
            return Err(Failure::bad_input(format!(
                "{} exists; add --force to replace it",
                self.output.display()
            )));
        }
        Ok(())
    }

    pub fn write(&self, draft: &Draft) -> Result<(), Failure> {
        let text = to_ron(draft);
        self.check()?;
        progress::catch_interrupts();
        write_atomically(&self.output, |file| file.write_all(text.as_bytes()))
            .map_err(|error| Failure::cannot_write(&self.output, error))
    }
}
