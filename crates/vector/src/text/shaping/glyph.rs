//! Glyph outlines in ems, with y down.

use std::sync::{Arc, LazyLock};

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use kurbo::Shape;

use prebake_ops::{Path, Point, Segment};

use super::{colr, overlaps};
use crate::text::color::ColorGlyph;

pub(super) type Outline = Arc<Path>;

/// What a glyph puts down.
#[derive(Clone)]
pub(super) enum Figure {
    Blank,
    /// Clockwise, and with no overlaps.
    Outline(Outline),
    Color(Arc<ColorGlyph>),
    /// No face has its character.
    Missing,
}

impl Figure {
    /// A damaged glyph is a box.
    pub fn of(font: &harfrust::Font, id: u32) -> Self {
        if let Some(glyph) = colr::color_glyph(font, id) {
            return Self::Color(Arc::new(glyph));
        }
        let mut path = match path(font, id) {
            Some(path) if !path.is_empty() => path,
            None if !font.outline_glyphs().is_empty() => return Self::Outline(missing()),
            _ => return Self::Blank,
        };
        // TrueType and CFF wind opposite ways, and would cancel where their glyphs overlap.
        if path.area() < 0.0 {
            path = path.reverse_subpaths();
        }
        let path = overlaps::removed(&path).unwrap_or(path);
        Self::Outline(Arc::new(path.into_iter().map(Segment::narrow).collect()))
    }
}

/// The advance of [`missing`].
pub(super) const MISSING_ADVANCE: f32 = 0.6;

/// The box for a character that no face has. A font's own is often blank.
pub(super) fn missing() -> Outline {
    static BOX: LazyLock<Outline> = LazyLock::new(|| {
        let hole = [(0.14, -0.64), (0.14, -0.06), (0.46, -0.06), (0.46, -0.64)];
        Arc::new(Path::new().rect([0.08, -0.7, 0.44, 0.7]).polygon(hole).clone())
    });
    BOX.clone()
}

/// The unhinted outline of a glyph, as the font has it.
pub(super) fn path(font: &harfrust::Font, id: u32) -> Option<kurbo::BezPath> {
    let mut elements = Vec::new();
    let glyph = font.outline_glyphs().get(id.into())?;
    glyph.draw(&DrawOptions::new(), DrawMemory::default(), &mut elements).ok()?;
    let em = f32::from(font.units_per_em());
    let point = |x: f32, y: f32| Point::new(x / em, -y / em);
    let segment = |element| match element {
        PathElement::MoveTo { x, y } => Segment::Move(point(x, y)),
        PathElement::LineTo { x, y } => Segment::Line(point(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => Segment::Quad(point(cx0, cy0), point(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            Segment::Cubic(point(cx0, cy0), point(cx1, cy1), point(x, y))
        }
        PathElement::Close => Segment::Close,
    };
    let path: Path = elements.into_iter().map(segment).collect();
    Some(path.segments().iter().map(|segment| segment.wide()).collect())
}
