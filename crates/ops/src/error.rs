/// What can go wrong. A single bad draw is not an error: it is skipped, and counted in the
/// frame's statistics.
///
/// ```
/// # use prebake_ops::{Error, limits};
/// let refusal = limits::check_size(20_000, 100).unwrap_err();
/// assert!(matches!(refusal, Error::Limit { .. }));
/// assert_eq!(refusal.to_string(), "the width in pixels is 20000, and the limit is 16384");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a CSS colour.
    #[error("{0:?} is not a CSS colour")]
    Color(String),
    /// The text is not SVG path data.
    #[error("bad path data: {0}")]
    Path(String),
    /// The bytes are not an image, or not of the size given.
    #[error("bad image: {0}")]
    Image(String),
    /// The bytes are not a font.
    #[error("bad font: {0}")]
    Font(String),
    /// A file cannot be read or written, or its content is bad.
    #[error("{path}: {why}")]
    File {
        /// The file.
        path: String,
        /// The cause.
        why: String,
    },
    /// A scene cannot be read or captured. The text gives the place and the cause.
    #[error("{0}")]
    Scene(String),
    /// An option is out of range.
    #[error("bad option: {0}")]
    Option(String),
    /// A list's pushes and pops do not match.
    #[error("the list is unbalanced: {0}")]
    Unbalanced(&'static str),
    /// Something is past a stated limit.
    #[error("{what} is {actual}, and the limit is {limit}")]
    Limit {
        /// What was too large.
        what: &'static str,
        /// How large it was.
        actual: u64,
        /// How large it may be.
        limit: u64,
    },
    /// A backend could not start: no adapter, say, or no 2D context.
    #[error("the backend cannot start: {0}")]
    Unavailable(String),
    /// The device or context is gone and not yet back. Render the next frame as usual.
    #[error("the device or context is lost")]
    Lost,
    /// There was no memory for a texture.
    #[error("out of memory for a {width}x{height} texture")]
    OutOfMemory {
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
    },
    /// The platform refused something else.
    #[error("the backend failed: {0}")]
    Backend(String),
}

impl Error {
    /// Fails with [`Error::Limit`] if `actual` is past `limit`.
    #[doc(hidden)]
    pub fn check(what: &'static str, actual: u64, limit: u64) -> Result<(), Self> {
        if actual > limit { Err(Self::Limit { what, actual, limit }) } else { Ok(()) }
    }
}
