//! A large tile map under a camera that pans and zooms.

use std::sync::LazyLock;

use libm::{cosf, sinf};
use prebake_core::{DrawList, Transform};

use crate::{Art, HEIGHT, Picture, Random, WIDTH, time};

const COLUMNS: usize = 250;
const ROWS: usize = 200;
const TILE: f32 = 32.0;

static MAP: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..COLUMNS * ROWS).map(|at| terrain(at % COLUMNS, at / COLUMNS)).collect());

/// One view of the map.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scroll {
    /// Where the map's top left corner lands.
    pub origin: [f32; 2],
    /// Pixels on screen for each of the map's.
    pub zoom: f32,
    /// Tiles in a row of the map.
    pub columns: usize,
    /// Each tile's place in the sheet, row by row.
    pub tiles: &'static [u8],
}

impl Scroll {
    pub(crate) fn at(frame: u32) -> Self {
        let time = time(frame);
        let zoom = 0.9 + 0.12 * sinf(time / 45.0);
        let x = TILE * COLUMNS as f32 * (0.5 + 0.3 * sinf(time / 410.0));
        let y = TILE * ROWS as f32 * (0.5 + 0.3 * cosf(time / 290.0 + 1.0));
        let origin = [WIDTH as f32 / 2.0 - x * zoom, HEIGHT as f32 / 2.0 - y * zoom];
        Self { origin, zoom, columns: COLUMNS, tiles: &MAP }
    }

    pub(crate) fn record(&self, art: &Art, list: &mut DrawList) {
        list.group(self.camera(), |map| self.record_tiles(art, map)).tag("map");
    }

    /// From the map's coordinates to the target's.
    pub fn camera(&self) -> Transform {
        let [x, y] = self.origin;
        Transform::translate(x, y) * Transform::scale(self.zoom, self.zoom)
    }

    /// Adds the whole map, which is the same in every frame.
    pub fn record_tiles(&self, art: &Art, map: &mut DrawList) {
        for (row, tiles) in self.tiles.chunks(self.columns).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                let source = [f32::from(tile) * TILE, 0.0, TILE, TILE];
                let at = (column as f32 * TILE, row as f32 * TILE);
                map.sprite(&art[Picture::Tiles], at).source(source);
            }
        }
    }
}

/// The sheet runs: sea, shallows, sand, grass, flowers, forest, mountain, house.
fn terrain(column: usize, row: usize) -> u8 {
    let (x, y) = (column as f32, row as f32);
    let height = sinf(x / 9.0 + 1.7 * sinf(y / 11.0))
        + cosf(y / 7.0 + 1.3 * sinf(x / 13.0))
        + 0.35 * sinf(x / 2.9 + y / 3.7);
    let band = [-1.1, -0.65, -0.35, 0.75, 1.55].partition_point(|&top| top < height);
    let meadow = match Random::new("tile", (row * COLUMNS + column) as u32).below(40) {
        0 => 7,
        1..8 => 4,
        _ => 3,
    };
    [0, 1, 2, meadow, 5, 6][band]
}
