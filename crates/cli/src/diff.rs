//! `prebake diff`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use prebake::Pixels;
use prebake::compare::{Comparison, difference_picture};

#[derive(clap::Args)]
pub struct Args {
    /// The picture as it should be
    expected: PathBuf,
    /// The picture to measure against it
    actual: PathBuf,
    /// Write a picture of the difference
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Fail if any channel of any pixel is off by more than this many levels
    #[arg(long, value_name = "LEVELS")]
    max: Option<u8>,
    /// Print the measures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (expected, actual) = (Pixels::open(&args.expected)?, Pixels::open(&args.actual)?);
    let [first, second] = [&expected, &actual].map(|it| format!("{}x{}", it.width(), it.height()));
    ensure!(first == second, "the pictures differ in size: {first} and {second}");
    if let Some(output) = &args.output {
        difference_picture(&expected, &actual).save_png(output)?;
    }
    let comparison = Comparison::of(&expected, &actual);
    match args.json {
        true => crate::print(serde_json::to_string(&comparison)?)?,
        false => crate::print(comparison)?,
    }
    let (largest, allowed) = (comparison.largest, args.max.unwrap_or(u8::MAX));
    ensure!(largest <= allowed, "the largest error is {largest}, and --max is {allowed}");
    Ok(())
}
