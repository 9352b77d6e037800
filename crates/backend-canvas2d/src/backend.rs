use std::fmt;

use prebake_core::backend::{
    Abilities, Backend, Draw, FrameStart, HostAction, Op, Pass, Plan, Put, Readback, Remains,
    Target, TextureId,
};
use prebake_core::{CostProfile, Error, Pixels, limits};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, OffscreenCanvas};

use crate::canvas::{self, Keyword, Painter, SheetPool};
use crate::costs::{self, Costs};
use crate::draw::{Drawing, ListOps, Outcome, Scratch};
use crate::js;
use crate::kind::Kind;
use crate::page::Loan;
use crate::prior::Prior;
use crate::textures::Textures;

#[wasm_bindgen]
extern "C" {
    type CanvasRenderingContext2D;
    type OffscreenCanvasRenderingContext2D;
}

/// The side of the pages that small bakes share on a GPU, where each change of texture costs a batch.
const ATLAS_SIDE: u32 = 1024;
/// WebKit accelerates 5,000 canvases in a process, and each bake may be one.
const MAX_KEPT: usize = 4096;

/// Who else touches the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    /// Nobody, but to resize it.
    Exclusive,
    /// Its owner may take the pixels away with `transferToImageBitmap`, which leaves no trace.
    Transferable,
    /// Its owner draws with the same context.
    Shared,
}

/// Draws with the browser's Canvas 2D.
///
/// The target's size is the canvas's, in device pixels, however that was set. The first frames on a
/// thread each spend up to 3 ms timing a spare canvas, to learn what this browser's calls cost.
///
/// It is started as in the example below, which needs a browser.
///
/// ```no_run
/// # use {prebake_canvas2d::Canvas2dBackend, prebake_core::{DrawList, Error, Renderer}};
/// fn show(canvas: &web_sys::HtmlCanvasElement, list: &DrawList) -> Result<(), Error> {
///     Renderer::new(Canvas2dBackend::new(canvas)?).render(list).map(drop)
/// }
/// ```
pub struct Canvas2dBackend {
    canvas: js::Canvas,
    context: js::Context,
    access: Access,
    kind: Kind,
    prior: Prior,
    costs: Costs,
    textures: Textures,
    pool: SheetPool,
    scratch: Scratch,
    /// Where pixels are unpremultiplied on their way to a canvas.
    put_buffer: Vec<u8>,
    /// Whether `putImageData` has the effect of a clear and a copy. It ignores a clip, which a shared
    /// context may have, and on an opaque canvas it shows a translucent colour at full strength.
    takes_puts: bool,
    /// Whether bakes share pages.
    has_atlas: bool,
    /// Set from a loss until a frame has begun after it.
    lost: bool,
    /// Set while a page has lent its context.
    loan: Option<Loan>,
    /// A backend for a page or for calibration has none.
    list_ops: Option<ListOps>,
}

impl Canvas2dBackend {
    /// Draws to a canvas element. Nothing else should, since parts of a frame that have not changed
    /// may be left as they are; see [`Self::with_context`].
    pub fn new(canvas: &HtmlCanvasElement) -> Result<Self, Error> {
        Self::start_now(canvas::context_of(canvas.unchecked_ref())?, Access::Exclusive)
    }

    /// Draws to an `OffscreenCanvas`, on the main thread or in a worker.
    pub fn offscreen(canvas: &OffscreenCanvas) -> Result<Self, Error> {
        Self::start_now(canvas::context_of(canvas.unchecked_ref())?, Access::Transferable)
    }

    /// Draws through the 2D context of either kind of canvas, which the caller goes on using.
    ///
    /// Each frame leaves the context's state as it found it, but for the current path, which
    /// Canvas cannot save. Of that state, only the clip affects the frame.
    pub fn with_context(context: &JsValue) -> Result<Self, Error> {
        if !context.has_type::<CanvasRenderingContext2D>()
            && !context.has_type::<OffscreenCanvasRenderingContext2D>()
        {
            return Err(Error::Unavailable("that is not the 2D context of a canvas".into()));
        }
        Self::start_now(context.clone().unchecked_into(), Access::Shared)
    }

    /// Has the next backend to start on this thread begin from a saved profile, and measure nothing
    /// unless frames disagree with it. To plan by a profile whatever happens, use
    /// [`Options::profile`](prebake_core::Options::profile).
    pub fn load_profile(profile: CostProfile) {
        costs::load(profile);
    }

    /// Draws on the loan's context from now on, or with none lets go of the canvas.
    pub(crate) fn set_loan(&mut self, loan: Option<Loan>) {
        let nothing = || JsValue::UNDEFINED;
        self.context = loan.as_ref().map_or_else(nothing, |it| it.context.clone()).unchecked_into();
        self.canvas =
            if loan.is_some() { self.context.canvas() } else { nothing().unchecked_into() };
        self.loan = loan;
    }

    /// Draws on another context from now on, with the same textures.
    pub(crate) fn retarget(&mut self, context: js::Context) {
        (self.canvas, self.context) = (context.canvas(), context);
    }

    pub(crate) fn prior(&self) -> &Prior {
        &self.prior
    }

    pub(crate) fn shared(context: JsValue) -> Result<Self, Error> {
        Self::start(context.unchecked_into(), Access::Shared)
    }

    fn start(context: js::Context, access: Access) -> Result<Self, Error> {
        let mut backend = Self::unmeasured(context)?;
        backend.access = access;
        backend.costs.take_loaded();
        backend.follow_canvas();
        Ok(backend)
    }

    /// Starts for lists, and makes the few timings that tell who draws the canvas.
    fn start_now(context: js::Context, access: Access) -> Result<Self, Error> {
        let mut backend = Self::start(context, access)?;
        backend.list_ops = Some(ListOps::ALL);
        let has_alpha = backend.context.attributes().is_ok_and(|it| it.alpha() != Some(false));
        backend.takes_puts = has_alpha && access != Access::Shared;
        while costs::is_in_the_dark() && costs::step() {}
        backend.follow_canvas();
        Ok(backend)
    }

    pub(crate) fn unmeasured(context: js::Context) -> Result<Self, Error> {
        let (canvas, mut pool) = (context.canvas(), SheetPool::new());
        // A browser with no OffscreenCanvas should be refused now, rather than at the first image.
        pool.take(1, 1).map(|sheet| pool.give_back(sheet))?;
        pool.losses.watch(&canvas);
        let (textures, scratch) = Default::default();
        let prior = Prior::of_this_browser();
        let kind = Kind::of(&context);
        pool.kind = Kind { is_element: prior.prefers_elements, ..kind };
        let (access, costs) = (Access::Transferable, Costs::assumed(prior.profile));
        Ok(Self {
            canvas,
            context,
            access,
            kind,
            prior,
            costs,
            textures,
            pool,
            scratch,
            put_buffer: Vec::new(),
            takes_puts: false,
            has_atlas: false,
            lost: false,
            loan: None,
            list_ops: None,
        })
    }

    /// Keeps the costs and the sheets of the canvas's kind, and says whether that has spoilt the textures.
    fn follow_canvas(&mut self) -> bool {
        let kind = self.kind.at_size(self.canvas.width(), self.canvas.height(), &self.prior);
        self.costs.follow(kind);
        // A bake on the GPU would take a canvas back there, each time that its reads took it off.
        let is_read = self.loan.as_ref().is_some_and(|loan| loan.in_software);
        let kind = kind.in_software_if(is_read || self.costs.is_demoted());
        let has_atlas = !kind.in_software && !self.costs.is_pixel_bound();
        let is_element = if has_atlas { kind.is_element } else { self.prior.prefers_elements };
        let was_on_gpu = self.has_atlas;
        (self.has_atlas, self.pool.kind) = (has_atlas, Kind { is_element, ..kind });
        has_atlas != was_on_gpu
    }

    /// Makes the textures that are much used quicker to copy.
    fn refine_textures(&mut self) {
        // Reading a canvas that a GPU draws would stall it, and there a margin costs nothing.
        let host = self.loan.as_ref().filter(|_| self.costs.is_pixel_bound());
        if let Some(Loan { painter, .. }) = host {
            self.textures.trim_the_busy(&mut self.pool, |image, bounds| painter.ink(image, bounds));
        }
        if self.pool.kind.is_element {
            self.textures.freeze_the_busy(&mut self.pool);
        }
    }

    fn is_lost(&self) -> bool {
        self.context.is_context_lost().unwrap_or(false)
    }

    /// Assigning a canvas even the size that it has clears its pixels, and its state with them. So
    /// a mark in a part of the state that we never use shows whether the pixels are still there.
    fn has_mark(&self) -> bool {
        self.access == Access::Exclusive
            && Keyword::Center.with(|mark| self.context.text_align() == *mark)
    }

    fn leave_mark(&self) {
        if self.access == Access::Exclusive {
            Keyword::Center.with(|mark| self.context.set_text_align(mark));
        }
    }

    fn run(&mut self, plan: &Plan, pass: &Pass, painter: &mut Painter, outcome: &mut Outcome) {
        let (in_software, list_ops) = (!self.has_atlas, self.list_ops);
        let Self { textures, pool, scratch, loan, prior, .. } = self;
        let host = loan.as_ref().map(|loan| &loan.painter);
        Drawing { plan, textures, pool, scratch, outcome, host, list_ops, prior, in_software }
            .run(pass, painter);
    }

    fn run_on_canvas(&mut self, plan: &Plan, pass: &Pass, outcome: &mut Outcome) {
        // Anything may have happened to the state since the last frame, so none of it is assumed.
        let mut painter =
            Painter::new(self.context.clone(), self.canvas.width(), self.canvas.height());
        if self.access == Access::Shared {
            self.context.save();
            // A page lends its context in the default state, and setting a filter takes 50 µs.
            match &self.loan {
                Some(loan) => painter.keeps_path = loan.keeps_path,
                None => switch_effects_off(&self.context),
            }
        }
        self.run(plan, pass, &mut painter, outcome);
        if self.access == Access::Shared {
            self.context.restore();
        }
    }
}

/// Chromium antialiases a clip on an element alone, and a bake must match its canvas.
fn has_clip(ops: &[Op]) -> bool {
    ops.iter().any(|op| matches!(op.draw, Draw::Host { action: HostAction::Clip, .. }))
}

/// Resets the state that changes pictures and that a [`Painter`] never sets.
fn switch_effects_off(context: &js::Context) {
    Keyword::Transparent.with(|color| context.set_shadow_color(color));
    Keyword::Low.with(|quality| context.set_smoothing_quality(quality));
    // Where there are no filters, assigning one would make it seem that there are.
    if !context.filter().is_undefined() {
        Keyword::None.with(|filter| context.set_filter(filter));
    }
}

impl Backend for Canvas2dBackend {
    fn abilities(&self) -> Abilities {
        Abilities {
            max_texture_side: self.prior.max_texture_side,
            // On a software canvas, a bitmap of its own is quicker to copy than a cell of an atlas.
            atlas_side: self.has_atlas.then_some(ATLAS_SIDE),
            max_kept: MAX_KEPT,
            // Reading a GPU's canvas stalls it, and Firefox gives up on one that is sent pixels in each frame.
            takes_runs: !self.has_atlas,
            takes_puts: self.takes_puts,
            reads_pages: true,
            draws_paths: true,
            strokes_paths: true,
            fills_edges: false,
            reads_to_convolve: true,
            threads: 1,
            // Chromium's filtering reads past the source rectangle.
            clamps_sources: false,
            draws_host_images: true,
            smallest_circle: 0.0,
        }
    }

    fn profile(&self) -> CostProfile {
        self.costs.profile()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        limits::check_size(width, height)?;
        canvas::resize(&self.canvas, width, height)
    }

    fn begin_frame(&mut self) -> Result<FrameStart, Error> {
        let still_lost = self.is_lost();
        if self.pool.losses.take() || still_lost {
            (self.textures, self.scratch) = Default::default();
            self.pool.clear();
            self.lost = true;
        }
        if still_lost {
            return Err(Error::Lost);
        }
        let (width, height) = (self.canvas.width(), self.canvas.height());
        limits::check_size(width, height)?;
        if self.lost {
            // A GPU that has failed may not be back.
            self.costs.start_again();
        }
        let begins_frame = self.loan.as_ref().is_none_or(|loan| loan.begins_frame);
        if begins_frame {
            self.scratch.age();
            // A page that lends its context makes the timings between its frames.
            if self.costs.take_use() && self.loan.is_none() {
                costs::step();
            }
            if self.follow_canvas() {
                (self.textures, self.lost) = (Textures::default(), true);
            }
            self.refine_textures();
        }
        let intact = self.loan.as_ref().is_some_and(|loan| loan.intact) || self.has_mark();
        let remains = match std::mem::take(&mut self.lost) {
            true => Remains::Nothing,
            false if intact => Remains::Everything,
            false => Remains::Textures,
        };
        Ok(FrameStart { width, height, remains })
    }

    fn execute(&mut self, plan: &Plan) -> Result<u32, Error> {
        let watched = self.costs.before_plan();
        self.textures.prepare(plan, &mut self.pool, &mut self.put_buffer)?;
        let mut outcome = Outcome::default();
        for Put { area, bytes } in &plan.puts {
            canvas::put(&self.context, *area, &plan.staging[bytes.clone()], &mut self.put_buffer)?;
            outcome.calls += 1;
        }
        for pass in &plan.passes {
            match pass.target {
                Target::Main => self.run_on_canvas(plan, pass, &mut outcome),
                Target::Texture(id) => {
                    let is_page = self.textures.get(id)?.is_page;
                    let mut sheet = self.textures.begin_write(id, &mut self.pool)?;
                    if self.kind.is_element && (is_page || has_clip(plan.ops(pass))) {
                        sheet = self.pool.as_element(sheet)?;
                    }
                    // Nothing may spill out of a page's cell, which a pass starts by clearing.
                    let cell = plan.ops(pass).first().filter(|_| self.has_atlas || is_page);
                    let cell = cell.filter(|op| matches!(op.draw, Draw::Clear(_)));
                    cell.inspect(|op| sheet.painter.enter_cell(op.area));
                    self.run(plan, pass, &mut sheet.painter, &mut outcome);
                    cell.inspect(|_| sheet.painter.leave_clip());
                    self.textures.end_write(id, sheet, &mut self.pool)?;
                }
            }
        }
        if !plan.puts.is_empty() || plan.passes.last().is_some_and(|it| it.target == Target::Main) {
            self.leave_mark();
        }
        for &id in &plan.frees {
            self.textures.free(id, &mut self.pool);
        }
        if let Some(start) = watched {
            self.costs.after_plan(plan, start);
        }
        outcome.failure.map_or(Ok(outcome.calls), Err)
    }

    fn read_page(&mut self, page: TextureId) -> Option<Vec<u8>> {
        // It is not given back to the pool, as a picture from another origin may have tainted it.
        let sheet = self.textures.begin_write(page, &mut self.pool).ok()?;
        let (width, height) = sheet.painter.bounds().size();
        Some(canvas::read(&sheet.painter.context, width, height).ok()?.premultiplied().to_vec())
    }
}

impl Readback for Canvas2dBackend {
    async fn read_pixels(&mut self) -> Result<Pixels, Error> {
        if self.is_lost() {
            return Err(Error::Lost);
        }
        let (width, height) = (self.canvas.width(), self.canvas.height());
        limits::check_size(width, height)?;
        canvas::read(&self.context, width, height)
    }
}

impl Drop for Canvas2dBackend {
    fn drop(&mut self) {
        if !self.canvas.is_undefined() {
            self.pool.losses.leave(&self.canvas);
        }
    }
}

impl fmt::Debug for Canvas2dBackend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Canvas2dBackend")
            .field("access", &self.access)
            .finish_non_exhaustive()
    }
}
