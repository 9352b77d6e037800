use prebake_core::{Color, DrawList, Font, Paragraph, TextStyle, Transform};
use prebake_scene::Scene;

use super::{TESTDATA, assert_same, replay};

fn read(commands: &str) -> Result<Scene, String> {
    let fonts = r#"{ "serif": "TestSerif-Italic.otf" }"#;
    let json = format!(
        r#"{{ "version": 1, "width": 9, "height": 9, "fonts": {fonts}, "frames": [[{commands}]] }}"#
    );
    Scene::from_bytes_with(json.as_bytes(), |name| {
        std::fs::read(format!("{TESTDATA}/fonts/{name}"))
    })
    .map_err(|why| why.to_string())
}

#[test]
fn they_mean_what_the_calls_do_and_survive_saving() {
    let scene = read(
        r#"{ "op": "layer", "blur": 6, "shadow": { "color": "red", "blur": 4, "x": 14, "y": 9 }, "commands": [] },
        { "op": "layer", "shadow": { "blur": 2 }, "commands": [] },
        { "op": "text", "text": "one two three", "size": 14, "max_width": 70, "max_lines": 2, "letter_spacing": 1 },
        { "op": "text", "text": "a ", "size": 14, "features": { "tnum": 1 }, "spans": [
            { "text": "fine", "font": "serif", "size": 20, "color": "lime", "features": { "liga": 0 } },
            { "text": " 11", "weight": 700, "letter_spacing": 2 }] }"#,
    )
    .unwrap();

    let (mut list, style) = (DrawList::new(), TextStyle::new(&Font::builtin(), 14.0));
    list.layer(Transform::IDENTITY, 1.0, |_| {}).blur(6.0).shadow(
        Color::hex(0xff0000),
        4.0,
        (14.0, 9.0),
    );
    list.layer(Transform::IDENTITY, 1.0, |_| {}).glow(Color::BLACK, 2.0);
    list.text(
        "one two three",
        (0.0, 0.0),
        &style.clone().max_width(70.0).max_lines(2).letter_spacing(1.0),
    );
    let (mut paragraph, serif) = (
        Paragraph::new(&style.feature(*b"tnum", 1)),
        Font::open(format!("{TESTDATA}/fonts/TestSerif-Italic.otf")).unwrap(),
    );
    paragraph.push("a ");
    paragraph.push("fine").font(&serif).size(20.0).color(Color::hex(0x00ff00)).feature(*b"liga", 0);
    paragraph.push(" 11").weight(700.0).letter_spacing(2.0);
    list.paragraph(&paragraph, (0.0, 0.0));

    assert_same(&scene.frames()[0].list, &list);
    assert_same(&replay(&scene).frames()[0].list, &list);
}

#[test]
fn a_fault_in_them_is_named_with_its_place() {
    for (command, expected) in [
        (
            r#"{ "op": "layer", "blur": 5000, "commands": [] }"#,
            "a blur is 5000, and the limit is 1024",
        ),
        (
            r#"{ "op": "layer", "shadow": { "blurr": 1 }, "commands": [] }"#,
            r#"did you mean "blur""#,
        ),
        (
            r#"{ "op": "text", "text": "", "size": 9, "features": { "tabular": 1 } }"#,
            "not an OpenType tag",
        ),
        (
            r#"{ "op": "text", "text": "", "size": 9, "spans": [{ "text": "", "font": "serf" }] }"#,
            "spans[0].font",
        ),
    ] {
        let message = read(command).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
