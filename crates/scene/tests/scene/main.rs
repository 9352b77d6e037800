//! Scene files: what they mean, that they round-trip, and how they are refused.

mod capture;
mod effects_and_text;
mod pictures;
mod reading;
mod streams;
mod svg;
mod version_1;

use std::fmt::Write;

use prebake_core::DrawList;
use prebake_core::inspect::{Content, Geometry, Kind, PaintRecord, Recording, ScopeKind};
use prebake_scene::Scene;

const TESTDATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata");

/// All that a list records, with indices followed, found without the scene writer.
fn describe(list: &DrawList) -> String {
    let Recording { background, commands, tables, paints, .. } = list.into();
    let image = |index| match &tables.image_version(index).content {
        Content::Pixels(pixels) => format!("{pixels:?} {:?}", pixels.premultiplied()),
        Content::Vector(art) => format!("{:?}", art.file()),
        other => format!("{:?}", other.size()),
    };
    let paint = |paint| match paint {
        PaintRecord::Gradient(index) => format!("{:?}", tables.gradient(index)),
        PaintRecord::Pattern(index) => {
            let pattern = tables.pattern(index);
            format!("{} {:?}", image(pattern.image), (pattern.transform, pattern.sampling))
        }
        other => format!("{other:?}"),
    };
    let geometry = |geometry| match geometry {
        Geometry::Path(index) => format!("{:?}", tables.path(index)),
        Geometry::Text(at, index) => {
            let ((text, string), layout) = (tables.text(index), tables.layout(index));
            let glyphs: Vec<_> =
                layout.iter().flat_map(|it| &it.sets).map(|set| set.digest).collect();
            let spans: Vec<_> =
                tables.spans(text).iter().map(|span| span.with_font(|_| ())).collect();
            format!("{:?}", (at, string, text.size, &text.typesetting, spans, glyphs))
        }
        other => format!("{other:?}"),
    };
    let mut text = format!("{background:?}\n");
    for (surface, paint) in paints {
        _ = writeln!(text, "paint {:?} {{\n{}}}", surface.size(), describe(paint));
    }
    for command in commands {
        let kind = match command.kind {
            Kind::Sprite(mut sprite) => {
                format!("{} {sprite:?}", image(std::mem::take(&mut sprite.image)))
            }
            Kind::Shape(shape) => {
                let stroke = shape.stroke.map(|index| tables.stroke(index));
                let stroke =
                    stroke.map(|stroke| (paint(stroke.paint), stroke.behind, stroke.pen(tables)));
                format!("{:?}", (geometry(shape.geometry), paint(shape.fill), shape.rule, stroke))
            }
            Kind::Scope(scope) => match scope.kind {
                ScopeKind::Clip(outline, rule) => format!("{} {rule:?}", geometry(outline)),
                ScopeKind::Layer(recolor, Some(index)) => {
                    format!("{:?}", (recolor, tables.effects(index), scope.snap))
                }
                other => format!("{other:?} {:?}", scope.snap),
            },
        };
        let tag = command.tag.map(|tag| tables.tag(tag));
        let rest = (command.transform, command.alpha, command.blend, tag, command.descendants());
        _ = writeln!(text, "{kind} {rest:?}");
    }
    text
}

#[track_caller]
fn assert_same(actual: &DrawList, expected: &DrawList) {
    let (actual, expected) = (describe(actual), describe(expected));
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected);
    }
    assert_eq!(actual.lines().count(), expected.lines().count());
}

fn replay(scene: &Scene) -> Scene {
    Scene::from_bytes(scene.to_json().unwrap().as_bytes()).unwrap()
}
