use prebake::{Color, CostProfile, DrawKind, DrawList, Reason, Renderer, SkiaBackend};

use crate::{image, plate, renderer};

#[test]
fn each_kind_and_tag_has_its_reason_cost_and_bytes() {
    let (image, mut renderer, mut list) =
        (image(64), renderer(CostProfile::PIXEL_BOUND), DrawList::new());
    for frame in 0..20 {
        list.reset(Color::BLACK);
        plate(&mut list, 10.0, "950");
        plate(&mut list, 200.0, "950");
        list.sprite(&image, (10.0, 200.0)).angle(frame as f32 / 10.0 + 0.1).tag("spinner");
        list.sprite(&image, (200.0, 200.0));
        renderer.render(&list).unwrap();
    }
    let explanation = renderer.explain(&list);
    let rows: Vec<_> = explanation
        .rows
        .iter()
        .map(|row| (row.tag.as_deref(), row.kind, row.reason, row.count, row.bytes))
        .collect();
    assert_eq!(
        rows,
        [
            (Some("spinner"), DrawKind::RotatedSprite, Reason::Unseen, 1, 0),
            (Some("plate"), DrawKind::Group, Reason::Cached, 2, 120 * 30 * 4),
            (None, DrawKind::AlignedSprite, Reason::Cheap, 1, 0),
        ]
    );
    assert!(explanation.rows[1].cost_us * 3.0 < explanation.rows[1].direct_us);
    assert!(explanation.to_string().contains("direct: not seen before"));
}

#[test]
fn the_overlay_turns_from_red_to_green_as_content_is_baked() {
    let mut renderer = Renderer::new(SkiaBackend::new(64, 64).unwrap());
    *renderer.options_mut() = renderer.options().overlay(true).profile(CostProfile::PIXEL_BOUND);
    let mut list = DrawList::new();
    list.circle((32.0, 32.0), 20.0, Color::BLACK);
    let washes = [(); 20].map(|()| {
        renderer.render(&list).unwrap();
        renderer.backend().pixels().unwrap().get(32, 32).unwrap()
    });
    assert!(washes[0][0] > washes[0][1] + 50 && washes[19][1] > washes[19][0] + 50, "{washes:?}");
}
