//! `prebake render`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use prebake::Stats;
use serde::Serialize;

use crate::frames::{self, Range};
use crate::output::Output;
use crate::player::{self, Player, StrategyName};

const EXAMPLES: &str = "\
Examples:
  prebake render scene.json -o out.png
  prebake render scene.json -o out.png --frame 0 --scale 2 --backend wgpu
  prebake render replay.json -o shot.png --frames 100..199     writes shot-0100.png and on
  prebake render scene.json -o out.png --profile pixel-bound --budget 16MB --json

It exits with 1 for an error and 2 for a mistake in usage, and then leaves OUT.png as it was.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to write the picture: a file, a folder, or - for standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Play frames 0 to N, and write frame N [default: the last]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Write frames A to B, both included, to numbered files; either end may be left out
    #[arg(long, value_name = "A..B", conflicts_with = "frame")]
    frames: Option<Range>,
    #[command(flatten)]
    pub play: player::Args,
    /// Print the statistics as JSON
    #[arg(long)]
    json: bool,
}

/// What one frame took.
#[derive(Serialize)]
struct Played {
    frame: usize,
    #[serde(flatten)]
    stats: Stats,
    #[serde(flatten)]
    written: Option<Written>,
}

#[derive(Serialize)]
struct Written {
    output: String,
    width: u32,
    height: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let scene = args.play.open_scene()?;
    let (frames, count) = (scene.frames(), scene.frames().len());
    let wanted =
        args.frames.unwrap_or(Range::only(args.frame.unwrap_or(count - 1))).within(count)?;
    let output = Output::new(&args.output, &args.play.scene)?;

    // What is baked depends on every frame before, and can change a pixel's last bits. With no
    // bakes, a part of a long replay need not pay for all that came before it.
    let order: Vec<usize> =
        match args.frames.is_some() && args.play.strategy == StrategyName::Direct {
            true => frames::leading_to(frames, *wanted.start()).chain(wanted.clone()).collect(),
            false => (0..=*wanted.end()).collect(),
        };

    let mut player = Player::new(&args.play)?;
    let progress = player::progress_bar(order.len())?;
    let mut played = Vec::new();
    for frame in progress.wrap_iter(order.into_iter()) {
        let stats = player.play(&frames[frame]).with_context(|| format!("frame {frame}"))?;
        let name = |path: &Path| match args.frames {
            Some(_) => frames::numbered(path, frame, count),
            None => path.to_owned(),
        };
        let written = wanted.contains(&frame).then(|| write(&mut player, &output, name));
        let written = written.transpose().with_context(|| format!("frame {frame}"))?;
        played.push(Played { frame, stats, written });
    }
    if args.json { print_json(args, &played, &output) } else { print_text(&played, &output) }
}

fn write(player: &mut Player, to: &Output, name: impl FnOnce(&Path) -> PathBuf) -> Result<Written> {
    let pixels = player.pixels()?;
    let (width, height) = (pixels.width(), pixels.height());
    ensure!(
        width > 0 && height > 0,
        "a picture cannot be {width}x{height} pixels: check the scene's \"width\" and \"height\", and --scale"
    );
    Ok(Written { output: to.write(&pixels, name)?, width, height })
}

fn print_json(args: &Args, played: &[Played], to: &Output) -> Result<()> {
    let player::Args { backend, strategy, .. } = args.play;
    let report = serde_json::json!({ "backend": backend, "strategy": strategy, "frames": played });
    to.report(format_args!("{report:#}"))
}

fn print_text(played: &[Played], to: &Output) -> Result<()> {
    for Played { frame, stats, written } in played {
        if let Some(Written { output, width, height }) = written {
            to.report(format_args!("{output}: frame {frame}, {width}x{height}\n  {stats}"))?;
        }
    }
    if played.len() > 1 {
        let sum = |count: fn(&Stats) -> u32| -> u64 {
            played.iter().map(|frame| u64::from(count(&frame.stats))).sum()
        };
        to.report(format_args!(
            "all {} frames played\n  {} culled, {} baked, {} copied, {} direct, {} unchanged",
            played.len(),
            sum(|stats| stats.culled),
            sum(|stats| stats.baked),
            sum(|stats| stats.copied),
            sum(|stats| stats.direct),
            sum(|stats| stats.unchanged),
        ))?;
    }
    Ok(())
}
