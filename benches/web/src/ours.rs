//! Our backends as contenders in a browser.

use prebake_bench_common::Player;
use prebake_canvas2d::Canvas2dBackend;
use prebake_scenes::{HEIGHT, WIDTH};
use prebake_skia::SkiaBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// A renderer of ours, on a canvas.
#[wasm_bindgen]
pub struct Ours(Choice);

enum Choice {
    Canvas(Box<Player<Canvas2dBackend>>),
    Skia(Box<Player<SkiaBackend>>, Screen),
    #[cfg(feature = "gpu")]
    Gpu(Box<Player<prebake_wgpu::WgpuBackend>>),
}

/// Does the same to the player, whichever its backend.
macro_rules! with_player {
    ($ours:expr, $player:ident => $body:expr) => {
        match &mut $ours.0 {
            Choice::Canvas($player) => $body,
            Choice::Skia($player, _) => $body,
            #[cfg(feature = "gpu")]
            Choice::Gpu($player) => $body,
        }
    };
}

#[wasm_bindgen]
impl Ours {
    /// Starts a backend and a strategy, both by name.
    pub async fn open(
        backend: String,
        strategy: String,
        canvas: HtmlCanvasElement,
    ) -> Result<Self, JsError> {
        let strategy = strategy.as_str();
        Ok(Self(match backend.as_str() {
            "canvas2d" => {
                Choice::Canvas(Player::new(Canvas2dBackend::new(&canvas)?, strategy)?.into())
            }
            "skia" => {
                let player = Player::new(SkiaBackend::new(WIDTH, HEIGHT)?, strategy)?;
                Choice::Skia(player.into(), Screen::new(&canvas)?)
            }
            #[cfg(feature = "gpu")]
            name @ ("wgpu-webgl2" | "wgpu-webgpu") => {
                use prebake_wgpu::{WgpuBackend, wgpu::Backends};
                let interface =
                    if name == "wgpu-webgl2" { Backends::GL } else { Backends::BROWSER_WEBGPU };
                let backend = WgpuBackend::builder().backends(interface).canvas(canvas).await?;
                Choice::Gpu(Player::new(backend, strategy)?.into())
            }
            _ => {
                return Err(JsError::new(&format!("this build has no backend called `{backend}`")));
            }
        }))
    }

    /// Simulates a frame and queues it.
    pub fn simulate(&mut self, scene: &str, frame: u32) -> Result<(), JsError> {
        with_player!(self, player => player.simulate(crate::parse(scene)?, frame))?;
        Ok(())
    }

    /// Records the oldest frame in the queue, and draws it on the canvas.
    pub fn draw(&mut self) -> Result<(), JsValue> {
        with_player!(self, player => player.draw()).map_err(JsError::from)?;
        if let Choice::Skia(player, screen) = &mut self.0 {
            screen.show(player.renderer.backend())?;
        }
        Ok(())
    }

    /// Renders the last frame again with nothing baked.
    #[wasm_bindgen(js_name = drawDirectly)]
    pub fn draw_directly(&mut self) -> Result<(), JsError> {
        Ok(with_player!(self, player => player.draw_directly())?)
    }

    /// The statistics of the last frame.
    #[wasm_bindgen(js_name = statsJson)]
    pub fn stats_json(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&with_player!(self, player => player.stats))?)
    }

    /// What it drew last, with straight alpha.
    pub async fn picture(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(with_player!(self, player => player.renderer.read_pixels().await)?.to_rgba())
    }
}

/// Where the skia backend's pixels are shown. The other backends end on a canvas, so it must too.
struct Screen {
    context: CanvasRenderingContext2d,
    straight: Vec<u8>,
}

impl Screen {
    fn new(canvas: &HtmlCanvasElement) -> Result<Self, JsError> {
        let context = canvas.get_context("2d").ok().flatten();
        let context = context.ok_or_else(|| JsError::new("no 2D context"))?.unchecked_into();
        Ok(Self { context, straight: Vec::new() })
    }

    fn show(&mut self, backend: &SkiaBackend) -> Result<(), JsValue> {
        self.straight.resize(backend.bytes().len(), 0);
        prebake_raster::unpremultiply(backend.bytes(), &mut self.straight);
        let image = ImageData::new_with_u8_clamped_array(Clamped(&self.straight), WIDTH)?;
        self.context.put_image_data(&image, 0.0, 0.0)
    }
}
