//! Tracing a frame's new outlines on several threads, ahead of the operations that will want them.
//!
//! This only saves time: an outline that is left out is traced when its turn comes.

use std::sync::atomic::{AtomicUsize, Ordering};

use kurbo::BezPath;
use prebake_raster::threads;
use prebake_vector::Tracer;
use prebake_vector::mask::suits_glyph_cache;

use super::masks::identity;
use super::outlines::shape;
use super::{Emitter, Reason, Redraw};
use crate::backend::{Edge, PixelRect, Span};
use crate::digest::{Digest, Map};
use crate::plan::region_to_make;
use crate::plan::route::Route;
use crate::resolve::Body;

/// Less coverage than this, in nanoseconds, is traced sooner than threads can be woken.
const LEAST_SHARED: f32 = 400_000.0;
/// Threads stop once they hold this many edges between them, 16 MB.
const MOST_EDGES: usize = 1 << 20;
/// Outlines are handed out so many at a time.
const BATCH: usize = 8;

#[derive(Debug, Default)]
pub struct Ahead {
    /// The key of each outline's coverage, its index, and the part of it to trace.
    wanted: Vec<(Digest, u32, PixelRect)>,
    /// The worker that has each one's edges, and where.
    traced: Map<Digest, Option<(usize, Span)>>,
    workers: Vec<Worker>,
}

#[derive(Debug, Default)]
struct Worker {
    tracer: Tracer,
    curves: BezPath,
    edges: Vec<Edge>,
    done: Vec<(Digest, Span)>,
}

impl Ahead {
    pub fn edges(&self, key: Digest) -> Option<&[Edge]> {
        let (worker, span) = (*self.traced.get(&key)?)?;
        Some(span.of(&self.workers[worker].edges))
    }
}

impl Emitter<'_> {
    pub(super) fn trace_ahead(&mut self) {
        self.buffers.ahead.traced.clear();
        if self.job.abilities.threads < 2
            || self.job.resolved.outlines.len() < 2 * BATCH
            || self.choose_ahead() < LEAST_SHARED
        {
            return;
        }
        let (job, Ahead { wanted, traced, workers }) = (&self.job, &mut self.buffers.ahead);
        workers.iter_mut().for_each(|worker| worker.edges.clear());
        let held = AtomicUsize::new(0);
        threads::share(wanted.chunks(BATCH), job.abilities.threads, workers, |batch, worker| {
            let Worker { tracer, curves, edges, done } = worker;
            for &(key, index, region) in
                batch.iter().take_while(|_| held.load(Ordering::Relaxed) < MOST_EDGES)
            {
                let (shape, start) =
                    (shape(job, &job.resolved.outlines[index as usize], curves), edges.len());
                if tracer.edges_within(&shape, region, MOST_EDGES, edges) {
                    done.push((key, Span::new(start..edges.len())));
                    held.fetch_add(edges.len() - start, Ordering::Relaxed);
                }
            }
        });
        for (index, worker) in workers.iter_mut().enumerate() {
            traced.extend(worker.done.drain(..).map(|(key, span)| (key, Some((index, span)))));
        }
    }

    /// Finds the outlines that will be drawn by their edges, and returns the price of their coverage.
    fn choose_ahead(&mut self) -> f32 {
        let (job, Ahead { wanted, traced, .. }) = (&self.job, &mut self.buffers.ahead);
        wanted.clear();
        let (mut items, mut price) = (job.resolved.items.iter().zip(self.choices), 0.0);
        while let Some((item, choice)) = items.next() {
            let seen = item.area.intersect(job.bounds);
            let is_drawn = !seen.is_empty()
                && choice.reason != Reason::Cached
                && !choice.reason.is_in_run()
                && !matches!(self.redraw, Redraw::Only(dirty) if !dirty.meets(seen));
            if !is_drawn {
                items.by_ref().take(item.descendants()).for_each(drop);
            } else if let (Body::Outline(index), true) = (item.body, choice.coverage > 0.0) {
                let outline = &job.resolved.outlines[index as usize];
                if !matches!(Route::of(job, outline, item.ink), Route::Coverage) {
                    continue;
                }
                let region = region_to_make(item.ink, seen, &job.abilities) - item.ink.corner();
                let (key, _) = identity(job, outline, region);
                if self.cache.sightings.count(key) == 0
                    && !suits_glyph_cache(&outline.shape(job.tables, job.resolved, &[]))
                    && traced.insert(key, None).is_none()
                {
                    wanted.push((key, index, region));
                    price += choice.coverage;
                }
            }
        }
        price
    }
}
