//! From the tape of a TypeScript `DrawList` to a list. A draw is followed by its modifiers.

use prebake_core::{
    Align, Background, Baseline, Color, DrawList, Error, FillRule, Font, Gradient, Paint, Path,
    Sampling, ShapeRef, TextStyle, Transform,
};

use super::Asset;
use crate::tape::{self, Tape};

const END: u32 = 0;
const GROUP: u32 = 1;
const LAYER: u32 = 2;
const CLIP_RECT: u32 = 3;
const CLIP_PATH: u32 = 4;
const SPRITE: u32 = 5;
const RECT: u32 = 6;
const ELLIPSE: u32 = 7;
const PATH: u32 = 8;
const TEXT: u32 = 9;

const ALPHA: u32 = 16;
const BLEND: u32 = 17;
const TRANSFORM: u32 = 18;
const TINT: u32 = 19;
const SNAP: u32 = 20;
const SIZE: u32 = 21;
const SOURCE: u32 = 22;
const ANGLE: u32 = 23;
const MIRROR: u32 = 24;
const NEAREST: u32 = 25;
const STROKE: u32 = 26;
const OUTLINE: u32 = 27;
const EVEN_ODD: u32 = 28;

/// A paint starts with its `0xRRGGBB`, or else with one of these.
const CSS: i32 = -1;
const NO_PAINT: i32 = -2;
const LINEAR: i32 = -3;
const RADIAL: i32 = -4;

pub struct Reader<'a> {
    tape: Tape<'a>,
    strings: &'a [String],
    assets: &'a [Option<&'a Asset>],
    /// Why reading stopped, if that was the fault of a string.
    error: Option<Error>,
    ended: bool,
}

enum Fill {
    None,
    Solid(Color),
    Gradient(Gradient),
}

impl Fill {
    fn paint(&self) -> Paint<'_> {
        match self {
            Self::None => Paint::NONE,
            Self::Solid(color) => (*color).into(),
            Self::Gradient(gradient) => gradient.into(),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(tape: &'a [f64], strings: &'a [String], assets: &'a [Option<&'a Asset>]) -> Self {
        Self { tape: Tape(tape), strings, assets, error: None, ended: false }
    }

    pub fn all(mut self, list: &mut DrawList) -> Result<(), Error> {
        list.reset(match self.fill() {
            Some(Fill::Solid(color)) => color.into(),
            _ => Background::Keep,
        });
        self.content(list);
        self.error.map_or(Ok(()), Err)
    }

    /// Reads up to the end of the open scope, or of the tape.
    fn content(&mut self, list: &mut DrawList) {
        while let Some(code) = self.tape.code().filter(|&code| code != END && !self.ended) {
            self.ended |= self.command(code, list).is_none();
        }
    }

    fn command(&mut self, code: u32, list: &mut DrawList) -> Option<()> {
        match code {
            GROUP => {
                let mut group = list.group(Transform(self.numbers()?), |list| self.content(list));
                while self.modifier().is_some() {
                    group = group.snap(tape::snap(self.number()?)?);
                }
            }
            LAYER => {
                let (transform, alpha) = (Transform(self.numbers()?), self.number()?);
                let mut layer = list.layer(transform, alpha, |list| self.content(list));
                while let Some(code) = self.modifier() {
                    layer = match code {
                        BLEND => layer.blend(tape::blend(self.number()?.into())?),
                        TINT => layer.tint(self.color()?),
                        SNAP => layer.snap(tape::snap(self.number()?)?),
                        _ => return None,
                    };
                }
            }
            CLIP_RECT => _ = list.clip_rect(self.numbers::<4>()?, |list| self.content(list)),
            CLIP_PATH => _ = list.clip_path(&self.path()?, |list| self.content(list)),
            SPRITE => self.sprite(list)?,
            RECT => {
                let (rect, radius) = (self.numbers::<4>()?, self.number()?);
                let shape = list.rounded_rect(rect, radius, self.fill()?.paint());
                self.shape(shape)?;
            }
            ELLIPSE => {
                let [x, y, across, down] = self.numbers()?;
                let shape = list.ellipse((x, y), across, down, self.fill()?.paint());
                self.shape(shape)?;
            }
            PATH => {
                let shape = list.path(&self.path()?, self.fill()?.paint());
                self.shape(shape)?;
            }
            TEXT => {
                let (text, at, style) = (self.string()?, self.numbers::<2>()?, self.text_style()?);
                let shape = list.text(text, at, &style).fill(self.fill()?.paint());
                self.shape(shape)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn sprite(&mut self, list: &mut DrawList) -> Option<()> {
        let Asset::Image(image) = self.asset()? else { return None };
        let mut sprite = list.sprite(image, self.numbers::<2>()?);
        while let Some(code) = self.modifier() {
            sprite = match code {
                ALPHA => sprite.alpha(self.number()?),
                BLEND => sprite.blend(tape::blend(self.number()?.into())?),
                TRANSFORM => sprite.transform(Transform(self.numbers()?)),
                TINT => sprite.tint(self.color()?),
                SIZE => sprite.size(self.number()?, self.number()?),
                SOURCE => sprite.source(self.numbers::<4>()?),
                ANGLE => sprite.angle(self.number()?),
                MIRROR => sprite.mirror(true),
                NEAREST => sprite.sampling(Sampling::Nearest),
                _ => return None,
            };
        }
        Some(())
    }

    fn shape(&mut self, mut shape: ShapeRef<'_>) -> Option<()> {
        while let Some(code) = self.modifier() {
            shape = match code {
                ALPHA => shape.alpha(self.number()?),
                BLEND => shape.blend(tape::blend(self.number()?.into())?),
                TRANSFORM => shape.transform(Transform(self.numbers()?)),
                STROKE => {
                    let (fill, (pen, dashes)) = (self.fill()?, self.tape.pen()?);
                    let dashes: Vec<_> = dashes.iter().map(|&length| length as f32).collect();
                    shape.stroke(fill.paint(), pen.dashes(&dashes, pen.dash_offset))
                }
                OUTLINE => shape.outline(self.fill()?.paint(), self.number()?),
                EVEN_ODD => shape.fill_rule(FillRule::EvenOdd),
                _ => return None,
            };
        }
        Some(())
    }

    fn text_style(&mut self) -> Option<TextStyle> {
        let [has_font, size, weight, align, baseline] = self.numbers()?;
        let font = match if has_font == 0.0 { None } else { Some(self.asset()?) } {
            Some(Asset::Font(font)) => font.clone(),
            _ => Font::builtin(),
        };
        let baselines = [Baseline::Alphabetic, Baseline::Top, Baseline::Middle, Baseline::Bottom];
        let align = *[Align::Left, Align::Center, Align::Right].get(align as usize)?;
        Some(
            TextStyle::new(&font, size)
                .weight(weight)
                .align(align)
                .baseline(*baselines.get(baseline as usize)?),
        )
    }

    fn fill(&mut self) -> Option<Fill> {
        let [first, second] = self.tape.take()?;
        let mut gradient = match first as i32 {
            0.. => return Some(Fill::Solid(tape::color(first).with_alpha(second as f32))),
            CSS => {
                return self.checked(self.strings.get(second as usize)?.parse()).map(Fill::Solid);
            }
            NO_PAINT => return Some(Fill::None),
            LINEAR => Gradient::linear(self.numbers::<2>()?, self.numbers::<2>()?),
            RADIAL => Gradient::radial(self.numbers::<2>()?, self.number()?, self.number()?),
            _ => return None,
        };
        for _ in 0..second as usize {
            gradient = gradient.stop(self.number()?, self.color()?);
        }
        Some(Fill::Gradient(gradient))
    }

    fn color(&mut self) -> Option<Color> {
        if let Fill::Solid(color) = self.fill()? { Some(color) } else { None }
    }

    fn path(&mut self) -> Option<Path> {
        let path = Path::from_svg(self.string()?);
        self.checked(path)
    }

    fn checked<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.error = Some(error)).ok()
    }

    /// Takes the next code, if it is that of a modifier.
    fn modifier(&mut self) -> Option<u32> {
        self.tape.0.first().filter(|&&code| code as u32 >= ALPHA && !self.ended)?;
        self.tape.code()
    }

    fn string(&mut self) -> Option<&'a str> {
        self.strings.get(self.tape.code()? as usize).map(String::as_str)
    }

    fn asset(&mut self) -> Option<&'a Asset> {
        *self.assets.get(self.tape.code()? as usize)?
    }

    fn number(&mut self) -> Option<f32> {
        self.numbers().map(|[number]| number)
    }

    fn numbers<const N: usize>(&mut self) -> Option<[f32; N]> {
        Some(self.tape.take()?.map(|number| number as f32))
    }
}
