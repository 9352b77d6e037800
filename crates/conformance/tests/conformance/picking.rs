//! Picking against the pixels that are drawn.

use prebake_core::{
    Blend, Color, DrawList, FillRule, Font, Image, Options, Paint, Path, Picture, Renderer,
    Sampling, Snap, Stroke, TextStyle, Transform,
};
use prebake_skia::SkiaBackend;

use crate::case_numbers;

const SIDE: u32 = 48;

/// Records the same random things each time, with all but one of them left out if that is asked for.
struct Things {
    random: fastrand::Rng,
    only: Option<usize>,
    count: usize,
}

impl Things {
    fn record(seed: u32, only: Option<usize>) -> (DrawList, usize) {
        let (mut things, mut list) = (
            Self { random: fastrand::Rng::with_seed(seed.into()), only, count: 0 },
            DrawList::new(),
        );
        things.some(&mut list, 0, 30.0);
        (list, things.count)
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    fn some(&mut self, list: &mut DrawList, depth: u32, room: f32) {
        for _ in 0..self.random.u32(1..5) {
            let turn =
                Transform::rotate(if self.random.bool() { self.between(0.0, 6.3) } else { 0.0 });
            let scale = Transform::scale(self.between(0.7, 1.6), self.between(0.7, 1.6));
            let place = Transform::translate(self.between(0.0, room), self.between(0.0, room))
                * turn
                * scale;
            let mut ring = Path::new();
            ring.ellipse((4.0, 4.0), 16.0, 12.0).ellipse((4.0, 4.0), 5.0, 5.0);
            match self.random.u32(0..if depth < 2 { 11 } else { 6 }) {
                0..5 => self.one(list, place),
                5 => {
                    let blend = if self.random.bool() {
                        Blend::DestinationOut
                    } else {
                        Blend::DestinationIn
                    };
                    list.circle(
                        (3.0, 3.0),
                        if blend == Blend::DestinationIn { 25.0 } else { 6.0 },
                        Color::BLACK,
                    )
                    .transform(place)
                    .blend(blend);
                }
                6 => {
                    _ = list
                        .group(place, |list| self.some(list, depth + 1, 8.0))
                        .snap(Snap::Quarter)
                }
                7 => _ = list.layer(place, 1.0, |list| self.some(list, depth + 1, 8.0)),
                8 => {
                    _ = list
                        .clip_rect([2.3, 1.0, 25.0, 18.6], |list| self.some(list, depth + 1, room))
                }
                9 => {
                    list.push_group(place);
                    list.clip_path(&ring, |list| self.some(list, depth + 1, 8.0))
                        .fill_rule(FillRule::EvenOdd);
                    list.pop();
                }
                _ => {
                    _ = list.picture(
                        &Picture::record(|list| self.some(list, depth + 1, 8.0)).unwrap(),
                        place,
                    )
                }
            }
        }
    }

    fn one(&mut self, list: &mut DrawList, place: Transform) {
        let (kind, size, tag) =
            (self.random.u32(0..6), self.between(4.0, 16.0), self.count.to_string());
        // It stays in the list, since how a group snaps depends on how many draws it has.
        let alpha = f32::from(self.only.is_none_or(|only| only == self.count));
        self.count += 1;
        let shape = match kind {
            0 => list.rounded_rect([-2.0, -3.0, size, 11.0], (size - 10.0).max(0.0), Color::WHITE),
            1 => list.circle((1.0, 0.0), size / 2.0, Color::WHITE),
            2 => list.rect([0.0, 0.0, size, size], Paint::NONE).stroke(Color::WHITE, 3.0),
            3 => {
                let wave = Path::from_svg("M-8 0 Q4 24 16 -4").unwrap();
                list.path(&wave, Paint::NONE)
                    .stroke(Color::WHITE, Stroke::new(4.0).dashes(&[9.0, 5.0], 0.0))
            }
            4 => list.text(
                "Oh",
                (0.0, 9.0),
                &TextStyle::new(&Font::builtin(), size * 2.0).weight(900.0),
            ),
            _ => {
                let corner =
                    Image::from_rgba(2, 2, [[255; 4], [0; 4], [255; 4], [255; 4]].concat())
                        .unwrap();
                let sprite =
                    list.sprite(&corner, (0.0, 0.0)).size(size, 14.0).sampling(Sampling::Nearest);
                sprite.transform(place).alpha(alpha).tag(&tag);
                return;
            }
        };
        shape.transform(place).alpha(alpha).tag(&tag);
    }
}

#[test]
fn picking_agrees_with_the_pixels() {
    let (mut hits, mut misses) = (0, 0);
    for seed in case_numbers(150) {
        let snap = [Snap::Pixel, Snap::Off, Snap::Rigid][seed as usize % 3];
        let options = Options::new().snap(snap).pixel_ratio([1.0, 2.0][seed as usize % 2]);
        let (list, count) = Things::record(seed, None);
        let mut renderer = Renderer::with_options(SkiaBackend::new(SIDE, SIDE).unwrap(), options);
        let alone = |thing: usize| {
            renderer.render(&Things::record(seed, Some(thing)).0).unwrap();
            renderer.backend().pixels().unwrap()
        };
        let pictures: Vec<_> = (0..count).map(alone).collect();

        for (x, y) in
            (1..SIDE - 4).step_by(3).flat_map(|y| (1..SIDE - 4).step_by(3).map(move |x| (x, y)))
        {
            // A point, and then a square of 3 by 3 pixels.
            for side in [1, 3] {
                let rect = [x as f32 + 0.25, y as f32 + 0.25, side as f32 - 0.5, side as f32 - 0.5];
                let [left, top, width, height] = rect.map(|value| value / options.pixel_ratio);
                let found = match side {
                    1 => list.pick((left, top), &options),
                    _ => list.pick_rect([left, top, width, height], &options),
                };
                let found: Vec<usize> =
                    found.unwrap().iter().map(|tag| tag.parse().unwrap()).collect();
                assert!(
                    found.is_sorted_by(|a, b| a > b),
                    "case {seed}: {found:?} is not topmost first"
                );
                for (thing, picture) in pictures.iter().enumerate() {
                    let most = |border: u32| {
                        let around = |at: u32| at - border..at + side + border;
                        let pixels = around(y).flat_map(|y| around(x).map(move |x| (x, y)));
                        pixels.map(|(x, y)| picture.get(x, y).unwrap()[3]).max().unwrap()
                    };
                    let is_found = found.contains(&thing);
                    assert!(most(0) < 255 || is_found, "case {seed}: {thing} is drawn in {rect:?}");
                    assert!(
                        most(1) > 0 || !is_found,
                        "case {seed}: {thing} is not drawn in {rect:?}"
                    );
                    (hits, misses) =
                        (hits + u32::from(most(0) == 255), misses + u32::from(most(1) == 0));
                }
            }
        }
    }
    assert!(hits > 1000 && misses > 1000, "only {hits} hits and {misses} misses were checked");
}
