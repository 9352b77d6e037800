//! Wrapping, spans, carets, and characters that no font has.

use prebake_core::inspect::Recording;
use prebake_core::{Align, DrawList, Font, Paragraph, Picture, TextStyle, Transform};

fn font(name: &str) -> Font {
    let path = format!("{}/../../testdata/fonts/{name}", env!("CARGO_MANIFEST_DIR"));
    Font::builtin().with_fallback(&Font::open(path).unwrap())
}

fn style() -> TextStyle {
    TextStyle::new(&Font::builtin(), 10.0)
}

fn paragraph(text: &str, style: &TextStyle) -> Paragraph {
    let mut paragraph = Paragraph::new(style);
    paragraph.push(text);
    paragraph
}

fn width(text: &str) -> f32 {
    style().measure(text).unwrap().width
}

fn lines<'t>(text: &'t str, style: &TextStyle) -> Vec<&'t str> {
    paragraph(text, style).lines().unwrap().into_iter().map(|line| &text[line]).collect()
}

#[test]
fn lines_break_where_unicode_allows() {
    for (text, fitting, expected) in [
        ("one two three", "one two", &["one two", "three"][..]),
        ("one   two", "one t", &["one", "two"]),
        ("a well-known", "a well-kn", &["a well-", "known"]),
        ("a 10\u{a0}kg", "a 10 k", &["a", "10\u{a0}kg"]),
        ("ab (cd)!", "ab (cd)", &["ab", "(cd)!"]),
        ("hy\u{ad}phen", "hyphe", &["hy\u{ad}", "phen"]),
        ("mmmmm", "mm", &["mm", "mm", "m"]),
        ("e\u{301}e\u{301}", "", &["e\u{301}", "e\u{301}"]),
        ("日本語。です", "日本語", &["日本", "語。で", "す"]),
        ("a\r\n\nb c", "b c", &["a", "", "b c"]),
    ] {
        assert_eq!(lines(text, &style().max_width(width(fitting))), expected);
    }
}

#[test]
fn no_line_is_wider_than_asked_and_none_could_take_another_word() {
    let text = "Waves, AVATAR and Yo-Yo: to a T. We fit office files, 1,141 of them.";
    for most in (45..330).map(|it| it as f32) {
        let style = style().max_width(most);
        assert!(style.measure(text).unwrap().width <= most * 1.0001);
        for pair in paragraph(text, &style).lines().unwrap().windows(2) {
            let word = text[pair[1].clone()].split_inclusive([' ', '-']).next().unwrap().trim_end();
            assert!(width(&text[pair[0].start..pair[1].start + word.len()]) > most);
        }
    }
}

#[test]
fn an_ellipsis_ends_the_last_line_only_if_there_is_more() {
    let style = style().max_width(width("one two")).max_lines(1);
    assert_eq!(style.measure("one two").unwrap().width, width("one two"));
    let [shown] = lines("one two three", &style)[..] else { panic!("not one line") };
    assert!(shown.starts_with("one") && shown.len() < 7, "{shown}");
    assert!(
        (style.measure("one two three").unwrap().width - width(shown) - width("…")).abs() < 1e-3
    );
    assert!((style.measure("a\nb").unwrap().width - width("a") - width("…")).abs() < 1e-3);
}

#[test]
fn spans_keep_their_own_size_and_spacing_and_a_colour_keeps_the_kerning() {
    let mut spans = paragraph("A", &style());
    spans.push("V").color(prebake_core::Color::WHITE);
    assert!(spans.measure().unwrap().width == width("AV") && width("AV") < width("A") + width("V"));
    spans.push("nn").size(20.0).letter_spacing(3.0);
    let (metrics, large) = (spans.measure().unwrap(), TextStyle::new(&Font::builtin(), 20.0));
    assert!((metrics.width - width("AV") - 2.0 * width("nn") - 6.0).abs() < 1e-3);
    assert_eq!(metrics.ascent, large.measure("n").unwrap().ascent);
}

#[test]
fn each_caret_leads_back_to_its_index() {
    let text = "office cafe\u{301} שלום and more";
    for align in [Align::Left, Align::Center, Align::Right] {
        let style = TextStyle::new(&font("NotoSansHebrew.ttf"), 10.0).max_width(60.0).align(align);
        let paragraph = paragraph(text, &style);
        assert!(paragraph.lines().unwrap().len() > 1);
        for index in (0..=text.len()).filter(|&it| text.is_char_boundary(it)) {
            let caret = paragraph.caret(index).unwrap();
            let found = paragraph.index_at((caret.x + 0.1, caret.y + caret.height / 2.0)).unwrap();
            // A mark has no caret of its own, and one place can stand for both ends of a turn in direction.
            assert_eq!(paragraph.caret(found), Some(caret), "{index} became {found}");
        }
        let x = |index: usize| paragraph.caret(index).unwrap().x;
        assert!(x(1) < x(2) && x(2) < x(3) && x(16) > x(18) && x(10) == x(11));
        assert_eq!(paragraph.index_at((-999.0, -999.0)), Some(0));
        assert_eq!(paragraph.index_at((999.0, 999.0)), Some(text.len()));
    }
}

#[test]
fn a_selector_asks_for_the_emoji_where_the_first_font_has_a_letter() {
    let colored = |text: &str| {
        let mut list = DrawList::new();
        list.text(text, (0.0, 0.0), &TextStyle::new(&font("emoji-colr.ttf"), 10.0));
        Recording::from(&list).tables.layout(0).unwrap().color_glyphs.len()
    };
    assert_eq!(["a", "🍋🌈", "❤\u{fe0f}"].map(colored), [0, 2, 1]);
}

#[test]
fn missing_characters_are_named_from_pictures_too() {
    let (mut list, style) = (DrawList::new(), TextStyle::new(&font("emoji-bitmap.ttf"), 10.0));
    list.text("a🐝\u{200d}茶茶", (0.0, 0.0), &style);
    let picture = Picture::record(|list| _ = list.text("🍋", (0.0, 0.0), &style)).unwrap();
    list.picture(&picture, Transform::IDENTITY);
    assert_eq!(list.missing_characters(), ['茶', '🍋']);
}
