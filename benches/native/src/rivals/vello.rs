//! vello_cpu at its quickest: its 8-bit pipeline, one context kept, its glyph atlas, and opaque
//! images marked so. Unscaled sprites are put on whole pixels, and nothing invisible is issued.

use std::sync::Arc;

use anyhow::Result;
use prebake_bench_common::FONT;
use prebake_core::inspect::{GradientShape, Stop};
use prebake_core::{Color, Point, Segment, Transform};
use prebake_scenes::{HEIGHT, WIDTH};
use skrifa::instance::Size;
use skrifa::{FontRef, MetadataProvider};
use vello_common::filter_effects::{Filter, FilterFunction};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Cap, Circle, Join, PathEl, Rect, Shape, Stroke};
use vello_cpu::peniko::{
    BlendMode, Blob, Compose, FontData, Gradient, ImageAlphaType, ImageSampler, Mix,
};
use vello_cpu::{
    Glyph, Image, ImageSource, PixelMetadata, Pixmap, RenderContext, RenderSettings, Resources,
};

use super::Rival;
use super::draws::{Draw, Figure, Flattener, Text};

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    target: Pixmap,
    font: FontData,
    faces: FontRef<'static>,
    images: Vec<Arc<Pixmap>>,
    texts: Vec<Shaped>,
    paths: Vec<BezPath>,
    gradients: Vec<Gradient>,
    circle: BezPath,
    draws: Vec<Draw>,
}

struct Shaped {
    size: f32,
    axes: Vec<i16>,
    glyphs: Vec<Glyph>,
}

impl Vello {
    pub fn new(threads: usize) -> Result<Self> {
        // It counts workers, and with none draws on the caller's thread.
        let num_threads = if threads > 1 { u16::try_from(threads)? } else { 0 };
        Ok(Self {
            context: context(num_threads),
            resources: Resources::new(),
            target: Pixmap::new(WIDTH as u16, HEIGHT as u16),
            font: FontData::new(Blob::new(Arc::new(FONT)), 0),
            faces: FontRef::new(FONT)?,
            images: Vec::new(),
            texts: Vec::new(),
            paths: Vec::new(),
            gradients: Vec::new(),
            circle: BezPath::new(),
            draws: Vec::new(),
        })
    }

    fn shape(&self, text: &Text) -> Shaped {
        let location = self.faces.axes().location([("wght", text.weight)]);
        let metrics = self.faces.glyph_metrics(Size::new(text.size), &location);
        let (mut glyphs, mut x) = (Vec::new(), 0.0);
        for id in text.string.chars().filter_map(|letter| self.faces.charmap().map(letter)) {
            glyphs.push(Glyph { id: id.to_u32(), x, y: 0.0 });
            x += metrics.advance_width(id).unwrap_or_default();
        }
        if text.centered {
            glyphs.iter_mut().for_each(|glyph| glyph.x -= x / 2.0);
        }
        let axes = location.coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        Shaped { size: text.size, axes, glyphs }
    }

    fn is_visible(&self, draw: &Draw) -> bool {
        let Figure::Image { index, .. } = draw.figure else {
            return draw.fill.is_none_or(|fill| fill.a > 0.0);
        };
        let shown = affine(draw.transform).transform_rect_bbox(bounds(&self.images[index]));
        shown.overlaps(bounds(&self.target))
    }

    fn ink(&mut self, figure: Figure, color: Color, stroked: bool) -> Result<()> {
        let context = &mut self.context;
        let path = match figure {
            Figure::Image { index, additive } => {
                let image = ImageSource::Pixmap(self.images[index].clone());
                let sampler = ImageSampler { alpha: color.a, ..ImageSampler::default() };
                let compose = if additive { Compose::Plus } else { Compose::SrcOver };
                context.set_paint(Image { image, sampler });
                context.set_blend_mode(BlendMode::new(Mix::Normal, compose));
                context.fill_rect(&bounds(&self.images[index]));
                context.set_blend_mode(BlendMode::default());
                return Ok(());
            }
            Figure::Rect(rect) => {
                let [x, y, width, height] = <[f32; 4]>::from(rect).map(f64::from);
                let rect = Rect::new(x, y, x + width, y + height);
                if stroked {
                    context.stroke_rect(&rect)
                } else {
                    context.fill_rect(&rect)
                }
                return Ok(());
            }
            Figure::Circle([x, y], radius) => {
                self.circle.truncate(0);
                self.circle.extend(Circle::new((x, y), radius.into()).path_elements(0.1));
                &self.circle
            }
            Figure::Rounded(rect, radius) => {
                self.circle.truncate(0);
                self.circle
                    .extend(rect.wide().to_rounded_rect(f64::from(radius)).path_elements(0.1));
                &self.circle
            }
            Figure::Shadow(rect, radius, deviation) => {
                context.fill_blurred_rounded_rect(&rect.wide(), radius, deviation);
                return Ok(());
            }
            Figure::Blur(_) => return Ok(()),
            Figure::Path(index) => &self.paths[index],
            Figure::Text(index) => {
                let Shaped { size, axes, glyphs } = &self.texts[index];
                let run = context.glyph_run(&mut self.resources, &self.font).font_size(*size);
                let run = run.normalized_coords(axes).hint(false).atlas_cache(true);
                let glyphs = glyphs.iter().copied();
                if stroked {
                    run.stroke_glyphs(glyphs)?
                } else {
                    run.fill_glyphs(glyphs)?
                }
                return Ok(());
            }
        };
        if stroked {
            context.stroke_path(path)
        } else {
            context.fill_path(path)
        }
        Ok(())
    }
}

impl Rival for Vello {
    fn prepare(&mut self, mut draws: Vec<Draw>, assets: &Flattener) {
        for image in &assets.images[self.images.len()..] {
            let translucent = image.pixels().iter().any(|pixel| !pixel.is_opaque());
            let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, translucent);
            let (width, height) = (image.width() as u16, image.height() as u16);
            self.images
                .push(Pixmap::from_parts(image.data().to_vec(), width, height, metadata).into());
        }
        for text in &assets.texts[self.texts.len()..] {
            self.texts.push(self.shape(text));
        }
        self.paths = assets.paths.iter().map(|path| path.iter().map(element).collect()).collect();
        self.gradients =
            assets.gradients.iter().map(|(shape, stops)| gradient(*shape, stops)).collect();
        // It has filters only on one thread.
        let has_blur = draws.iter().any(|draw| matches!(draw.figure, Figure::Blur(_)));
        if has_blur && self.context.render_settings().num_threads > 0 {
            self.context = context(0);
        }
        draws.retain(|draw| self.is_visible(draw));
        for draw in &mut draws {
            // Plates and badges too, whose rectangles and glyphs then need no resampling.
            if let Transform([1.0, 0.0, 0.0, 1.0, x, y]) = draw.transform {
                draw.transform = Transform::translate(x.round(), y.round());
            }
        }
        self.draws = draws;
    }

    fn draw(&mut self) -> Result<()> {
        self.context.reset();
        for index in 0..self.draws.len() {
            let Draw { figure, transform, fill, pen, gradient } = self.draws[index];
            self.context.set_transform(affine(transform));
            match figure {
                Figure::Blur(Some(radius)) => {
                    self.context
                        .push_filter_layer(Filter::from_function(FilterFunction::Blur { radius }));
                }
                Figure::Blur(None) => self.context.pop_layer(),
                _ => {}
            }
            if let Some(pen) = pen {
                let join = if pen.round { Join::Round } else { Join::Miter };
                self.context.set_stroke(
                    Stroke::new(pen.width.into())
                        .with_join(join)
                        .with_miter_limit(10.0)
                        .with_caps(Cap::Butt),
                );
            }
            let stroke =
                |behind| pen.filter(|pen| pen.behind == behind).map(|pen| (pen.color, true));
            let inks = [stroke(true), fill.map(|fill| (fill, false)), stroke(false)];
            for (color, stroked) in inks.into_iter().flatten() {
                match gradient.filter(|_| !stroked) {
                    Some(index) => self.context.set_paint(self.gradients[index].clone()),
                    None if matches!(figure, Figure::Image { .. }) => {}
                    None => self.context.set_paint(solid(color)),
                }
                self.ink(figure, color, stroked)?;
            }
        }
        self.context.flush();
        self.context.render(&mut self.target, &mut self.resources);
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        self.target.data_as_u8_slice()
    }
}

fn context(num_threads: u16) -> RenderContext {
    let settings = RenderSettings { num_threads, ..RenderSettings::default() };
    RenderContext::new_with(WIDTH as u16, HEIGHT as u16, settings)
}

fn affine(transform: Transform) -> Affine {
    Affine::new(transform.0.map(f64::from))
}

fn bounds(image: &Pixmap) -> Rect {
    Rect::new(0.0, 0.0, image.width().into(), image.height().into())
}

fn solid(Color { r, g, b, a }: Color) -> AlphaColor<Srgb> {
    AlphaColor::new([r, g, b, a])
}

fn gradient(shape: GradientShape, stops: &[Stop]) -> Gradient {
    let gradient = match shape {
        GradientShape::Linear { from, to } => Gradient::new_linear((from.x, from.y), (to.x, to.y)),
        GradientShape::Radial { center, radius, .. } => {
            Gradient::new_radial((center.x, center.y), radius)
        }
    };
    gradient.with_stops(
        &stops.iter().map(|stop| (stop.offset, solid(stop.color))).collect::<Vec<_>>()[..],
    )
}

fn element(segment: &Segment) -> PathEl {
    let point = |Point { x, y }| kurbo::Point::new(x.into(), y.into());
    match *segment {
        Segment::Move(to) => PathEl::MoveTo(point(to)),
        Segment::Line(to) => PathEl::LineTo(point(to)),
        Segment::Quad(by, to) => PathEl::QuadTo(point(by), point(to)),
        Segment::Cubic(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        Segment::Close => PathEl::ClosePath,
    }
}
