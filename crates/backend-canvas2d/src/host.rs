//! The browser's own pictures, as images.

use std::any::Any;
use std::sync::Arc;

use prebake_core::backend::{Content, HostImage};
use prebake_core::{Error, Image, Pixels, limits};
use wasm_bindgen::prelude::*;

use crate::canvas::{self, Sheet};
use crate::js;
use crate::kind::Kind;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = HTMLImageElement)]
    #[derive(Clone)]
    type ImageElement;
    #[wasm_bindgen(method, getter, js_name = naturalWidth)]
    fn width(this: &ImageElement) -> u32;
    #[wasm_bindgen(method, getter, js_name = naturalHeight)]
    fn height(this: &ImageElement) -> u32;
    #[wasm_bindgen(method, getter)]
    fn complete(this: &ImageElement) -> bool;
    #[wasm_bindgen(method)]
    fn decode(this: &ImageElement) -> Decoding;

    type Decoding;
    #[wasm_bindgen(method)]
    fn then(this: &Decoding, fulfilled: &JsValue, rejected: &JsValue);

    #[wasm_bindgen(js_name = HTMLVideoElement)]
    type Video;
    #[wasm_bindgen(method, getter, js_name = videoWidth)]
    fn width(this: &Video) -> u32;
    #[wasm_bindgen(method, getter, js_name = videoHeight)]
    fn height(this: &Video) -> u32;

    type VideoFrame;
    #[wasm_bindgen(method, getter, js_name = displayWidth)]
    fn width(this: &VideoFrame) -> u32;
    #[wasm_bindgen(method, getter, js_name = displayHeight)]
    fn height(this: &VideoFrame) -> u32;
}

/// An image that shows an `<img>`, an `ImageBitmap`, a canvas of either kind, a `<video>` or a
/// `VideoFrame`. The Canvas 2D backend draws it without reading its pixels, so pictures from other
/// origins work too; other backends read them once.
///
/// An `<img>` that is still loading gives a pending image, which fills in when it has loaded.
/// What is baked from a source is kept, so when a canvas or a video changes, say so with
/// `image.replace(&host_image(&source)?)`. Keep a bitmap or a frame open while it is being drawn.
pub fn host_image(source: &JsValue) -> Result<Image, Error> {
    let Some(element) = source.dyn_ref::<ImageElement>().filter(|element| !element.complete())
    else {
        return ready_image(source);
    };
    let image = Image::pending();
    let (handle, source) = (image.clone(), source.clone());
    // If the load fails, the image stays pending, and its draws are counted as such.
    let settled = Closure::once_into_js(move || {
        if let (Ok(loaded), None) = (ready_image(&source), handle.size()) {
            handle.replace(&loaded);
        }
    });
    element.decode().then(&settled, &settled);
    Ok(image)
}

fn ready_image(source: &JsValue) -> Result<Image, Error> {
    let (width, height) = size_of(source).ok_or_else(|| {
        Error::Image("it is not an <img>, ImageBitmap, canvas, <video> or VideoFrame".into())
    })?;
    if width == 0 || height == 0 {
        return Err(Error::Image("it is empty, closed, broken, or has no frame yet".into()));
    }
    limits::check_size(width, height)?;
    Ok(Content::Host(Arc::new(Picture { object: source.clone(), width, height })).into())
}

fn size_of(source: &JsValue) -> Option<(u32, u32)> {
    if let Some(element) = source.dyn_ref::<ImageElement>() {
        Some((element.width(), element.height()))
    } else if let Some(video) = source.dyn_ref::<Video>() {
        Some((video.width(), video.height()))
    } else if let Some(frame) = source.dyn_ref::<VideoFrame>() {
        Some((frame.width(), frame.height()))
    } else {
        let known = source.has_type::<js::Bitmap>()
            || source.has_type::<js::Canvas>()
            || source.has_type::<web_sys::HtmlCanvasElement>();
        // These three name their size alike.
        let sized: &js::Canvas = source.unchecked_ref();
        known.then(|| (sized.width(), sized.height()))
    }
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub object: JsValue,
    pub width: u32,
    pub height: u32,
}

impl HostImage for Picture {
    fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    fn read_pixels(&self) -> Option<Pixels> {
        let sheet = Sheet::new(self.width, self.height, Kind::OFFSCREEN).ok()?;
        sheet.painter.context.draw_image(&self.object, 0, 0).ok()?;
        canvas::read(&sheet.painter.context, self.width, self.height).ok()
    }
}

/// Whether a host image's object is a `<video>` or a `VideoFrame`.
pub(crate) fn is_video(object: &JsValue) -> bool {
    object.has_type::<Video>() || object.has_type::<VideoFrame>()
}

pub(crate) fn picture_of(image: &dyn Any) -> Result<&Picture, Error> {
    image
        .downcast_ref::<Picture>()
        .ok_or_else(|| Error::Backend("a host image was not made by `host_image`".into()))
}
