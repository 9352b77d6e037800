//! Names for the images, surfaces and fonts that frames use, and an entry for each, made once.

use std::any::Any;
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Weak};

use prebake_core::inspect::Content;
use prebake_core::{Error, Font, Image, Pixels};
use prebake_ops::digest::{Digest, Map};
use prebake_vector::text::Face;

use super::changed;
use crate::decode::{area, check_pixels};
use crate::schema::{
    self, BUILTIN_FONT, FontEntry, FontNames, Fonts, Images, Picture, Pictures, Size, Source,
    Surfaces, Whole,
};
use crate::snapshots::{contents, host_pixels};

/// The paths to write in place of data.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// By the id of the version.
    pub images: Map<u64, String>,
    pub fonts: Vec<(Arc<Face>, String)>,
}

/// The entries that have yet to be written.
#[derive(Debug, Default)]
pub struct NewAssets {
    pub images: Option<Images>,
    pub surfaces: Option<Surfaces>,
    pub fonts: Option<Fonts>,
    pub pictures: Option<Pictures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Identity {
    /// The id of a version, or of a surface's storage.
    Image(u64),
    /// An address, which a weak pointer keeps from being used again.
    Face(usize),
    /// The address of a picture as it was measured.
    Picture(usize),
}

#[derive(Debug)]
struct Named {
    name: String,
    /// Shows when the program has let it go.
    asset: Weak<dyn Any + Send + Sync>,
    pixels: u64,
}

#[derive(Debug, Default)]
pub struct Assets {
    new: NewAssets,
    links: Links,
    names: Map<Identity, Named>,
    /// What each named picture showed when it was written.
    shown: Map<String, Digest>,
    /// The names of pictures that have been written again since.
    outdated: Vec<Named>,
    /// In all the images that have names.
    pixels: u64,
    taken: HashSet<String>,
    /// How many names have been given.
    count: u64,
}

impl Assets {
    pub fn new(links: Links) -> Self {
        Self { links, ..Self::default() }
    }

    pub fn take_new(&mut self) -> NewAssets {
        std::mem::take(&mut self.new)
    }

    /// Forgets the assets that the program has dropped or replaced, and returns their names.
    pub fn take_dropped(&mut self) -> Vec<String> {
        let dropped = self.names.extract_if(|_, named| named.asset.strong_count() == 0);
        let dropped: Vec<_> =
            dropped.map(|(_, named)| named).chain(self.outdated.drain(..)).collect();
        for Named { name, pixels, .. } in &dropped {
            self.pixels -= pixels;
            self.taken.remove(name);
            self.shown.remove(name);
            self.new.pictures.as_mut().map(|entries| entries.remove(name));
            // A frame that failed may have left its entry unsent.
            self.new.images.as_mut().map(|entries| entries.remove(name));
            self.new.surfaces.as_mut().map(|entries| entries.remove(name));
            self.new.fonts.as_mut().map(|entries| entries.remove(name));
        }
        dropped.into_iter().map(|named| named.name).collect()
    }

    pub fn image(&mut self, image: &Image) -> Result<String, Error> {
        let version = image.version();
        let (id, kind, watched): (_, _, Arc<dyn Any + Send + Sync>) = match &version.content {
            Content::Surface { storage, .. } => (**storage, "surface", storage.clone()),
            _ => (version.id, "image", version.clone()),
        };
        if let Some(Named { name, .. }) = self.names.get(&Identity::Image(id)) {
            return Ok(name.clone());
        }
        // A reader would refuse it, and never be sent it again.
        let pixels = area(version.content.stored_size());
        check_pixels(self.pixels + pixels)?;
        if let Content::Vector(art) = &version.content {
            art.fonts().iter().for_each(|font| _ = self.font(font));
        }
        let link = self.links.images.get(&id).cloned();
        let picture = match (&version.content, &link) {
            (Content::Surface { .. }, _) | (Content::Pending, None) => None,
            (_, Some(path)) => Some(Picture::File(Source::Path(path.clone()))),
            (Content::Pixels(pixels), _) => Some(picture(pixels)?),
            (Content::Host(host), _) => Some(picture(&host_pixels(&**host)?)?),
            (Content::Vector(art), _) => {
                Some(Picture::File(embedded("image/svg+xml", art.file().to_vec())))
            }
        };
        let name = self.name(Identity::Image(id), (&watched, pixels), link.as_deref(), kind);
        if let Content::Surface { size: (width, height), .. } = version.content {
            self.new.surfaces.get_or_insert_default().insert(name.clone(), size(width, height));
        } else {
            self.new.images.get_or_insert_default().insert(name.clone(), picture);
        }
        Ok(name)
    }

    /// A picture is written again once an image or a font in it has been replaced.
    pub fn picture(&mut self, picture: &prebake_core::Picture) -> Result<String, Error> {
        let measured = picture.measured();
        let (identity, shown) =
            (Identity::Picture(Arc::as_ptr(&measured) as usize), contents(picture));
        match self.names.get(&identity) {
            Some(Named { name, .. }) if self.shown.get(name) == Some(&shown) => {
                return Ok(name.clone());
            }
            _ => self.outdated.extend(self.names.remove(&identity)),
        }
        let commands = super::commands(measured.list(), self)?;
        let name = self.name(identity, (&(measured as _), 0), None, "picture");
        self.shown.insert(name.clone(), shown);
        self.new.pictures.get_or_insert_default().insert(name.clone(), commands);
        Ok(name)
    }

    /// `None` for the built-in font alone.
    pub fn font(&mut self, font: &Font) -> Option<FontNames> {
        match &font.faces()[..] {
            [face] if face.is_builtin() => None,
            faces => Some(FontNames(faces.iter().map(|face| self.face(face)).collect())),
        }
    }

    fn face(&mut self, face: &Arc<Face>) -> String {
        let identity = Identity::Face(Arc::as_ptr(face) as usize);
        if face.is_builtin() {
            return BUILTIN_FONT.to_owned();
        } else if let Some(Named { name, .. }) = self.names.get(&identity) {
            return name.clone();
        }
        let link = self.links.fonts.iter().rfind(|(linked, _)| Arc::ptr_eq(linked, face));
        let link = link.map(|(_, path)| path.clone());
        let name = self.name(identity, (&(face.clone() as _), 0), link.as_deref(), "font");
        let file = link.map_or_else(|| embedded("font/sfnt", face.file.to_vec()), Source::Path);
        let entry = FontEntry(schema::Face { file, index: changed(face.index).map(Whole) });
        self.new.fonts.get_or_insert_default().insert(name.clone(), entry);
        name
    }

    /// Names an asset after its linked file, or else `kind`, with a number if that is taken.
    fn name(
        &mut self,
        identity: Identity,
        (asset, pixels): (&Arc<dyn Any + Send + Sync>, u64),
        link: Option<&str>,
        kind: &str,
    ) -> String {
        let stem = link.and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or(kind);
        self.count += 1;
        let (mut name, mut number) = (stem.to_owned(), self.count);
        while name == BUILTIN_FONT || !self.taken.insert(name.clone()) {
            name = format!("{stem}-{number}");
            number += 1;
        }
        self.pixels += pixels;
        self.names
            .insert(identity, Named { name: name.clone(), asset: Arc::downgrade(asset), pixels });
        name
    }
}

fn picture(pixels: &Pixels) -> Result<Picture, Error> {
    Ok(match pixels.premultiplied() {
        [] => Picture::Transparent(size(pixels.width(), pixels.height())),
        _ => Picture::File(embedded("image/png", pixels.to_png()?)),
    })
}

fn embedded(media_type: &str, bytes: Vec<u8>) -> Source {
    Source::Embedded { media_type: media_type.to_owned(), bytes }
}

fn size(width: u32, height: u32) -> Size {
    Size { width: Whole(width), height: Whole(height) }
}
