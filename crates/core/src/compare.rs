//! How two pictures differ: the one comparison behind the tests, the benchmark and `prebake diff`.
//!
//! Errors are per channel, alpha included, premultiplied, in levels of 255. A pixel that only one
//! picture has is as wrong as a pixel can be, so pictures of different sizes never pass for equal.
//!
//! ```
//! # use prebake_core::{Pixels, compare::Comparison};
//! let expected = Pixels::from_rgba(2, 1, vec![0, 0, 0, 255, 0, 0, 0, 255])?;
//! let actual = Pixels::from_rgba(2, 1, vec![0, 0, 0, 255, 0, 0, 0, 247])?;
//! let comparison = Comparison::of(&expected, &actual);
//! assert_eq!((comparison.largest, comparison.largest_at, comparison.mean), (8, (1, 0), 1.0));
//! # Ok::<(), prebake_core::Error>(())
//! ```

use std::fmt;

use crate::Pixels;

/// Every measure of how one picture differs from another.
///
/// See the example on [the module](self).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Comparison {
    /// How many pixels differ at all.
    pub differing: u64,
    /// The largest error.
    pub largest: u8,
    /// The first pixel that has it.
    pub largest_at: (u32, u32),
    /// See [`mean_error`].
    pub mean: f64,
    /// The largest [`neighbourhood_error_at`] any pixel.
    pub largest_outside_neighbourhood: u8,
    /// See [`sharpness`].
    pub sharpness: f64,
}

impl Comparison {
    /// Measures `actual` against `expected`.
    pub fn of(expected: &Pixels, actual: &Pixels) -> Self {
        let (mut differing, mut largest, mut largest_at, mut outside) = (0, 0, (0, 0), 0);
        for (x, y) in places(expected, actual) {
            let error = error_at(expected, actual, x, y);
            differing += u64::from(error > 0);
            if error > largest {
                (largest, largest_at) = (error, (x, y));
            }
            if error > outside {
                outside = outside.max(neighbourhood_error_at(expected, actual, x, y));
            }
        }
        Self {
            differing,
            largest,
            largest_at,
            mean: mean_error(expected, actual),
            largest_outside_neighbourhood: outside,
            sharpness: sharpness(expected, actual),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { differing, largest, largest_at: (x, y), mean, sharpness, .. } = self;
        let outside = self.largest_outside_neighbourhood;
        write!(formatter, "{differing} pixels differ; largest error {largest} at ({x}, {y}), ")?;
        write!(formatter, "{outside} outside the neighbourhood; ")?;
        write!(formatter, "mean {mean:.3}; sharpness {sharpness:.3}")
    }
}

/// The largest error among one pixel's channels.
pub fn error_at(a: &Pixels, b: &Pixels, x: u32, y: u32) -> u8 {
    channel_errors(a, b, x, y).into_iter().fold(0, u8::max)
}

/// The largest error anywhere.
pub fn largest_error(a: &Pixels, b: &Pixels) -> u8 {
    places(a, b).map(|(x, y)| error_at(a, b, x, y)).fold(0, u8::max)
}

/// The mean error over all channels of all pixels.
pub fn mean_error(a: &Pixels, b: &Pixels) -> f64 {
    let (width, height) = union(a, b);
    let errors = places(a, b).flat_map(|(x, y)| channel_errors(a, b, x, y));
    errors.map(u64::from).sum::<u64>() as f64 / (f64::from(width) * f64::from(height) * 4.0)
}

/// How far a pixel of `actual` lies outside the range of the 3x3 pixels of `expected` around it.
///
/// This forgives another way of antialiasing an edge, but not a wrong colour or a missing shape.
pub fn neighbourhood_error_at(expected: &Pixels, actual: &Pixels, x: u32, y: u32) -> u8 {
    let (Some(center), Some(pixel)) = (expected.get(x, y), actual.get(x, y)) else {
        return u8::MAX;
    };
    let (mut low, mut high) = (center, center);
    for row in y.saturating_sub(1)..=y + 1 {
        for near in (x.saturating_sub(1)..=x + 1).filter_map(|column| expected.get(column, row)) {
            low = [0, 1, 2, 3].map(|channel| low[channel].min(near[channel]));
            high = [0, 1, 2, 3].map(|channel| high[channel].max(near[channel]));
        }
    }
    (0..4).map(|c| pixel[c].abs_diff(pixel[c].clamp(low[c], high[c]))).fold(0, u8::max)
}

/// The sum of the differences between neighbouring pixels, across and down. Blur lowers it.
pub fn gradient_energy(picture: &Pixels) -> u64 {
    let differences = |bytes: &[u8], distance: usize| -> u64 {
        bytes.iter().zip(&bytes[distance..]).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
    };
    let (bytes, stride) = (picture.premultiplied(), picture.width() as usize * 4);
    bytes.chunks(stride).map(|row| differences(row, 4)).sum::<u64>() + differences(bytes, stride)
}

/// The gradient energy of `actual` over that of `expected`. Two flat pictures give 1.
pub fn sharpness(expected: &Pixels, actual: &Pixels) -> f64 {
    gradient_energy(actual).max(1) as f64 / gradient_energy(expected).max(1) as f64
}

/// The mean of each block of `factor` by `factor` pixels, for pictures that agree only coarsely.
/// Blocks on the right and at the bottom may be smaller.
pub fn reduce(picture: &Pixels, factor: u32) -> Pixels {
    let factor = factor.clamp(1, picture.width().max(picture.height()));
    let size = (picture.width().div_ceil(factor), picture.height().div_ceil(factor));
    Pixels::from_fn(size, |x, y| {
        let (mut sum, mut count) = ([0_u64; 4], 0);
        let block = grid((factor, factor));
        for pixel in block.filter_map(|(dx, dy)| picture.get(x * factor + dx, y * factor + dy)) {
            sum = [0, 1, 2, 3].map(|channel| sum[channel] + u64::from(pixel[channel]));
            count += 1;
        }
        sum.map(|total| ((total + count / 2) / count) as u8)
    })
}

/// Shows where two pictures differ, over a dim copy of the first: blue for an error of up to 3,
/// yellow up to 16, and from orange to red beyond.
pub fn difference_picture(a: &Pixels, b: &Pixels) -> Pixels {
    Pixels::from_fn(union(a, b), |x, y| match error_at(a, b, x, y) {
        0 => {
            let grey = a.get(x, y).unwrap_or_default().iter().map(|value| value / 16).sum();
            [grey, grey, grey, 255]
        }
        error @ 1..=3 => [40, 70, 105 + error * 50, 255],
        4..=16 => [240, 220, 40, 255],
        error => [255, 160_u8.saturating_sub(error), 0, 255],
    })
}

fn channel_errors(a: &Pixels, b: &Pixels, x: u32, y: u32) -> [u8; 4] {
    match (a.get(x, y), b.get(x, y)) {
        (Some(a), Some(b)) => [0, 1, 2, 3].map(|channel| a[channel].abs_diff(b[channel])),
        _ => [u8::MAX; 4],
    }
}

fn union(a: &Pixels, b: &Pixels) -> (u32, u32) {
    (a.width().max(b.width()), a.height().max(b.height()))
}

fn places(a: &Pixels, b: &Pixels) -> impl Iterator<Item = (u32, u32)> {
    grid(union(a, b))
}

fn grid((width, height): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greys(width: u32, levels: &[u8]) -> Pixels {
        Pixels::from_fn((width, levels.len() as u32 / width), |x, y| {
            let level = levels[(y * width + x) as usize];
            [level, level, level, 255]
        })
    }

    #[test]
    fn alpha_counts() {
        let clear = Pixels::from_fn((1, 1), |_, _| [0; 4]);
        let comparison = Comparison::of(&greys(1, &[0]), &clear);
        assert_eq!((comparison.differing, comparison.largest, comparison.mean), (1, 255, 63.75));
    }

    #[test]
    fn different_sizes_never_pass_for_equal() {
        let (short, long) = (greys(1, &[9]), greys(2, &[9, 9]));
        assert_eq!(largest_error(&short, &long), 255);
        assert_eq!(Comparison::of(&long, &short).largest_outside_neighbourhood, 255);
        assert_eq!(difference_picture(&short, &long).get(1, 0), Some([255, 0, 0, 255]));
    }

    #[test]
    fn the_neighbourhood_forgives_a_softer_edge_but_not_a_wrong_colour() {
        let edge = greys(4, &[0, 0, 200, 200]);
        let outside =
            |levels| Comparison::of(&edge, &greys(4, levels)).largest_outside_neighbourhood;
        assert_eq!(outside(&[0, 60, 140, 200]), 0);
        assert_eq!(outside(&[0, 0, 210, 200]), 10);
        assert_eq!(outside(&[30, 0, 200, 200]), 30);
    }

    #[test]
    fn blur_lowers_gradient_energy() {
        let stripes = greys(2, &[0, 200, 200, 0]);
        assert_eq!(gradient_energy(&stripes), 4 * 3 * 200);
        assert_eq!(sharpness(&stripes, &greys(2, &[50, 150, 150, 50])), 0.5);
    }

    #[test]
    fn reduction_takes_the_mean_of_each_block() {
        assert_eq!(reduce(&greys(3, &[0, 10, 7, 20, 30, 9]), 2), greys(2, &[15, 8]));
    }
}
