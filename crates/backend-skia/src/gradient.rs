//! Gradients, by tiny-skia's shaders.

use prebake_core::backend::{GradientBrush, PixelPoint, PixelRect, Stop};
use prebake_raster::{GradientShader, SHADED_TILE};
use prebake_tiny_skia::convert;
use tiny_skia::{BlendMode, Paint, PixmapMut, Shader};

#[derive(Debug)]
pub struct TinySkiaShader(Shader<'static>);

impl GradientShader for TinySkiaShader {
    fn new(gradient: &GradientBrush, stops: &[Stop]) -> Option<Self> {
        convert::gradient(gradient, stops).map(Self)
    }

    fn shade(&self, corner: PixelPoint, part: PixelRect, pixels: &mut [u32]) {
        let ((width, height), PixelPoint { x, y }) = (SHADED_TILE, corner);
        let mut paint = Paint {
            shader: self.0.clone(),
            blend_mode: BlendMode::Source,
            anti_alias: false,
            ..Paint::default()
        };
        paint.shader.transform(tiny_skia::Transform::from_translate(-x as f32, -y as f32));
        let PixelRect { x0, y0, x1, y1 } = part - corner;
        let rect = tiny_skia::Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32);
        let tile =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(pixels), width as u32, height as u32);
        let (Some(rect), Some(mut tile)) = (rect, tile) else { return };
        tile.fill_rect(rect, &paint, tiny_skia::Transform::identity(), None);
        // Where a shader's numbers overflow, it can give a colour above its alpha.
        for pixel in &mut pixels[(y0 * width + x0) as usize..((y1 - 1) * width + x1) as usize] {
            let [r, g, b, a] = pixel.to_le_bytes();
            *pixel = u32::from_le_bytes([r.min(a), g.min(a), b.min(a), a]);
        }
    }
}
