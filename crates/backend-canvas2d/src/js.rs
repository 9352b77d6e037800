//! The browser calls that this crate makes.
//!
//! web-sys has a separate type for each kind of canvas and context, and takes `&str`, which is
//! decoded anew on every call. These bindings serve both kinds, and take strings that are already
//! JavaScript's.

use prebake_core::Error;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// An `OffscreenCanvas`, or a canvas element.
    #[wasm_bindgen(js_name = OffscreenCanvas)]
    #[derive(Clone, Debug)]
    pub type Canvas;
    #[wasm_bindgen(catch, constructor, js_class = "OffscreenCanvas")]
    pub fn new(width: u32, height: u32) -> Result<Canvas, JsValue>;
    /// It throws in a worker.
    #[wasm_bindgen(catch, js_namespace = document, js_name = createElement)]
    pub fn create_element(name: &str) -> Result<Canvas, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn width(this: &Canvas) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn height(this: &Canvas) -> u32;
    /// Only an element has one.
    #[wasm_bindgen(method, getter, js_name = tagName)]
    pub fn tag_name(this: &Canvas) -> JsValue;
    #[wasm_bindgen(catch, method, setter)]
    pub fn set_width(this: &Canvas, width: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, setter)]
    pub fn set_height(this: &Canvas, height: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, js_name = getContext)]
    pub fn get_context(
        this: &Canvas,
        kind: &str,
        options: &ContextOptions,
    ) -> Result<Option<Context>, JsValue>;
    #[wasm_bindgen(catch, method, js_name = transferToImageBitmap)]
    pub fn transfer_to_image_bitmap(this: &Canvas) -> Result<Bitmap, JsValue>;
    #[wasm_bindgen(method, js_name = addEventListener)]
    pub fn add_event_listener(this: &Canvas, event: &str, listener: &JsValue);
    #[wasm_bindgen(method, js_name = removeEventListener)]
    pub fn remove_event_listener(this: &Canvas, event: &str, listener: &JsValue);

    #[wasm_bindgen(js_name = Object)]
    pub type ContextOptions;
    #[wasm_bindgen(constructor, js_class = "Object")]
    pub fn new() -> ContextOptions;
    #[wasm_bindgen(method, setter, js_name = willReadFrequently)]
    pub fn set_will_read_frequently(this: &ContextOptions, value: bool);
    #[wasm_bindgen(method, setter)]
    pub fn set_prebake(this: &ContextOptions, value: bool);
    #[wasm_bindgen(method, getter, js_name = willReadFrequently)]
    pub fn will_read_frequently(this: &ContextOptions) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    pub fn alpha(this: &ContextOptions) -> Option<bool>;

    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_name = ImageBitmap)]
    pub type Bitmap;
    #[wasm_bindgen(method)]
    pub fn close(this: &Bitmap);

    pub type ImageData;
    #[wasm_bindgen(catch, constructor)]
    pub fn new(rgba: Clamped<&[u8]>, width: u32) -> Result<ImageData, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn data(this: &ImageData) -> Clamped<Vec<u8>>;

    #[wasm_bindgen(js_name = Path2D)]
    pub type Path;
    #[wasm_bindgen(constructor, js_class = "Path2D")]
    pub fn new() -> Path;
    #[wasm_bindgen(method)]
    pub fn rect(this: &Path, x: f64, y: f64, width: f64, height: f64);

    pub type Gradient;
    #[wasm_bindgen(method, js_name = addColorStop)]
    pub fn add_color_stop(this: &Gradient, offset: f32, color: &JsValue);

    #[wasm_bindgen(js_name = String)]
    fn describe(value: &JsValue) -> String;
}

#[wasm_bindgen]
extern "C" {
    /// The 2D context of either kind of canvas.
    #[derive(Clone, Debug)]
    pub type Context;
    #[wasm_bindgen(method, getter)]
    pub fn canvas(this: &Context) -> Canvas;
    /// Not every offscreen context has this method.
    #[wasm_bindgen(catch, method, js_name = getContextAttributes)]
    pub fn attributes(this: &Context) -> Result<ContextOptions, JsValue>;
    /// Safari has no such method.
    #[wasm_bindgen(catch, method, js_name = isContextLost)]
    pub fn is_context_lost(this: &Context) -> Result<bool, JsValue>;
    #[wasm_bindgen(method)]
    pub fn save(this: &Context);
    #[wasm_bindgen(method)]
    pub fn restore(this: &Context);
    #[wasm_bindgen(method)]
    pub fn clip(this: &Context);

    #[wasm_bindgen(method, js_name = setTransform)]
    pub fn set_transform(this: &Context, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64);
    #[wasm_bindgen(method, setter, js_name = globalAlpha)]
    pub fn set_global_alpha(this: &Context, alpha: f32);
    #[wasm_bindgen(method, setter, js_name = globalCompositeOperation)]
    pub fn set_composite_operation(this: &Context, operation: &JsValue);
    #[wasm_bindgen(method, setter, js_name = imageSmoothingEnabled)]
    pub fn set_smoothing(this: &Context, enabled: bool);
    #[wasm_bindgen(method, setter, js_name = imageSmoothingQuality)]
    pub fn set_smoothing_quality(this: &Context, quality: &JsValue);
    #[wasm_bindgen(method, setter, js_name = fillStyle)]
    pub fn set_fill_style(this: &Context, style: &JsValue);
    #[wasm_bindgen(method, setter, js_name = strokeStyle)]
    pub fn set_stroke_style(this: &Context, style: &JsValue);
    #[wasm_bindgen(method, setter, js_name = lineWidth)]
    pub fn set_line_width(this: &Context, width: f32);
    #[wasm_bindgen(method, setter, js_name = lineCap)]
    pub fn set_line_cap(this: &Context, cap: &JsValue);
    #[wasm_bindgen(method, setter, js_name = lineJoin)]
    pub fn set_line_join(this: &Context, join: &JsValue);
    #[wasm_bindgen(method, setter, js_name = miterLimit)]
    pub fn set_miter_limit(this: &Context, limit: f32);
    #[wasm_bindgen(method, js_name = setLineDash)]
    pub fn set_line_dash(this: &Context, dashes: &[f32]);
    #[wasm_bindgen(method, setter, js_name = lineDashOffset)]
    pub fn set_line_dash_offset(this: &Context, offset: f32);
    #[wasm_bindgen(method, setter, js_name = shadowColor)]
    pub fn set_shadow_color(this: &Context, color: &JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn filter(this: &Context) -> JsValue;
    #[wasm_bindgen(method, setter)]
    pub fn set_filter(this: &Context, filter: &JsValue);
    #[wasm_bindgen(method, getter, js_name = textAlign)]
    pub fn text_align(this: &Context) -> JsValue;
    #[wasm_bindgen(method, setter, js_name = textAlign)]
    pub fn set_text_align(this: &Context, align: &JsValue);

    #[wasm_bindgen(method, js_name = beginPath)]
    pub fn begin_path(this: &Context);
    #[wasm_bindgen(method, js_name = moveTo)]
    pub fn move_to(this: &Context, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = lineTo)]
    pub fn line_to(this: &Context, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = quadraticCurveTo)]
    pub fn quad_to(this: &Context, ax: f64, ay: f64, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = bezierCurveTo)]
    pub fn cubic_to(this: &Context, ax: f64, ay: f64, bx: f64, by: f64, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = closePath)]
    pub fn close_path(this: &Context);
    #[wasm_bindgen(method)]
    pub fn rect(this: &Context, x: f64, y: f64, width: f64, height: f64);
    #[wasm_bindgen(method)]
    pub fn arc(this: &Context, x: f64, y: f64, radius: f32, start: f64, end: f64);

    #[wasm_bindgen(method)]
    pub fn fill(this: &Context);
    #[wasm_bindgen(method, js_name = clip)]
    pub fn clip_by(this: &Context, path: &Path);
    #[wasm_bindgen(method, js_name = fill)]
    pub fn fill_by_rule(this: &Context, rule: &JsValue);
    #[wasm_bindgen(method)]
    pub fn stroke(this: &Context);
    #[wasm_bindgen(method, js_name = fillRect)]
    pub fn fill_rect(this: &Context, x: f64, y: f64, width: f64, height: f64);
    #[wasm_bindgen(method, js_name = clearRect)]
    pub fn clear_rect(this: &Context, x: f64, y: f64, width: f64, height: f64);
    #[wasm_bindgen(catch, method, js_name = drawImage)]
    pub fn draw_image(this: &Context, image: &JsValue, x: i32, y: i32) -> Result<(), JsValue>;
    /// For a picture of our own, which cannot be refused. Catching costs a closure for each call.
    #[wasm_bindgen(method, js_name = drawImage)]
    pub fn draw_own_image(this: &Context, image: &JsValue, x: i32, y: i32);
    #[wasm_bindgen(catch, method, js_name = drawImage)]
    pub fn draw_image_part(
        this: &Context,
        image: &JsValue,
        source_x: f32,
        source_y: f32,
        source_width: f32,
        source_height: f32,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, js_name = putImageData)]
    pub fn put_image_data(this: &Context, data: &ImageData, x: i32, y: i32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, js_name = getImageData)]
    pub fn get_image_data(
        this: &Context,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    ) -> Result<ImageData, JsValue>;

    #[wasm_bindgen(method, js_name = createLinearGradient)]
    pub fn linear_gradient(this: &Context, x0: f32, y0: f32, x1: f32, y1: f32) -> Gradient;
    #[wasm_bindgen(method, js_name = createRadialGradient)]
    pub fn radial_gradient(
        this: &Context,
        x0: f32,
        y0: f32,
        r0: f32,
        x1: f32,
        y1: f32,
        r1: f32,
    ) -> Gradient;
    #[wasm_bindgen(catch, method, js_name = createPattern)]
    pub fn pattern(
        this: &Context,
        image: &JsValue,
        repetition: &JsValue,
    ) -> Result<JsValue, JsValue>;
}

/// What the browser threw, as an error.
#[cold]
pub fn refused(thrown: JsValue) -> Error {
    Error::Backend(describe(&thrown))
}

/// The same, for a backend that is starting.
#[cold]
pub fn unavailable(thrown: JsValue) -> Error {
    Error::Unavailable(describe(&thrown))
}
