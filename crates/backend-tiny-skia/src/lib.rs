//! A backend for [prebake](https://docs.rs/prebake) that draws with tiny-skia, on a [`Pixmap`].
//!
//! It is also the shortest example of a backend. This file answers core's questions and keeps the
//! textures, `draw` makes each operation, and `convert` turns core's values into tiny-skia's.

mod convert;
mod draw;
mod texture;

use prebake_core::backend::{
    Abilities, Backend, Cost, CostProfile, FrameStart, Plan, Readback, Remains, Target,
};
use prebake_core::{Error, Pixels, limits};
use prebake_raster::Cells;
use texture::Textures;
pub use tiny_skia;
use tiny_skia::Pixmap;

/// Draws on a tiny-skia [`Pixmap`], which the program may draw on too.
///
/// It is for programs that use tiny-skia already. `SkiaBackend` is several times as quick, and its
/// edges are more exact.
///
/// ```
/// # use prebake_core::{Color, DrawList, Renderer};
/// # use prebake_tiny_skia::{TinySkiaBackend, tiny_skia};
/// let mut pixmap = tiny_skia::Pixmap::new(64, 48).unwrap();
/// pixmap.fill(tiny_skia::Color::WHITE);
/// let mut renderer = Renderer::new(TinySkiaBackend::from_pixmap(pixmap)?);
///
/// let mut list = DrawList::new();
/// list.reset(prebake_core::Background::Keep);
/// list.circle((32.0, 24.0), 10.0, Color::BLACK);
/// renderer.render(&list)?;
///
/// let pixmap = renderer.backend().pixmap();
/// assert_eq!([0, 32].map(|x| pixmap.pixel(x, 24).unwrap().red()), [255, 0]);
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Debug)]
pub struct TinySkiaBackend {
    target: Pixmap,
    /// The size that was asked for, if a side of it is zero. No pixmap can have that.
    empty_size: Option<(u32, u32)>,
    textures: Textures,
    cells: Cells,
    remains: Remains,
}

impl TinySkiaBackend {
    /// A transparent target of this size in pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let mut backend = Self::from_pixmap(texture::blank(1, 1)?)?;
        backend.resize(width, height)?;
        Ok(backend)
    }

    /// Draws on `pixmap`, whose pixels stay until a frame clears or covers them.
    pub fn from_pixmap(pixmap: Pixmap) -> Result<Self, Error> {
        limits::check_size(pixmap.width(), pixmap.height())?;
        let (textures, remains) = (Textures::default(), Remains::Nothing);
        Ok(Self { target: pixmap, empty_size: None, textures, cells: Cells::default(), remains })
    }

    /// The target's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.empty_size.unwrap_or((self.target.width(), self.target.height()))
    }

    /// The target. While its size is zero, this is one transparent pixel.
    pub fn pixmap(&self) -> &Pixmap {
        &self.target
    }

    /// The target, to draw on or to swap for one of any size. The next frame is redrawn whole.
    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        (self.empty_size, self.remains) = (None, self.remains.min(Remains::Textures));
        &mut self.target
    }

    /// A copy of the target.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        let (width, height) = self.size();
        let bytes = &self.target.data()[..width as usize * height as usize * 4];
        Pixels::from_premultiplied(width, height, bytes.to_vec())
    }
}

impl Backend for TinySkiaBackend {
    fn abilities(&self) -> Abilities {
        // A pattern shader reads all of its pixmap. tiny-skia's own strokes have holes where a curve is
        // tighter than the pen, so core outlines those and fills their edges.
        // A run would be core's drawing, and not tiny-skia's.
        Abilities {
            takes_runs: false,
            draws_paths: true,
            clamps_sources: false,
            ..Abilities::SOFTWARE
        }
    }

    fn profile(&self) -> CostProfile {
        // Estimates, checked on the benchmark's arena. Every image goes through a float pipeline.
        let mut profile = CostProfile::SOFTWARE;
        profile.copy = Cost::new(300.0, 3.0);
        profile.scaled = Cost::new(400.0, 12.0);
        profile.mirrored = Cost::new(400.0, 12.0);
        profile.rotated = Cost::new(2_000.0, 14.0);
        profile.recolor = Cost::new(200.0, 2.0);
        profile.rect = Cost::new(200.0, 0.8);
        profile.circle = Cost::new(3_000.0, 8.0);
        profile.path = Cost::new(2_000.0, 6.0);
        profile.path_segment = 200.0;
        profile
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        let empty_size = (width == 0 || height == 0).then_some((width, height));
        let (width, height) = if empty_size.is_some() { (1, 1) } else { (width, height) };
        *self.pixmap_mut() = texture::blank(width, height)?;
        self.empty_size = empty_size;
        Ok(())
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        let (width, height) = self.size();
        // The program may have swapped in a pixmap of its own.
        limits::check_size(width, height)?;
        let remains = std::mem::replace(&mut self.remains, Remains::Everything);
        Ok(FrameStart { width, height, remains })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        for new in &plan.new_textures {
            self.textures.insert(new.id, texture::blank(new.width, new.height)?);
        }
        for upload in &plan.uploads {
            if let Some(pixmap) = self.textures.get_mut(&upload.texture) {
                texture::write(pixmap, upload.area, plan.upload_bytes(upload));
            }
        }
        for pass in &plan.passes {
            match pass.target {
                Target::Main => {
                    draw::pass(&mut self.target, plan, pass, &self.textures, &mut self.cells)
                }
                // A pass never reads its own target, so that can be taken out meanwhile.
                Target::Texture(id) => {
                    let Some(mut target) = self.textures.remove(&id) else { continue };
                    draw::pass(&mut target, plan, pass, &self.textures, &mut self.cells);
                    self.textures.insert(id, target);
                }
            }
        }
        for id in &plan.frees {
            self.textures.remove(id);
        }
        Ok(plan.passes.iter().map(|pass| plan.ops(pass).len() as u32).sum())
    }
}

impl Readback for TinySkiaBackend {
    async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.pixels()
    }
}
