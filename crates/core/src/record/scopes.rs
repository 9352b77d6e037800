//! The commands that hold others.

use super::summary::Summary;
use super::{
    ClipRef, Command, DrawList, Geometry, GroupRef, Kind, LayerRef, Scope, ScopeKind, Tables,
};
use crate::limits::MAX_NESTING;
use crate::style::Recolor;
use crate::{FillRule, Path, Rect, Transform};

impl DrawList {
    /// Moves the draws in `content` as one rigid unit, which the renderer may bake whole.
    ///
    /// It needs no key and no invalidation: it is known by its content, wherever it is. Its
    /// children blend with what lies behind it; to fade them as one, use a [layer](Self::layer).
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Snap, Transform};
    /// # let mut list = DrawList::new();
    /// list.group(Transform::translate(10.3, 20.0), |cloud| {
    ///     cloud.circle((0.0, 0.0), 20.0, Color::WHITE);
    ///     cloud.circle((22.0, 4.0), 16.0, Color::WHITE);
    /// })
    /// .snap(Snap::Quarter);
    /// ```
    pub fn group(&mut self, transform: Transform, content: impl FnOnce(&mut Self)) -> GroupRef<'_> {
        GroupRef::new(self.scope(ScopeKind::Group, transform, content))
    }

    /// Draws `content` on a transparent sheet, and composites that as one image.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Image, Transform};
    /// # let (mut list, body, hat) = (DrawList::new(), Image::pending(), Image::pending());
    /// // One evenly dark shadow, where the hat overlaps the body too.
    /// list.layer(Transform::scale(1.0, -0.5), 0.55, |shadow| {
    ///     shadow.sprite(&body, (0.0, 40.0)).tint(Color::BLACK);
    ///     shadow.sprite(&hat, (10.0, 0.0)).tint(Color::BLACK);
    /// });
    /// ```
    pub fn layer(
        &mut self,
        transform: Transform,
        alpha: f32,
        content: impl FnOnce(&mut Self),
    ) -> LayerRef<'_> {
        LayerRef::new(self.scope(ScopeKind::Layer(Recolor::None), transform, content)).alpha(alpha)
    }

    /// Keeps `content` inside a rectangle, whose edges snap as those of a filled one do.
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList};
    /// # let mut list = DrawList::new();
    /// list.clip_rect([0.0, 0.0, 100.0, 20.0], |bar| {
    ///     bar.circle((50.0, 10.0), 40.0, Color::WHITE);
    /// });
    /// ```
    pub fn clip_rect(
        &mut self,
        rect: impl Into<Rect>,
        content: impl FnOnce(&mut Self),
    ) -> ClipRef<'_> {
        let kind = ScopeKind::Clip(Geometry::Rect(rect.into(), 0.0), FillRule::NonZero);
        ClipRef::new(self.scope(kind, Transform::IDENTITY, content))
    }

    /// Keeps `content` inside a path.
    ///
    /// Children still blend with what lies behind the clip. Each run of source-over children is
    /// cut as one image, so that hidden ones do not show through along the antialiased edge.
    ///
    /// ```
    /// # use prebake_core::{DrawList, Image, Path};
    /// # let (mut list, portrait) = (DrawList::new(), Image::pending());
    /// list.clip_path(Path::new().ellipse((32.0, 32.0), 30.0, 30.0), |frame| {
    ///     frame.sprite(&portrait, (0.0, 0.0));
    /// });
    /// ```
    pub fn clip_path(&mut self, path: &Path, content: impl FnOnce(&mut Self)) -> ClipRef<'_> {
        let kind = ScopeKind::Clip(self.path_geometry(path), FillRule::NonZero);
        ClipRef::new(self.scope(kind, Transform::IDENTITY, content))
    }

    fn scope(
        &mut self,
        kind: ScopeKind,
        transform: Transform,
        content: impl FnOnce(&mut Self),
    ) -> (&mut Command, &mut Tables) {
        let (head, generation) = (self.commands.len(), self.generation);
        let empty = Scope { kind, snap: None, descendants: 0, summary: Summary::EMPTY };
        self.push(Kind::Scope(empty)).0.transform = transform;
        self.nested(content);
        if self.generation != generation || head >= self.commands.len() {
            // The content reset the list, or the list was full: there is nothing to close.
            return self.push(Kind::Scope(empty));
        }
        let descendants = &self.commands[head + 1..];
        let summary = Summary::of(descendants, &self.tables);
        let closed = Scope { descendants: descendants.len() as u32, summary, ..empty };
        self.commands[head].kind = Kind::Scope(closed);
        (&mut self.commands[head], &mut self.tables)
    }

    /// Runs `content` one level deeper, if the limit allows.
    pub(super) fn nested(&mut self, content: impl FnOnce(&mut Self)) {
        let outer = self.nesting;
        if self.within("the depth of nesting", outer as usize + 1, MAX_NESTING) {
            self.nesting = outer + 1;
            content(self);
            self.nesting = outer;
        }
    }
}
