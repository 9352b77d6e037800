//! `prebake explain`.

use anyhow::Result;

use crate::print;
use crate::settled::{self, Settled};

const EXAMPLES: &str = "\
Examples:
  prebake explain scene.json
  prebake explain scene.json --profile call-bound --hold 60     as a GPU canvas would, once settled";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub settled: settled::Args,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Settled { mut player, frame, .. } = args.settled.play()?;
    let explanation = player.explain(&frame);
    if args.json { print(serde_json::to_string_pretty(&explanation)?) } else { print(explanation) }
}
