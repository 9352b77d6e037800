//! A large part of a reduced image, copied out of a larger part's mip. A pan then reduces nothing anew.

use super::Emitter;
use crate::assets::Version;
use crate::backend::{Draw, PixelPoint, PixelRect, Recolor, TextureId};
use crate::resolve::{Mip, Mix};
use crate::stats::Dropped;

/// No more than this many times a window's texels are reduced for it.
const MOST_REDUCED: u64 = 16;
/// Their mip may take one part in this many of the cache, or it would not stay there.
const BUDGET_PARTS: u64 = 3;

impl Emitter<'_> {
    /// Where the pixels of a window are, less its border.
    pub(super) fn behind_window(
        &mut self,
        window: Mip,
        version: &Version,
    ) -> Result<(TextureId, PixelRect), Dropped> {
        let (width, height) = version.content.size().ok_or(Dropped::Pending)?;
        let (Mip { texels, size, .. }, whole) = (window, PixelRect::sized(width, height));
        let inside = PixelRect::sized(size.0 - 2, size.1 - 2);
        let step_x = texels.width().div_ceil(inside.width()).next_power_of_two();
        let step_y = texels.height().div_ceil(inside.height()).next_power_of_two();
        let mip_of = |texels: PixelRect| {
            let size = (texels.width().div_ceil(step_x), texels.height().div_ceil(step_y));
            Mip { texels, size, is_window: false, ..window }
        };
        // Failing the whole image, a part with its sides on a coarse grid serves many places.
        let outwards = |from: i32, to: i32, step: u32| {
            let grid = (((to - from) as u32).next_power_of_two() / 4).max(step);
            [from as u32 / grid * grid, (to as u32).next_multiple_of(grid)].map(|side| side as i32)
        };
        let ([x0, x1], [y0, y1]) =
            (outwards(texels.x0, texels.x1, step_x), outwards(texels.y0, texels.y1, step_y));
        let fits = |mip: &Mip| {
            let bytes = u64::from(mip.size.0) * u64::from(mip.size.1) * 4;
            mip.texels.area() <= texels.area() * MOST_REDUCED
                && bytes * BUDGET_PARTS <= self.job.options.cache_budget as u64
                && mip.size.0.max(mip.size.1) <= self.job.abilities.max_texture_side
        };
        let larger = [whole, PixelRect::new(x0, y0, x1, y1).intersect(whole)].map(mip_of);
        let larger = larger.into_iter().find(fits).unwrap_or(mip_of(texels));

        let (texture, area) = self.mip(larger, false)?;
        let PixelPoint { x, y } = texels.corner() - larger.texels.corner();
        Ok((
            texture,
            inside + area.corner() + PixelPoint::new(x / step_x as i32, y / step_y as i32),
        ))
    }

    /// Fills the open pass with the `inside` of a texture, and repeats its outermost pixels around that.
    pub(super) fn copy_with_border(&mut self, texture: TextureId, inside: PixelRect) {
        // Along each axis, the start and end of three parts, and where each is copied from.
        let parts = |from: i32, to: i32| {
            let end = to - from + 1;
            [[0, 1, from], [1, end, from], [end, end + 1, to - 1]]
        };
        for [y0, y1, y] in parts(inside.y0, inside.y1) {
            for [x0, x1, x] in parts(inside.x0, inside.x1) {
                let (from, area) = (PixelPoint::new(x, y), PixelRect::new(x0, y0, x1, y1));
                self.push(
                    Draw::Copy { texture, from, recolor: Recolor::None },
                    area,
                    area,
                    Mix::PLAIN,
                );
            }
        }
    }
}
