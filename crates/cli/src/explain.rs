//! `prebake explain`.

use anyhow::{Context, Result};

use crate::frames::Range;
use crate::player::{self, Player};
use crate::print;

const EXAMPLES: &str = "\
Examples:
  prebake explain scene.json
  prebake explain scene.json --profile call-bound --hold 60     as a GPU canvas would, once settled";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Play frames 0 to N, and explain frame N [default: the last]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Draw that frame N more times first, so that its content has repeated
    #[arg(long, value_name = "N", default_value_t = 0)]
    hold: u16,
    #[command(flatten)]
    play: player::Args,
    /// Print the rows as JSON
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
    let explanation = player.explain(&frames[last]);
    if args.json { print(serde_json::to_string_pretty(&explanation)?) } else { print(explanation) }
}
