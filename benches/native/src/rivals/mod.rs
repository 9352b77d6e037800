//! The native rivals. Each is handed a frame as a flat list of draws, made outside the timed span.

mod draws;
mod tiny_skia;
mod vello;

use anyhow::{Result, bail};
use prebake_bench_common::Judge;
use prebake_core::Pixels;
use prebake_scenes::{HEIGHT, Scene, WIDTH};

use crate::{Contender, Sample};
use draws::{Draw, Flattener};

pub fn open(name: &str, threads: usize) -> Result<Box<dyn Contender>> {
    let flattener = Flattener::new()?;
    Ok(match name {
        "plain-tiny-skia" => Box::new((tiny_skia::PlainTinySkia::new()?, flattener)),
        "vello_cpu" => Box::new((vello::Vello::new(threads)?, flattener)),
        _ => bail!("no native renderer is called `{name}`"),
    })
}

trait Rival {
    /// Takes a frame, and turns what is new in it into its own types. This is never timed.
    fn prepare(&mut self, draws: Vec<Draw>, assets: &Flattener);
    fn draw(&mut self) -> Result<()>;
    /// Premultiplied RGBA.
    fn bytes(&self) -> &[u8];
}

impl<R: Rival> Contender for (R, Flattener) {
    fn simulate(&mut self, scene: Scene, frame: u32) -> Result<()> {
        let (rival, flattener) = self;
        rival.prepare(flattener.flatten(&scene.frame(frame))?, flattener);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        self.0.draw()
    }

    fn inspect(
        &mut self,
        judge: &mut Judge,
        frame: u32,
        sample: &mut Sample,
    ) -> Result<Option<Pixels>> {
        let picture = Pixels::from_premultiplied(WIDTH, HEIGHT, self.0.bytes().to_vec())?;
        sample.check = Some(judge.peer(frame, &picture)?);
        Ok(Some(picture))
    }
}
