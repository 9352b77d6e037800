/// The price of one kind of operation, in nanoseconds.
///
/// See the example on [`CostProfile`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Cost {
    /// For each one, however small.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::price"))]
    pub per_call: f32,
    /// For each pixel that it touches.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::price"))]
    pub per_pixel: f32,
}

impl Cost {
    /// A price per call and per pixel.
    pub const fn new(per_call: f32, per_pixel: f32) -> Self {
        Self { per_call, per_pixel }
    }

    /// The price of one operation on so many pixels.
    #[inline]
    pub fn of(self, pixels: f32) -> f32 {
        self.per_call + self.per_pixel * pixels
    }
}

/// What each kind of operation costs on one target. It decides how things are drawn, and never
/// what is drawn.
///
/// With the `serde` feature it can be saved and loaded, as its fields and `"version": 1`.
///
/// ```
/// # use prebake_ops::seam::{Cost, CostProfile};
/// // A software canvas on which turning a sprite costs 40 ns a pixel.
/// let mut profile = CostProfile::PIXEL_BOUND;
/// profile.rotated = Cost::new(2_500.0, 40.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct CostProfile {
    pub(crate) version: Version,
    /// Clearing part of a target.
    pub clear: Cost,
    /// An image copied on the pixel grid.
    pub copy: Cost,
    /// What an alpha below 1 adds to an image.
    pub fade: Cost,
    /// An upright image that is scaled, or off the grid.
    pub scaled: Cost,
    /// An upright image that is mirrored.
    pub mirrored: Cost,
    /// An image that is turned or sheared.
    pub rotated: Cost,
    /// What a tint, silhouette or brightness adds.
    pub recolor: Cost,
    /// An upright rectangle.
    pub rect: Cost,
    /// A circle, by the pixels of its box.
    pub circle: Cost,
    /// A path or a turned rectangle, by the pixels of its box.
    pub path: Cost,
    /// What each segment adds to a path that the platform draws, in nanoseconds.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::price"))]
    pub path_segment: f32,
    /// What a gradient or a pattern adds.
    pub shaded: Cost,
    /// Sending pixels from the CPU to a texture.
    pub upload: Cost,
    /// Drawing through a temporary target, beyond the drawing and the copy.
    pub layer: Cost,
    /// Making a bake, beyond drawing its content once.
    pub bake: Cost,
    /// The time that core's own circle kernel takes, on this platform.
    pub software_circle: Cost,
    /// The time that core takes to work out the coverage of an outline that it has no mask of: for each
    /// segment, and for each pixel along its edges. A saved profile may leave it out.
    #[cfg_attr(feature = "serde", serde(default = "saved::coverage"))]
    pub coverage: Cost,
}

/// What core's own rasteriser takes on a desktop processor, whatever the backend.
const COVERAGE: Cost = Cost::new(40.0, 2.0);

/// The version of a saved profile. There is only one so far.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "u32"))]
pub(crate) struct Version;

#[cfg(feature = "serde")]
mod saved {
    use serde::de::{Deserialize, Deserializer, Error};

    use super::Version;

    impl From<Version> for u32 {
        fn from(_: Version) -> Self {
            1
        }
    }

    impl<'de> Deserialize<'de> for Version {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            // Other tools write 1 as 1.0.
            let version = match from.is_human_readable() {
                true => f64::deserialize(from)?,
                false => u32::deserialize(from)?.into(),
            };
            match version {
                1.0 => Ok(Self),
                _ => Err(D::Error::custom(format!(
                    "the profile has version {version}, and only 1 is known"
                ))),
            }
        }
    }

    pub fn coverage() -> super::Cost {
        super::COVERAGE
    }

    pub fn price<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
        match f32::deserialize(from)? {
            price if price >= 0.0 && price.is_finite() => Ok(price),
            price => Err(D::Error::custom(format!("a price is 0 or more, not {price}"))),
        }
    }
}

impl CostProfile {
    /// A canvas drawn by the CPU, where a turned sprite costs 25 aligned copies.
    pub const PIXEL_BOUND: Self = Self {
        version: Version,
        clear: Cost::new(1_000.0, 0.08),
        copy: Cost::new(1_900.0, 0.27),
        fade: Cost::new(0.0, 1.0),
        scaled: Cost::new(2_200.0, 5.0),
        mirrored: Cost::new(2_500.0, 16.0),
        rotated: Cost::new(2_500.0, 16.0),
        recolor: Cost::new(20_000.0, 3.0),
        rect: Cost::new(1_000.0, 0.25),
        circle: Cost::new(3_800.0, 4.0),
        path: Cost::new(4_000.0, 3.0),
        path_segment: 400.0,
        shaded: Cost::new(4_000.0, 4.0),
        upload: Cost::new(6_000.0, 2.0),
        layer: Cost::new(8_000.0, 0.5),
        bake: Cost::new(55_000.0, 2.0),
        software_circle: Cost::new(150.0, 1.2),
        coverage: COVERAGE,
    };

    /// A canvas drawn by a GPU, where calls cost and pixels hardly do. An image costs as much as
    /// eight circles, turned or not.
    // All but the pixels' prices are Chromium's, from the run that docs/calibration.md describes.
    pub const CALL_BOUND: Self = Self {
        version: Version,
        clear: Cost::new(1_000.0, 0.002),
        copy: Cost::new(6_000.0, 0.01),
        fade: Cost::new(0.0, 0.0),
        scaled: Cost::new(6_000.0, 0.01),
        mirrored: Cost::new(6_500.0, 0.01),
        rotated: Cost::new(6_500.0, 0.01),
        recolor: Cost::new(40_000.0, 0.05),
        rect: Cost::new(800.0, 0.01),
        circle: Cost::new(700.0, 0.01),
        path: Cost::new(900.0, 0.01),
        path_segment: 130.0,
        shaded: Cost::new(4_000.0, 0.01),
        upload: Cost::new(100_000.0, 5.0),
        layer: Cost::new(40_000.0, 0.02),
        bake: Cost::new(60_000.0, 0.1),
        software_circle: Cost::new(150.0, 1.2),
        coverage: COVERAGE,
    };

    /// prebake's own SIMD kernels.
    pub const SOFTWARE: Self = Self {
        version: Version,
        clear: Cost::new(20.0, 0.08),
        copy: Cost::new(40.0, 0.2),
        fade: Cost::new(0.0, 0.05),
        scaled: Cost::new(150.0, 2.0),
        mirrored: Cost::new(150.0, 2.0),
        rotated: Cost::new(200.0, 3.0),
        recolor: Cost::new(20.0, 0.4),
        rect: Cost::new(40.0, 0.15),
        circle: Cost::new(60.0, 0.4),
        path: Cost::new(50.0, 0.3),
        path_segment: 0.0,
        shaded: Cost::new(100.0, 0.5),
        upload: Cost::new(100.0, 0.2),
        layer: Cost::new(100.0, 0.1),
        bake: Cost::new(600.0, 0.6),
        software_circle: Cost::new(60.0, 0.4),
        coverage: COVERAGE,
    };

    /// A GPU fed with batches of instances, where only a change of target is dear.
    pub const BATCHED: Self = Self {
        version: Version,
        clear: Cost::new(30.0, 0.002),
        copy: Cost::new(30.0, 0.01),
        fade: Cost::new(0.0, 0.0),
        scaled: Cost::new(30.0, 0.01),
        mirrored: Cost::new(30.0, 0.01),
        rotated: Cost::new(30.0, 0.01),
        recolor: Cost::new(0.0, 0.0),
        rect: Cost::new(30.0, 0.01),
        circle: Cost::new(30.0, 0.01),
        path: Cost::new(30.0, 0.01),
        path_segment: 0.0,
        shaded: Cost::new(30.0, 0.01),
        upload: Cost::new(5_000.0, 0.5),
        layer: Cost::new(10_000.0, 0.02),
        bake: Cost::new(10_000.0, 0.05),
        software_circle: Cost::new(150.0, 1.2),
        coverage: COVERAGE,
    };

    /// The built-in profiles, by the names that the command line knows them by.
    pub const NAMED: &[(&str, Self)] = &[
        ("pixel-bound", Self::PIXEL_BOUND),
        ("call-bound", Self::CALL_BOUND),
        ("software", Self::SOFTWARE),
        ("batched", Self::BATCHED),
    ];

    /// The sides of the small and the large square by which a target's kind is judged.
    #[doc(hidden)]
    pub const SMALL_SIDE: u32 = 16;
    #[doc(hidden)]
    pub const LARGE_SIDE: u32 = 96;

    /// The test for "pixel-bound", given what a large turned sprite and a small copy take. The first
    /// is 20 to 200 of the second where a CPU draws, and 1 or 2 on a GPU.
    #[doc(hidden)]
    #[inline]
    pub fn pixels_dominate(large_rotated: f32, small_copy: f32) -> bool {
        large_rotated > small_copy * 7.0
    }

    /// That test, of this profile's own prices.
    #[doc(hidden)]
    #[inline]
    pub fn is_pixel_bound(&self) -> bool {
        let [small, large] = [Self::SMALL_SIDE, Self::LARGE_SIDE].map(|side| (side * side) as f32);
        Self::pixels_dominate(self.rotated.of(large), self.copy.of(small))
    }

    /// Every price that calibration measures but `path_segment`, with its name.
    #[doc(hidden)]
    pub fn costs_mut(&mut self) -> [(&'static str, &mut Cost); 15] {
        [
            ("clear", &mut self.clear),
            ("copy", &mut self.copy),
            ("fade", &mut self.fade),
            ("scaled", &mut self.scaled),
            ("mirrored", &mut self.mirrored),
            ("rotated", &mut self.rotated),
            ("recolor", &mut self.recolor),
            ("rect", &mut self.rect),
            ("circle", &mut self.circle),
            ("path", &mut self.path),
            ("shaded", &mut self.shaded),
            ("upload", &mut self.upload),
            ("layer", &mut self.layer),
            ("bake", &mut self.bake),
            ("software_circle", &mut self.software_circle),
        ]
    }
}
