//! What shapes are filled and stroked with.

use prebake_core::Sampling;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::forms::{Readable, record, tagged, two_forms};
use super::{Color, Number, Numbers};

/// For people it is `"none"`, a colour, or an object.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Paint {
    None,
    Solid(Color),
    Shaded(Box<Shading>),
}

two_forms!(Paint);

impl Readable for Paint {
    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => to.serialize_str("none"),
            Self::Solid(color) => color.write(to),
            Self::Shaded(shading) => shading.write(to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let colors = Color::visitor(Some(("none", Self::None)), Self::Solid);
        colors.map(|object| object.deserialize().map(Self::Shaded)).deserialize(from)
    }
}

tagged! {
    /// A paint whose colour varies.
    Shading by "type" { Linear(Linear), Radial(Radial), Pattern(Pattern), }
}

/// An offset from 0 to 1, and the colour there.
pub type Stop = (Number, Color);

record! {
    Linear { from: Numbers<2>, to: Numbers<2>, stops: Vec<Stop>, }
}

record! {
    Radial { center: Numbers<2>, inner_radius: Option<Number>, radius: Number, stops: Vec<Stop>, }
}

record! {
    Pattern { image: String, transform: Option<Numbers<6>>, sampling: Option<Sampling>, }
}
