use crate::assets::Content;
use crate::backend::{Backend, PixelRect, Readback, Remains};
use crate::plan::{Job, Planned, Planner, Purpose};
use crate::resolve::{Resolved, View};
use crate::{DrawList, Error, Explanation, Options, Pixels, Stats, Strategy, Surface, limits};

/// Draws lists on one backend, each the way that is cheapest there.
///
/// Keep it from frame to frame: it holds the cache.
#[derive(Debug)]
pub struct Renderer<B> {
    backend: B,
    options: Options,
    stages: Box<Stages>,
}

impl<B: Backend> Renderer<B> {
    /// A renderer with the default options.
    pub fn new(backend: B) -> Self {
        Self::with_options(backend, Options::new())
    }

    /// A renderer with these options.
    pub fn with_options(backend: B, options: Options) -> Self {
        Self { backend, options, stages: Box::default() }
    }

    /// Draws one frame.
    ///
    /// A draw that cannot be made is left out, and counted in [`Stats::skipped`]. After any error
    /// the renderer can go on with the next frame.
    pub fn render(&mut self, list: &DrawList) -> Result<Stats, Error> {
        self.stages.render(list, &self.options, &mut self.backend)
    }

    /// Bakes what `sample` would draw, as if it had repeated, and leaves the target alone. Those
    /// bakes wait for their first use however long it takes, while the budget has room.
    pub fn prewarm(&mut self, sample: &DrawList) -> Result<(), Error> {
        self.prewarm_slice(sample, f32::INFINITY).map(|_| ())
    }

    /// Does about `milliseconds` of [`prewarm`](Self::prewarm), by predicted cost, and says whether
    /// that finished it. Call it again with the same sample until it has.
    pub fn prewarm_slice(&mut self, sample: &DrawList, milliseconds: f32) -> Result<bool, Error> {
        self.stages.prewarm(sample, milliseconds, &self.options, &mut self.backend)
    }

    /// How the last frame was drawn, and why. `list` is that frame's, which has the names of its tags.
    pub fn explain(&self, list: &DrawList) -> Explanation {
        self.stages.planner.explain(&self.stages.resolved, &list.tables)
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
        self.stages.planner.cache.trim(bytes);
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

impl<B: Readback> Renderer<B> {
    /// The target's pixels.
    pub async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        self.backend.read_pixels().await
    }
}

/// All of a renderer that does not depend on the backend's type, so that it is compiled once.
#[derive(Debug, Default)]
struct Stages {
    resolved: Resolved,
    planner: Planner,
    /// The target's pixels have gone since the last frame, whatever the backend says next.
    target_changed: bool,
}

impl Stages {
    fn render(
        &mut self,
        list: &DrawList,
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<Stats, Error> {
        let bounds = self.begin(list, options, backend)?;
        let mut stats = Stats::default();
        for (surface, paint) in &list.paints {
            self.paint(surface, paint, options, backend, &mut stats)?;
        }
        let purpose = Purpose::Frame { intact: !std::mem::take(&mut self.target_changed) };
        self.run(list, view(bounds, options), purpose, options, backend, &mut stats)?;
        stats.evicted = std::mem::take(&mut self.planner.cache.evicted);
        stats.cache_bytes = self.planner.cache.store.bytes() as u64;
        Ok(stats)
    }

    fn prewarm(
        &mut self,
        list: &DrawList,
        milliseconds: f32,
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<bool, Error> {
        let bounds = self.begin(list, options, backend)?;
        let purpose = Purpose::Prewarm(milliseconds);
        Ok(!self
            .run(list, view(bounds, options), purpose, options, backend, &mut Stats::default())?
            .deferred)
    }

    fn begin(
        &mut self,
        list: &DrawList,
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<PixelRect, Error> {
        options.check()?;
        list.refusal.clone().map_or(Ok(()), Err)?;
        let start = backend.begin_frame();
        if matches!(start, Err(Error::Lost))
            || start.as_ref().is_ok_and(|start| start.remains == Remains::Nothing)
        {
            self.planner.forget(false);
        }
        let (start, abilities) = (start?, backend.abilities());
        self.target_changed |= start.remains != Remains::Everything;
        limits::check_size(start.width, start.height)?;
        Error::check(
            "the target's longer side",
            start.width.max(start.height).into(),
            abilities.max_texture_side.into(),
        )?;
        let cache = &mut self.planner.cache;
        (cache.store.atlas_side, cache.store.max_side) =
            (abilities.atlas_side, abilities.max_texture_side);
        cache.begin_frame(options.cache_budget);
        Ok(PixelRect::sized(start.width, start.height))
    }

    fn paint(
        &mut self,
        surface: &Surface,
        list: &DrawList,
        options: &Options,
        backend: &mut dyn Backend,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let version = surface.image().version();
        let Content::Surface { storage, size: (width @ 1.., height @ 1..) } = &version.content
        else {
            return Ok(());
        };
        let most = backend.abilities().max_texture_side;
        Error::check("a surface's longer side", (*width.max(height)).into(), most.into())?;
        let view = View {
            pixel_ratio: 1.0,
            surface: Some(**storage),
            ..view(PixelRect::sized(*width, *height), options)
        };
        let purpose = Purpose::Paint(self.planner.cache.surface(**storage));
        if let Some(slot) = self.run(list, view, purpose, options, backend, stats)?.painted {
            self.planner.cache.add_surface(storage, slot);
        }
        surface.mark_painted();
        Ok(())
    }

    /// Resolves, plans and executes one list.
    fn run(
        &mut self,
        list: &DrawList,
        view: View,
        purpose: Purpose,
        options: &Options,
        backend: &mut dyn Backend,
        stats: &mut Stats,
    ) -> Result<Planned, Error> {
        self.resolved.resolve(list, view, stats);
        let profile = options.profile.unwrap_or_else(|| backend.profile());
        let job = Job {
            resolved: &self.resolved,
            tables: &list.tables,
            options,
            abilities: backend.abilities(),
            profile: &profile,
            background: list.background,
            bounds: view.bounds,
            purpose,
        };
        let before = *stats;
        let mut planned = self.planner.run(job, backend, stats);
        if let Err(Error::OutOfMemory { .. }) = planned {
            // Give back all that the cache holds, then draw with no bakes.
            self.planner.forget(true);
            self.planner.free_now(backend)?;
            *stats = before;
            let options = &options.strategy(Strategy::Direct).cache_budget(0);
            self.planner.cache.begin_frame(0);
            planned = self.planner.run(Job { options, ..job }, backend, stats);
        }
        if let Err(error) = &planned {
            self.planner.forget(matches!(error, Error::OutOfMemory { .. }));
        }
        self.resolved.release_assets();
        planned
    }
}

fn view(bounds: PixelRect, options: &Options) -> View {
    let Options { pixel_ratio, snap, culling, .. } = *options;
    View { bounds, pixel_ratio, snap, culling, surface: None }
}
