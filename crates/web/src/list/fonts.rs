//! Where a renderer's fonts come from. With no text, each is one that never arrives.

use prebake_core::{Error, Font};

/// A program may try ever new orders of fonts. Forgetting them costs only their layouts.
const MAX_CHAINS: usize = 64;

pub struct Fonts {
    /// What stands for every font, if text is left out.
    absent: Option<Font>,
    /// A font, its fallback, and the two together. That is kept, since it holds their layouts.
    chains: Vec<[Font; 3]>,
}

impl Fonts {
    pub fn new(has_text: bool) -> Self {
        Self { absent: (!has_text).then(Font::pending), chains: Vec::new() }
    }

    pub fn builtin(&self) -> Font {
        self.absent.clone().unwrap_or_else(shaped::builtin)
    }

    pub fn read(&self, file: Vec<u8>) -> Result<Font, Error> {
        self.absent.clone().map_or_else(|| shaped::read(file), Ok)
    }

    pub fn with_fallback(&mut self, font: Font, fallback: Font) -> Font {
        if let Some([.., chain]) = self.chains.iter().find(|it| it[0] == font && it[1] == fallback)
        {
            return chain.clone();
        }
        self.chains.truncate(MAX_CHAINS - 1);
        let chain = font.with_fallback(&fallback);
        self.chains.insert(0, [font, fallback, chain.clone()]);
        chain
    }

    /// Lets go of every font that it holds.
    pub fn clear(&mut self) {
        self.chains.clear();
    }
}

#[cfg(feature = "text")]
mod shaped {
    use super::{Error, Font};

    pub fn builtin() -> Font {
        Font::builtin()
    }

    pub fn read(file: Vec<u8>) -> Result<Font, Error> {
        Font::from_bytes(file)
    }
}

#[cfg(not(feature = "text"))]
mod shaped {
    use super::{Error, Font};

    pub fn builtin() -> Font {
        Font::pending()
    }

    pub fn read(_: Vec<u8>) -> Result<Font, Error> {
        Ok(Font::pending())
    }
}
