//! `prebake-frames` for JavaScript, call for call. `js/wasm.d.ts` declares these exports.
#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "each item is documented in the crate that it wraps")]

use prebake_frames as frames;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Pacer(frames::Pacer);

#[wasm_bindgen]
impl Pacer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(getter)]
    pub fn cap(&self) -> f64 {
        self.0.cap()
    }

    #[wasm_bindgen(js_name = setCap)]
    pub fn set_cap(&mut self, cap: f64) -> Result<(), JsError> {
        Ok(self.0.set_cap(cap)?)
    }

    /// The tick's step and its time.
    pub fn refresh(&mut self, now_ms: f64) -> Option<Vec<f64>> {
        self.0.refresh(now_ms).map(|tick| vec![tick.delta_ms, tick.time_ms])
    }

    pub fn pause(&mut self) {
        self.0.pause();
    }

    #[wasm_bindgen(js_name = displayRate)]
    pub fn display_rate(&self) -> Option<f64> {
        self.0.display_rate()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Governor(frames::Governor);

#[wasm_bindgen]
impl Governor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = setShare)]
    pub fn set_share(&mut self, share: f64) -> Result<(), JsError> {
        Ok(self.0.set_share(share)?)
    }

    #[wasm_bindgen(js_name = markChanged)]
    pub fn mark_changed(&mut self) {
        self.0.mark_changed();
    }

    #[wasm_bindgen(js_name = waitMs)]
    pub fn wait_ms(&self, now_ms: f64) -> Option<f64> {
        self.0.wait_ms(now_ms)
    }

    pub fn begin(&mut self, now_ms: f64) -> bool {
        self.0.begin(now_ms)
    }

    pub fn end(&mut self, now_ms: f64) {
        self.0.end(now_ms);
    }

    #[wasm_bindgen(js_name = costMs)]
    pub fn cost_ms(&self) -> f64 {
        self.0.cost_ms()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Meter(frames::Meter);

#[wasm_bindgen]
impl Meter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn frame(&mut self, now_ms: f64) -> bool {
        self.0.frame(now_ms)
    }

    pub fn pause(&mut self) {
        self.0.pause();
    }

    /// The reading's fields, in order.
    pub fn reading(&self) -> Vec<f64> {
        let frames::Reading { current, min, mean, max, p99_ms, .. } = self.0.reading();
        vec![current, min, mean, max, p99_ms]
    }

    pub fn history(&self) -> Vec<f64> {
        self.0.history().collect()
    }

    pub fn panel(&self) -> Vec<u8> {
        self.0.panel()
    }

    #[wasm_bindgen(js_name = panelWidth)]
    pub fn panel_width() -> u32 {
        frames::Meter::SIZE.0
    }
}

#[wasm_bindgen]
pub struct Experiment(frames::Experiment);

#[wasm_bindgen]
impl Experiment {
    #[wasm_bindgen(constructor)]
    pub fn new(parts: usize, budget_ms: f64) -> Self {
        Self(frames::Experiment::new(parts, budget_ms))
    }

    #[wasm_bindgen(js_name = leftOut)]
    pub fn left_out(&self) -> Option<usize> {
        self.0.left_out()
    }

    pub fn record(&mut self, milliseconds: f64) {
        self.0.record(milliseconds);
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    /// The whole time and the rounds, then the four fields of each share.
    pub fn findings(&self) -> Vec<f64> {
        let findings = self.0.findings();
        let shares = findings.shares.iter();
        let fields =
            shares.flat_map(|each| [each.part as f64, each.ms, each.share, each.uncertainty]);
        [findings.whole_ms, findings.rounds as f64].into_iter().chain(fields).collect()
    }
}
