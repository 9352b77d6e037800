//! Explosions, flames and gas.

use std::f32::consts::TAU;

use super::board::Cell;
use super::{Arena, Puff, Spark};
use crate::Random;

/// Puffs that rise from one place.
pub(super) const PLUME: u32 = 20;
const SPARKS: u32 = 345;
const SPARK_LASTS: f32 = 50.0;
const SPARK_COLORS: [[f32; 3]; 4] =
    [[255.0, 255.0, 255.0], [255.0, 220.0, 0.0], [230.0, 30.0, 0.0], [0.0, 0.0, 0.0]];

impl Spark {
    /// A spark at `age`, from 0 to 1. It fades in the last third of its life, and is drawn fully
    /// transparent for the last 15%.
    pub fn aged(at: [f32; 2], age: f32) -> Self {
        let stage = ((age * 3.0) as usize).min(2);
        let (from, to) = (SPARK_COLORS[stage], SPARK_COLORS[stage + 1]);
        let channel = |at: usize| from[at] + (to[at] - from[at]) * (age * 3.0 - stage as f32);
        let color = (0..3).fold(0, |color, at| color << 8 | channel(at).round() as u32);
        let alpha = ((0.85 - age) / (0.85 - 2.0 / 3.0)).clamp(0.0, 1.0);
        Self { at, radius: 4.0 + 13.0 * age, color, alpha, age }
    }
}

/// Adds explosion number `index`, which starts again elsewhere as each of its sparks dies.
pub(super) fn add_explosion(arena: &mut Arena, index: u32, time: f32) {
    let seed = Random::new("explosion", index);
    let clock = time / SPARK_LASTS + 1.0 + (0.2 * index as f32 + 0.1);
    let crater = |round: u32| Cell::random(&mut seed.fork(round), 4).position();
    arena.craters.push(crater(clock as u32));
    arena.sparks.extend((0..SPARKS).map(|spark| {
        // Later sparks leave later, so that the bright ones lie on top.
        let delay = spark as f32 / SPARKS as f32;
        let clock = clock - 0.4 * delay;
        let (round, age) = (clock as u32, clock.fract());
        let (mut random, [x, y]) = (seed.fork(round).fork(spark), crater(round));
        let (sin, cos) = libm::sincosf(random.between(0.0, TAU));
        let flown = 190.0 * random.unit().sqrt() * age * (2.0 - age);
        Spark::aged([x + cos * flown, y + sin * flown * 0.55 - 90.0 * age * age], age)
    }));
}

/// Puff number `index`. Every third plume is gas.
pub(super) fn puff(plumes: &[[f32; 2]], index: u32, time: f32) -> Puff {
    let (plume, mut random) = ((index / PLUME) as usize, Random::new("puff", index));
    let clock = time / random.between(70.0, 100.0) + random.unit();
    let (age, mut random) = (clock.fract(), random.fork(clock as u32));
    let size = 28.0 + 42.0 * age;
    let x = plumes[plume][0] + random.between(-24.0, 24.0) * (1.0 - 0.4 * age);
    let y = plumes[plume][1] + random.between(-14.0, 2.0) - 70.0 * age;
    Puff {
        source: [(age * 8.0).floor() * 20.0, if plume % 3 == 2 { 20.0 } else { 0.0 }],
        at: [x - size / 2.0, y - size / 2.0],
        size,
        alpha: 1.0 - age,
    }
}
