use kurbo::Affine;
use prebake_ops::{FillRule, Join, PixelRect, Stroke};
use prebake_vector::mask::{Rasterizer, suits_glyph_cache};
use prebake_vector::text::{Font, GlyphSet, TextStyle};
use prebake_vector::{Form, Pen, Shape, Style};

use crate::{area, edges, largest_difference, levels};

const FILL: Style = Style::Fill(FillRule::NonZero);
const VIEW: PixelRect = PixelRect::sized(300, 90);

fn layout(text: &str, weight: f32) -> std::sync::Arc<GlyphSet> {
    let style = TextStyle::new(&Font::builtin(), 1.0).weight(weight);
    Font::builtin().lay_out(&style.applied_to(text)).unwrap().sets[0].clone()
}

fn outline(ems: f64) -> Style<'static> {
    Style::Stroke(Pen { width: ems, style: Stroke::new(1.0).join(Join::Round), dash_scale: 1.0 })
}

fn placed<'a>(
    text: &'a GlyphSet,
    style: Style<'a>,
    at: (f64, f64),
    size: f64,
    turn: f64,
) -> Shape<'a> {
    let transform = Affine::translate(at) * Affine::rotate(turn) * Affine::scale(size);
    Shape { form: Form::Text(text), transform, style }
}

fn mask(rasterizer: &mut Rasterizer, shape: &Shape) -> Vec<u8> {
    assert!(suits_glyph_cache(shape));
    rasterizer.shape(shape, VIEW);
    rasterizer.levels.clone()
}

#[test]
fn text_from_cached_glyphs_is_as_if_rasterised_whole() {
    let (text, mut rasterizer) = (layout("T i f y j 1 0 8 É W", 400.0), Rasterizer::default());
    for step in (0..60).map(f64::from) {
        for (style, most) in [(FILL, 4), (outline(0.1), 8)] {
            let at = (4.0 + step * 0.137, 40.0 + step * 0.31);
            let shape = placed(&text, style, at, 8.0 + step / 3.0, (step % 3.0) * 0.05);
            let (cached, whole) = (mask(&mut rasterizer, &shape), levels(&shape, VIEW));
            assert!(area(&whole) > 20.0);
            let error = largest_difference(&cached, &whole);
            assert!(error <= most, "{error} levels at step {step}");
        }
    }
}

#[test]
fn a_text_does_not_depend_on_those_before_it() {
    let (text, mut used) = (layout("Score 1089", 700.0), Rasterizer::default());
    // Enough sizes to fill the cache several times.
    for step in (0..3000).map(f64::from) {
        let (size, turn) = (20.0 + (step / 8.0).floor() / 16.0, (step / 2.0).floor() % 2.0 * 0.1);
        let style = [FILL, outline(0.1)][(step / 4.0) as usize % 2];
        let shape = placed(&text, style, (4.0 + step % 2.0, 50.0), size, turn);
        let got = mask(&mut used, &shape);
        if step % 37.0 == 0.0 {
            assert!(got == mask(&mut Rasterizer::default(), &shape), "at step {step}");
        }
    }
}

#[test]
fn glyphs_out_of_view_make_no_edges() {
    let [short, long] = [6, 600].map(|times| layout(&"eleven long".repeat(times), 400.0));
    let [short, long] = [&short, &long]
        .map(|text| edges(&placed(text, outline(0.17), (0.0, 50.0), 12.0, 0.0), VIEW));
    assert!(!short.is_empty() && long == short);
}

#[test]
fn a_stroke_follows_only_the_outline_of_contours_that_overlap() {
    let (view, latin) = (PixelRect::sized(260, 260), ('!'..='~').chain('¡'..='ÿ'));
    // The soft hyphen has no ink.
    let latin = latin.filter(|&letter| letter != '\u{ad}');
    for (letter, weight) in latin.flat_map(|it| [(it, 400.0), (it, 800.0), (it, 900.0)]) {
        let text = layout(&letter.to_string(), weight);
        let [fill, stroke] = [FILL, outline(0.005)]
            .map(|style| levels(&placed(&text, style, (30.0, 200.0), 200.0, 0.0), view));
        let is_deep_inside = |at: usize| {
            (0..25).all(|near| {
                fill.get((at + near / 5 * 260 + near % 5).wrapping_sub(522)) == Some(&255)
            })
        };
        let stray = (0..stroke.len()).filter(|&at| stroke[at] > 0 && is_deep_inside(at)).count();
        // The notch between two strokes can be thinner than a level, for a few pixels.
        assert!(stray <= 4, "{stray} pixels inside {letter} at weight {weight}");
    }
}
