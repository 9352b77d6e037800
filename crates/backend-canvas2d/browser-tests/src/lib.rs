//! Lets the pages draw small scenes with the Canvas 2D backend, and with skia to compare.

#![cfg(target_arch = "wasm32")]

mod scenes;
mod spy;

use prebake_canvas2d::{Canvas2dBackend, host_image};
use prebake_core::backend::{Backend, Readback};
use prebake_core::{Cost, CostProfile, DrawList, Error, Options, Renderer, Strategy};
use prebake_skia::SkiaBackend;
use wasm_bindgen::prelude::*;

use scenes::{Art, HEIGHT, SCENES, WIDTH};
use spy::Spy;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
}

/// The names of the scenes.
#[wasm_bindgen(js_name = sceneNames)]
pub fn scene_names() -> Vec<String> {
    SCENES.iter().map(|(name, _)| (*name).to_owned()).collect()
}

/// The pictures that scenes draw.
#[wasm_bindgen]
pub struct Props(Art);

#[wasm_bindgen]
impl Props {
    /// Pictures made of pixels.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Props, JsError> {
        Ok(Self(Art::new()?))
    }

    /// Shows one of the browser's pictures in place of the tile.
    #[wasm_bindgen(js_name = replaceTile)]
    pub fn replace_tile(&mut self, source: &JsValue) -> Result<(), JsError> {
        self.0.tile = host_image(source)?;
        Ok(())
    }

    /// A scene as the skia backend draws it, premultiplied.
    pub fn expected(&self, scene: &str) -> Result<Vec<u8>, JsError> {
        let mut renderer = renderer(SkiaBackend::new(WIDTH, HEIGHT)?, Strategy::Direct);
        renderer.render(&self.record(scene)?)?;
        Ok(read(renderer.backend_mut())?)
    }

    fn record(&self, scene: &str) -> Result<DrawList, JsError> {
        let found = SCENES.iter().find(|(name, _)| *name == scene);
        let (_, record) = found.ok_or_else(|| JsError::new("no such scene"))?;
        let mut list = DrawList::new();
        record(&mut list, &self.0);
        Ok(list)
    }
}

/// A renderer on Canvas 2D.
#[wasm_bindgen]
pub struct Stage(Renderer<Spy>);

#[wasm_bindgen]
impl Stage {
    /// `kind` says what `target` is: `element`, `offscreen` or `context`.
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &str, target: &JsValue, bake: bool) -> Result<Stage, JsError> {
        let mut backend = match kind {
            "element" => Canvas2dBackend::new(target.unchecked_ref()),
            "offscreen" => Canvas2dBackend::offscreen(target.unchecked_ref()),
            _ => Canvas2dBackend::with_context(target),
        }?;
        backend.resize(WIDTH, HEIGHT)?;
        let strategy = if bake { Strategy::Bake } else { Strategy::Direct };
        Ok(Self(renderer(Spy::new(backend), strategy)))
    }

    /// Makes each call so dear that all that can be is composed in memory.
    #[wasm_bindgen(js_name = forceRuns)]
    pub fn force_runs(&mut self) {
        let (mut profile, dear) = (CostProfile::PIXEL_BOUND, Cost::new(500_000.0, 1.0));
        (profile.copy, profile.rect, profile.circle, profile.path) = (dear, dear, dear, dear);
        *self.0.options_mut() = Options::new().profile(profile);
    }

    /// Draws a frame, and returns how many bakes that made.
    pub fn draw(&mut self, props: &Props, scene: &str) -> Result<u32, JsError> {
        Ok(self.0.render(&props.record(scene)?)?.baked)
    }

    /// The canvas's pixels, premultiplied.
    pub fn read(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(read(&mut self.0.backend_mut().backend)?)
    }

    /// The kinds of operation and blend that have reached the backend.
    pub fn seen(&self) -> Vec<String> {
        self.0.backend().seen.iter().cloned().collect()
    }

    /// What the backend takes its operations to cost.
    pub fn profile(&self) -> String {
        format!("{:?}", self.0.backend().profile())
    }

    /// How many aligned copies a turned sprite of 64 pixels is taken to cost.
    #[wasm_bindgen(js_name = priceOfTurning)]
    pub fn price_of_turning(&self) -> f32 {
        let profile = self.0.backend().profile();
        profile.rotated.of(4096.0) / profile.copy.of(4096.0)
    }

    /// What the backend said was left, as the last frame began.
    pub fn remains(&self) -> String {
        format!("{:?}", self.0.backend().remains)
    }
}

fn renderer<B: Backend>(backend: B, strategy: Strategy) -> Renderer<B> {
    Renderer::with_options(backend, Options::new().strategy(strategy))
}

/// Both backends are ready at once, so nothing really blocks.
fn read(backend: &mut impl Readback) -> Result<Vec<u8>, Error> {
    Ok(pollster::block_on(backend.read_pixels())?.premultiplied().to_vec())
}
