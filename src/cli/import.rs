//! `braincell import`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::output::Output;
use crate::level::MAX_UNITS;
use crate::level::movingai::Map;

/// Turn a Moving AI map, and trips from a scenario, into a level
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  braincell import den520d.map --scen den520d-random-1.scen --units 500 -o den.ron"
)]
pub struct Args {
    /// A `.map` file
    map: PathBuf,
    /// A `.scen` file for that map; each trip becomes a prisoner
    #[arg(long)]
    scen: Option<PathBuf>,
    /// Take only the first N usable trips
    #[arg(long, value_name = "N", requires = "scen", value_parser = clap::value_parser!(u32).range(..=MAX_UNITS as i64))]
    units: Option<u32>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    args.output.check()?;
    let map = Map::parse(&crate::storage::files::read(&args.map)?)?;
    let trips = args
        .scen
        .as_deref()
        .map(|scenario| map.trips(&crate::storage::files::read(scenario)?))
        .transpose()?;
    let (draft, skipped) = map.to_draft(
        trips.as_deref().unwrap_or_default(),
        args.units.map(|units| units as usize),
    );
    args.output.write(&draft)?;
    let count = draft.prisoners.len();
    writeln!(
        out,
        "Wrote {} with {count} prisoners.",
        args.output.output.display()
    )?;
    if trips.is_none() {
        return Ok(writeln!(
            out,
            "Give --scen for prisoners, or add them to the file."
        )?);
    }
    writeln!(out, "Skipped {} trips.", skipped.values().sum::<usize>())?;
    for (flaw, count) in skipped {
        writeln!(out, "  {count}: {flaw}")?;
    }
    if let Some(asked) = args.units.filter(|&asked| asked as usize > count) {
        writeln!(
            out,
            "The scenario has only {count} usable trips, not {asked}."
        )?;
    }
    Ok(())
}
