//! Lists of hostile numbers, through to pixels.

use fastrand::Rng;
use prebake::{
    Background, Blend, Cap, Color, CostProfile, DrawList, Font, Gradient, Image, Join, Paint,
    Paragraph, Path, Pattern, Sampling, Snap, Strategy, Stroke, Surface, TextStyle, Transform,
};

use crate::{image, renderer, rounds};

struct Fuzzer {
    random: Rng,
    images: Vec<Image>,
    surface: Surface,
}

impl Fuzzer {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn number(&mut self) -> f32 {
        match self.random.u8(..24) {
            0 => {
                self.pick(&[f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-45])
            }
            1 | 2 => 10f32.powf(self.random.f32() * 24.0 - 12.0) * self.pick(&[1.0, -1.0]),
            3 => self.pick(&[0.0, -0.0, 0.5, 1.0, -1.0, 16384.0, 32768.0]),
            4..10 => f32::from(self.random.u8(..64)),
            _ => self.random.f32() * 80.0 - 8.0,
        }
    }

    fn numbers<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.number())
    }

    fn transform(&mut self) -> Transform {
        match self.random.u8(..6) {
            0 => Transform(self.numbers().map(|number| number / 30.0)),
            1 => Transform::rotate(self.number()),
            2 => Transform::scale(self.number() / 30.0, self.number() / 30.0),
            _ => Transform::IDENTITY,
        }
    }

    fn color(&mut self) -> Color {
        let [r, g, b, a] = self.numbers().map(|number| number / 60.0);
        Color::new(r, g, b, a)
    }

    fn path(&mut self) -> Path {
        let mut path = Path::new();
        for _ in 0..self.random.u8(..6) {
            match self.random.u8(..7) {
                0 => path.move_to(self.numbers()),
                1 => path.quad_to(self.numbers(), self.numbers()),
                2 => path.cubic_to(self.numbers(), self.numbers(), self.numbers()),
                3 => path.arc(self.numbers(), self.number(), self.number(), self.number()),
                4 => path.close(),
                _ => path.line_to(self.numbers()),
            };
        }
        path
    }

    fn paragraph(&mut self) -> Paragraph {
        let style = TextStyle::new(&Font::builtin(), self.number()).max_width(self.number());
        let style = style.max_lines(self.random.u32(..4)).line_height(self.number() / 30.0);
        let mut paragraph = Paragraph::new(&style.letter_spacing(self.number() / 30.0));
        for _ in 0..self.random.u8(..5) {
            let text = self.pick(&[
                "",
                " ",
                "e",
                "\u{301}",
                "fit\u{ad}ting ",
                "\r",
                "\n",
                "\u{5d0}1 \u{5d1}",
                "👩‍🚀",
                "\u{85}\t",
            ]);
            paragraph
                .push(text)
                .size(self.number())
                .weight(self.number() * 20.0)
                .color(self.color());
        }
        if let Some(index) = paragraph.index_at(self.numbers()) {
            assert!(paragraph.text().is_char_boundary(index) && paragraph.caret(index).is_some());
        }
        paragraph
    }

    fn commands(&mut self, list: &mut DrawList, depth: u32) {
        for _ in 0..self.random.u8(..5) {
            self.command(list, depth);
        }
    }

    fn scope(&mut self, list: &mut DrawList, kind: u8, blend: Blend, depth: u32) {
        match kind {
            7 => _ = list.group(self.transform(), |list| self.commands(list, depth + 1)),
            8 => {
                let layer = list
                    .layer(self.transform(), self.number(), |list| self.commands(list, depth + 1));
                // A wide blur of something vast takes seconds.
                let [blur, shadow] =
                    self.numbers().map(|it| if it.is_finite() { it % 80.0 / 8.0 } else { it });
                match self.random.u8(..4) {
                    0 => layer.blur(blur),
                    1 => layer.shadow(self.color(), shadow, self.numbers()),
                    _ => layer,
                }
                .blend(blend);
            }
            9 => _ = list.clip_rect(self.numbers(), |list| self.commands(list, depth + 1)),
            10 => _ = list.clip_path(&self.path(), |list| self.commands(list, depth + 1)),
            11 => list.paint(&self.surface.clone(), Background::Keep, |list| {
                self.commands(list, depth + 1)
            }),
            _ => list.sorted(|order| {
                (0..2).for_each(|_| order.at(self.number(), |list| self.commands(list, depth + 1)))
            }),
        }
    }

    fn command(&mut self, list: &mut DrawList, depth: u32) {
        use Blend::*;
        let blend = self.pick(&[
            SourceOver,
            SourceOver,
            SourceOver,
            Lighter,
            Multiply,
            SourceAtop,
            DestinationIn,
            DestinationOut,
        ]);
        let (image, sampling) =
            (self.pick(&self.images.clone()), self.pick(&[Sampling::Linear, Sampling::Nearest]));
        let gradient = match self.random.bool() {
            true => Gradient::linear(self.numbers(), self.numbers()),
            false => Gradient::radial(self.numbers(), self.number(), self.number()),
        };
        let gradient = gradient
            .stop(self.number() / 60.0, self.color())
            .stop(self.number() / 60.0, self.color());
        let (pattern, color) =
            (Pattern::new(&image).transform(self.transform()).sampling(sampling), self.color());
        let paint = self.pick::<Paint<'_>>(&[
            color.into(),
            color.into(),
            (&gradient).into(),
            (&pattern).into(),
        ]);
        let kind = self.random.u8(..if depth < 3 { 13 } else { 7 });
        let shape = match kind {
            0 => list.rect(self.numbers(), paint),
            1 => list.rounded_rect(self.numbers(), self.number(), paint),
            2 => list.circle(self.numbers(), self.number(), paint),
            3 => list.ellipse(self.numbers(), self.number(), self.number(), paint),
            4 => list.path(&self.path(), paint),
            5 if self.random.bool() => list.paragraph(&self.paragraph(), self.numbers()),
            5 => list.text(
                "Af\n\u{5d0}",
                self.numbers(),
                &TextStyle::new(&Font::builtin(), self.number()),
            ),
            6 => {
                let sprite = list
                    .sprite(&image, self.numbers())
                    .sampling(sampling)
                    .transform(self.transform());
                let sprite = if self.random.bool() {
                    sprite.size(self.number(), self.number())
                } else {
                    sprite
                };
                let sprite = if self.random.bool() {
                    sprite.source(self.numbers().map(|n| n / 4.0))
                } else {
                    sprite
                };
                sprite.blend(blend).brightness(self.number() / 30.0);
                return;
            }
            _ => return self.scope(list, kind, blend, depth),
        };
        let shape = shape.blend(blend).transform(self.transform()).tag("shape");
        let dashes = self.numbers::<3>().map(|number| number / 8.0);
        let pen = Stroke::new(self.number() / 8.0).miter_limit(self.number());
        let pen = pen
            .cap(self.pick(&[Cap::Butt, Cap::Round, Cap::Square]))
            .join(self.pick(&[Join::Miter, Join::Round]));
        match self.random.u8(..3) {
            0 => _ = shape.stroke(paint, pen),
            1 => _ = shape.stroke(paint, pen.dashes(&dashes, self.number())),
            _ => {}
        }
    }
}

fn first_seed() -> u64 {
    std::env::var("PREBAKE_SEED").map_or(0, |seed| seed.parse().expect("PREBAKE_SEED is a number"))
}

#[test]
fn hostile_numbers_leave_valid_pixels() {
    let mut drawn = 0;
    for seed in first_seed()..first_seed() + rounds(1500) {
        let surface = Surface::new(19, 13).unwrap();
        let images =
            vec![image(1, 1), image(17, 9), image(0, 4), Image::pending(), surface.image().clone()];
        let mut fuzzer = Fuzzer { random: Rng::with_seed(seed), images, surface };
        let (mut renderer, mut list) = (renderer(), DrawList::new());
        let options = renderer.options_mut();
        options.strategy = fuzzer.pick(&[Strategy::Auto, Strategy::Direct, Strategy::Bake]);
        options.snap = fuzzer.pick(&[Snap::Pixel, Snap::Quarter, Snap::Off, Snap::Rigid]);
        options.profile = Some(fuzzer.pick(CostProfile::NAMED).1);
        options.cache_budget = fuzzer.pick(&[0, 5_000, 64_000_000]);
        println!("seed {seed}");
        fuzzer.commands(&mut list, 0);
        for _ in 0..3 {
            let stats = renderer.render(&list).unwrap();
            drawn += stats.direct + stats.copied;
            fuzzer.command(&mut list, 0);
        }
        list.pick(fuzzer.numbers(), renderer.options()).unwrap();
        let pixels = renderer.backend().bytes().as_chunks().0;
        assert!(
            pixels.iter().all(|&[r, g, b, a]| r.max(g).max(b) <= a),
            "a colour is above its alpha"
        );
    }
    assert!(u64::from(drawn) > rounds(1500), "only {drawn} draws were valid");
}
