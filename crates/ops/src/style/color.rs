use std::str::FromStr;

use crate::Error;

/// An sRGB colour with straight alpha. Channels run from 0 to 1, and are clamped when drawn.
///
/// ```
/// # use prebake_ops::Color;
/// assert_eq!("#ff8000".parse(), Ok(Color::rgb(255, 128, 0)));
/// let glass = Color::hex(0x204060).with_alpha(0.6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    /// Opaque black.
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0, 1.0);
    /// Opaque white.
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);

    /// A colour from channels between 0 and 1.
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from 8-bit channels.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0)
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour at another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The bytes that a target holds for this colour: red, green and blue times alpha, then alpha.
    #[inline]
    pub fn to_premultiplied(self) -> [u8; 4] {
        let Self { r, g, b, a } = self.clamped();
        [r * a, g * a, b * a, a].map(|value| (value * 255.0 + 0.5) as u8)
    }

    /// Brings each channel between 0 and 1; NaN becomes 0.
    #[inline]
    #[doc(hidden)]
    pub fn clamped(self) -> Self {
        let unit = |value: f32| {
            if value > 1.0 {
                1.0
            } else if value > 0.0 {
                value
            } else {
                0.0
            }
        };
        Self::new(unit(self.r), unit(self.g), unit(self.b), unit(self.a))
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads any CSS colour, in any case.
    fn from_str(css: &str) -> Result<Self, Error> {
        // The parser knows only one of the two spellings that CSS has.
        let respelt = css.trim().to_ascii_lowercase().replace("grey", "gray");
        let parsed = color::parse_color(&respelt).map_err(|_| Error::Color(css.to_owned()))?;
        let [r, g, b, a] = parsed.to_alpha_color::<color::Srgb>().components;
        // The parser multiplies by a rounded 1/255, which lands one bit away from `Color::rgb`.
        let exact = |value: f32| {
            let level = (value * 255.0).round() / 255.0;
            if (level - value).abs() <= f32::EPSILON { level } else { value }
        };
        Ok(Self::new(exact(r), exact(g), exact(b), a).clamped())
    }
}

#[test]
fn grey_has_both_spellings() {
    assert_eq!("LightGrey".parse(), Ok(Color::hex(0xd3d3d3)));
    assert_eq!("grey".parse::<Color>(), "gray".parse());
}
