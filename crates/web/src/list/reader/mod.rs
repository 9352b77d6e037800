//! From the tape of a TypeScript `DrawList` to a list. A draw is followed by its modifiers.

mod text;

use prebake_core::{
    Background, Color, DrawList, Error, FillRule, Gradient, GroupRef, Instance, LayerRef, Paint,
    Path, Sampling, ShapeRef, SpriteRef, Transform,
};
use prebake_tape::{BLENDS, Command, PaintCode};

use super::{Asset, Fonts};
use crate::tape::{self, Tape};

pub struct Reader<'a> {
    tape: Tape<'a>,
    strings: &'a [String],
    assets: &'a [Option<&'a Asset>],
    /// A buffer for those of one bulk draw.
    instances: &'a mut Vec<Instance>,
    fonts: &'a mut Fonts,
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
    pub fn new(
        tape: &'a [f64],
        strings: &'a [String],
        assets: &'a [Option<&'a Asset>],
        instances: &'a mut Vec<Instance>,
        fonts: &'a mut Fonts,
    ) -> Self {
        Self { tape: Tape(tape), strings, assets, instances, fonts, error: None, ended: false }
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
        while let Some(code) = self.code().filter(|&code| code != Command::End && !self.ended) {
            self.ended |= self.command(code, list).is_none();
        }
    }

    fn command(&mut self, code: Command, list: &mut DrawList) -> Option<()> {
        match code {
            Command::Group => {
                let group = list.group(Transform(self.numbers()?), |list| self.content(list));
                self.group(group)?;
            }
            Command::Picture => {
                let Asset::Picture(picture) = self.asset()? else { return None };
                let group = list.picture(picture, Transform(self.numbers()?));
                self.group(group)?;
            }
            Command::Sprites => {
                let Asset::Image(image) = self.asset()? else { return None };
                let sprites = list.sprites(image, self.bulk()?);
                self.sprite(sprites)?;
            }
            Command::Circles => {
                let circles = list.circles(self.number()?, self.bulk()?);
                self.shape(circles)?;
            }
            Command::Layer => {
                let (transform, alpha) = (Transform(self.numbers()?), self.number()?);
                let layer = list.layer(transform, alpha, |list| self.content(list));
                self.layer(layer)?;
            }
            Command::ClipRect => {
                _ = list.clip_rect(self.numbers::<4>()?, |list| self.content(list))
            }
            Command::ClipPath => _ = list.clip_path(&self.path()?, |list| self.content(list)),
            Command::PushGroup => {
                let group = list.push_group(Transform(self.numbers()?));
                self.group(group)?;
            }
            Command::PushLayer => {
                let layer = list.push_layer(Transform(self.numbers()?), self.number()?);
                self.layer(layer)?;
            }
            Command::PushClipRect => _ = list.push_clip_rect(self.numbers::<4>()?),
            Command::PushClipPath => _ = list.push_clip_path(&self.path()?),
            Command::Pop => list.pop(),
            Command::Sprite => {
                let Asset::Image(image) = self.asset()? else { return None };
                let sprite = list.sprite(image, self.numbers::<2>()?);
                self.sprite(sprite)?;
            }
            Command::Rect => {
                let (rect, radius) = (self.numbers::<4>()?, self.number()?);
                let shape = list.rounded_rect(rect, radius, self.fill()?.paint());
                self.shape(shape)?;
            }
            Command::Ellipse => {
                let [x, y, across, down] = self.numbers()?;
                let shape = list.ellipse((x, y), across, down, self.fill()?.paint());
                self.shape(shape)?;
            }
            Command::Path => {
                let shape = list.path(&self.path()?, self.fill()?.paint());
                self.shape(shape)?;
            }
            Command::Text => {
                let (at, style) = (self.numbers::<2>()?, self.text_style()?);
                let shape = match self.tape.number()? {
                    ..0.0 => list.text(self.string()?, at, &style),
                    spans => list.paragraph(&self.spans(&style, spans as usize)?, at),
                };
                let shape = shape.fill(self.fill()?.paint());
                self.shape(shape)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn group(&mut self, mut group: GroupRef<'_>) -> Option<()> {
        while let Some(code) = self.modifier() {
            group = match code {
                Command::Snap => group.snap(tape::snap(self.number()?)?),
                Command::Tag => group.tag(self.string()?),
                _ => return None,
            };
        }
        Some(())
    }

    fn layer(&mut self, mut layer: LayerRef<'_>) -> Option<()> {
        while let Some(code) = self.modifier() {
            layer = match code {
                Command::Blend => layer.blend(tape::word(BLENDS, self.tape.number()?)?),
                Command::Tint => layer.tint(self.color()?),
                Command::Snap => layer.snap(tape::snap(self.number()?)?),
                Command::Blur => layer.blur(self.number()?),
                Command::Shadow => {
                    layer.shadow(self.color()?, self.number()?, self.numbers::<2>()?)
                }
                Command::Tag => layer.tag(self.string()?),
                _ => return None,
            };
        }
        Some(())
    }

    /// Four arrays, each after its length, which is -1 for one that was not given. Where one is too
    /// short, the instance is no number, and is skipped as such.
    fn bulk(&mut self) -> Option<&[Instance]> {
        let mut array = || match self.tape.number()? {
            ..0.0 => Some(None),
            length => self.tape.slice(length).map(Some),
        };
        let (positions, angles, scales, colors) = (array()??, array()?, array()?, array()?);
        let lengths = [angles, scales, colors].into_iter().flatten().map(<[f64]>::len);
        let count = lengths.fold(positions.len().div_ceil(2), usize::max);
        let value = |array: &[f64], index: usize| array.get(index).copied().unwrap_or(f64::NAN);
        self.instances.clear();
        self.instances.extend((0..count).map(|index| {
            let (angle, rgba) =
                (angles.map_or(0.0, |it| value(it, index)), colors.map(|it| value(it, index)));
            // A circle has no turn and a colour no NaN, so those spoil the position.
            let spoilt = (angle + rgba.unwrap_or(0.0)) * 0.0;
            let color = |rgba: f64| {
                Color::hex(rgba as u32 >> 8).with_alpha(f32::from(rgba as u32 as u8) / 255.0)
            };
            Instance {
                at: (
                    (value(positions, 2 * index) + spoilt) as f32,
                    value(positions, 2 * index + 1) as f32,
                )
                    .into(),
                angle: angle as f32,
                scale: scales.map_or(1.0, |it| value(it, index) as f32),
                color: rgba.filter(|it| it.is_finite()).map_or(Color::WHITE, color),
            }
        }));
        Some(self.instances)
    }

    fn sprite(&mut self, mut sprite: SpriteRef<'_>) -> Option<()> {
        while let Some(code) = self.modifier() {
            sprite = match code {
                Command::Alpha => sprite.alpha(self.number()?),
                Command::Blend => sprite.blend(tape::word(BLENDS, self.tape.number()?)?),
                Command::Transform => sprite.transform(Transform(self.numbers()?)),
                Command::Tint => sprite.tint(self.color()?),
                Command::Size => sprite.size(self.number()?, self.number()?),
                Command::Source => sprite.source(self.numbers::<4>()?),
                Command::Angle => sprite.angle(self.number()?),
                Command::Mirror => sprite.mirror(true),
                Command::Nearest => sprite.sampling(Sampling::Nearest),
                Command::Tag => sprite.tag(self.string()?),
                _ => return None,
            };
        }
        Some(())
    }

    fn shape(&mut self, mut shape: ShapeRef<'_>) -> Option<()> {
        while let Some(code) = self.modifier() {
            shape = match code {
                Command::Alpha => shape.alpha(self.number()?),
                Command::Blend => shape.blend(tape::word(BLENDS, self.tape.number()?)?),
                Command::Transform => shape.transform(Transform(self.numbers()?)),
                Command::Stroke => {
                    let (fill, (pen, dashes)) = (self.fill()?, self.tape.pen()?);
                    let dashes: Vec<_> = dashes.iter().map(|&length| length as f32).collect();
                    shape.stroke(fill.paint(), pen.dashes(&dashes, pen.dash_offset))
                }
                Command::Outline => shape.outline(self.fill()?.paint(), self.number()?),
                Command::EvenOdd => shape.fill_rule(FillRule::EvenOdd),
                Command::Tag => shape.tag(self.string()?),
                _ => return None,
            };
        }
        Some(())
    }

    fn fill(&mut self) -> Option<Fill> {
        let [first, second] = self.tape.take()?;
        let mut gradient = match PaintCode::of(first) {
            None => return Some(Fill::Solid(tape::color(first).with_alpha(second as f32))),
            Some(PaintCode::Css) => {
                return self.checked(self.strings.get(second as usize)?.parse()).map(Fill::Solid);
            }
            Some(PaintCode::None) => return Some(Fill::None),
            Some(PaintCode::Linear) => Gradient::linear(self.numbers::<2>()?, self.numbers::<2>()?),
            Some(PaintCode::Radial) => {
                Gradient::radial(self.numbers::<2>()?, self.number()?, self.number()?)
            }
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
    fn modifier(&mut self) -> Option<Command> {
        Command::of(*self.tape.0.first()?).filter(|&code| code >= Command::Alpha && !self.ended)?;
        self.code()
    }

    fn code(&mut self) -> Option<Command> {
        Command::of(self.tape.number()?)
    }

    fn string(&mut self) -> Option<&'a str> {
        self.strings.get(self.tape.number()? as usize).map(String::as_str)
    }

    fn asset(&mut self) -> Option<&'a Asset> {
        *self.assets.get(self.tape.number()? as usize)?
    }

    fn number(&mut self) -> Option<f32> {
        self.numbers().map(|[number]| number)
    }

    fn numbers<const N: usize>(&mut self) -> Option<[f32; N]> {
        Some(self.tape.take()?.map(|number| number as f32))
    }
}
