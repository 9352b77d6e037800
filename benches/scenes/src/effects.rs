//! Shadows that repeat, and blurs that never do.

use prebake_core::{Color, DrawList, TextStyle, Transform};

use crate::{Art, HEIGHT, Random, WIDTH, time};

const CARD: [f32; 2] = [160.0, 96.0];
const WORDS: &str =
    "call order check the a next week blue large invoice garden review before with delivery notes";

/// 200 drifting cards, each with a shadow and a wrapped text of its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cards {
    /// Back to front.
    pub cards: Vec<Card>,
}

/// One card.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Card {
    /// Its top left corner.
    pub at: [f32; 2],
    /// As `0xRRGGBB`.
    pub color: u32,
    /// Three or four lines, once it is wrapped.
    pub text: String,
}

/// Three panels of moving discs, each under a blur of its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Blurs {
    /// Each one's standard deviation, and its discs: a centre, a radius and a colour.
    pub panels: Vec<(f32, Vec<Disc>)>,
}

/// A centre, a radius, and a colour as `0xRRGGBB`.
pub type Disc = ([f32; 2], f32, u32);

/// A place from 0 to `room`, for something that goes to and fro.
fn bounce(random: &mut Random, frame: u32, room: f32) -> f32 {
    let flown = random.between(0.0, 2.0 * room) + time(frame) * random.between(0.5, 3.0);
    (flown % (2.0 * room) - room).abs()
}

impl Cards {
    pub(crate) fn at(frame: u32) -> Self {
        let words: Vec<_> = WORDS.split(' ').collect();
        let card = |index: u32| {
            let random = &mut Random::new("card", index);
            let at = [WIDTH as f32 - CARD[0], HEIGHT as f32 - CARD[1]]
                .map(|room| bounce(random, frame, room));
            let text: Vec<_> = (0..10).map(|_| random.pick(&words)).collect();
            Card {
                at,
                color: random.below(1 << 24) | 0xd0_d0_d0,
                text: format!("{index}. {}", text.join(" ")),
            }
        };
        Self { cards: (0..200).map(card).collect() }
    }

    pub(crate) fn record(&self, art: &Art, list: &mut DrawList) {
        let style = TextStyle::new(&art.font, 13.0).max_width(CARD[0] - 24.0).line_height(1.3);
        list.rect([0.0, 0.0, WIDTH as f32, HEIGHT as f32], Color::hex(0xe8ecf0));
        for Card { at: [x, y], color, text } in &self.cards {
            let card = list.layer(Transform::translate(*x, *y), 1.0, |card| {
                card.rounded_rect([0.0, 0.0, CARD[0], CARD[1]], 8.0, Color::hex(*color));
                card.text(text, (12.0, 24.0), &style);
            });
            card.shadow(Color::BLACK.with_alpha(0.35), 6.0, (0.0, 4.0)).tag("cards");
        }
    }
}

impl Blurs {
    pub(crate) fn at(frame: u32) -> Self {
        let disc = |panel: u32, index: u32| {
            let random = &mut Random::new("disc", panel * 100 + index);
            let [x, y] =
                [520.0, HEIGHT as f32 - 120.0].map(|room| 60.0 + bounce(random, frame, room));
            ([x + panel as f32 * 640.0, y], random.between(20.0, 60.0), random.below(1 << 24))
        };
        let panel =
            |(panel, deviation)| (deviation, (0..40).map(|index| disc(panel, index)).collect());
        Self { panels: (0..).zip([2.0, 8.0, 32.0]).map(panel).collect() }
    }

    pub(crate) fn record(&self, list: &mut DrawList) {
        list.rect([0.0, 0.0, WIDTH as f32, HEIGHT as f32], Color::WHITE);
        for (deviation, discs) in &self.panels {
            let panel = list.layer(Transform::IDENTITY, 1.0, |panel| {
                discs.iter().for_each(|&(at, radius, color)| {
                    _ = panel.circle(at, radius, Color::hex(color))
                });
            });
            panel.blur(*deviation);
        }
    }
}
