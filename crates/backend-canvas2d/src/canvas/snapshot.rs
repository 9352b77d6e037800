//! Bitmaps of canvas elements, which a browser hands over only in a later task.

use std::cell::OnceCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = createImageBitmap)]
    fn create_image_bitmap(canvas: &js::Canvas) -> Result<Promise, JsValue>;

    type Promise;
    #[wasm_bindgen(method)]
    fn then(this: &Promise, fulfilled: &JsValue, rejected: &JsValue);
}

/// None arrives while a program draws frame after frame in one task, so they must not pile up.
const MOST_AWAITED: usize = 256;

/// A bitmap whose memory goes when this does.
pub struct OwnedBitmap(pub js::Bitmap);

impl Drop for OwnedBitmap {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A bitmap on its way. If this is dropped first, the bitmap is closed as it arrives.
pub struct Snapshot(Rc<OnceCell<OwnedBitmap>>);

impl Snapshot {
    /// The bitmap, once it is here. One that the browser refuses never is.
    pub fn take(&mut self) -> Option<OwnedBitmap> {
        Rc::get_mut(&mut self.0)?.take()
    }
}

/// Asks for snapshots.
#[derive(Default)]
pub struct Snapshotter {
    /// Each snapshot on its way holds a share.
    awaited: Rc<()>,
}

impl Snapshotter {
    /// Asks for what `canvas` holds now, unless too many are awaited.
    pub fn snapshot(&self, canvas: &js::Canvas) -> Option<Snapshot> {
        if Rc::strong_count(&self.awaited) > MOST_AWAITED {
            return None;
        }
        let snapshot = Snapshot(Rc::default());
        if let Ok(promise) = create_image_bitmap(canvas) {
            let (place, share) = (snapshot.0.clone(), self.awaited.clone());
            let settle = Closure::once_into_js(move |outcome: JsValue| {
                drop(share);
                if let Ok(bitmap) = outcome.dyn_into() {
                    place.get_or_init(|| OwnedBitmap(bitmap));
                }
            });
            promise.then(&settle, &settle);
        }
        Some(snapshot)
    }
}
