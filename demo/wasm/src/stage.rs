//! A renderer on a canvas, with all that the page can ask of it.

use prebake_canvas2d::Canvas2dBackend;
use prebake_core::backend::Backend;
use prebake_core::{Color, CostProfile, DrawList, Error, Renderer, Stats};
use prebake_frames::Profiler;
use prebake_scenes::WIDTH;
use prebake_wgpu::WgpuBackend;
use prebake_wgpu::wgpu::Backends;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::World;
use crate::shown::ShownSkia;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// prebake's side of the page.
#[wasm_bindgen]
pub struct Stage {
    renderer: Renderer<Box<dyn Backend>>,
    list: DrawList,
    stats: Stats,
}

#[wasm_bindgen]
impl Stage {
    /// Starts a backend, by its name in the benchmark.
    pub async fn open(backend: String, canvas: HtmlCanvasElement) -> Result<Self, JsError> {
        let gpu = |interface| WgpuBackend::builder().backends(interface).canvas(canvas.clone());
        let backend: Box<dyn Backend> = match backend.as_str() {
            "canvas2d" => Box::new(Canvas2dBackend::new(&canvas)?),
            "skia" => Box::new(ShownSkia::new(canvas.clone())?),
            "wgpu-webgl2" => Box::new(gpu(Backends::GL).await?),
            "wgpu-webgpu" => Box::new(gpu(Backends::BROWSER_WEBGPU).await?),
            _ => return Err(JsError::new(&format!("no backend is called `{backend}`"))),
        };
        Ok(Self {
            renderer: Renderer::new(backend),
            list: DrawList::new(),
            stats: Stats::default(),
        })
    }

    /// Sets the strategy, by name, and the bake overlay.
    pub fn configure(&mut self, strategy: &str, overlay: bool) -> Result<(), JsError> {
        let options = self.renderer.options_mut();
        (options.strategy, options.overlay) = (serde_json::from_value(strategy.into())?, overlay);
        Ok(())
    }

    /// Sets the size in device pixels, which a scene then fills.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), JsError> {
        self.renderer.options_mut().pixel_ratio = width as f32 / WIDTH as f32;
        Ok(self.renderer.resize(width, height)?)
    }

    /// Records the world's frame, and renders it, unless the device is lost.
    pub fn draw(&mut self, world: &World) -> Result<bool, JsError> {
        self.list.reset(Color::TRANSPARENT);
        world.frame.record(&world.art, &mut self.list);
        match self.renderer.render(&self.list) {
            Ok(stats) => self.stats = stats,
            // A later frame is drawn on a new device.
            Err(Error::Lost) => return Ok(false),
            Err(error) => return Err(error.into()),
        }
        Ok(true)
    }

    /// The statistics of the last frame.
    #[wasm_bindgen(js_name = statsJson)]
    pub fn stats_json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.stats)?)
    }

    /// The costs that it plans by, and their name if they are built in rather than measured.
    #[wasm_bindgen(js_name = costsJson)]
    pub fn costs_json(&self) -> String {
        let costs = self.renderer.backend().profile();
        let built_in = CostProfile::NAMED.iter().find(|(_, known)| *known == costs);
        json!({ "costs": costs, "name": built_in.map(|(name, _)| name) }).to_string()
    }

    /// Freezes the last frame.
    pub fn freeze(&self, budget_ms: f64) -> Frozen {
        Frozen(Profiler::new(&self.list, budget_ms))
    }
}

/// A frame that is being profiled; see [`Profiler`].
#[wasm_bindgen]
pub struct Frozen(Profiler);

#[wasm_bindgen]
impl Frozen {
    /// Makes the next redraw, and says whether more are needed.
    pub fn redraw(&mut self, stage: &mut Stage) -> Result<bool, JsError> {
        Ok(self.0.redraw(&mut stage.renderer, now)?)
    }

    /// Notes that its last pixel is drawn, and says how far the profile has come.
    pub fn finished(&mut self) -> f64 {
        self.0.finished(now());
        self.0.progress()
    }

    /// What it found.
    #[wasm_bindgen(js_name = profileJson)]
    pub fn profile_json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.profile())?)
    }
}
