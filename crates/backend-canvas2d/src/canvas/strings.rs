//! Strings kept on JavaScript's side, since handing one over costs more than most draws.

use std::cell::{OnceCell, RefCell};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = String, js_name = fromCharCode)]
    fn seven(a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8) -> JsValue;
    #[wasm_bindgen(js_namespace = String, js_name = fromCharCode)]
    fn nine(a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8, i: u8) -> JsValue;
}

macro_rules! words {
    ($($name:ident = $text:literal,)*) => {
        /// A keyword of Canvas.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($name,)* }
        const TEXTS: &[&str] = &[$($text,)*];
    };
}

words! {
    SourceOver = "source-over",
    SourceAtop = "source-atop",
    DestinationOver = "destination-over",
    DestinationIn = "destination-in",
    DestinationOut = "destination-out",
    Lighter = "lighter",
    Multiply = "multiply",
    Screen = "screen",
    ColorDodge = "color-dodge",
    Butt = "butt",
    Square = "square",
    Round = "round",
    Miter = "miter",
    Bevel = "bevel",
    EvenOdd = "evenodd",
    Repeat = "repeat",
    Center = "center",
    Low = "low",
    None = "none",
    Transparent = "transparent",
}

type ColorSlot = Option<([u8; 4], JsValue)>;
const COLOR_SLOT_BITS: u32 = 10;

thread_local! {
    static WORDS: [OnceCell<JsValue>; TEXTS.len()] = const { [const { OnceCell::new() }; _] };
    /// Each colour has one slot, and takes it from whichever had it before.
    static COLORS: RefCell<Vec<ColorSlot>> =
        RefCell::new(vec![None; 1 << COLOR_SLOT_BITS]);
}

impl Keyword {
    pub fn with<T>(self, action: impl FnOnce(&JsValue) -> T) -> T {
        let index = self as usize;
        WORDS.with(|words| action(words[index].get_or_init(|| TEXTS[index].into())))
    }
}

/// Calls `action` with the CSS for a colour with straight alpha.
pub fn css_color(rgba: [u8; 4], action: impl FnOnce(&JsValue)) {
    let index = u32::from_le_bytes(rgba).wrapping_mul(0x9e37_79b1) >> (32 - COLOR_SLOT_BITS);
    COLORS.with_borrow_mut(|colors| match &mut colors[index as usize] {
        Some((held, css)) if *held == rgba => action(css),
        slot => action(&slot.insert((rgba, spell(rgba))).1),
    });
}

/// Passing characters as numbers is quicker than having the browser decode them.
fn spell(rgba: [u8; 4]) -> JsValue {
    let digit = |value: u8| b"0123456789abcdef"[usize::from(value & 15)];
    let [r, g, b, a] = rgba.map(|channel| (digit(channel >> 4), digit(channel)));
    match rgba[3] {
        255 => seven(b'#', r.0, r.1, g.0, g.1, b.0, b.1),
        _ => nine(b'#', r.0, r.1, g.0, g.1, b.0, b.1, a.0, a.1),
    }
}
