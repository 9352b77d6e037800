//! Plays scripts on one backend, each through a new renderer. Starting a device takes far longer
//! than a case does, so the backend stays and is swept clean in between.

use std::collections::BTreeMap;
use std::pin::Pin;

use prebake_core::backend::{Abilities, Backend, FrameStart, Plan, Readback, Remains, TextureId};
use prebake_core::{CostProfile, Error, Pixels, Renderer, Stats};

use crate::{Script, Way};

/// A backend that can be read, of any type.
pub trait Device: Backend {
    /// See [`Readback::read_pixels`].
    fn read(&mut self) -> Pin<Box<dyn Future<Output = Result<Pixels, Error>> + '_>>;
}

impl<B: Backend + Readback> Device for B {
    fn read(&mut self) -> Pin<Box<dyn Future<Output = Result<Pixels, Error>> + '_>> {
        Box::pin(self.read_pixels())
    }
}

/// One frame as it came out.
#[derive(Clone, Debug)]
pub struct Shot {
    /// The picture.
    pub pixels: Pixels,
    /// What the renderer says that it took.
    pub stats: Stats,
    /// The bytes of all textures that the backend was left with, counted from the plans.
    pub texture_bytes: usize,
}

/// A backend under test.
pub struct Rig {
    device: Box<dyn Device>,
    textures: BTreeMap<TextureId, usize>,
    way: Way,
    swept: bool,
}

impl Rig {
    /// Takes a backend of any size.
    pub fn new(device: impl Device + 'static) -> Self {
        Self { device: Box::new(device), textures: BTreeMap::new(), way: Way::AUTO, swept: false }
    }

    /// Whether the platform draws paths and samples images its own way, as Canvas 2D does.
    pub fn is_canvas(&self) -> bool {
        self.device.abilities().draws_paths
    }

    /// Whether it can be sent runs.
    pub fn takes_runs(&self) -> bool {
        self.device.abilities().takes_runs
    }

    /// Plays `script` from a blank target and an empty cache.
    pub async fn play(&mut self, script: &Script, way: Way) -> Result<Vec<Shot>, Error> {
        self.way = way;
        let mut renderer = Renderer::new(self);
        let (mut shots, mut size) = (Vec::new(), None);
        for (number, frame) in script.frames.iter().enumerate() {
            let due = |frames: u32| frames.checked_shr(number as u32).unwrap_or(0) & 1 == 1;
            if number == 0 || due(way.losses) {
                renderer.backend_mut().sweep()?;
                size = None;
            }
            if size.replace(frame.size) != Some(frame.size) {
                renderer.resize(frame.size.0, frame.size.1)?;
            }
            if due(way.evictions) {
                renderer.trim_cache(0);
            }
            frame.swap_assets();
            *renderer.options_mut() = way.options.pixel_ratio(frame.pixel_ratio).snap(frame.snap);
            renderer.options_mut().damage &= way.whole_from.is_none_or(|first| number < first);
            let stats = renderer.render(&frame.list)?;
            let rig = renderer.backend_mut();
            let texture_bytes = rig.textures.values().sum();
            shots.push(Shot { pixels: rig.device.read().await?, stats, texture_bytes });
        }
        Ok(shots)
    }

    /// Takes every texture away, as the loss of a device does.
    fn sweep(&mut self) -> Result<(), Error> {
        let mut plan = Plan::default();
        plan.frees.extend(std::mem::take(&mut self.textures).into_keys());
        self.swept = true;
        self.device.begin_frame()?;
        self.device.execute(&plan).map(|_| ())
    }
}

impl Backend for &mut Rig {
    fn abilities(&self) -> Abilities {
        let own = self.device.abilities();
        let max_texture_side = self.way.max_texture_side.unwrap_or(own.max_texture_side);
        let side = |own: u32| self.way.atlas_side.unwrap_or(own).min(max_texture_side);
        let atlas_side = own.atlas_side.map(side);
        Abilities { max_texture_side, atlas_side, ..own }
    }

    fn profile(&self) -> CostProfile {
        self.device.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.device.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        let start = self.device.begin_frame()?;
        let remains =
            if std::mem::take(&mut self.swept) { Remains::Nothing } else { start.remains };
        Ok(FrameStart { remains, ..start })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let most = self.abilities().max_texture_side;
        for new in &plan.new_textures {
            if new.width.max(new.height) > most {
                return Err(Error::Backend(format!("{new:?} has a side over {most}")));
            }
            self.textures.insert(new.id, (new.width * new.height) as usize * new.format.bytes());
        }
        for id in &plan.frees {
            self.textures.remove(id);
        }
        self.device.execute(plan)
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        self.device.read_page(page)
    }
}
