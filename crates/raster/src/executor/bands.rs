//! Drawing a pass in bands of rows. A band stays in the processor's cache while all of its
//! operations are drawn, and bands can go to different threads.

use crate::{Canvas, Isa};
use prebake_ops::PixelRect;
use prebake_ops::seam::{Op, Plan};

use super::texture::{Pixmap, Textures};
use super::{GradientShader, ops};

/// About half of a typical second-level cache.
const BAND_BYTES: usize = 512 << 10;
/// Fewer pixels than this are drawn sooner than threads can be woken.
const LEAST_SHARED_PIXELS: u64 = 400_000;

#[derive(Debug)]
pub struct Workers {
    pub isa: Isa,
    pub threads: usize,
    /// For each band, the indices of the operations that touch it.
    bins: Vec<Vec<u32>>,
}

impl Workers {
    pub fn new(isa: Isa) -> Self {
        Self { isa, threads: usize::MAX, bins: Vec::new() }
    }

    pub fn draw<G: GradientShader>(
        &mut self,
        target: &mut Pixmap,
        ops: &[Op],
        plan: &Plan,
        textures: &Textures,
    ) {
        let (bounds, isa) = (target.bounds, self.isa);
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let pixels = &mut target.pixels[..width * height];
        let shift = (BAND_BYTES / 4 / width.max(1)).max(16).ilog2();
        if height <= 1 << shift {
            return ops::draw::<G>(
                &mut Canvas::new(pixels, bounds, isa),
                ops.iter(),
                plan,
                textures,
            );
        }

        let count = height.div_ceil(1 << shift);
        self.bins.resize_with(count.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        let mut work = 0;
        for (index, op) in ops.iter().enumerate() {
            work += op.area.area();
            let bands = (op.area.y0 >> shift) as usize..=((op.area.y1 - 1) >> shift) as usize;
            self.bins[bands].iter_mut().for_each(|bin| bin.push(index as u32));
        }

        let draw_band = |(band, pixels): (usize, &mut [u32])| {
            let y0 = (band << shift) as i32;
            let bounds = PixelRect { y0, y1: y0 + (pixels.len() / width) as i32, ..bounds };
            let ops = self.bins[band].iter().map(|&index| &ops[index as usize]);
            ops::draw::<G>(&mut Canvas::new(pixels, bounds, isa), ops, plan, textures);
        };
        let threads = if work < LEAST_SHARED_PIXELS { 1 } else { self.threads };
        for_each(pixels.chunks_mut(width << shift).enumerate(), threads, draw_band);
    }
}

/// Shares `jobs` among up to `threads` threads, this one included.
#[cfg(feature = "threads")]
fn for_each<T: Send>(jobs: impl Iterator<Item = T> + Send, threads: usize, run: impl Fn(T) + Sync) {
    if threads <= 1 {
        return jobs.for_each(run);
    }
    let jobs = std::sync::Mutex::new(jobs);
    let work = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&run);
    rayon::in_place_scope(|scope| {
        for _ in 1..threads.min(rayon::current_num_threads()) {
            scope.spawn(|_| work());
        }
        work();
    });
}

#[cfg(not(feature = "threads"))]
fn for_each<T>(jobs: impl Iterator<Item = T>, _threads: usize, run: impl Fn(T)) {
    jobs.for_each(run);
}
