//! The commands that hold others.

use super::summary::Summary;
use super::{
    ClipRef, Command, DrawList, Geometry, GroupRef, Kind, LayerRef, Scope, ScopeKind, Tables,
};
use crate::limits::MAX_NESTING;
use crate::style::Recolor;
use crate::{Error, FillRule, Path, Rect, Transform};

static UNPOPPED: Error = Error::Unbalanced("a group, layer or clip was pushed and never popped");
static UNPUSHED: Error =
    Error::Unbalanced("a pop has no push before it, in the list or closure that it is in");

/// The scopes that are being recorded.
#[derive(Clone, Debug, Default)]
pub(super) struct Open {
    /// How many were given a closure.
    pub closures: usize,
    /// The head of each that was pushed.
    heads: Vec<usize>,
    /// So many of those were pushed outside the innermost closure, which may not pop them.
    outside: usize,
}

impl Open {
    pub fn depth(&self) -> usize {
        self.closures + self.heads.len()
    }

    pub fn refusal(&self) -> Option<&'static Error> {
        (!self.heads.is_empty()).then_some(&UNPOPPED)
    }

    pub fn forget_pushes(&mut self) {
        self.heads.clear();
        self.outside = 0;
    }
}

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
        LayerRef::new(self.scope(ScopeKind::Layer(Recolor::None, None), transform, content))
            .alpha(alpha)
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

    /// Opens a [group](Self::group) for all that is recorded until the matching [`pop`](Self::pop). This
    /// suits code that is told of a tree's nodes one by one, as it enters and leaves them.
    ///
    /// A list whose pushes and pops do not match is refused with [`Error::Unbalanced`].
    ///
    /// ```
    /// # use prebake_core::{Color, DrawList, Transform};
    /// # let mut list = DrawList::new();
    /// list.push_group(Transform::translate(10.0, 20.0)).tag("panel");
    /// list.push_clip_rect([0.0, 0.0, 100.0, 20.0]);
    /// list.circle((50.0, 10.0), 40.0, Color::WHITE);
    /// list.pop();
    /// list.pop();
    /// ```
    pub fn push_group(&mut self, transform: Transform) -> GroupRef<'_> {
        GroupRef::new(self.push_scope(ScopeKind::Group, transform))
    }

    /// Opens a [layer](Self::layer), as [`push_group`](Self::push_group) does a group.
    pub fn push_layer(&mut self, transform: Transform, alpha: f32) -> LayerRef<'_> {
        LayerRef::new(self.push_scope(ScopeKind::Layer(Recolor::None, None), transform))
            .alpha(alpha)
    }

    /// Opens a [clip](Self::clip_rect), as [`push_group`](Self::push_group) does a group.
    pub fn push_clip_rect(&mut self, rect: impl Into<Rect>) -> ClipRef<'_> {
        let kind = ScopeKind::Clip(Geometry::Rect(rect.into(), 0.0), FillRule::NonZero);
        ClipRef::new(self.push_scope(kind, Transform::IDENTITY))
    }

    /// Opens a [clip](Self::clip_path), as [`push_group`](Self::push_group) does a group.
    pub fn push_clip_path(&mut self, path: &Path) -> ClipRef<'_> {
        let kind = ScopeKind::Clip(self.path_geometry(path), FillRule::NonZero);
        ClipRef::new(self.push_scope(kind, Transform::IDENTITY))
    }

    /// Closes the group, layer or clip that was pushed last.
    pub fn pop(&mut self) {
        match (self.open.heads.len() > self.open.outside).then(|| self.open.heads.pop()).flatten() {
            Some(head) => self.close(head),
            None => self.tables.refuse(&UNPUSHED),
        }
    }

    fn push_scope(&mut self, kind: ScopeKind, transform: Transform) -> (&mut Command, &mut Tables) {
        self.may_nest();
        self.open.heads.push(self.commands.len());
        self.head(kind, transform)
    }

    fn scope(
        &mut self,
        kind: ScopeKind,
        transform: Transform,
        content: impl FnOnce(&mut Self),
    ) -> (&mut Command, &mut Tables) {
        let (head, generation) = (self.commands.len(), self.generation);
        self.head(kind, transform);
        self.nested(content);
        if self.generation != generation || head >= self.commands.len() {
            // The content reset the list, or the list was full: there is nothing to close.
            return self.head(ScopeKind::Group, transform);
        }
        self.close(head);
        (&mut self.commands[head], &mut self.tables)
    }

    /// Adds a scope with nothing in it.
    #[inline]
    fn head(&mut self, kind: ScopeKind, transform: Transform) -> (&mut Command, &mut Tables) {
        let empty = Scope { kind, snap: None, descendants: 0, summary: Summary::EMPTY };
        let (command, tables) = self.push(Kind::Scope(empty));
        command.transform = transform;
        (command, tables)
    }

    /// Puts all that follows `head` in its scope, unless the list will not be drawn.
    #[inline]
    fn close(&mut self, head: usize) {
        if let Some([Command { kind: Kind::Scope(scope), .. }, descendants @ ..]) =
            self.commands.get_mut(head..)
            && self.tables.refusal.is_none()
        {
            scope.descendants = descendants.len() as u32;
            scope.summary = Summary::of(descendants, &self.tables);
        }
    }

    fn may_nest(&mut self) -> bool {
        self.tables.within("the depth of nesting", self.open.depth() + 1, MAX_NESTING)
    }

    /// Runs `content` one level deeper, if the limit allows.
    pub(super) fn nested(&mut self, content: impl FnOnce(&mut Self)) {
        if self.may_nest() {
            // The content may put another list in this one's place.
            let outer = self.open.closures;
            self.open.closures = outer + 1;
            self.balanced(content);
            self.open.closures = outer;
        }
    }

    /// Runs `content`, which must pop what it pushes and no more.
    pub(super) fn balanced(&mut self, content: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.open.outside, self.open.heads.len());
        content(self);
        if self.open.heads.len() > self.open.outside {
            self.tables.refuse(&UNPOPPED);
            self.open.heads.truncate(self.open.outside);
        }
        self.open.outside = outer.min(self.open.outside);
    }
}
