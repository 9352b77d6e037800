//! Many copies of one small sprite, each moving and spinning in its own way.

use std::f32::consts::TAU;

use prebake_core::{DrawList, Instance};

use crate::{Art, HEIGHT, Picture, Random, WIDTH, time};

const SIZE: f32 = 26.0;

/// Where every bee is.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Swarm {
    /// Back to front.
    pub bees: Vec<Bee>,
}

/// One sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bee {
    /// Its left, before it turns.
    pub x: f32,
    /// Its top, before it turns.
    pub y: f32,
    /// Its turn about its centre.
    pub angle: f32,
}

impl Swarm {
    pub(crate) fn at(frame: u32, count: u32) -> Self {
        let (time, seed) = (time(frame), Random::new("bee", 0));
        let bee = |index| {
            let mut random = seed.fork(index);
            let mut bounce = |side: u32| {
                let room = side as f32 - SIZE;
                let flown = random.between(0.0, 2.0 * room) + time * random.between(0.5, 4.0);
                (flown % (2.0 * room) - room).abs()
            };
            let (x, y) = (bounce(WIDTH), bounce(HEIGHT));
            Bee { x, y, angle: (random.between(0.0, TAU) + time * random.between(-0.1, 0.1)) % TAU }
        };
        Self { bees: (0..count).map(bee).collect() }
    }

    /// Adds them in one call. `instances` is a buffer to reuse.
    pub fn record_in_bulk(&self, art: &Art, instances: &mut Vec<Instance>, list: &mut DrawList) {
        let instance =
            |bee: &Bee| Instance::at((bee.x + SIZE / 2.0, bee.y + SIZE / 2.0)).angle(bee.angle);
        instances.clear();
        instances.extend(self.bees.iter().map(instance));
        list.sprites(&art[Picture::Bee], instances);
    }

    pub(crate) fn record(&self, art: &Art, list: &mut DrawList) {
        for bee in &self.bees {
            list.sprite(&art[Picture::Bee], (bee.x, bee.y)).angle(bee.angle);
        }
    }
}
