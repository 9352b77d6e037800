//! tiny-skia as a user would use it without us: every draw made straight, every frame.

use anyhow::{Context, Result};
use prebake_core::{Color, Segment};
use prebake_scenes::{HEIGHT, WIDTH};
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Rect, Stroke,
};

use super::Rival;
use super::draws::{Draw, Figure, Flattener, Outline, Pen, skia_transform};

pub struct PlainTinySkia {
    target: Pixmap,
    images: Vec<Pixmap>,
    paths: Vec<Option<Path>>,
    draws: Vec<Draw>,
}

impl PlainTinySkia {
    pub fn new() -> Result<Self> {
        let target = Pixmap::new(WIDTH, HEIGHT).context("no pixmap")?;
        Ok(Self { target, images: Vec::new(), paths: Vec::new(), draws: Vec::new() })
    }
}

impl Rival for PlainTinySkia {
    fn prepare(&mut self, draws: Vec<Draw>, assets: &Flattener) {
        self.images.extend_from_slice(&assets.images[self.images.len()..]);
        self.paths.extend(assets.outlines[self.paths.len()..].iter().map(path));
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
                            target.fill_rect(rect, &paint(fill), transform, None);
                        }
                        (rect, ..) => shape(target, &PathBuilder::from_rect(rect), draw),
                    }
                }
                Figure::Circle([x, y], radius) => {
                    let circle = PathBuilder::from_circle(x, y, radius);
                    shape(target, &circle.context("a circle is empty")?, draw);
                }
                Figure::Outline(index) => {
                    shape(target, self.paths[index].as_ref().context("a path is empty")?, draw);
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
        let stroke = Stroke { width: pen.width, line_join, ..Stroke::default() };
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

fn paint(Color { r, g, b, a }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(tiny_skia::Color::from_rgba(r, g, b, a).expect("recorded colours are clamped"));
    paint
}

fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &segment in &outline.segments {
        match segment {
            Segment::Move(to) => path.move_to(to.x, to.y),
            Segment::Line(to) => path.line_to(to.x, to.y),
            Segment::Quad(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            Segment::Cubic(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => path.close(),
        }
    }
    path.finish()?.transform(tiny_skia::Transform::from_scale(outline.scale, outline.scale))
}
