//! Tints, silhouettes and brightness, by compositing alone: Safari has no `filter`, and a readback
//! would stall the GPU or be refused.

use prebake_core::Error;
use prebake_core::backend::{Op, PixelRect, Recolor};
use wasm_bindgen::JsValue;

use super::{Drawing, level, operation};
use crate::canvas::{Keyword, Painter, Sheet, SheetPool};
use crate::js;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

impl Drawing<'_> {
    /// Draws an image onto a scratch sheet, changes its colours there, and copies the result.
    pub(super) fn recolored(
        &mut self,
        op: &Op,
        recolor: Recolor,
        painter: &mut Painter,
    ) -> Result<u32, Error> {
        let plain = op.plain();
        let area = plain.area;
        let mut sheet = self.scratch.take(area, self.pool)?;
        // Clearing all of it tells the browser that it need not keep a copy for earlier readers.
        sheet.painter.clear(sheet.painter.bounds());
        let mut calls = 2 + self.draw(&plain, &mut sheet.painter)?;

        calls += match recolor {
            Recolor::None => 0,
            Recolor::Flat(color) => {
                cover(&mut sheet, area, Keyword::SourceAtop, 1.0, color.map(level))
            }
            Recolor::Scale([r, g, b]) if r == g && g == b && r < 1.0 => {
                cover(&mut sheet, area, Keyword::SourceAtop, 1.0 - r, BLACK)
            }
            Recolor::Scale(factors) => {
                let mut result = self.scratch.take(area, self.pool)?;
                let mut divisor = self.scratch.take(area, self.pool)?;
                let calls = scale(&sheet, area, factors, &mut result, &mut divisor);
                self.scratch.give_back(divisor, self.pool);
                self.scratch.give_back(std::mem::replace(&mut sheet, result), self.pool);
                calls.map_err(js::refused)?
            }
        };

        painter.composite(operation(op.blend), op.alpha);
        painter.copy(&sheet.canvas, area, op.area).map_err(js::refused)?;
        self.scratch.give_back(sheet, self.pool);
        Ok(calls)
    }
}

/// Leaves in `result` the colours of `source` times `factors`, with its alpha unchanged.
///
/// Blend modes mix their own colour into whatever is translucent, so the work is done on an opaque
/// picture of the premultiplied colours, and alpha is divided out and put back at the end.
fn scale(
    source: &Sheet,
    area: PixelRect,
    factors: [f32; 3],
    result: &mut Sheet,
    divisor: &mut Sheet,
) -> Result<u32, JsValue> {
    let mut calls = cover(result, area, Keyword::SourceOver, 1.0, BLACK);
    calls += overlay(result, area, Keyword::SourceOver, source)?;

    if factors.iter().any(|&factor| factor < 1.0) {
        calls += cover(result, area, Keyword::Multiply, 1.0, factors.map(level));
    }
    // `color-dodge` divides by one minus its colour. Eight bits give only coarse divisors for a
    // large factor, so a second step makes up what the first fell short by.
    let mut left = factors.map(|factor| factor.max(1.0));
    for rounding in [f32::ceil, f32::round] {
        let divisors = left.map(|factor| rounding(255.0 / factor).max(1.0));
        if divisors != [255.0; 3] {
            calls += cover(result, area, Keyword::ColorDodge, 1.0, divisors.map(|d| 255 - d as u8));
        }
        left = std::array::from_fn(|i| (left[i] * divisors[i] / 255.0).max(1.0));
    }

    // A grey of one minus alpha. Dodging by it also stops each channel at full intensity.
    calls += cover(divisor, area, Keyword::SourceOver, 1.0, WHITE);
    calls += overlay(divisor, area, Keyword::DestinationOut, source)?;
    calls += cover(divisor, area, Keyword::DestinationOver, 1.0, BLACK);
    calls += overlay(result, area, Keyword::ColorDodge, divisor)?;
    Ok(calls + overlay(result, area, Keyword::DestinationIn, source)?)
}

fn cover(
    sheet: &mut Sheet,
    area: PixelRect,
    operation: Keyword,
    alpha: f32,
    color: [u8; 3],
) -> u32 {
    sheet.painter.composite(operation, alpha);
    sheet.painter.fill(area, color);
    1
}

fn overlay(
    sheet: &mut Sheet,
    area: PixelRect,
    operation: Keyword,
    other: &Sheet,
) -> Result<u32, JsValue> {
    sheet.painter.composite(operation, 1.0);
    sheet.painter.copy(&other.canvas, area, area).map(|()| 1)
}

/// Sheets to work on, in a few sizes. One large sheet would not do: Chromium goes over all of it
/// for each use. Nor would resizing one: Firefox takes 0.1 ms to change a canvas's size.
#[derive(Default)]
pub struct Scratch {
    /// With the frames for which each has lain idle; the least recently used come first.
    idle: Vec<(Box<Sheet>, u32)>,
}

impl Scratch {
    const MAX_SHEETS: usize = 12;
    const MAX_IDLE_FRAMES: u32 = 120;

    /// A sheet that holds `area`, with any pixels on it.
    fn take(&mut self, area: PixelRect, pool: &mut SheetPool) -> Result<Box<Sheet>, Error> {
        let roomy = |side: u32| side.max(32).next_power_of_two().min(side.next_multiple_of(256));
        let size = (roomy(area.width()), roomy(area.height()));
        match self.idle.iter().rposition(|(sheet, _)| sheet.painter.bounds().size() == size) {
            Some(index) => Ok(self.idle.remove(index).0),
            // Passes have run, so it is too late to report a want of memory as such.
            None => pool
                .take(size.0, size.1)
                .map_err(|_| Error::Backend("no memory to recolour an image".into())),
        }
    }

    fn give_back(&mut self, sheet: Box<Sheet>, pool: &mut SheetPool) {
        if self.idle.len() == Self::MAX_SHEETS {
            pool.give_back(self.idle.remove(0).0);
        }
        self.idle.push((sheet, 0));
    }

    /// Frees the sheets that have gone unused. Call it once a frame.
    pub fn age(&mut self) {
        self.idle.retain_mut(|(_, frames)| {
            *frames += 1;
            *frames < Self::MAX_IDLE_FRAMES
        });
    }
}
