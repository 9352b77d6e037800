//! Turns a frame into the draws that a user of another library would make.
//!
//! It reads our own recording of the frame, so both draw the very same thing. What such a user
//! would keep between frames is kept: sheets cut into cells, shaped text, and one black picture of
//! each fighter in place of a layer.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use prebake_core::inspect::{
    Command, Content, Effects, Geometry, GradientShape, Kind, PaintRecord, Recording, ScopeKind,
    Shadow, Shape, Siblings, Sprite, Stop, Tables, TextRecord,
};
use prebake_core::{
    Align, Blend, Color, DrawList, Join, Paragraph, Point, Rect, Segment, TextStyle, Transform,
};
use prebake_scenes::{Art, Frame};
use tiny_skia::{BlendMode, FilterQuality, IntRect, Pixmap, PixmapPaint, PixmapRef};

#[derive(Clone, Copy)]
pub struct Draw {
    pub figure: Figure,
    pub transform: Transform,
    /// A shape's fill, with the draw's opacity. An image has only the opacity.
    pub fill: Option<Color>,
    pub pen: Option<Pen>,
    /// One of [`Flattener::gradients`], in place of the fill's colour.
    pub gradient: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Figure {
    /// One of [`Flattener::images`], from the origin.
    Image {
        index: usize,
        additive: bool,
    },
    Rect(Rect),
    Circle([f32; 2], f32),
    /// One of [`Flattener::paths`].
    Path(usize),
    /// One of [`Flattener::texts`].
    Text(usize),
    /// A rectangle with corners of this radius.
    Rounded(Rect, f32),
    /// The same, under a blur of this standard deviation.
    Shadow(Rect, f32, f32),
    /// Starts a layer under such a blur, or with `None` ends it.
    Blur(Option<f32>),
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    pub width: f32,
    pub round: bool,
    /// Whether it is drawn before the fill.
    pub behind: bool,
}

pub struct Text {
    /// Its outlines, at a size of 1.
    pub segments: Vec<Segment>,
    pub size: f32,
    pub string: String,
    pub weight: f32,
    pub centered: bool,
}

/// The image of each part of a silhouette, and the bits of its transform.
type PartsKey = Vec<(usize, [u32; 6])>;

pub struct Flattener {
    pub images: Vec<Pixmap>,
    pub texts: Vec<Text>,
    /// Those of the latest frame.
    pub paths: Vec<Vec<Segment>>,
    pub gradients: Vec<(GradientShape, Vec<Stop>)>,
    art: Art,
    list: DrawList,
    cells: HashMap<(u64, Option<[i32; 4]>), usize>,
    /// Each silhouette's image and corner.
    silhouettes: HashMap<PartsKey, (usize, [f32; 2])>,
    known_texts: HashMap<String, usize>,
}

impl Flattener {
    pub fn new() -> Result<Self> {
        Ok(Self {
            images: Vec::new(),
            texts: Vec::new(),
            paths: Vec::new(),
            gradients: Vec::new(),
            art: Art::load()?,
            list: DrawList::new(),
            cells: HashMap::new(),
            silhouettes: HashMap::new(),
            known_texts: HashMap::new(),
        })
    }

    pub fn flatten(&mut self, frame: &Frame) -> Result<Vec<Draw>> {
        let (mut list, mut draws) = (std::mem::take(&mut self.list), Vec::new());
        self.paths.clear();
        self.gradients.clear();
        list.reset(Color::TRANSPARENT);
        frame.record(&self.art, &mut list);
        let Recording { commands, tables, .. } = Recording::from(&list);
        self.walk(commands, tables, Transform::IDENTITY, &mut draws)?;
        self.list = list;
        Ok(draws)
    }

    fn walk(
        &mut self,
        commands: &[Command],
        tables: &Tables,
        outer: Transform,
        draws: &mut Vec<Draw>,
    ) -> Result<()> {
        for (command, children) in Siblings(commands) {
            let (transform, alpha) = (outer * command.transform, command.alpha);
            let image = |(index, place): (usize, Transform)| Draw {
                figure: Figure::Image { index, additive: command.blend == Blend::Lighter },
                transform: transform * place,
                fill: Some(Color::WHITE.with_alpha(alpha)),
                pen: None,
                gradient: None,
            };
            match command.kind {
                Kind::Sprite(sprite) => draws.push(image(self.sprite(&sprite, tables)?)),
                Kind::Shape(shape @ Shape { geometry: Geometry::Text(at, index), .. })
                    if tables.text(index).0.typesetting.max_width.is_some() =>
                {
                    self.wrapped(shape.fill, at, tables.text(index), transform, draws)?
                }
                Kind::Shape(shape) => draws.push(self.shape(&shape, tables, transform, alpha)?),
                Kind::Scope(scope) => match scope.kind {
                    ScopeKind::Group => self.walk(children, tables, transform, draws)?,
                    ScopeKind::Layer(_, Some(index)) => {
                        self.effects(*tables.effects(index), children, tables, transform, draws)?
                    }
                    ScopeKind::Layer(..) => draws.push(image(self.silhouette(children, tables)?)),
                    ScopeKind::Clip(..) | ScopeKind::Picture(_) => {
                        bail!("the rivals were written for scenes with no clip or picture")
                    }
                },
            }
        }
        Ok(())
    }

    /// The scenes' only shadows are those of cards, which a rival can draw with no layer.
    fn effects(
        &mut self,
        effects: Effects,
        children: &[Command],
        tables: &Tables,
        transform: Transform,
        draws: &mut Vec<Draw>,
    ) -> Result<()> {
        let draw =
            |figure, transform, fill| Draw { figure, transform, fill, pen: None, gradient: None };
        let Some(Shadow { color, blur, offset }) = effects.shadow else {
            draws.push(draw(Figure::Blur(Some(effects.blur)), transform, None));
            self.walk(children, tables, transform, draws)?;
            draws.push(draw(Figure::Blur(None), transform, None));
            return Ok(());
        };
        let Some(Kind::Shape(Shape { geometry: Geometry::Rect(rect, radius), .. })) =
            children.first().map(|it| it.kind)
        else {
            bail!("a card starts with a rectangle")
        };
        let moved = transform * Transform::translate(offset.x, offset.y);
        draws.push(draw(Figure::Shadow(rect, radius, blur), moved, Some(color)));
        self.walk(children, tables, transform, draws)
    }

    /// A draw for each line.
    fn wrapped(
        &mut self,
        fill: PaintRecord,
        at: Point,
        (record, string): (&TextRecord, &str),
        transform: Transform,
        draws: &mut Vec<Draw>,
    ) -> Result<()> {
        let (PaintRecord::Solid(color), Some(width), Some(height)) =
            (fill, record.typesetting.max_width, record.typesetting.line_height)
        else {
            bail!("a wrapped text has a colour and a line height")
        };
        let style = TextStyle::new(&self.art.font, record.size).color(color);
        let (mut whole, mut lines) =
            (Paragraph::new(&style.clone().max_width(width)), DrawList::new());
        whole.push(string);
        for (row, bytes) in whole.lines().unwrap_or_default().into_iter().enumerate() {
            lines.text(&string[bytes], (at.x, at.y + row as f32 * height * record.size), &style);
        }
        let Recording { commands, tables, .. } = Recording::from(&lines);
        self.walk(commands, tables, transform, draws)
    }

    /// A sprite's image, and the transform that puts it in place.
    fn sprite(&mut self, sprite: &Sprite, tables: &Tables) -> Result<(usize, Transform)> {
        let version = tables.image_version(sprite.image);
        let source = sprite.source.map(|rect| <[f32; 4]>::from(rect).map(|side| side as i32));
        if !self.cells.contains_key(&(version.id, source)) {
            let Content::Pixels(pixels) = &version.content else { bail!("an image has no pixels") };
            let [x, y, width, height] =
                source.unwrap_or([0, 0, pixels.width() as i32, pixels.height() as i32]);
            let cell =
                PixmapRef::from_bytes(pixels.premultiplied(), pixels.width(), pixels.height())
                    .zip(IntRect::from_xywh(x, y, width as u32, height as u32))
                    .and_then(|(whole, part)| whole.clone_rect(part));
            self.cells.insert((version.id, source), self.images.len());
            self.images.push(cell.context("a source rectangle is empty")?);
        }
        let index = self.cells[&(version.id, source)];
        let natural = [self.images[index].width() as f32, self.images[index].height() as f32];
        let [width, height] = sprite.size.unwrap_or(natural);
        let place = Transform::translate(sprite.at.x + width / 2.0, sprite.at.y + height / 2.0)
            * Transform::rotate(sprite.angle)
            * Transform::translate(-width / 2.0, -height / 2.0)
            * Transform::scale(width / natural[0], height / natural[1]);
        Ok((index, place))
    }

    /// The scenes' only layers are shadows: black, upright sprites.
    fn silhouette(&mut self, children: &[Command], tables: &Tables) -> Result<(usize, Transform)> {
        let mut parts = Vec::new();
        for child in children {
            let Kind::Sprite(sprite) = child.kind else { bail!("a shadow holds only sprites") };
            parts.push(self.sprite(&sprite, tables)?);
        }
        let key = parts.iter().map(|(index, place)| (*index, place.0.map(f32::to_bits))).collect();
        let &mut (index, [x, y]) = self.silhouettes.entry(key).or_insert_with(|| {
            let (image, corner) = blackened(&parts, &self.images);
            self.images.push(image);
            (self.images.len() - 1, corner)
        });
        Ok((index, Transform::translate(x, y)))
    }

    fn shape(
        &mut self,
        shape: &Shape,
        tables: &Tables,
        mut transform: Transform,
        alpha: f32,
    ) -> Result<Draw> {
        let color = |ink| match ink {
            PaintRecord::None => Ok(None),
            PaintRecord::Solid(color) => Ok(Some(color.with_alpha(color.a * alpha))),
            _ => bail!("the rivals were written for scenes with no pattern, and no shaded stroke"),
        };
        let figure = match shape.geometry {
            Geometry::Rect(rect, 0.0) => Figure::Rect(rect),
            Geometry::Rect(rect, radius) => Figure::Rounded(rect, radius),
            Geometry::Ellipse(center, [radius, _]) => Figure::Circle([center.x, center.y], radius),
            Geometry::Path(index) => {
                self.paths.push(tables.path(index).to_vec());
                Figure::Path(self.paths.len() - 1)
            }
            Geometry::Text(at, index) => {
                let (record, string) = tables.text(index);
                let (weight, align) = (record.typesetting.weight, record.typesetting.align);
                transform = transform * Transform::translate(at.x, at.y);
                let key = format!("{} {weight} {align:?} {string}", record.size);
                Figure::Text(*self.known_texts.entry(key).or_insert_with(|| {
                    self.texts.push(Text {
                        segments: (tables.layout(index).iter().flat_map(|it| &it.sets))
                            .flat_map(|set| set.segments())
                            .collect(),
                        size: record.size,
                        string: string.into(),
                        weight,
                        centered: align == Align::Center,
                    });
                    self.texts.len() - 1
                }))
            }
        };
        let mut pen = None;
        if let Some(record) = shape.stroke.map(|index| tables.stroke(index)) {
            let (stroke, behind) = (record.pen(tables), record.behind);
            let (width, round) = (stroke.width, stroke.join == Join::Round);
            pen = color(record.paint)?.map(|color| Pen { color, width, round, behind });
        }
        let PaintRecord::Gradient(index) = shape.fill else {
            return Ok(Draw { figure, transform, fill: color(shape.fill)?, pen, gradient: None });
        };
        let (gradient, stops) = tables.gradient(index);
        self.gradients.push((gradient, stops.to_vec()));
        let (fill, gradient) = (Some(Color::WHITE), Some(self.gradients.len() - 1));
        Ok(Draw { figure, transform, fill, pen, gradient })
    }
}

pub fn skia_transform(Transform([a, b, c, d, e, f]): Transform) -> tiny_skia::Transform {
    tiny_skia::Transform::from_row(a, b, c, d, e, f)
}

/// The parts as one black picture, and its top left corner.
fn blackened(parts: &[(usize, Transform)], images: &[Pixmap]) -> (Pixmap, [f32; 2]) {
    let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
    for &(index, place) in parts {
        let near = place.apply((0.0, 0.0));
        let far = place.apply((images[index].width() as f32, images[index].height() as f32));
        low = [low[0].min(near.x.floor()), low[1].min(near.y.floor())];
        high = [high[0].max(far.x.ceil()), high[1].max(far.y.ceil())];
    }
    let mut sheet = Pixmap::new((high[0] - low[0]) as u32, (high[1] - low[1]) as u32)
        .expect("a shadow is not empty");
    let paint = PixmapPaint {
        opacity: 1.0,
        blend_mode: BlendMode::SourceOver,
        quality: FilterQuality::Bilinear,
    };
    for &(index, place) in parts {
        let place = skia_transform(Transform::translate(-low[0], -low[1]) * place);
        sheet.draw_pixmap(0, 0, images[index].as_ref(), &paint, place, None);
    }
    sheet.data_mut().chunks_exact_mut(4).for_each(|pixel| pixel[..3].fill(0));
    (sheet, low)
}
