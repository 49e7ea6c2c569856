//! `braincell levels`

use std::io::Write;

use super::Failure;
use crate::level::builtin::Builtin;
use crate::storage::Origin;

pub fn run(out: &mut impl Write) -> Result<(), Failure> {
    for level in Builtin::all() {
        let draft = Origin::Builtin(level).source()?.draft()?;
        writeln!(
            out,
            "{:<24} {:<10} {}",
            level.name,
            level.shelf.to_string(),
            draft.name
        )?;
    }
    Ok(())
}
