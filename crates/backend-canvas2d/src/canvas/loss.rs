//! Notices a lost context, even one that is restored before the next frame.

use wasm_bindgen::prelude::*;

use crate::js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Array)]
    type Events;
    #[wasm_bindgen(constructor, js_class = "Array")]
    fn new() -> Events;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Events) -> u32;
    #[wasm_bindgen(method, setter)]
    fn set_length(this: &Events, length: u32);
    #[wasm_bindgen(method, getter)]
    fn push(this: &Events) -> Method;

    type Method;
    #[wasm_bindgen(method)]
    fn bind(this: &Method, receiver: &Events) -> JsValue;
}

/// What is drawn between the two is lost as well.
const EVENTS: [&str; 2] = ["contextlost", "contextrestored"];

/// The listener is an array's `push`. Unlike a Rust closure, it can safely outlive its owner.
pub struct LossWatch {
    events: Events,
    listener: JsValue,
}

impl LossWatch {
    pub fn new() -> Self {
        let events = Events::new();
        Self { listener: events.push().bind(&events), events }
    }

    pub fn watch(&self, canvas: &js::Canvas) {
        EVENTS.iter().for_each(|event| canvas.add_event_listener(event, &self.listener));
    }

    pub fn leave(&self, canvas: &js::Canvas) {
        EVENTS.iter().for_each(|event| canvas.remove_event_listener(event, &self.listener));
    }

    /// Whether a watched canvas has lost its pixels since this was last asked.
    pub fn take(&self) -> bool {
        let lost = self.events.length() > 0;
        if lost {
            self.events.set_length(0);
        }
        lost
    }
}
