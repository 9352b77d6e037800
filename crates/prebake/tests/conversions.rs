//! Values of other crates go into a list as they are, and come back the same.

use prebake::{Color, FillRule, Image, Path, Pixels, Point, Rect, Transform, tiny_skia};

const SHEARED: Transform = Transform([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);

fn leaf() -> Path {
    Path::from_svg("M0 0 L8 0 Q12 4 8 8 C6 10 2 10 0 8 Z").unwrap()
}

#[test]
fn kurbo() {
    let moved = kurbo::Affine::from(SHEARED) * kurbo::Point::from(Point::new(7.0, 8.0));
    assert_eq!(Point::from(moved), SHEARED.apply((7.0, 8.0)));
    assert_eq!(Transform::from(kurbo::Affine::from(SHEARED)), SHEARED);
    assert_eq!(Rect::from(kurbo::Rect::new(4.0, 6.0, 1.0, 2.0)), Rect::new(1.0, 2.0, 3.0, 4.0));
    assert_eq!(Path::from(&kurbo::BezPath::from(&leaf())).segments(), leaf().segments());
    assert!(leaf().contains(kurbo::Point::new(9.0, 4.0), FillRule::NonZero));
}

#[test]
fn glam() {
    let moved = glam::Affine2::from(SHEARED).transform_point2(Point::new(7.0, 8.0).into());
    assert_eq!(Point::from(moved), SHEARED.apply(glam::vec2(7.0, 8.0)));
    assert_eq!(Transform::from(glam::Affine2::from(SHEARED)), SHEARED);
}

#[test]
fn tiny_skia() {
    let mut moved = tiny_skia::Point::from(Point::new(7.0, 8.0));
    tiny_skia::Transform::from(SHEARED).map_point(&mut moved);
    assert_eq!(Point::from(moved), SHEARED.apply((7.0, 8.0)));
    assert_eq!(Transform::from(tiny_skia::Transform::from(SHEARED)), SHEARED);
    assert_eq!(
        Path::from(&tiny_skia::Path::try_from(&leaf()).unwrap()).segments(),
        leaf().segments()
    );
    assert!(tiny_skia::Path::try_from(&Path::new()).is_err());

    let mut pixmap = tiny_skia::Pixmap::new(2, 1).unwrap();
    pixmap.fill(Color::new(1.0, 0.0, 0.0, 0.4).into());
    let pixels = Pixels::try_from(pixmap.clone()).unwrap();
    assert_eq!(pixels.get(1, 0), Some([102, 0, 0, 102]));
    assert_eq!(tiny_skia::Pixmap::try_from(&pixels).unwrap(), pixmap);
}

#[test]
fn image() {
    let straight = image::RgbaImage::from_pixel(2, 1, image::Rgba([255, 0, 0, 102]));
    let pixels = Pixels::try_from(straight.clone()).unwrap();
    assert_eq!(pixels.get(1, 0), Some([102, 0, 0, 102]));
    assert_eq!(image::RgbaImage::from(&pixels), straight);
    assert_eq!(Image::try_from(image::DynamicImage::new_luma8(3, 2)).unwrap().size(), Some((3, 2)));
    assert!(Image::try_from(image::RgbaImage::new(20_000, 1)).is_err());
}
