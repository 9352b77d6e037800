//! Reading what the TypeScript wrote. The codes are listed in its `codes.ts`.

use prebake_core::{Cap, Color, Join, Options, Snap, Strategy, Stroke};

/// What is left of a tape.
#[derive(Clone, Copy)]
pub struct Tape<'a>(pub &'a [f64]);

impl<'a> Tape<'a> {
    #[inline]
    pub fn take<const N: usize>(&mut self) -> Option<[f64; N]> {
        let (numbers, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*numbers)
    }

    #[inline]
    pub fn code(&mut self) -> Option<u32> {
        self.take().map(|[code]| code as u32)
    }

    /// A count, and then so many numbers.
    #[inline]
    pub fn counted(&mut self) -> Option<&'a [f64]> {
        let count = self.code()? as usize;
        let (numbers, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        Some(numbers)
    }

    /// A pen, and apart from it its dashes.
    pub fn pen(&mut self) -> Option<(Stroke<'static>, &'a [f64])> {
        let [width, cap, join, miter_limit, dash_offset] = self.take()?;
        let pen = Stroke::new(width as f32)
            .cap(*[Cap::Butt, Cap::Round, Cap::Square].get(cap as usize)?)
            .join(*[Join::Miter, Join::Round, Join::Bevel].get(join as usize)?)
            .miter_limit(miter_limit as f32);
        Some((pen.dashes(&[], dash_offset as f32), self.counted()?))
    }
}

#[cfg(feature = "canvas2d")]
#[inline]
pub fn blend(code: f64) -> Option<prebake_core::Blend> {
    use prebake_core::Blend::{
        DestinationIn, DestinationOut, Lighter, Multiply, Screen, SourceAtop, SourceOver,
    };
    let all = [SourceOver, Lighter, Multiply, Screen, SourceAtop, DestinationOut, DestinationIn];
    all.get(code as usize).copied()
}

/// A colour written as `0xRRGGBB`.
#[inline]
pub fn color(rgb: f64) -> Color {
    Color::hex(rgb as u32)
}

/// A step, or below zero for [`Snap::Rigid`].
pub fn snap(code: f32) -> Option<Snap> {
    if code < 0.0 { Some(Snap::Rigid) } else { Snap::from_step(code) }
}

/// Options that the TypeScript has checked.
pub fn options(mut tape: Tape<'_>) -> Option<Options> {
    let [snap, strategy, cache_budget, bake_budget_ms, damage, overlay] = tape.take()?;
    let options = Options::new()
        .snap(self::snap(snap as f32)?)
        .strategy(*[Strategy::Auto, Strategy::Direct, Strategy::Bake].get(strategy as usize)?)
        .cache_budget(cache_budget as usize)
        .bake_budget_ms(bake_budget_ms as f32)
        .damage(damage != 0.0)
        .overlay(overlay != 0.0);
    Some(crate::report::read_profile(tape).map_or(options, |profile| options.profile(profile)))
}
