//! The experiment, run on a draw list's tags.

use prebake_core::backend::Backend;
use prebake_core::inspect::Recording;
use prebake_core::{DrawList, Error, Options, Renderer, Stats, Strategy};

use super::{CensusRow, Experiment, Profile, TagShare, profile};

/// Rounds in a row with no bake, after which the cache is taken to have settled.
const QUIET_ROUNDS: u32 = 4;
/// A cache that is too small for the frame never does.
const MOST_SETTLING_ROUNDS: u32 = 40;

/// Freezes a frame, and redraws it many times with one [tag](prebake_core::SpriteRef::tag) left
/// out, to find each tag's share of its time.
///
/// Give it the list that the renderer drew last. The cache is held as it stands, so that what
/// never repeats is not baked just for being frozen. Paints to surfaces are not made again. A frame
/// that keeps its background is drawn over itself.
///
/// ```
/// # use prebake_core::{Color, DrawList, Renderer};
/// # use prebake_frames::Profiler;
/// # let (mut renderer, mut list) = (Renderer::new(prebake_skia::SkiaBackend::new(64, 64)?), DrawList::new());
/// list.circle((32.0, 32.0), 30.0, Color::WHITE).tag("moon");
/// renderer.render(&list)?;
///
/// let start = std::time::Instant::now();
/// let clock = || start.elapsed().as_secs_f64() * 1e3;
/// let mut profiler = Profiler::new(&list, 20.0);
/// while profiler.redraw(&mut renderer, clock)? {
///     // On a GPU or a canvas, wait here until the frame is finished.
///     profiler.finished(clock());
/// }
/// println!("{}", profiler.profile());
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profiler {
    frozen: DrawList,
    tags: Vec<String>,
    experiment: Experiment,
    stage: Stage,
    census: Vec<CensusRow>,
    rebaked: bool,
    /// When the redraw that is being timed began.
    began: Option<f64>,
    /// Its list, kept so that freeing it is not timed.
    timed: DrawList,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Census,
    /// Drawing each variant, to see whether it breaks a bake. Holds the whole frame's direct draws.
    Checking {
        next: usize,
        direct: u32,
    },
    /// Letting each variant make its bakes. Counts redraws: all, and those since the last bake.
    Settling {
        redraws: u32,
        quiet: u32,
    },
    Timing,
    Done,
}

impl Profiler {
    /// Freezes `list`. Its redraws will take about `budget_ms`, or longer if seven rounds do.
    pub fn new(list: &DrawList, budget_ms: f64) -> Self {
        let recording = Recording::from(list);
        let tags: Vec<_> = recording.tables.tags().map(str::to_owned).collect();
        Self {
            frozen: recording.filter(|_| true),
            experiment: Experiment::new(tags.len(), budget_ms),
            tags,
            stage: Stage::Census,
            census: Vec::new(),
            rebaked: false,
            began: None,
            timed: DrawList::new(),
        }
    }

    /// Makes the next redraw, and says whether more are needed. If so, call
    /// [`finished`](Self::finished) next. If not, the target shows the whole frame again.
    ///
    /// The renderer's options are as they were whenever this returns, so it is safe to give up.
    pub fn redraw<B: Backend>(
        &mut self,
        renderer: &mut Renderer<B>,
        clock_ms: impl FnOnce() -> f64,
    ) -> Result<bool, Error> {
        let usual = *renderer.options();
        let result = self.advance(renderer, usual, clock_ms);
        *renderer.options_mut() = usual;
        result.map(|()| !matches!(self.stage, Stage::Done))
    }

    /// Takes the time at which the last redraw's last pixel was drawn.
    pub fn finished(&mut self, now_ms: f64) {
        if let Some(began) = self.began.take() {
            self.experiment.record(now_ms - began);
        }
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.experiment.progress()
    }

    /// What it has found so far.
    pub fn profile(&self) -> Profile {
        let findings = self.experiment.findings();
        let tags = findings.shares.iter().map(|found| TagShare {
            tag: self.tags[found.part].clone(),
            ms: found.ms,
            share: found.share,
            uncertainty: found.uncertainty,
        });
        Profile {
            frame_ms: findings.whole_ms,
            rounds: findings.rounds,
            tags: tags.collect(),
            census: self.census.clone(),
            rebaked: self.rebaked,
        }
    }

    fn advance<B: Backend>(
        &mut self,
        renderer: &mut Renderer<B>,
        usual: Options,
        clock_ms: impl FnOnce() -> f64,
    ) -> Result<(), Error> {
        // With damage on, a redraw would be skipped as unchanged.
        let baking = usual.damage(false).overlay(false);
        let held = baking.bake_budget_ms(0.0);
        let variants = self.tags.len() as u32 + 1;
        self.stage = match self.stage {
            Stage::Census => {
                render(renderer, held.strategy(Strategy::Direct), &self.frozen)?;
                self.census = profile::census(&renderer.explain(&self.frozen));
                Stage::Checking { next: 0, direct: render(renderer, held, &self.frozen)?.direct }
            }
            Stage::Checking { next, .. } if next == self.tags.len() => Stage::Timing,
            Stage::Checking { next, direct } => {
                // A group less one child is new content. Unbaked, it would cost more than before.
                self.rebaked = render(renderer, held, &self.without(Some(next)))?.direct > direct;
                match self.rebaked {
                    true => Stage::Settling { redraws: 0, quiet: 0 },
                    false => Stage::Checking { next: next + 1, direct },
                }
            }
            Stage::Settling { redraws, quiet } => {
                let list = self.without(Some((redraws % variants) as usize));
                let baked = render(renderer, baking.bake_budget_ms(f32::MAX), &list)?.baked;
                let (redraws, quiet) = (redraws + 1, if baked == 0 { quiet + 1 } else { 0 });
                match quiet / variants < QUIET_ROUNDS && redraws / variants < MOST_SETTLING_ROUNDS {
                    true => Stage::Settling { redraws, quiet },
                    false => Stage::Timing,
                }
            }
            Stage::Timing if !self.experiment.is_done() => {
                self.timed = self.without(self.experiment.left_out());
                let began = clock_ms();
                render(renderer, held, &self.timed)?;
                self.began = Some(began);
                Stage::Timing
            }
            Stage::Timing | Stage::Done => {
                render(renderer, usual, &self.frozen)?;
                Stage::Done
            }
        };
        Ok(())
    }

    /// Always a fresh copy, so that the whole frame is no warmer in memory than the others.
    fn without(&self, tag: Option<usize>) -> DrawList {
        let recording = Recording::from(&self.frozen);
        recording.filter(|command| tag.is_none() || command.tag.map(|it| it as usize) != tag)
    }
}

fn render<B: Backend>(
    renderer: &mut Renderer<B>,
    options: Options,
    list: &DrawList,
) -> Result<Stats, Error> {
    *renderer.options_mut() = options;
    renderer.render(list)
}
