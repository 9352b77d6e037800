//! The images, surfaces and fonts of a scene or a stream, by name.

use std::collections::BTreeMap;

use prebake_core::limits::{MAX_SCENE_PIXELS, check_size};
use prebake_core::{Error, Font, Image, Surface};

use crate::fault::{Checked, Fault, Within};
use crate::schema::{
    BUILTIN_FONT, Face, FontEntry, FontNames, Fonts, Images, Picture, Size, Source, Surfaces,
};
use crate::spelling::{quoted, unknown};

/// Gives the bytes at a path.
pub type Loader<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Each missing character is looked for in every one.
const MAX_FALLBACKS: usize = 256;
/// A stream may ask for ever new orders of fonts. Forgetting them costs only their layouts.
const MAX_CHAINS: usize = 1024;

#[derive(Debug)]
pub struct Assets {
    /// Surfaces are among them.
    images: BTreeMap<String, Image>,
    surfaces: BTreeMap<String, Surface>,
    fonts: BTreeMap<String, Font>,
    /// Fonts with fallbacks, shared so that their layouts are too.
    chains: BTreeMap<Vec<String>, Font>,
    /// In all the images.
    pixels: u64,
}

impl Default for Assets {
    fn default() -> Self {
        let (images, surfaces, chains, pixels) = Default::default();
        let fonts = [(BUILTIN_FONT.to_owned(), Font::builtin())].into();
        Self { images, surfaces, fonts, chains, pixels }
    }
}

impl Assets {
    /// Takes in every entry that it can, so that one bad file spoils only the frames that use it,
    /// and returns the first fault.
    pub fn add(
        &mut self,
        images: Option<Images>,
        surfaces: Option<Surfaces>,
        fonts: Option<Fonts>,
        load: &mut Loader<'_>,
    ) -> Checked<()> {
        let mut outcome = Ok(());
        for (name, picture) in images.unwrap_or_default() {
            let added = self.open(picture, load).and_then(|image| self.add_image(&name, image));
            outcome = outcome.and(added.within(&*name).within("images"));
        }
        for (name, size) in surfaces.unwrap_or_default() {
            outcome = outcome.and(self.add_surface(&name, &size).within(&*name).within("surfaces"));
        }
        for (name, FontEntry(face)) in fonts.unwrap_or_default() {
            outcome = outcome.and(self.add_font(&name, face, load).within(&*name).within("fonts"));
        }
        outcome
    }

    pub fn remove(&mut self, name: &str) {
        self.pixels -= self.images.remove(name).and_then(|image| image.size()).map_or(0, area);
        self.surfaces.remove(name);
        if self.fonts.remove(name).is_some() {
            self.chains.clear();
        }
    }

    #[inline]
    pub fn image(&self, name: &str) -> Checked<&Image> {
        find(&self.images, name, "image").within("image")
    }

    pub fn surface(&self, name: &str) -> Checked<Surface> {
        find(&self.surfaces, name, "surface").cloned().within("surface")
    }

    pub fn font(&mut self, FontNames(names): &FontNames) -> Checked<Font> {
        if let [name] = &names[..] {
            return find(&self.fonts, name, "font").cloned().within(0);
        } else if let Some(chain) = self.chains.get(names) {
            return Ok(chain.clone());
        }
        Error::check("the number of fallbacks", names.len() as u64, MAX_FALLBACKS as u64)?;
        if self.chains.len() >= MAX_CHAINS {
            self.chains.clear();
        }
        let mut faces = Vec::new();
        for (index, name) in names.iter().enumerate() {
            faces.extend(find(&self.fonts, name, "font").within(index)?.faces());
        }
        Ok(self.chains.entry(names.clone()).or_insert(Font::from_faces(faces)).clone())
    }

    fn open(&self, picture: Option<Picture>, load: &mut Loader<'_>) -> Checked<Image> {
        match picture {
            None => Ok(Image::pending()),
            Some(Picture::File(source)) => open(source, load, |bytes| Image::decode(&bytes)),
            Some(Picture::Transparent(size)) => {
                let (width, height) = self.room_for((size.width.0, size.height.0))?;
                Ok(Image::from_rgba(width, height, vec![0; area((width, height)) as usize * 4])?)
            }
        }
    }

    fn add_image(&mut self, name: &str, image: Image) -> Checked<()> {
        if self.images.contains_key(name) {
            return Err(Fault::new(format!("{} names an image already", quoted(name))));
        }
        self.pixels += area(self.room_for(image.size().unwrap_or_default())?);
        self.images.insert(name.to_owned(), image);
        Ok(())
    }

    fn add_surface(&mut self, name: &str, size: &Size) -> Checked<()> {
        let surface = Surface::new(size.width.0, size.height.0)?;
        self.add_image(name, surface.image().clone())?;
        self.surfaces.insert(name.to_owned(), surface);
        Ok(())
    }

    fn add_font(&mut self, name: &str, face: Face, load: &mut Loader<'_>) -> Checked<()> {
        let index = face.index.unwrap_or_default().0;
        let font = open(face.file, load, |bytes| Font::from_collection(bytes, index));
        self.fonts.insert(name.to_owned(), font.within("file")?);
        self.chains.clear();
        Ok(())
    }

    /// `size`, if one more image of it is within the limits.
    fn room_for(&self, size: (u32, u32)) -> Result<(u32, u32), Error> {
        check_size(size.0, size.1)?;
        check_pixels(self.pixels + area(size))?;
        Ok(size)
    }
}

pub fn check_pixels(total: u64) -> Result<(), Error> {
    Error::check("the number of pixels in all images", total, MAX_SCENE_PIXELS.into())
}

pub fn area((width, height): (u32, u32)) -> u64 {
    u64::from(width) * u64::from(height)
}

#[inline]
fn find<'a, T>(table: &'a BTreeMap<String, T>, name: &str, what: &str) -> Checked<&'a T> {
    table.get(name).ok_or_else(|| Fault::new(unknown(what, name, table.keys().map(|key| &**key))))
}

fn open<T>(
    source: Source,
    load: &mut Loader<'_>,
    parse: impl FnOnce(Vec<u8>) -> Result<T, Error>,
) -> Checked<T> {
    let (bytes, name) = match source {
        Source::Embedded { bytes, .. } => (Ok(bytes), "the data URI".to_owned()),
        // A scene written on Windows must open elsewhere.
        Source::Path(path) => (load(&path.replace('\\', "/")), quoted(&path)),
    };
    let parsed = bytes.and_then(|bytes| parse(bytes).map_err(|why| why.to_string()));
    parsed.map_err(|why| Fault::new(format!("cannot read {name}: {why}")))
}
