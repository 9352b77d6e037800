//! Conversions to and from the images of other crates, each behind the feature of its name.

#[cfg(feature = "image")]
mod with_image {
    use image::{DynamicImage, RgbaImage};

    use crate::{Error, Image, Pixels};

    /// It fails past [`MAX_SIDE`](crate::limits::MAX_SIDE).
    impl TryFrom<RgbaImage> for Pixels {
        type Error = Error;

        fn try_from(image: RgbaImage) -> Result<Self, Error> {
            let (width, height) = image.dimensions();
            let mut bytes = image.into_raw();
            // Its container may be longer than its pixels.
            bytes.truncate(width as usize * height as usize * 4);
            Self::from_rgba(width, height, bytes)
        }
    }

    impl TryFrom<RgbaImage> for Image {
        type Error = Error;

        fn try_from(image: RgbaImage) -> Result<Self, Error> {
            Pixels::try_from(image).map(Self::from)
        }
    }

    impl TryFrom<DynamicImage> for Image {
        type Error = Error;

        fn try_from(image: DynamicImage) -> Result<Self, Error> {
            image.into_rgba8().try_into()
        }
    }

    impl From<&Pixels> for RgbaImage {
        fn from(pixels: &Pixels) -> Self {
            Self::from_raw(pixels.width(), pixels.height(), pixels.to_rgba()).unwrap_or_default()
        }
    }
}

#[cfg(feature = "tiny-skia")]
mod with_tiny_skia {
    use tiny_skia::{IntSize, Pixmap};

    use crate::{Error, Image, Pixels};

    /// It fails past [`MAX_SIDE`](crate::limits::MAX_SIDE).
    impl TryFrom<Pixmap> for Pixels {
        type Error = Error;

        fn try_from(pixmap: Pixmap) -> Result<Self, Error> {
            Self::from_premultiplied(pixmap.width(), pixmap.height(), pixmap.take())
        }
    }

    impl TryFrom<Pixmap> for Image {
        type Error = Error;

        fn try_from(pixmap: Pixmap) -> Result<Self, Error> {
            Pixels::try_from(pixmap).map(Self::from)
        }
    }

    /// It fails if there are no pixels.
    impl TryFrom<&Pixels> for Pixmap {
        type Error = Error;

        fn try_from(pixels: &Pixels) -> Result<Self, Error> {
            let (width, height) = (pixels.width(), pixels.height());
            IntSize::from_wh(width, height)
                .and_then(|size| Self::from_vec(pixels.premultiplied().to_vec(), size))
                .ok_or_else(|| Error::Image(format!("a Pixmap cannot be {width}x{height} pixels")))
        }
    }
}
