//! Where fonts come from.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use harfrust::font::Blob;

use super::Face;
use crate::text::Font;
use prebake_ops::{Error, file};

static BUILTIN_FILE: &[u8] = include_bytes!("../../../fonts/Inter.ttf");

// The module needs the feature anyway, but rustdoc labels only by this.
#[cfg(feature = "text")]
impl Font {
    /// Reads a TTF, OTF, WOFF or WOFF2 font, or the first font of a collection.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::from_collection(bytes, 0)
    }

    /// Reads the font at `index` in a collection, such as a TTC file.
    pub fn from_collection(bytes: impl Into<Vec<u8>>, index: u32) -> Result<Self, Error> {
        Self::from_blob(bytes.into().into(), index)
    }

    /// Reads a font file, as [`Font::from_bytes`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::open(path.as_ref(), Self::from_bytes)
    }

    /// Inter, a sans serif with weights from 100 to 900, for Latin, Greek and Cyrillic. Every call
    /// gives a clone of one handle.
    ///
    /// ```
    /// # use prebake_vector::text::{Font, TextStyle};
    /// let style = TextStyle::new(&Font::builtin(), 20.0);
    /// let normal = style.measure("Hello").unwrap();
    /// assert!(style.weight(700.0).measure("Hello").unwrap().width > normal.width);
    /// ```
    pub fn builtin() -> Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            Font::from_blob(BUILTIN_FILE.into(), 0).expect("the built-in font is valid")
        });
        FONT.clone()
    }

    fn from_blob(bytes: Blob, index: u32) -> Result<Self, Error> {
        file::check_length(bytes.len() as u64)?;
        let tables = match bytes.first_chunk() {
            Some(b"wOFF" | b"wOF2") => unpack_woff(&bytes)?,
            _ => bytes.clone(),
        };
        Ok(Self::from_faces(vec![Arc::new(Face::new(bytes, tables, index)?)]))
    }
}

impl Face {
    /// Whether it is the face of [`Font::builtin`].
    pub fn is_builtin(&self) -> bool {
        std::ptr::eq(&*self.file, BUILTIN_FILE)
    }
}

#[cfg(feature = "woff2")]
fn unpack_woff(bytes: &[u8]) -> Result<Blob, Error> {
    let unpack =
        if bytes.starts_with(b"wOFF") { wuff::decompress_woff1 } else { wuff::decompress_woff2 };
    unpack(bytes).map(Blob::from).map_err(|_| refuse("the WOFF or WOFF2 file is damaged"))
}

#[cfg(not(feature = "woff2"))]
fn unpack_woff(_: &[u8]) -> Result<Blob, Error> {
    Err(refuse("it is WOFF or WOFF2, and prebake was built without its `woff2` feature"))
}

fn refuse(why: &str) -> Error {
    Error::Font(why.to_owned())
}
