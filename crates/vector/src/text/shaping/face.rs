//! One typeface, and what is dear to work out for it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use harfrust::font::Blob;
use harfrust::unicode::{Decomposed, decompose};
use harfrust::{Buffer, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use read_fonts::types::NameId;

use super::colr;
use super::glyph::{self, Figure};
use super::runs::TextRun;
use crate::text::Typesetting;
use prebake_ops::digest::Map;
use prebake_ops::{Error, Point};

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// Animating the weight must not keep every step.
const MAX_INSTANCES: usize = 12;
/// Nor must a program that tries many sets of features keep every plan.
const MAX_PLANS: usize = 64;
/// For each instance. Only Chinese, Japanese and Korean reach it.
const MAX_OUTLINES: usize = 4096;
/// A glyph in colour may hold a bitmap, so a face that has any keeps fewer.
const MAX_COLOR_GLYPHS: usize = 512;

/// Takes a glyph, where its cluster starts, its offset from the pen and its advance. Lengths are in ems.
type Visit<'a> = dyn FnMut(Figure, usize, Point, f32) + 'a;

/// One typeface of a font.
pub struct Face {
    /// The file as it was given, for a scene to embed.
    pub file: Blob,
    /// The same, unpacked if it is WOFF.
    pub tables: Blob,
    /// Which font of a collection it is.
    pub index: u32,
    pub(super) line: LineMetrics,
    /// Whether any of its glyphs brings its own colours.
    pub(super) has_color: bool,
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
    plans: Vec<(ShapePlan, Vec<Feature>)>,
    figures: Map<u32, Figure>,
    buffer: Buffer,
}

impl Face {
    pub(super) fn new(file: Blob, tables: Blob, index: u32) -> Result<Self, Error> {
        let refuse = |why: &str| Error::Font(why.to_owned());
        let font = harfrust::Font::new(tables.clone(), index).ok_or_else(|| match index {
            0 => refuse("it is not a TTF, OTF, TTC, WOFF or WOFF2 file"),
            _ => Error::Font(format!("the file has no font at index {index}")),
        })?;
        let has_color = colr::has_color(&font);
        if (font.outline_glyphs().is_empty() && !has_color) || font.units_per_em() == 0 {
            return Err(refuse("it has no outlines or colour bitmaps: it may be damaged"));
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
        Ok(Self {
            file,
            tables,
            index,
            line,
            has_color,
            font,
            variable,
            instances: Mutex::default(),
        })
    }

    /// Whether its file gives it this family name, in any case.
    pub fn is_of_family(&self, family: &str) -> bool {
        let names = [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME, NameId::POSTSCRIPT_NAME];
        let mut names = names
            .into_iter()
            .filter_map(|id| self.font.names().get(id))
            .flat_map(|name| name.iter());
        names.any(|name| {
            // A variable font is often named after its default weight.
            const SUFFIXES: [&str; 5] = [" Variable", " Thin", " ExtraLight", " Light", " Regular"];
            let name: String = name.name().chars().collect();
            let stem = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix));
            name.eq_ignore_ascii_case(family)
                || stem.is_some_and(|it| it.eq_ignore_ascii_case(family))
        })
    }

    /// Whether it is italic or oblique.
    pub fn is_slanted(&self) -> bool {
        self.font.default_attributes().style != Default::default()
    }

    /// How far it is from `weight`. A variable face is taken to have every weight.
    pub fn weight_gap(&self, weight: u16) -> u16 {
        if self.variable {
            0
        } else {
            weight.abs_diff(self.font.default_attributes().weight.value() as u16)
        }
    }

    /// Whether it has `character`, or the parts that the shaper can build it from.
    pub fn has(&self, character: impl Into<u32>) -> bool {
        let code = character.into();
        self.font.charmap().map_unicode(code).is_some_and(|glyph| glyph.to_u32() != 0)
            || match decompose(code) {
                Some(Decomposed::Singleton(same)) => self.has(same),
                Some(Decomposed::Pair(base, mark)) => self.has(base) && self.has(mark),
                None => false,
            }
    }

    /// Gives `visit` the glyphs of `run`, which is a part of `line`, from left to right.
    pub(super) fn shape(&self, line: &str, run: &TextRun<'_>, visit: &mut Visit<'_>) {
        let asked = run.lettering.weight;
        let weight =
            if self.variable { asked.clamp(1.0, 1000.0) } else { Typesetting::NORMAL_WEIGHT };
        let mut instances = self.instances.lock().unwrap_or_else(PoisonError::into_inner);
        let mut instance = match instances.iter().rposition(|known| known.weight == weight) {
            Some(index) => instances.remove(index),
            None => Instance::new(&self.font, weight),
        };
        if instance.figures.len() > if self.has_color { MAX_COLOR_GLYPHS } else { MAX_OUTLINES } {
            instance.figures.clear();
        }
        instance.shape(line, run, visit);
        if instances.len() == MAX_INSTANCES {
            instances.remove(0);
        }
        instances.push(instance);
    }
}

impl Instance {
    fn new(font: &harfrust::Font, weight: f32) -> Self {
        let font = font.instance_builder().variations([(WEIGHT_AXIS, weight)]).build();
        Self { weight, font, plans: Vec::new(), figures: Map::default(), buffer: Buffer::new() }
    }

    fn shape(&mut self, line: &str, run: &TextRun<'_>, visit: &mut Visit<'_>) {
        let Self { font, plans, figures, buffer, .. } = self;
        buffer.clear();
        buffer.push_str(&line[run.bytes.clone()]);
        // Arabic letters join across a change of face.
        buffer.set_pre_context(&line[..run.bytes.start]);
        buffer.set_post_context(&line[run.bytes.end..]);
        buffer.set_direction(run.direction);
        buffer.set_script(run.script);

        let features = &run.lettering.features;
        let fits = |(plan, own): &(ShapePlan, Vec<Feature>)| {
            (plan.script(), plan.direction()) == (run.script, run.direction) && own == features
        };
        let plan = plans.iter().position(fits).unwrap_or_else(|| {
            plans.truncate(MAX_PLANS - 1);
            plans.push((
                ShapePlan::new(font, run.direction, run.script, None, features),
                features.clone(),
            ));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[plan].0)).features(features);
        if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            return visit(Figure::Missing, run.bytes.start, Point::ZERO, glyph::MISSING_ADVANCE);
        }

        let ems = |units: i32| units as f32 / f32::from(font.units_per_em());
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let index = run.bytes.start + info.cluster as usize;
            match info.glyph_id {
                0 => visit(Figure::Missing, index, Point::ZERO, glyph::MISSING_ADVANCE),
                id => {
                    let figure = figures.entry(id).or_insert_with(|| Figure::of(font, id)).clone();
                    let offset = Point::new(ems(place.x_offset), -ems(place.y_offset));
                    visit(figure, index, offset, ems(place.x_advance));
                }
            }
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Face(font {} of {} bytes)", self.index, self.file.len())
    }
}
