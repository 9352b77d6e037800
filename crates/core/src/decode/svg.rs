//! SVG, kept as a tree and rasterised on demand.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::{tiny_skia, usvg};

use crate::assets::{Content, VectorImage};
use crate::{Error, Pixels, Rect, file, limits};

/// Parsing and drawing recurse, and must fit the stack of any thread.
const MAX_DEPTH: u32 = 128;

struct Svg {
    tree: usvg::Tree,
    size: (u32, u32),
    file: Vec<u8>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Content, Error> {
    let refuse = |why: &str| Error::Image(format!("in the SVG, {why}"));
    let text = file::text(bytes).map_err(|_| refuse("the text is not Unicode"))?;
    let embeds_image = AtomicBool::new(false);
    #[allow(clippy::needless_update, reason = "another crate may turn on usvg's fonts")]
    let resolvers = usvg::Resolvers {
        image_href: usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| {
                embeds_image.store(true, Ordering::Relaxed);
                None
            }),
            // The default would read any file that the SVG names.
            resolve_string: Box::new(|_, _, _| None),
        },
        ..Default::default()
    };
    let options = usvg::Options { max_depth: MAX_DEPTH, ..Default::default() };
    let tree = usvg::Tree::from_str(text.trim_start(), &options, &resolvers)
        .map_err(|why| refuse(&why.to_string()))?;
    // Neither would be drawn, and a picture with a part missing is worse than an error.
    if embeds_image.load(Ordering::Relaxed) {
        return Err(refuse("an embedded image is not supported: draw it as a sprite"));
    }
    if has_text(&text) {
        return Err(refuse("text is not supported: convert it to paths"));
    }
    let whole = |length: f32| (length.round() as u32).max(1);
    let size = (whole(tree.size().width()), whole(tree.size().height()));
    limits::check_size(size.0, size.1)?;
    Ok(Content::Vector(Arc::new(Svg { tree, size, file: bytes.to_vec() })))
}

/// Editors leave empty text elements behind, which do not count.
fn has_text(svg: &str) -> bool {
    use usvg::roxmltree::{Document, Node, ParsingOptions};

    let options = || ParsingOptions { allow_dtd: true, ..Default::default() };
    let written = |node: Node| node.is_text() && node.text().is_some_and(|t| !t.trim().is_empty());
    let is_text = |node: Node| node.has_tag_name("text") && node.descendants().any(written);
    svg.contains("text")
        && Document::parse_with_options(svg.trim_start(), options())
            .is_ok_and(|document| document.descendants().any(is_text))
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
        .post_scale(width as f32 / source.width, height as f32 / source.height);
        let mut pixmap = tiny_skia::Pixmap::new(width, height).filter(|_| transform.is_finite())?;
        resvg::render(&self.tree, transform, &mut pixmap.as_mut());
        Pixels::from_premultiplied(width, height, pixmap.take()).ok()
    }

    fn file(&self) -> &[u8] {
        &self.file
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Svg({}x{})", self.size.0, self.size.1)
    }
}
