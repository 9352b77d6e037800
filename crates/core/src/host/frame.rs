//! Frames of host draws. A reader of pixels can ask for them at any time, so one frame may be
//! rendered in several parts.

use kurbo::Vec2;

use super::{HostResolver, Tracer};
use crate::backend::Backend;
use crate::plan::{Composing, Purpose, Saving};
use crate::record::Tables;
use crate::resolve::View;
use crate::stages::Task;
use crate::{Background, Error, Explanation, Renderer, Snap, Stats};

/// The draws between two flushes.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// What they start from.
    pub background: Background,
    /// The cache's clock and the time for baking go by frames, however many parts those have.
    pub begins_frame: bool,
}

/// Lets a host's draws be composed in memory. A program that makes none links no code for that.
#[derive(Clone, Copy)]
pub struct Runs<'a>(Composing, Tracer<'a>);

impl<'a> Runs<'a> {
    /// For draws whose plain paths `tracer` gives.
    pub fn new(tracer: Tracer<'a>) -> Self {
        Self(Composing::LINKED, tracer)
    }
}

/// Draws what `draws` hands over, and says what planning it saved.
pub fn render<B: Backend>(
    renderer: &mut Renderer<B>,
    part: Part,
    draws: &dyn Fn(&mut HostResolver<'_>),
    runs: Option<Runs<'_>>,
) -> Result<(Stats, Saving), Error> {
    let (stages, options, backend) = renderer.parts();
    let view = stages.begin(options, backend)?;
    if part.begins_frame {
        stages.begin_frame(options, view);
    }
    let (tables, mut stats) = (&Tables::default(), Stats::default());
    stages.resolved.resolve_host(tables, view, None, &mut stats, draws);
    let (background, purpose) = (part.background, stages.frame_purpose());
    let task = task(tables, runs, background, view, purpose);
    let saving = stages.run(task, options, backend, &mut stats)?.saving;
    Ok((stages.with_cache(stats), saving))
}

/// What planning would save on a sample of a frame, in which each draw stands for `weight` of the
/// frame's. It draws nothing, and remembers only what it has seen.
pub fn survey<B: Backend>(
    renderer: &mut Renderer<B>,
    weight: f32,
    draws: &dyn Fn(&mut HostResolver<'_>),
    runs: Option<Runs<'_>>,
) -> Result<(Stats, Saving), Error> {
    let (stages, options, backend) = renderer.parts();
    let view = stages.begin(options, backend)?;
    stages.begin_frame(options, view);
    let (tables, mut stats) = (&Tables::default(), Stats::default());
    stages.resolved.resolve_host(tables, view, None, &mut stats, draws);
    let (background, purpose) = (Background::Keep, Purpose::Survey { weight });
    let task = task(tables, runs, background, view, purpose);
    let saving = stages.run(task, options, backend, &mut stats)?.saving;
    Ok((stats, saving))
}

/// As [`Renderer::prewarm_slice`]. Single things are also baked as they would be at every other
/// place within a pixel, so that later frames can move them freely.
pub fn prewarm<B: Backend>(
    renderer: &mut Renderer<B>,
    milliseconds: f32,
    draws: &dyn Fn(&mut HostResolver<'_>),
) -> Result<bool, Error> {
    let (stages, options, backend) = renderer.parts();
    let view = stages.begin(options, backend)?;
    stages.begin_prewarming(options, view, milliseconds);
    let (tables, stats) = (&Tables::default(), &mut Stats::default());
    let (background, purpose) = (Background::Keep, Purpose::Prewarm);
    for phase in 0..if view.snap == Snap::Off { 1 } else { 16 } {
        let nudge = (phase > 0).then(|| Vec2::new((phase % 4).into(), (phase / 4).into()) / 4.0);
        stages.resolved.resolve_host(tables, view, nudge, stats, draws);
        let task = task(tables, None, background, view, purpose);
        if stages.run(task, options, backend, stats)?.deferred {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How the last part was drawn, and why.
pub fn explain<B: Backend>(renderer: &mut Renderer<B>) -> Explanation {
    renderer.parts().0.explain(&Tables::default())
}

fn task<'a>(
    tables: &'a Tables,
    runs: Option<Runs<'a>>,
    background: Background,
    view: View,
    purpose: Purpose,
) -> Task<'a> {
    let (composing, tracer) = runs.map(|Runs(composing, tracer)| (composing, tracer)).unzip();
    Task { tables, lowering: None, composing, tracer, background, bounds: view.bounds, purpose }
}
