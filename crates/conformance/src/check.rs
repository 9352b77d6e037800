//! The properties that every script has, on every backend.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use anyhow::{Result, anyhow, ensure};
use prebake_core::{Error, Options, Strategy};
use prebake_skia::SkiaBackend;
use serde::Serialize;

use crate::reference::{self, Sheet};
use crate::{Bound, Margin, Rig, Script, Shot, Way};

/// A browser's allowance is wide, so only one pixel in this many may need it.
const PIXELS_FOR_EACH_EXCUSED: u64 = 10_000;

/// What a run has covered, and how near it came to the bounds.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    /// Scripts checked.
    pub scripts: u32,
    /// Sums of the frames' statistics, by way and name.
    pub work: BTreeMap<String, u64>,
    /// Whether the backend can be sent runs.
    pub takes_runs: bool,
    /// By what was compared.
    pub margins: BTreeMap<&'static str, Margin>,
}

impl Tally {
    fn count(&mut self, way: Way, shots: &[Shot]) {
        for Shot { stats, .. } in shots {
            for (what, count) in [
                ("baked", stats.baked),
                ("copied", stats.copied),
                ("culled", stats.culled),
                ("evicted", stats.evicted),
                ("rasterized", stats.rasterized),
                ("unchanged", stats.unchanged),
            ] {
                *self.work.entry(format!("{} {what}", way.name)).or_default() += u64::from(count);
            }
        }
    }

    /// Fails unless the run went down each of the planner's paths, as it would show little
    /// otherwise, and seldom needed a browser's wider allowance.
    pub fn ensure_thorough(&self) -> Result<()> {
        let count = |what: &str| self.work.get(what).copied().unwrap_or(0);
        ensure!(count("direct baked") + count("direct copied") == 0, "the direct strategy baked");
        let random = ["random baked", "random copied", "random evicted"];
        let usual = ["direct culled", "bake baked", "auto unchanged"].into_iter().chain(random);
        for what in usual.chain(self.takes_runs.then_some("random rasterized")) {
            ensure!(count(what) > 0, "the run counted nothing as \"{what}\"");
        }
        for (what, Margin { pixels, excused, .. }) in &self.margins {
            let rare = excused * PIXELS_FOR_EACH_EXCUSED <= *pixels;
            ensure!(
                rare,
                "against {what}, {excused} of {pixels} pixels needed a browser's allowance"
            );
        }
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let baked = self.work.iter().filter(|(what, _)| what.ends_with("baked"));
        write!(formatter, "{} scripts, {} bakes", self.scripts, baked.map(|it| it.1).sum::<u64>())?;
        self.margins.iter().try_for_each(|(what, margin)| {
            let Margin { largest, share, pixels, excused, overlapped: (overlapped, worst) } =
                margin;
            write!(formatter, "\n  {what}: {largest} levels, {:.0}% of the bound", share * 100.0)?;
            if *overlapped > 0 {
                write!(
                    formatter,
                    "; {overlapped} of {pixels} pixels overlapped, by {worst} at most"
                )?;
            }
            if *excused > 0 {
                write!(formatter, "; {excused} of {pixels} pixels excused")
            } else {
                Ok(())
            }
        })
    }
}

/// A property that did not hold.
#[derive(Debug)]
pub struct Failure {
    /// How the script was being played.
    pub way: Box<Way>,
    /// What went wrong.
    pub why: anyhow::Error,
}

impl Failure {
    pub(crate) fn new(way: Way, why: impl Into<anyhow::Error>) -> Self {
        Self { way: Box::new(way), why: why.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "played as {}: {:#}", self.way, self.why)
    }
}

impl std::error::Error for Failure {}

/// Checks scripts on one backend.
pub struct Checker {
    /// The backend under test.
    pub rig: Rig,
    /// What has been checked so far.
    pub tally: Tally,
    /// Draws snapped scripts, which the reference cannot.
    pub(crate) skia: Rig,
}

impl Checker {
    /// A checker of the backend in `rig`.
    pub fn new(rig: Rig) -> Result<Self, Error> {
        Ok(Self { rig, tally: Tally::default(), skia: Rig::new(SkiaBackend::new(1, 1)?) })
    }

    /// The bound between this backend's pictures and those of skia, or of another strategy.
    pub fn peer_bound(&self) -> Bound {
        if self.rig.is_canvas() { Bound::Neighbourhood } else { Bound::Rounding }
    }

    /// Plays `script` in each of `ways`, the first of which is direct, and returns what each drew.
    ///
    /// Each must match the reference, skia and the first. Switching culling off must change no
    /// pixel of the first, and switching damage off none of the last.
    pub async fn check(
        &mut self,
        script: &Script,
        ways: &[Way],
    ) -> Result<Vec<Vec<Shot>>, Failure> {
        let sheets = reference::play(script).map_err(|why| Failure::new(ways[0], why))?;
        let snapped = script.snaps();
        let ideal: Vec<_> = sheets.iter().map(Sheet::pixels).collect();
        let skia = self.skia.play(script, ways[0]).await.map_err(|it| Failure::new(ways[0], it))?;
        let peer = self.peer_bound();
        let to_ideal = if self.rig.is_canvas() { peer } else { Bound::Coverage };
        let mut plays: Vec<Vec<Shot>> = Vec::new();
        for &way in ways {
            let shots = self.play(script, way).await?;
            for (number, (shot, sheet)) in shots.iter().zip(&sheets).enumerate() {
                let rivals = [
                    ("the reference", to_ideal, (!snapped).then_some(&ideal[number])),
                    ("skia", peer, Some(&skia[number].pixels)),
                    ("direct drawing", peer, plays.first().map(|direct| &direct[number].pixels)),
                ];
                for (rival, bound, expected) in rivals {
                    let Some(expected) = expected else { continue };
                    let margin = self.tally.margins.entry(rival).or_default();
                    let excused = margin.excused;
                    bound.hold([expected, &shot.pixels], sheet, snapped, margin).map_err(
                        |why| {
                            Failure::new(
                                way,
                                why.context(format!("frame {number} against {rival}")),
                            )
                        },
                    )?;
                    // In a run, core's antialiasing takes the browser's place at any number of edges.
                    if shot.stats.rasterized > 0 && rival == "direct drawing" {
                        margin.excused = excused;
                    }
                }
            }
            self.tally.count(way, &shots);
            plays.push(shots);
        }

        let (mut unculled, last) = (ways[0], ways.len() - 1);
        unculled.options.culling = false;
        // What is not redrawn takes no room, so in a full cache the two runs would go on to bake
        // different things. There, each frame is redrawn whole after the very same past.
        let frames = script.frames.len();
        let roomy = ways[last].options.cache_budget >= Options::new().cache_budget;
        let parts = if roomy { 0..1 } else { 1..frames };
        let wholes = parts.map(|first| {
            (
                "damage",
                Way { whole_from: Some(first), ..ways[last] },
                last,
                if roomy { frames } else { first + 1 },
            )
        });
        // A browser's pixels depend a little on the clip, and on the size of a layer.
        let bound = if self.rig.is_canvas() { peer } else { Bound::Exact };
        for (what, way, before, count) in
            [("culling", unculled, 0, frames)].into_iter().chain(wholes)
        {
            let shots = self.play(script, way).await?;
            same(bound, [&plays[before], &shots[..count]], &sheets, snapped)
                .map_err(|why| Failure::new(way, why.context(format!("with {what} off"))))?;
        }
        self.tally.scripts += 1;
        self.tally.takes_runs |= self.rig.takes_runs();
        Ok(plays)
    }

    pub(crate) async fn play(&mut self, script: &Script, way: Way) -> Result<Vec<Shot>, Failure> {
        self.rig.play(script, way).await.map_err(|why| Failure::new(way, why))
    }

    /// Checks a scene file in the usual ways, and then by `options`.
    pub async fn replay(&mut self, json: &str, options: Options) -> Result<()> {
        let asked = Way { name: "asked", options, ..Way::AUTO };
        let baked = Way { options: options.strategy(Strategy::Bake), ..asked };
        let ways = [&Way::USUAL[..], &[baked, asked]].concat();
        Ok(self.check(&Script::from_json(json)?, &ways).await.map(|_| ())?)
    }
}

fn same(
    bound: Bound,
    [expected, actual]: [&[Shot]; 2],
    sheets: &[Sheet],
    snapped: bool,
) -> Result<()> {
    for (number, ((expected, actual), sheet)) in expected.iter().zip(actual).zip(sheets).enumerate()
    {
        bound
            .hold([&expected.pixels, &actual.pixels], sheet, snapped, &mut Margin::default())
            .map_err(|why| anyhow!("frame {number}: {why}"))?;
    }
    Ok(())
}

/// A hash of every byte drawn, to compare with another platform's.
pub fn fingerprint(shots: &[Shot]) -> String {
    let mut hasher = DefaultHasher::new();
    shots.iter().for_each(|shot| hasher.write(shot.pixels.premultiplied()));
    format!("{:016x}", hasher.finish())
}
