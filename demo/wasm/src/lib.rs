//! The wasm of the demo. `demo/src/modules.d.ts` declares its exports.
#![cfg(target_arch = "wasm32")]

mod board;
mod shown;
mod stage;

use prebake_core::{DrawList, Renderer};
use prebake_scenes::arena::{Arena, Cast};
use prebake_scenes::{Art, Frame, Ground, HEIGHT, Picture, Scene, WIDTH};
use prebake_skia::SkiaBackend;
use wasm_bindgen::prelude::*;

/// Makes a panic reach the console with its message.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// The name of each picture, in the order by which frames refer to them.
#[wasm_bindgen(js_name = pictureNames)]
pub fn picture_names() -> Vec<String> {
    Picture::ALL.iter().map(|picture| picture.name().to_owned()).collect()
}

/// The art, and the frame that both sides of the page draw.
#[wasm_bindgen]
pub struct World {
    art: Art,
    frame: Frame,
}

#[wasm_bindgen]
impl World {
    /// Decodes the art.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self { art: Art::load()?, frame: Frame::Arena(Arena::default()) })
    }

    /// Simulates a frame. A `shower` adds the explosions and flames of `meteors` to any fight.
    pub fn simulate(&mut self, scene: &str, number: u32, shower: bool) -> Result<(), JsError> {
        let scene: Scene = scene.parse().map_err(|why: String| JsError::new(&why))?;
        let Cast { explosions, puffs, .. } = Cast::METEORS;
        let showered = |cast| Frame::Arena(Cast { explosions, puffs, ..cast }.frame(number));
        self.frame = match scene {
            Scene::Duel if shower => showered(Cast::DUEL),
            Scene::Effects if shower => showered(Cast::EFFECTS),
            Scene::Royale if shower => showered(Cast::ROYALE),
            _ => scene.frame(number),
        };
        Ok(())
    }

    /// That frame, for the plain Canvas program.
    #[wasm_bindgen(js_name = frameJson)]
    pub fn frame_json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.frame)?)
    }

    /// The island that lies under a fight, as RGBA.
    pub fn ground(&self) -> Result<Vec<u8>, JsError> {
        let (mut renderer, mut list) =
            (Renderer::new(SkiaBackend::new(WIDTH, HEIGHT)?), DrawList::new());
        Ground::new()?.record(&Arena::default(), &self.art, &mut list);
        renderer.render(&list)?;
        Ok(renderer.backend().pixels()?.to_rgba())
    }
}
