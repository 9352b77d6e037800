use prebake::{
    Blend, Color, DrawList, Font, Gradient, Image, Paint, Path, Skipped, Stroke, Surface,
    TextStyle, Transform,
};

use crate::{image, render};

const NAN: f32 = f32::NAN;
const RED: Color = Color::hex(0xff0000);

fn skips(count: fn(&Skipped) -> u32, draws: &[&dyn Fn(&mut DrawList)]) {
    let neighbours = |list: &mut DrawList, between: &dyn Fn(&mut DrawList)| {
        list.rect([2.0, 2.0, 30.0, 30.0], Color::WHITE);
        between(list);
        list.circle((40.0, 30.0), 9.0, Color::BLACK);
    };
    let (_, expected) = render(|list| neighbours(list, &|_| {}));
    for (index, draw) in draws.iter().enumerate() {
        let (stats, picture) = render(|list| neighbours(list, draw));
        assert_eq!((count(&stats.skipped), stats.skipped.total()), (1, 1), "draw {index}: {stats}");
        assert!(picture == expected, "draw {index} changed the picture");
    }
}

#[test]
fn numbers_that_are_not_finite() {
    let (image, style) = (image(8, 8), TextStyle::new(&Font::builtin(), f32::INFINITY));
    skips(
        |skipped| skipped.not_finite,
        &[
            &|list| _ = list.circle((NAN, 5.0), 5.0, RED),
            &|list| _ = list.circle((5.0, 5.0), 5.0, RED).alpha(NAN),
            &|list| _ = list.circle((5.0, 5.0), NAN, RED).blend(Blend::DestinationIn),
            &|list| _ = list.rect([0.0, 0.0, f32::INFINITY, 5.0], RED),
            &|list| _ = list.rect([0.0, 0.0, 5.0, 5.0], Paint::NONE).stroke(RED, NAN),
            &|list| _ = list.sprite(&image, (5.0, 5.0)).angle(NAN),
            &|list| _ = list.path(Path::new().polygon([(0.0, 0.0), (9.0, NAN), (9.0, 9.0)]), RED),
            &|list| _ = list.text("a", (5.0, 20.0), &style),
            &|list| {
                _ = list.group(Transform::translate(NAN, 0.0), |group| {
                    _ = group.sprite(&image, (0.0, 0.0))
                })
            },
        ],
    );
}

#[test]
fn sizes_of_nothing() {
    let (image, empty) = (image(8, 8), image(0, 0));
    skips(
        |skipped| skipped.degenerate,
        &[
            &|list| _ = list.circle((5.0, 5.0), -5.0, RED),
            &|list| _ = list.rect([9.0, 9.0, -5.0, 5.0], RED),
            &|list| _ = list.rect([0.0, 0.0, 5.0, 5.0], Paint::NONE).stroke(RED, 0.0),
            &|list| _ = list.rect([0.0, 0.0, 5.0, 5.0], &Gradient::linear((0.0, 0.0), (5.0, 0.0))),
            &|list| _ = list.sprite(&image, (5.0, 5.0)).size(0.0, 8.0),
            &|list| _ = list.sprite(&image, (5.0, 5.0)).source([8.0, 0.0, 4.0, 4.0]),
            &|list| _ = list.sprite(&image, (5.0, 5.0)).transform(Transform::scale(1.0, 0.0)),
            &|list| _ = list.sprite(&empty, (5.0, 5.0)),
        ],
    );
}

#[test]
fn assets_that_are_not_there() {
    skips(
        |skipped| skipped.pending,
        &[&|list| _ = list.sprite(&Image::pending(), (5.0, 5.0)), &|list| {
            _ = list.text("a", (5.0, 20.0), &TextStyle::new(&Font::pending(), 14.0))
        }],
    );
    let surface = Surface::new(8, 8).unwrap();
    skips(
        |skipped| skipped.unavailable,
        &[&|list| _ = list.sprite(surface.image(), (5.0, 5.0)), &|list| {
            list.paint(&surface, RED, |paint| _ = paint.sprite(surface.image(), (1.0, 1.0)))
        }],
    );
}

#[test]
fn an_invisible_mask_erases_everything_unless_it_is_bad() {
    const MASK: Blend = Blend::DestinationIn;
    const CLEAR: Color = Color::TRANSPARENT;
    skips(
        Skipped::total,
        &[
            &|list| _ = list.sprite(&Image::pending(), (5.0, 5.0)).alpha(0.0).blend(MASK),
            &|list| _ = list.circle((5.0, 5.0), NAN, RED).alpha(0.0).blend(MASK),
            &|list| _ = list.circle((5.0, 5.0), -5.0, CLEAR).blend(MASK),
            &|list| _ = list.circle((5.0, 5.0), 5.0, Paint::NONE).stroke(CLEAR, NAN).blend(MASK),
        ],
    );
    let (_, nothing) = render(|list| list.reset(CLEAR));
    for (color, alpha) in [(RED, 0.0), (CLEAR, 1.0), (CLEAR, 0.0)] {
        let (_, picture) = render(|list| {
            list.reset(Color::WHITE);
            list.circle((20.0, 20.0), 15.0, color).alpha(alpha).blend(MASK);
        });
        assert!(picture == nothing, "{color:?} at {alpha} left something");
    }
}

#[test]
fn what_is_too_large_to_place() {
    let image = image(8, 8);
    skips(
        |skipped| skipped.too_large,
        &[&|list| _ = list.sprite(&image, (0.0, 0.0)).size(1e9, 1e9), &|list| {
            _ = list.circle((0.0, 0.0), 1e30, RED)
        }],
    );
}

#[test]
fn huge_shapes_are_drawn_and_touch_only_the_target() {
    let (stats, picture) = render(|list| _ = list.circle((32.0, 24.0), 1e9, RED));
    assert_eq!((stats.pixels, picture.get(63, 47)), (2 * 64 * 48, Some([255, 0, 0, 255])));

    let dashed = Stroke::new(2.0).dashes(&[4.0, 4.0], 0.0);
    let (_, picture) = render(|list| {
        list.path(Path::new().move_to((-1e9, 10.0)).line_to((1e9, 10.0)), Paint::NONE)
            .stroke(RED, dashed);
    });
    let alphas: Vec<_> = (0..12).map(|x| picture.get(x, 10).unwrap()[3]).collect();
    assert_eq!(alphas, [255, 255, 255, 255, 0, 0, 0, 0, 255, 255, 255, 255]);
}
