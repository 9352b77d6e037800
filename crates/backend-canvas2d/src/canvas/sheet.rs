//! Offscreen canvases of our own.

use prebake_core::Error;

use super::{LossWatch, OwnedBitmap, Painter, context_in, resize};
use crate::js;
use crate::kind::Kind;

/// More than a frame is likely to bake. They hold no pixels.
const MAX_EMPTY_SHEETS: usize = 256;

/// A canvas that nobody sees, whose memory goes when this does.
pub struct Sheet {
    pub canvas: js::Canvas,
    pub painter: Painter,
    kind: Kind,
}

impl Sheet {
    pub fn new(width: u32, height: u32, kind: Kind) -> Result<Box<Self>, Error> {
        let canvas =
            if kind.is_element { js::create_element("canvas") } else { js::Canvas::new(1, 1) };
        let canvas = canvas.map_err(js::unavailable)?;
        resize(&canvas, width, height)?;
        let context = context_in(&canvas, kind.in_software)
            .map_err(|_| Error::OutOfMemory { width, height })?;
        let mut painter = Painter::new(context, width, height);
        painter.reset(width, height);
        Ok(Box::new(Self { canvas, painter, kind }))
    }

    /// Takes the pixels out as a bitmap, if this kind of canvas can do that.
    pub fn freeze(&self) -> Option<OwnedBitmap> {
        (!self.kind.is_element)
            .then(|| self.canvas.transfer_to_image_bitmap().ok().map(OwnedBitmap))
            .flatten()
    }

    /// Gives the pixels up now, rather than when the collector gets to them.
    fn empty(&self) {
        // Only a canvas that was sent to another thread refuses, and ours never are.
        let _ = self.canvas.set_width(0);
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        self.empty();
    }
}

/// Hands out sheets, used ones first: that is quicker in Firefox, and leaves no garbage.
pub struct SheetPool {
    #[expect(clippy::vec_box, reason = "sheets are large, and move in and out of textures")]
    empty: Vec<Box<Sheet>>,
    pub losses: LossWatch,
    /// That of new sheets.
    pub kind: Kind,
}

impl SheetPool {
    pub fn new() -> Self {
        Self { empty: Vec::new(), losses: LossWatch::new(), kind: Kind::OFFSCREEN }
    }

    /// A transparent sheet of this size.
    pub fn take(&mut self, width: u32, height: u32) -> Result<Box<Sheet>, Error> {
        let Some(mut sheet) = self.empty.pop().filter(|it| it.kind == self.kind) else {
            let sheet = Sheet::new(width, height, self.kind)?;
            self.losses.watch(&sheet.canvas);
            return Ok(sheet);
        };
        resize(&sheet.canvas, width, height)?;
        sheet.painter.reset(width, height);
        Ok(sheet)
    }

    /// `sheet` if it is an element, or else a transparent element of its size.
    pub fn as_element(&mut self, sheet: Box<Sheet>) -> Result<Box<Sheet>, Error> {
        if sheet.kind.is_element {
            return Ok(sheet);
        }
        let (width, height) = sheet.painter.bounds().size();
        self.give_back(sheet);
        Sheet::new(width, height, Kind { is_element: true, ..self.kind })
            .inspect(|element| self.losses.watch(&element.canvas))
    }

    pub fn give_back(&mut self, sheet: Box<Sheet>) {
        if sheet.kind == self.kind && self.empty.len() < MAX_EMPTY_SHEETS {
            sheet.empty();
            self.empty.push(sheet);
        }
    }

    /// Drops the pooled sheets, whose contexts may be lost.
    pub fn clear(&mut self) {
        self.empty.clear();
    }
}
