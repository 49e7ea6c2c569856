//! `braincell levels`

use std::io::Write;

use super::Failure;
use crate::level::builtin::Builtin;

pub fn run(out: &mut impl Write) -> Result<(), Failure> {
    for level in Builtin::all() {
        let title = level.source().draft()?.name;
        let folder = level.shelf.to_string();
        writeln!(out, "{:<24} {folder:<10} {title}", level.name)?;
    }
    Ok(())
}
