//! Playing a scene through one renderer, on the backend and with the options asked for.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prebake::frames::Profiler;
use prebake::{
    CostProfile, Explanation, Options, Pixels, Renderer, Scene, SceneFrame, SkiaBackend, Stats,
    Strategy, TinySkiaBackend,
};
use serde::Serialize;

use crate::warn;

/// The arguments of every subcommand that plays a scene.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The scene file
    #[arg(value_name = "SCENE.json")]
    pub scene: PathBuf,
    /// What draws it
    #[arg(long, value_enum, default_value_t)]
    pub backend: BackendName,
    /// How much is baked; the picture is the same under each
    #[arg(long, value_enum, default_value_t)]
    pub strategy: StrategyName,
    /// Costs to plan by: pixel-bound, call-bound, software, batched, or a JSON file [default: the
    /// backend's own]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<PathBuf>,
    /// The most that the cache keeps between frames, as in 500000, 500kB or 16MB
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    budget: Option<usize>,
    /// Multiplies the scene's pixel ratio: 2 draws it twice as wide and high, and as sharp
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = parse_scale)]
    scale: f32,
    /// Colour each draw by how it was made: green cached, yellow baked, blue rasterised, red not
    /// repeated enough, magenta short of time or room, grey not worth a bake
    #[arg(long)]
    overlay: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum BackendName {
    /// The CPU
    #[default]
    Skia,
    /// The CPU, with tiny-skia's own drawing
    TinySkia,
    /// The GPU
    Wgpu,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum StrategyName {
    /// What has repeated and repays its bake
    #[default]
    Auto,
    /// Nothing
    Direct,
    /// All that can be baked, at once
    Bake,
}

impl Args {
    /// Reads the scene, which then has at least one frame.
    pub fn open_scene(&self) -> Result<Scene> {
        let scene = Scene::open(&self.scene)?;
        ensure!(!scene.frames().is_empty(), "{}: the scene has no frames", self.scene.display());
        scene.warnings().iter().for_each(warn);
        let missing: BTreeSet<char> =
            scene.frames().iter().flat_map(|frame| frame.list.missing_characters()).collect();
        if !missing.is_empty() {
            let missing: String = missing.into_iter().collect();
            warn(format_args!("no font has {missing:?}, so boxes are drawn: add one to \"fonts\""));
        }
        Ok(scene)
    }

    fn options(&self) -> Result<Options> {
        let mut options = Options::new().strategy(match self.strategy {
            StrategyName::Auto => Strategy::Auto,
            StrategyName::Direct => Strategy::Direct,
            StrategyName::Bake => Strategy::Bake,
        });
        options.overlay = self.overlay;
        options.cache_budget = self.budget.unwrap_or(options.cache_budget);
        options.profile = self.profile.as_deref().map(read_profile).transpose()?;
        Ok(options)
    }
}

enum AnyRenderer {
    Skia(Box<Renderer<SkiaBackend>>),
    TinySkia(Box<Renderer<TinySkiaBackend>>),
    #[cfg(feature = "wgpu")]
    Wgpu(Box<Renderer<prebake::WgpuBackend>>),
}

/// Evaluates `$body` with the renderer, whichever its backend.
macro_rules! with_renderer {
    ($player:expr, |$renderer:ident| $body:expr) => {
        match &mut $player.renderer {
            AnyRenderer::Skia($renderer) => $body,
            AnyRenderer::TinySkia($renderer) => $body,
            #[cfg(feature = "wgpu")]
            AnyRenderer::Wgpu($renderer) => $body,
        }
    };
}

/// One renderer, which takes each frame's size, pixel ratio and grid in turn.
pub struct Player {
    renderer: AnyRenderer,
    scale: f32,
    size: (u32, u32),
}

impl Player {
    /// Starts the backend.
    pub fn new(args: &Args) -> Result<Self> {
        let options = args.options()?;
        let renderer = match args.backend {
            BackendName::Skia => {
                AnyRenderer::Skia(Renderer::with_options(SkiaBackend::new(0, 0)?, options).into())
            }
            BackendName::TinySkia => {
                let backend = TinySkiaBackend::new(0, 0)?;
                AnyRenderer::TinySkia(Renderer::with_options(backend, options).into())
            }
            #[cfg(not(feature = "wgpu"))]
            BackendName::Wgpu => {
                bail!("this command was built without wgpu: use `cargo run --release --`")
            }
            #[cfg(feature = "wgpu")]
            BackendName::Wgpu => {
                let backend =
                    prebake::WgpuBackend::new(0, 0).context("wgpu (try --backend skia)")?;
                AnyRenderer::Wgpu(Renderer::with_options(backend, options).into())
            }
        };
        Ok(Self { renderer, scale: args.scale, size: (0, 0) })
    }

    /// Draws `frame` after those played so far.
    pub fn play(&mut self, frame: &SceneFrame) -> Result<Stats> {
        let pixel_ratio = frame.pixel_ratio * self.scale;
        let size = frame.pixel_size_at(pixel_ratio);
        with_renderer!(self, |renderer| {
            if size != self.size {
                renderer.resize(size.0, size.1)?;
                self.size = size;
            }
            *renderer.options_mut() = frame.options(*renderer.options()).pixel_ratio(pixel_ratio);
            Ok(renderer.render(&frame.list)?)
        })
    }

    /// How `frame`, the last one played, was drawn.
    pub fn explain(&mut self, frame: &SceneFrame) -> Explanation {
        with_renderer!(self, |renderer| renderer.explain(&frame.list))
    }

    /// Makes the profiler's next redraw, to its last pixel, and says whether more are needed.
    pub fn redraw(&mut self, profiler: &mut Profiler, clock: impl Fn() -> f64) -> Result<bool> {
        let more = with_renderer!(self, |renderer| profiler.redraw(renderer, clock))?;
        #[cfg(feature = "wgpu")]
        if let AnyRenderer::Wgpu(renderer) = &self.renderer {
            pollster::block_on(renderer.backend().finish())?;
        }
        Ok(more)
    }

    /// The picture that the last frame left.
    pub fn pixels(&mut self) -> Result<Pixels> {
        Ok(with_renderer!(self, |renderer| pollster::block_on(renderer.read_pixels()))?)
    }
}

/// A bar on standard error, shown only on a terminal and gone when it is dropped.
pub fn progress_bar(frames: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    Ok(ProgressBar::new(frames as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}

fn read_profile(name: &std::path::Path) -> Result<CostProfile> {
    /// Far more than a profile takes.
    const MAX_BYTES: u64 = 1 << 20;

    if let Some((_, profile)) =
        CostProfile::NAMED.iter().find(|(known, _)| name.as_os_str() == *known)
    {
        return Ok(*profile);
    }
    let mut text = String::new();
    let read =
        std::fs::File::open(name).and_then(|file| file.take(MAX_BYTES).read_to_string(&mut text));
    if let Err(why) = read {
        let names: Vec<_> = CostProfile::NAMED.iter().map(|(name, _)| *name).collect();
        bail!("the profile {name:?} is not one of {}, nor a file to read: {why}", names.join(", "));
    }
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .with_context(|| format!("{}: not a cost profile", name.display()))
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unit = match unit.to_ascii_lowercase().trim_end_matches('b') {
        "" => 1,
        "k" => 1_000,
        "m" => 1_000_000,
        "g" => 1_000_000_000,
        "ki" => 1 << 10,
        "mi" => 1 << 20,
        "gi" => 1 << 30,
        _ => return Err("the unit must be B, kB, MB, GB, KiB, MiB or GiB"),
    };
    let count = number.trim().parse::<f64>().ok().filter(|count| *count >= 0.0);
    count.map(|count| (count * f64::from(unit)) as usize).ok_or("expected a size such as 16MB")
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse::<f32>().ok().filter(|scale| *scale > 0.0 && scale.is_finite());
    scale.ok_or("expected a number above 0")
}
