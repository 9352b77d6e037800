//! Draw each frame the simple way, and get the speed of hand-tuned code, with the same picture on
//! Canvas 2D, wgpu and the CPU.
//!
//! Record a [`DrawList`], and give it to a [`Renderer`]. That culls it, finds what repeats, and
//! either draws each thing directly or bakes it once and copies it, whichever its backend does
//! more cheaply.
//!
//! ```
//! use prebake::{Color, DrawList, Renderer, SkiaBackend, Transform};
//!
//! let mut renderer = Renderer::new(SkiaBackend::new(320, 200)?);
//! let mut list = DrawList::new();
//! for frame in 0..60 {
//!     list.reset(Color::hex(0x204060));
//!     list.group(Transform::translate(frame as f32 * 2.5, 80.0), |plate| {
//!         plate.rounded_rect([0.0, 0.0, 120.0, 30.0], 6.0, Color::BLACK).alpha(0.6);
//!         plate.circle((15.0, 15.0), 9.5, Color::hex(0xff8000));
//!     });
//!     let stats = renderer.render(&list)?;
//!     assert_eq!(stats.skipped.total(), 0);
//! }
//! let picture = renderer.backend().pixels()?;
//! assert_eq!(picture.get(0, 0), Some([0x20, 0x40, 0x60, 255]));
//! # Ok::<(), prebake::Error>(())
//! ```
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `skia` | yes | `SkiaBackend`, on the CPU |
//! | `threads` | yes | large CPU frames drawn on all cores |
//! | `tiny-skia` | | `TinySkiaBackend`, which has tiny-skia draw on a `Pixmap`; and `From` for its types |
//! | `wgpu` | | `WgpuBackend`: Vulkan, Metal, Direct3D 12, WebGPU and WebGL2 |
//! | `canvas2d` | | `Canvas2dBackend`, on wasm |
//! | `text` | yes | fonts from bytes, shaping, and a built-in font |
//! | `woff2` | | WOFF and WOFF2 fonts |
//! | `png` | yes | PNG files, read and written |
//! | `jpeg`, `webp`, `gif`, `bmp`, `svg` | | those files, read |
//! | `kurbo`, `glam`, `image` | | `From` or `TryFrom` for those crates' points, transforms, paths and images |
//! | `scene` | | scene files, and streams of frames in any serde format |
//! | `frames` | | the `frames` module: pacing, the interface governor, the meter and the profiler |
//! | `compare` | | measures of how two pictures differ |
//! | `serde` | | serde for cost profiles, statistics and plain enums |

#![cfg_attr(docsrs, feature(doc_cfg))]

// Every name is listed, since each is a promise. The crates behind this one have more, for each other.
#[cfg(all(feature = "canvas2d", target_arch = "wasm32"))]
pub use prebake_canvas2d::{Canvas2dBackend, host_image};
pub use prebake_core::backend::{Backend, InMemory, Readback};
#[cfg(feature = "compare")]
pub use prebake_core::compare;
pub use prebake_core::{
    Align, Background, Baseline, Blend, Buffer, Cap, ClipRef, Color, Cost, CostProfile, Decision,
    DepthOrder, DrawKind, DrawList, Drawn, Error, Explanation, FillRule, Font, Gradient, GroupRef,
    Image, Instance, Join, LayerRef, Options, Paint, Paragraph, ParticleFamily, Path, Pattern,
    Picture, Pixels, Point, Reason, Rect, Region, Renderer, Sampling, Segment, ShapeRef, Skipped,
    Snap, SpanRef, SpriteRef, Stats, Strategy, Stroke, Surface, TextMetrics, TextStyle, Transform,
    isometric_depth, limits,
};
#[cfg(feature = "frames")]
#[doc(inline)]
pub use prebake_frames as frames;
#[cfg(feature = "scene")]
pub use prebake_scene::{EncodedFrame, FrameDecoder, FrameEncoder, Scene, SceneFrame};
#[cfg(feature = "skia")]
pub use prebake_skia::SkiaBackend;
#[cfg(feature = "tiny-skia")]
pub use prebake_tiny_skia::{TinySkiaBackend, tiny_skia};
#[cfg(all(feature = "wgpu", target_arch = "wasm32"))]
pub use prebake_wgpu::Canvas as WgpuCanvas;
#[cfg(feature = "wgpu")]
pub use prebake_wgpu::{WgpuBackend, WgpuBuilder, wgpu};

/// Runs the README's program as a test.
#[cfg(all(doctest, feature = "skia", feature = "text", feature = "png"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
