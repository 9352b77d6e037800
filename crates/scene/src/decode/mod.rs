//! From the schema to lists, through the same calls that a program makes.

mod assets;
mod commands;
mod paint;
mod text;

pub use assets::{Assets, Loader, area, check_pixels};
pub use commands::{pictures, record};
use prebake_core::limits::MAX_FRAMES;
use prebake_core::{DrawList, Error};

use crate::fault::{Checked, Fault, Within};
use crate::schema::{File, Frame, FrameEntry};
use crate::{Scene, SceneFrame};

pub fn scene(file: File, load: &mut Loader<'_>) -> Checked<Scene> {
    let File { width, height, pixel_ratio, snap, background, frames, .. } = file;
    let mut scene = Scene::new(width.0, height.0);
    let settings = Frame { pixel_ratio, snap, background, ..Frame::default() };
    scene.blank = blank(&scene.blank, &settings)?;
    let mut assets = Assets::default();
    assets.add(file.images, file.surfaces, file.fonts, load)?;
    scene.warnings = assets.warnings();
    pictures(file.pictures, &mut assets)?;
    Error::check("the number of frames", frames.len() as u64, MAX_FRAMES.into())
        .within("frames")?;
    for (index, FrameEntry(entry)) in frames.into_iter().enumerate() {
        let frame = frame(entry, &scene.blank, &mut assets).within(index).within("frames")?;
        scene.frames.push(frame);
    }
    Ok(scene)
}

fn frame(entry: Frame, base: &SceneFrame, assets: &mut Assets) -> Checked<SceneFrame> {
    let mut frame = blank(base, &entry)?;
    record(entry.commands, &mut frame.list, assets)?;
    Ok(frame)
}

/// A frame with no commands, and the settings of `base` but for those in `own`.
fn blank(base: &SceneFrame, own: &Frame) -> Checked<SceneFrame> {
    let mut frame = SceneFrame {
        list: DrawList::new(),
        width: own.width.map_or(base.width, |width| width.0),
        height: own.height.map_or(base.height, |height| height.0),
        pixel_ratio: own.pixel_ratio.map_or(base.pixel_ratio, |ratio| ratio.0),
        snap: own.snap.map_or(base.snap, |snap| snap.0),
    };
    frame.list.reset(own.background.map_or(base.background(), Into::into));
    match frame.check() {
        Ok(()) => Ok(frame),
        Err(Error::Option(why)) => Err(Fault::new(why)).within("pixel_ratio"),
        Err(other) => Err(other.into()),
    }
}
