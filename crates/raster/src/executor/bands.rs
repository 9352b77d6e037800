//! Drawing a pass in bands of rows. A band stays in the processor's cache while all of its
//! operations are drawn, and bands can go to different threads.

use crate::{Canvas, Isa, threads};
use prebake_ops::PixelRect;
use prebake_ops::seam::{Draw, Op};

use super::ops::{self, Inputs, Scratch};
use super::rows::Rows;

/// About half of a typical second-level cache.
const BAND_BYTES: usize = 512 << 10;
/// Fewer pixels than this are drawn sooner than threads can be woken.
const LEAST_SHARED_PIXELS: u64 = 400_000;
/// An edge takes about as long as this many pixels.
const PIXELS_PER_EDGE: u64 = 100;
/// And a pixel as long as this many taps of a blur.
const TAPS_PER_PIXEL: u64 = 2;

#[derive(Debug)]
pub struct Workers {
    pub isa: Isa,
    pub threads: usize,
    /// For each band, the indices of the operations that touch it.
    bins: Vec<Vec<u32>>,
    /// One for each thread, and never empty.
    scratch: Vec<Scratch>,
}

impl Workers {
    pub fn new(isa: Isa) -> Self {
        Self { isa, threads: threads::MOST, bins: Vec::new(), scratch: vec![Scratch::default()] }
    }

    pub fn draw(&mut self, target: Rows<'_>, ops: &[Op], inputs: &Inputs<'_>) {
        let (Rows { pixels, bounds, stride, swapped }, isa) = (target, self.isa);
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let shift = (BAND_BYTES / 4 / width.max(1)).max(16).ilog2();
        if height <= 1 << shift && swapped.is_none() {
            let canvas = &mut Canvas::with_stride(pixels, bounds, stride, isa);
            return ops::draw(canvas, ops.iter(), inputs, &mut self.scratch[0]);
        }

        let count = height.div_ceil(1 << shift);
        self.bins.resize_with(count.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        let mut work = 0;
        for (index, op) in ops.iter().enumerate() {
            work += op.area.area();
            work += match op.draw {
                Draw::Fill { edges, .. } => edges.range().len() as u64 * PIXELS_PER_EDGE,
                Draw::Convolve(it) => {
                    op.area.area() * it.taps.range().len() as u64 / TAPS_PER_PIXEL
                }
                _ => 0,
            };
            let bands = (op.area.y0 >> shift) as usize..=((op.area.y1 - 1) >> shift) as usize;
            // A background spares the clear before it.
            if op.area == bounds && ops::is_opaque(op) {
                self.bins.iter_mut().for_each(Vec::clear);
            }
            self.bins[bands].iter_mut().for_each(|bin| bin.push(index as u32));
        }

        let starts_clear = super::rows::clears(ops).next().is_some();
        let draw_band = |(band, pixels): (usize, &mut [u32]), scratch: &mut Scratch| {
            let y0 = (band << shift) as i32;
            let bounds = PixelRect { y0, y1: y0 + pixels.len().div_ceil(stride) as i32, ..bounds };
            let ops = self.bins[band].iter().map(|&index| &ops[index as usize]);
            let canvas = &mut Canvas::with_stride(pixels, bounds, stride, isa);
            // The kernels take RGBA. Swapping costs little while the band is in the cache.
            if let Some((swap, changed)) = swapped.filter(|_| !starts_clear) {
                swap(canvas, changed);
            }
            ops::draw(canvas, ops, inputs, scratch);
            if let Some((swap, changed)) = swapped {
                swap(canvas, changed);
            }
        };
        let threads = if work < LEAST_SHARED_PIXELS { 1 } else { self.threads.min(count) };
        let bands = pixels.chunks_mut(stride << shift).enumerate();
        threads::share(bands, threads, &mut self.scratch, draw_band);
    }
}
