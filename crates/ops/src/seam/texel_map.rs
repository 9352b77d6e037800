use kurbo::{Affine, Point, Vec2};

/// Where each pixel of a sprite samples its source, in fixed point.
///
/// For the pixel `x`, `y`, with wrapping arithmetic, `t = start + x * per_x + y * per_y` on each
/// axis. The texel is `t >> shift`. Nearest sampling reads it alone; linear sampling mixes in the
/// next by the weight `(t >> (shift - 8)) & 255`, in 256ths. Each texel is clamped to the source.
///
/// Integers give the same texel on every CPU and GPU, where floats would break ties differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexelMap {
    /// At the pixel 0, 0.
    pub start: [i32; 2],
    /// For each pixel rightwards.
    pub per_x: [i32; 2],
    /// For each pixel downwards.
    pub per_y: [i32; 2],
    /// The fractional bits: 8 or more.
    pub shift: u32,
}

impl TexelMap {
    /// The map for `source` (x, y, width, height in texels), shown on the parallelogram that
    /// `transform` makes of the unit square.
    #[inline]
    pub fn new(transform: [f32; 6], source: [f32; 4], nearest: bool) -> Self {
        let [x, y, width, height] = source.map(f64::from);
        let to_texels = Affine::new([width, 0.0, 0.0, height, x, y])
            * Affine::new(transform.map(f64::from)).inverse();
        let [a, b, c, d, ..] = to_texels.as_coeffs();

        // As many fractional bits as leave room for the pixels along the edges.
        let reach = (x + width).max(y + height) + a.abs() + b.abs() + c.abs() + d.abs() + 2.0;
        let shift = (reach as u32).leading_zeros().clamp(10, 32) - 2;
        // Adding 1.5 times 2 to the 52 leaves the nearest whole number in a float's low bits,
        // where `round` would be a call.
        let fixed =
            |value: f64| (value * f64::from(1 << shift) + (3u64 << 51) as f64).to_bits() as i32;

        // Nearest leans past the ties that simple scales land on; linear starts from texel centres
        // and rounds its weight.
        let lean = if nearest { 1.0 / 1024.0 } else { 1.0 / 512.0 - 0.5 };
        let start = to_texels * Point::new(0.5, 0.5) + Vec2::splat(lean);
        Self {
            start: [start.x, start.y].map(fixed),
            per_x: [a, b].map(fixed),
            per_y: [c, d].map(fixed),
            shift,
        }
    }

    /// `t` on each axis at the pixel `x`, `y`.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> [i32; 2] {
        [0, 1].map(|axis| {
            let along = x.wrapping_mul(self.per_x[axis]);
            self.start[axis].wrapping_add(along).wrapping_add(y.wrapping_mul(self.per_y[axis]))
        })
    }
}
