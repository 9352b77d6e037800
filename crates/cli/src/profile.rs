//! `prebake profile`.

use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prebake::frames::Profiler;

use crate::print;
use crate::settled::{self, Settled};

const EXAMPLES: &str = "\
Examples:
  prebake profile scene.json
  prebake profile scene.json --hold 60 --seconds 10     once the cache has settled, and more exactly
  prebake profile scene.json --strategy direct          with nothing baked";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub settled: settled::Args,
    /// How long to spend redrawing; each tag is timed 7 to 400 times
    #[arg(long, default_value_t = 2.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Print the profile as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Settled { mut player, frame, index } = args.settled.play()?;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%")?;
    let progress = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let (start, mut profiler) = (Instant::now(), Profiler::new(&frame.list, args.seconds * 1e3));
    let clock = || start.elapsed().as_secs_f64() * 1e3;
    while player.redraw(&mut profiler, clock).with_context(|| format!("frame {index}"))? {
        profiler.finished(clock());
        progress.set_position((profiler.progress() * 100.0) as u64);
    }
    drop(progress);

    let profile = profiler.profile();
    if args.json { print(serde_json::to_string_pretty(&profile)?) } else { print(profile) }
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| *seconds >= 0.0).ok_or("expected a number, 0 or more")
}
