//! Drawing into pixels that the user owns.

use crate::backend::{
    Abilities, Backend, FrameStart, InMemory, PixelRect, Plan, Remains, Rows, Target, TextureId,
};
use crate::{CostProfile, Error, Stats, limits};

/// Pixels of your own for [`Renderer::render_into`](crate::Renderer::render_into), such as a window's. They are
/// premultiplied, 8 bits a channel, in rows from the top.
///
/// `SkiaBackend` has an example.
#[derive(Debug)]
pub struct Buffer<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    format: Format,
    holds_last_frame: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Format {
    size: (u32, u32),
    is_bgra: bool,
}

/// What drawing into a [`Buffer`] did.
///
/// ```
/// # use prebake_core::{Buffer, Color, DrawList, Renderer};
/// # use prebake_skia::SkiaBackend;
/// let (mut renderer, mut list) = (Renderer::new(SkiaBackend::new(0, 0)?), DrawList::new());
/// let mut window = vec![0u32; 64 * 48];
/// list.reset(Color::WHITE);
/// let drawn = renderer.render_into(&list, Buffer::new(&mut window, 64, 48))?;
/// assert_eq!(drawn.changed.iter().map(|region| region.width * region.height).sum::<u32>(), 64 * 48);
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// What the frame took.
    pub stats: Stats,
    /// Every pixel that was written lies in one of these. There are none if the frame is the same as the last.
    pub changed: &'a [Region],
}

/// A rectangle of whole pixels in a [`Buffer`]. It is never empty.
///
/// See the example on [`Drawn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl<'a> Buffer<'a> {
    /// Pixels whose bytes are red, green, blue and alpha, with nothing between their rows.
    pub fn new(pixels: &'a mut [u32], width: u32, height: u32) -> Self {
        let format = Format { size: (width, height), is_bgra: false };
        Self { pixels, stride: width as usize, format, holds_last_frame: false }
    }

    /// The same from bytes. It fails unless they are whole pixels, at an address that is a multiple of 4.
    pub fn from_bytes(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self, Error> {
        let why = "a buffer's address and its length in bytes must be multiples of 4";
        let pixels = bytemuck::try_cast_slice_mut(bytes).map_err(|_| Error::Option(why.into()))?;
        Ok(Self::new(pixels, width, height))
    }

    /// Says that each row starts this many pixels after the one above. Those between are left alone.
    pub fn stride(self, pixels: usize) -> Self {
        Self { stride: pixels, ..self }
    }

    /// Says that the bytes are blue, green, red and alpha: `0xAARRGGBB`, as most windows have them.
    pub fn bgra(self) -> Self {
        Self { format: Format { is_bgra: true, ..self.format }, ..self }
    }

    /// Says whether the pixels are just as this renderer's last frame left them. If so, only what has
    /// changed is drawn. For `softbuffer`, that is `buffer.age() == 1`.
    pub fn holds_last_frame(self, holds_last_frame: bool) -> Self {
        Self { holds_last_frame, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        let ((width, height), stride, given) = (self.format.size, self.stride, self.pixels.len());
        limits::check_size(width, height)?;
        Error::check("the stride in pixels", stride as u64, i32::MAX as u64 / 2)?;
        let needed =
            u64::from(height).checked_sub(1).map_or(0, |it| it * stride as u64 + u64::from(width));
        let why = if stride < width as usize {
            format!("a buffer's stride is {stride}, which is less than its width of {width}")
        } else if needed > given as u64 {
            format!(
                "a {width}x{height} buffer with a stride of {stride} takes {needed} pixels, not {given}"
            )
        } else {
            return Ok(());
        };
        Err(Error::Option(why))
    }
}

/// What a renderer keeps from one buffer to the next.
#[derive(Debug, Default)]
pub(crate) struct Lender {
    /// That of the last frame, if that was drawn whole, into a buffer.
    last: Option<Format>,
    has_lent: bool,
    changed: Vec<Region>,
    /// By one plan.
    pieces: Vec<PixelRect>,
}

impl Lender {
    pub fn lend<'l, 'b, B>(
        &'l mut self,
        mut buffer: Buffer<'b>,
        backend: &'b mut B,
    ) -> Result<Lent<'l, 'b, B>, Error> {
        buffer.check()?;
        buffer.holds_last_frame &= self.last.take() == Some(buffer.format);
        self.has_lent = true;
        self.changed.clear();
        Ok(Lent { lender: self, buffer, backend })
    }

    /// Prepares for a frame on the backend's own target, and says whether the last was elsewhere.
    pub fn forget(&mut self) -> bool {
        self.last = None;
        std::mem::take(&mut self.has_lent)
    }
}

/// A backend, with a buffer as its target for one frame.
pub(crate) struct Lent<'l, 'b, B> {
    lender: &'l mut Lender,
    buffer: Buffer<'b>,
    backend: &'b mut B,
}

impl<'l, B> Lent<'l, '_, B> {
    pub fn finish(self) -> &'l [Region] {
        self.lender.last = Some(self.buffer.format);
        &self.lender.changed
    }
}

impl<B: InMemory> Backend for Lent<'_, '_, B> {
    fn abilities(&self) -> Abilities {
        self.backend.abilities()
    }

    fn profile(&self) -> CostProfile {
        self.backend.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        self.backend.resize(width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        let (width, height) = self.buffer.format.size;
        let most =
            if self.buffer.holds_last_frame { Remains::Everything } else { Remains::Textures };
        Ok(FrameStart { width, height, remains: self.backend.begin_frame()?.remains.min(most) })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let (Lender { changed, pieces, .. }, Buffer { pixels, stride, format, .. }) =
            (&mut *self.lender, &mut self.buffer);
        pieces.clear();
        let on_target = plan.passes.iter().filter(|pass| pass.target == Target::Main);
        pieces.extend(on_target.flat_map(|pass| Rows::changes(plan.ops(pass))));
        changed.extend(pieces.iter().map(|it| Region {
            x: it.x0 as u32,
            y: it.y0 as u32,
            width: it.width(),
            height: it.height(),
        }));
        let rows = Rows::new(pixels, format.size, *stride);
        self.backend.execute_on(plan, if format.is_bgra { rows.in_bgra(pieces) } else { rows })
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        self.backend.read_page(page)
    }
}
