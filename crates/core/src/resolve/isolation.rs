//! Groups, layers, clips and blends: all that depends on what else is drawn.
//!
//! `destination-in` and clips off the pixel grid both become layers that erase, so no backend
//! needs to know of either.

use kurbo::Affine;

use super::host::ShapedClip;
use super::{Body, Grid, Item, Mix, Outcome, Resolver, State, grid, siblings};
use crate::backend::{BlendOp, PixelRect, Recolor};
use crate::digest::Digest;
use crate::record::{Command, Geometry, Measured, PaintRecord, Siblings, Tables};
use crate::stats::Dropped;
use crate::{Blend, Color, FillRule};

/// A clip that is not a rectangle of whole pixels.
pub struct Cut<'a> {
    geometry: Geometry,
    /// Where its path is, which a picture that is drawn under it does not share.
    tables: &'a Tables,
    picture: Option<(&'a Measured, u32)>,
    rule: FillRule,
    transform: Affine,
    grid: Grid,
    outer: Option<&'a Cut<'a>>,
}

/// A group whose children are still being resolved.
pub struct OpenGroup {
    head: usize,
    cut_before: u32,
}

/// Applying a clip takes about as long as this many small draws.
const CHILDREN_FOR_EACH_CLIP: u32 = 8;

const ERASE: Mix = Mix { alpha: 1.0, blend: BlendOp::DestinationOut };

/// The opacity to resolve a draw with. An invisible draw is culled unchecked, but a culled mask
/// erases everything, which a bad one must not. So a mask keeps an opacity too faint to show.
#[inline]
pub fn opacity_under(blend: Blend, alpha: f32) -> f32 {
    if blend == Blend::DestinationIn && alpha <= 0.0 { 1e-6 } else { alpha }
}

impl Resolver<'_> {
    /// Runs `draw` under the command's alpha and blend, and counts it if it adds nothing.
    #[inline]
    pub(super) fn composite(
        &mut self,
        command: &Command,
        state: &State<'_>,
        draw: impl Fn(&mut Self, &State<'_>, Mix) -> Outcome,
    ) {
        let alpha = opacity_under(command.blend, command.alpha.min(1.0));
        let draw = |this: &mut Self, state: &State<'_>, blend: BlendOp| match alpha > 0.0 {
            true => draw(this, state, Mix { alpha, blend }),
            false => Err(Dropped::Culled),
        };
        let outcome = match (command.blend.as_op(), state.cut) {
            _ if !command.alpha.is_finite() => Err(Dropped::NotFinite),
            (Some(blend), None) => draw(self, state, blend),
            (Some(blend), Some(_)) => {
                self.cut_out(state, blend, &|this, state| draw(this, state, BlendOp::SourceOver))
            }
            (None, _) => self.keep_only(state, &|this, state| draw(this, state, ERASE.blend)),
        };
        if let Err(why) = outcome {
            self.stats.count(why, command.draws());
        }
    }

    pub(super) fn group(&mut self, state: &State<'_>, content: impl FnOnce(&mut Self)) {
        let group = self.open_group(state);
        content(self);
        self.close_group(group, None);
    }

    pub(super) fn open_group(&mut self, state: &State<'_>) -> OpenGroup {
        OpenGroup { head: self.open(state), cut_before: self.cut_by_edge }
    }

    /// Makes a group of the items since `group` was opened, unless one item would do as well.
    pub(super) fn close_group(&mut self, group: OpenGroup, clip: Option<&ShapedClip>) {
        self.close_group_of(if clip.is_some() { 1 } else { 2 }, group, clip);
    }

    /// The same for a tile of a picture, which stands for its part of even a single item.
    pub(super) fn close_tile(&mut self, group: OpenGroup) {
        self.close_group_of(1, group, None);
    }

    fn close_group_of(&mut self, fewest: u32, group: OpenGroup, clip: Option<&ShapedClip>) {
        let OpenGroup { head, cut_before } = group;
        let inside = head + 1..self.out.items.len();
        let (mut children, mut ink) = (0, PixelRect::EMPTY);
        // Only these two blends give the same result however their draws are bracketed.
        let mut shared = self.out.items.get(inside.start).map(|first| first.blend);
        shared = shared.filter(|blend| matches!(blend, BlendOp::SourceOver | BlendOp::Lighter));
        for (_, child) in siblings(&self.out.items, inside.clone()) {
            (children, ink) = (children + 1, ink.union(child.area));
            shared = shared.filter(|&blend| blend == child.blend && child.is_separable());
        }
        if children < fewest {
            self.out.items.remove(head);
            return;
        }
        if self.cut_by_edge != cut_before {
            ink = ink.intersect(self.view.bounds);
        }
        let separable = shared.is_some() && clip.is_none_or(|clip| clip.bakeable);
        let (clip, key) = match clip.map(|clip| clip.relative_to(ink.corner())) {
            Some((clip, key)) => (Some(clip), key),
            None => (None, Digest::of(b'G')),
        };
        let body = Body::Group { descendants: inside.len() as u32, separable, clip };
        let mix = Mix { alpha: 1.0, blend: shared.unwrap_or(BlendOp::SourceOver) };
        self.close(head, ink, key, body, mix);
    }

    /// Gives `clip` to just those children of `group` that reach its edge, if they are few among many,
    /// and says whether it did. The rest, such as the points of a chart, can then join their neighbours.
    pub(super) fn clip_only_what_crosses(&mut self, group: &OpenGroup, clip: &ShapedClip) -> bool {
        let (items, bounds) = (&mut self.out.items, self.view.bounds);
        let crosses = |child: &Item| !clip.inside.contains(child.area.intersect(bounds));
        let (mut children, mut stretches, mut last) = (0, 0, false);
        for (_, child) in siblings(items, group.head + 1..items.len()) {
            (children, stretches, last) =
                (children + 1, stretches + u32::from(crosses(child) && !last), crosses(child));
        }
        if children < (stretches + 1) * CHILDREN_FOR_EACH_CLIP {
            return false;
        }
        let mut content = std::mem::take(&mut self.out.spare_items);
        content.extend(items.drain(group.head + 1..));
        let (state, mut open) = (State::outermost(self.view), None);
        for (index, child) in siblings(&content, 0..content.len()) {
            if crosses(child) {
                open = open.or_else(|| Some(OpenGroup { head: self.open(&state), ..*group }));
            } else if let Some(clipped) = open.take() {
                self.close_group(clipped, Some(clip));
            }
            self.out.items.extend(&content[index..child.inside(index).end]);
        }
        open.into_iter().for_each(|clipped| self.close_group(clipped, Some(clip)));
        content.clear();
        self.out.spare_items = content;
        true
    }

    pub(super) fn layer(
        &mut self,
        commands: &[Command],
        recolor: Recolor,
        state: &State<'_>,
        mix: Mix,
    ) -> Outcome {
        self.isolate(state, mix, recolor, |this| {
            match recolor {
                Recolor::None => this.all(commands, state),
                // As a group, the content can stay baked while the colour changes.
                _ => this.group(state, |this| this.all(commands, state)),
            }
            Ok(())
        })
    }

    pub(super) fn clip(
        &mut self,
        geometry: Geometry,
        rule: FillRule,
        commands: &[Command],
        state: &State<'_>,
    ) -> Outcome {
        // Resolve the outline as a fill, to learn its pixels and whether it fills them wholly.
        let (mark, placed) = (self.out.items.len(), self.placing(geometry, state));
        self.fill(geometry, rule, PaintRecord::Solid(Color::BLACK), &placed, Mix::PLAIN)?;
        let Some(Item { ink, area, body, .. }) = self.out.items.drain(mark..).next() else {
            return Ok(());
        };
        let whole =
            matches!(body, Body::Rect(rect, _) if rect.wide() == grid::rect(ink - ink.corner()));
        let cut = Cut {
            geometry,
            tables: self.tables,
            picture: self.picture,
            rule,
            transform: placed.transform,
            grid: placed.grid,
            outer: state.cut,
        };
        self.all(
            commands,
            &State { clip: area, cut: if whole { state.cut } else { Some(&cut) }, ..*state },
        );
        Ok(())
    }

    /// Resolves commands under a cut: runs of source-over ones together, and others alone.
    pub(super) fn all_cut(&mut self, mut commands: &[Command], state: &State<'_>) {
        while let Some((first, descendants)) = Siblings(commands).next() {
            let plain = Siblings(commands).take_while(|(command, _)| command.is_plain());
            let len: usize = plain.map(|(_, descendants)| 1 + descendants.len()).sum();
            if len == 0 {
                self.command(first, descendants, state);
            } else {
                // The content counts its own drops, and never fails.
                _ = self.cut_out(state, BlendOp::SourceOver, &|this, state| {
                    this.all(&commands[..len], state);
                    Ok(())
                });
            }
            commands = &commands[len.max(1 + descendants.len())..];
        }
    }

    /// Draws `content` on a layer, and applies the pending cuts to that.
    fn cut_out(
        &mut self,
        state: &State<'_>,
        blend: BlendOp,
        content: &dyn Fn(&mut Self, &State<'_>) -> Outcome,
    ) -> Outcome {
        self.isolate(state, Mix { alpha: 1.0, blend }, Recolor::None, |this| {
            let outcome = content(this, &State { cut: None, ..*state });
            for cut in std::iter::successors(state.cut, |cut| cut.outer) {
                let state = State { transform: cut.transform, grid: cut.grid, cut: None, ..*state };
                let Cut { tables, picture, .. } = *cut;
                let mut owner =
                    Resolver { tables, picture, out: this.out, stats: this.stats, ..*this };
                // Its outline has been resolved once already, so it can only be out of sight.
                _ = owner.keep_only(&state, &|this, state| {
                    this.fill(
                        cut.geometry,
                        cut.rule,
                        PaintRecord::Solid(Color::BLACK),
                        state,
                        ERASE,
                    )
                });
            }
            outcome
        })
    }

    /// `destination-in`: erases with a sheet that `erase` has first cut a hole in.
    fn keep_only(
        &mut self,
        state: &State<'_>,
        erase: &dyn Fn(&mut Self, &State<'_>) -> Outcome,
    ) -> Outcome {
        let behind = match self.isolated_from {
            Some(first) => self.out.items[first..]
                .iter()
                .fold(PixelRect::EMPTY, |ink, item| ink.union(item.area)),
            None => self.view.bounds,
        };
        let state = &State { clip: behind.intersect(state.clip), ..*state };
        let mark = self.out.items.len();
        let outcome = self.cut_out(state, ERASE.blend, &|this, state| {
            this.solid_rect(grid::rect(state.clip), Color::BLACK, state, Mix::PLAIN)?;
            erase(this, state)
        });
        // A draw that is out of sight erases everything, and one that is invalid nothing.
        if outcome.is_err_and(|why| why != Dropped::Culled) {
            self.out.items.truncate(mark);
        }
        outcome
    }

    pub(super) fn isolate(
        &mut self,
        state: &State<'_>,
        mix: Mix,
        recolor: Recolor,
        content: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let head = self.open(state);
        let outer = self.isolated_from.replace(head + 1);
        let outcome = content(self);
        self.isolated_from = outer;
        let inside = head + 1..self.out.items.len();
        let ink = siblings(&self.out.items, inside.clone())
            .filter(|(_, child)| {
                !matches!(child.blend, BlendOp::DestinationOut | BlendOp::SourceAtop)
            })
            .fold(PixelRect::EMPTY, |ink, (_, child)| ink.union(child.area));
        if ink.is_empty() {
            self.out.items.truncate(head);
        } else {
            let body = Body::Layer { descendants: inside.len() as u32, recolor };
            self.close(head, ink, Digest::of(b'L').recolor(recolor), body, mix);
        }
        outcome
    }

    /// Holds a place for the head of a group or layer.
    fn open(&mut self, state: &State<'_>) -> usize {
        let body = Body::Group { descendants: 0, separable: false, clip: None };
        self.add(PixelRect::EMPTY, PixelRect::EMPTY, Digest::default(), body, state, Mix::PLAIN);
        self.out.items.len() - 1
    }

    fn close(&mut self, head: usize, ink: PixelRect, key: Digest, body: Body, mix: Mix) {
        let items = &mut self.out.items;
        let key = siblings(items, head + 1..items.len())
            .fold(key, |key, (_, child)| child.placed_in(ink, key));
        items[head] = Item {
            ink,
            area: ink,
            key,
            alpha: mix.alpha,
            blend: mix.blend,
            tag: items[head].tag,
            body,
        };
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        ink: PixelRect,
        area: PixelRect,
        key: Digest,
        body: Body,
        state: &State<'_>,
        mix: Mix,
    ) {
        self.out.items.push(Item {
            ink,
            area,
            key,
            alpha: mix.alpha,
            blend: mix.blend,
            tag: state.tag,
            body,
        });
    }
}
