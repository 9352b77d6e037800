//! Our backends as contenders.

use anyhow::{Result, bail};
use pollster::block_on;
use prebake_bench_common::{Judge, Player};
use prebake_core::backend::{Backend, NullBackend, Readback};
use prebake_core::{Pixels, Strategy};
use prebake_scenes::{HEIGHT, Scene, WIDTH};
use prebake_skia::SkiaBackend;
use prebake_tiny_skia::TinySkiaBackend;

use crate::{Contender, Sample};

pub fn open(backend: &str, strategy: &str, threads: usize) -> Result<Box<dyn Contender>> {
    Ok(match backend {
        "skia" => {
            Box::new(Player::new(SkiaBackend::new(WIDTH, HEIGHT)?.threads(threads), strategy)?)
        }
        "tiny-skia" => Box::new(Player::new(TinySkiaBackend::new(WIDTH, HEIGHT)?, strategy)?),
        #[cfg(feature = "gpu")]
        "wgpu" => Box::new(Player::new(prebake_wgpu::WgpuBackend::new(WIDTH, HEIGHT)?, strategy)?),
        // What skia's frame costs before any pixel is touched.
        "null" => {
            let skia = SkiaBackend::new(WIDTH, HEIGHT)?.threads(threads);
            let mut null = NullBackend::new(WIDTH, HEIGHT, skia.profile());
            null.abilities = skia.abilities();
            Box::new(Player::new(null, strategy)?)
        }
        _ => bail!("this build has no backend called `{backend}`"),
    })
}

/// Where backends differ, for a benchmark.
trait Target: Backend {
    fn flush(&self) -> Result<()> {
        Ok(())
    }

    fn gpu(&self) -> Option<String> {
        None
    }

    fn picture(&mut self) -> Result<Option<Pixels>>;
}

impl Target for NullBackend {
    fn picture(&mut self) -> Result<Option<Pixels>> {
        Ok(None)
    }
}

impl Target for SkiaBackend {
    fn picture(&mut self) -> Result<Option<Pixels>> {
        Ok(Some(block_on(self.read_pixels())?))
    }
}

impl Target for TinySkiaBackend {
    fn picture(&mut self) -> Result<Option<Pixels>> {
        Ok(Some(self.pixels()?))
    }
}

#[cfg(feature = "gpu")]
impl Target for prebake_wgpu::WgpuBackend {
    fn flush(&self) -> Result<()> {
        Ok(block_on(self.finish())?)
    }

    fn gpu(&self) -> Option<String> {
        let kind = if self.is_software() { " (software)" } else { "" };
        Some(format!("{}{kind}", self.adapter_info().name))
    }

    fn picture(&mut self) -> Result<Option<Pixels>> {
        Ok(Some(block_on(self.read_pixels())?))
    }
}

impl<B: Target> Contender for Player<B> {
    fn simulate(&mut self, scene: Scene, frame: u32) -> Result<()> {
        Ok(Player::simulate(self, scene, frame)?)
    }

    fn draw(&mut self) -> Result<()> {
        Ok(Player::draw(self)?)
    }

    fn flush(&mut self) -> Result<()> {
        self.renderer.backend().flush()
    }

    fn inspect(
        &mut self,
        judge: &mut Judge,
        frame: u32,
        sample: &mut Sample,
    ) -> Result<Option<Pixels>> {
        (sample.stats, sample.gpu) = (Some(self.stats), self.renderer.backend().gpu());
        let Some(picture) = self.renderer.backend_mut().picture()? else { return Ok(None) };
        let mut direct = None;
        if self.renderer.options().strategy != Strategy::Direct {
            self.draw_directly()?;
            direct = self.renderer.backend_mut().picture()?;
        }
        let direct = direct.as_ref().unwrap_or(&picture);
        sample.check = Some(judge.ours(frame, &picture, direct, Judge::EXACT_MEAN)?);
        Ok(Some(picture))
    }
}
