//! A program written against the first release, which must keep compiling and drawing the same.
//! It is never edited: what a later release adds gets a file of its own.

use prebake::{
    Align, Backend, Background, Baseline, Blend, Cap, Color, Cost, CostProfile, DrawKind, DrawList,
    Error, FillRule, Font, Gradient, Image, Join, Options, Paint, ParticleFamily, Path, Pattern,
    Pixels, Point, Reason, Rect, Renderer, Sampling, SkiaBackend, Snap, Stats, Strategy, Stroke,
    Surface, TextStyle, Transform, isometric_depth, limits,
};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::rgb(0, 0, 255);

fn record(list: &mut DrawList, tile: &Image, ground: &Surface) -> Result<(), Error> {
    list.sprite(ground.image(), Point::ZERO);
    list.sprite(tile, (0.0, 0.0)).source([0.0, 0.0, 2.0, 2.0]).size(10.0, 10.0).mirror(true);
    list.sprite(tile, [12.0, 2.0])
        .size(6.0, 6.0)
        .angle(0.5)
        .sampling(Sampling::Nearest)
        .silhouette(BLUE);
    list.rect(Rect::new(20.0, 0.0, 10.0, 10.0), &Pattern::new(tile)).blend(Blend::Lighter);
    let ramp = Gradient::linear((30.0, 0.0), (32.0, 0.0)).stop(0.0, RED).stop(1.0, BLUE);
    list.rounded_rect([30.0, 0.0, 10.0, 10.0], 2.0, &ramp);
    list.layer(Transform::translate(45.0, 5.0), 0.5, |layer| {
        layer.circle((0.0, 0.0), 4.0, Color::WHITE);
        layer.ellipse((0.0, 0.0), 4.0, 3.0, Color::WHITE);
    });
    list.sorted(|order| {
        order
            .at(isometric_depth(2.0, 2.0, 1.0), |list| _ = list.rect([50.0, 0.0, 10.0, 10.0], RED));
        order.at(isometric_depth(0.0, 0.0, 2.0), |list| {
            _ = list.rect([50.0, 0.0, 10.0, 10.0], BLUE)
        });
    });
    let square = Path::from_svg("M60 0 h10 v10 h-10 Z")?;
    list.clip_path(&square, |list| _ = list.rect([0.0, 0.0, 80.0, 40.0], BLUE))
        .fill_rule(FillRule::EvenOdd);
    let mut line = Path::new();
    line.move_to((70.0, 5.0)).line_to((80.0, 5.0));
    let pen = Stroke::new(4.0).cap(Cap::Butt).join(Join::Round).dashes(&[8.0, 2.0], 0.0);
    list.path(&line, Paint::NONE).stroke(RED, pen);

    let style = TextStyle::new(&Font::builtin(), 14.0).align(Align::Left).baseline(Baseline::Top);
    list.group(Transform::translate(4.0, 16.0) * Transform::rotate(0.0), |plate| {
        plate.rect([0.0, 0.0, 60.0, 20.0], Color::BLACK).alpha(0.6);
        plate.text("Ada", (2.0, 2.0), &style.weight(700.0).color(Color::WHITE)).outline(RED, 1.0);
    })
    .snap(Snap::Pixel)
    .tag("plate");
    Ok(())
}

fn costs(backend: &impl Backend) -> CostProfile {
    let mut profile = backend.profile();
    profile.bake = Cost::new(0.0, 0.0);
    profile
}

#[test]
fn it_still_draws() -> Result<(), Error> {
    let backend = SkiaBackend::new(80, 40)?.threads(1);
    let options = Options::new().strategy(Strategy::Bake).cache_budget(1 << 20).damage(false);
    let options = options.pixel_ratio(1.0).bake_budget_ms(2.0).profile(costs(&backend));
    let mut renderer = Renderer::with_options(backend, options);
    let fire = ParticleFamily::new(4.0..=6.0, &[Color::WHITE, RED], 4);
    renderer.prewarm(&fire.sample(renderer.options()))?;

    let (tile, ground, mut list) = (Image::pending(), Surface::new(80, 40)?, DrawList::new());
    tile.replace(&Image::from_rgba(2, 2, [255, 0, 0, 255].repeat(4))?);
    for _ in 0..2 {
        list.reset(Background::Clear(Color::WHITE));
        if renderer.needs_paint(&ground) {
            list.paint(&ground, Color::BLACK, |_| {});
        }
        record(&mut list, &tile, &ground)?;
        let stats: Stats = renderer.render(&list)?;
        assert!(stats.copied > 0 && stats.skipped.total() == 0, "{stats}");
    }

    let rows = renderer.explain(&list).rows;
    let plate = rows.iter().find(|row| row.tag.as_deref() == Some("plate"));
    assert_eq!(plate.map(|row| (row.kind, row.reason)), Some((DrawKind::Group, Reason::Cached)));
    let picture = Pixels::decode(&renderer.backend().pixels()?.to_png()?)?;
    let (red, blue, grey) = ([255, 0, 0, 255], [0, 0, 255, 255], [128, 128, 128, 255]);
    let found = [5, 15, 25, 35, 45, 55, 65, 75].map(|x| picture.get(x, 5));
    assert_eq!(found, [red, blue, red, blue, grey, red, blue, red].map(Some));
    assert!(matches!(renderer.resize(limits::MAX_SIDE + 1, 1), Err(Error::Limit { .. })));
    Ok(())
}
