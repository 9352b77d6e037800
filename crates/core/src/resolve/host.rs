//! From a host's own record of its draws to items.

use kurbo::{Affine, Insets, Rect, Size, Vec2};

use super::isolation::OpenGroup;
use super::shapes::{LARGEST_CIRCLE, is_upright, uniform_scale};
use super::{
    Baking, Body, Fit, HostClip, HostForm, HostItem, Mix, Outcome, Resolved, Resolver, State, View,
    grid, invertible, sprites,
};
use crate::backend::{BlendOp, PixelPoint, PixelRect};
use crate::digest::{Digest, fresh_id};
use crate::host::{HostDraw, HostShape, Placement};
use crate::record::Tables;
use crate::stats::Dropped;
use crate::{Color, Stats, Transform};

/// Spans nested deeper than this make no groups, which bounds the planner's recursion.
const DEEPEST_SPAN: usize = 24;
/// A browser's discs fall well short of their area under this radius, and ours must match them.
const SMALLEST_DISC: f64 = 2.0;
/// A browser's antialiasing may spill into the next pixel.
const SPILL: f64 = 1.0;
/// A browser copies an image that is this near the grid as if it were on it.
const ON_GRID: f64 = 1.0 / 64.0;
/// Larger things are not prewarmed at every place within a pixel, as each takes a bake.
const LARGEST_NUDGED: u64 = 160 * 160;

/// Takes in a host's draws, in painter's order.
pub struct HostResolver<'a> {
    resolver: Resolver<'a>,
    state: State<'static>,
    scopes: Vec<Scope>,
    /// Moves every draw by part of a pixel, to prewarm its other poses.
    nudge: Option<Vec2>,
}

/// A span or a clip that is open.
struct Scope {
    group: Option<OpenGroup>,
    shape: Option<ShapedClip>,
    outer_clip: PixelRect,
}

/// A clip that is not a rectangle of whole pixels.
pub struct ShapedClip {
    token: u32,
    placed: Affine,
    content: Digest,
    segments: f32,
    rect: Option<Size>,
    pub bakeable: bool,
    /// Pixels that it leaves as they are. Those of a rectangle are known.
    pub inside: PixelRect,
}

impl ShapedClip {
    /// The clip of a group whose ink starts at `corner`, and its identity.
    pub(super) fn relative_to(&self, corner: PixelPoint) -> (HostClip, Digest) {
        let transform = Transform::narrow(grid::relative(self.placed, corner));
        let key = self.content.word(b'K'.into()).floats(&transform.0);
        let rect = self.rect.map(|size| [size.width as f32, size.height as f32]);
        (HostClip { token: self.token, transform, segments: self.segments, rect }, key)
    }
}

impl Resolved {
    pub fn resolve_host(
        &mut self,
        tables: &Tables,
        view: View,
        nudge: Option<Vec2>,
        stats: &mut Stats,
        draws: &dyn Fn(&mut HostResolver<'_>),
    ) {
        self.clear();
        self.is_hosted = true;
        let resolver = Resolver::new(self, tables, view, stats);
        let state = State::outermost(view);
        let mut host = HostResolver { resolver, state, scopes: Vec::new(), nudge };
        draws(&mut host);
        while !host.scopes.is_empty() {
            host.close();
        }
    }
}

impl HostResolver<'_> {
    /// Begins draws that may be baked as one. That changes nothing of where they land.
    pub fn open_span(&mut self) {
        let grouped = self.scopes.len() < DEEPEST_SPAN && self.nudge.is_none();
        let group = grouped.then(|| self.resolver.open_group(&self.state));
        self.scopes.push(Scope { group, shape: None, outer_clip: self.state.clip });
    }

    /// Begins draws that are kept inside `outline`.
    pub fn open_clip(&mut self, outline: &HostDraw) {
        let mut scope = Scope { group: None, shape: None, outer_clip: self.state.clip };
        let pixels = self.whole_pixels(outline).unwrap_or_else(|| {
            let placed = self.place(outline);
            let ink = outline.bounds.map(|bounds| ink_of(placed, bounds, Insets::ZERO));
            scope.group = Some(self.resolver.open_group(&self.state));
            let rect = match outline.shape {
                HostShape::Rect(size) if is_upright(placed) => Some(size),
                _ => None,
            };
            scope.shape = Some(ShapedClip {
                token: outline.token,
                placed,
                content: content_of(outline),
                segments: outline.work.segments,
                rect,
                bakeable: outline.content.is_some() && ink.is_some(),
                inside: rect.map_or(PixelRect::EMPTY, |size| {
                    grid::pixels_touching(
                        placed.transform_rect_bbox(size.to_rect()).inflate(-1.0, -1.0),
                    )
                }),
            });
            ink.map_or(grid::WORLD, |ink| self.cut_at_edge(ink))
        });
        self.state.clip = self.state.clip.intersect(pixels);
        self.scopes.push(scope);
    }

    /// Ends the innermost span or clip.
    pub fn close(&mut self) {
        let Some(Scope { group, shape, outer_clip }) = self.scopes.pop() else { return };
        self.state.clip = outer_clip;
        if let Some(group) = group {
            let shape = shape.filter(|clip| !self.resolver.clip_only_what_crosses(&group, clip));
            self.resolver.close_group(group, shape.as_ref());
        }
    }

    /// Adds a draw for the host to make.
    #[inline]
    pub fn draw(&mut self, draw: &HostDraw) {
        let outcome = self.add(draw);
        self.count(outcome);
    }

    /// Adds a rectangle of one colour, and says whether core could take it.
    #[inline]
    pub fn fill_rect(&mut self, at: Placement, size: Size, color: Color, blend: BlendOp) -> bool {
        let (state, mix) = (self.shape_state(at), Mix { alpha: color.a, blend });
        if !is_upright(state.transform) && is_sliver(state.transform, size) {
            return false;
        }
        let rect = crate::Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let outcome = self.resolver.plain_rect(rect, color.with_alpha(1.0), &state, mix);
        outcome.map(|outcome| self.count(outcome)).is_some()
    }

    /// Adds a disc of one colour about the anchor, and says whether core could take it.
    #[inline]
    pub fn fill_disc(&mut self, at: Placement, radius: f64, color: Color, blend: BlendOp) -> bool {
        let (state, mix) = (self.shape_state(at), Mix { alpha: color.a, blend });
        let smallest = if state.grid.is_on() { 0.0 } else { SMALLEST_DISC };
        let radius = uniform_scale(state.transform).map(|scale| scale * radius);
        let Some(radius) = radius.filter(|&r| r > smallest && r <= LARGEST_CIRCLE) else {
            return false;
        };
        let center = state.transform.translation();
        if !self.state.grid.is_on() {
            // Only a host draw is cut as the browser would cut it.
            let ink = ink_of(Affine::translate(center), Rect::ZERO, Insets::uniform(radius));
            if !self.resolver.view.bounds.intersect(state.clip).contains(ink) {
                return false;
            }
        }
        let outcome = self.resolver.circle(center, radius, color.with_alpha(1.0), &state, mix);
        self.count(outcome);
        true
    }

    /// Adds a draw that erases a rectangle. Unless that is whole pixels, the host makes it.
    pub fn clear(&mut self, rect: &HostDraw) {
        let Some(pixels) = self.whole_pixels(rect) else { return self.draw(rect) };
        let mix = Mix { alpha: 1.0, blend: BlendOp::DestinationOut };
        let outcome = self.resolver.solid_rect(grid::rect(pixels), Color::BLACK, &self.state, mix);
        self.count(outcome);
    }

    #[inline]
    fn add(&mut self, draw: &HostDraw) -> Outcome {
        let placed = self.place(draw);
        let (mut form, mut ink) = (HostForm::Path, self.resolver.view.bounds);
        if let Some(bounds) = draw.bounds {
            invertible(placed)?;
            (form, ink) = match draw.shape {
                HostShape::Image { size, source, cropped } => {
                    image_ink(placed, bounds, draw.margin, size, source, cropped)
                }
                HostShape::Text => (HostForm::Text, ink_of(placed, bounds, draw.margin)),
                _ => (form, ink_of(placed, bounds, draw.margin)),
            };
            if let HostForm::Image { fit: Fit::Aligned, was_off_grid, .. } = &mut form {
                let exact = self.at_anchor(draw.placement).translation();
                *was_off_grid = (exact - placed.translation()).hypot2() > ON_GRID * ON_GRID;
            }
            // An upright image has no antialiased outline for the edge to change.
            if draw.margin != Insets::ZERO
                || !matches!(form, HostForm::Image { fit: Fit::Aligned | Fit::Scaled, .. })
            {
                ink = self.cut_at_edge(ink);
            }
        }
        let area = self.resolver.visible(ink, &self.state)?;
        if self.nudge.is_some() && ink.area() > LARGEST_NUDGED {
            return Err(Dropped::Culled);
        }
        let baking = match draw.blend {
            _ if draw.content.is_none() || draw.bounds.is_none() => Baking::Unknown,
            None => Baking::Blends,
            _ if area != ink && !self.state.grid.is_on() => Baking::Clipped,
            _ => Baking::Possible,
        };
        let transform = Transform::narrow(grid::relative(placed, ink.corner()));
        let (width, height) = ink.size();
        let key = content_of(draw).floats(&transform.0).ints(width as i32, height as i32);
        let body =
            Body::Host(HostItem { token: draw.token, transform, form, work: draw.work, baking });
        let mix = Mix { alpha: draw.alpha, blend: draw.blend.unwrap_or(BlendOp::SourceOver) };
        self.resolver.add(ink, area, key, body, &self.state, mix);
        Ok(())
    }

    /// From a draw's anchor, or an image's unit square, to its snapped place.
    #[inline]
    fn place(&self, draw: &HostDraw) -> Affine {
        match draw.shape {
            HostShape::Image { size, .. } => {
                let sized = |at: Affine| at.pre_scale_non_uniform(size.width, size.height);
                let mut quad = sized(self.anchored(draw.placement));
                // Tiles of such a size meet only if their edges round from their exact places.
                if self.state.grid.is_rigid() && grid::is_between_sizes(quad) {
                    quad = sized(self.at_anchor(draw.placement));
                }
                self.state.grid.quad(quad)
            }
            HostShape::Text => {
                let exact = self.anchored(draw.placement);
                exact.with_translation(self.state.grid.point(exact.translation()))
            }
            HostShape::Circle => {
                let state = self.shape_state(draw.placement);
                // A circle looks the same however it is turned, and so keeps one identity.
                let scale = uniform_scale(state.transform).filter(|_| self.state.grid.is_on());
                let upright = scale.map_or(state.transform, Affine::scale);
                upright.with_translation(state.grid.point(state.transform.translation()))
            }
            HostShape::Path | HostShape::Rect(_) => {
                let (Placement { transform, anchor }, grid) = (draw.placement, self.state.grid);
                match draw.bounds.and_then(|bounds| grid.pose(transform, bounds + anchor.to_vec2()))
                {
                    Some(transform) => self.anchored(Placement { transform, anchor }),
                    None => self.shape_state(draw.placement).transform,
                }
            }
        }
    }

    /// From the anchor to device space, once the origin has snapped.
    #[inline]
    fn anchored(&self, Placement { transform, anchor }: Placement) -> Affine {
        self.at_anchor(Placement { transform: self.state.grid.origin(transform), anchor })
    }

    #[inline]
    fn at_anchor(&self, Placement { transform, anchor }: Placement) -> Affine {
        transform.with_translation((transform * anchor).to_vec2() + self.nudge.unwrap_or_default())
    }

    /// The state for a shape whose own origin is its anchor.
    #[inline]
    fn shape_state(&self, placement: Placement) -> State<'static> {
        let (transform, grid) = self.state.grid.shape(self.anchored(placement), (0.0, 0.0).into());
        State { transform, grid, ..self.state }
    }

    /// The pixels of a rectangle whose edges lie on their borders, or snap to them.
    fn whole_pixels(&self, draw: &HostDraw) -> Option<PixelRect> {
        let HostShape::Rect(size) = draw.shape else { return None };
        let State { transform, grid, .. } = self.shape_state(draw.placement);
        let exact = transform.transform_rect_bbox(size.to_rect());
        let snapped = if exact.is_zero_area() { return None } else { grid.edges(exact) };
        let pixels = grid::pixels_touching(snapped);
        let whole = snapped.intersect(grid::rect(grid::WORLD)) == grid::rect(pixels);
        (whole && is_upright(transform)).then_some(pixels)
    }

    /// A browser antialiases an outline differently once the canvas's edge cuts it. With snapping
    /// off, a bake is to match the browser's own picture, so it is cut in the same place.
    #[inline]
    fn cut_at_edge(&mut self, ink: PixelRect) -> PixelRect {
        let bounds = self.resolver.view.bounds;
        if self.state.grid.is_on() || bounds.contains(ink) {
            return ink;
        }
        self.resolver.cut_by_edge += 1;
        ink.intersect(bounds)
    }

    #[inline]
    fn count(&mut self, outcome: Outcome) {
        if let Err(why) = outcome {
            self.resolver.stats.count(why, 1);
        }
    }
}

/// What has no identity gets one that nothing else will ever have.
#[inline]
fn content_of(draw: &HostDraw) -> Digest {
    draw.content.map_or_else(|| Digest::of(b'?').word(fresh_id()), |content| content.0)
}

/// Whether a rectangle is less than a pixel thick. A GPU widens a slanted one, past core's exact bounds.
#[inline]
fn is_sliver(placed: Affine, size: Size) -> bool {
    let [a, b, c, d, ..] = placed.as_coeffs();
    let (across, down) = (Vec2::new(a, b) * size.width, Vec2::new(c, d) * size.height);
    // thickness = area / side
    let area = across.cross(down);
    area * area < across.hypot2() || area * area < down.hypot2()
}

#[inline]
fn ink_of(placed: Affine, bounds: Rect, margin: Insets) -> PixelRect {
    // By the centre, as `f64::min` is a call on wasm.
    let ([a, b, c, d, ..], center) = (placed.as_coeffs().map(f64::abs), placed * bounds.center());
    let (width, height) = (bounds.width() / 2.0, bounds.height() / 2.0);
    let (x, y) = (a * width + c * height + SPILL, b * width + d * height + SPILL);
    grid::pixels_touching(Rect::new(
        center.x - x - margin.x0,
        center.y - y - margin.y0,
        center.x + x + margin.x1,
        center.y + y + margin.y1,
    ))
}

/// The form and the ink of an image on `quad`, which is transparent outside `bounds`.
#[inline]
fn image_ink(
    quad: Affine,
    bounds: Rect,
    margin: Insets,
    size: Size,
    source: Rect,
    cropped: bool,
) -> (HostForm, PixelRect) {
    let mut ink = grid::pixels_touching(grid::quad_bounds(quad));
    let (width, height) = (source.width() as u32, source.height() as u32);
    let texels = source - source.origin().to_vec2().trunc();
    let relative = Transform::narrow(grid::relative(quad, ink.corner()));
    let fit = sprites::fit(relative, crate::Rect::narrow(texels), (width, height));
    let (whole, overflows) = (ink, bounds.x0 < 0.0);
    if bounds != size.to_rect() {
        let placed = quad.pre_scale_non_uniform(1.0 / size.width, 1.0 / size.height);
        // A filter that shrinks an image reads further, in texels, than one that enlarges it.
        let spread = if fit == Fit::Aligned { -SPILL } else { 2.0 };
        ink = if overflows {
            ink_of(placed, bounds, Insets::ZERO)
        } else {
            ink.intersect(ink_of(placed, bounds, Insets::uniform(spread)))
        };
    }
    let trimmed = ink != whole && !overflows && margin == Insets::ZERO;
    if margin != Insets::ZERO {
        ink = grid::pixels_touching(grid::rect(ink) + margin);
    }
    (HostForm::Image { fit, cropped, trimmed, was_off_grid: false }, ink)
}
