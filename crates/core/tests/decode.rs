//! Image files, as encoders and editors write them.

use png::{BitDepth, ColorType};
use prebake_core::inspect::{Content, Recording};
use prebake_core::{DrawList, Error, Image, Pixels, Point, Rect};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const GREY: [u8; 4] = [128, 128, 128, 255];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../testdata/images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_quarters(file: &[u8], expected: [[u8; 4]; 4], bound: u8) {
    let pixels = Pixels::decode(file).unwrap();
    for (index, expected) in (0..).zip(expected) {
        let (x, y) = (pixels.width() * (index % 2 * 2 + 1), pixels.height() * (index / 2 * 2 + 1));
        let actual = pixels.get(x / 4, y / 4).unwrap();
        let close = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= bound);
        assert!(close, "quarter {index} is {actual:?}, not {expected:?}");
    }
}

fn message(file: &[u8]) -> String {
    Image::decode(file).unwrap_err().to_string()
}

/// Packs and interlaces by hand, as the `png` crate writes no interlaced files.
fn png_file(info: png::Info<'static>, value: impl Fn(u32, u32, usize) -> u32) -> Vec<u8> {
    let adam7 = [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ];
    let mut rows = Vec::new();
    for &(left, top, across, down) in if info.interlaced { &adam7[..] } else { &[(0, 0, 1, 1)] } {
        for y in (top..info.height).step_by(down) {
            let mut bits = vec![0; 8];
            for x in (left..info.width).step_by(across) {
                for channel in 0..info.color_type.samples() {
                    let value = value(x, y, channel);
                    bits.extend(
                        (0..info.bit_depth as u32).rev().map(|bit| (value >> bit & 1) as u8),
                    );
                }
            }
            bits.resize(bits.len().next_multiple_of(8), 0);
            rows.extend(
                bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)),
            );
        }
    }
    with_data(info, &rows)
}

fn with_data(info: png::Info<'static>, rows: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer
        .write_chunk(png::chunk::IDAT, &miniz_oxide::deflate::compress_to_vec_zlib(rows, 1))
        .unwrap();
    drop(writer);
    file
}

#[test]
fn every_kind_of_png_decodes_exactly_and_gamma_is_ignored() {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let kinds: [(_, &[u8]); 5] = [
        (Grayscale, &[1, 2, 4, 8, 16]),
        (Indexed, &[1, 2, 4, 8]),
        (GrayscaleAlpha, &[8, 16]),
        (Rgb, &[8, 16]),
        (Rgba, &[8, 16]),
    ];
    for (color_type, depths) in kinds {
        for (&depth, interlaced) in depths.iter().flat_map(|depth| [(depth, false), (depth, true)])
        {
            let most = (1_u32 << depth) - 1;
            let value = |x: u32, y: u32, channel: usize| {
                (x * 7919 + y * 3001 + channel as u32 * 977) & most
            };
            let mut info = png::Info::with_size(11, 9);
            (info.color_type, info.interlaced) = (color_type, interlaced);
            info.bit_depth = BitDepth::from_u8(depth).unwrap();
            info.source_gamma = Some(png::ScaledFloat::new(1.0));
            if color_type == Indexed {
                info.palette = Some((0..=most as u8).flat_map(|i| [i, 200, !i]).collect());
                info.trns = Some(vec![100].into());
            }
            let expected = (0..99).flat_map(|index| {
                let raw = |channel| value(index % 11, index / 11, channel);
                let [a, b, c, d] = [0, 1, 2, 3].map(|i| ((raw(i) * 255 + most / 2) / most) as u8);
                match color_type {
                    Grayscale => [a, a, a, 255],
                    GrayscaleAlpha => [a, a, a, b],
                    Rgb => [a, b, c, 255],
                    Rgba => [a, b, c, d],
                    Indexed => {
                        [raw(0) as u8, 200, !raw(0) as u8, if raw(0) == 0 { 100 } else { 255 }]
                    }
                }
            });
            let expected = Pixels::from_rgba(11, 9, expected.collect()).unwrap();
            let actual = Pixels::decode(&png_file(info, value)).unwrap();
            let kind = format!("{color_type:?}, {depth} bits, interlaced: {interlaced}");
            assert_eq!(actual.premultiplied(), expected.premultiplied(), "{kind}");
        }
    }
}

#[test]
fn a_png_holds_every_premultiplied_value_exactly() {
    let bytes = (0..=255).flat_map(|alpha| (0..=255).flat_map(move |v| [v, 0, v / 2, alpha]));
    let pixels = Pixels::from_premultiplied(256, 256, bytes.collect()).unwrap();
    assert_eq!(Pixels::decode(&pixels.to_png().unwrap()), Ok(pixels));
}

#[test]
fn jpegs_and_webps_decode() {
    for name in ["baseline.jpg", "progressive.jpg", "cmyk.jpg", "lossy.webp"] {
        assert_quarters(&sample(name), [RED, GREEN, BLUE, GREY], 4);
    }
    assert_quarters(&sample("grey.jpg"), [76, 150, 29, 128].map(|v| [v, v, v, 255]), 1);
    let halved = [[128, 0, 0, 128], [0, 128, 0, 128], [0, 0, 128, 128], [64, 64, 64, 128]];
    assert_quarters(&sample("translucent.webp"), halved, 0);
}

#[test]
fn exif_turns_a_jpeg() {
    let orders = ["rgbk", "grkb", "kbgr", "bkrg", "rbgk", "brkg", "kgbr", "gkrb"];
    for (orientation, order) in (1..).zip(orders) {
        let head = b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file =
            [head, &[orientation, 0, 0, 0, 0, 0, 0][..], &sample("baseline.jpg")[2..]].concat();
        let color = |i: usize| [RED, GREEN, BLUE, GREY]["rgbk".find(&order[i..=i]).unwrap()];
        assert_quarters(&file, std::array::from_fn(color), 4);
        let size = if orientation < 5 { (32, 16) } else { (16, 32) };
        assert_eq!(Image::decode(&file).unwrap().size(), Some(size));
    }
}

#[test]
fn a_huge_image_is_refused_from_its_header() {
    let limit = |file: &[u8]| matches!(Image::decode(file), Err(Error::Limit { .. }));
    assert!(limit(&with_data(png::Info::with_size(100_000, 100_000), &[0])));
    let mut jpeg = sample("baseline.jpg");
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xf0);
    assert!(limit(&jpeg));
    assert!(limit(br#"<svg xmlns="http://www.w3.org/2000/svg" width="1e9" height="4"/>"#));
}

#[test]
fn bad_files_name_the_cause() {
    assert!(message(b"").contains("empty"));
    assert!(message(b"GIF89a").contains("not a PNG, JPEG, WebP or SVG"));
    assert!(message(b"<svg><g></svg>").contains("in the SVG"));
    let png = Pixels::decode(&sample("baseline.jpg")).unwrap().to_png().unwrap();
    assert!(message(&png[..png.len() / 2]).contains("cut short"));
    assert!(Image::open("no/such.png").unwrap_err().to_string().starts_with("no/such.png: "));
    for whole in [png, sample("progressive.jpg"), sample("lossy.webp"), sample("translucent.webp")]
    {
        assert!(Image::decode(&whole[..20]).is_err());
        for length in 0..whole.len() {
            _ = Image::decode(&whole[..length]);
            let mut damaged = whole.clone();
            damaged[length] ^= 1 << (length % 8);
            _ = Image::decode(&damaged);
        }
    }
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
fn an_svg_that_cannot_be_drawn_whole_is_refused() {
    assert!(message(svg("<text><tspan>Hi</tspan></text>").as_bytes()).contains("paths"));
    assert!(Image::decode(svg("<text> </text>").as_bytes()).is_ok());
    let embedded = r#"<image width="1" height="1" href="data:image/png;base64,AAAA"/>"#;
    assert!(message(svg(embedded).as_bytes()).contains("embedded image"));
    let deep = "<g>".repeat(100_000) + &"</g>".repeat(100_000);
    assert!(message(svg(&deep).as_bytes()).contains("in the SVG"));
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let pixels = Pixels::from_rgba(1, 1, RED.to_vec()).unwrap();
    pixels.save_png(&path).unwrap();
    assert!(Pixels::from_rgba(0, 0, vec![]).unwrap().save_png(&path).is_err());
    assert!(pixels.save_png(folder.path()).is_err());
    assert_eq!(Pixels::open(&path), Ok(pixels));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
