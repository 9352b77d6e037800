//! A context that remembers its state, and sets only what changes.

use prebake_core::backend::PixelRect;
use prebake_core::{Cap, Join, Stroke};
use wasm_bindgen::JsValue;

use super::{Keyword, css_color};
use crate::js;

/// A transform in Canvas order.
pub type Matrix = [f64; 6];
pub const IDENTITY: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// What a context is known to be set to. `None` is not known.
#[derive(Clone, Default)]
struct State {
    transform: Option<Matrix>,
    alpha: Option<f32>,
    operation: Option<Keyword>,
    smoothing: Option<bool>,
    /// Whether the host drew here, and nothing has been restored or reset since.
    host_has_drawn: bool,
    fill: Option<[u8; 3]>,
    stroke: Option<[u8; 3]>,
    line_width: Option<f32>,
    cap: Option<Keyword>,
    join: Option<Keyword>,
    miter_limit: Option<f32>,
    dashes: Option<Vec<f32>>,
    dash_offset: Option<f32>,
}

/// Records `value`, and says whether the context has to be told.
#[inline]
fn changes<T: Copy + PartialEq>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}

pub struct Painter {
    /// For paths and draws. State goes through the methods.
    pub context: js::Context,
    /// Whether its own clips are to leave the current path alone, which is slower.
    pub keeps_path: bool,
    bounds: PixelRect,
    state: State,
    clip: Option<Clip>,
    /// What each of the host's clips has put aside.
    outer: Vec<(PixelRect, State, Option<Clip>)>,
}

/// A clip, and the state that lifting it brings back.
type Clip = (PixelRect, State);

/// What a context still holds of the state that the host last gave it.
#[derive(Clone, Copy)]
pub enum Kept {
    /// None of it.
    Nothing,
    /// All but the transform and the fill.
    Pen,
    /// All of it.
    Everything,
}

impl Painter {
    /// A context whose state could be anything.
    pub fn new(context: js::Context, width: u32, height: u32) -> Self {
        let bounds = PixelRect::sized(width, height);
        let (state, outer) = Default::default();
        Self { context, keeps_path: false, bounds, state, clip: None, outer }
    }

    /// Takes note that the canvas is new, or was just given this size.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.bounds = PixelRect::sized(width, height);
        self.clip = None;
        self.state = State {
            transform: Some(IDENTITY),
            alpha: Some(1.0),
            operation: Some(Keyword::SourceOver),
            smoothing: Some(true),
            dashes: Some(Vec::new()),
            ..State::default()
        };
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    #[inline]
    pub fn transform(&mut self, matrix: Matrix) {
        if changes(&mut self.state.transform, matrix) {
            let [a, b, c, d, e, f] = matrix;
            self.context.set_transform(a, b, c, d, e, f);
        }
    }

    /// Sets how the next draws meet the canvas.
    #[inline]
    pub fn composite(&mut self, operation: Keyword, alpha: f32) {
        if changes(&mut self.state.operation, operation) {
            operation.with(|word| self.context.set_composite_operation(word));
        }
        if changes(&mut self.state.alpha, alpha) {
            self.context.set_global_alpha(alpha);
        }
    }

    #[inline]
    pub fn smoothing(&mut self, enabled: bool) {
        if changes(&mut self.state.smoothing, enabled) {
            self.context.set_smoothing(enabled);
        }
    }

    /// Lets the host set the transform, the colours and the pen, and says what it can still count on.
    #[inline]
    pub fn hand_over(&mut self) -> Kept {
        let state = &mut self.state;
        let touched = state.transform.take().is_some() | state.fill.take().is_some();
        match std::mem::replace(&mut state.host_has_drawn, true) {
            false => Kept::Nothing,
            true if touched => Kept::Pen,
            true => Kept::Everything,
        }
    }

    /// Takes note that someone else has set the alpha and the operation.
    pub fn forget_compositing(&mut self) {
        (self.state.alpha, self.state.operation) = (None, None);
    }

    /// Begins a clip that the host is about to shape, and that leaves none of the ink to come outside
    /// `area`. The clip itself may be larger.
    pub fn enter_clip(&mut self, area: PixelRect) {
        self.context.save();
        self.outer.push((self.bounds, self.state.clone(), self.clip.take()));
        self.bounds = area;
    }

    #[inline]
    pub fn is_in_clip(&self) -> bool {
        !self.outer.is_empty()
    }

    /// Begins a clip to `area`.
    pub fn enter_cell(&mut self, area: PixelRect) {
        self.enter_clip(area);
        self.clip_to(area);
    }

    pub fn leave_clip(&mut self) {
        self.lift_clip();
        if let Some(outer) = self.outer.pop() {
            self.context.restore();
            (self.bounds, self.state, self.clip) = outer;
            self.state.host_has_drawn = false;
        }
    }

    /// Colours are opaque, and their alpha goes to [`Self::composite`]: a number is cheaper to set,
    /// and one string then serves a whole fade.
    #[inline]
    pub fn fill_color(&mut self, [r, g, b]: [u8; 3]) {
        if changes(&mut self.state.fill, [r, g, b]) {
            css_color([r, g, b, 255], |css| self.context.set_fill_style(css));
        }
    }

    /// Fills with a gradient or a pattern.
    pub fn fill_style(&mut self, style: &JsValue) {
        self.state.fill = None;
        self.context.set_fill_style(style);
    }

    pub fn pen(&mut self, pen: &Stroke, dashes: &[f32], [r, g, b]: [u8; 3]) {
        let (state, context) = (&mut self.state, &self.context);
        let cap = match pen.cap {
            Cap::Butt => Keyword::Butt,
            Cap::Round => Keyword::Round,
            Cap::Square => Keyword::Square,
        };
        let join = match pen.join {
            Join::Miter => Keyword::Miter,
            Join::Round => Keyword::Round,
            Join::Bevel => Keyword::Bevel,
        };
        if changes(&mut state.stroke, [r, g, b]) {
            css_color([r, g, b, 255], |css| context.set_stroke_style(css));
        }
        if changes(&mut state.line_width, pen.width) {
            context.set_line_width(pen.width);
        }
        if changes(&mut state.cap, cap) {
            cap.with(|word| context.set_line_cap(word));
        }
        if changes(&mut state.join, join) {
            join.with(|word| context.set_line_join(word));
        }
        // Canvas would ignore a limit of 0, and keep the one before.
        let miter_limit = pen.miter_limit.max(1.0);
        if join == Keyword::Miter && changes(&mut state.miter_limit, miter_limit) {
            // WebKit draws with a limit of 4 until the limit changes, though it reports 10.
            context.set_miter_limit(miter_limit + 1.0);
            context.set_miter_limit(miter_limit);
        }
        if state.dashes.as_deref() != Some(dashes) {
            dashes.clone_into(state.dashes.get_or_insert_default());
            context.set_line_dash(dashes);
        }
        if !dashes.is_empty() && changes(&mut state.dash_offset, pen.dash_offset) {
            context.set_line_dash_offset(pen.dash_offset);
        }
    }

    /// Lets a shape that reaches as far as `reach` change the pixels of `area`, and no others.
    #[inline]
    pub fn confine(&mut self, area: PixelRect, reach: PixelRect) {
        let serves = |clip: PixelRect| clip.contains(area) && area.contains(reach.intersect(clip));
        if self.clip.as_ref().is_some_and(|(clip, _)| serves(*clip)) {
            return;
        }
        self.lift_clip();
        if !serves(self.bounds) {
            self.clip_sides(area, reach);
        }
    }

    /// Clips only the sides that need it, so that the shape's neighbours can use the same clip.
    fn clip_sides(&mut self, area: PixelRect, reach: PixelRect) {
        // Under a shaped clip, a browser copies as much of its mask as the new one leaves.
        let reach = if self.is_in_clip() { self.bounds } else { reach };
        let clip = PixelRect::new(
            if reach.x0 < area.x0 { area.x0 } else { self.bounds.x0 },
            if reach.y0 < area.y0 { area.y0 } else { self.bounds.y0 },
            if reach.x1 > area.x1 { area.x1 } else { self.bounds.x1 },
            if reach.y1 > area.y1 { area.y1 } else { self.bounds.y1 },
        );
        self.transform(IDENTITY);
        self.context.save();
        self.clip_to(clip);
        self.clip = Some((clip, self.state.clone()));
    }

    #[inline]
    pub fn lift_clip(&mut self) {
        if self.clip.is_some() {
            self.context.restore();
            self.state = self.clip.take().map(|(_, state)| state).unwrap_or_default();
            self.state.host_has_drawn = false;
        }
    }

    fn clip_to(&mut self, area: PixelRect) {
        if self.keeps_path {
            let (path, [x, y, width, height]) = (js::Path::new(), self.place(area));
            path.rect(x, y, width, height);
            self.context.clip_by(&path);
        } else {
            self.trace(area);
            self.context.clip();
        }
    }

    /// Makes `area` the current path.
    pub fn trace(&mut self, area: PixelRect) {
        let [x, y, width, height] = self.place(area);
        self.context.begin_path();
        self.context.rect(x, y, width, height);
    }

    pub fn clear(&mut self, area: PixelRect) {
        let [x, y, width, height] = self.place(area);
        self.context.clear_rect(x, y, width, height);
    }

    pub fn fill(&mut self, area: PixelRect, color: [u8; 3]) {
        let [x, y, width, height] = self.place(area);
        self.fill_color(color);
        self.context.fill_rect(x, y, width, height);
    }

    /// Covers `area` with the `part` of an image, which is as large.
    pub fn copy(
        &mut self,
        image: &JsValue,
        part: PixelRect,
        area: PixelRect,
    ) -> Result<(), JsValue> {
        let [x, y, width, height] = self.place(area);
        let (left, top) = (part.x0 as f32, part.y0 as f32);
        self.context.draw_image_part(
            image,
            left,
            top,
            width as f32,
            height as f32,
            x,
            y,
            width,
            height,
        )
    }

    /// The numbers that name `area` in a call.
    #[inline]
    fn place(&mut self, area: PixelRect) -> [f64; 4] {
        self.transform(IDENTITY);
        [area.x0.into(), area.y0.into(), area.width().into(), area.height().into()]
    }
}
