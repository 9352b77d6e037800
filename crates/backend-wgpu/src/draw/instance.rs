//! An operation, packed as the shader reads it.

use bytemuck::{Pod, Zeroable};
use prebake_core::backend::{
    Brush, Convolution, Draw, GradientBrush, GradientShape, Op, PatternBrush, PixelRect, Plan,
    Recolor, SpriteOp,
};
use prebake_core::{Color, Sampling, Transform};

/// Defines constants for both this file and the shader, so that the two cannot drift apart.
macro_rules! shared_constants {
    (fields { $($field:ident: $first:literal + $bits:literal,)* }
     values { $($value:ident = $number:literal,)* }) => {
        $(const $field: u32 = $first;)*
        $(const $value: u32 = $number;)*
        pub(super) const SHADER_CONSTANTS: &str = concat!(
            $("const ", stringify!($field), " = vec2u(", $first, "u, (1u << ", $bits, "u) - 1u);\n",)*
            $("const ", stringify!($value), " = ", $number, "u;\n",)*
        );
    };
}

shared_constants! {
    fields {
        SHAPE: 0 + 2,
        READ: 2 + 2,
        BRUSH: 4 + 3,
        FLAT: 7 + 1,
        SLOT: 8 + 4,
        BRUSH_SLOT: 12 + 4,
        SHIFT: 16 + 5,
        GAIN: 24 + 8,
    }
    values {
        // With no shape, the whole area is covered.
        SHAPE_RECT = 1,
        SHAPE_CIRCLE = 2,
        SHAPE_PARALLELOGRAM = 3,
        READ_NOTHING = 0,
        READ_NEAREST = 1,
        READ_LINEAR = 2,
        READ_MASK = 3,
        BRUSH_SOLID = 0,
        BRUSH_LINEAR = 1,
        BRUSH_RADIAL = 2,
        BRUSH_SHARP_TILES = 3,
        BRUSH_SMOOTH_TILES = 4,
        BRUSH_CONVOLUTION = 5,
    }
}

/// The slots that an operation's textures are bound to: its image or mask, then its pattern.
pub(super) type Slots = [u32; 2];

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    area: [u16; 4],
    /// What a sprite may read, or a pattern's tile.
    texels: [u16; 4],
    /// A premultiplied colour. For an image: the factors of its recolouring, and its alpha.
    color: [u16; 4],
    origin: [i32; 2],
    /// The shape. A gradient or pattern never has one, and keeps its inverse transform here.
    geometry: [f32; 6],
    /// The texel map's steps along x and y. For a gradient: its stops and radii. For a convolution:
    /// its taps and stride.
    steps: [i32; 4],
    /// The texel map's start.
    start: [i32; 2],
    flags: u32,
    /// Carrying this spares every target a uniform buffer and a bind group.
    target_size: [u16; 2],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Uint32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Float32x2, 4 => Sint32x4, 5 => Uint32x4
        ],
    };

    #[inline]
    pub fn new(op: &Op, plan: &Plan, target_size: [u16; 2]) -> Self {
        let mut instance = Self {
            area: corners(op.area),
            origin: [op.origin.x, op.origin.y],
            flags: READ_NOTHING << READ,
            target_size,
            ..Self::default()
        };
        match &op.draw {
            Draw::Clear(color) => instance.set_color(*color, 1.0),
            Draw::Copy { from, recolor, .. } => {
                instance.flags |= READ_NEAREST << READ;
                instance.texels = [0, 0, u16::MAX, u16::MAX];
                instance.start = [from.x, from.y];
                instance.steps = [1, 0, 0, 1];
                instance.set_recolor(*recolor, op.alpha);
            }
            Draw::Sprite(sprite) => instance.set_sprite(sprite, op.alpha),
            Draw::Rect(rect, brush) => {
                if let Brush::Solid(_) = brush {
                    instance.set_rect([rect.x, rect.y], [rect.width, rect.height]);
                }
                instance.set_brush(*brush, op.alpha, plan);
            }
            Draw::Quad(transform, color) => {
                instance.set_parallelogram(*transform);
                instance.set_color(*color, op.alpha);
            }
            Draw::Circle { center, radius, color } => {
                instance.flags |= SHAPE_CIRCLE << SHAPE;
                instance.geometry = [*radius, 0.0, 0.0, 0.0, center.x, center.y];
                instance.set_color(*color, op.alpha);
            }
            Draw::Ring { center, radii: [inner, outer], color } => {
                instance.flags |= SHAPE_CIRCLE << SHAPE;
                instance.geometry = [*outer, *inner, 0.0, 0.0, center.x, center.y];
                instance.set_color(*color, op.alpha);
            }
            Draw::Mask { from, brush, .. } => {
                instance.flags |= READ_MASK << READ;
                instance.start = [from.x, from.y];
                instance.set_brush(*brush, op.alpha, plan);
            }
            Draw::Convolve(convolution) => instance.set_convolution(convolution, plan),
            Draw::Fill { .. } | Draw::Path { .. } | Draw::Host { .. } => {
                debug_assert!(false, "core sends this backend masks, not paths")
            }
        }
        instance
    }

    /// The same, with its textures in `slots`.
    #[inline]
    pub fn reading(self, slots: Slots) -> Self {
        Self { flags: self.flags | slots[0] << SLOT | slots[1] << BRUSH_SLOT, ..self }
    }

    #[inline]
    fn set_rect(&mut self, [x, y]: [f32; 2], [width, height]: [f32; 2]) {
        let ordered = |a: f32, b: f32| if a < b { (a, b) } else { (b, a) };
        let ((left, right), (top, bottom)) = (ordered(x, x + width), ordered(y, y + height));
        self.flags |= SHAPE_RECT << SHAPE;
        self.geometry = [left, top, right, bottom, 0.0, 0.0];
    }

    #[inline]
    fn set_parallelogram(&mut self, transform: Transform) {
        if let [width, 0.0, 0.0, height, x, y] = transform.0 {
            self.set_rect([x, y], [width, height]);
        } else {
            self.flags |= SHAPE_PARALLELOGRAM << SHAPE;
            self.geometry = transform.0;
        }
    }

    #[inline]
    fn set_sprite(&mut self, sprite: &SpriteOp, alpha: f32) {
        let map = sprite.texel_map();
        let read = if sprite.sampling == Sampling::Nearest { READ_NEAREST } else { READ_LINEAR };
        self.flags |= read << READ | map.shift << SHIFT;
        self.texels = corners(sprite.texels);
        self.start = map.start;
        self.steps = [map.per_x[0], map.per_x[1], map.per_y[0], map.per_y[1]];
        self.set_parallelogram(sprite.transform);
        self.set_recolor(sprite.recolor, alpha);
    }

    /// Its target is transparent, so blending it there is the same as replacing.
    fn set_convolution(&mut self, convolution: &Convolution, plan: &Plan) {
        let Convolution { texels, from, stride, taps, shift, recolor, .. } = *convolution;
        let texel = |tap: usize| (plan.stops.len() * 2 + tap) as i32;
        self.flags |= BRUSH_CONVOLUTION << BRUSH | shift << SHIFT;
        self.steps = [texel(taps.range().start), texel(taps.range().end), stride, 0];
        (self.texels, self.start) = (corners(texels), [from.x, from.y]);
        self.set_recolor(recolor, 1.0);
    }

    /// Rounds the colour to bytes first, so that an opaque one lands as on every other backend.
    #[inline]
    fn set_color(&mut self, color: Color, alpha: f32) {
        self.color = color.to_premultiplied().map(|byte| unorm(f32::from(byte) / 255.0 * alpha));
    }

    #[inline]
    fn set_recolor(&mut self, recolor: Recolor, alpha: f32) {
        let [r, g, b] = match recolor {
            Recolor::None => [u16::MAX; 3],
            Recolor::Flat(color) => {
                self.flags |= 1 << FLAT;
                color.map(unorm)
            }
            Recolor::Scale(factors) => {
                // Factors can pass 1, so they travel as fractions of a whole-number gain.
                let gain = factors.into_iter().fold(0.0, f32::max) as u8;
                self.flags |= u32::from(gain) << GAIN;
                factors.map(|factor| unorm(factor / (f32::from(gain) + 1.0)))
            }
        };
        self.color = [r, g, b, unorm(alpha)];
    }

    #[inline]
    fn set_brush(&mut self, brush: Brush, alpha: f32, plan: &Plan) {
        let (kind, color) = match brush {
            Brush::Solid(color) => (BRUSH_SOLID, color),
            Brush::Gradient(at) => (self.set_gradient(&plan.gradients[at as usize]), Color::WHITE),
            Brush::Pattern(at) => (self.set_pattern(&plan.patterns[at as usize]), Color::WHITE),
        };
        self.flags |= kind << BRUSH;
        self.set_color(color, alpha);
    }

    fn set_gradient(&mut self, gradient: &GradientBrush) -> u32 {
        let stops = gradient.stops.range();
        self.steps = [stops.start as i32, stops.end as i32, 0, 0];
        self.geometry = gradient.map();
        match gradient.shape {
            GradientShape::Linear { .. } => BRUSH_LINEAR,
            GradientShape::Radial { inner_radius, radius, .. } => {
                self.steps[2] = inner_radius.to_bits() as i32;
                self.steps[3] = (radius - inner_radius).recip().to_bits() as i32;
                BRUSH_RADIAL
            }
        }
    }

    fn set_pattern(&mut self, pattern: &PatternBrush) -> u32 {
        // Linear sampling starts from texel centres.
        let (kind, bias) = match pattern.sampling {
            Sampling::Nearest => (BRUSH_SHARP_TILES, 0.0),
            _ => (BRUSH_SMOOTH_TILES, -0.5),
        };
        let [a, b, c, d, e, f] = inverse(pattern.transform);
        // Whole tiles come off here, where there is precision to spare.
        let wrap = |offset: f64, side: u32| (offset + bias).rem_euclid(side.into());
        let (e, f) = (wrap(e, pattern.texels.width()), wrap(f, pattern.texels.height()));
        self.geometry = [a, b, c, d, e, f].map(|value| value as f32);
        self.texels = corners(pattern.texels);
        kind
    }
}

#[inline]
fn corners(rect: PixelRect) -> [u16; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1].map(|edge| edge as u16)
}

#[inline]
fn unorm(value: f32) -> u16 {
    (value * 65535.0 + 0.5) as u16
}

fn inverse(transform: Transform) -> [f64; 6] {
    kurbo::Affine::new(transform.0.map(f64::from)).inverse().as_coeffs()
}
