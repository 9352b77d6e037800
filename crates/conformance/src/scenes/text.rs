//! Paragraphs and emoji.

use prebake_core::{Align, Baseline, Blend, Color, Font, Paragraph, TextStyle, Transform};

use super::Named;
use crate::{Script, art};

const PAPER: Color = Color::hex(0xf4f0e8);

pub(super) const SCENES: &[Named] = &[
    Named::new("wrapped-text", wrapped),
    Named::new("spans", spans),
    Named::new("emoji", emoji).expect(|shots, _| {
        anyhow::ensure!(
            shots
                .iter()
                .all(|it| it.stats.missing_characters == 1 && it.stats.skipped.total() == 0)
        );
        Ok(())
    }),
];

fn wrapped() -> Script {
    let style = TextStyle::new(&Font::builtin(), 11.0).max_width(56.0).baseline(Baseline::Top);
    Script::new((192, 72), 2, PAPER, |_, frame| {
        let text = "A well-known sentence, much too long";
        frame.list.text(text, (4.0, 3.0), &style);
        frame.list.text(text, (96.0, 3.0), &style.clone().align(Align::Center).line_height(1.0));
        frame.list.text(text, (188.0, 3.0), &style.clone().align(Align::Right).max_lines(2));
        frame.list.text("Unbreakableword", (132.0, 40.0), &style);
    })
}

fn spans() -> Script {
    let mut bill = Paragraph::new(&TextStyle::new(&Font::builtin(), 12.0).max_width(84.0));
    bill.push("Pay ");
    bill.push("1,141").size(20.0).weight(800.0).color(Color::hex(0xc02020)).feature(*b"tnum", 1);
    bill.push(" by ").color(Color::hex(0x2040c0).with_alpha(0.6));
    bill.push("FRIDAY").letter_spacing(3.0);
    Script::new((192, 56), 2, PAPER, |_, frame| {
        frame.list.paragraph(&bill, (4.0, 22.0));
        frame.list.paragraph(&bill, (100.0, 22.0)).outline(Color::hex(0x80e0a0), 2.0).alpha(0.7);
    })
}

fn emoji() -> Script {
    let style = TextStyle::new(&art::font_with_emoji(), 26.0);
    Script::new((192, 80), 2, PAPER, |_, frame| {
        frame.list.text("a🍋🌈❤\u{fe0f}🐝茶", (2.0, 30.0), &style);
        frame.list.text("🍋🐝", (2.0, 68.0), &style).alpha(0.5);
        let turned = Transform::translate(84.0, 62.0) * Transform::rotate(0.2);
        frame.list.text("🐝🌈b", (0.0, 0.0), &style).transform(turned).blend(Blend::Multiply);
    })
}
