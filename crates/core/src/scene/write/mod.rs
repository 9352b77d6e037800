//! From lists to JSON.

mod assets;
mod commands;
mod json;

use assets::Assets;
pub(super) use assets::Links;
use json::{Object, block};

use super::{Scene, SceneFrame, VERSION};
use crate::{Error, file};

pub(super) fn scene(scene: &Scene) -> Result<String, Error> {
    let first = scene.frames.first().unwrap_or(&scene.blank);
    first.check()?;
    let mut assets = Assets::new(&scene.links);
    let mut frames = Vec::new();
    for frame in &scene.frames {
        frame.check()?;
        let (mut own, commands) = (Object::default(), commands::list(&frame.list, &mut assets, 2)?);
        put_settings(&mut own, frame, first);
        frames.push(if own.is_empty() {
            commands.0
        } else {
            own.put("commands", commands).finish().0
        });
    }

    let mut file = Object::default();
    file.put("version", VERSION).put("width", first.width).put("height", first.height);
    put_settings(&mut file, first, &Scene::new(first.width, first.height).blank);
    let Assets { images, surfaces, fonts, .. } = assets;
    for (name, table) in [("images", images), ("surfaces", surfaces), ("fonts", fonts)] {
        file.put_some(name, (!table.is_empty()).then(|| table.finish_tall(1)));
    }
    let text = file.put("frames", block(['[', ']'], &frames, 1)).finish_tall(0).0 + "\n";
    // Better to fail now than to leave a file that cannot be read.
    file::check_length(text.len() as u64)?;
    Ok(text)
}

/// Writes the settings in which `frame` differs from `base`.
fn put_settings(object: &mut Object, frame: &SceneFrame, base: &SceneFrame) {
    object
        .put_unless("width", frame.width, base.width)
        .put_unless("height", frame.height, base.height)
        .put_unless("pixel_ratio", frame.pixel_ratio, base.pixel_ratio)
        .put_unless("snap", frame.snap, base.snap)
        .put_unless("background", frame.list.background, base.list.background);
}
