//! The wasm of the browser benchmarks. `page/src/modules.d.ts` declares its exports.
#![cfg(target_arch = "wasm32")]

mod ours;

use prebake_core::Pixels;
use prebake_scenes::{HEIGHT, Picture, Scene, WIDTH};
use wasm_bindgen::prelude::*;

/// Makes a panic reach the xtask with its message.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// The name of each picture, in the order by which frames refer to them.
#[wasm_bindgen(js_name = pictureNames)]
pub fn picture_names() -> Vec<String> {
    Picture::ALL.iter().map(|picture| picture.name().to_owned()).collect()
}

/// Simulates a frame, for a rival to draw.
#[wasm_bindgen(js_name = frameJson)]
pub fn frame_json(scene: &str, frame: u32) -> Result<String, JsError> {
    Ok(serde_json::to_string(&parse(scene)?.frame(frame))?)
}

/// Checks pictures of one scene, given with straight alpha. Its verdicts are JSON.
#[wasm_bindgen]
pub struct Judge(prebake_bench_common::Judge);

#[wasm_bindgen]
impl Judge {
    /// A judge of this scene.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Result<Self, JsError> {
        Ok(Self(prebake_bench_common::Judge::new(parse(scene)?)?))
    }

    /// Checks a picture of ours, and its sharpness against `direct`, from the same backend.
    pub fn ours(
        &mut self,
        frame: u32,
        backend: &str,
        picture: Vec<u8>,
        direct: Vec<u8>,
    ) -> Result<String, JsError> {
        let bound = match backend {
            "canvas2d" => prebake_bench_common::Judge::CANVAS_MEAN,
            _ => prebake_bench_common::Judge::EXACT_MEAN,
        };
        Ok(serde_json::to_string(&self.0.ours(
            frame,
            &pixels(picture)?,
            &pixels(direct)?,
            bound,
        )?)?)
    }

    /// Checks a rival's picture.
    pub fn peer(&mut self, frame: u32, picture: Vec<u8>) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.peer(frame, &pixels(picture)?)?)?)
    }
}

fn parse(scene: &str) -> Result<Scene, JsError> {
    scene.parse().map_err(|why: String| JsError::new(&why))
}

fn pixels(bytes: Vec<u8>) -> Result<Pixels, JsError> {
    Ok(Pixels::from_rgba(WIDTH, HEIGHT, bytes)?)
}
