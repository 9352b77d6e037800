//! SVG, kept as a tree and rasterised on demand.

mod css;
#[cfg(feature = "text")]
mod fonts;
mod markup;

use std::fmt;
use std::sync::Arc;

use resvg::tiny_skia;
use resvg::usvg::{self, ImageKind};

use super::{Format, Warnings};
use crate::assets::{Content, VectorImage};
use crate::{Error, Font, Pixels, Rect, file, limits};

/// Parsing and drawing recurse, and must fit the stack of any thread.
const MAX_DEPTH: u32 = 128;
/// What is left of that depth for an SVG that is embedded in another.
const EMBEDDED_DEPTH_SHARE: u32 = 4;
/// tiny-skia misplaces a hairline that the edge of its pixmap cuts, so that edge is kept out of sight.
const MARGIN: u32 = 2;

struct Svg {
    tree: usvg::Tree,
    size: (u32, u32),
    file: Vec<u8>,
    fonts: Vec<Font>,
}

pub(super) fn parse(bytes: &[u8], fonts: &[Font], warnings: &Warnings) -> Result<Content, Error> {
    #[cfg(feature = "text")]
    let library = fonts::Library::new(fonts, warnings);
    #[allow(clippy::needless_update, reason = "another crate may turn on usvg's fonts")]
    let resolvers = usvg::Resolvers {
        image_href: usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, options, resolvers| {
                let warn = |why| warnings.add(format!("an image in the SVG is not drawn: {why}"));
                embedded(bytes, options.max_depth, resolvers, warnings).map_err(warn).ok()
            }),
            // The default would read any file that the SVG names.
            resolve_string: Box::new(|link, _, _| {
                let link = Warnings::quote(link);
                warnings.add(format!("the SVG links to {link}, which is not read: embed it"));
                None
            }),
        },
        #[cfg(feature = "text")]
        font: &library,
        ..Default::default()
    };
    let tree = tree(bytes, MAX_DEPTH, &resolvers, warnings)?;
    let whole = |length: f32| (length.round() as u32).max(1);
    let size = (whole(tree.size().width()), whole(tree.size().height()));
    Error::check("a side of an SVG", size.0.max(size.1).into(), limits::MAX_VECTOR_SIDE.into())?;
    #[cfg(feature = "text")]
    let fonts = &library.used();
    Ok(Content::Vector(Arc::new(Svg { tree, size, file: bytes.to_vec(), fonts: fonts.to_vec() })))
}

fn tree(
    bytes: &[u8],
    max_depth: u32,
    resolvers: &usvg::Resolvers<'_>,
    warnings: &Warnings,
) -> Result<usvg::Tree, Error> {
    let refuse = |why: String| Error::Image(format!("in the SVG, {why}"));
    let text = file::text(bytes).map_err(|start| {
        refuse(format!("line {} is not UTF-8: save the file as UTF-8", start.split('\n').count()))
    })?;
    let text =
        markup::prepare(text.trim_start(), warnings).map_err(|why| refuse(why.to_string()))?;
    let font_family = "sans-serif".to_owned();
    let options = usvg::Options { max_depth, font_family, ..Default::default() };
    usvg::Tree::from_str(&text, &options, resolvers).map_err(|why| refuse(why.to_string()))
}

/// The image of a data URI, whatever type that states.
fn embedded(
    bytes: Arc<Vec<u8>>,
    max_depth: u32,
    resolvers: &usvg::Resolvers<'_>,
    warnings: &Warnings,
) -> Result<ImageKind, Error> {
    let kind = match Format::of(&bytes) {
        Some(Format::Svg) => {
            return tree(&bytes, max_depth / EMBEDDED_DEPTH_SHARE, resolvers, warnings)
                .map(ImageKind::SVG);
        }
        Some(Format::Png) => ImageKind::PNG,
        Some(Format::Jpeg) => ImageKind::JPEG,
        Some(Format::Webp) => ImageKind::WEBP,
        Some(Format::Gif) => ImageKind::GIF,
        _ => return Err(Error::Image("it is not a PNG, JPEG, WebP, GIF or SVG file".to_owned())),
    };
    // resvg decodes it as it draws, with no limit on its size, and says nothing if that fails.
    super::decode(&bytes, &[], warnings).map(|_| kind(bytes))
}

impl VectorImage for Svg {
    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn rasterize(&self, source: Rect, width: u32, height: u32) -> Option<Pixels> {
        limits::check_size(width, height).ok()?;
        // The art is stretched to its rounded size, which `source` is measured in.
        let (exact, (whole_width, whole_height)) = (self.tree.size(), self.size);
        let transform = tiny_skia::Transform::from_scale(
            whole_width as f32 / exact.width(),
            whole_height as f32 / exact.height(),
        )
        .post_translate(-source.x, -source.y)
        .post_scale(width as f32 / source.width, height as f32 / source.height)
        .post_translate(MARGIN as f32, MARGIN as f32);
        let padded = tiny_skia::Pixmap::new(width + 2 * MARGIN, height + 2 * MARGIN);
        let mut padded = padded.filter(|_| transform.is_finite())?;
        resvg::render(&self.tree, transform, &mut padded.as_mut());
        let inside = tiny_skia::IntRect::from_xywh(MARGIN as i32, MARGIN as i32, width, height)?;
        Pixels::from_premultiplied(width, height, padded.clone_rect(inside)?.take()).ok()
    }

    fn file(&self) -> &[u8] {
        &self.file
    }

    fn fonts(&self) -> &[Font] {
        &self.fonts
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Svg({}x{})", self.size.0, self.size.1)
    }
}
