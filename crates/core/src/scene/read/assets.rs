//! The images, surfaces and fonts of a scene, by name.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::json::{Kind, Node, Object, Read};
use super::spelling::{quoted, unknown};
use super::values::Value;
use crate::limits::{MAX_SCENE_PIXELS, check_size};
use crate::scene::{BUILTIN_FONT, data_uri};
use crate::{Error, Font, Image, Surface};

/// Gives the bytes at a path.
pub(in crate::scene) type Loader<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Each missing character is looked for in every one.
const MAX_FALLBACKS: usize = 256;

#[derive(Default)]
pub(super) struct Assets<'a> {
    /// Surfaces are among them.
    images: BTreeMap<Cow<'a, str>, Image>,
    surfaces: BTreeMap<Cow<'a, str>, Surface>,
    fonts: BTreeMap<Cow<'a, str>, Font>,
    /// Fonts with fallbacks, shared so that their layouts are too.
    chains: BTreeMap<Vec<Cow<'a, str>>, Font>,
    pixels: u64,
}

impl<'a> Assets<'a> {
    pub fn read(scene: &Object<'a>, load: &mut Loader<'_>) -> Read<Self> {
        let entries = |name| -> Read<_> {
            Ok(scene
                .field(name)
                .map(Node::object)
                .transpose()?
                .map_or(Vec::new(), |all| all.fields))
        };
        let mut assets = Self::default();
        for (name, node) in entries("images")? {
            let image = assets.read_image(node, load)?;
            assets.images.insert(name, image);
        }
        for (name, node) in entries("surfaces")? {
            let (width, height) = assets.read_size(node)?;
            let surface = Surface::new(width, height).map_err(|why| node.fault(why))?;
            if assets.images.insert(name.clone(), surface.image().clone()).is_some() {
                return Err(node.fault(format!("{} names an image already", quoted(&name))));
            }
            assets.surfaces.insert(name, surface);
        }
        assets.fonts.insert(BUILTIN_FONT.into(), Font::builtin());
        for (name, node) in entries("fonts")? {
            assets.fonts.insert(name, read_font(node, load)?);
        }
        Ok(assets)
    }

    pub fn image(&self, name: Node<'_>) -> Read<Image> {
        find(&self.images, name, "image")
    }

    pub fn surface(&self, name: Node<'_>) -> Read<Surface> {
        find(&self.surfaces, name, "surface")
    }

    /// Takes a name, or several in order of preference.
    pub fn font(&mut self, names: Node<'a>) -> Read<Font> {
        if names.kind() != Kind::Array {
            return find(&self.fonts, names, "font");
        }
        let key = Vec::read(names)?;
        if let Some(chain) = self.chains.get(&key) {
            return Ok(chain.clone());
        }
        Error::check("the number of fallbacks", key.len() as u64, MAX_FALLBACKS as u64)
            .map_err(|why| names.fault(why))?;
        let mut faces = Vec::new();
        for name in names.array()? {
            faces.extend(find(&self.fonts, name, "font")?.faces());
        }
        Ok(self.chains.entry(key).or_insert(Font::from_faces(faces)).clone())
    }

    fn read_image(&mut self, node: Node<'_>, load: &mut Loader<'_>) -> Read<Image> {
        match node.kind() {
            Kind::Null => Ok(Image::pending()),
            Kind::Object => {
                let (width, height) = self.read_size(node)?;
                let clear = vec![0; width as usize * height as usize * 4];
                Image::from_rgba(width, height, clear).map_err(|why| node.fault(why))
            }
            _ => {
                let image = read_file(node, load, |bytes| Image::decode(&bytes))?;
                self.count_pixels(node, image.size().unwrap_or_default())?;
                Ok(image)
            }
        }
    }

    fn read_size(&mut self, node: Node<'_>) -> Read<(u32, u32)> {
        let size = node.object()?;
        size.allow(&[&["width", "height"]])?;
        let (width, height) = (size.need("width")?, size.need("height")?);
        check_size(width, height).map_err(|why| node.fault(why))?;
        self.count_pixels(node, (width, height))?;
        Ok((width, height))
    }

    fn count_pixels(&mut self, node: Node<'_>, (width, height): (u32, u32)) -> Read<()> {
        self.pixels += u64::from(width) * u64::from(height);
        Error::check("the number of pixels in all images", self.pixels, MAX_SCENE_PIXELS.into())
            .map_err(|why| node.fault(why))
    }
}

fn find<T: Clone>(table: &BTreeMap<Cow<'_, str>, T>, node: Node<'_>, what: &str) -> Read<T> {
    let name = node.string()?;
    let missing = || node.fault(unknown(what, &name, table.keys().map(|key| &**key)));
    table.get(&*name).cloned().ok_or_else(missing)
}

fn read_font(node: Node<'_>, load: &mut Loader<'_>) -> Read<Font> {
    if node.kind() != Kind::Object {
        return read_file(node, load, Font::from_bytes);
    }
    let entry = node.object()?;
    entry.allow(&[&["file", "index"]])?;
    let index = entry.or_default("index")?;
    read_file(entry.required("file")?, load, |bytes| Font::from_collection(bytes, index))
}

fn read_file<T>(
    node: Node<'_>,
    load: &mut Loader<'_>,
    parse: impl FnOnce(Vec<u8>) -> Result<T, Error>,
) -> Read<T> {
    if node.kind() != Kind::String {
        return Err(node.expected("a path or a data URI"));
    }
    let source = node.string()?;
    let (bytes, name) = match data_uri::decode(&source) {
        Some(bytes) => (bytes, "the data URI".to_owned()),
        // A scene written on Windows must open elsewhere.
        None => (load(&source.replace('\\', "/")), quoted(&source)),
    };
    let parsed = bytes.and_then(|bytes| parse(bytes).map_err(|why| why.to_string()));
    parsed.map_err(|why| node.fault(format!("cannot read {name}: {why}")))
}
