//! Devices and canvases in a browser, where nothing may block.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use prebake_core::Error;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlCanvasElement, OffscreenCanvas, WebGl2RenderingContext};
use wgpu::Backends;

use super::gpu::Mailbox;
use super::{Connection, Gpu, Request, unavailable};

/// Either kind of canvas. Any call that takes one also takes the canvas itself.
///
/// See the example on [`WgpuBuilder`](crate::WgpuBuilder).
#[derive(Clone, Debug)]
pub enum Canvas {
    /// A `<canvas>` element.
    Element(HtmlCanvasElement),
    /// An `OffscreenCanvas`, which a worker can use.
    Offscreen(OffscreenCanvas),
}

impl From<HtmlCanvasElement> for Canvas {
    fn from(canvas: HtmlCanvasElement) -> Self {
        Self::Element(canvas)
    }
}

impl From<OffscreenCanvas> for Canvas {
    fn from(canvas: OffscreenCanvas) -> Self {
        Self::Offscreen(canvas)
    }
}

pub(crate) type Host = Canvas;

impl Canvas {
    pub(crate) fn size(&self) -> (u32, u32) {
        match self {
            Self::Element(canvas) => (canvas.width(), canvas.height()),
            Self::Offscreen(canvas) => (canvas.width(), canvas.height()),
        }
    }

    pub(crate) fn set_size(&self, width: u32, height: u32) {
        match self {
            Self::Element(canvas) => {
                canvas.set_width(width);
                canvas.set_height(height);
            }
            Self::Offscreen(canvas) => {
                canvas.set_width(width);
                canvas.set_height(height);
            }
        }
    }

    pub(crate) fn surface(
        &self,
        instance: &wgpu::Instance,
    ) -> Result<wgpu::Surface<'static>, Error> {
        let target = match self.clone() {
            Self::Element(canvas) => wgpu::SurfaceTarget::Canvas(canvas),
            Self::Offscreen(canvas) => wgpu::SurfaceTarget::OffscreenCanvas(canvas),
        };
        instance
            .create_surface(target)
            .map_err(|error| unavailable("the canvas gave no context", error))
    }

    /// Whether its WebGL2 context, which must exist already, is lost.
    fn has_lost_webgl(&self) -> bool {
        let context = match self {
            Self::Element(canvas) => canvas.get_context("webgl2"),
            Self::Offscreen(canvas) => canvas.get_context("webgl2"),
        };
        let context = context.ok().flatten().map(JsCast::unchecked_into::<WebGl2RenderingContext>);
        context.is_some_and(|context| context.is_context_lost())
    }
}

/// The state of the search for a new device.
#[derive(Debug, Default)]
enum Search {
    #[default]
    Idle,
    Running,
    Found(Box<Connection>),
}

/// Makes a device, and another whenever that is lost.
#[derive(Debug)]
pub(crate) struct Connector {
    /// It names one interface, since a canvas keeps its first kind of context.
    request: Request,
    host: Option<Host>,
    search: Rc<RefCell<Search>>,
}

impl Connector {
    /// Tries WebGPU, then WebGL2.
    pub async fn start(request: Request, host: Option<Host>) -> Result<(Self, Connection), Error> {
        let mut causes = Vec::new();
        for (name, backends) in [("WebGPU", Backends::BROWSER_WEBGPU), ("WebGL2", Backends::GL)] {
            if !request.backends.contains(backends) {
                continue;
            }
            let request = Request { backends, ..request };
            match connect(request, host.clone()).await {
                Ok(connection) => {
                    return Ok((Self { request, host, search: Rc::default() }, connection));
                }
                Err(Error::Unavailable(cause)) => causes.push(format!("{name}: {cause}")),
                Err(error) => return Err(error),
            }
        }
        if causes.is_empty() {
            causes.push("no graphics adapter: a browser has only WebGPU and WebGL2".into());
        }
        Err(Error::Unavailable(causes.join("; ")))
    }

    /// A new device, once a search that an earlier call began has found one.
    pub fn reconnect(&mut self) -> Option<Connection> {
        match self.search.replace(Search::Running) {
            Search::Running => None,
            Search::Found(connection) => {
                self.search.take();
                Some(*connection)
            }
            Search::Idle => {
                let (search, attempt) =
                    (Rc::clone(&self.search), connect(self.request, self.host.clone()));
                wasm_bindgen_futures::spawn_local(async move {
                    let found = attempt.await.map(Box::new);
                    search.replace(found.map_or(Search::Idle, Search::Found));
                });
                None
            }
        }
    }
}

async fn connect(request: Request, host: Option<Host>) -> Result<Connection, Error> {
    let instance = request.instance()?;
    if request.backends == Backends::BROWSER_WEBGPU {
        // The canvas is touched last, so that it is still free for WebGL2 if there is no adapter.
        let connection = request.open(instance, None).await?;
        let surface = host.as_ref().map(|host| host.surface(&connection.instance)).transpose()?;
        return Ok(Connection { surface: host.zip(surface), ..connection });
    }
    // WebGL2 has no device without a canvas.
    let canvas = match host.clone() {
        Some(canvas) => canvas,
        None => OffscreenCanvas::new(1, 1)
            .map_err(|error| unavailable("no OffscreenCanvas", format!("{error:?}")))?
            .into(),
    };
    let surface = canvas.surface(&instance)?;
    if canvas.has_lost_webgl() {
        return Err(Error::Unavailable("the canvas has lost its context".into()));
    }
    let connection = request.open(instance, Some(&surface)).await?;
    webgl_context(&connection.gpu.device).iter().for_each(provoke_by_first_vertex);
    Ok(Connection { surface: host.map(|host| (host, surface)), ..connection })
}

/// WebGL2 takes a flat value from a triangle's last vertex. Metal and Direct3D take the first, and
/// emulate the last by rewriting every draw. wgpu leaves this as it is, and our vertices all agree.
fn provoke_by_first_vertex(context: &WebGl2RenderingContext) {
    const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;
    if let Ok(Some(extension)) = context.get_extension("WEBGL_provoking_vertex") {
        extension.unchecked_into::<ProvokingVertex>().set(FIRST_VERTEX_CONVENTION);
    }
}

/// Sees the loss of a WebGL2 context, which wgpu does not. On WebGPU it is empty.
#[derive(Debug)]
pub(super) struct Watch(Option<ContextWatch>);

#[derive(Debug)]
struct ContextWatch {
    context: WebGl2RenderingContext,
    /// Stays set, since the context may be back before the next frame, without its contents.
    was_lost: Rc<Cell<bool>>,
    listener: Option<Closure<dyn FnMut(Event)>>,
}

const CONTEXT_LOST: &str = "webglcontextlost";

impl Watch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(webgl_context(device).map(|context| {
            let was_lost = Rc::new(Cell::new(false));
            let flag = Rc::clone(&was_lost);
            let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
                // Without this, the browser never restores the context.
                event.prevent_default();
                flag.set(true);
            });
            if let Some(canvas) = context.canvas() {
                let (canvas, listener) = (canvas.unchecked_ref::<EventTarget>(), listener.as_ref());
                let _ =
                    canvas.add_event_listener_with_callback(CONTEXT_LOST, listener.unchecked_ref());
            }
            ContextWatch { context, was_lost, listener: Some(listener) }
        }))
    }

    pub fn is_webgpu(&self) -> bool {
        self.0.is_none()
    }

    pub fn saw_loss(&self) -> bool {
        self.0.as_ref().is_some_and(|watch| watch.was_lost.get() || watch.context.is_context_lost())
    }
}

impl Drop for ContextWatch {
    fn drop(&mut self) {
        let (Some(listener), Some(canvas)) = (self.listener.take(), self.context.canvas()) else {
            return;
        };
        if self.context.is_context_lost() && !self.was_lost.get() {
            // The event is still on its way, and must be answered. The canvas keeps the listener.
            listener.into_js_value();
        } else {
            let (canvas, listener) = (canvas.unchecked_ref::<EventTarget>(), listener.as_ref());
            let _ =
                canvas.remove_event_listener_with_callback(CONTEXT_LOST, listener.unchecked_ref());
        }
    }
}

#[cfg(feature = "webgl2")]
fn webgl_context(device: &wgpu::Device) -> Option<WebGl2RenderingContext> {
    device.as_webgl_context()
}

#[cfg(not(feature = "webgl2"))]
fn webgl_context(_: &wgpu::Device) -> Option<WebGl2RenderingContext> {
    None
}

#[wasm_bindgen]
extern "C" {
    // Declared here because web-sys has it only on a window, and workers have none.
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &JsValue, milliseconds: u32);

    /// The extension `WEBGL_provoking_vertex`, which web-sys lacks.
    type ProvokingVertex;
    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn set(this: &ProvokingVertex, convention: u32);
}

/// Drives the device until one of its callbacks has filled `mailbox`.
pub(super) async fn wait<T>(gpu: &Gpu, mailbox: &Mailbox<T>) -> Result<T, Error> {
    if gpu.is_webgpu() {
        return Ok(mailbox.receive().await);
    }
    while !gpu.is_lost() {
        gpu.device.poll(wgpu::PollType::Poll).map_err(|error| gpu.failure(error))?;
        if let Some(value) = mailbox.take() {
            return Ok(value);
        }
        let timer = Mailbox::new();
        let ring = timer.sender();
        set_timeout(&Closure::once_into_js(move || ring(())), 0);
        timer.receive().await;
    }
    Err(Error::Lost)
}
