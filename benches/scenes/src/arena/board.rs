//! The 613 cells, and who stands where.

use prebake_core::isometric_depth;

use super::Obstacle;
use crate::{Picture, Random};

/// Half the width and height of a cell.
pub(super) const HALF: [f32; 2] = [46.5, 23.5];
/// The last cell in each direction.
pub(super) const LAST: i32 = 34;
const ORIGIN: [f32; 2] = [169.3, 156.7];

/// A place on the board, in half cells across and down the screen. A cell's centre has an even sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell(pub i32, pub i32);

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=LAST).flat_map(|down| (down % 2..=LAST).step_by(2).map(move |x| Self(x, down)))
    }

    pub fn position(self) -> [f32; 2] {
        [ORIGIN[0] + self.0 as f32 * HALF[0], ORIGIN[1] + self.1 as f32 * HALF[1]]
    }

    /// The depth of a square of `side` cells whose farthest is this one.
    pub fn depth(self, side: f32) -> f32 {
        isometric_depth((self.1 + self.0) as f32 / 2.0, (self.1 - self.0) as f32 / 2.0, side)
    }

    pub fn moved(self, across: i32, down: i32) -> Self {
        Self(self.0 + across, self.1 + down)
    }

    /// Any cell that is at least `top` from the top edge, and clear of the others.
    pub fn random(random: &mut Random, top: i32) -> Self {
        let down = top + random.below((LAST - 1 - top) as u32) as i32;
        Self(2 + down % 2 + 2 * random.below(LAST as u32 / 2 - 2) as i32, down)
    }

    fn distance(self, other: Self) -> i32 {
        (self.0 - other.0).pow(2) * 2 + (self.1 - other.1).pow(2)
    }
}

/// The two cells that a fighter walks between.
pub(super) type Route = [Cell; 2];

/// Spreads things out, by trying a few cells for each and taking the one with the most room.
#[derive(Default)]
pub(super) struct Board {
    taken: Vec<Cell>,
}

impl Board {
    pub fn place_fighters(&mut self, count: u32) -> Vec<Route> {
        let mut random = Random::new("fighters", 0);
        let route = |_| {
            // Lower down, so that the plate stays on the screen.
            let home = self.take(&mut random, 6);
            let away = home.moved(random.pick(&[-1, 1]), random.pick(&[-1, 1]));
            self.taken.push(away);
            [home, away]
        };
        (0..count).map(route).collect()
    }

    pub fn place_obstacles(&mut self, count: u32) -> Vec<Obstacle> {
        use Picture::{Blossom, Bush, Crate, Crystal, Oak, Rock, Stump};
        let (mut random, large) = (Random::new("obstacles", 0), count as usize * 3 / 10);
        let obstacle = |index: usize| {
            let cell = self.take(&mut random, 0);
            let [x, y] = cell.position();
            if index < large {
                self.taken.extend([cell.moved(-1, 1), cell.moved(1, 1), cell.moved(0, 2)]);
                let picture = [Oak, Blossom, Crystal][index % 3];
                Obstacle { picture, at: [x - 80.0, y + HALF[1] - 130.0], depth: cell.depth(2.0) }
            } else {
                let picture = [Rock, Bush, Stump, Crate][index % 4];
                Obstacle { picture, at: [x - 40.0, y - 61.0], depth: cell.depth(1.0) }
            }
        };
        (0..count as usize).map(obstacle).collect()
    }

    pub fn place_plumes(&mut self, count: u32) -> Vec<[f32; 2]> {
        let mut random = Random::new("plumes", 0);
        (0..count).map(|_| self.take(&mut random, 3).position()).collect()
    }

    fn take(&mut self, random: &mut Random, top: i32) -> Cell {
        let room = |cell: &Cell| self.taken.iter().map(|other| cell.distance(*other)).min();
        let tries = (0..12).map(|_| Cell::random(random, top));
        let best = tries.max_by_key(room).expect("there are tries");
        self.taken.push(best);
        best
    }
}
