//! A fight on an isometric island.
//!
//! A [`Cast`] says who takes part, and simulates an [`Arena`] for each frame. Positions are in
//! pixels, rectangles are x, y, width and height, and colours are `0xRRGGBB`.

mod board;
mod fighters;
mod ground;
mod particles;
mod record;

use crate::{Picture, time};
use board::Board;
pub use ground::Ground;

/// How many of each thing a fight has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cast {
    /// Fighters, if the board has room for so many.
    pub fighters: u32,
    /// Obstacles, if it has room for them too.
    pub obstacles: u32,
    /// Badges, shared out among the fighters.
    pub badges: u32,
    /// Explosions under way at any time, of 345 circles each.
    pub explosions: u32,
    /// Puffs of flame and gas, 20 to a plume.
    pub puffs: u32,
}

impl Cast {
    /// [`Scene::Duel`](crate::Scene::Duel).
    pub const DUEL: Self = Self { fighters: 2, obstacles: 0, badges: 0, explosions: 0, puffs: 0 };
    /// [`Scene::Effects`](crate::Scene::Effects).
    pub const EFFECTS: Self = Self { fighters: 8, badges: 71, puffs: 120, ..Self::ROYALE };
    /// [`Scene::Royale`](crate::Scene::Royale).
    pub const ROYALE: Self = Self { fighters: 30, obstacles: 40, ..Self::DUEL };
    /// [`Scene::Meteors`](crate::Scene::Meteors).
    pub const METEORS: Self = Self { explosions: 5, puffs: 200, ..Self::ROYALE };
    /// A little of everything, for pictures.
    pub const SHOWCASE: Self =
        Self { fighters: 13, obstacles: 30, badges: 22, explosions: 1, puffs: 60 };

    /// Simulates frame `number`.
    pub fn frame(self, number: u32) -> Arena {
        let (time, mut board) = (time(number), Board::default());
        let routes = board.place_fighters(self.fighters);
        let mut arena =
            Arena { obstacles: board.place_obstacles(self.obstacles), ..Arena::default() };
        for (index, route) in (0..).zip(&routes) {
            let badges = (self.badges + self.fighters - 1 - index) / self.fighters;
            fighters::add(&mut arena, index, route, badges, time);
        }
        (0..self.explosions).for_each(|index| particles::add_explosion(&mut arena, index, time));
        let plumes = board.place_plumes(self.puffs.div_ceil(particles::PLUME));
        arena.puffs = (0..self.puffs).map(|index| particles::puff(&plumes, index, time)).collect();
        arena
    }
}

/// One frame of a fight.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Arena {
    /// In no order: they are sorted with the fighters, by depth.
    pub obstacles: Vec<Obstacle>,
    /// In no order.
    pub fighters: Vec<Fighter>,
    /// The explosions' circles.
    pub sparks: Vec<Spark>,
    /// Flames and gas.
    pub puffs: Vec<Puff>,
    /// Damage numbers.
    pub numbers: Vec<Number>,
    /// Where the explosions under way scorch the [`Ground`].
    pub craters: Vec<[f32; 2]>,
}

/// A rock, a tree or the like, shown at its picture's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Obstacle {
    /// What it looks like.
    pub picture: Picture,
    /// Its top left corner.
    pub at: [f32; 2],
    /// Greater is nearer.
    pub depth: f32,
}

/// A fighter. Its parts are placed from its feet, as if it faced right.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fighter {
    /// Its feet.
    pub at: [f32; 2],
    /// Greater is nearer.
    pub depth: f32,
    /// 1 to the right, or -1 to the left.
    pub facing: f32,
    /// Its body, at rest.
    pub body: Part,
    /// Its hat, at rest.
    pub hat: Part,
    /// The factor by which its body is taller than at rest.
    pub breath: f32,
    /// Whether it has just been hit.
    pub flash: bool,
    /// What it holds.
    pub weapon: Picture,
    /// The weapon's angle.
    pub aim: f32,
    /// The colour of its hands.
    pub skin: u32,
    /// The colour of its mark and its bar.
    pub team: u32,
    /// Its name and life.
    pub label: String,
    /// The share of its life that is left.
    pub health: f32,
    /// Its plate's top left corner, on the screen.
    pub plate: [f32; 2],
    /// The effects on it.
    pub badges: Vec<Badge>,
}

/// A picture stretched over a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Part {
    /// What it looks like.
    pub picture: Picture,
    /// Where it is.
    pub rect: [f32; 4],
}

/// An effect's icon, with two numbers on it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Badge {
    /// What it looks like.
    pub picture: Picture,
    /// Its top left corner, on the screen.
    pub at: [f32; 2],
    /// Its side.
    pub size: f32,
    /// The effect's strength, shown at the bottom left.
    pub value: String,
    /// The turns it has left, shown at the top right.
    pub turns: String,
}

/// One circle of an explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Spark {
    /// Its centre.
    pub at: [f32; 2],
    /// Its radius.
    pub radius: f32,
    /// Its colour.
    pub color: u32,
    /// Its opacity, which is zero towards the end.
    pub alpha: f32,
    /// The share of its life that has passed. Its radius, colour and opacity follow from this.
    pub age: f32,
}

/// A frame of [`Picture::Puffs`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Puff {
    /// The top left corner of its 20 by 20 frame in the sheet.
    pub source: [f32; 2],
    /// Its top left corner.
    pub at: [f32; 2],
    /// Its side.
    pub size: f32,
    /// Its opacity.
    pub alpha: f32,
}

/// The life that a hit took.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Number {
    /// What it says.
    pub text: String,
    /// The middle of its baseline.
    pub at: [f32; 2],
    /// Its opacity.
    pub alpha: f32,
}
