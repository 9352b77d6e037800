//! One frame's way through the stages.

use crate::assets::Content;
use crate::backend::{Backend, PixelRect, Remains};
use crate::host::Tracer;
use crate::plan::{Composing, Job, Lowering, Planned, Planner, Purpose, no_sprite_gains_by_a_bake};
use crate::record::Tables;
use crate::resolve::{Resolved, View};
use crate::{Background, DrawList, Error, Explanation, Options, Stats, Strategy, Surface, limits};

/// All of a renderer that does not depend on the backend's type, so that it is compiled once.
#[derive(Debug, Default)]
pub(crate) struct Stages {
    pub resolved: Resolved,
    pub planner: Planner,
    /// The target's pixels have gone since the last frame, whatever the backend says next.
    pub target_changed: bool,
}

/// What the resolved items are for.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub tables: &'a Tables,
    pub lowering: Option<Lowering>,
    pub composing: Option<Composing>,
    pub tracer: Option<Tracer<'a>>,
    pub background: Background,
    pub bounds: PixelRect,
    pub purpose: Purpose,
}

impl Stages {
    pub fn render_list(
        &mut self,
        list: &DrawList,
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<Stats, Error> {
        list.check()?;
        options.check()?;
        let view = self.begin(options, backend)?;
        self.begin_frame(options, view);
        let mut stats = Stats::default();
        for (surface, paint) in &list.paints {
            self.paint(surface, paint, options, backend, &mut stats)?;
        }
        let purpose = self.frame_purpose();
        self.run_list(list, view, purpose, options, backend, &mut stats)?;
        Ok(self.with_cache(stats))
    }

    pub fn prewarm_list(
        &mut self,
        list: &DrawList,
        milliseconds: f32,
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<bool, Error> {
        list.check()?;
        options.check()?;
        let view = self.begin(options, backend)?;
        self.begin_prewarming(options, view, milliseconds);
        let stats = &mut Stats::default();
        Ok(!self.run_list(list, view, Purpose::Prewarm, options, backend, stats)?.deferred)
    }

    pub fn explain(&self, tables: &Tables) -> Explanation {
        self.planner.explain(&self.resolved, tables)
    }

    /// Finds out what state the backend is in.
    pub fn begin(&mut self, options: &Options, backend: &mut dyn Backend) -> Result<View, Error> {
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
        self.planner.cache.adapt_to(&abilities);
        Ok(View::new(PixelRect::sized(start.width, start.height), options))
    }

    /// Advances the cache's clock, and renews the time for baking.
    pub fn begin_frame(&mut self, options: &Options, view: View) {
        let forced = options.strategy == Strategy::Bake;
        let bake_ms = if forced { f32::INFINITY } else { options.bake_budget_ms };
        self.planner.begin_frame(options, view.bounds, bake_ms);
    }

    /// The same for a slice of prewarming, which makes at least one bake.
    pub fn begin_prewarming(&mut self, options: &Options, view: View, milliseconds: f32) {
        self.planner.begin_frame(options, view.bounds, milliseconds.max(f32::MIN_POSITIVE));
    }

    pub fn frame_purpose(&mut self) -> Purpose {
        Purpose::Frame { intact: !std::mem::take(&mut self.target_changed) }
    }

    /// `stats`, with the figures that the cache keeps.
    pub fn with_cache(&mut self, mut stats: Stats) -> Stats {
        stats.cache_bytes = 0;
        for cache in self.planner.caches() {
            stats.evicted += std::mem::take(&mut cache.evicted);
            stats.cache_bytes += cache.store.bytes() as u64;
        }
        stats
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
            cuts_pictures: false,
            surface: Some(**storage),
            ..View::new(PixelRect::sized(*width, *height), options)
        };
        let purpose = Purpose::Paint(self.planner.cache.surface(**storage));
        if let Some(slot) = self.run_list(list, view, purpose, options, backend, stats)?.painted {
            self.planner.cache.add_surface(storage, slot);
        }
        surface.mark_painted();
        Ok(())
    }

    fn run_list(
        &mut self,
        list: &DrawList,
        view: View,
        purpose: Purpose,
        options: &Options,
        backend: &mut dyn Backend,
        stats: &mut Stats,
    ) -> Result<Planned, Error> {
        let profile = options.profile.unwrap_or_else(|| backend.profile());
        let batches = options.strategy == Strategy::Auto && no_sprite_gains_by_a_bake(&profile);
        self.resolved.resolve(list, View { batches, ..view }, stats);
        let (tables, background) = (&list.tables, list.background);
        let (lowering, bounds) = (Some(Lowering::OF_LISTS), view.bounds);
        let composing = Some(Composing::LINKED);
        let task = Task { tables, lowering, composing, tracer: None, background, bounds, purpose };
        self.run(task, options, backend, stats)
    }

    /// Plans and executes what has been resolved.
    pub fn run(
        &mut self,
        Task { tables, lowering, composing, tracer, background, bounds, purpose }: Task<'_>,
        options: &Options,
        backend: &mut dyn Backend,
        stats: &mut Stats,
    ) -> Result<Planned, Error> {
        let profile = options.profile.unwrap_or_else(|| backend.profile());
        let job = Job {
            resolved: &self.resolved,
            tables,
            lowering,
            composing,
            tracer,
            options,
            abilities: backend.abilities(),
            profile: &profile,
            background,
            bounds,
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
