//! What stands behind `createRenderer`. Each build has one backend.

mod fonts;
mod measured;
mod reader;
mod target;

use prebake_core::{DrawList, Error, Font, Image, Instance, Picture, Renderer};
use wasm_bindgen::prelude::*;

use crate::report;
use crate::tape::{self, Tape};
use fonts::Fonts;
use measured::Measured;
use reader::Reader;
use target::Target;

#[derive(Clone)]
enum Asset {
    Image(Image),
    Font(Font),
    Picture(Picture),
}

/// Draws the tapes of lists on one canvas.
#[wasm_bindgen]
pub struct Player {
    renderer: Renderer<target::Backend>,
    target: Target,
    list: DrawList,
    /// By the numbers that the TypeScript gives out.
    assets: Vec<Option<Asset>>,
    instances: Vec<Instance>,
    fonts: Fonts,
    /// How many characters the last frame had no font for, and whether that differs from the one before.
    missing: (u32, bool),
}

#[wasm_bindgen]
impl Player {
    /// `backend` only chooses between the interfaces of a GPU.
    pub async fn open(
        canvas: JsValue,
        backend: String,
        options: Vec<f64>,
        has_text: bool,
    ) -> Result<Player, JsError> {
        let options = tape::options(Tape(&options)).ok_or_else(|| JsError::new("bad options"))?;
        let (backend, target) = Target::open(canvas, &backend).await?;
        let renderer = Renderer::with_options(backend, options);
        Ok(Self {
            renderer,
            target,
            list: DrawList::new(),
            assets: Vec::new(),
            instances: Vec::new(),
            fonts: Fonts::new(has_text),
            missing: (0, false),
        })
    }

    /// Gives one of the browser's pictures its number.
    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(&mut self, id: usize, source: &JsValue) -> Result<(), JsError> {
        *self.slot(id) = Some(Asset::Image(prebake_canvas2d::host_image(source)?));
        Ok(())
    }

    /// Gives a font file its number.
    #[wasm_bindgen(js_name = setFont)]
    pub fn set_font(&mut self, id: usize, file: Vec<u8>) -> Result<(), JsError> {
        *self.slot(id) = Some(Asset::Font(self.fonts.read(file)?));
        Ok(())
    }

    /// Gives a picture its number. The rest is as for [`Self::record`].
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(
        &mut self,
        id: usize,
        tape: &[f64],
        strings: Vec<String>,
        assets: &[u32],
    ) -> Result<(), JsError> {
        let (assets, mut outcome) = (numbered(&self.assets, assets), Ok(()));
        let reader = Reader::new(tape, &strings, &assets, &mut self.instances, &mut self.fonts);
        let picture = Picture::record(|list| outcome = reader.all(list));
        *self.slot(id) = Some(Asset::Picture(outcome.and(picture)?));
        Ok(())
    }

    /// Frees a number, and all that was baked from it.
    pub fn release(&mut self, id: usize) {
        if let Some(Asset::Font(_)) = self.slot(id).take() {
            self.fonts.clear();
        }
    }

    /// Sets the canvas's size in device pixels, and how many of those a list's unit is.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f32) -> Result<(), JsError> {
        self.renderer.options_mut().pixel_ratio = pixel_ratio;
        Ok(self.renderer.resize(width, height)?)
    }

    /// Takes in a list. Its tape names `strings` and `assets` by their places.
    pub fn record(
        &mut self,
        tape: &[f64],
        strings: Vec<String>,
        assets: &[u32],
    ) -> Result<(), JsError> {
        let assets = numbered(&self.assets, assets);
        Ok(Reader::new(tape, &strings, &assets, &mut self.instances, &mut self.fonts)
            .all(&mut self.list)?)
    }

    /// Draws that list, and returns its statistics, or nothing while the device is lost.
    pub fn render(&mut self) -> Result<Vec<f64>, JsError> {
        let stats = match self.renderer.render(&self.list) {
            Err(Error::Lost) => return Ok(Vec::new()),
            stats => stats?,
        };
        self.missing = (stats.missing_characters, stats.missing_characters != self.missing.0);
        self.target.show(self.renderer.backend())?;
        Ok(report::stats(&stats))
    }

    /// Bakes what that list would draw, for so long at most, and says whether that finished it.
    pub fn prewarm(&mut self, milliseconds: f32) -> Result<bool, JsError> {
        Ok(self.renderer.prewarm_slice(&self.list, milliseconds)?)
    }

    /// How that list was drawn.
    pub fn explain(&self) -> Vec<f64> {
        report::explanation(&self.renderer.explain(&self.list))
    }

    /// The characters of that list that no font has, if it was just drawn with more or fewer than before.
    #[wasm_bindgen(js_name = newlyMissing)]
    pub fn newly_missing(&self) -> Option<String> {
        self.missing.1.then(|| self.list.missing_characters().into_iter().collect())
    }

    /// The tags in a rectangle of another list, which is given as for [`Self::record`].
    pub fn pick(
        &mut self,
        tape: &[f64],
        strings: Vec<String>,
        assets: &[u32],
        rect: &[f32],
    ) -> Result<Vec<String>, JsError> {
        let (assets, mut list) = (numbered(&self.assets, assets), DrawList::new());
        Reader::new(tape, &strings, &assets, &mut self.instances, &mut self.fonts)
            .all(&mut list)?;
        Ok(list.pick_rect(<[f32; 4]>::try_from(rect)?, self.renderer.options())?)
    }

    /// Takes in one text, in the same way.
    pub fn measure(
        &mut self,
        tape: &[f64],
        strings: Vec<String>,
        assets: &[u32],
    ) -> Result<Measured, JsError> {
        let assets = numbered(&self.assets, assets);
        Ok(Measured(
            Reader::new(tape, &strings, &assets, &mut self.instances, &mut self.fonts)
                .paragraph()?,
        ))
    }

    fn slot(&mut self, id: usize) -> &mut Option<Asset> {
        if self.assets.len() <= id {
            self.assets.resize(id + 1, None);
        }
        &mut self.assets[id]
    }
}

fn numbered<'a>(assets: &'a [Option<Asset>], ids: &[u32]) -> Vec<Option<&'a Asset>> {
    ids.iter().map(|&id| assets.get(id as usize)?.as_ref()).collect()
}
