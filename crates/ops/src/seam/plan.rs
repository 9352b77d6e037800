use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::{Edge, GradientBrush, Op, PatternBrush, Tap};
use crate::{PixelRect, Segment, Span, Stop};

/// Names a texture. Ids are small and dense, so they can index a table, and one is used again only
/// in a plan after the one that freed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub u32);

/// What a texture's pixels hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Four bytes: premultiplied sRGB values, which are never linearised.
    Rgba,
    /// One byte of coverage.
    Alpha,
}

impl Format {
    /// The size of one pixel.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Alpha => 1,
        }
    }
}

/// Where a texture's pixels come from.
#[derive(Clone, Debug)]
pub enum Usage {
    /// From uploads.
    Uploaded,
    /// From passes.
    Rendered,
    /// From passes, each of which starts by clearing its own cell. It is only ever read back.
    Page,
    /// It is this object of the platform's, and is only read.
    Host(Arc<dyn Any + Send + Sync>),
}

/// A texture to make. It starts transparent.
#[derive(Clone, Debug)]
pub struct NewTexture {
    /// Its name from now on.
    pub id: TextureId,
    /// At least 1.
    pub width: u32,
    /// At least 1.
    pub height: u32,
    /// Only uploaded textures can be [`Format::Alpha`].
    pub format: Format,
    /// Where its pixels come from.
    pub usage: Usage,
    /// This plan writes it whole, and no later one writes to it.
    pub written_once: bool,
}

/// Pixels made on the CPU, which replace part of a texture; see [`Plan::upload_bytes`].
#[derive(Clone, Debug)]
pub struct Upload {
    /// The texture.
    pub texture: TextureId,
    /// The part replaced.
    pub area: PixelRect,
    /// Where the pixels are.
    pub data: UploadData,
}

/// Where an upload's pixels are.
#[derive(Clone, Debug)]
pub enum UploadData {
    /// In this part of [`Plan::staging`].
    Staged(Range<usize>),
    /// In an image, which is not copied.
    Image(Arc<dyn SharedBytes>),
}

/// Pixels that a plan shares with their owner.
pub trait SharedBytes: Debug + Send + Sync {
    /// Premultiplied RGBA, in rows with no padding.
    fn bytes(&self) -> &[u8];
}

/// Pixels made on the CPU, which replace part of the backend's own target.
#[derive(Clone, Debug)]
pub struct Put {
    /// The part replaced.
    pub area: PixelRect,
    /// Its part of [`Plan::staging`]: premultiplied RGBA, in rows with no padding.
    pub bytes: Range<usize>,
}

/// What a pass draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A [`Usage::Rendered`] texture.
    Texture(TextureId),
    /// The backend's own target.
    Main,
}

/// A run of operations on one target, which keeps its pixels until an operation changes them.
/// A pass never reads its own target.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// What it draws to.
    pub target: Target,
    /// Its part of [`Plan::ops`](field@Plan::ops).
    pub ops: Span,
    /// Greater than that of every pass whose result it reads.
    pub stage: u32,
}

/// All that a backend must do: make textures, upload, put, run the passes in order, then free.
///
/// Only the last pass can be to [`Target::Main`]. Passes to one atlas page are adjacent wherever
/// what they read allows it, so that a GPU can run them as one.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// First, the textures to make.
    pub new_textures: Vec<NewTexture>,
    /// Then the pixels to put in them, or in older ones.
    pub uploads: Vec<Upload>,
    /// Then the pixels to put on the target, if the backend [takes any](super::Abilities::takes_puts).
    pub puts: Vec<Put>,
    /// Then the drawing.
    pub passes: Vec<Pass>,
    /// Last, the textures to free.
    pub frees: Vec<TextureId>,
    /// Whether the frame is whole after this plan, and may be presented. A frame is split into
    /// several plans when its temporary textures would take too much memory at once.
    pub ends_frame: bool,
    /// What [`Brush::Gradient`](super::Brush::Gradient) indexes.
    pub gradients: Vec<GradientBrush>,
    /// What [`GradientBrush::stops`] indexes.
    pub stops: Vec<Stop>,
    /// What [`Brush::Pattern`](super::Brush::Pattern) indexes.
    pub patterns: Vec<PatternBrush>,
    /// What [`Draw::Path`](super::Draw::Path) indexes.
    pub segments: Vec<Segment>,
    /// What [`PathStyle::Stroke`](super::PathStyle::Stroke) indexes.
    pub dashes: Vec<f32>,
    /// What [`Draw::Fill`](super::Draw::Fill) indexes.
    pub edges: Vec<Edge>,
    /// What [`Convolution::taps`](super::Convolution::taps) indexes.
    pub taps: Vec<Tap>,
    /// What [`Pass::ops`] indexes.
    pub ops: Vec<Op>,
    /// What [`UploadData::Staged`] and [`Put::bytes`] index.
    pub staging: Vec<u8>,
}

impl Plan {
    /// A pass's operations, in painter's order.
    pub fn ops(&self, pass: &Pass) -> &[Op] {
        pass.ops.of(&self.ops)
    }

    /// An upload's pixels in its texture's format, in rows with no padding.
    pub fn upload_bytes<'a>(&'a self, upload: &'a Upload) -> &'a [u8] {
        match &upload.data {
            UploadData::Staged(range) => &self.staging[range.clone()],
            UploadData::Image(pixels) => pixels.bytes(),
        }
    }

    /// Takes in bytes for an upload.
    pub fn stage(&mut self, bytes: &[u8]) -> UploadData {
        self.staging.extend_from_slice(bytes);
        UploadData::Staged(self.staging.len() - bytes.len()..self.staging.len())
    }

    /// Takes in `part` of some RGBA bytes, which are in rows of `width` pixels, and says where they went.
    pub fn stage_part(&mut self, bytes: &[u8], width: u32, part: PixelRect) -> Range<usize> {
        let (start, columns) = (self.staging.len(), part.x0 as usize * 4..part.x1 as usize * 4);
        self.staging.reserve(part.area() as usize * 4);
        for row in bytes.chunks(width as usize * 4).take(part.y1 as usize).skip(part.y0 as usize) {
            self.staging.extend_from_slice(&row[columns.clone()]);
        }
        start..self.staging.len()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.new_textures.clear();
        self.uploads.clear();
        self.puts.clear();
        self.passes.clear();
        self.frees.clear();
        self.ends_frame = false;
        self.gradients.clear();
        self.stops.clear();
        self.patterns.clear();
        self.segments.clear();
        self.dashes.clear();
        self.edges.clear();
        self.taps.clear();
        self.ops.clear();
        self.staging.clear();
    }
}
