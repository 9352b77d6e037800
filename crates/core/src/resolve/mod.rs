//! The second stage: from commands to items in device space, snapped and culled.
//!
//! This settles *what* is drawn. It knows nothing of backends or costs, so nothing can move or
//! change colour when it enters or leaves the cache.

mod batch;
mod blur;
mod brush;
mod effects;
mod grid;
mod host;
mod isolation;
mod item;
mod outline;
mod picture;
mod rects;
mod shapes;
mod sprites;
mod text;

use std::sync::Arc;

pub(crate) use batch::{Batch, Batched};
pub(crate) use blur::{Axis, Blur};
pub(crate) use effects::Filter;
use grid::Grid;
pub(crate) use grid::{pixels_touching, quad_bounds, rect as wide_rect};
pub use grid::{snap_line, snap_origin};
pub use host::HostResolver;
use isolation::Cut;
pub(crate) use item::{
    Baking, Body, Fit, HostClip, HostForm, HostItem, Item, Mip, Mix, SpriteItem, siblings,
};
use kurbo::Affine;
pub(crate) use outline::{Form, Outline, Pen, ResolvedBrush};
pub(crate) use shapes::{LARGEST_CIRCLE, uniform_scale};

use crate::assets::{Content, Version};
use crate::backend::PixelRect;
use crate::record::{Bulk, Command, Kind, Measured, Scope, ScopeKind, Siblings, Tables};
use crate::stats::Dropped;
use crate::text::GlyphSet;
use crate::{DrawList, Image, Options, Snap, Stats, Strategy, Transform};

/// A list in device space. The buffers are reused from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Resolved {
    /// In painter's order, each group or layer before its descendants.
    pub items: Vec<Item>,
    pub outlines: Vec<Outline>,
    /// The sprites of every batch.
    pub batched: Vec<Batched>,
    pub glyph_sets: Vec<Arc<GlyphSet>>,
    pub filters: Vec<Filter>,
    /// What each of the list's images held as the frame began.
    pub images: Vec<Arc<Version>>,
    /// Whether the draws are a host's. Its groups are then spans, which nobody chose as units to bake.
    pub is_hosted: bool,
    pictures: picture::Pictures,
    spare_items: Vec<Item>,
    image_sizes: Vec<Result<(u32, u32), Dropped>>,
    /// The last of each image's.
    looks: Vec<Option<sprites::Look>>,
}

/// What a list is drawn on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub bounds: PixelRect,
    /// The longer side of the whole target, of which `bounds` may be a part.
    pub longest_side: u32,
    pub pixel_ratio: f32,
    pub snap: Snap,
    pub culling: bool,
    /// Whether a picture that is being panned is cut into tiles, which changes no pixel.
    pub cuts_pictures: bool,
    /// Whether sprites in bulk become [`Batch`]es, which changes no pixel either.
    pub batches: bool,
    /// The storage of the surface, if it is one.
    pub surface: Option<u64>,
    /// Whether the items are for picking. They then have the tags of pictures too, and no effects.
    pub is_for_picking: bool,
}

impl View {
    pub fn new(bounds: PixelRect, options: &Options) -> Self {
        let Options { pixel_ratio, snap, culling, .. } = *options;
        let cuts_pictures = options.reuse && culling && options.strategy != Strategy::Direct;
        let (batches, surface, is_for_picking) = (false, None, false);
        let longest_side = bounds.width().max(bounds.height());
        Self {
            bounds,
            longest_side,
            pixel_ratio,
            snap,
            culling,
            cuts_pictures,
            batches,
            surface,
            is_for_picking,
        }
    }
}

impl Resolved {
    pub fn resolve(&mut self, list: &DrawList, view: View, stats: &mut Stats) {
        let tables = &list.tables;
        self.clear();
        if view.surface.is_none() {
            self.pictures.begin_frame();
        }
        self.take_images(tables, view);
        self.pictures.tags = tables.tags().len() as u32;
        let stale = tables.is_stale();
        Resolver { stale, ..Resolver::new(self, tables, view, stats) }
            .all(&list.commands, &State::outermost(view));
    }

    fn take_images(&mut self, tables: &Tables, view: View) {
        for version in tables.images().map(Image::version) {
            self.image_sizes.push(usable_size(&version.content, view));
            self.images.push(version);
            self.looks.push(None);
        }
    }

    fn clear(&mut self) {
        self.items.clear();
        self.outlines.clear();
        self.batched.clear();
        self.filters.clear();
        self.is_hosted = false;
        self.release_assets();
    }

    /// Lets go of the user's images, so that dropping one frees it.
    pub fn release_assets(&mut self) {
        self.glyph_sets.clear();
        self.pictures.sources.clear();
        self.images.clear();
        self.image_sizes.clear();
        self.looks.clear();
    }
}

fn usable_size(content: &Content, view: View) -> Result<(u32, u32), Dropped> {
    match (content, content.size()) {
        (Content::Surface { storage, .. }, _) if Some(**storage) == view.surface => {
            Err(Dropped::Unavailable)
        }
        (_, None) => Err(Dropped::Pending),
        (_, Some((0, _) | (_, 0))) => Err(Dropped::Degenerate),
        (_, Some((width, height))) if width.max(height) > crate::limits::MAX_VECTOR_SIDE => {
            Err(Dropped::TooLarge)
        }
        (_, Some(size)) => Ok(size),
    }
}

struct Resolver<'a> {
    out: &'a mut Resolved,
    tables: &'a Tables,
    /// The picture that those belong to, if not to the list, and its number among the frame's.
    picture: Option<(&'a Measured, u32)>,
    /// Where their images start among the frame's.
    first_image: u32,
    /// The same for their tags, if those are wanted.
    first_tag: Option<u32>,
    view: View,
    stats: &'a mut Stats,
    /// An image or a font has changed since recording, so what was measured then cannot be trusted.
    stale: bool,
    /// The first item of the innermost open layer.
    isolated_from: Option<usize>,
    /// How many host draws the target's edge has cut so far.
    cut_by_edge: u32,
}

/// What a command inherits.
#[derive(Clone, Copy)]
struct State<'a> {
    transform: Affine,
    grid: Grid,
    clip: PixelRect,
    /// Clips off the pixel grid, which have yet to be applied.
    cut: Option<&'a Cut<'a>>,
    tag: Option<u32>,
}

impl State<'_> {
    fn outermost(view: View) -> Self {
        Self {
            transform: Affine::scale(view.pixel_ratio.into()),
            grid: Grid::new(view.snap),
            clip: grid::WORLD,
            cut: None,
            tag: None,
        }
    }
}

/// An error says why nothing was added.
type Outcome = Result<(), Dropped>;

impl<'a> Resolver<'a> {
    fn new(out: &'a mut Resolved, tables: &'a Tables, view: View, stats: &'a mut Stats) -> Self {
        let (picture, first_image, stale, isolated_from, cut_by_edge) = Default::default();
        Self {
            out,
            tables,
            picture,
            first_image,
            first_tag: Some(0),
            view,
            stats,
            stale,
            isolated_from,
            cut_by_edge,
        }
    }

    fn all(&mut self, commands: &[Command], state: &State<'_>) {
        if state.cut.is_some() {
            return self.all_cut(commands, state);
        }
        if let Some(index) = self.picture.and_then(|(picture, _)| self.index_of(picture, commands))
        {
            return self.all_in_view(index, commands, state);
        }
        for (command, descendants) in Siblings(commands) {
            self.command(command, descendants, state);
        }
    }

    #[inline]
    fn command(&mut self, command: &Command, descendants: &[Command], state: &State<'_>) {
        if command.bulk != Bulk::SINGLE {
            return self.bulk(command, state);
        }
        if self.is_plainly_out_of_sight(command, state) {
            return self.stats.count(Dropped::Culled, 1);
        }
        let state = &self.state_of(command, state);
        match &command.kind {
            Kind::Sprite(sprite) => {
                self.composite(command, state, |this, state, mix| this.sprite(sprite, state, mix));
            }
            Kind::Shape(shape) if state.grid.is_rigid() => {
                self.shape(command, shape, &self.placing(shape.geometry, state));
            }
            Kind::Shape(shape) => self.shape(command, shape, state),
            Kind::Scope(scope) => self.scope(command, scope, descendants, state),
        }
    }

    /// What `command` is drawn under, given what it inherits.
    #[inline(always)]
    fn state_of<'s>(&self, command: &Command, outer: &State<'s>) -> State<'s> {
        let tag = command.tag.and_then(|tag| Some(tag + self.first_tag?));
        let mut own = State { tag: tag.or(outer.tag), ..*outer };
        if command.transform != Transform::IDENTITY {
            own.transform *= command.transform.wide();
        }
        if let Kind::Scope(Scope { snap: Some(snap), .. }) = command.kind {
            own.grid = Grid::new(snap);
        }
        own.transform = own.grid.origin(own.transform);
        own
    }

    fn bulk(&mut self, command: &Command, state: &State<'_>) {
        let (width, height) = match &command.kind {
            Kind::Sprite(sprite) => self.image_size(sprite.image).unwrap_or_default(),
            _ => (0, 0),
        };
        let size = [width as f32, height as f32];
        if let (Kind::Sprite(_), Some(blend), None) =
            (&command.kind, command.blend.as_op(), state.cut)
            && self.view.batches
        {
            return self.batch(command, size, blend, state);
        }
        for instance in self.tables.instances(command.bulk) {
            self.command(&command.instance(instance, size), &[], state);
        }
    }

    /// That of an image in the tables.
    #[inline]
    fn image_size(&self, image: u32) -> Result<(u32, u32), Dropped> {
        self.out.image_sizes[(self.first_image + image) as usize]
    }

    fn scope(
        &mut self,
        command: &Command,
        scope: &Scope,
        descendants: &[Command],
        state: &State<'_>,
    ) {
        let mut state = *state;
        if let Err(why) = invertible(state.transform) {
            return self.stats.count(why, command.draws());
        }
        if !command.is_unbounded() && self.is_out_of_sight(scope, &state) {
            return self.stats.count(Dropped::Culled, command.draws());
        }
        // A group of one draw is just that draw, which snaps by its own rule.
        let rigid = command.draws() > 1;
        if rigid && !state.grid.is_rigid() && !matches!(scope.kind, ScopeKind::Clip(..)) {
            state.transform =
                state.transform.with_translation(state.grid.point(state.transform.translation()));
        }
        match scope.kind {
            ScopeKind::Group if rigid => self.group(&state, |this| this.all(descendants, &state)),
            ScopeKind::Group => self.all(descendants, &state),
            ScopeKind::Picture(index) => self.picture(self.tables.picture(index), &state),
            ScopeKind::Layer(recolor, Some(effects)) if !self.view.is_for_picking => {
                let (effects, draws) = (self.tables.effects(effects), command.draws());
                self.composite(command, &state, |this, state, mix| {
                    this.layer_with_effects((descendants, draws), recolor, effects, state, mix)
                })
            }
            ScopeKind::Layer(recolor, _) => self.composite(command, &state, |this, state, mix| {
                this.layer(descendants, recolor, state, mix)
            }),
            ScopeKind::Clip(geometry, rule) => {
                if let Err(why) = self.clip(geometry, rule, descendants, &state) {
                    self.stats.count(why, command.draws());
                }
            }
        }
    }

    fn is_out_of_sight(&self, scope: &Scope, state: &State<'_>) -> bool {
        let summary = scope.with_effects(self.tables);
        let Some(bounds) = summary.bounds().filter(|_| self.view.culling && !self.stale) else {
            return false;
        };
        let slack = summary.slack();
        let bounds = state.transform.transform_rect_bbox(bounds).inflate(slack, slack);
        !grid::pixels_touching(bounds).meets(state.clip.intersect(self.view.bounds))
    }

    /// A quick test for a sprite far off the target, which is most of a large map.
    #[inline(always)]
    fn is_plainly_out_of_sight(&self, command: &Command, state: &State<'_>) -> bool {
        let Kind::Sprite(sprite) = &command.kind else { return false };
        let (corner, bounds) = (state.transform * sprite.at.wide(), grid::rect(self.view.bounds));
        if bounds.contains(corner) {
            return false;
        }
        let Ok((width, height)) = self.image_size(sprite.image) else { return false };
        let natural = sprite
            .source
            .map_or([width as f32, height as f32], |source| [source.width, source.height]);
        let [width, height] = sprite.size.unwrap_or(natural);
        let [a, b, c, d, ..] = state.transform.as_coeffs();
        // However it turns, no part is further than this from its corner.
        let reach = f64::from(width + height) * 1.25;
        let (across, down) = (reach * (a.abs() + c.abs()) + 2.0, reach * (b.abs() + d.abs()) + 2.0);
        let outside = corner.x + across < bounds.x0
            || corner.x - across > bounds.x1
            || corner.y + down < bounds.y0
            || corner.y - down > bounds.y1;
        outside
            && self.view.culling
            && (corner.x + corner.y).is_finite()
            && command.transform == Transform::IDENTITY
            && !command.is_unbounded()
    }

    /// The part of `ink` that the clip leaves, if any of that can be seen.
    #[inline]
    fn visible(&self, ink: PixelRect, state: &State<'_>) -> Result<PixelRect, Dropped> {
        let area = ink.intersect(state.clip);
        let seen = if self.view.culling { area.meets(self.view.bounds) } else { !area.is_empty() };
        if seen { Ok(area) } else { Err(Dropped::Culled) }
    }
}

#[inline]
fn invertible(transform: Affine) -> Outcome {
    let determinant = transform.determinant();
    let [.., x, y] = transform.as_coeffs();
    if !(determinant + x + y).is_finite() {
        Err(Dropped::NotFinite)
    } else if determinant.abs() < 1e-60 {
        Err(Dropped::Degenerate)
    } else {
        Ok(())
    }
}

/// Checks that `positions` are finite, and that `sizes` are finite and above zero.
#[inline]
fn well_formed<const P: usize, const S: usize>(positions: [f32; P], sizes: [f32; S]) -> Outcome {
    // Times zero, a finite number is zero and any other is NaN.
    let poison = |values: &[f32]| values.iter().map(|value| value * 0.0).sum::<f32>();
    if poison(&positions) + poison(&sizes) != 0.0 {
        Err(Dropped::NotFinite)
    } else if sizes.iter().any(|&size| size <= 0.0) {
        Err(Dropped::Degenerate)
    } else {
        Ok(())
    }
}
