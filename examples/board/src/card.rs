//! One card, and those that the board starts with.

use prebake::{Baseline, Color, DrawList, Font, Paragraph, Point, TextStyle, Transform};

const WIDTH: f32 = 200.0;
const PADDING: f32 = 14.0;
const SHADE: Color = Color::new(0.1, 0.15, 0.3, 0.3);

pub struct Card {
    /// It is the card's tag too.
    pub title: &'static str,
    /// The titles of the cards that link to it.
    pub follows: &'static [&'static str],
    pub at: Point,
    text: Paragraph,
    height: f32,
}

impl Card {
    fn new(
        title: &'static str,
        color: u32,
        note: &str,
        follows: &'static [&'static str],
        at: (f32, f32),
    ) -> Self {
        let style = TextStyle::new(&Font::builtin(), 13.0)
            .color(Color::hex(0x3c465a))
            .baseline(Baseline::Top)
            .line_height(1.4)
            .max_width(WIDTH - 2.0 * PADDING)
            .max_lines(5);
        let mut text = Paragraph::new(&style);
        text.push(title).size(16.0).weight(700.0).color(Color::hex(color));
        text.push("\n");
        text.push(note);
        let height = text.measure().map_or(0.0, |it| it.height) + 2.0 * PADDING;
        Self { title, follows, at: at.into(), text, height }
    }

    /// Where links arrive.
    pub fn entry(&self) -> Point {
        Point::new(self.at.x, self.at.y + self.height / 2.0)
    }

    /// Where they leave.
    pub fn exit(&self) -> Point {
        Point::new(self.at.x + WIDTH, self.entry().y)
    }

    pub fn record(&self, list: &mut DrawList, is_chosen: bool) {
        let card = list.layer(Transform::translate(self.at.x, self.at.y), 1.0, |card| {
            card.rounded_rect([0.0, 0.0, WIDTH, self.height], 10.0, Color::WHITE);
            card.paragraph(&self.text, (PADDING, PADDING));
        });
        match is_chosen {
            true => card.glow(Color::hex(0x3070ff), 7.0),
            false => card.shadow(SHADE, 5.0, (0.0, 4.0)),
        }
        .tag(self.title);
    }
}

pub fn plans() -> Vec<Card> {
    let (green, blue, amber) = (0x1b7a45, 0x2456c4, 0xa85a00);
    let seeds = "Tomatoes, runner beans and two kinds of lettuce. Ask next door whether they have any of last \
                 year's pumpkin left, before ordering more.";
    vec![
        Card::new(
            "Plan the garden",
            blue,
            "Measure the plot, and note where the sun falls at noon.",
            &[],
            (0.0, 160.0),
        ),
        Card::new("Order seeds", amber, seeds, &["Plan the garden"], (280.0, 0.0)),
        Card::new(
            "Build the beds",
            blue,
            "Three of them, 1.2 m wide, so that the middle is in reach.",
            &["Plan the garden"],
            (280.0, 190.0),
        ),
        Card::new(
            "Start compost",
            amber,
            "Leaves and peelings, in layers.",
            &["Plan the garden"],
            (280.0, 350.0),
        ),
        Card::new(
            "Sow indoors",
            green,
            "On the south windowsill, six weeks before the last frost.",
            &["Order seeds"],
            (560.0, 40.0),
        ),
        Card::new(
            "Fill the beds",
            blue,
            "Two parts of soil to one of compost.",
            &["Build the beds", "Start compost"],
            (560.0, 280.0),
        ),
        Card::new(
            "Plant out",
            green,
            "On a dull day. Water well, and net the lettuces against pigeons.",
            &["Sow indoors", "Fill the beds"],
            (840.0, 160.0),
        ),
    ]
}
