//! Every number that decides what enters the cache, what leaves it, and how its memory is shared out.
//!
//! Content is baked once the savings that it has already missed would have paid for the bake:
//!
//! ```text
//! sightings × (direct − copy) ≥ bake
//! ```
//!
//! That is the rule for renting against buying, and it never costs more than twice what foresight would.

// Admission.

/// A copy must be cheaper by this share to be worth its memory, as prices are only estimates.
pub const LEAST_SAVING: f32 = 0.15;
/// Fading must add this share to a copy, for an alpha to earn a bake of its own.
pub const DEAR_FADE: f32 = 0.3;
/// Something of up to so many pixels is made whole, so that it stays the same while it slides in
/// and out of view.
pub const ALWAYS_WHOLE_PIXELS: u64 = 384 * 384;
/// So is anything larger, while no more than this many times what is seen of it.
pub const WHOLE_PER_SEEN: u64 = 2;

// Admission, in a program whose bakes have been repaying their cost.

/// So many bakes must have repaid, before the rest are trusted to. A few may do so by luck.
pub const FEWEST_REPAID: u32 = 8;
/// While more than this share repay, content waits for only [`SHORT_WAIT`].
pub const TRUSTED_SHARE: f32 = 0.5;
/// The share of its bake's cost that it must then have missed in savings.
pub const SHORT_WAIT: f32 = 0.25;
/// While more than this share repay, content may be baked at first sight.
pub const VENTURING_SHARE: f32 = 0.75;
/// It is, if so many more uses would repay it. Wrong guesses soon bring the share down.
pub const VENTURED_USES: f32 = 2.0;
/// The counts are halved at this many bakes, so that a change in the program soon shows.
pub const LEDGER_MEMORY: u32 = 256;

// Admission of a group whose parts have bakes of their own.

/// It must have missed this many times its cost in savings with no break: it has settled.
pub const SETTLED: f32 = 2.0;
/// Or this many in all: it is one of a few arrangements that keep coming back.
pub const RECURRING: f32 = 32.0;
/// A frame that is one span of more items than this is left to damage tracking, as one change
/// would redraw all of its bake.
pub const MANY_ITEMS: usize = 16;

// Admission of a stamp, for runs.

/// What core could draw itself waits until it has missed this share of its stamp's cost in savings.
pub const STAMP_WAIT: f32 = 0.5;
/// Or until it has been about for so many frames. It is then stamped even for no saving, so that it
/// keeps the platform's antialiasing.
pub const SETTLED_FRAMES: u32 = 8;
/// The pixels of the largest stamp, and of the largest image that is copied for runs.
pub const LARGEST_STAMP: u64 = 1 << 22;
/// The quarters of the budget that stamps may take. Bakes have what they leave.
pub const STAMP_QUARTERS: usize = 3;

// Eviction.

/// An entry used within this many frames is not given up for a new one. When more content cycles
/// than fits, the part that is cached then stays, where plain LRU would bake all of it every turn.
pub const PROTECTED_FRAMES: u32 = 30;
/// An entry unused for this many frames, a minute at 60 a second, goes even if there is room.
pub const FORGOTTEN_FRAMES: u32 = 3600;
/// Those are looked for once in this many frames, since that takes a scan of all entries.
pub const SWEEP_FRAMES: u32 = 64;
/// Making room frees one part in this many more than is needed, so that the next entries do not
/// each cause a scan.
pub const HEADROOM_PARTS: usize = 8;
/// Each round of trimming frees at least one part in this many, which bounds the rounds.
pub const TRIM_PARTS: usize = 16;
/// An empty texture waits this many frames for another use. A layer that comes and goes within a
/// second then allocates once.
pub const SPARE_FRAMES: u32 = 60;

// Memory.

/// What an entry weighs beside its pixels, which bounds how many there can be.
pub const ENTRY_BYTES: usize = 512;
/// The eighths of the budget that entries may fill. The rest is for transient slots.
pub const KEPT_EIGHTHS: usize = 7;
/// The same in atlas pages, whose gaps count against the budget too.
pub const KEPT_EIGHTHS_IN_PAGES: usize = 4;
/// Pages shrink until the budget holds this many, since a page is freed only when all of it is.
pub const FEWEST_PAGES: usize = 12;
/// They shrink no further than this side, below which hardly a bake would fit.
pub const SMALLEST_PAGE: u32 = 32;
/// A bake whose shorter side is longer would fill much of a page, and few such fit the budget.
pub const THICKEST_PAGED_BAKE: u32 = 256;
/// Transient textures and edges may reach this size, or the budget if that is more, before the plan so far is
/// run to free them. It holds four layers of 1080p.
pub const LEAST_TRANSIENT_BYTES: usize = 32 << 20;
/// An outline with more edges in view, 128 MB of them, goes through a mask, which takes them in batches.
pub const MOST_EDGES: usize = 1 << 23;
