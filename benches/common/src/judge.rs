//! The check of a contender's picture, against the same frame drawn directly by the skia backend.

use pollster::block_on;
use prebake_core::compare::{largest_error, mean_error, reduce, sharpness};
use prebake_core::{Error, Pixels};
use prebake_scenes::{HEIGHT, Scene, WIDTH};
use prebake_skia::SkiaBackend;
use serde::Serialize;

use crate::Player;

/// The least gradient energy, over that of the same backend drawing directly.
const SHARPNESS: f64 = 0.98;
/// After an 8-times reduction: the mean error over the blocks that have ink.
const REDUCED_MEAN: f64 = 5.0;
/// After the reduction: the largest error. Moving an edge by a pixel changes a block by 32.
const REDUCED_LARGEST: f64 = 80.0;

/// How a picture differs from the reference, in levels of 255.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// The mean error over the frame.
    pub mean: f64,
    /// After an 8-times box reduction, the mean error over the blocks that have ink in either.
    pub reduced_mean: f64,
    /// After that reduction, the largest error.
    pub reduced_largest: f64,
    /// For ours, gradient energy over that of the same backend drawing directly.
    pub sharpness: Option<f64>,
    /// The bounds that it broke.
    pub faults: Vec<String>,
}

/// Checks pictures of one scene.
pub struct Judge {
    scene: Scene,
    reference: Player<SkiaBackend>,
    /// The last reference drawn, since quick contenders all end on the same frame.
    latest: Option<(u32, Pixels)>,
}

impl Judge {
    /// The largest mean error of the skia and wgpu backends.
    pub const EXACT_MEAN: f64 = 0.5;
    /// That of Canvas 2D, which antialiases its own way.
    pub const CANVAS_MEAN: f64 = 2.0;

    /// A judge of this scene.
    pub fn new(scene: Scene) -> Result<Self, Error> {
        let reference = Player::new(SkiaBackend::new(WIDTH, HEIGHT)?, "direct")?;
        Ok(Self { scene, reference, latest: None })
    }

    /// Checks a rival's picture. Rivals neither snap nor filter as we do, so only coarsely.
    pub fn peer(&mut self, frame: u32, picture: &Pixels) -> Result<Check, Error> {
        let expected = self.reference(frame)?;
        let (small, expected_small) = (reduce(picture, 8), reduce(expected, 8));
        let pairs = blocks(&small).zip(blocks(&expected_small));
        let inked = pairs.filter(|(a, b)| a[3] > 0 || b[3] > 0).count() as u32;
        // Most of a duel is empty, which would hide any error in a mean over the frame.
        let share = f64::from(inked.max(1)) / f64::from(small.width() * small.height());
        let mut check = Check {
            mean: mean_error(picture, expected),
            reduced_mean: mean_error(&small, &expected_small) / share,
            reduced_largest: largest_error(&small, &expected_small).into(),
            sharpness: None,
            faults: Vec::new(),
        };
        check.limit("the mean error after reduction", check.reduced_mean, REDUCED_MEAN);
        check.limit("the largest error after reduction", check.reduced_largest, REDUCED_LARGEST);
        Ok(check)
    }

    /// Checks a picture of ours: as a rival's, by its mean error, and by its sharpness against
    /// `direct`, which the same backend drew with nothing baked.
    pub fn ours(
        &mut self,
        frame: u32,
        picture: &Pixels,
        direct: &Pixels,
        largest_mean: f64,
    ) -> Result<Check, Error> {
        let mut check = self.peer(frame, picture)?;
        check.limit("the mean error", check.mean, largest_mean);
        let sharpness = sharpness(direct, picture);
        if sharpness < SHARPNESS {
            check.faults.push(format!("the sharpness is {sharpness:.3}, below {SHARPNESS}"));
        }
        Ok(Check { sharpness: Some(sharpness), ..check })
    }

    fn reference(&mut self, frame: u32) -> Result<&Pixels, Error> {
        let latest = match self.latest.take() {
            Some(latest) if latest.0 == frame => latest,
            _ => {
                self.reference.simulate(self.scene, frame)?;
                self.reference.draw()?;
                (frame, block_on(self.reference.renderer.read_pixels())?)
            }
        };
        Ok(&self.latest.insert(latest).1)
    }
}

impl Check {
    fn limit(&mut self, what: &str, value: f64, bound: f64) {
        if value > bound {
            self.faults.push(format!("{what} is {value:.2}, above {bound}"));
        }
    }
}

fn blocks(picture: &Pixels) -> impl Iterator<Item = &[u8]> {
    picture.premultiplied().chunks_exact(4)
}

#[cfg(test)]
mod tests {
    use prebake_core::{DrawList, Renderer};
    use prebake_scenes::Art;
    use prebake_scenes::arena::{Arena, Cast};

    use super::*;

    fn faults(spoil: impl FnOnce(&mut Arena)) -> Vec<String> {
        let (mut arena, mut list) = (Cast::METEORS.frame(3), DrawList::new());
        spoil(&mut arena);
        arena.record(&Art::load().unwrap(), &mut list);
        let mut renderer = Renderer::new(SkiaBackend::new(WIDTH, HEIGHT).unwrap());
        renderer.render(&list).unwrap();
        let picture = block_on(renderer.read_pixels()).unwrap();
        Judge::new(Scene::Meteors).unwrap().peer(3, &picture).unwrap().faults
    }

    #[test]
    fn a_rival_cannot_leave_work_out() {
        assert_eq!(faults(|_| {}), [""; 0]);
        assert!(!faults(|arena| _ = arena.obstacles.pop()).is_empty());
        assert!(!faults(|arena| arena.puffs.clear()).is_empty());
        assert!(!faults(|arena| arena.sparks.truncate(1380)).is_empty());
        assert!(!faults(|arena| arena.fighters[0].plate[1] += 20.0).is_empty());
    }
}
