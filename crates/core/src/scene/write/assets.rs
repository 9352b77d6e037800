//! Names for the images, surfaces and fonts that frames use, and their entries in the file.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::json::{Object, Raw, ToJson};
use crate::assets::Content;
use crate::digest::Map;
use crate::scene::capture::host_pixels;
use crate::scene::{BUILTIN_FONT, data_uri};
use crate::text::Face;
use crate::{Error, Font, Image, Pixels};

/// The paths to write in place of data.
#[derive(Clone, Debug, Default)]
pub(in crate::scene) struct Links {
    /// By the id of the version.
    pub images: Map<u64, String>,
    pub fonts: Vec<(Arc<Face>, String)>,
}

pub(super) struct Assets<'a> {
    pub images: Object,
    pub surfaces: Object,
    pub fonts: Object,
    links: &'a Links,
    /// By the id of a version, or of a surface's storage.
    image_names: Map<u64, String>,
    face_names: Vec<(Arc<Face>, String)>,
    taken: HashSet<String>,
}

impl<'a> Assets<'a> {
    pub fn new(links: &'a Links) -> Self {
        let (images, surfaces, fonts, image_names, face_names) = Default::default();
        let taken = [BUILTIN_FONT.to_owned()].into();
        Self { images, surfaces, fonts, links, image_names, face_names, taken }
    }

    pub fn image(&mut self, image: &Image) -> Result<String, Error> {
        let version = image.version();
        let (id, kind) = match &version.content {
            Content::Surface { storage, .. } => (**storage, "surface"),
            _ => (version.id, "image"),
        };
        if let Some(name) = self.image_names.get(&id) {
            return Ok(name.clone());
        }
        let link = self.links.images.get(&id);
        let name = self.new_name(link, kind);
        match (&version.content, link) {
            (Content::Surface { size, .. }, _) => self.surfaces.put(&name, blank(*size)),
            (_, Some(path)) => self.images.put(&name, path.as_str()),
            (Content::Pending, _) => self.images.put(&name, Raw("null".to_owned())),
            (Content::Pixels(pixels), _) => self.images.put(&name, embed(pixels)?),
            (Content::Host(host), _) => self.images.put(&name, embed(&host_pixels(&**host)?)?),
            (Content::Vector(art), _) => {
                self.images.put(&name, data_uri::encode("image/svg+xml", art.file()))
            }
        };
        self.image_names.insert(id, name.clone());
        Ok(name)
    }

    /// A name or an array of them, or `None` for the built-in font alone.
    pub fn font(&mut self, font: &Font) -> Option<Raw> {
        let names: Vec<_> = font.faces().iter().map(|face| self.face(face)).collect();
        match &names[..] {
            [name] => (name != BUILTIN_FONT).then(|| Raw(name.json())),
            chain => Some(Raw(chain.json())),
        }
    }

    fn face(&mut self, face: &Arc<Face>) -> String {
        if face.is_builtin() {
            return BUILTIN_FONT.to_owned();
        } else if let Some(name) = find(&self.face_names, face) {
            return name.clone();
        }
        let link = find(&self.links.fonts, face);
        let name = self.new_name(link, "font");
        let file = link.cloned().unwrap_or_else(|| data_uri::encode("font/sfnt", &face.file));
        match face.index {
            0 => self.fonts.put(&name, file),
            index => self
                .fonts
                .put(&name, Object::default().put("file", file).put("index", index).finish()),
        };
        self.face_names.push((face.clone(), name.clone()));
        name
    }

    /// The name of the linked file, or else `kind`, with a number if that is taken.
    fn new_name(&mut self, link: Option<&String>, kind: &str) -> String {
        let stem = link.and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or(kind);
        let (mut name, mut number) = (stem.to_owned(), self.taken.len());
        while !self.taken.insert(name.clone()) {
            name = format!("{stem}-{number}");
            number += 1;
        }
        name
    }
}

fn find<'a>(table: &'a [(Arc<Face>, String)], face: &Arc<Face>) -> Option<&'a String> {
    table.iter().rfind(|(known, _)| Arc::ptr_eq(known, face)).map(|(_, text)| text)
}

fn embed(pixels: &Pixels) -> Result<Raw, Error> {
    Ok(match pixels.premultiplied() {
        [] => blank((pixels.width(), pixels.height())),
        _ => Raw(data_uri::encode("image/png", &pixels.to_png()?).json()),
    })
}

fn blank((width, height): (u32, u32)) -> Raw {
    Object::default().put("width", width).put("height", height).finish()
}
