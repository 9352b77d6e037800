//! Shaping, seen through the outlines and metrics that a list records.

use prebake_core::inspect::Recording;
use prebake_core::{
    Align, Baseline, DrawList, Error, Font, Point, Segment, TextMetrics, TextStyle,
};

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../testdata/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn hebrew() -> Font {
    Font::from_bytes(bytes("NotoSansHebrew.ttf")).unwrap()
}

fn serif() -> Font {
    Font::from_bytes(bytes("TestSerif-Italic.otf")).unwrap()
}

fn em(font: &Font) -> TextStyle {
    TextStyle::new(font, 1.0)
}

fn measure(text: &str, style: &TextStyle) -> TextMetrics {
    style.measure(text).unwrap()
}

/// The points of each contour.
fn contours(text: &str, style: &TextStyle) -> Vec<Vec<Point>> {
    let mut list = DrawList::new();
    list.text(text, Point::ZERO, style);
    let mut contours = Vec::<Vec<Point>>::new();
    let layout = Recording::from(&list).tables.layout(0).unwrap();
    for segment in layout.sets.iter().flat_map(|set| set.segments()) {
        match segment {
            Segment::Move(to) => contours.push(vec![to]),
            Segment::Line(to) | Segment::Quad(_, to) | Segment::Cubic(_, _, to) => {
                contours.last_mut().unwrap().push(to);
            }
            Segment::Close => {}
        }
    }
    contours
}

/// Tells glyphs apart wherever they are: the heights of their points, from left to right.
fn shapes(text: &str, style: &TextStyle) -> Vec<Vec<f32>> {
    let heights = |contour: Vec<Point>| contour.iter().map(|point| point.y).collect();
    contours(text, style).into_iter().map(heights).collect()
}

fn one_by_one(text: &str, style: &TextStyle) -> Vec<Vec<f32>> {
    text.chars().flat_map(|letter| shapes(&letter.to_string(), style)).collect()
}

fn area(text: &str, style: &TextStyle) -> f32 {
    let twice = |points: &Vec<Point>| {
        let next = points.iter().cycle().skip(1);
        points.iter().zip(next).map(|(a, b)| a.x * b.y - b.x * a.y).sum::<f32>()
    };
    contours(text, style).iter().map(twice).sum::<f32>() / 2.0
}

#[track_caller]
fn near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn metrics_are_the_fonts_own_with_y_down() {
    let metrics = measure("H", &TextStyle::new(&Font::builtin(), 2048.0));
    assert_eq!((metrics.ascent, metrics.descent, metrics.height), (1984.0, 494.0, 2478.0));
    assert_eq!((metrics.ink.y, metrics.ink.height), (-1490.0, 1490.0));
    assert_eq!(Font::builtin(), Font::builtin());
}

#[test]
fn pairs_are_kerned() {
    for style in [em(&Font::builtin()), em(&serif())] {
        let apart = measure("A", &style).width + measure("V", &style).width;
        assert!(measure("AV", &style).width < apart - 0.03);
    }
}

#[test]
fn ligatures_form() {
    assert_ne!(shapes("fi", &em(&serif())), one_by_one("fi", &em(&serif())));
    assert_eq!(shapes("->", &em(&Font::builtin())), shapes("→", &em(&Font::builtin())));
}

#[test]
fn right_to_left_runs_are_reversed_and_their_numbers_are_not() {
    let style = em(&Font::builtin().with_fallback(&hebrew()));
    assert_eq!(shapes("a אבג z", &style), one_by_one("aגבאz", &style));
    assert_eq!(shapes("אב 12 גד", &style), one_by_one("דג12בא", &style));
    assert_eq!(shapes("אב!", &style), one_by_one("!בא", &style));
}

#[test]
fn a_woff_file_draws_as_the_font_in_it() {
    let ttf = bytes("NotoSansHebrew.ttf");
    let number = |at: usize| u32::from_be_bytes(ttf[at..at + 4].try_into().unwrap());
    let count = number(4) as usize >> 16;
    let (mut directory, mut tables, start) = (Vec::new(), Vec::new(), 44 + 20 * count);
    for entry in (0..count).map(|index| 12 + 16 * index) {
        let table = &ttf[number(entry + 8) as usize..][..number(entry + 12) as usize];
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(table, 6);
        let stored = if packed.len() < table.len() { &packed } else { table };
        let place = (start + tables.len()) as u32;
        directory.extend([
            number(entry),
            place,
            stored.len() as u32,
            table.len() as u32,
            number(entry + 4),
        ]);
        tables.extend(stored);
        tables.resize(tables.len().next_multiple_of(4), 0);
    }
    let head = [
        number(0),
        (start + tables.len()) as u32,
        (count as u32) << 16,
        ttf.len() as u32,
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    let numbers = head.into_iter().chain(directory).flat_map(u32::to_be_bytes);
    let woff: Vec<u8> = b"wOFF".iter().copied().chain(numbers).chain(tables).collect();
    assert_eq!(em(&Font::from_bytes(woff).unwrap()).measure("שלום"), em(&hebrew()).measure("שלום"));
}

#[test]
fn arabic_from_woff2_joins() {
    let style = em(&Font::from_bytes(bytes("NotoNaskhArabic.woff2")).unwrap());
    assert!(measure("ببب", &style).width < 2.5 * measure("ب", &style).width);
}

#[test]
fn each_cluster_takes_the_first_font_that_has_all_of_it() {
    let (builtin, both) = (em(&Font::builtin()), em(&serif().with_fallback(&Font::builtin())));
    assert_eq!(shapes("aЖ", &both), [shapes("a", &em(&serif())), shapes("Ж", &builtin)].concat());
    assert_eq!(shapes("a\u{308}", &both), shapes("ä", &builtin));
}

#[test]
fn a_missing_glyph_is_a_box_and_an_invisible_one_is_not() {
    for font in [Font::builtin(), hebrew(), serif()] {
        assert_eq!(contours("漢", &em(&font)).len(), 2);
        assert!(area("漢", &em(&font)) > 0.1);
        assert!(contours(" \t\u{200d}\u{fe0f}\u{202b}\0", &em(&font)).is_empty());
    }
}

#[test]
fn truetype_and_cff_wind_the_same_way() {
    assert!(area("H", &em(&Font::builtin())) > 0.05);
    assert!(area("H", &em(&serif())) > 0.05);
}

#[test]
fn weight_thickens_a_variable_font_only() {
    let inked = |font: &Font, weight| area("l", &em(font).weight(weight));
    let steps: Vec<_> = (2..=18).map(|step| inked(&Font::builtin(), step as f32 * 50.0)).collect();
    assert!(steps.is_sorted_by(|a, b| a < b), "{steps:?}");
    assert_eq!(inked(&serif(), 900.0), inked(&serif(), 400.0));
}

#[test]
fn each_line_is_aligned_on_its_own() {
    let style = em(&Font::builtin()).line_height(2.0);
    let short = measure("I", &style).width;
    let alone = contours("I", &style)[0][0];
    for (align, shift) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
        let second = contours("HHH\nI", &style.clone().align(align)).pop().unwrap()[0];
        near(second.x, alone.x - shift * short);
        near(second.y, alone.y + 2.0);
    }
    assert_eq!(measure("HHH\nI", &style).width, measure("HHH", &style).width);
    for other in ["a\r\nb", "a\rb", "a\u{2028}b"] {
        assert_eq!(contours(other, &style), contours("a\nb", &style));
    }
}

#[test]
fn baselines_place_the_whole_block() {
    let style = em(&Font::builtin());
    let TextMetrics { ascent, height, ink, .. } = measure("a\nb", &style);
    for (baseline, share) in
        [(Baseline::Top, 0.0), (Baseline::Middle, 0.5), (Baseline::Bottom, 1.0)]
    {
        let moved = measure("a\nb", &style.clone().baseline(baseline)).ink;
        near(moved.y, ink.y + ascent - share * height);
    }
}

#[test]
fn odd_numbers_and_empty_text_are_harmless() {
    let style = em(&Font::builtin());
    let normal = contours("a\nb", &style);
    assert_eq!(contours("a\nb", &style.clone().weight(f32::NAN).line_height(f32::NAN)), normal);
    let heavy = |weight| contours("a", &style.clone().weight(weight));
    assert_eq!(heavy(f32::INFINITY), heavy(900.0));
    assert_eq!(heavy(-5.0), heavy(100.0));
    assert_eq!(measure("", &style).width, 0.0);
    assert_eq!(contours("\n\nא\n", &em(&hebrew())).len(), contours("א", &em(&hebrew())).len());
}

#[test]
fn a_pending_font_is_measured_once_it_arrives() {
    let font = Font::pending();
    assert_eq!(em(&font).measure("a"), None);
    font.replace(&serif());
    assert_eq!(em(&font).measure("a"), em(&serif()).measure("a"));
}

#[test]
fn collections_give_the_font_asked_for() {
    let mut collection = [b"ttcf", &[0, 1, 0, 0][..], &[0, 0, 0, 2], &[0; 8]].concat();
    for (index, name) in ["NotoSansHebrew.ttf", "TestSerif-Italic.otf"].into_iter().enumerate() {
        let (mut font, start) = (bytes(name), collection.len() as u32);
        for table in 0..usize::from(font[5]) {
            let offset: &mut [u8; 4] = font[20 + 16 * table..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start).to_be_bytes();
        }
        collection[12 + 4 * index..][..4].copy_from_slice(&start.to_be_bytes());
        collection.extend(font);
    }
    let first = Font::from_bytes(collection.clone()).unwrap();
    let second = Font::from_collection(collection.clone(), 1).unwrap();
    assert_eq!(contours("א", &em(&first)), contours("א", &em(&hebrew())));
    assert_eq!(contours("a", &em(&second)), contours("a", &em(&serif())));
    assert!(Font::from_collection(collection, 2).unwrap_err().to_string().contains("index 2"));
}

#[test]
fn damaged_fonts_are_refused_or_drawn_without_a_panic() {
    for junk in [&b""[..], b"not a font", b"wOF2 cut short", b"wOFF", b"OTTO\0\0\0\0\0\0\0\0"] {
        assert!(matches!(Font::from_bytes(junk), Err(Error::Font(_))));
    }
    let mut seed = 1_u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % below
    };
    for name in ["NotoSansHebrew.ttf", "TestSerif-Italic.otf", "NotoNaskhArabic.woff2"] {
        let whole = bytes(name);
        for _ in 0..300 {
            let mut damaged = whole.clone();
            for _ in 0..8 {
                damaged[random(whole.len())] = random(256) as u8;
            }
            if let Ok(font) = Font::from_bytes(damaged) {
                assert!(measure("Éfi AV שָׁלוֹם سلام", &em(&font)).width.is_finite());
            }
        }
    }
}
