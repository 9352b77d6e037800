//! The commands of a frame.

use std::cell::Cell;
use std::collections::BTreeMap;

use prebake_core::limits::MAX_NESTING;
use prebake_core::{Align, Baseline, Blend, Cap, Error, FillRule, Join, Sampling};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::forms::{Field, Readable, record, tagged, two_forms};
use super::{
    Background, Brightness, Color, FontNames, Number, Numbers, Paint, PathData, Snap, Whole,
};

tagged! {
    /// One draw, or a scope with commands of its own.
    Command by "op" {
        Sprite(Sprite),
        Rect(Rect),
        Circle(Circle),
        Ellipse(Ellipse),
        Path(Path),
        Text(Box<Text>),
        Group(Group),
        Layer(Layer),
        Clip(Clip),
        Sorted(Sorted),
        Paint(SurfacePaint),
        Picture(PictureDraw),
    }
}

/// Commands in painter's order. Reading refuses to nest past the limit, before the stack runs out.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Commands(pub Vec<Command>);

impl Field for Commands {}

impl<'de> Deserialize<'de> for Commands {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // serde passes no state down to the fields of a derived type.
        thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

        struct Restore(u32);

        impl Drop for Restore {
            fn drop(&mut self) {
                DEPTH.set(self.0);
            }
        }

        let outer = Restore(DEPTH.replace(DEPTH.get() + 1));
        Error::check("the depth of nesting", outer.0.into(), MAX_NESTING.into())
            .map_err(de::Error::custom)?;
        Vec::deserialize(from).map(Self)
    }
}

record! {
    Sprite {
        image: String,
        x: Option<Number>,
        y: Option<Number>,
        width: Option<Number>,
        height: Option<Number>,
        source: Option<Numbers<4>>,
        angle: Option<Number>,
        mirror: Option<bool>,
        sampling: Option<Sampling>,
        silhouette: Option<Color>,
        tint: Option<Color>,
        brightness: Option<Brightness>,
        transform: Option<Numbers<6>>,
        alpha: Option<Number>,
        blend: Option<Blend>,
        tag: Option<String>,
    }
}

/// Records that each have their own fields, and then those of the [`Style`]. `#[serde(flatten)]`
/// would let unknown fields through, and suits no compact format.
macro_rules! shapes {
    (Style $style:tt $($name:ident $own:tt)+) => {
        shapes!(@style $style);
        $(shapes!(@one $name $own $style);)+
    };
    (@style { $($field:ident: $type:ty,)+ }) => {
        /// The fields that every shape has.
        #[derive(Debug, Default)]
        pub struct Style {
            $(pub $field: $type,)+
        }
    };
    (@one $name:ident { $($own:tt)+ } { $($field:ident: $type:ty,)+ }) => {
        record!($name { $($own)+ $($field: $type,)+ });

        impl $name {
            #[inline]
            pub fn with_style(self, style: Style) -> Self {
                Self { $($field: style.$field,)+ ..self }
            }

            #[inline]
            pub fn take_style(&mut self) -> Style {
                Style { $($field: self.$field.take(),)+ }
            }
        }
    };
}

shapes! {
    Style {
        fill: Option<Paint>,
        fill_rule: Option<FillRule>,
        stroke: Option<Paint>,
        line_width: Option<Number>,
        line_cap: Option<Cap>,
        line_join: Option<Join>,
        miter_limit: Option<Number>,
        line_dash: Option<Vec<Number>>,
        line_dash_offset: Option<Number>,
        outline: Option<Paint>,
        outline_width: Option<Number>,
        transform: Option<Numbers<6>>,
        alpha: Option<Number>,
        blend: Option<Blend>,
        tag: Option<String>,
    }
    Rect { x: Option<Number>, y: Option<Number>, width: Number, height: Number, radius: Option<Number>, }
    Circle { x: Option<Number>, y: Option<Number>, radius: Number, }
    Ellipse { x: Option<Number>, y: Option<Number>, radius_x: Number, radius_y: Number, }
    Path { d: PathData, }
    Text {
        text: String,
        x: Option<Number>,
        y: Option<Number>,
        font: Option<FontNames>,
        size: Number,
        weight: Option<Number>,
        align: Option<Align>,
        baseline: Option<Baseline>,
        line_height: Option<Number>,
        max_width: Option<Number>,
        max_lines: Option<Whole>,
        letter_spacing: Option<Number>,
        features: Option<Features>,
        spans: Option<Spans>,
    }
}

/// The value of each OpenType feature, by its tag.
pub type Features = BTreeMap<String, Whole>;
pub type Spans = Vec<Span>;

record! {
    /// More of a text, in a style of its own.
    Span {
        text: String,
        font: Option<FontNames>,
        size: Option<Number>,
        weight: Option<Number>,
        color: Option<Color>,
        letter_spacing: Option<Number>,
        features: Option<Features>,
    }
}

record! {
    Group {
        snap: Option<Snap>,
        transform: Option<Numbers<6>>,
        tag: Option<String>,
        commands: Commands,
    }
}

record! {
    PictureDraw {
        picture: String,
        snap: Option<Snap>,
        transform: Option<Numbers<6>>,
        tag: Option<String>,
    }
}

record! {
    Layer {
        silhouette: Option<Color>,
        tint: Option<Color>,
        brightness: Option<Brightness>,
        blur: Option<Number>,
        shadow: Option<Shadow>,
        snap: Option<Snap>,
        transform: Option<Numbers<6>>,
        alpha: Option<Number>,
        blend: Option<Blend>,
        tag: Option<String>,
        commands: Commands,
    }
}

record! {
    Shadow { color: Option<Color>, blur: Option<Number>, x: Option<Number>, y: Option<Number>, }
}

record! {
    /// It has either `rect` or `d`.
    Clip {
        rect: Option<Numbers<4>>,
        d: Option<PathData>,
        fill_rule: Option<FillRule>,
        tag: Option<String>,
        commands: Commands,
    }
}

record! {
    Sorted { tag: Option<String>, items: Vec<SortedItem>, }
}

record! {
    SortedItem { depth: Number, commands: Commands, }
}

record! {
    SurfacePaint {
        surface: String,
        background: Option<Background>,
        tag: Option<String>,
        commands: Commands,
    }
}
