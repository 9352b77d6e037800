//! Which redraw comes next, and what their times add up to. It knows nothing of drawing.

use crate::{elapsed, quantile};

/// A quick job is repeated until it fills a try, so that the clock can time it. A long try is more
/// often interrupted, so only a clock that counts whole milliseconds gets one.
const TRY_MS: f64 = 0.5;
const COARSE_TRY_MS: f64 = 4.0;
const MOST_REPEATS: f64 = 32.0;
/// An interruption only ever adds time, so a lap counts as the best of several tries.
const TRIES: u32 = 4;
/// A job longer than this escapes no interruption, however often it is tried.
const LONGEST_RETRIED_MS: f64 = 20.0;
/// Fewer say too little of their own spread.
const LEAST_ROUNDS: usize = 7;
const MOST_ROUNDS: usize = 400;
/// The share of the laps that is set aside at each end, as disturbed by something else.
const TRIM: f64 = 0.2;

/// Finds what each part of any job costs, by timing the job many times with one part left out.
///
/// Each round times the whole, and the whole less each part, in shuffled order. A part's cost is
/// the difference within a round, so a machine that changes speed misleads it little.
///
/// ```
/// # use prebake_frames::Experiment;
/// let costs = [3.0, 6.0, 1.0];
/// let mut experiment = Experiment::new(costs.len(), 500.0);
/// while !experiment.is_done() {
///     let saved = experiment.left_out().map_or(0.0, |part| costs[part]);
///     experiment.record(10.0 - saved);
/// }
/// let dearest = experiment.findings().shares[0];
/// assert_eq!((dearest.part, dearest.share), (1, 0.6));
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    budget_ms: f64,
    spent_ms: f64,
    /// This round's laps: each part, and the whole as one past the last.
    order: Vec<usize>,
    lap: usize,
    /// The runs in a try and the tries in a lap. The first round only warms up, and settles them.
    effort: Option<(u32, u32)>,
    /// The runs of this lap so far, and the time of those in this try.
    runs: u32,
    try_ms: f64,
    /// The time of one run, in each lap of this round and of the full ones.
    round: Vec<f64>,
    rounds: Vec<Vec<f64>>,
    random: u64,
}

/// What an [`Experiment`] found.
///
/// See the example on [`Experiment`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The time of the whole job.
    pub whole_ms: f64,
    /// The rounds that were timed.
    pub rounds: usize,
    /// One for each part, dearest first.
    pub shares: Vec<Share>,
}

/// What leaving one part out saves.
///
/// See the example on [`Experiment`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The part's index.
    pub part: usize,
    /// The time saved. Noise can take it below 0.
    pub ms: f64,
    /// That time, as a fraction of the whole.
    pub share: f64,
    /// Half the width of the share's 95% confidence interval.
    pub uncertainty: f64,
}

impl Experiment {
    /// An experiment that ends when its runs have taken `budget_ms`, after 7 to 400 rounds.
    pub fn new(parts: usize, budget_ms: f64) -> Self {
        Self {
            budget_ms,
            spent_ms: 0.0,
            order: (0..=parts).collect(),
            lap: 0,
            effort: None,
            runs: 0,
            try_ms: 0.0,
            round: vec![f64::INFINITY; parts + 1],
            rounds: Vec::new(),
            random: 1,
        }
    }

    /// The part to leave out of the next run, if any.
    pub fn left_out(&self) -> Option<usize> {
        Some(self.order[self.lap]).filter(|&part| part != self.whole())
    }

    /// Takes the time of that run, to its very end: on a canvas or a GPU, until the last pixel.
    pub fn record(&mut self, milliseconds: f64) {
        let (milliseconds, (repeats, tries)) =
            (elapsed(0.0, milliseconds), self.effort.unwrap_or((1, 1)));
        self.spent_ms += milliseconds;
        self.try_ms += milliseconds;
        self.runs = (self.runs + 1) % (repeats * tries);
        if self.runs.is_multiple_of(repeats) {
            let best = &mut self.round[self.order[self.lap]];
            *best = best.min(std::mem::take(&mut self.try_ms) / f64::from(repeats));
        }
        if self.runs == 0 {
            self.lap = (self.lap + 1) % self.order.len();
            if self.lap == 0 {
                self.end_round();
            }
        }
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let rounds = self.rounds.len() as f64;
        let spent = (self.spent_ms / self.budget_ms).min(1.0).max(rounds / MOST_ROUNDS as f64);
        spent.min(rounds / LEAST_ROUNDS as f64).min(1.0)
    }

    /// Whether it has timed enough.
    pub fn is_done(&self) -> bool {
        self.progress() == 1.0
    }

    /// What the full rounds so far show. There are no shares before the second.
    pub fn findings(&self) -> Findings {
        if self.rounds.len() < 2 {
            return Findings::default();
        }
        let whole = self.whole();
        let (whole_ms, _) = trimmed_mean(self.rounds.iter().map(|round| round[whole]));
        let fraction = |ms: f64| if whole_ms > 0.0 { ms / whole_ms } else { 0.0 };
        let share = |part: usize| {
            let (ms, error) = trimmed_mean(self.rounds.iter().map(|at| at[whole] - at[part]));
            Share { part, ms, share: fraction(ms), uncertainty: fraction(error) }
        };
        let mut shares: Vec<_> = (0..whole).map(share).collect();
        shares.sort_unstable_by(|a, b| b.ms.total_cmp(&a.ms).then(a.part.cmp(&b.part)));
        Findings { whole_ms, rounds: self.rounds.len(), shares }
    }

    fn whole(&self) -> usize {
        self.order.len() - 1
    }

    fn end_round(&mut self) {
        let mut round = std::mem::replace(&mut self.round, vec![f64::INFINITY; self.order.len()]);
        if self.effort.is_some() {
            self.rounds.push(round);
        } else {
            let coarse = round.iter().all(|ms| (ms - ms.round()).abs() < 1e-3);
            let usual_ms = quantile(&mut round, 0.5);
            let try_ms = if coarse { COARSE_TRY_MS } else { TRY_MS };
            let repeats = (try_ms / usual_ms).ceil().clamp(1.0, MOST_REPEATS) as u32;
            // The best of a coarse clock's readings is merely the one that was rounded down most.
            let tries = if coarse || usual_ms > LONGEST_RETRIED_MS { 1 } else { TRIES };
            self.effort = Some((repeats, tries));
        }
        // In a fixed order, a run would always find the caches as the same other one left them.
        for last in (1..self.order.len()).rev() {
            self.random = self.random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            self.order.swap(last, (self.random >> 33) as usize % (last + 1));
        }
    }
}

/// The trimmed mean of two or more values, and half the width of its 95% confidence interval, by
/// Tukey and McLaughlin's method.
fn trimmed_mean(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    let (count, cut) = (values.len() as f64, (values.len() as f64 * TRIM) as usize);
    let kept = &values[cut..values.len() - cut];
    let (kept_count, low, high) = (kept.len() as f64, kept[0], kept[kept.len() - 1]);

    let clamped = || values.iter().map(|value| value.max(low).min(high));
    let center = clamped().sum::<f64>() / count;
    let squares: f64 = clamped().map(|value| (value - center) * (value - center)).sum();
    let error = (squares / (kept_count * (kept_count - 1.0))).sqrt();
    // Within 2% of Student's t, from four degrees of freedom up.
    let t = 1.96 + 3.2 / (kept_count - 1.0);
    (kept.iter().sum::<f64>() / kept_count, t * error)
}
