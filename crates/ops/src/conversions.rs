//! Conversions to and from the types of other crates, each behind the feature of its name.

/// Implements `From` for each `|value: Source| -> Target { … }`.
#[allow(unused_macros, reason = "with no feature on")]
macro_rules! conversions {
    ($(|$value:ident: $source:ty| -> $target:ty $body:block)+) => {$(
        impl From<$source> for $target {
            #[inline]
            fn from($value: $source) -> Self $body
        }
    )+};
}

#[cfg(feature = "kurbo")]
mod with_kurbo {
    use kurbo::{Affine, BezPath};

    use crate::{Path, Point, Rect, Segment, Transform};

    conversions! {
        |point: kurbo::Point| -> Point { Self::narrow(point) }
        |point: Point| -> kurbo::Point { point.wide() }
        |rect: kurbo::Rect| -> Rect { Self::narrow(rect.abs()) }
        |rect: Rect| -> kurbo::Rect { rect.wide() }
        |affine: Affine| -> Transform { Self::narrow(affine) }
        |transform: Transform| -> Affine { transform.wide() }
        |path: &BezPath| -> Path { path.iter().map(Segment::narrow).collect() }
        |path: &Path| -> BezPath { path.segments().iter().map(|segment| segment.wide()).collect() }
    }
}

#[cfg(feature = "glam")]
mod with_glam {
    use glam::{Affine2, Vec2};

    use crate::{Point, Transform};

    conversions! {
        |vector: Vec2| -> Point { Self::new(vector.x, vector.y) }
        |point: Point| -> Vec2 { Self::new(point.x, point.y) }
        |affine: Affine2| -> Transform { Self(affine.to_cols_array()) }
        |transform: Transform| -> Affine2 { Self::from_cols_array(&transform.0) }
    }
}

#[cfg(feature = "tiny-skia")]
mod with_tiny_skia {
    use tiny_skia::{PathBuilder, PathSegment};

    use crate::{Color, Error, Path, Point, Rect, Segment, Transform};

    conversions! {
        |point: tiny_skia::Point| -> Point { Self::new(point.x, point.y) }
        |point: Point| -> tiny_skia::Point { Self::from_xy(point.x, point.y) }
        |rect: tiny_skia::Rect| -> Rect { Self::new(rect.x(), rect.y(), rect.width(), rect.height()) }
        |it: tiny_skia::Transform| -> Transform { Self([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty]) }
        |transform: Transform| -> tiny_skia::Transform {
            let [a, b, c, d, e, f] = transform.0;
            Self::from_row(a, b, c, d, e, f)
        }
        |it: tiny_skia::Color| -> Color { Self::new(it.red(), it.green(), it.blue(), it.alpha()) }
        |color: Color| -> tiny_skia::Color {
            let Color { r, g, b, a } = color.clamped();
            Self::from_rgba(r, g, b, a).unwrap_or(Self::TRANSPARENT)
        }
        |segment: PathSegment| -> Segment {
            match segment {
                PathSegment::MoveTo(to) => Self::Move(to.into()),
                PathSegment::LineTo(to) => Self::Line(to.into()),
                PathSegment::QuadTo(a, to) => Self::Quad(a.into(), to.into()),
                PathSegment::CubicTo(a, b, to) => Self::Cubic(a.into(), b.into(), to.into()),
                PathSegment::Close => Self::Close,
            }
        }
        |path: &tiny_skia::Path| -> Path { path.segments().map(Segment::from).collect() }
    }

    impl TryFrom<&Path> for tiny_skia::Path {
        type Error = Error;

        fn try_from(path: &Path) -> Result<Self, Error> {
            tiny_skia_path(path.segments()).ok_or_else(|| {
                Error::Path("tiny-skia takes none that is empty or not finite".into())
            })
        }
    }

    /// `None` if tiny-skia takes no such path.
    #[doc(hidden)]
    pub fn tiny_skia_path(segments: &[Segment]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::with_capacity(segments.len(), segments.len() * 3);
        for segment in segments {
            match *segment {
                Segment::Move(to) => path.move_to(to.x, to.y),
                Segment::Line(to) => path.line_to(to.x, to.y),
                Segment::Quad(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
                Segment::Cubic(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Segment::Close => path.close(),
            }
        }
        path.finish()
    }
}

#[cfg(feature = "tiny-skia")]
pub use with_tiny_skia::tiny_skia_path;
