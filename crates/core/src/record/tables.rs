use std::sync::Arc;

use super::interner::Interner;
use super::{
    Bulk, Command, Effects, GradientRecord, Instance, Kind, Measured, PaintRecord, PathRecord,
    PatternRecord, Picture, StrokeRecord, TextRecord,
};
use crate::assets::Version;
use crate::digest::{Digest, Map};
use crate::style::{GradientShape, PaintKind, Stop};
use crate::text::SpanStyle;
use crate::{Error, Font, Image, Paint, Path, Segment, Stroke};
use prebake_ops::Span;

/// What a list's commands refer to by index. The buffers are reused from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// Each with the size that it had when first recorded.
    pub(crate) images: Interner<(Image, Option<(u32, u32)>)>,
    /// Each with the revision that it had when first recorded.
    pub(crate) fonts: Interner<(Font, u64)>,
    /// Each as it stood when first recorded.
    pub(crate) pictures: Interner<(Picture, Arc<Measured>)>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) paths: Vec<PathRecord>,
    pub(crate) segments: Vec<Segment>,
    strokes: Vec<StrokeRecord>,
    pub(crate) dashes: Vec<f32>,
    gradients: Vec<GradientRecord>,
    stops: Vec<Stop>,
    patterns: Vec<PatternRecord>,
    pub(super) effects: Vec<Effects>,
    pub(crate) texts: Vec<TextRecord>,
    pub(super) spans: Vec<SpanStyle<u32>>,
    /// In the outlines of all the texts.
    pub(super) text_segments: usize,
    pub(super) strings: String,
    tags: Vec<Span>,
    tag_indices: Map<Digest, u32>,
    /// Draws tend to come in runs with one tag.
    last_tag: Option<u32>,
    /// The first fault in recording. Rendering the list returns it.
    pub(super) refusal: Option<Error>,
}

/// Reading. An index must come from a command of the same list.
impl Tables {
    /// An image's handle.
    pub fn image(&self, index: u32) -> &Image {
        &self.images.values[index as usize].0
    }

    /// Every image's handle, in order of index.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.images.values.iter().map(|(image, _)| image)
    }

    /// Every font's handle, in order of index.
    pub fn fonts(&self) -> impl Iterator<Item = &Font> {
        self.fonts.values.iter().map(|(font, _)| font)
    }

    /// What an image holds now.
    pub fn image_version(&self, index: u32) -> Arc<Version> {
        self.image(index).version()
    }

    /// A font's handle.
    pub fn font(&self, index: u32) -> &Font {
        &self.fonts.values[index as usize].0
    }

    /// A picture's handle.
    pub fn picture(&self, index: u32) -> &Picture {
        &self.pictures.values[index as usize].0
    }

    /// Every picture's handle, in order of index.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.pictures.values.iter().map(|(picture, _)| picture)
    }

    /// The single draws that a command stands for: itself, unless it draws in bulk.
    pub fn singles<'a>(&'a self, command: &'a Command) -> impl Iterator<Item = Command> + 'a {
        let size = match command.kind {
            Kind::Sprite(sprite) if command.bulk != Bulk::SINGLE => self.image(sprite.image).size(),
            _ => None,
        };
        let size = size.map_or([0.0; 2], |(width, height)| [width as f32, height as f32]);
        let instances =
            self.instances(command.bulk).iter().map(move |it| command.instance(it, size));
        instances.chain((command.bulk == Bulk::SINGLE).then_some(*command))
    }

    #[inline]
    pub(crate) fn instances(&self, Bulk { start, count }: Bulk) -> &[Instance] {
        self.instances.get(start as usize..).map_or(&[], |rest| &rest[..count as usize])
    }

    /// Whether an image's size or a font has changed since recording, so that what was measured then
    /// cannot be trusted.
    pub(crate) fn is_stale(&self) -> bool {
        self.fonts.values.iter().any(|(font, seen)| font.revision() != *seen)
            || self.images.values.iter().any(|(image, seen)| image.size() != *seen)
            || self.pictures.values.iter().any(|(picture, seen)| picture.measured().id != seen.id)
    }

    /// A path's segments.
    pub fn path(&self, index: u32) -> &[Segment] {
        self.paths[index as usize].segments.of(&self.segments)
    }

    /// A stroke.
    pub fn stroke(&self, index: u32) -> &StrokeRecord {
        &self.strokes[index as usize]
    }

    /// A gradient's place, and its stops in order.
    pub fn gradient(&self, index: u32) -> (GradientShape, &[Stop]) {
        let gradient = &self.gradients[index as usize];
        (gradient.shape, gradient.stops.of(&self.stops))
    }

    /// A pattern.
    pub fn pattern(&self, index: u32) -> &PatternRecord {
        &self.patterns[index as usize]
    }

    /// A layer's effects.
    pub fn effects(&self, index: u32) -> &Effects {
        &self.effects[index as usize]
    }

    /// A tag's name.
    pub fn tag(&self, index: u32) -> &str {
        &self.strings[self.tags[index as usize].range()]
    }

    /// Every tag's name, in order of index.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tags.iter().map(|span| &self.strings[span.range()])
    }
}

/// Recording.
impl Tables {
    pub(super) fn clear(&mut self) {
        self.images.clear();
        self.fonts.clear();
        self.pictures.clear();
        self.instances.clear();
        self.paths.clear();
        self.segments.clear();
        self.strokes.clear();
        self.dashes.clear();
        self.gradients.clear();
        self.stops.clear();
        self.patterns.clear();
        self.effects.clear();
        self.texts.clear();
        self.spans.clear();
        self.text_segments = 0;
        self.strings.clear();
        self.tags.clear();
        self.tag_indices.clear();
        (self.last_tag, self.refusal) = (None, None);
    }

    /// Takes every image, font and picture as it stands now.
    pub(super) fn measure_again(&mut self) {
        self.images.values.iter_mut().for_each(|(image, seen)| *seen = image.size());
        self.fonts.values.iter_mut().for_each(|(font, seen)| *seen = font.revision());
        self.pictures.values.iter_mut().for_each(|(picture, seen)| *seen = picture.measured());
        for index in 0..self.texts.len() {
            self.texts[index].layout = self.layout(index as u32);
        }
    }

    #[inline]
    pub(super) fn add_image(&mut self, image: &Image) -> u32 {
        self.images.intern(image.address(), || (image.clone(), image.size()))
    }

    pub(super) fn add_path(&mut self, path: &Path) -> u32 {
        let segments = Span::append(&mut self.segments, path.segments().iter().copied());
        let (hull, length, digest) = (path.hull(), path.length(), path.digest());
        add(&mut self.paths, PathRecord { segments, hull, length, digest })
    }

    #[inline]
    pub(super) fn add_paint(&mut self, paint: Paint<'_>) -> PaintRecord {
        match paint.0 {
            PaintKind::None => PaintRecord::None,
            PaintKind::Solid(color) => PaintRecord::Solid(color.clamped()),
            PaintKind::Gradient(gradient) => {
                let stops = Span::append(&mut self.stops, gradient.stops.iter().copied());
                let record = GradientRecord { shape: gradient.shape, stops };
                PaintRecord::Gradient(add(&mut self.gradients, record))
            }
            PaintKind::Pattern(pattern) => {
                let image = self.add_image(&pattern.image);
                let (transform, sampling) = (pattern.transform, pattern.sampling);
                PaintRecord::Pattern(add(
                    &mut self.patterns,
                    PatternRecord { image, transform, sampling },
                ))
            }
        }
    }

    pub(super) fn add_stroke(&mut self, paint: Paint<'_>, pen: Stroke<'_>, behind: bool) -> u32 {
        // As on a canvas: an odd list is doubled, and one of zeros means a solid line.
        let solid = pen.dashes.iter().all(|&length| length == 0.0);
        let count = if solid { 0 } else { pen.dashes.len() << (pen.dashes.len() % 2) };
        let dashes = Span::append(&mut self.dashes, pen.dashes.iter().copied().cycle().take(count));
        let (paint, undashed) = (self.add_paint(paint), pen.dashes(&[], pen.dash_offset));
        add(&mut self.strokes, StrokeRecord { paint, behind, undashed, dashes })
    }

    pub(super) fn segment_count(&self) -> usize {
        self.segments.len() + self.text_segments
    }

    #[inline]
    pub(super) fn add_tag(&mut self, name: &str) -> u32 {
        let last = self.last_tag.filter(|&last| self.tag(last) == name);
        let index = last.unwrap_or_else(|| self.intern_tag(name));
        *self.last_tag.insert(index)
    }

    fn intern_tag(&mut self, name: &str) -> u32 {
        let key = Digest::default().bytes(name.as_bytes());
        if let Some(&index) = self.tag_indices.get(&key) {
            return index;
        }
        let span = self.add_string(name);
        let index = add(&mut self.tags, span);
        self.tag_indices.insert(key, index);
        index
    }

    /// Whether `actual` is within `limit`. If not, the list is refused.
    #[inline]
    pub(super) fn within(&mut self, what: &'static str, actual: usize, limit: u32) -> bool {
        let within = actual <= limit as usize;
        if !within {
            self.refuse(&Error::Limit { what, actual: actual as u64, limit: limit.into() });
        }
        within
    }

    #[cold]
    pub(super) fn refuse(&mut self, why: &Error) {
        self.refusal.get_or_insert_with(|| why.clone());
    }

    pub(super) fn add_string(&mut self, string: &str) -> Span {
        let start = self.strings.len();
        self.strings.push_str(string);
        Span::new(start..self.strings.len())
    }
}

fn add<T>(table: &mut Vec<T>, value: T) -> u32 {
    table.push(value);
    table.len() as u32 - 1
}
