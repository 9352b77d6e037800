use std::ops::RangeInclusive;

use crate::{Blend, Color, DrawList, Options};

/// Circles whose radius and colour vary, declared ahead so that they can be baked before the
/// first one appears.
///
/// Colours never repeat unless they are rounded, and prebake rounds none unasked. A family asks:
/// it has a fixed number of colours along its ramp. Alpha stays exact, and radii snap as usual.
///
/// ```
/// # use prebake_core::{backend::NullBackend, Color, CostProfile, DrawList, ParticleFamily, Renderer};
/// # let mut renderer = Renderer::new(NullBackend::new(640, 360, CostProfile::PIXEL_BOUND));
/// # let mut list = DrawList::new();
/// let ramp = [Color::WHITE, Color::hex(0xffe040), Color::hex(0xe03010), Color::BLACK];
/// let fire = ParticleFamily::new(4.0..=17.0, &ramp, 16);
/// renderer.prewarm(&fire.sample(renderer.options()))?;
///
/// list.circle((200.0, 120.0), 9.3, fire.color(0.37)).alpha(0.8);
/// assert_eq!(renderer.render(&list)?.copied, 1);
/// # Ok::<(), prebake_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleFamily {
    radii: RangeInclusive<f32>,
    colors: Vec<Color>,
}

impl ParticleFamily {
    /// More poses than any cache holds.
    const MOST_POSES: usize = 1 << 17;

    /// A family with these radii, and `steps` colours (from 1 to 1024) spaced evenly along `ramp`.
    pub fn new(radii: RangeInclusive<f32>, ramp: &[Color], steps: u32) -> Self {
        let steps = steps.clamp(1, 1024);
        let color = |step: u32| {
            let place =
                step as f32 / (steps - 1).max(1) as f32 * ramp.len().saturating_sub(1) as f32;
            let at = |index: usize| ramp.get(index).or(ramp.last()).copied().unwrap_or_default();
            let (from, to) = (at(place as usize), at(place as usize + 1));
            let mix = |from: f32, to: f32| from + (to - from) * place.fract();
            Color::new(mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a))
        };
        Self { radii, colors: (0..steps).map(color).collect() }
    }

    /// The family's colour nearest to `place` along the ramp, from 0 to 1.
    pub fn color(&self, place: f32) -> Color {
        let last = self.colors.len() - 1;
        self.colors[((place * last as f32 + 0.5) as usize).min(last)]
    }

    /// Every pose that the family has under `options`, for [`Renderer::prewarm`](crate::Renderer::prewarm).
    /// Where radii do not snap there are none, as nothing repeats.
    pub fn sample(&self, options: &Options) -> DrawList {
        let (mut list, step) = (DrawList::new(), options.snap.step());
        if matches!(options.snap, crate::Snap::Off | crate::Snap::Rigid) {
            return list;
        }
        let (unit, phases) = (step / options.pixel_ratio, (1.0 / step) as u32);
        // Radii snap to half steps, and circles under a step across do not snap at all.
        let halves = |radius: f32| (radius * 2.0 / unit).round() as u32;
        let poses = (halves(*self.radii.start()).max(1)..=halves(*self.radii.end()))
            .flat_map(|halves| (0..phases * phases).map(move |phase| (halves, phase)))
            .flat_map(|pose| self.colors.iter().map(move |color| (pose, color)));
        for (index, ((halves, phase), color)) in poses.take(Self::MOST_POSES).enumerate() {
            let [x, y] = [phase % phases, phase / phases]
                .map(|phase| (halves.div_ceil(2) + phase) as f32 * unit);
            // A bake serves any blend; taking turns keeps these from passing for one dense run.
            let blend = [Blend::SourceOver, Blend::Lighter][index % 2];
            list.circle((x, y), halves as f32 * unit / 2.0, color.with_alpha(1.0)).blend(blend);
        }
        list
    }
}
