use crate::assets::Content;
use crate::backend::{Backend, InMemory, Readback};
use crate::buffer::Lender;
use crate::stages::Stages;
use crate::{Buffer, DrawList, Drawn, Error, Explanation, Options, Pixels, Stats, Surface, limits};

/// Draws lists on one backend, each the way that is cheapest there.
///
/// Keep it from frame to frame: it holds the cache.
///
/// ```
/// # use prebake_core::{Color, DrawList, Options, Renderer, Snap, Strategy};
/// # use prebake_skia::SkiaBackend;
/// let options = Options::new().strategy(Strategy::Auto).snap(Snap::Rigid);
/// let mut renderer = Renderer::with_options(SkiaBackend::new(320, 200)?, options);
/// let mut list = DrawList::new();
/// list.reset(Color::WHITE);
/// list.circle((80.0, 40.0), 9.5, Color::BLACK).tag("dot");
/// list.circle((f32::NAN, 40.0), 9.5, Color::BLACK);
///
/// let stats = renderer.render(&list)?;
/// assert_eq!((stats.direct, stats.skipped.not_finite), (1, 1));
/// for row in renderer.explain(&list).rows {
///     println!("{:?}, a {:?}: {:?}", row.tag, row.kind, row.reason);
/// }
/// assert_eq!(renderer.backend().pixels()?.get(80, 40), Some([0, 0, 0, 255]));
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Renderer<B> {
    backend: B,
    options: Options,
    stages: Box<Stages>,
    lender: Lender,
}

impl<B: Backend> Renderer<B> {
    /// A renderer with the default options.
    pub fn new(backend: B) -> Self {
        Self::with_options(backend, Options::new())
    }

    /// A renderer with these options.
    pub fn with_options(backend: B, options: Options) -> Self {
        Self { backend, options, stages: Box::default(), lender: Lender::default() }
    }

    /// Draws one frame.
    ///
    /// A draw that cannot be made is left out, and counted in [`Stats::skipped`]. After any error
    /// the renderer can go on with the next frame.
    pub fn render(&mut self, list: &DrawList) -> Result<Stats, Error> {
        self.stages.target_changed |= self.lender.forget();
        self.stages.render_list(list, &self.options, &mut self.backend)
    }

    /// Bakes what `sample` would draw, as if it had repeated, and leaves the target alone. Those
    /// bakes wait for their first use however long it takes, while the budget has room.
    pub fn prewarm(&mut self, sample: &DrawList) -> Result<(), Error> {
        self.prewarm_slice(sample, f32::INFINITY).map(|_| ())
    }

    /// Does about `milliseconds` of [`prewarm`](Self::prewarm), by predicted cost, and says whether
    /// that finished it. Call it again with the same sample until it has.
    pub fn prewarm_slice(&mut self, sample: &DrawList, milliseconds: f32) -> Result<bool, Error> {
        self.stages.prewarm_list(sample, milliseconds, &self.options, &mut self.backend)
    }

    /// How the last frame was drawn, and why. `list` is that frame's, which has the names of its tags.
    pub fn explain(&self, list: &DrawList) -> Explanation {
        self.stages.explain(&list.tables)
    }

    /// Sets the target's size in device pixels, which clears it.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        self.stages.target_changed = true;
        self.backend.resize(width, height)
    }

    /// Whether this renderer has no pixels for `surface`: it is new or resized, or the device was
    /// lost. Ask before each frame, and [paint](DrawList::paint) it again if so.
    pub fn needs_paint(&self, surface: &Surface) -> bool {
        match &surface.image().version().content {
            Content::Surface { storage, .. } => {
                self.stages.planner.cache.surface(**storage).is_none()
            }
            _ => true,
        }
    }

    /// Gives up the least recently used bakes until the cache holds `bytes` at most. The backend
    /// frees them with the next frame.
    pub fn trim_cache(&mut self, bytes: usize) {
        self.stages.planner.trim(bytes);
    }

    /// The settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The settings, to change for the frames to come.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// The backend.
    pub fn backend(&self) -> &B {
        &self.backend
    }

    /// The backend, for its own methods.
    pub fn backend_mut(&mut self) -> &mut B {
        &mut self.backend
    }
}

/// The stages, for a caller whose draws are not in a list.
impl<B: Backend> Renderer<B> {
    pub(crate) fn parts(&mut self) -> (&mut Stages, &Options, &mut dyn Backend) {
        (&mut self.stages, &self.options, &mut self.backend)
    }
}

impl<B: InMemory> Renderer<B> {
    /// Draws one frame straight into pixels that you own, in place of the backend's target, and says which
    /// of them changed. The frame has the buffer's size.
    ///
    /// It fails as [`render`](Self::render) does, or if the buffer is too short for its size.
    pub fn render_into(&mut self, list: &DrawList, buffer: Buffer<'_>) -> Result<Drawn<'_>, Error> {
        let mut backend = self.lender.lend(buffer, &mut self.backend)?;
        let stats = self.stages.render_list(list, &self.options, &mut backend)?;
        Ok(Drawn { stats, changed: backend.finish() })
    }
}

impl<B: Readback> Renderer<B> {
    /// The target's pixels.
    pub async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.backend.read_pixels().await
    }
}
