//! Pictures in floats, and how they blend.

use std::array::from_fn;
use std::ops::Add;

use prebake_core::inspect::Recolor;
use prebake_core::{Blend, Color, Pixels};

use super::coverage::Share;

/// What has happened to a pixel that a backend cannot be expected to follow exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct History {
    /// Draws that were blended with it, each of which rounds to 8 bits.
    pub translucent: f32,
    /// Draws whose edge crosses it.
    pub edges: f32,
    /// Of those, the sprites.
    pub outlines: f32,
    /// Levels by which summing signed area is out, where edges of one path cross or overlap in it.
    pub overlap: f32,
    /// Levels that hang on a tie: its centre is on a texel's border or on a hard stop.
    pub tie: f32,
    /// 1 if an image was resampled onto it, and more if that was then brightened.
    pub resampled: f32,
    /// Blurs that reach it.
    pub blurs: f32,
}

impl History {
    fn combine(self, other: Self, by: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            translucent: by(self.translucent, other.translucent),
            edges: by(self.edges, other.edges),
            outlines: by(self.outlines, other.outlines),
            overlap: by(self.overlap, other.overlap),
            tie: by(self.tie, other.tie),
            resampled: self.resampled.max(other.resampled),
            blurs: by(self.blurs, other.blurs),
        }
    }

    /// The worse of two.
    pub fn max(self, other: Self) -> Self {
        self.combine(other, f32::max)
    }
}

impl Add for History {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, f32::add)
    }
}

/// One pixel: premultiplied, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Texel {
    pub color: [f32; 4],
    pub history: History,
}

impl Texel {
    pub fn of(Color { r, g, b, a }: Color) -> Self {
        Self { color: [r * a, g * a, b * a, a], history: History::default() }
    }

    pub fn faded(self, alpha: f32) -> Self {
        Self { color: self.color.map(|value| value * alpha), ..self }
    }

    /// What is left of it where a shape covers so much of the pixel.
    pub fn covered(mut self, Share { inside, overlap }: Share) -> Self {
        if inside == 0.0 && overlap == 0.0 {
            return Self::default();
        }
        self.history.edges += f32::from(inside < 1.0 || overlap > 0.0);
        self.history.overlap += overlap * 255.0;
        self.faded(inside)
    }

    /// Takes in the share `weight` of `other`, with as much of its errors.
    pub fn accumulate(&mut self, other: &Self, weight: f32) {
        let resampled = self.history.resampled + other.history.resampled * weight;
        self.color = from_fn(|i| self.color[i] + other.color[i] * weight);
        self.history =
            History { resampled, ..self.history.combine(other.history, |a, b| a + b * weight) };
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let color = from_fn(|i| self.color[i] + (other.color[i] - self.color[i]) * share);
        Self { color, history: self.history.max(other.history) }
    }

    pub fn recolored(self, recolor: Recolor) -> Self {
        let (alpha, Self { mut color, mut history }) = (self.color[3], self);
        match recolor {
            Recolor::None => {}
            Recolor::Flat(flat) => color[..3].copy_from_slice(&flat.map(|value| value * alpha)),
            Recolor::Scale(factors) => {
                (0..3).for_each(|i| color[i] = (color[i] * factors[i]).min(alpha));
                // Brightening magnifies the errors that are there already.
                let gain = factors.into_iter().fold(1.0, f32::max);
                history = history.combine(history, |value, _| value * gain);
                history.resampled *= gain;
            }
        }
        Self { color, history }
    }

    /// Draws `source` on this pixel, of which a clip leaves the share `clip`.
    pub fn blend(&mut self, source: Self, blend: Blend, clip: Share) {
        if clip.inside + clip.overlap == 0.0
            || (source == Self::default() && blend != Blend::DestinationIn)
        {
            return;
        }
        let source = source.covered(clip);
        let (sa, da) = (source.color[3], self.color[3]);
        self.color = from_fn(|i| {
            let (s, d) = (source.color[i], self.color[i]);
            match blend {
                Blend::SourceOver => s + d * (1.0 - sa),
                Blend::Lighter => (s + d).min(1.0),
                Blend::Multiply => s * d + s * (1.0 - da) + d * (1.0 - sa),
                Blend::Screen => s + d - s * d,
                Blend::SourceAtop => s * da + d * (1.0 - sa),
                Blend::DestinationIn => d * (sa + 1.0 - clip.inside),
                Blend::DestinationOut => d * (1.0 - sa),
                // Every blend is above, but `Blend` is non-exhaustive outside its crate.
                _ => unreachable!("{blend:?} needs a formula here"),
            }
        });
        self.history = self.history + source.history;
        self.history.translucent += f32::from(sa < 1.0 || blend != Blend::SourceOver);
    }
}

/// A picture, with the history of each pixel.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) texels: Vec<Texel>,
    /// How many of the texels on each side lie off the target.
    pub(super) margin: usize,
}

impl Sheet {
    pub(super) fn from_fn(width: usize, height: usize, f: impl Fn(usize, usize) -> Texel) -> Self {
        let texels = (0..width * height).map(|index| f(index % width, index / width)).collect();
        Self { width, height, texels, margin: 0 }
    }

    pub(super) fn filled((width, height): (u32, u32), color: Color) -> Self {
        Self::from_fn(width as usize, height as usize, |_, _| Texel::of(color))
    }

    pub(super) fn of(pixels: &Pixels) -> Self {
        Self::from_fn(pixels.width() as usize, pixels.height() as usize, |x, y| {
            let bytes = pixels.get(x as u32, y as u32).unwrap_or_default();
            Texel { color: bytes.map(|value| f32::from(value) / 255.0), ..Texel::default() }
        })
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    /// The nearest pixel that is inside.
    pub(super) fn at(&self, x: usize, y: usize) -> Texel {
        self.texels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// The mean of pairs along one axis. An odd last row or column stays.
    pub(super) fn halved(&self, axis: usize) -> Self {
        let [x_step, y_step] = if axis == 0 { [2, 1] } else { [1, 2] };
        Self::from_fn(self.width.div_ceil(x_step), self.height.div_ceil(y_step), |x, y| {
            let (x, y) = (x * x_step, y * y_step);
            self.at(x, y).mixed(self.at(x + x_step - 1, y + y_step - 1), 0.5)
        })
    }

    /// The worst history within `reach` pixels of one.
    pub fn history(&self, x: u32, y: u32, reach: u32) -> History {
        let reach = reach as usize;
        let around = |at: u32| {
            let at = at as usize + self.margin;
            at.saturating_sub(reach)..=at + reach
        };
        let texels = around(y).flat_map(|y| around(x).map(move |x| self.at(x, y)));
        texels.fold(History::default(), |worst, texel| worst.max(texel.history))
    }

    /// The picture, rounded to 8 bits.
    pub fn pixels(&self) -> Pixels {
        let Self { margin, .. } = *self;
        let (width, height) = (self.width - 2 * margin, self.height - 2 * margin);
        let target = Self::from_fn(width, height, |x, y| self.at(x + margin, y + margin));
        let levels = target.texels.iter().flat_map(|texel| texel.color);
        let bytes = levels.map(|value| (value * 255.0).round() as u8).collect();
        Pixels::from_premultiplied(width as u32, height as u32, bytes)
            .expect("a sheet has the size of a target")
    }
}
