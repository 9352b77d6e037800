//! Playing a scene up to the one frame that a command looks into.

use anyhow::{Context, Result};
use prebake::SceneFrame;

use crate::frames::Range;
use crate::player::{self, Player};

#[derive(clap::Args)]
#[group(id = "settled")]
pub struct Args {
    /// Play frames 0 to N, and look at frame N [default: the last]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Draw that frame N more times first, so that its content has repeated
    #[arg(long, value_name = "N", default_value_t = 0)]
    hold: u16,
    #[command(flatten)]
    pub play: player::Args,
}

/// A player that has just drawn `frame`.
pub struct Settled {
    pub player: Player,
    pub frame: SceneFrame,
    pub index: usize,
}

impl Args {
    pub fn play(&self) -> Result<Settled> {
        let scene = self.play.open_scene()?;
        let (frames, count) = (scene.frames(), scene.frames().len());
        let index = *Range::only(self.frame.unwrap_or(count - 1)).within(count)?.end();

        let mut player = Player::new(&self.play)?;
        for frame in (0..=index).chain(std::iter::repeat_n(index, self.hold.into())) {
            player.play(&frames[frame]).with_context(|| format!("frame {frame}"))?;
        }
        Ok(Settled { player, frame: frames[index].clone(), index })
    }
}
