//! Measures native renderers side by side, and prints their samples as JSON for `cargo xtask bench`.

mod ours;
mod rivals;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use prebake_bench_common::{Check, Judge};
use prebake_core::{Pixels, Stats};
use prebake_scenes::Scene;
use serde::Serialize;

/// Contenders take turns, so that a slow spell of the machine falls on all of them.
const ROUNDS: u32 = 8;
const LEAST_FRAMES: f64 = 3.0;

/// Run it through `cargo xtask bench`, which explains these.
#[derive(Parser)]
struct Options {
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<Scene>,
    #[arg(long, value_delimiter = ',')]
    renderers: Vec<String>,
    #[arg(long)]
    frames: u32,
    #[arg(long)]
    budget_ms: f64,
    #[arg(long)]
    pictures: PathBuf,
    #[arg(long)]
    threads: Option<NonZero<usize>>,
}

/// A renderer, ours or a rival.
trait Contender {
    /// Gets a frame ready. This is never timed.
    fn simulate(&mut self, scene: Scene, frame: u32) -> Result<()>;
    /// Draws that frame, or sends it to a GPU.
    fn draw(&mut self) -> Result<()>;
    /// Waits until a GPU has drawn it.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    /// Checks the picture of `frame`, which it drew last, and notes what else it knows.
    fn inspect(
        &mut self,
        judge: &mut Judge,
        frame: u32,
        sample: &mut Sample,
    ) -> Result<Option<Pixels>>;
}

/// One contender's run through one scene.
#[derive(Default, Serialize)]
struct Sample {
    scene: &'static str,
    renderer: String,
    total_ms: Vec<f64>,
    /// The part of each frame that passed before the flush, on a GPU.
    main_ms: Vec<f64>,
    gpu: Option<String>,
    check: Option<Check>,
    stats: Option<Stats>,
    picture: Option<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let bar = ProgressBar::new(options.scenes.len() as u64 * u64::from(ROUNDS));
    bar.set_style(ProgressStyle::with_template("[native] {bar:24} {msg}")?);
    let mut samples = Vec::new();
    for &scene in &options.scenes {
        if bar.is_hidden() {
            eprintln!("[native] {scene}");
        }
        samples.extend(measure(scene, &options, &bar)?);
    }
    bar.finish_and_clear();
    println!("{}", serde_json::to_string(&samples)?);
    Ok(())
}

fn measure(scene: Scene, options: &Options, bar: &ProgressBar) -> Result<Vec<Sample>> {
    let threads = options.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    let mut runs = Vec::new();
    for name in &options.renderers {
        let contender = match name.split_once('/') {
            Some((backend, strategy)) => ours::open(backend, strategy, threads),
            None => rivals::open(name, threads),
        };
        let sample = Sample { scene: scene.name(), renderer: name.clone(), ..Sample::default() };
        runs.push((contender.with_context(|| format!("cannot start {name}"))?, sample));
    }

    for round in 1..=ROUNDS {
        let (share, count) = (f64::from(round) / f64::from(ROUNDS), runs.len());
        for turn in 0..count {
            let (contender, sample) = &mut runs[(turn + round as usize) % count];
            bar.set_message(format!("{scene}: {}", sample.renderer));
            while sample.is_due(share, options) {
                sample.step(scene, contender.as_mut())?;
            }
        }
        bar.inc(1);
    }

    let mut judge = Judge::new(scene)?;
    for (contender, sample) in &mut runs {
        let last = sample.total_ms.len() as u32 - 1;
        if let Some(picture) = contender.inspect(&mut judge, last, sample)? {
            let name = format!("{scene}-{}.png", sample.renderer.replace('/', "-"));
            save(&picture, &options.pictures.join(&name))?;
            sample.picture = Some(name);
        }
        if sample.gpu.is_none() {
            sample.main_ms.clear();
        }
    }
    Ok(runs.into_iter().map(|(_, sample)| sample).collect())
}

impl Sample {
    /// Whether it draws another frame before this `share` of the run is over.
    fn is_due(&self, share: f64, options: &Options) -> bool {
        // A slow first frame must not leave a renderer with only cold ones to show.
        let (drawn, spent) =
            (self.total_ms.len() as f64, self.total_ms.iter().skip(1).sum::<f64>());
        drawn < f64::from(options.frames) * share
            && (drawn < LEAST_FRAMES * share || spent < options.budget_ms * share)
    }

    fn step(&mut self, scene: Scene, contender: &mut dyn Contender) -> Result<()> {
        contender.simulate(scene, self.total_ms.len() as u32)?;
        let start = Instant::now();
        contender.draw()?;
        let issued = start.elapsed();
        contender.flush()?;
        self.total_ms.push(start.elapsed().as_secs_f64() * 1e3);
        self.main_ms.push(issued.as_secs_f64() * 1e3);
        Ok(())
    }
}

fn save(picture: &Pixels, file: &Path) -> Result<()> {
    let bytes = picture.premultiplied();
    let pixmap = tiny_skia::PixmapRef::from_bytes(bytes, picture.width(), picture.height());
    let saved = pixmap.context("the picture is empty")?.save_png(file);
    saved.with_context(|| format!("cannot write {}", file.display()))
}
