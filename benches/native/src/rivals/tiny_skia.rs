//! tiny-skia as a user would use it without us: every draw made straight, every frame.

use anyhow::{Context, Result, bail};
use prebake_core::inspect::{GradientShape, Stop};
use prebake_core::{Color, Point, Segment};
use prebake_scenes::{HEIGHT, WIDTH};
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Paint, Path,
    PathBuilder, Pixmap, PixmapPaint, RadialGradient, Rect, Shader, SpreadMode, Stroke,
};

use super::Rival;
use super::draws::{Draw, Figure, Flattener, Pen, skia_transform};

pub struct PlainTinySkia {
    target: Pixmap,
    images: Vec<Pixmap>,
    texts: Vec<Option<Path>>,
    paths: Vec<Option<Path>>,
    gradients: Vec<Option<Shader<'static>>>,
    draws: Vec<Draw>,
}

impl PlainTinySkia {
    pub fn new() -> Result<Self> {
        let target = Pixmap::new(WIDTH, HEIGHT).context("no pixmap")?;
        let (images, texts, paths, gradients, draws) = Default::default();
        Ok(Self { target, images, texts, paths, gradients, draws })
    }
}

impl Rival for PlainTinySkia {
    fn prepare(&mut self, draws: Vec<Draw>, assets: &Flattener) {
        self.images.extend_from_slice(&assets.images[self.images.len()..]);
        let new_texts = assets.texts[self.texts.len()..].iter();
        self.texts.extend(new_texts.map(|text| path(&text.segments, text.size)));
        self.paths = assets.paths.iter().map(|segments| path(segments, 1.0)).collect();
        self.gradients =
            assets.gradients.iter().map(|(shape, stops)| gradient(*shape, stops)).collect();
        self.draws = draws;
    }

    fn draw(&mut self) -> Result<()> {
        let target = &mut self.target;
        target.fill(tiny_skia::Color::TRANSPARENT);
        for draw in &self.draws {
            let transform = skia_transform(draw.transform);
            match draw.figure {
                Figure::Image { index, additive } => {
                    let paint = PixmapPaint {
                        opacity: draw.fill.map_or(1.0, |color| color.a),
                        blend_mode: if additive { BlendMode::Plus } else { BlendMode::SourceOver },
                        quality: FilterQuality::Bilinear,
                    };
                    target.draw_pixmap(0, 0, self.images[index].as_ref(), &paint, transform, None);
                }
                Figure::Rect(rect) => {
                    let rect = Rect::from_xywh(rect.x, rect.y, rect.width, rect.height);
                    match (rect.context("a rectangle is empty")?, draw.fill, draw.pen) {
                        (rect, Some(fill), None) => {
                            let mut paint = paint(fill);
                            if let Some(index) = draw.gradient {
                                paint.shader =
                                    self.gradients[index].clone().context("a gradient is empty")?;
                            }
                            target.fill_rect(rect, &paint, transform, None);
                        }
                        (rect, ..) => shape(target, &PathBuilder::from_rect(rect), draw),
                    }
                }
                Figure::Circle([x, y], radius) => {
                    let circle = PathBuilder::from_circle(x, y, radius);
                    shape(target, &circle.context("a circle is empty")?, draw);
                }
                Figure::Text(index) => {
                    shape(target, self.texts[index].as_ref().context("a text is empty")?, draw);
                }
                Figure::Path(index) => {
                    shape(target, self.paths[index].as_ref().context("a path is empty")?, draw);
                }
                Figure::Rounded(..) | Figure::Shadow(..) | Figure::Blur(_) => {
                    bail!("tiny-skia has no blur")
                }
            }
        }
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        self.target.data()
    }
}

fn shape(target: &mut Pixmap, path: &Path, draw: &Draw) {
    let transform = skia_transform(draw.transform);
    let stroke = |target: &mut Pixmap, pen: Pen| {
        let line_join = if pen.round { LineJoin::Round } else { LineJoin::Miter };
        let stroke = Stroke { width: pen.width, line_join, miter_limit: 10.0, ..Stroke::default() };
        target.stroke_path(path, &paint(pen.color), &stroke, transform, None);
    };
    if let Some(pen) = draw.pen.filter(|pen| pen.behind) {
        stroke(target, pen);
    }
    if let Some(fill) = draw.fill {
        target.fill_path(path, &paint(fill), FillRule::Winding, transform, None);
    }
    if let Some(pen) = draw.pen.filter(|pen| !pen.behind) {
        stroke(target, pen);
    }
}

fn color(Color { r, g, b, a }: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba(r, g, b, a).expect("recorded colours are clamped")
}

fn paint(solid: Color) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(color(solid)), ..Paint::default() }
}

fn gradient(shape: GradientShape, stops: &[Stop]) -> Option<Shader<'static>> {
    let stops =
        stops.iter().map(|stop| GradientStop::new(stop.offset, color(stop.color))).collect();
    let (point, identity) = (|Point { x, y }| (x, y).into(), Default::default());
    match shape {
        GradientShape::Linear { from, to } => {
            LinearGradient::new(point(from), point(to), stops, SpreadMode::Pad, identity)
        }
        GradientShape::Radial { center, inner_radius, radius } => RadialGradient::new(
            point(center),
            inner_radius,
            point(center),
            radius,
            stops,
            SpreadMode::Pad,
            identity,
        ),
    }
}

fn path(segments: &[Segment], scale: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &segment in segments {
        match segment {
            Segment::Move(to) => path.move_to(to.x, to.y),
            Segment::Line(to) => path.line_to(to.x, to.y),
            Segment::Quad(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            Segment::Cubic(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => path.close(),
        }
    }
    path.finish()?.transform(tiny_skia::Transform::from_scale(scale, scale))
}
