//! Each command, as a call on a list.

use prebake_core::inspect::Recording;
use prebake_core::limits::MAX_NESTING;
use prebake_core::{
    Background, Color, DrawList, Error, Paint, Picture, Point, ShapeRef, Transform,
};

use super::{Assets, paint, text};
use crate::fault::{Checked, Fault, Within};
use crate::schema::{
    Clip, Command, Commands, Layer, Number, Numbers, Pictures, Shadow, SortedItem, Sprite, Style,
};

/// Calls a handle's `method` if there is a value for it. The handles share no trait.
macro_rules! set {
    ($handle:expr, $($method:ident: $value:expr),+) => {{
        let handle = $handle;
        $(let handle = match $value {
            Some(value) => handle.$method(value),
            None => handle,
        };)+
        handle
    }};
}

pub(super) use set;

macro_rules! recolor {
    ($handle:expr, $it:expr) => {
        set!($handle, silhouette: $it.silhouette.map(Into::into), tint: $it.tint.map(Into::into),
            scale_channels: $it.brightness.map(|factors| factors.0))
    };
}

macro_rules! composite {
    ($handle:expr, $it:expr, $tag:expr) => {
        set!($handle, alpha: $it.alpha.map(|alpha| alpha.0), blend: $it.blend,
            tag: $it.tag.as_deref().or($tag))
    };
}

/// Adds a frame's commands to `list`.
pub fn record(commands: Commands, list: &mut DrawList, assets: &mut Assets) -> Checked<()> {
    Recorder { assets, waiting: Pictures::new(), depth: 0 }.commands(commands, list, None)
}

/// Records every picture that it can, each after those that it draws, and returns the first fault.
pub fn pictures(pictures: Option<Pictures>, assets: &mut Assets) -> Checked<()> {
    let (mut recorder, mut outcome) =
        (Recorder { assets, waiting: pictures.unwrap_or_default(), depth: 0 }, Ok(()));
    while let Some((name, commands)) = recorder.waiting.pop_first() {
        outcome = outcome.and(recorder.picture(name, commands));
    }
    outcome
}

struct Recorder<'a> {
    assets: &'a mut Assets,
    /// The pictures that have yet to be recorded. One that draws itself finds no such name.
    waiting: Pictures,
    /// The open scopes, counted through pictures that wait for one another.
    depth: u32,
}

/// Wherever there is a `tag`, commands with none of their own take it.
impl Recorder<'_> {
    fn commands(&mut self, all: Commands, list: &mut DrawList, tag: Option<&str>) -> Checked<()> {
        Error::check("the depth of nesting", self.depth.into(), MAX_NESTING.into())?;
        for (index, command) in all.0.into_iter().enumerate() {
            self.depth += 1;
            let recorded = self.command(command, list, tag);
            self.depth -= 1;
            let refused = || Recording::from(&*list).refusal.map_or(Ok(()), |why| Err(why.into()));
            recorded.and_then(|()| refused()).within(index).within("commands")?;
        }
        Ok(())
    }

    #[inline]
    fn command(&mut self, command: Command, list: &mut DrawList, tag: Option<&str>) -> Checked<()> {
        let mut inside = Ok(());
        match command {
            Command::Sprite(sprite) => self.sprite(&sprite, list, tag)?,
            Command::Rect(mut it) => {
                let (Point { x, y }, radius) = (position(it.x, it.y), number(it.radius));
                let shape = list.rounded_rect([x, y, it.width.0, it.height.0], radius, Paint::NONE);
                self.style(shape, &it.take_style(), tag)?;
            }
            Command::Circle(mut it) => {
                let shape = list.circle(position(it.x, it.y), it.radius.0, Paint::NONE);
                self.style(shape, &it.take_style(), tag)?;
            }
            Command::Ellipse(mut it) => {
                let center = position(it.x, it.y);
                let shape = list.ellipse(center, it.radius_x.0, it.radius_y.0, Paint::NONE);
                self.style(shape, &it.take_style(), tag)?;
            }
            Command::Path(mut it) => {
                self.style(list.path(&(&it.d).into(), Paint::NONE), &it.take_style(), tag)?;
            }
            Command::Text(mut it) => {
                let shape = text::record(&it, position(it.x, it.y), list, self.assets)?;
                self.style(shape, &it.take_style(), tag)?;
            }
            Command::Group(it) => {
                let content = |list: &mut DrawList| inside = self.commands(it.commands, list, None);
                set!(list.group(transform(it.transform), content),
                    snap: it.snap.map(|snap| snap.0), tag: it.tag.as_deref().or(tag));
            }
            Command::Picture(it) => {
                if let Some((name, commands)) = self.waiting.remove_entry(&it.picture) {
                    self.picture(name, commands)?;
                }
                set!(list.picture(self.assets.picture(&it.picture)?, transform(it.transform)),
                    snap: it.snap.map(|snap| snap.0), tag: it.tag.as_deref().or(tag));
            }
            Command::Layer(layer) => self.layer(layer, list, tag)?,
            Command::Clip(clip) => self.clip(clip, list, tag)?,
            Command::Sorted(it) => {
                self.sorted(it.items, list, it.tag.as_deref().or(tag)).within("items")?;
            }
            Command::Paint(it) => {
                let (surface, tag) = (self.assets.surface(&it.surface)?, it.tag.as_deref().or(tag));
                let background = it.background.map_or(Background::Keep, Into::into);
                list.paint(&surface, background, |list| {
                    inside = self.commands(it.commands, list, tag);
                });
            }
        }
        inside
    }

    fn picture(&mut self, name: String, commands: Commands) -> Checked<()> {
        let mut inside = Ok(());
        let picture = Picture::record(|list| inside = self.commands(commands, list, None));
        let picture = inside.and(picture.map_err(Fault::from)).within(&*name).within("pictures")?;
        self.assets.pictures.insert(name, picture);
        Ok(())
    }

    fn layer(&mut self, it: Layer, list: &mut DrawList, tag: Option<&str>) -> Checked<()> {
        let mut inside = Ok(());
        let content = |list: &mut DrawList| inside = self.commands(it.commands, list, None);
        let mut layer =
            set!(list.layer(transform(it.transform), 1.0, content), blur: it.blur.map(|it| it.0));
        if let Some(Shadow { color, blur, x, y }) = it.shadow {
            layer =
                layer.shadow(color.map_or(Color::BLACK, Into::into), number(blur), position(x, y));
        }
        composite!(recolor!(set!(layer, snap: it.snap.map(|snap| snap.0)), it), it, tag);
        inside
    }

    fn clip(&mut self, it: Clip, list: &mut DrawList, tag: Option<&str>) -> Checked<()> {
        let mut inside = Ok(());
        let content = |list: &mut DrawList| inside = self.commands(it.commands, list, None);
        let clip = match (it.rect, &it.d) {
            (Some(rect), None) => list.clip_rect(rect.0, content),
            (None, Some(data)) => list.clip_path(&data.into(), content),
            _ => return Err(Fault::new("a clip takes either \"rect\" or \"d\"")),
        };
        set!(clip, fill_rule: it.fill_rule, tag: it.tag.as_deref().or(tag));
        inside
    }

    fn sorted(
        &mut self,
        items: Vec<SortedItem>,
        list: &mut DrawList,
        tag: Option<&str>,
    ) -> Checked<()> {
        let mut outcome = Ok(());
        list.sorted(|order| {
            outcome = items.into_iter().enumerate().try_for_each(|(index, item)| {
                let mut inside = Ok(());
                order.at(item.depth.0, |list| inside = self.commands(item.commands, list, tag));
                inside.within(index)
            });
        });
        outcome
    }

    #[inline]
    fn sprite(&self, it: &Sprite, list: &mut DrawList, tag: Option<&str>) -> Checked<()> {
        let (image, source) = (self.assets.image(&it.image)?, it.source.map(|source| source.0));
        let sprite = list
            .sprite(image, position(it.x, it.y))
            .angle(number(it.angle))
            .mirror(it.mirror.unwrap_or_default())
            .sampling(it.sampling.unwrap_or_default())
            .transform(transform(it.transform));
        let sprite = match (it.width, it.height) {
            (None, None) => sprite,
            (Some(width), Some(height)) => sprite.size(width.0, height.0),
            (width, height) => {
                let (across, down) = image.size().unwrap_or_default();
                let [.., across, down] = source.unwrap_or([0.0, 0.0, across as f32, down as f32]);
                sprite.size(width.map_or(across, |it| it.0), height.map_or(down, |it| it.0))
            }
        };
        composite!(recolor!(set!(sprite, source: source), it), it, tag);
        Ok(())
    }

    #[inline]
    fn style(&self, shape: ShapeRef<'_>, style: &Style, tag: Option<&str>) -> Checked<()> {
        let shape = paint::apply(style, self.assets, shape.transform(transform(style.transform)))?;
        composite!(shape, style, tag);
        Ok(())
    }
}

#[inline]
fn number(number: Option<Number>) -> f32 {
    number.unwrap_or_default().0
}

#[inline]
fn position(x: Option<Number>, y: Option<Number>) -> Point {
    Point::new(number(x), number(y))
}

#[inline]
fn transform(numbers: Option<Numbers<6>>) -> Transform {
    numbers.map_or(Transform::IDENTITY, |numbers| Transform(numbers.0))
}
