//! The Rust half of `pages/index.html`.

#![cfg(target_family = "wasm")]

#[path = "../../tests/gpu/scenes.rs"]
mod scenes;

use prebake_core::{Background, Color, DrawList, Error, Pixels, Renderer};
use prebake_skia::SkiaBackend;
use prebake_wgpu::{WgpuBackend, wgpu};
use scenes::{GOLD, NAVY, SCENES, SIZE, record};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// The names of the scenes.
#[wasm_bindgen]
pub fn scenes() -> Vec<String> {
    SCENES.iter().map(|(name, _)| (*name).to_owned()).collect()
}

/// A renderer on the GPU, and one on the CPU that draws the same frames.
#[wasm_bindgen]
pub struct Pair {
    gpu: Renderer<WgpuBackend>,
    cpu: Renderer<SkiaBackend>,
    list: DrawList,
}

#[wasm_bindgen]
impl Pair {
    /// Starts on `WebGPU` or `WebGL2`: on a canvas, or offscreen without one.
    pub async fn start(api: &str, canvas: Option<HtmlCanvasElement>) -> Result<Self, JsError> {
        let backends =
            if api == "WebGL2" { wgpu::Backends::GL } else { wgpu::Backends::BROWSER_WEBGPU };
        let builder = WgpuBackend::builder().backends(backends);
        let backend = match canvas {
            Some(canvas) => builder.canvas(canvas).await?,
            None => builder.offscreen(0, 0).await?,
        };
        let cpu = Renderer::new(SkiaBackend::new(0, 0)?);
        let mut pair = Self { gpu: Renderer::new(backend), cpu, list: DrawList::new() };
        pair.resize(SIZE.0, SIZE.1)?;
        Ok(pair)
    }

    /// Resizes both targets.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), JsError> {
        self.cpu.resize(width, height)?;
        Ok(self.gpu.resize(width, height)?)
    }

    /// Records a scene, over a transparent background or an opaque one.
    pub fn record(&mut self, scene: usize, transparent: bool) {
        self.list = record(if transparent { Color::TRANSPARENT } else { NAVY }, SCENES[scene].1);
    }

    /// Records a frame that keeps the last, and adds a disc.
    pub fn record_addition(&mut self) {
        self.list.reset(Background::Keep);
        self.list.circle((120.0, 80.0), 30.0, GOLD);
    }

    /// Draws what was recorded, and says whether there was a device to draw it on.
    pub fn render(&mut self) -> Result<bool, JsError> {
        match self.gpu.render(&self.list) {
            Err(Error::Lost) => return Ok(false),
            result => result?,
        };
        self.cpu.render(&self.list)?;
        Ok(true)
    }

    /// The largest difference between the two targets, in levels.
    pub async fn read_error(&mut self) -> Result<u8, JsError> {
        self.gpu.backend().finish().await?;
        Ok(scenes::difference(&self.gpu.read_pixels().await?, &self.cpu.read_pixels().await?).0)
    }

    /// The largest difference between the CPU's target and the bytes of an `ImageData`.
    pub async fn shown_error(&mut self, shown: Vec<u8>) -> Result<u8, JsError> {
        let shown = Pixels::from_rgba(SIZE.0, SIZE.1, shown)?;
        Ok(scenes::difference(&shown, &self.cpu.read_pixels().await?).0)
    }

    /// Destroys the device, which on WebGPU is a loss like any other.
    pub fn destroy_device(&self) {
        self.gpu.backend().device().into_iter().for_each(wgpu::Device::destroy);
    }
}
