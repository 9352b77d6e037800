//! The scenes that prebake's benchmarks, golden images and demo draw.
//!
//! A [`Scene`] turns a frame number into plain data, the same on every platform. Recording that
//! data is a separate step, written as a beginner would: fractional positions, full-size sources
//! and no caching.
//!
//! ```
//! # use prebake_core::{Color, DrawList};
//! # use prebake_scenes::{Art, Scene};
//! let (art, mut list) = (Art::load()?, DrawList::new());
//! list.reset(Color::TRANSPARENT);
//! Scene::Royale.frame(120).record(&art, &mut list);
//! # Ok::<(), prebake_core::Error>(())
//! ```

pub mod arena;
mod art;
pub mod chaos;
pub mod effects;
mod random;
pub mod scroll;
pub mod swarm;
pub mod vector;

use std::fmt;
use std::str::FromStr;

use prebake_core::DrawList;

use arena::Cast;
pub use arena::Ground;
pub use art::{Art, Picture};
use random::Random;
use vector::Drawing;

/// The width of every scene, in pixels.
pub const WIDTH: u32 = 1920;
/// The height of every scene, in pixels.
pub const HEIGHT: u32 = 1038;

/// An animation, as a function of the frame number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// Two fighters, which show the fixed cost of a frame.
    Duel,
    /// Eight fighters under 71 badges, which are small groups.
    Effects,
    /// Thirty fighters and 40 obstacles: poses, shadows and plates.
    Royale,
    /// The same fight under five explosions and 200 flames.
    Meteors,
    /// A map of 50,000 tiles, a twentieth of them in view of a moving camera.
    Scroll,
    /// 10,000 moving, spinning sprites.
    Swarm,
    /// 100,000 of them.
    Swarm100k,
    /// 2,000 draws that never repeat, so that baking cannot help.
    Chaos,
    /// A line through 2,000 noisy points.
    LineChart,
    /// The same through 100,000.
    LineChart100k,
    /// The area under those.
    AreaChart,
    /// A line of 20,000 points, a twentieth of them in view.
    Series,
    /// 20 outlined numbers that change.
    Counters,
    /// A linear gradient that turns, over the whole target.
    LinearGradient,
    /// A radial one that moves.
    RadialGradient,
    /// 400 curved shapes under a zoom.
    Curves,
    /// 1,300 outlined regions under a zoom.
    Map,
    /// A graph of 1,000 outlined dots, and 3,000 lines between neighbours.
    ShortLinks,
    /// The same with lines across the target.
    LongLinks,
    /// 200 moving cards with shadows and wrapped text.
    Cards,
    /// Three blurs that are new in every frame.
    Blurs,
}

impl Scene {
    /// Those that every platform draws.
    pub const ALL: [Self; 8] = [
        Self::Duel,
        Self::Effects,
        Self::Royale,
        Self::Meteors,
        Self::Scroll,
        Self::Swarm,
        Self::Swarm100k,
        Self::Chaos,
    ];

    /// Those of [`vector`] art, which only the native benchmark draws.
    pub const VECTOR: [Self; 11] = [
        Self::LineChart,
        Self::LineChart100k,
        Self::AreaChart,
        Self::Series,
        Self::Counters,
        Self::LinearGradient,
        Self::RadialGradient,
        Self::Curves,
        Self::Map,
        Self::ShortLinks,
        Self::LongLinks,
    ];

    /// Those of [`effects`], which only some rivals can draw.
    pub const BLURRED: [Self; 2] = [Self::Cards, Self::Blurs];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Effects => "effects",
            Self::Royale => "royale",
            Self::Meteors => "meteors",
            Self::Scroll => "scroll",
            Self::Swarm => "swarm",
            Self::Swarm100k => "swarm-100k",
            Self::Chaos => "chaos",
            Self::LineChart => "line-chart",
            Self::LineChart100k => "line-chart-100k",
            Self::AreaChart => "area-chart",
            Self::Series => "series",
            Self::Counters => "counters",
            Self::LinearGradient => "linear-gradient",
            Self::RadialGradient => "radial-gradient",
            Self::Curves => "curves",
            Self::Map => "map",
            Self::ShortLinks => "short-links",
            Self::LongLinks => "long-links",
            Self::Cards => "cards",
            Self::Blurs => "blurs",
        }
    }

    /// Simulates frame `number`. No frame depends on another.
    pub fn frame(self, number: u32) -> Frame {
        match self {
            Self::Duel => Frame::Arena(Cast::DUEL.frame(number)),
            Self::Effects => Frame::Arena(Cast::EFFECTS.frame(number)),
            Self::Royale => Frame::Arena(Cast::ROYALE.frame(number)),
            Self::Meteors => Frame::Arena(Cast::METEORS.frame(number)),
            Self::Scroll => Frame::Scroll(scroll::Scroll::at(number)),
            Self::Swarm => Frame::Swarm(swarm::Swarm::at(number, 10_000)),
            Self::Swarm100k => Frame::Swarm(swarm::Swarm::at(number, 100_000)),
            Self::Chaos => Frame::Chaos(chaos::Chaos::at(number)),
            Self::LineChart => Frame::Vector(Drawing::line_chart(number, 2_000)),
            Self::LineChart100k => Frame::Vector(Drawing::line_chart(number, 100_000)),
            Self::AreaChart => Frame::Vector(Drawing::area_chart(number, 100_000)),
            Self::Series => Frame::Vector(Drawing::series(number, false)),
            Self::Counters => Frame::Vector(Drawing::counters(number, 20, Some(2.0))),
            Self::LinearGradient => Frame::Vector(Drawing::gradient(number, false)),
            Self::RadialGradient => Frame::Vector(Drawing::gradient(number, true)),
            Self::Curves => Frame::Vector(Drawing::curves(number, 400)),
            Self::Map => Frame::Vector(Drawing::map(number)),
            Self::ShortLinks => Frame::Vector(Drawing::graph(number, false)),
            Self::LongLinks => Frame::Vector(Drawing::graph(number, true)),
            Self::Cards => Frame::Cards(effects::Cards::at(number)),
            Self::Blurs => Frame::Blurs(effects::Blurs::at(number)),
        }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Scene {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .chain(Self::VECTOR)
            .chain(Self::BLURRED)
            .find(|scene| scene.name() == name)
            .ok_or_else(|| {
                format!("no scene is called `{name}`; try {}", Self::ALL.map(Self::name).join(", "))
            })
    }
}

/// What one frame shows, for any renderer to draw.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "lowercase"))]
pub enum Frame {
    /// A fight, less its [`Ground`].
    Arena(arena::Arena),
    /// A tile map.
    Scroll(scroll::Scroll),
    /// Many copies of one sprite.
    Swarm(swarm::Swarm),
    /// Draws that never repeat.
    Chaos(chaos::Chaos),
    /// Cards with shadows.
    Cards(effects::Cards),
    /// Blurred panels.
    Blurs(effects::Blurs),
    /// Vector art.
    #[cfg_attr(feature = "serde", serde(skip))]
    Vector(Drawing),
}

impl Frame {
    /// Adds the frame to `list`, over what is there.
    pub fn record(&self, art: &Art, list: &mut DrawList) {
        match self {
            Self::Arena(arena) => arena.record(art, list),
            Self::Scroll(scroll) => scroll.record(art, list),
            Self::Swarm(swarm) => swarm.record(art, list),
            Self::Chaos(chaos) => chaos.record(art, list),
            Self::Cards(cards) => cards.record(art, list),
            Self::Blurs(blurs) => blurs.record(list),
            Self::Vector(drawing) => drawing.record(art, list),
        }
    }
}

/// The time at a frame, in frames. Steps are uneven as a real clock's are, so that no cache can
/// count on a value coming round exactly.
fn time(frame: u32) -> f32 {
    frame as f32 + Random::new("clock", frame).between(0.0, 0.6)
}
