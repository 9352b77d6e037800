//! From outlines to strips of coverage, with nothing blended: our rasteriser beside `vello_common`'s.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use kurbo::{Affine, Cap, Join};
use prebake_core::backend::PixelRect;
use prebake_core::{FillRule, Path, Stroke};
use prebake_raster::{Cells, Isa};
use prebake_scenes::vector::Mark;
use prebake_scenes::{Frame, HEIGHT, Scene, WIDTH};
use prebake_vector::{Form, Pen, Shape, Style, Tracer};
use vello_common::fearless_simd::Level;
use vello_common::peniko::Fill;
use vello_common::strip_generator::{StripGenerator, StripStorage};

/// A path, and its pen unless it is filled.
type Outline = (Path, Option<Stroke<'static>>);

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for scene in [Scene::LineChart, Scene::AreaChart, Scene::Curves, Scene::Map] {
        let Frame::Vector(drawing) = scene.frame(10) else { continue };
        let outlines: Vec<_> = drawing.marks.into_iter().flat_map(outlines).collect();
        let (view, mut group) = (drawing.view.wide(), criterion.benchmark_group(scene.name()));
        let (mut tracer, mut cells) = Default::default();
        group.bench_function("prebake", |bencher| {
            bencher.iter(|| outlines.iter().for_each(|it| ours(it, view, &mut tracer, &mut cells)));
        });
        let mut generator = StripGenerator::new(WIDTH as u16, HEIGHT as u16, Level::new());
        let mut strips = StripStorage::default();
        group.bench_function("vello_common", |bencher| {
            bencher.iter(|| {
                outlines.iter().for_each(|it| theirs(it, view, &mut generator, &mut strips))
            });
        });
        group.finish();
    }
    criterion.final_summary();
}

fn outlines(mark: Mark) -> Vec<Outline> {
    let Mark::Path(path, fill, stroke) = mark else { return Vec::new() };
    let pens = [fill.map(|_| None), stroke.map(|(_, pen)| Some(pen))];
    pens.into_iter().flatten().map(|pen| (path.clone(), pen)).collect()
}

fn ours((path, pen): &Outline, transform: Affine, tracer: &mut Tracer, cells: &mut Cells) {
    let pen = pen.map(|style| Pen { width: style.width.into(), style, dash_scale: 1.0 });
    let style = pen.map_or(Style::Fill(FillRule::NonZero), Style::Stroke);
    let reach = pen.map_or(0.0, |pen| pen.reach());
    let ink = transform.transform_rect_bbox(path.hull().inflate(reach, reach)).expand();
    let ink = PixelRect::new(ink.x0 as i32, ink.y0 as i32, ink.x1 as i32, ink.y1 as i32);
    let region = ink.intersect(PixelRect::sized(WIDTH, HEIGHT));
    if !region.is_empty() {
        let shape = Shape { form: Form::Path(path.segments()), transform, style };
        cells.begin(region, Isa::best());
        tracer.edges(&shape, region, &mut |edges| cells.add(edges));
        cells.sweep(FillRule::NonZero, &mut |strip| _ = black_box(strip));
    }
}

fn theirs(
    (path, pen): &Outline,
    transform: Affine,
    generator: &mut StripGenerator,
    strips: &mut StripStorage,
) {
    let path = path.segments().iter().map(|segment| segment.wide());
    strips.clear();
    match pen {
        None => generator.generate_filled_path(path, Fill::NonZero, transform, None, strips, None),
        Some(pen) => {
            let join =
                if pen.join == prebake_core::Join::Round { Join::Round } else { Join::Miter };
            let stroke = kurbo::Stroke::new(pen.width.into()).with_join(join).with_caps(Cap::Butt);
            let stroke = stroke.with_miter_limit(pen.miter_limit.into());
            generator.generate_stroked_path(path, &stroke, transform, None, strips, None);
        }
    }
    black_box(strips);
}
