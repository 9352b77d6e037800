//! [prebake](https://docs.rs/prebake)'s CPU backend, on SIMD kernels of its own. It gives the
//! same bytes natively and on wasm.

use prebake_core::backend::{
    Abilities, Backend, CostProfile, FrameStart, Plan, Readback, Remains, TextureId,
};
use prebake_core::{Error, Pixels, limits};
use prebake_raster::{Executor, Isa};

/// Draws into memory.
#[derive(Debug)]
pub struct SkiaBackend {
    executor: Executor,
    remains: Remains,
}

impl SkiaBackend {
    /// A transparent target of this size in pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        Ok(Self { executor: Executor::new(width, height)?, remains: Remains::Nothing })
    }

    /// Sets how many threads may draw a large frame, in bands of rows. The default is all the
    /// cores with the `threads` feature; without it there is only ever one. The bytes are the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.executor.set_threads(threads);
        self
    }

    /// Draws with this instruction set in place of the best, to test or time it.
    #[doc(hidden)]
    pub fn isa(mut self, isa: Isa) -> Self {
        self.executor.set_isa(isa);
        self
    }

    /// The target's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.executor.size()
    }

    /// The target as it is: premultiplied RGBA bytes, in rows from the top.
    pub fn bytes(&self) -> &[u8] {
        self.executor.bytes()
    }

    /// A copy of the target.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        let (width, height) = self.size();
        Pixels::from_premultiplied(width, height, self.bytes().to_vec())
    }
}

impl Backend for SkiaBackend {
    fn abilities(&self) -> Abilities {
        Abilities { threads: self.executor.threads(), reads_pages: true, ..Abilities::SOFTWARE }
    }

    fn profile(&self) -> CostProfile {
        CostProfile::SOFTWARE
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        self.executor.resize(width, height)?;
        self.remains = self.remains.min(Remains::Textures);
        Ok(())
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        let ((width, height), remains) = (self.size(), self.remains);
        self.remains = Remains::Everything;
        Ok(FrameStart { width, height, remains })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        self.executor.execute(plan)
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        self.executor.texture_bytes(page).map(<[u8]>::to_vec)
    }
}

impl Readback for SkiaBackend {
    async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.pixels()
    }
}
