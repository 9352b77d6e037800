use prebake::{Color, DrawList, Font, Surface, TextStyle, Transform};

use crate::{image, renderer, rounds};

/// The layout cache is the slowest to fill: two generations of 15,000 glyphs.
const SETTLING_FRAMES: u64 = 8_000;

#[test]
fn memory_stays_flat_under_churn() {
    let (mut renderer, mut list) = (renderer(), DrawList::new());
    renderer.options_mut().cache_budget = 200_000;
    let style = TextStyle::new(&Font::pending().with_fallback(&Font::builtin()), 12.0);
    let (mut sprite, mut surface) = (image(8, 8), Surface::new(8, 8).unwrap());
    let mut play = |frames: std::ops::Range<u64>| {
        allocation_counter::measure(|| {
            for frame in frames {
                if frame % 7 == 0 {
                    (sprite, surface) =
                        (image(40 + (frame % 30) as u32, 30), Surface::new(30, 20).unwrap());
                }
                let slow = (frame / 5) as f32;
                list.reset(Color::BLACK);
                list.paint(&surface, Color::WHITE, |paint| {
                    _ = paint.circle((9.0, 9.0), 6.0, Color::BLACK)
                });
                list.sprite(surface.image(), (3.0, 3.0)).size(9.0, 7.0);
                list.sprite(&sprite, (9.0, 9.0)).size(12.0, 30.0).angle(slow);
                list.layer(Transform::rotate(slow / 50.0), 0.5, |layer| {
                    layer.text(&(frame + 10_000).to_string(), (4.0, 30.0), &style);
                    layer.circle((20.0, 20.0), 4.0 + slow % 17.0, Color::WHITE);
                });
                assert!(renderer.render(&list).unwrap().cache_bytes <= 200_000);
            }
        })
    };
    let settled = play(0..SETTLING_FRAMES);
    let later = play(SETTLING_FRAMES..SETTLING_FRAMES + rounds(8_000));
    let (first_peak, later_peak) =
        (settled.bytes_max as i64, settled.bytes_current + later.bytes_max as i64);
    assert!(later_peak < first_peak + first_peak / 20, "from {first_peak} bytes to {later_peak}");
}
