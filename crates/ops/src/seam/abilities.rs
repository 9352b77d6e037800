use crate::limits::MAX_SIDE;

/// What a backend can do. Core lowers whatever it cannot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    /// The longest side of a texture.
    pub max_texture_side: u32,
    /// The side of the pages that core should pack small textures into. Without it, each image
    /// and bake has a texture of its own, of exactly its size.
    pub atlas_side: Option<u32>,
    /// The most bakes and masks that core may keep at once, where each is an object of the platform's.
    pub max_kept: usize,
    /// It bears new pixels in every frame. Otherwise core makes no runs.
    pub takes_runs: bool,
    /// It runs [`Plan::puts`](super::Plan::puts). Otherwise every run is copied from a texture.
    pub takes_puts: bool,
    /// It can [read a page back](super::Backend::read_page). Otherwise runs have no stamps.
    pub reads_pages: bool,
    /// It runs [`Draw::Path`](super::Draw::Path), and never gets [`Draw::Mask`](super::Draw::Mask)
    /// or an alpha texture: text arrives as coloured pixels. Otherwise it is the reverse.
    pub draws_paths: bool,
    /// It strokes those paths too. Otherwise it gets the outline of each stroke, to fill.
    pub strokes_paths: bool,
    /// It runs [`Draw::Fill`](super::Draw::Fill), so an outline needs a mask only once it repeats. If it
    /// draws paths too, such a fill is always of one colour.
    pub fills_edges: bool,
    /// It reads a texture back to run [`Draw::Convolve`](super::Draw::Convolve), which makes that dear.
    pub reads_to_convolve: bool,
    /// How many threads it may draw on. Core traces outlines on as many.
    pub threads: usize,
    /// It keeps filtering inside a sprite's `texels`. Otherwise those are always a whole texture,
    /// and only small bakes go in pages.
    pub clamps_sources: bool,
    /// It takes [`Usage::Host`](super::Usage::Host) textures. Otherwise core reads their pixels.
    pub draws_host_images: bool,
    /// The least radius at which its circles are accurate. Smaller ones arrive as masks or pixels.
    pub smallest_circle: f32,
}

impl Abilities {
    /// Those of a backend that draws in memory.
    pub const SOFTWARE: Self = Self {
        max_texture_side: MAX_SIDE,
        atlas_side: None,
        max_kept: usize::MAX,
        takes_runs: true,
        takes_puts: false,
        reads_pages: false,
        draws_paths: false,
        strokes_paths: false,
        fills_edges: true,
        reads_to_convolve: false,
        threads: 1,
        clamps_sources: true,
        draws_host_images: false,
        smallest_circle: super::SMALLEST_CIRCLE,
    };
}
