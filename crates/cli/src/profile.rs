//! `prebake profile`.

use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prebake::frames::Profiler;

use crate::frames::Range;
use crate::player::{self, Player};
use crate::print;

const EXAMPLES: &str = "\
Examples:
  prebake profile scene.json
  prebake profile scene.json --hold 60 --seconds 10     once the cache has settled, and more exactly
  prebake profile scene.json --strategy direct          with nothing baked";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Play frames 0 to N, and profile frame N [default: the last]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Draw that frame N more times first, so that its content has repeated
    #[arg(long, value_name = "N", default_value_t = 0)]
    hold: u16,
    /// How long to spend redrawing; each tag is timed 7 to 400 times
    #[arg(long, default_value_t = 2.0, value_parser = parse_seconds)]
    seconds: f64,
    #[command(flatten)]
    play: player::Args,
    /// Print the profile as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let scene = args.play.open_scene()?;
    let (frames, count) = (scene.frames(), scene.frames().len());
    let last = *Range::only(args.frame.unwrap_or(count - 1)).within(count)?.end();

    let mut player = Player::new(&args.play)?;
    for frame in (0..=last).chain(std::iter::repeat_n(last, args.hold.into())) {
        player.play(&frames[frame]).with_context(|| format!("frame {frame}"))?;
    }

    let style = ProgressStyle::with_template("{wide_bar} {percent}%")?;
    let progress = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let (start, mut profiler) =
        (Instant::now(), Profiler::new(&frames[last].list, args.seconds * 1e3));
    let clock = || start.elapsed().as_secs_f64() * 1e3;
    while player.redraw(&mut profiler, clock).with_context(|| format!("frame {last}"))? {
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
