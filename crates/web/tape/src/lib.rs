//! Every number that the npm package's two halves must agree on. For wasm, this table becomes Rust
//! types. Natively it becomes [`typescript`], which the build writes to `js/src/wasm/layout.ts`.
//!
//! On the drop-in's tape, `Skip`, `Open` and `Close` stand alone. Every other code begins a record:
//!
//! ```text
//! Header
//! Filter                          if Flag::FILTER
//! Shadow                          if Flag::SHADOW
//! a count, then the geometry      as its code says
//! Paint, then its identity        if Flag::FILL
//! the same, a Pen, its dashes     if Flag::STROKE
//! ```
//!
//! A list's tape is a paint for its background, then commands, each followed by its modifiers.
//! An `object`, a string or an asset is an index into an array that goes with the tape.

#![allow(missing_docs, reason = "most of the table's names are Canvas's own")]

#[cfg_attr(target_arch = "wasm32", path = "rust.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "typescript.rs")]
mod output;

#[cfg(not(target_arch = "wasm32"))]
use output::Module;
#[cfg(target_arch = "wasm32")]
pub use output::Record;

output::table! {
    codes {
        Code {
            Skip,
            /// Begins a span: a `save` that has several draws before its `restore`.
            Open,
            /// Ends the innermost span or clip.
            Close,
            Image,
            /// Its geometry is an `Extent`.
            Rect,
            /// Its geometry is steps.
            Path,
            PathObject,
            Text,
        }
        /// What a tape starts by doing, if not clearing to a colour.
        Start { Keep = -2, Transparent, }
        /// What a context still holds of the state that the painter last gave it.
        Kept {
            Nothing,
            /// All but the transform and the fill.
            Pen,
            Everything,
        }
        /// A list's commands and, from `Alpha` on, its modifiers.
        Command {
            End, Group, Layer, ClipRect, ClipPath, Sprite, Rect, Ellipse, Path, Text,
            Picture, Sprites, Circles, PushGroup, PushLayer, PushClipRect, PushClipPath, Pop,
            Alpha, Blend, Transform, Tint, Snap, Size, Source, Angle, Mirror, Nearest,
            Stroke, Outline, EvenOdd, Tag, Blur, Shadow,
        }
        /// A list's paint starts with its `0xRRGGBB`, or else with one of these.
        PaintCode { Radial = -4, Linear, None, Css, }
    }

    steps {
        Move(Position),
        Line(Position),
        Quad(Quad),
        Cubic(Cubic),
        Close(Nothing),
        Ellipse(Ellipse),
        ArcTo(ArcTo),
        Rect(Rect),
        RoundRect(RoundRect),
        /// The transform of the steps that follow.
        Matrix(Matrix),
    }

    flags {
        Flag {
            FILL,
            STROKE,
            CLEAR,
            /// It clips all that follows, up to its `Close`.
            CLIP,
            EVEN_ODD,
            SHADOW,
            FILTER,
            /// Its parts overlap, so fading a copy would not do: its alpha and blend are part of its content.
            OWN_MIX,
            /// Its blend is none that the planner knows.
            FOREIGN_BLEND,
            UNKEYED,
            UNBOUNDED,
            /// Its steps have transforms among them.
            TRANSFORMED,
        }
        /// The terms on which the engine is lent the context, with a tape.
        Term {
            /// Nothing else has touched the pixels since the last tape.
            INTACT,
            BEGINS_FRAME,
            /// The canvas may be off the GPU, whatever its attributes say, so bakes must be too.
            IN_SOFTWARE,
            /// The context holds a path that only the browser knows.
            KEEPS_PATH,
        }
    }

    records {
        Header {
            opcode,
            /// Of the whole record.
            length,
            a, b, c, d, e, f,
            /// The anchor: a point that moves with the draw.
            x, y,
            alpha, blend, flags,
        }
        Filter { object, id, reach, }
        Shadow {
            /// A colour with its alpha, or -1 less an object.
            paint,
            id, blur, x, y,
        }
        Paint {
            /// `0xRRGGBB`, or -1 less an object.
            value,
            /// Of a colour.
            alpha,
            /// Anything else has an identity, which follows and starts with its sampling.
            identity_length,
        }
        Pen { width, cap, join, miter_limit, dash_offset, dash_count, }
        Image {
            object, id, width, height, source_x, source_y, source_width, source_height,
            /// How many arguments `drawImage` had. For an SVG or a `srcset`, they do not all mean the same.
            form,
            /// The code of its smoothing quality, or -1 for none.
            sampling,
            cropped,
            /// What its kind of source adds to the price, in path segments.
            segments,
            /// The box outside which it is transparent, from the anchor.
            left, top, right, bottom,
        }
        Extent { width, height, }
        /// A `Path2D`, and the box of its ink.
        PathObject { object, id, left, top, right, bottom, }
        /// A label, and the box of its ink.
        Text {
            object, id, left, top, right, bottom, letters,
            /// Its price, in calls that copy an image.
            copies,
            /// 0 for none.
            max_width,
        }
        Nothing {}
        Position { x, y, }
        Quad { control_x, control_y, x, y, }
        Cubic { first_x, first_y, second_x, second_y, x, y, }
        Ellipse { x, y, radius_x, radius_y, rotation, start_angle, end_angle, backwards, }
        ArcTo { corner_x, corner_y, x, y, radius, }
        Rect { x, y, width, height, }
        RoundRect {
            x, y, width, height,
            top_left_x, top_left_y, top_right_x, top_right_y,
            bottom_right_x, bottom_right_y, bottom_left_x, bottom_left_y,
        }
        Matrix { a, b, c, d, e, f, }
    }

    // Records that the TypeScript holds as objects, and so needs the names of.
    objects {
        /// A profile may follow. `snap` is a step, or -1 for rigid.
        Settings { snap, strategy, cache_budget, bake_budget_ms, damage, runs, reuse, overlay, }
        Stats {
            culled, direct, copied, rasterized, unchanged, baked, evicted, calls, skipped, pixels,
            cache_bytes,
        }
        /// What core predicts for one of the drop-in's tapes, in nanoseconds. It follows the stats.
        Yield {
            /// The price of its draws as the program made them.
            plain,
            /// What its plan saved, bakes and all.
            made,
            /// What it would save once all that has repeated is baked.
            hoped,
            /// The price of a call to `drawImage`.
            copy,
            /// That of a call to core's circle kernel, which shows how quickly this machine runs script.
            kernel,
            /// The same for the same picture.
            picture,
            /// 1 if the engine that composes runs would be likely to save more.
            wants_runs,
        }
        /// A row of an explanation. A kind or a reason that has no word is past the last.
        Row { kind, reason, count, pixels, cost_us, direct_us, bytes, }
    }

    // Variants of core's enums, whose codes are their places here.
    words {
        BLENDS: Blend { SourceOver, Lighter, Multiply, Screen, SourceAtop, DestinationOut, DestinationIn, }
        CAPS: Cap { Butt, Round, Square, }
        JOINS: Join { Miter, Round, Bevel, }
        ALIGNS: Align { Left, Center, Right, }
        BASELINES: Baseline { Alphabetic, Top, Middle, Bottom, }
        STRATEGIES: Strategy { Auto, Direct, Bake, }
        KINDS: DrawKind {
            AlignedSprite, FractionalSprite, ScaledSprite, MirroredSprite, RotatedSprite,
            Rect, Circle, Path, Text, Group, Layer, Effect,
        }
        REASONS: Reason {
            Cached, Baked, Rasterized, Cheap, Unseen, NotYetRepaid, Deferred, NoRoom,
            BlendsWithBackdrop, StrategyDirect, InsideBake, PartsRepeatBetter, Unknown, Stamped, Reused,
        }
    }

    // A profile is its `path_segment`, then each of these per call and per pixel.
    prices {
        clear, copy, fade, scaled, mirrored, rotated, recolor, rect, circle, path, shaded, upload,
        layer, bake, software_circle,
    }
}
