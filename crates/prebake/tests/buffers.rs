//! Drawing into pixels that the user owns.

use prebake::{Background, Buffer, Color, DrawList, Region, Renderer, SkiaBackend};

/// Tall enough for several bands.
const SIZE: (u32, u32) = (700, 500);
const STRIDE: usize = 713;
const PADDING: u32 = 0x1234_5678;

fn frame(number: u32) -> DrawList {
    let mut list = DrawList::new();
    list.reset(if number == 4 { Background::Keep } else { Color::new(0.1, 0.3, 0.6, 0.8).into() });
    list.rect([20.0, 100.0, 600.0, 300.0], Color::hex(0xff8000)).alpha(0.5);
    list.circle((60.0 + number.min(6) as f32 * 70.0, 250.0), 30.0, Color::hex(0x10c040)).alpha(0.7);
    list
}

fn renderer((width, height): (u32, u32)) -> Renderer<SkiaBackend> {
    Renderer::new(SkiaBackend::new(width, height).unwrap())
}

#[test]
fn a_buffer_gets_the_same_pixels_and_is_told_of_each_that_changed() {
    for is_bgra in [false, true] {
        let (mut own, mut lent) = (renderer(SIZE), renderer((0, 0)));
        let mut pixels = vec![PADDING; STRIDE * (SIZE.1 as usize - 1) + SIZE.0 as usize];
        let mut areas = Vec::new();
        for number in 0..9 {
            let (list, before) = (frame(number), pixels.clone());
            own.render(&list).unwrap();
            let buffer =
                Buffer::new(&mut pixels, SIZE.0, SIZE.1).stride(STRIDE).holds_last_frame(true);
            let changed = lent
                .render_into(&list, if is_bgra { buffer.bgra() } else { buffer })
                .unwrap()
                .changed;
            let expected = own.backend().pixels().unwrap();
            for (index, (&pixel, &old)) in pixels.iter().zip(&before).enumerate() {
                let (x, y) = ((index % STRIDE) as u32, (index / STRIDE) as u32);
                let ordered =
                    |[r, g, b, a]: [u8; 4]| if is_bgra { [b, g, r, a] } else { [r, g, b, a] };
                assert_eq!(
                    pixel,
                    expected.get(x, y).map(ordered).map_or(PADDING, u32::from_le_bytes)
                );
                let holds = |it: &Region| {
                    (it.x..it.x + it.width).contains(&x) && (it.y..it.y + it.height).contains(&y)
                };
                assert!(
                    pixel == old || changed.iter().any(holds),
                    "frame {number} changed ({x}, {y})"
                );
            }
            areas.push(changed.iter().map(|it| it.width * it.height).sum::<u32>());
        }
        assert!(
            areas[0] == SIZE.0 * SIZE.1 && areas[2] < areas[0] / 8 && areas[8] == 0,
            "{areas:?}"
        );
    }
}

#[test]
fn all_is_drawn_unless_the_last_frame_is_there() {
    let (mut renderer, list) = (renderer(SIZE), frame(0));
    let mut pixels = vec![0; (SIZE.0 * SIZE.1) as usize];
    let mut is_whole = |renderer: &mut Renderer<SkiaBackend>,
                        adjust: fn(Buffer<'_>) -> Buffer<'_>| {
        !renderer
            .render_into(&list, adjust(Buffer::new(&mut pixels, SIZE.0, SIZE.1)))
            .unwrap()
            .changed
            .is_empty()
    };
    renderer.render(&list).unwrap();
    assert!(
        is_whole(&mut renderer, |it| it.holds_last_frame(true)),
        "the last frame was on the target"
    );
    assert!(!is_whole(&mut renderer, |it| it.holds_last_frame(true)));
    assert!(is_whole(&mut renderer, |it| it));
    assert!(is_whole(&mut renderer, |it| it.holds_last_frame(true).bgra()));
    assert_eq!(renderer.render(&list).unwrap().unchanged, 0);
}

#[test]
fn a_buffer_that_does_not_fit_is_refused() {
    let (mut renderer, list, mut pixels) = (renderer((0, 0)), frame(0), [0; 100]);
    let mut refusal =
        |buffer: Buffer<'_>| renderer.render_into(&list, buffer).unwrap_err().to_string();
    assert!(refusal(Buffer::new(&mut pixels, 10, 11)).contains("takes 110 pixels, not 100"));
    assert!(refusal(Buffer::new(&mut pixels, 10, 2).stride(9)).contains("less than its width"));
    assert!(refusal(Buffer::new(&mut pixels, 10, 2).stride(usize::MAX)).contains("stride"));
    assert!(Buffer::from_bytes(&mut [0; 7], 1, 1).is_err());
    assert!(renderer.render_into(&list, Buffer::new(&mut [], 0, 9)).unwrap().changed.is_empty());
}
