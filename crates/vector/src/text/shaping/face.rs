//! One typeface, and what is dear to work out for it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use harfrust::font::Blob;
use harfrust::unicode::{Decomposed, decompose};
use harfrust::{Buffer, ShapeOptions, ShapePlan, ShaperFont, Tag};

use super::glyph::{self, Outline};
use super::runs::TextRun;
use crate::text::{Glyph, Typesetting};
use prebake_ops::digest::Map;
use prebake_ops::{Error, Point};

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// Animating the weight must not keep every step.
const MAX_INSTANCES: usize = 12;
/// For each instance. Only Chinese, Japanese and Korean reach it.
const MAX_OUTLINES: usize = 4096;

/// One typeface of a font.
pub struct Face {
    /// The file as it was given, for a scene to embed.
    pub file: Blob,
    /// Which font of a collection it is.
    pub index: u32,
    pub(super) line: LineMetrics,
    font: harfrust::Font,
    variable: bool,
    /// The most recently used is last.
    instances: Mutex<Vec<Instance>>,
}

/// In ems.
#[derive(Clone, Copy)]
pub(super) struct LineMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub gap: f32,
}

/// A face at one weight.
struct Instance {
    weight: f32,
    font: harfrust::Font,
    plans: Vec<ShapePlan>,
    outlines: Map<u32, Outline>,
    buffer: Buffer,
}

impl Face {
    /// `tables` is `file`, unpacked if need be.
    pub(super) fn new(file: Blob, tables: Blob, index: u32) -> Result<Self, Error> {
        let refuse = |why: &str| Error::Font(why.to_owned());
        let font = harfrust::Font::new(tables, index).ok_or_else(|| match index {
            0 => refuse("it is not a TTF, OTF, TTC or WOFF2 file"),
            _ => Error::Font(format!("the file has no font at index {index}")),
        })?;
        if font.outline_glyphs().is_empty() || font.units_per_em() == 0 {
            return Err(refuse("it has no outlines: it is damaged, or holds only bitmaps"));
        }
        if !font.charmap().has_unicode() {
            return Err(refuse("it has no Unicode character map"));
        }
        let em = f64::from(font.units_per_em());
        let stated = font.metrics().h_line().map(|line| {
            [line.ascender, line.descender, line.line_gap].map(|units| (units.to_f64() / em) as f32)
        });
        let [ascent, descent, gap] = stated.filter(|line| line[0] > 0.0).unwrap_or([0.8, 0.2, 0.0]);
        let line = LineMetrics { ascent, descent: descent.abs(), gap: gap.max(0.0) };
        let variable = font.axes().iter().any(|axis| axis.tag() == WEIGHT_AXIS);
        Ok(Self { file, index, line, font, variable, instances: Mutex::default() })
    }

    /// Whether it has `character`, or the parts that the shaper can build it from.
    pub(super) fn has(&self, character: impl Into<u32>) -> bool {
        let code = character.into();
        self.font.charmap().map_unicode(code).is_some_and(|glyph| glyph.to_u32() != 0)
            || match decompose(code) {
                Some(Decomposed::Singleton(same)) => self.has(same),
                Some(Decomposed::Pair(base, mark)) => self.has(base) && self.has(mark),
                None => false,
            }
    }

    /// Adds the glyphs of `run` to `glyphs`, from `pen` rightwards, and says where they end.
    pub(super) fn shape(
        &self,
        line: &str,
        run: &TextRun,
        weight: f32,
        pen: f32,
        glyphs: &mut Vec<Glyph>,
    ) -> f32 {
        let weight =
            if self.variable { weight.clamp(1.0, 1000.0) } else { Typesetting::NORMAL_WEIGHT };
        let mut instances = self.instances.lock().unwrap_or_else(PoisonError::into_inner);
        let mut instance = match instances.iter().rposition(|known| known.weight == weight) {
            Some(index) => instances.remove(index),
            None => Instance::new(&self.font, weight),
        };
        let end = instance.shape(line, run, pen, glyphs);
        if instances.len() == MAX_INSTANCES {
            instances.remove(0);
        }
        instances.push(instance);
        end
    }
}

impl Instance {
    fn new(font: &harfrust::Font, weight: f32) -> Self {
        let font = font.instance_builder().variations([(WEIGHT_AXIS, weight)]).build();
        Self { weight, font, plans: Vec::new(), outlines: Map::default(), buffer: Buffer::new() }
    }

    fn shape(&mut self, line: &str, run: &TextRun, mut pen: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        let Self { font, plans, outlines, buffer, .. } = self;
        buffer.clear();
        buffer.push_str(&line[run.bytes.clone()]);
        // Arabic letters join across a change of face.
        buffer.set_pre_context(&line[..run.bytes.start]);
        buffer.set_post_context(&line[run.bytes.end..]);
        buffer.set_direction(run.direction);
        buffer.set_script(run.script);

        let fits =
            |plan: &ShapePlan| (plan.script(), plan.direction()) == (run.script, run.direction);
        let plan = plans.iter().position(fits).unwrap_or_else(|| {
            plans.push(ShapePlan::new(font, run.direction, run.script, None, &[]));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[plan]));
        if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            glyphs.push(Glyph { outline: glyph::missing(), at: Point::new(pen, 0.0) });
            return pen + glyph::MISSING_ADVANCE;
        }

        if outlines.len() > MAX_OUTLINES {
            outlines.clear();
        }
        let ems = |units: i32| units as f32 / f32::from(font.units_per_em());
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (outline, offset, advance) = match info.glyph_id {
                0 => (glyph::missing(), [0, 0], glyph::MISSING_ADVANCE),
                id => {
                    let outline = outlines.entry(id).or_insert_with(|| glyph::outline(font, id));
                    (outline.clone(), [place.x_offset, place.y_offset], ems(place.x_advance))
                }
            };
            if !outline.segments().is_empty() {
                let at = Point::new(pen + ems(offset[0]), -ems(offset[1]));
                glyphs.push(Glyph { outline, at });
            }
            pen += advance;
        }
        pen
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Face(font {} of {} bytes)", self.index, self.file.len())
    }
}
