//! The pictures of `examples/art`, embedded.

use std::ops::Index;

use prebake_core::{Error, Font, Image};

macro_rules! pictures {
    ($($variant:ident $name:literal,)*) => {
        /// One of the pictures. It serialises as its place in [`Picture::ALL`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Picture {
            $(#[doc = concat!("`", $name, ".png`")] $variant,)*
        }

        impl Picture {
            /// Every picture.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its file's name in `examples/art`, less `.png`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Its file.
            pub fn png(self) -> &'static [u8] {
                static FILES: &[&[u8]] =
                    &[$(include_bytes!(concat!("../../../examples/art/", $name, ".png"))),*];
                FILES[self as usize]
            }
        }
    };
}

pictures! {
    Fox "body-fox",
    Frog "body-frog",
    Owl "body-owl",
    Raccoon "body-raccoon",
    Axolotl "body-axolotl",
    Panda "body-panda",
    WizardHat "hat-wizard",
    PirateHat "hat-pirate",
    VikingHat "hat-viking",
    StrawHat "hat-straw",
    Crown "hat-crown",
    Toadstool "hat-toadstool",
    Blunderbuss "weapon-blunderbuss",
    Raygun "weapon-raygun",
    Sword "weapon-sword",
    Staff "weapon-staff",
    Rock "rock",
    Stump "stump",
    Crate "crate",
    Bush "bush",
    Oak "oak",
    Blossom "blossom",
    Crystal "crystal",
    Shield "badge-shield",
    Heart "badge-heart",
    Bolt "badge-bolt",
    Poison "badge-poison",
    Fire "badge-fire",
    Frost "badge-frost",
    Star "badge-star",
    Leaf "badge-leaf",
    Puffs "puffs",
    Grass "ground-grass",
    Sand "ground-sand",
    Stone "ground-stone",
    Water "ground-water",
    Tiles "tiles",
    Bee "bee",
}

#[cfg(feature = "serde")]
impl serde::Serialize for Picture {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

/// The decoded pictures, indexed by [`Picture`], and the font.
#[derive(Clone, Debug)]
pub struct Art {
    images: Vec<Image>,
    /// The font of every text.
    pub font: Font,
}

impl Art {
    /// Decodes every picture.
    pub fn load() -> Result<Self, Error> {
        let images = Picture::ALL.iter().map(|picture| Image::decode(picture.png()));
        Ok(Self { images: images.collect::<Result<_, _>>()?, font: Font::builtin() })
    }
}

impl Index<Picture> for Art {
    type Output = Image;

    fn index(&self, picture: Picture) -> &Image {
        &self.images[picture as usize]
    }
}
