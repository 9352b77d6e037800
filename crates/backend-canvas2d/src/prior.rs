//! What the browser's name suggests, for want of a measurement.

use prebake_core::CostProfile;
use prebake_core::limits::MAX_SIDE;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = userAgent)]
    static USER_AGENT: Option<String>;
}

pub struct Prior {
    pub profile: CostProfile,
    pub max_texture_side: u32,
    /// Whether a canvas element is the quicker kind to start drawing on, when the CPU does that.
    pub prefers_elements: bool,
    /// Whether `drawImage` filters an image that it shrinks, even with smoothing off.
    pub filters_when_shrinking: bool,
    /// A canvas with a shorter side is never given the GPU.
    pub least_accelerated_side: u32,
    /// Whether it takes a canvas off the GPU for being sent new pixels in every frame.
    pub demotes_for_uploads: bool,
    /// Whether a canvas on the GPU may have the CPU draw some of its shapes, so that its pixels prove nothing.
    pub falls_back_to_software: bool,
}

impl Prior {
    pub fn of_this_browser() -> Self {
        USER_AGENT.with(|agent| {
            let names = |name: &str| {
                let agent = agent.as_deref().unwrap_or_default().as_bytes();
                agent.windows(name.len()).any(|part| part == name.as_bytes())
            };
            let firefox = names("Firefox/");
            Self {
                // Firefox draws small canvases, and any that misses its caches often, on the CPU.
                profile: if firefox { CostProfile::PIXEL_BOUND } else { CostProfile::CALL_BOUND },
                max_texture_side: if names("like Mac OS X") { 4096 } else { MAX_SIDE },
                // Firefox takes 0.3 ms over the memory of each `OffscreenCanvas`, however small.
                prefers_elements: firefox && crate::js::create_element("canvas").is_ok(),
                filters_when_shrinking: firefox,
                least_accelerated_side: if firefox { 128 } else { 0 },
                demotes_for_uploads: firefox,
                falls_back_to_software: !names("Chrome/"),
            }
        })
    }
}
