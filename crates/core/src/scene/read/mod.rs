//! From JSON to lists. Every refusal gives its place in the file.

mod assets;
mod commands;
mod json;
mod paint;
mod spelling;
mod values;

use assets::{Assets, Loader};
use json::{Kind, Node, Object, Read};
use values::Value;

use super::{Scene, SceneFrame, VERSION};
use crate::limits::MAX_FRAMES;
use crate::{DrawList, Error, file};

/// What the file sets for all frames, and a frame can set for itself.
const SETTINGS: &[&str] = &["width", "height", "pixel_ratio", "snap", "background"];

pub(super) fn scene(bytes: &[u8], load: &mut Loader<'_>) -> Result<Scene, Error> {
    file::check_length(bytes.len() as u64)?;
    let text = file::text(bytes).map_err(|before| {
        let place = json::place_after(&before);
        Error::Scene(format!("{place}: a scene is JSON in UTF-8 or UTF-16, and this is neither"))
    })?;
    if text.trim().is_empty() {
        return Err(Error::Scene("the file is empty".to_owned()));
    }
    let root = Node::root(&text).map_err(Error::Scene)?;
    read_scene(root, load).map_err(|fault| Error::Scene(fault.describe(&text, root)))
}

fn read_scene(root: Node<'_>, load: &mut Loader<'_>) -> Read<Scene> {
    let file = root.object()?;
    // A newer file may well have fields that this version does not know.
    file.field("version").map(check_version).transpose()?;
    file.allow(&[&["version", "images", "surfaces", "fonts", "frames"], SETTINGS])?;
    file.required("version")?;

    let mut scene = Scene::new(file.need("width")?, file.need("height")?);
    apply_settings(&file, &mut scene.blank)?;
    let mut assets = Assets::read(&file, load)?;
    let frames = file.required("frames")?;
    let nodes = frames.array()?;
    Error::check("the number of frames", nodes.len() as u64, MAX_FRAMES.into())
        .map_err(|why| frames.fault(why))?;
    for node in nodes {
        scene.frames.push(read_frame(node, &scene.blank, &mut assets)?);
    }
    Ok(scene)
}

fn check_version(node: Node<'_>) -> Read<()> {
    match u32::read(node)? {
        0 => Err(node.fault("there is no version 0: the first is 1")),
        1..=VERSION => Ok(()),
        newer => Err(node.fault(format!(
            "the file is version {newer}, and this prebake reads version {VERSION}: use a newer one"
        ))),
    }
}

fn apply_settings(object: &Object<'_>, frame: &mut SceneFrame) -> Read<()> {
    frame.width = object.get("width")?.unwrap_or(frame.width);
    frame.height = object.get("height")?.unwrap_or(frame.height);
    frame.pixel_ratio = object.get("pixel_ratio")?.unwrap_or(frame.pixel_ratio);
    frame.snap = object.get("snap")?.unwrap_or(frame.snap);
    frame.list.background = object.get("background")?.unwrap_or(frame.list.background);
    frame.check().map_err(|why| match why {
        Error::Option(why) => object.field("pixel_ratio").unwrap_or(object.node).fault(why),
        other => object.node.fault(other),
    })
}

fn read_frame<'a>(node: Node<'a>, blank: &SceneFrame, assets: &mut Assets<'a>) -> Read<SceneFrame> {
    let mut frame = blank.with_list(DrawList::new());
    frame.list.background = blank.list.background;
    let commands = match node.kind() {
        Kind::Object => {
            let object = node.object()?;
            if object.field("op").is_some() {
                return Err(node.fault("a frame is an array of commands: write [[{...}]]"));
            }
            object.allow(&[&["commands"], SETTINGS])?;
            apply_settings(&object, &mut frame)?;
            object.required("commands")?
        }
        _ => node,
    };
    commands::Recorder::new(assets).commands(commands, &mut frame.list, None)?;
    Ok(frame)
}
