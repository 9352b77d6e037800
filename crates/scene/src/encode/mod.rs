//! From lists to the schema. Defaults are left out.

mod assets;
mod commands;
mod text;

pub use assets::{Assets, Links, NewAssets};
pub use commands::commands;
use prebake_core::Error;

use crate::schema::{self, File, Frame, FrameEntry, Number, Version};
use crate::{Scene, SceneFrame};

pub fn file(scene: &Scene) -> Result<File, Error> {
    let first = scene.frames.first().unwrap_or(&scene.blank);
    first.check()?;
    let mut assets = Assets::new(scene.links.clone());
    let mut frames = Vec::new();
    for frame in &scene.frames {
        frame.check()?;
        let commands = commands(&frame.list, &mut assets)?;
        frames.push(FrameEntry(Frame { commands, ..settings(frame, first) }));
    }
    let Frame { pixel_ratio, snap, background, .. } =
        settings(first, &Scene::new(first.width, first.height).blank);
    let NewAssets { images, surfaces, fonts, pictures } = assets.take_new();
    Ok(File {
        version: Version,
        width: Number(first.width),
        height: Number(first.height),
        pixel_ratio,
        snap,
        background,
        images,
        surfaces,
        fonts,
        pictures,
        frames,
    })
}

/// The settings in which `frame` differs from `base`.
fn settings(frame: &SceneFrame, base: &SceneFrame) -> Frame {
    Frame {
        width: unless(frame.width, base.width).map(Number),
        height: unless(frame.height, base.height).map(Number),
        pixel_ratio: unless(frame.pixel_ratio, base.pixel_ratio).map(Number),
        snap: unless(frame.snap, base.snap).map(schema::Snap),
        background: unless(frame.background(), base.background()).map(Into::into),
        ..Frame::default()
    }
}

#[inline]
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

#[inline]
pub fn changed<T: PartialEq + Default>(value: T) -> Option<T> {
    unless(value, T::default())
}
