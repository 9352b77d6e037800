//! The images, surfaces and fonts of a scene or a stream, by name.

use std::collections::BTreeMap;

use prebake_core::limits::{MAX_FILE_BYTES, MAX_SCENE_PIXELS, check_size};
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
    pub pictures: BTreeMap<String, prebake_core::Picture>,
    /// Fonts with fallbacks, shared so that their layouts are too.
    chains: BTreeMap<Vec<String>, Font>,
    /// In all the images.
    pixels: u64,
}

impl Default for Assets {
    fn default() -> Self {
        let (images, surfaces, pictures, chains, pixels) = Default::default();
        let fonts = [(BUILTIN_FONT.to_owned(), Font::builtin())].into();
        Self { images, surfaces, fonts, pictures, chains, pixels }
    }
}

impl Assets {
    /// Takes in every entry that it can, so that one bad file spoils only the frames that use it,
    /// and returns the first fault. If they have too many pixels between them, it takes none.
    pub fn add(
        &mut self,
        images: Option<Images>,
        surfaces: Option<Surfaces>,
        fonts: Option<Fonts>,
        load: &mut Loader<'_>,
    ) -> Checked<()> {
        let (mut outcome, surfaces) = (Ok(()), surfaces.unwrap_or_default());
        // The text of an SVG may use them.
        for (name, FontEntry(face)) in fonts.unwrap_or_default() {
            outcome = outcome.and(self.add_font(&name, face, load).within(&*name).within("fonts"));
        }
        let fonts: Vec<Font> = self.fonts.values().cloned().collect();
        // Files are small beside their pixels, so many are read before any is decoded.
        let (mut waiting, mut bytes) = (Vec::new(), 0);
        let mut images = images.unwrap_or_default().into_iter().peekable();
        while let Some((name, picture)) = images.next() {
            let file = picture.map(|picture| Undecoded::read(picture, load));
            bytes += file.as_ref().map_or(0, Undecoded::bytes);
            waiting.push((name, file));
            if images.peek().is_none() || bytes > MAX_FILE_BYTES as usize {
                self.check_room(&waiting, &surfaces)?;
                for (name, file) in waiting.drain(..) {
                    let image = file.map_or(Ok(Image::pending()), |file| file.decode(&fonts));
                    let added = image.and_then(|image| self.add_image(&name, image));
                    outcome = outcome.and(added.within(&*name).within("images"));
                }
                bytes = 0;
            }
        }
        for (name, size) in surfaces {
            outcome = outcome.and(self.add_surface(&name, &size).within(&*name).within("surfaces"));
        }
        outcome
    }

    /// What could not be drawn of each image's file.
    pub fn warnings(&self) -> Vec<String> {
        let of = |(name, image): (&String, &Image)| {
            let name = quoted(name);
            image.warnings().into_iter().map(move |why| format!("in the image {name}: {why}"))
        };
        self.images.iter().flat_map(of).collect()
    }

    pub fn remove(&mut self, name: &str) {
        self.pixels -=
            self.images.remove(name).map_or(0, |image| area(image.version().content.stored_size()));
        self.surfaces.remove(name);
        self.pictures.remove(name);
        if self.fonts.remove(name).is_some() {
            self.chains.clear();
        }
    }

    #[inline]
    pub fn image(&self, name: &str) -> Checked<&Image> {
        find(&self.images, name, "image").within("image")
    }

    pub fn picture(&self, name: &str) -> Checked<&prebake_core::Picture> {
        find(&self.pictures, name, "picture").within("picture")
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

    /// Refuses images that would pass the limit together, from their sizes alone.
    fn check_room(
        &self,
        images: &[(String, Option<Undecoded>)],
        surfaces: &Surfaces,
    ) -> Checked<()> {
        let images =
            images.iter().filter_map(|(name, it)| Some(("images", name, it.as_ref()?.size()?)));
        let surfaces =
            surfaces.iter().map(|(name, it)| ("surfaces", name, (it.width.0, it.height.0)));
        let mut total = self.pixels;
        // One that is too large by itself has an error of its own.
        for (table, name, size) in
            images.chain(surfaces).filter(|(.., it)| check_size(it.0, it.1).is_ok())
        {
            total += area(size);
            check_pixels(total).map_err(Fault::from).within(&**name).within(table)?;
        }
        Ok(())
    }

    fn add_image(&mut self, name: &str, image: Image) -> Checked<()> {
        if self.images.contains_key(name) {
            return Err(Fault::new(format!("{} names an image already", quoted(name))));
        }
        self.pixels += area(self.room_for(image.version().content.stored_size())?);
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
        let font = File::read(face.file, load).parse(|bytes| Font::from_collection(bytes, index));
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

/// The bytes of a file or why there are none, and what to call it.
struct File(Result<Vec<u8>, String>, String);

impl File {
    fn read(source: Source, load: &mut Loader<'_>) -> Self {
        match source {
            Source::Embedded { bytes, .. } => Self(Ok(bytes), "the data URI".to_owned()),
            // A scene written on Windows must open elsewhere.
            Source::Path(path) => Self(load(&path.replace('\\', "/")), quoted(&path)),
        }
    }

    fn parse<T>(self, parse: impl FnOnce(Vec<u8>) -> Result<T, Error>) -> Checked<T> {
        let parsed = self.0.and_then(|bytes| parse(bytes).map_err(|why| why.to_string()));
        parsed.map_err(|why| Fault::new(format!("cannot read {}: {why}", self.1)))
    }
}

/// An image that has taken no memory for its pixels yet.
enum Undecoded {
    File(File),
    Transparent(u32, u32),
}

impl Undecoded {
    fn read(picture: Picture, load: &mut Loader<'_>) -> Self {
        match picture {
            Picture::File(source) => Self::File(File::read(source, load)),
            Picture::Transparent(size) => Self::Transparent(size.width.0, size.height.0),
        }
    }

    fn bytes(&self) -> usize {
        if let Self::File(File(Ok(bytes), _)) = self { bytes.len() } else { 0 }
    }

    fn size(&self) -> Option<(u32, u32)> {
        match self {
            Self::File(File(bytes, _)) => Image::stated_size(bytes.as_ref().ok()?),
            &Self::Transparent(width, height) => Some((width, height)),
        }
    }

    fn decode(self, fonts: &[Font]) -> Checked<Image> {
        match self {
            Self::File(file) => file.parse(|bytes| Image::decode_with_fonts(&bytes, fonts)),
            Self::Transparent(width, height) => {
                check_size(width, height)?;
                Ok(Image::from_rgba(width, height, vec![0; area((width, height)) as usize * 4])?)
            }
        }
    }
}
