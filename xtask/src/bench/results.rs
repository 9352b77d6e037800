//! From raw times to the rows of `results.json`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::heats::{Heat, PLAIN, TWIN, WRAPPED};
use crate::browser::Mode;

/// Words in the names of adapters that are really the CPU.
const SOFTWARE_GPUS: [&str; 4] = ["software", "swiftshader", "llvmpipe", "basic render"];
/// The first warm frame of a paired heat. `benches/web/page/src/timing/turns.ts` has the same.
const WARM: usize = 24;
/// The frames that a user first sees: two seconds' worth.
pub const OPENING: usize = 120;
/// How far apart two lanes of the same work may be before a scene's figures are marked as noisy.
const TWIN_TOLERANCE: f64 = 0.05;

/// What a measuring program reports of one renderer on one scene.
#[derive(Default, Deserialize)]
pub struct Sample {
    scene: String,
    renderer: String,
    total_ms: Vec<f64>,
    main_ms: Vec<f64>,
    /// What its timers took ahead of each frame.
    #[serde(default)]
    between_ms: Vec<f64>,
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

/// One renderer on one scene and platform. Medians and p99 leave out the first frame, or in a paired
/// heat all the cold ones.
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
    /// The canvas was accelerated with the GPU's own work switched off, so its times leave that out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_gpu_work: bool,
    #[serde(flatten)]
    pub paired: Option<Paired>,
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
    /// The time of each frame, in order.
    pub frame_ms: Vec<f64>,
    /// What it did on timers ahead of each, such as calibrating.
    #[serde(skip)]
    between_ms: Vec<f64>,
}

/// What a renderer has that took turns frame by frame.
#[derive(Serialize)]
pub struct Paired {
    /// With none, its figures are of all frames but the first.
    pub warm_frames: usize,
    /// The total time of the frames before the warm ones.
    pub cold_ms: f64,
    /// For each rival, how many times as fast it drew those.
    pub cold_speedup: BTreeMap<String, f64>,
    /// Absent if the plain program was not in its heat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
}

/// A renderer's first frames beside the plain program's. A median hides what starting and baking cost.
#[derive(Debug, PartialEq, Serialize)]
pub struct Opening {
    /// [`OPENING`], unless the scene ended sooner.
    pub frames: usize,
    /// Its total time over the plain program's, so that above 1 is a loss.
    pub time_ratio: f64,
    pub worst_ms: f64,
    pub plain_worst_ms: f64,
}

impl Opening {
    fn new(ours: &Row, plain: &Row) -> Option<Self> {
        let frames = OPENING.min(ours.frames).min(plain.frames);
        let [(total, worst_ms), (plain_total, plain_worst_ms)] = [ours, plain].map(|row| {
            let between = |frame: usize| row.between_ms.get(frame).copied().unwrap_or(0.0);
            let times = (0..frames).map(|frame| row.frame_ms[frame] + between(frame));
            // What comes before the first frame counts in the total, but holds up no frame.
            (times.clone().sum::<f64>(), times.skip(1).fold(row.first_ms, f64::max))
        });
        (frames > 0).then(|| Self {
            frames,
            time_ratio: total / plain_total,
            worst_ms,
            plain_worst_ms,
        })
    }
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
        !self.renderer.contains('/') && self.renderer != WRAPPED
    }

    pub fn on_software_gpu(&self) -> bool {
        self.gpu.as_ref().is_some_and(|gpu| gpu.software_gpu)
    }

    pub fn opening(&self) -> Option<&Opening> {
        self.paired.as_ref()?.opening.as_ref()
    }

    /// What is wrong with its picture, if anything.
    pub fn complaint(&self) -> Option<String> {
        let faults = &self.check.as_ref()?.faults;
        let Self { platform, scene, renderer, .. } = self;
        (!faults.is_empty())
            .then(|| format!("{platform}, {scene}, {renderer}: {}", faults.join("; ")))
    }

    /// How far it is from the plain program, if it is its twin and that is too far to trust.
    pub fn excess_noise(&self) -> Option<f64> {
        let gap = (self.speedup.get(PLAIN)? - 1.0).abs();
        (self.renderer == TWIN && gap > TWIN_TOLERANCE).then_some(gap)
    }

    fn new(heat: &Heat, sample: Sample) -> Option<Self> {
        let (platform, looped) = (heat.platform, heat.slowdown > 1);
        let &first_ms = sample.total_ms.first()?;
        let paired = heat.is_paired().then(|| Paired {
            warm_frames: sample.total_ms.len().saturating_sub(WARM),
            cold_ms: sample.total_ms.iter().take(WARM).sum(),
            cold_speedup: BTreeMap::new(),
            opening: None,
        });
        let from = first_counted(paired.as_ref());
        let later = &sample.total_ms[from..];
        let mut gpu = None;
        if let Some(adapter) = sample.gpu {
            let software_gpu =
                SOFTWARE_GPUS.iter().any(|word| adapter.to_lowercase().contains(word));
            let main_thread_ms = percentile(sample.main_ms.get(from..)?, 0.5)?;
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
            no_gpu_work: heat.browser.is_some_and(Mode::skips_drawing),
            fps: looped.then(|| 1e3 * later.len() as f64 / later.iter().sum::<f64>()),
            paired,
            gpu,
            speedup: BTreeMap::new(),
            check: sample.check,
            stats: sample.stats,
            picture: sample.picture.map(|name| format!("pictures/{platform}/{name}")),
            frame_ms: sample.total_ms,
            between_ms: sample.between_ms,
        })
    }

    /// How many times as fast as `rival` it is.
    fn speedup_over(&self, rival: &Self) -> Option<f64> {
        if self.paired.is_none() {
            let time = |row: &Self| row.fps.map_or(row.median_ms, |fps| 1e3 / fps);
            return Some(time(rival) / time(self));
        }
        let pairs = rival.frame_ms.iter().zip(&self.frame_ms);
        let pairs = pairs.skip(first_counted(self.paired.as_ref()));
        // A frame may be shorter than a tick of the timer.
        let ratio = |(theirs, ours): (&f64, &f64)| if theirs == ours { 1.0 } else { theirs / ours };
        percentile(&pairs.map(ratio).collect::<Vec<_>>(), 0.5)
    }
}

/// The first frame that counts in medians.
fn first_counted(paired: Option<&Paired>) -> usize {
    if paired.is_some_and(|paired| paired.warm_frames > 0) { WARM } else { 1 }
}

/// The rows of one heat.
pub fn rows(heat: &Heat, samples: Vec<Sample>) -> Result<Vec<Row>> {
    let rows: Option<Vec<_>> = samples.into_iter().map(|sample| Row::new(heat, sample)).collect();
    let mut rows = rows.context("a renderer drew fewer than two frames")?;
    for index in 0..rows.len() {
        let row = &rows[index];
        let rivals =
            rows.iter().filter(|it| it.scene == row.scene && it.is_rival() && it.renderer != TWIN);
        let (mut warm, mut cold) = (BTreeMap::new(), BTreeMap::new());
        for rival in rivals {
            warm.extend(row.speedup_over(rival).map(|ratio| (rival.renderer.clone(), ratio)));
            if let (Some(theirs), Some(ours)) = (&rival.paired, &row.paired) {
                cold.insert(rival.renderer.clone(), theirs.cold_ms / ours.cold_ms);
            }
        }
        let plain = rows.iter().find(|it| it.scene == row.scene && it.renderer == PLAIN);
        let opening = plain.and_then(|plain| Opening::new(row, plain));
        rows[index].speedup = warm;
        if let Some(paired) = &mut rows[index].paired {
            paired.cold_speedup = cold;
            paired.opening = opening;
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
    use crate::bench::table;

    fn heat(browser: Option<Mode>, slowdown: u32, times: &[(&str, &[f64])]) -> Vec<Row> {
        let sample = |&(renderer, times): &(&str, &[f64])| Sample {
            renderer: renderer.into(),
            total_ms: times.to_vec(),
            ..Sample::default()
        };
        let heat = Heat { platform: "here", browser, slowdown, scenes: vec![], renderers: vec![] };
        rows(&heat, times.iter().map(sample).collect()).unwrap()
    }

    #[test]
    fn the_first_frame_is_reported_apart() {
        let rows = heat(
            None,
            1,
            &[("skia/auto", &[90.0, 3.0, 1.0, 2.0]), ("vello_cpu", &[9.0, 7.0, 9.0])],
        );
        assert_eq!((rows[0].first_ms, rows[0].median_ms, rows[0].worst_ms), (90.0, 2.0, 90.0));
        assert!((2.9..=3.0).contains(&rows[0].p99_ms));
        assert_eq!(rows[0].speedup, BTreeMap::from([("vello_cpu".into(), 4.0)]));
    }

    #[test]
    fn a_paired_speedup_is_the_median_of_the_warm_frames_ratios() {
        let times = |cold: f64, warm: [f64; 3]| [&[cold; WARM][..], &warm].concat();
        let (ours, plain) = (times(8.0, [1.0, 5.0, 10.0]), times(4.0, [3.0, 5.0, 30.0]));
        let rows = heat(Some(Mode::Firefox), 1, &[(WRAPPED, &ours), (PLAIN, &plain)]);
        let paired = rows[0].paired.as_ref().unwrap();
        assert_eq!((rows[0].median_ms, rows[0].speedup[PLAIN]), (5.0, 3.0));
        assert_eq!(
            (paired.warm_frames, paired.cold_ms, paired.cold_speedup[PLAIN]),
            (3, 192.0, 0.5)
        );
    }

    #[test]
    fn the_opening_counts_the_first_frame_and_none_after_its_last() {
        let (mut ours, mut plain) = (vec![2.0; OPENING + 1], vec![2.0; OPENING + 1]);
        (ours[0], ours[OPENING], plain[OPENING - 1]) = (137.0, 900.0, 12.0);
        let rows = heat(Some(Mode::Firefox), 1, &[(WRAPPED, &ours), (PLAIN, &plain)]);
        let expected =
            Opening { frames: 120, time_ratio: 1.5, worst_ms: 137.0, plain_worst_ms: 12.0 };
        assert_eq!(rows[0].opening(), Some(&expected));

        let cells = table::cells(&rows);
        let at = cells[0].iter().position(|heading| heading == "first 120 / plain").unwrap();
        assert_eq!((cells[1][at].as_str(), cells[1][at + 1].as_str()), ("1.50", "137 / 12.0"));
    }

    #[test]
    fn an_opening_may_be_short_but_needs_a_plain_lane_to_pair_with() {
        let times = [(WRAPPED, &[3.0, 1.0][..]), (PLAIN, &[1.0, 1.0])];
        let opening = |slowdown: u32, lanes: usize| {
            let rows = heat(Some(Mode::Chromium), slowdown, &times[..lanes]);
            rows[0].opening().map(|opening| (opening.frames, opening.time_ratio))
        };
        assert_eq!((opening(1, 2), opening(1, 1), opening(6, 2)), (Some((2, 2.0)), None, None));
    }

    #[test]
    fn a_twin_that_strays_is_marked() {
        let noise = |twin: f64| {
            let times = [(TWIN, &[9.0, twin][..]), (PLAIN, &[1.0, 10.0])];
            heat(Some(Mode::Firefox), 1, &times)[0].excess_noise()
        };
        assert_eq!((noise(10.3), noise(8.0)), (None, Some(0.25)));
    }

    #[test]
    fn the_frame_rate_is_counted_and_not_an_average_of_inverses() {
        let rows = heat(Some(Mode::Chromium), 6, &[("plain-canvas", &[99.0, 10.0, 40.0])]);
        assert_eq!(rows[0].fps, Some(40.0));
    }
}
