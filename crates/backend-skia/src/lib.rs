//! [prebake](https://docs.rs/prebake)'s CPU backend, on SIMD kernels of its own. It gives the
//! same bytes natively and on wasm.

use prebake_core::backend::{
    Abilities, Backend, CostProfile, FrameStart, InMemory, Plan, Readback, Remains, Rows, TextureId,
};
use prebake_core::{Error, Pixels, limits};
use prebake_raster::{Executor, Isa};

/// Draws into memory: its own, or a [`Buffer`](prebake_core::Buffer) of yours.
///
/// ```
/// # use prebake_core::{Buffer, Color, DrawList, Renderer};
/// # use prebake_skia::SkiaBackend;
/// let (mut renderer, mut list) = (Renderer::new(SkiaBackend::new(0, 0)?), DrawList::new());
/// let mut window = vec![0u32; 640 * 480];
/// for x in [100.0, 104.0] {
///     list.reset(Color::hex(0x204060));
///     list.circle((x, 50.0), 10.0, Color::WHITE);
///     let buffer = Buffer::new(&mut window, 640, 480).bgra().holds_last_frame(true);
///     for changed in renderer.render_into(&list, buffer)?.changed {
///         // Present this part of the window.
///         assert!(x == 100.0 || changed.width < 100);
///     }
/// }
/// assert_eq!(window[0], 0xff204060);
/// # Ok::<(), prebake_core::Error>(())
/// ```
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

impl InMemory for SkiaBackend {
    fn execute_on(&mut self, plan: &Plan, rows: Rows<'_>) -> Result<u32, Error> {
        self.executor.execute_on(plan, Some(rows))
    }
}

impl Readback for SkiaBackend {
    async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.pixels()
    }
}
