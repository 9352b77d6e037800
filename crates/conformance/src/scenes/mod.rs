//! Small named scenes, each with a golden image. Those in `caching` and `pitfalls` are faults that
//! renderers are known for, and also say in their own words what must come out.

mod caching;
mod effects;
mod features;
mod pitfalls;
mod text;

use anyhow::{Context, Result, ensure};
use prebake_core::compare::sharpness;
use prebake_core::{Pixels, Strategy};

use crate::{Checker, Script, Shot, Way};

/// The least gradient energy of a baked picture, over that of a direct one.
pub const SHARPNESS: f64 = 0.98;

/// A scene, and what it shows.
#[derive(Clone, Copy, Debug)]
pub struct Named {
    /// What it shows. Its golden image has this name too.
    pub name: &'static str,
    /// Makes its frames.
    pub script: fn() -> Script,
    expect: fn(&[Shot], Way) -> Result<()>,
    adjust: fn(Way) -> Way,
}

/// Every named scene.
pub fn all() -> Vec<Named> {
    [features::SCENES, effects::SCENES, text::SCENES, caching::SCENES, pitfalls::SCENES].concat()
}

impl Named {
    const fn new(name: &'static str, script: fn() -> Script) -> Self {
        Self { name, script, expect: |_, _| Ok(()), adjust: |way| way }
    }

    const fn expect(self, expect: fn(&[Shot], Way) -> Result<()>) -> Self {
        Self { expect, ..self }
    }

    const fn adjust(self, adjust: fn(Way) -> Way) -> Self {
        Self { adjust, ..self }
    }

    /// The ways that it is played.
    pub fn ways(&self) -> [Way; 5] {
        Way::USUAL.map(self.adjust)
    }

    /// Holds it to the shared properties, to the bound on sharpness, and to its own expectation.
    pub async fn check(&self, checker: &mut Checker) -> Result<()> {
        let plays = checker.check(&(self.script)(), &self.ways()).await?;
        for (way, shots) in self.ways().into_iter().zip(&plays) {
            self.check_play(way, checker.rig.is_canvas(), &plays[0], shots)
                .with_context(|| format!("played as {way}"))?;
        }
        Ok(())
    }

    fn check_play(&self, way: Way, is_canvas: bool, direct: &[Shot], shots: &[Shot]) -> Result<()> {
        // A frame that has not changed composes nothing, and still shows the last run's pixels.
        let has_runs = shots.iter().any(|shot| shot.stats.rasterized > 0);
        for (direct, shot) in direct.iter().zip(shots) {
            // A run antialiases edges that a browser leaves hard. That keeps their gradient energy, except
            // in the outermost pixels, where a hard edge may be rounded off the picture.
            let sharpness = match is_canvas && has_runs {
                true => sharpness(&interior(&direct.pixels)?, &interior(&shot.pixels)?),
                false => sharpness(&direct.pixels, &shot.pixels),
            };
            ensure!(sharpness >= SHARPNESS, "the sharpness is {sharpness:.3}");
        }
        ensure!(!bakes_all(way) || baked(shots) > 0, "nothing was baked");
        (self.expect)(shots, way)
    }
}

/// All but the outermost pixels.
fn interior(picture: &Pixels) -> Result<Pixels> {
    let (width, height) = (picture.width() - 2, picture.height() - 2);
    let inside = (1..=height).flat_map(|y| (1..=width).filter_map(move |x| picture.get(x, y)));
    Ok(Pixels::from_premultiplied(width, height, inside.flatten().collect())?)
}

fn bakes_all(way: Way) -> bool {
    way.options.strategy == Strategy::Bake
}

fn baked(shots: &[Shot]) -> u32 {
    shots.iter().map(|shot| shot.stats.baked).sum()
}

/// Checks every pixel from `x0`, `y0` up to `x1`, `y1` in each of `shots`.
fn each(shots: &[Shot], [x0, y0, x1, y1]: [u32; 4], right: impl Fn([u8; 4]) -> bool) -> Result<()> {
    for (index, shot) in shots.iter().enumerate() {
        for (x, y) in (y0..y1).flat_map(|y| (x0..x1).map(move |x| (x, y))) {
            let pixel = shot.pixels.get(x, y).context("the area is off the target")?;
            ensure!(right(pixel), "({x}, {y}) is {pixel:?} in shot {index} of {}", shots.len());
        }
    }
    Ok(())
}

/// Checks that an area has one colour, to within `levels`.
fn flat(shots: &[Shot], area: [u32; 4], color: [u8; 4], levels: u8) -> Result<()> {
    each(shots, area, |pixel| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= levels))
        .with_context(|| format!("expected {color:?}"))
}

/// Checks that each of `shots` has some ink in an area of a transparent target.
fn inked(shots: &[Shot], area: [u32; 4]) -> Result<()> {
    let blank = |shot: &[Shot]| each(shot, area, |pixel| pixel[3] == 0).is_ok();
    ensure!(!shots.chunks(1).any(blank), "there is no ink in {area:?}");
    Ok(())
}
