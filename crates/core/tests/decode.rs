//! Image files, as encoders and editors write them.

use png::{BitDepth, ColorType};
use prebake_core::{Error, Image, Pixels};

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
}

#[test]
fn bad_files_name_the_cause() {
    assert!(message(b"").contains("empty"));
    assert!(message(b"II*\0").contains("not a PNG, JPEG, WebP, GIF, BMP or SVG"));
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

#[test]
fn a_gif_and_a_bmp_decode() {
    use image::ImageFormat;
    let quarters = [RED, GREEN, BLUE, [0; 4]];
    let picture =
        image::RgbaImage::from_fn(8, 8, |x, y| quarters[(y / 4 * 2 + x / 4) as usize].into());
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        let file = file.into_inner();
        assert_quarters(&file, quarters, 0);
        assert!(Image::decode(&file[..file.len() / 2]).is_err());
    }
}

#[test]
fn a_jpeg_that_is_cut_short_opens_with_a_warning() {
    let noise = image::RgbImage::from_fn(64, 64, |x, y| {
        [(x * y * 37) as u8, (x * 91) as u8, y as u8].into()
    });
    let mut file = std::io::Cursor::new(Vec::new());
    noise.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    let file = file.into_inner();
    let warnings = |file: &[u8]| Image::decode(file).unwrap().warnings();
    assert!(warnings(&file[..file.len() / 2])[0].contains("cut short"));
    assert!(
        warnings(&file).is_empty()
            && warnings(&[&file[..], b"a camera's own data"].concat()).is_empty()
    );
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
