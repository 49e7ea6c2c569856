//! `braincell import`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::output::LevelOutput;
use crate::level::movingai::Map;
use crate::level::{MAX_UNITS, Source, Terrain, import};
use crate::storage::files;

/// Turn a Moving AI map and its scenario, or a text file of map letters, into a level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  braincell import den520d.map --scen den520d-random-1.scen --units 500 -o den.ron\n  braincell import sketch.txt -o sketch.ron"
)]
pub struct Args {
    /// A `.map` file, or a text file with a line of map letters for each row
    map: PathBuf,
    /// A `.scen` file for that map; each trip becomes a prisoner
    #[arg(long)]
    scen: Option<PathBuf>,
    /// Take only the first N usable trips
    #[arg(long, value_name = "N", requires = "scen", value_parser = clap::value_parser!(u32).range(..=MAX_UNITS as i64))]
    units: Option<u32>,
    #[command(flatten)]
    output: LevelOutput,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    args.output.check()?;
    let source = files::read(&args.map)?;
    let text = source.text();
    if import::is_moving_ai_map(text) || import::is_scenario(text) || args.scen.is_some() {
        import_moving_ai(args, &source, out)
    } else {
        import_text_map(args, &source, out)
    }
}

fn import_text_map(args: &Args, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
    let draft = import::text_map(source)?;
    args.output.write(&draft)?;
    let letters = draft.map.iter().flat_map(|row| row.chars());
    let is_prisoner = |&letter: &char| Terrain::from_letter(letter) == Some(Terrain::Start);
    let count = letters.filter(is_prisoner).count();
    let path = args.output.path.display();
    Ok(writeln!(out, "Wrote {path} with {count} prisoners.")?)
}

fn import_moving_ai(args: &Args, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
    let map = Map::parse(source)?;
    let trips = match &args.scen {
        Some(path) => map.trips(&files::read(path)?)?,
        None => Vec::new(),
    };
    let wanted = args.units.map(|units| units as usize);
    let (draft, skipped) = map.to_draft(&trips, wanted);
    args.output.write(&draft)?;

    let count = draft.prisoners.len();
    let path = args.output.path.display();
    writeln!(out, "Wrote {path} with {count} prisoners.")?;
    if args.scen.is_none() {
        writeln!(out, "Give --scen for prisoners, or add them to the file.")?;
        return Ok(());
    }
    writeln!(out, "Skipped {} trips.", skipped.values().sum::<usize>())?;
    for (flaw, count) in skipped {
        writeln!(out, "  {count}: {flaw}")?;
    }
    if let Some(wanted) = wanted
        && wanted > count
    {
        writeln!(
            out,
            "The scenario has only {count} usable trips, not {wanted}."
        )?;
    }
    Ok(())
}
