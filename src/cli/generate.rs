//! `braincell generate`

use std::io::Write;

use super::output::LevelOutput;
use super::{Failure, one_of};
use crate::grid::Size;
use crate::level::generate::{Kind, generate};

/// Make a level in which every goal can be reached
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  braincell generate prison --size 512x512 --units 100000 --seed 7 -o breakout.ron"
)]
pub struct Args {
    /// The kind of map
    #[arg(value_parser = one_of::<Kind>(), ignore_case = true)]
    kind: Kind,
    /// Its width and height in tiles
    #[arg(long, value_name = "WxH", default_value = "96x54", value_parser = parse_size)]
    size: Size,
    /// How many prisoners
    #[arg(long, value_name = "N", default_value_t = 100)]
    units: u64,
    /// The same seed makes the same level
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: LevelOutput,
}

fn parse_size(text: &str) -> Result<Size, String> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse())
    {
        return Ok(Size::new(width, height));
    }
    let limit = Size::MAX_SIDE;
    Err(format!(
        "expected a size such as 96x54, up to {limit}x{limit}"
    ))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    args.output.check()?;
    let draft =
        generate(args.kind, args.size, args.units, args.seed).map_err(Failure::bad_input)?;
    args.output.write(&draft)?;
    Ok(writeln!(
        out,
        "Wrote {}: a {} of {} tiles with {} prisoners.",
        args.output.path.display(),
        args.kind,
        args.size,
        args.units
    )?)
}
