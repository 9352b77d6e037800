//! Reading what the TypeScript wrote.

use prebake_core::{Color, Options, Snap, Stroke};
use prebake_tape::{CAPS, JOINS, Pen, Record, STRATEGIES, Settings};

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
    pub fn number(&mut self) -> Option<f64> {
        self.take().map(|[number]| number)
    }

    #[inline(always)]
    pub fn read<R: Record>(&mut self) -> Option<R> {
        let (record, rest) = R::split(self.0)?;
        self.0 = rest;
        Some(record)
    }

    /// The next `count` numbers.
    #[inline]
    pub fn slice(&mut self, count: f64) -> Option<&'a [f64]> {
        let (numbers, rest) = self.0.split_at_checked(count as usize)?;
        self.0 = rest;
        Some(numbers)
    }

    /// A pen, and apart from it its dashes.
    pub fn pen(&mut self) -> Option<(Stroke<'static>, &'a [f64])> {
        let Pen { width, cap, join, miter_limit, dash_offset, dash_count } = self.read()?;
        let pen = Stroke::new(width as f32).cap(word(CAPS, cap)?).join(word(JOINS, join)?);
        let pen = pen.miter_limit(miter_limit as f32).dashes(&[], dash_offset as f32);
        Some((pen, self.slice(dash_count)?))
    }
}

/// The one of `words` that has this code.
#[inline]
pub fn word<T: Copy>(words: &[T], code: f64) -> Option<T> {
    words.get(code as usize).copied()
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
    let Settings { snap, strategy, cache_budget, bake_budget_ms, damage, runs, reuse, overlay } =
        tape.read()?;
    let options = Options::new()
        .snap(self::snap(snap as f32)?)
        .strategy(word(STRATEGIES, strategy)?)
        .cache_budget(cache_budget as usize)
        .bake_budget_ms(bake_budget_ms as f32)
        .damage(damage != 0.0)
        .runs(runs != 0.0)
        .reuse(reuse != 0.0)
        .overlay(overlay != 0.0);
    Some(crate::report::read_profile(tape).map_or(options, |profile| options.profile(profile)))
}
