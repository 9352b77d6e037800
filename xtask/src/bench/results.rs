//! From raw times to the rows of `results.json`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::heats::Heat;

/// Words in the names of adapters that are really the CPU.
const SOFTWARE_GPUS: [&str; 4] = ["software", "swiftshader", "llvmpipe", "basic render"];

/// What a measuring program reports of one renderer on one scene.
#[derive(Default, Deserialize)]
pub struct Sample {
    scene: String,
    renderer: String,
    total_ms: Vec<f64>,
    main_ms: Vec<f64>,
    gpu: Option<String>,
    check: Option<Check>,
    stats: Option<Value>,
    picture: Option<String>,
}

/// The verdict on a picture.
#[derive(Deserialize, Serialize)]
pub struct Check {
    /// The bounds that it broke.
    pub faults: Vec<String>,
    #[serde(flatten)]
    figures: BTreeMap<String, Value>,
}

/// One renderer on one scene and platform. The first frame counts only in `first_ms` and `worst_ms`.
#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    pub platform: &'static str,
    pub renderer: String,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub first_ms: f64,
    pub worst_ms: f64,
    pub frames: usize,
    /// Frames shown a second, under the browser's frame loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fps: Option<f64>,
    #[serde(flatten)]
    pub gpu: Option<Gpu>,
    /// For each rival in its heat, how many times as fast this renderer is.
    pub speedup: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Value>,
    /// Its last frame, from `target/bench`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

/// What only a GPU renderer has.
#[derive(Serialize)]
pub struct Gpu {
    pub adapter: String,
    /// If so, the total time says nothing of a real GPU's.
    pub software_gpu: bool,
    /// The median time until the frame was sent.
    pub main_thread_ms: f64,
}

impl Row {
    pub fn is_rival(&self) -> bool {
        !self.renderer.contains('/') && self.renderer != "wrapped-canvas"
    }

    pub fn on_software_gpu(&self) -> bool {
        self.gpu.as_ref().is_some_and(|gpu| gpu.software_gpu)
    }

    /// What is wrong with its picture, if anything.
    pub fn complaint(&self) -> Option<String> {
        let faults = &self.check.as_ref()?.faults;
        let Self { platform, scene, renderer, .. } = self;
        (!faults.is_empty())
            .then(|| format!("{platform}, {scene}, {renderer}: {}", faults.join("; ")))
    }

    fn new(platform: &'static str, looped: bool, sample: Sample) -> Option<Self> {
        let (&first_ms, later) = sample.total_ms.split_first()?;
        let mut gpu = None;
        if let Some(adapter) = sample.gpu {
            let software_gpu =
                SOFTWARE_GPUS.iter().any(|word| adapter.to_lowercase().contains(word));
            let main_thread_ms = percentile(sample.main_ms.get(1..)?, 0.5)?;
            gpu = Some(Gpu { adapter, software_gpu, main_thread_ms });
        }
        Some(Self {
            scene: sample.scene,
            platform,
            renderer: sample.renderer,
            median_ms: percentile(later, 0.5)?,
            p99_ms: percentile(later, 0.99)?,
            first_ms,
            worst_ms: percentile(&sample.total_ms, 1.0)?,
            frames: sample.total_ms.len(),
            fps: looped.then(|| 1e3 * later.len() as f64 / later.iter().sum::<f64>()),
            gpu,
            speedup: BTreeMap::new(),
            check: sample.check,
            stats: sample.stats,
            picture: sample.picture.map(|name| format!("pictures/{platform}/{name}")),
        })
    }

    /// The time that rivals are compared by.
    fn time(&self) -> f64 {
        self.fps.map_or(self.median_ms, |fps| 1e3 / fps)
    }
}

/// The rows of one heat.
pub fn rows(heat: &Heat, samples: Vec<Sample>) -> Result<Vec<Row>> {
    let row = |sample| Row::new(heat.platform, heat.slowdown > 1, sample);
    let rows: Option<Vec<_>> = samples.into_iter().map(row).collect();
    let mut rows = rows.context("a renderer drew fewer than two frames")?;
    let rivals = rows.iter().filter(|row| row.is_rival());
    let rivals: Vec<_> =
        rivals.map(|row| (row.scene.clone(), row.renderer.clone(), row.time())).collect();
    for row in &mut rows {
        for (_, rival, time) in rivals.iter().filter(|(scene, ..)| *scene == row.scene) {
            row.speedup.insert(rival.clone(), time / row.time());
        }
    }
    Ok(rows)
}

/// Between the two nearest ranks, so that the median of two is their mean.
fn percentile(times: &[f64], share: f64) -> Option<f64> {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    Some(below + (above - below) * rank.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heat(slowdown: u32, times: &[(&str, &[f64])]) -> Vec<Row> {
        let sample = |&(renderer, times): &(&str, &[f64])| Sample {
            renderer: renderer.into(),
            total_ms: times.to_vec(),
            ..Sample::default()
        };
        let heat =
            Heat { platform: "here", browser: None, slowdown, scenes: vec![], renderers: vec![] };
        rows(&heat, times.iter().map(sample).collect()).unwrap()
    }

    #[test]
    fn the_first_frame_is_reported_apart() {
        let rows =
            heat(1, &[("skia/auto", &[90.0, 3.0, 1.0, 2.0]), ("vello_cpu", &[9.0, 7.0, 9.0])]);
        assert_eq!((rows[0].first_ms, rows[0].median_ms, rows[0].worst_ms), (90.0, 2.0, 90.0));
        assert!((2.9..=3.0).contains(&rows[0].p99_ms));
        assert_eq!(rows[0].speedup, BTreeMap::from([("vello_cpu".into(), 4.0)]));
    }

    #[test]
    fn the_frame_rate_is_counted_and_not_an_average_of_inverses() {
        let rows = heat(6, &[("plain-canvas", &[99.0, 10.0, 40.0])]);
        assert_eq!(rows[0].fps, Some(40.0));
    }
}
