//! SVG files, as editors and people write them.

use base64::prelude::{BASE64_STANDARD, Engine};
use prebake_core::inspect::{Content, Recording};
use prebake_core::{DrawList, Error, Font, Image, Pixels, Point, Rect};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn message(file: &[u8]) -> String {
    Image::decode(file).unwrap_err().to_string()
}

/// Its pixels at ten times its size, and its warnings.
fn drawn(content: &str, fonts: &[Font]) -> (Pixels, String) {
    let image = Image::decode_with_fonts(svg(content).as_bytes(), fonts).unwrap();
    let Content::Vector(art) = &image.version().content else { panic!("not vector art") };
    (art.rasterize(Rect::new(0.0, 0.0, 4.0, 2.0), 40, 20).unwrap(), image.warnings().join("\n"))
}

fn embedding(file: &[u8]) -> String {
    format!(
        r#"<image width="4" height="2" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(file)
    )
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">{content}</svg>"#)
}

#[test]
fn an_svg_is_sharp_at_any_size() {
    let file = svg(r#"<rect width="3" height="2" fill="red"/>"#);
    let mut list = DrawList::new();
    list.sprite(&Image::decode(file.as_bytes()).unwrap(), Point::ZERO);
    let Content::Vector(art) = &Recording::from(&list).tables.image_version(0).content else {
        panic!("not vector art");
    };
    assert_eq!(art.size(), (4, 2));
    let right_half = art.rasterize(Rect::new(2.0, 0.0, 2.0, 2.0), 100, 10).unwrap();
    assert_eq!([right_half.get(49, 5), right_half.get(50, 5)], [Some(RED), Some([0; 4])]);
    assert_eq!(art.rasterize(Rect::default(), 4, 4), None);

    let declared = format!("\u{feff}<?xml version=\"1.0\"?>\r\n{file}");
    let utf16: Vec<u8> = declared.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [declared.as_bytes(), &utf16] {
        assert_eq!(Pixels::decode(saved), Pixels::decode(file.as_bytes()));
    }
}

#[test]
fn an_svg_pulls_in_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg");
    std::fs::write(&other, svg(r#"<rect width="4" height="2"/>"#)).unwrap();
    let file = svg(&format!(r#"<image href="{}" width="4" height="2"/>"#, other.display()));
    assert_eq!(Pixels::decode(file.as_bytes()).unwrap().premultiplied(), [0; 32]);
}

#[test]
fn modern_colours_are_drawn_wherever_they_are_written() {
    for color in [
        "var(--unset, #0f0)",
        "var(--a, var(--b, rgb(0, 255, 0)))",
        "var(--brand, red)",
        "var(--local)",
        "rgb(0 255 0 / 100%)",
        "hsl(120deg 100% 50%)",
        "color(display-p3 0.4584 0.9853 0.2983)",
        "oklch(0.86644 0.294827 142.4953)",
        "light-dark(rgb(0, 255, 0), red)",
    ] {
        let rect = r#"rect width="4" height="2""#;
        for shape in [
            format!(r#"<{rect} fill="{color}"/>"#),
            format!(
                r#"<{rect} style="--x: 1; font-family: 'A &amp; B'; /* ; */ fill: {color} !important"/>"#
            ),
            format!(
                r#"<style><![CDATA[ g > .a {{ --x: 1; fill: {color} }} ]]></style><{rect} class="a"/>"#
            ),
            format!(
                r#"<linearGradient id="g"><stop stop-color="{color}"/></linearGradient><{rect} fill="url(#g)"/>"#
            ),
        ] {
            let sheet =
                "<style>:root { --brand: var(--lime); --lime: lime; --local: lime }</style>";
            let (pixels, warnings) =
                drawn(&format!(r#"{sheet}<g style="--local: #0f0">{shape}</g>"#), &[]);
            assert_eq!((pixels.get(5, 5), &*warnings), (Some(GREEN), ""), "{shape}");
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let nested = (0..6).fold(String::new(), |inner, _| embedding(svg(&inner).as_bytes()));
    for (content, named) in [
        (r#"<rect fill="color-mix(in srgb, red, blue)"/>"#, "color-mix"),
        (r#"<rect style="stroke: bleu"/>"#, "bleu"),
        (r#"<rect style="--a: var(--a) var(--a)" fill="var(--a)"/>"#, "var(--a)"),
        (
            r#"<style>a { --c: red } b { --c: blue }</style><rect fill="var(--c)"/>"#,
            "several values",
        ),
        ("<foreignObject><p>Hi</p></foreignObject>", "<foreignObject>"),
        (r#"<image href="photo.png" width="4" height="2"/>"#, "photo.png"),
        (r#"<text font-family="Gill Sans">a</text>"#, "Gill Sans"),
        ("<text>茶</text>", "茶"),
        (&embedding(b"\x89PNG\r\n\x1a\n"), "cut short"),
        (&nested, "an image in the SVG"),
    ] {
        let (_, warnings) = drawn(content, &[]);
        assert!(warnings.contains(named), "{content}: {warnings}");
    }
}

#[test]
fn text_is_drawn_in_the_font_of_its_family() {
    let fonts = [Font::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../testdata/fonts/NotoSansHebrew.ttf"
    ))
    .unwrap()];
    let text = |family: &str, text: &str, fonts: &[Font]| {
        drawn(&format!(r#"<text y="1.6" font-size="2" {family}>{text}</text>"#), fonts)
    };
    let (blank, _) = drawn("", &[]);
    let (latin, warnings) = text("", "Hi", &[]);
    assert!(latin != blank && warnings.is_empty(), "{warnings}");
    assert_ne!(latin, text(r#"font-weight="900""#, "Hi", &[]).0);
    let named = text(r#"font-family="Nope, noto sans hebrew""#, "אב", &fonts);
    assert!(named.0 != blank && named.1.is_empty(), "{}", named.1);
    assert_eq!(named, text("", "אב", &fonts));
    assert_ne!(named.0, text("", "אב", &[]).0);
    for hidden in [
        r#"<text display="none">a</text>"#,
        r#"<text x="99">a</text>"#,
        "<metadata><text>a</text></metadata>",
    ] {
        assert_eq!(drawn(hidden, &[]), (blank.clone(), String::new()));
    }
}

#[test]
fn embedded_images_are_drawn() {
    let art = svg(r#"<rect width="4" height="2" fill="rgb(0 255 0)"/>"#);
    for file in [Pixels::decode(art.as_bytes()).unwrap().to_png().unwrap(), art.into()] {
        let (pixels, warnings) = drawn(&embedding(&file), &[]);
        assert_eq!((pixels.get(20, 10), &*warnings), (Some(GREEN), ""));
    }
}

#[test]
fn a_hairline_is_the_same_along_every_edge() {
    let frame = r#"<rect x="0.03" y="0.03" width="3.94" height="1.94" fill="none" stroke="red" stroke-width="0.06"/>"#;
    let (pixels, _) = drawn(frame, &[]);
    let alphas = [(20, 0), (20, 19), (0, 10), (39, 10)].map(|(x, y)| pixels.get(x, y).unwrap()[3]);
    assert!(
        alphas.iter().all(|alpha| *alpha > 100 && alpha.abs_diff(alphas[0]) <= 3),
        "{alphas:?}"
    );
    assert_eq!([(20, 1), (1, 10)].map(|(x, y)| pixels.get(x, y).unwrap()[3]), [0, 0]);
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(message(b"<svg><g></svg>").contains("in the SVG"));
    assert!(
        message(b"<?xml version='1.0'?>\n<!-- caf\xe9 -->\n<svg/>").contains("line 2 is not UTF-8")
    );
    let deep = "<g>".repeat(100_000) + &"</g>".repeat(100_000);
    assert!(message(svg(&deep).as_bytes()).contains("in the SVG"));
    let sized =
        |side| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} 4"/>"#);
    assert!(matches!(Image::decode(sized("1e9").as_bytes()), Err(Error::Limit { .. })));
    assert_eq!(Image::decode(sized("21000").as_bytes()).unwrap().size(), Some((21000, 4)));
    assert!(matches!(Pixels::decode(sized("21000").as_bytes()), Err(Error::Limit { .. })));
}
