use prebake_core::{Options, Renderer};
use prebake_scene::Scene;
use prebake_skia::SkiaBackend;

use super::{TESTDATA, assert_same};

fn scene(commands: &str) -> String {
    format!(
        "{{ \"version\": 1, \"width\": 20, \"height\": 10, \"images\": {{ \"hero\": null }},\n\
         \"frames\": [[{commands}]] }}"
    )
}

#[track_caller]
fn refused(file: impl AsRef<[u8]>, expected: &str) {
    let message = Scene::from_bytes(file.as_ref()).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let plain = scene(
        r##"{ "op": "text", "text": "é", "size": 10, "fill": "#aabbcc", "stroke": "teal" }"##,
    );
    let marked = format!("\u{feff}{plain}");
    let reordered = r##"{"frames":[[{"stroke":"TEAL","fill":"#ABC","size":1e1,"text":"\u00e9",
        "\u006fp":"Text","tag":null}]],"height":10.0,"width":20.0,"version":1.0}"##;
    let variants = [
        marked.clone().into_bytes(),
        plain.replace('\n', "\r\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        plain.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        reordered.into(),
    ];
    let expected = Scene::from_bytes(plain.as_bytes()).unwrap();
    for variant in variants {
        let actual = Scene::from_bytes(&variant).unwrap();
        assert_same(&actual.frames()[0].list, &expected.frames()[0].list);
        assert_eq!(actual.frames()[0].pixel_size(), (20, 10));
    }
}

#[test]
fn a_refusal_gives_the_place_and_the_likely_spelling() {
    refused(
        scene("{ \"op\": \"group\", \"commands\": [\n{ \"op\": \"circle\", \"raduis\": 4 }] }"),
        r#"line 3, column 29, at frames[0][0].commands[0].raduis: unknown field "raduis"; did you mean "radius"?"#,
    );
    for (commands, expected) in [
        (r#"{ "op": "circel" }"#, r#"unknown op "circel"; did you mean "circle"?"#),
        (r#"{ "op": "star" }"#, r#"expected one of "circle", "clip""#),
        (r#"{ "op": "path", "lineWidth": 2 }"#, r#"did you mean "line_width"?"#),
        (r#"{ "op": "path", "opacity": 2 }"#, r#"did you mean "alpha"?"#),
        (r#"{ "op": "sprite", "image": "herp" }"#, r#"unknown image "herp"; did you mean "hero"?"#),
        (r#"{ "op": "sprite", "image": "hero", "blend": "mutliply" }"#, r#"mean "multiply"?"#),
        (r#"{ "op": "sprite", "image": "hero", "source": [1] }"#, "expected 4 numbers, not 1"),
        (
            r#"{ "op": "circle", "radius": "4" }"#,
            r#"radius: expected a number, not the string "4""#,
        ),
        (r#"{ "op": "circle" }"#, r#"frames[0][0]: the field "radius" is missing"#),
        (r#"{ "op": "circle", "radius": 1, "radius": 2 }"#, r#""radius" is given twice"#),
        (r#"{ "op": "circle", "radius": 1, "fill": "blurple" }"#, "is not a CSS colour"),
        (r#"{ "op": "path", "d": "M0 0 L1" }"#, "d: bad path data"),
        (r#"{ "op": "path", "d": "M0 0 L1 1 # L2 2" }"#, "d: bad path data"),
        (r#"{ "op": "group", "alpha": 0.5, "commands": [] }"#, r#""op": "layer""#),
        (r#"{ "op": "group", "blend": "lighter", "commands": [] }"#, r#""op": "layer""#),
        (r#"{ "op": "group", "snap": 0.5, "commands": [] }"#, "1, 0.25 or 0"),
        (r#"{ "op": "clip", "commands": [] }"#, "either"),
        ("7", "expected an object, not 7"),
        ("{},", "line 2, column 16: malformed JSON: there is a comma after the last item"),
        ("{ \"op\": \"é\",\r\n}", "line 3, column 1: malformed JSON: there is a comma after"),
        ("// a note\n", "malformed JSON: comments are not allowed"),
        ("{} /* a note */", "malformed JSON: comments are not allowed"),
        (r#"{ "op": "é", "radius": NaN }"#, "NaN and Infinity must be in quotes"),
        (r#"{ "op": "circle", "radius": -Infinity }"#, "NaN and Infinity must be in quotes"),
    ] {
        refused(scene(commands), expected);
    }
}

#[test]
fn a_bad_head_is_refused() {
    let changed = |old: &str, new: &str| scene("").replace(old, new);
    refused(changed("\"version\": 1", "\"version\": 2, \"lights\": []"), "version 2");
    refused(changed("\"version\": 1,", ""), "\"version\" is missing");
    refused(changed("20", "20000"), "the limit is 16384");
    refused(changed("20", "-20"), "cannot be -20 by 10");
    refused(
        changed("20", "20, \"pixel_ratio\": 0"),
        "pixel_ratio: the pixel ratio must be above 0",
    );
    refused(changed("null", "\"a.png\""), "images.hero: cannot read \"a.png\"");
    refused(changed("null", "\"data:;base64,@\""), "bad base64");
    refused(changed("[[]]", "[{ \"op\": \"rect\" }]"), "a frame is an array of commands");
    refused("", "empty");
    refused(b"{\n\"caf\xe9\"", "line 2, column 5: a scene is JSON in UTF-8 or UTF-16");
}

#[test]
fn limits_are_met_without_a_crash() {
    let nested =
        |open: &str, close: &str, depth| scene(&(open.repeat(depth) + &close.repeat(depth)));
    let group = r#"{ "op": "group", "commands": ["#;
    assert!(Scene::from_bytes(nested(group, "] }", 64).as_bytes()).is_ok());
    refused(nested(group, "] }", 65), "the depth of nesting is 65, and the limit is 64");
    refused(nested(r#"{"op":"sorted","items":[{"depth":0,"commands":["#, "]}]}", 2000), "nesting");
    refused(nested("[", "]", 100_000), "expected an object");
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    refused(scene(&format!(r#"{{ "a": {deep} }}"#)), "nesting is past the limit");
    let paint = format!(r#"{{ "op": {deep}, "type": "linear" }}"#);
    refused(scene(&format!(r#"{{ "op": "path", "fill": {paint} }}"#)), "nesting is past the limit");
    let sorted = nested(r#"{"op":"sorted","items":[{"depth":0,"commands":["#, "]}]}", 64);
    let shaded = r#"[{ "op": "path", "d": "", "fill": { "type": "linear", "from": [0, 0], "to": [1, 1], "stops": [[0, [0, 0, 0, 1]]] } }]"#;
    assert!(Scene::from_bytes(sorted.replace("[]", shaded).as_bytes()).is_ok());
    let long = format!(r#"{{ "op": "text", "size": 9, "text": "{}" }}"#, "a".repeat(70_000));
    refused(scene(&long), "frames[0][0]: the length of a text");
    let vast = r#"{ "op": "path", "d": "M0 0 A1e150 1e150 0 1 1 1e150 0" }"#;
    assert!(Scene::from_bytes(scene(vast).as_bytes()).is_ok());
}

#[test]
fn damage_anywhere_is_read_or_refused_with_its_place() {
    let whole = std::fs::read(format!("{TESTDATA}/scenes/version-1.json")).unwrap();
    let load = |path: &str| std::fs::read(format!("{TESTDATA}/scenes/{path}"));
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] = b"9-e\"[{ \\\xff"[index % 9];
        if let Err(error) = Scene::from_bytes_with(&damaged, load) {
            assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
}

#[test]
fn rigid_snapping_is_saved_and_read_by_name() {
    let file = scene(r#"{ "op": "group", "snap": "rigid", "commands": [] }"#)
        .replace("\"version\": 1", "\"version\": 1, \"snap\": \"rigid\"");
    let saved = Scene::from_bytes(file.as_bytes()).unwrap().to_json().unwrap();
    assert_eq!(saved.matches("\"rigid\"").count(), 2, "{saved}");
    assert_eq!(
        Scene::from_bytes(saved.as_bytes()).unwrap().frames()[0].snap,
        prebake_core::Snap::Rigid
    );
    refused(file.replace("rigid", "stiff"), "a snap of 1, 0.25 or 0, or \"rigid\"");
}

#[test]
fn a_refusal_keeps_its_place_when_keys_are_sorted() {
    let group =
        |inside: &str| scene(&format!("{{ \"commands\": [\n{inside}], \"op\": \"group\" }}"));
    refused(
        group(r#"{ "fill": { "from": [0, 0], "stpos": [], "type": "linear" }, "op": "path" }"#),
        r#"line 3, column 38, at frames[0][0].commands[0].fill.stpos: unknown field "stpos"; did you mean "stops"?"#,
    );
    refused(
        group(r#"{ "image": "herp", "op": "sprite" }"#),
        r#"line 3, column 12, at frames[0][0].commands[0].image: unknown image "herp""#,
    );
    let stops = |stops: &str| {
        let paint =
            format!(r#"{{ "type": "radial", "center": [0, 0], "radius": 1, "stops": {stops} }}"#);
        scene(&format!(r#"{{ "op": "circle", "radius": 1, "fill": {paint} }}"#))
    };
    refused(stops("[[0]]"), "fill.stops[0]: a stop is an offset and a colour");
    refused(stops(r#"[[0, "red", 1]]"#), "fill.stops[0]: a stop is an offset and a colour");
    refused(
        scene(r#"{ "op": "text", "text": "", "size": 1, "font": "biultin" }"#),
        "[0].font: unknown font",
    );
    refused(scene(r#"{ "op": "sorted", "items": [[0, []]] }"#), "expected an object, not an array");
}

#[test]
fn images_with_too_many_pixels_between_them_are_refused_from_their_sizes() {
    // A PNG of that size with no pixels in it, so that decoding it would give another error.
    let header = "iVBORw0KGgoAAAANSUhEUgAAQAAAAEAAAQAAAACBsy0pAAAAAElEQVQ1rwYe";
    for image in [
        r#"{ "width": 16384, "height": 16384 }"#.to_owned(),
        format!(r#""data:image/png;base64,{header}""#),
    ] {
        let images = format!(r#""a": {image}, "b": {image}, "c": {image}"#);
        refused(scene("").replace(r#""hero": null"#, &images), "at images.c: the number of pixels");
    }
}

/// The npm suite holds the drop-in's `capture` to this file.
#[test]
fn what_the_drop_in_captures_opens_and_draws() {
    let scene = Scene::open(format!("{TESTDATA}/scenes/captured.json")).unwrap();
    let frame = &scene.frames()[0];
    let backend = SkiaBackend::new(128, 96).unwrap();
    let mut renderer = Renderer::with_options(backend, frame.options(Options::new()));
    assert_eq!(renderer.render(&frame.list).unwrap().skipped.total(), 0);
    let picture = renderer.backend().pixels().unwrap();
    for (what, (x, y), expected) in [
        ("the corner that the clip cuts", (63, 4), [255; 4]),
        ("the image", (20, 20), [255, 0, 0, 255]),
        ("blue multiplied over it", (40, 20), [0, 0, 0, 255]),
        ("the ring", (73, 30), [0, 128, 0, 255]),
        ("its hole", (90, 30), [255; 4]),
        ("a dash", (16, 60), [127, 127, 127, 255]),
        ("the gap after it", (26, 60), [255; 4]),
        ("the cleared corner", (124, 92), [0; 4]),
    ] {
        assert_eq!(picture.get(x, y), Some(expected), "{what}");
    }
}
