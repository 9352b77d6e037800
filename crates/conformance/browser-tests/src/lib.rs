//! The Rust half of `pages/index.html`.

#![cfg(target_family = "wasm")]

use prebake_canvas2d::Canvas2dBackend;
use prebake_conformance::cases::{self, Case, Counterexample};
use prebake_conformance::{Checker, Rig, scenes};
use prebake_core::{CostProfile, Options};
use prebake_skia::SkiaBackend;
use prebake_wgpu::{WgpuBackend, wgpu};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    /// Leaves a panic's message where the page can report it.
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(message: &str);
}

fn to_js(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// The names of the named scenes.
#[wasm_bindgen]
pub fn scene_names() -> Vec<String> {
    scenes::all().iter().map(|scene| scene.name.to_owned()).collect()
}

/// The suite on one backend.
#[wasm_bindgen]
pub struct Suite {
    checker: Checker,
    found: Option<Box<Counterexample>>,
}

#[wasm_bindgen]
impl Suite {
    /// Starts `canvas2d`, `skia`, `wgpu-webgl2` or `wgpu-webgpu`, on a canvas if it needs one.
    pub async fn start(backend: &str, canvas: HtmlCanvasElement) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| report_error(&panic.to_string())));
        let gpu = |interface| WgpuBackend::builder().backends(interface);
        let rig = match backend {
            "canvas2d" => Rig::new(Canvas2dBackend::new(&canvas)?),
            "skia" => Rig::new(SkiaBackend::new(1, 1)?),
            "wgpu-webgl2" => Rig::new(gpu(wgpu::Backends::GL).offscreen(1, 1).await?),
            "wgpu-webgpu" => Rig::new(gpu(wgpu::Backends::BROWSER_WEBGPU).offscreen(1, 1).await?),
            _ => return Err(JsError::new(&format!("no backend is called {backend}"))),
        };
        Ok(Self { checker: Checker::new(rig)?, found: None })
    }

    /// Checks one named scene.
    pub async fn scene(&mut self, index: usize) -> Result<(), JsError> {
        scenes::all()[index].check(&mut self.checker).await.map_err(to_js)
    }

    /// Checks one random case. After a failure, the files to replay it belong in `folder`.
    pub async fn case(&mut self, number: u32, folder: &str) -> Result<(), JsError> {
        self.found = cases::run(&mut self.checker, number..number + 1).await.err();
        self.found.as_ref().map_or(Ok(()), |found| Err(to_js(found.report(folder))))
    }

    /// The files of the last failure, as JSON pairs of name and text.
    pub fn files(&self) -> Result<String, JsError> {
        let files = self.found.as_ref().map(|found| found.files()).transpose().map_err(to_js)?;
        Ok(serde_json::to_string(&files.unwrap_or_default())?)
    }

    /// A hash of every byte drawn of one random case.
    pub async fn fingerprint(&mut self, number: u32) -> Result<String, JsError> {
        Case::numbered(number).fingerprint(&mut self.checker.rig).await.map_err(to_js)
    }

    /// Checks a scene file. `profile` is the name of a built-in one, or JSON.
    pub async fn replay(
        &mut self,
        scene: &str,
        profile: Option<String>,
        budget: Option<usize>,
    ) -> Result<(), JsError> {
        let mut options = Options::new();
        options.cache_budget = budget.unwrap_or(options.cache_budget);
        if let Some(profile) = profile {
            options.profile = Some(match CostProfile::NAMED.iter().find(|it| it.0 == profile) {
                Some((_, named)) => *named,
                None => serde_json::from_str(&profile)?,
            });
        }
        self.checker.replay(scene, options).await.map_err(to_js)
    }

    /// What was covered, and how near it came to the bounds. It fails if that was too little.
    pub fn summary(&self) -> Result<String, JsError> {
        self.checker.tally.ensure_thorough().map_err(to_js)?;
        Ok(self.checker.tally.to_string())
    }
}
