//! From outlines to coverage.

mod fills;
#[cfg(feature = "text")]
mod glyphs;
mod strokes;

use kurbo::{Affine, BezPath, PathEl, Point};
use prebake_ops::seam::Edge;
use prebake_ops::{FillRule, PixelRect, Stroke};
use prebake_raster::{Cells, Isa};
use prebake_vector::{Form, Pen, Shape, Style, Tracer};

fn polyline(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let element = |(index, to)| if index == 0 { PathEl::MoveTo(to) } else { PathEl::LineTo(to) };
    corners.into_iter().enumerate().map(element).collect()
}

fn filled(path: &BezPath, rule: FillRule) -> Shape<'_> {
    let form = Form::Curves(path.elements());
    Shape { form, transform: Affine::IDENTITY, style: Style::Fill(rule) }
}

fn stroked<'a>(path: &'a BezPath, style: Stroke<'a>) -> Shape<'a> {
    let pen = Pen { width: style.width.into(), style, dash_scale: 1.0 };
    Shape { style: Style::Stroke(pen), ..filled(path, FillRule::NonZero) }
}

fn edges(shape: &Shape, view: PixelRect) -> Vec<Edge> {
    let mut edges = Vec::new();
    Tracer::default().edges(shape, view, &mut |more| edges.extend(more));
    edges
}

fn levels_on(isa: Isa, shape: &Shape, view: PixelRect) -> Vec<u8> {
    let (mut levels, mut cells) = (vec![0; view.area() as usize], Cells::default());
    cells.begin(view, isa);
    cells.add(&edges(shape, view));
    cells.sweep(shape.rule(), &mut |strip| {
        strip.write(&mut levels, view.width() as usize, view.corner())
    });
    levels
}

fn levels(shape: &Shape, view: PixelRect) -> Vec<u8> {
    levels_on(Isa::best(), shape, view)
}

/// The levels of `part`, out of those of `whole`.
fn cropped(levels: &[u8], whole: PixelRect, part: PixelRect) -> Vec<u8> {
    let PixelRect { x0, y0, x1, y1 } = part - whole.corner();
    let rows = levels.chunks(whole.width() as usize).take(y1 as usize).skip(y0 as usize);
    rows.flat_map(|row| &row[x0 as usize..x1 as usize]).copied().collect()
}

fn area(levels: &[u8]) -> f64 {
    levels.iter().map(|&level| f64::from(level) / 255.0).sum()
}

fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
