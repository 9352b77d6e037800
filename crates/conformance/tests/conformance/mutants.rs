//! The bounds can fail: even the loosest refuses the picture that each classic bug would draw.

use prebake_conformance::{Bound, Margin, Script, reference};
use prebake_core::compare::sharpness;
use prebake_core::{Color, DrawList, Pixels, Transform};

fn sheet(draw: impl Fn(&mut DrawList)) -> reference::Sheet {
    let script = Script::new((32, 24), 1, Color::TRANSPARENT, |_, frame| draw(&mut frame.list));
    reference::play(&script).unwrap().remove(0)
}

fn badge(list: &mut DrawList, alpha: f32) {
    for x in [4.0, 6.0, 8.0] {
        list.rect([x, 4.0, 1.0, 16.0], Color::WHITE);
    }
    list.rect([12.0, 4.0, 12.0, 16.0], Color::hex(0xc08040)).alpha(alpha);
}

fn right(list: &mut DrawList) {
    badge(list, 0.5);
    list.circle((36.0, 12.0), 9.0, Color::WHITE);
}

fn with_each_pixel(change: impl Fn([u8; 4]) -> [u8; 4]) -> Pixels {
    let bytes = sheet(right)
        .pixels()
        .premultiplied()
        .as_chunks()
        .0
        .iter()
        .flat_map(|&pixel| change(pixel))
        .collect();
    Pixels::from_premultiplied(32, 24, bytes).unwrap()
}

fn refusals(mutant: &Pixels) -> usize {
    let sheet = sheet(right);
    let holds = |bound: &Bound| {
        bound.hold([&sheet.pixels(), mutant], &sheet, false, &mut Margin::default())
    };
    let bounds = [Bound::Exact, Bound::Rounding, Bound::Coverage, Bound::Neighbourhood];
    bounds.iter().filter(|bound| holds(bound).is_err()).count()
}

#[test]
fn one_level_is_refused_only_where_bytes_must_match() {
    assert_eq!(refusals(&sheet(right).pixels()), 0);
    assert_eq!(refusals(&with_each_pixel(|pixel| pixel.map(|level| level.saturating_sub(1)))), 1);
}

#[test]
fn a_bake_copied_half_a_pixel_off() {
    let mutant = sheet(|list| _ = list.group(Transform::translate(0.5, 0.0), right)).pixels();
    assert_eq!(refusals(&mutant), 4);
    assert!(sharpness(&sheet(right).pixels(), &mutant) < prebake_conformance::scenes::SHARPNESS);
}

#[test]
fn a_bake_cropped_by_one_pixel() {
    let mutant = sheet(|list| _ = list.clip_rect([0.0, 0.0, 32.0, 19.0], right));
    assert_eq!(refusals(&mutant.pixels()), 4);
}

#[test]
fn a_bake_reused_at_another_alpha() {
    let mutant = sheet(|list| {
        badge(list, 0.55);
        list.circle((36.0, 12.0), 9.0, Color::WHITE);
    });
    assert_eq!(refusals(&mutant.pixels()), 4);
}

#[test]
fn colours_that_were_not_premultiplied() {
    let straight = Pixels::from_premultiplied(32, 24, sheet(right).pixels().to_rgba()).unwrap();
    assert_eq!(refusals(&straight), 4);
}

#[test]
fn an_srgb_target() {
    let encode = |level: u8| ((f32::from(level) / 255.0).powf(1.0 / 2.2) * 255.0) as u8;
    let mutant = with_each_pixel(|[r, g, b, a]| [encode(r), encode(g), encode(b), a]);
    assert_eq!(refusals(&mutant), 4);
}

#[test]
fn a_shape_culled_by_its_centre() {
    assert_eq!(refusals(&sheet(|list| badge(list, 0.5)).pixels()), 4);
}

#[test]
fn a_draw_just_off_the_target_counts_only_where_snapping_could_bring_it() {
    let sheet = sheet(|list| _ = list.rect([-5.0, 4.0, 5.0, 8.0], Color::WHITE).alpha(0.5));
    let draws = |x, reach| sheet.history(x, 8, reach).translucent;
    assert_eq!([draws(0, 0), draws(1, 2), draws(2, 2)], [0.0, 1.0, 0.0]);
}

#[test]
fn the_reference_refuses_an_svg_by_name() {
    let json = r#"{ "version": 1, "width": 8, "height": 8,
        "images": { "art": "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSI0IiBoZWlnaHQ9IjQiLz4=" },
        "frames": [[{ "op": "sprite", "image": "art", "x": 0, "y": 0 }]] }"#;
    let refusal = reference::play(&Script::from_json(json).unwrap()).err().unwrap();
    assert!(refusal.to_string().contains("SVG"), "{refusal}");
}
