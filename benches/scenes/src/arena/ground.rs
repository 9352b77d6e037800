//! The island: painted once on a surface, where it then collects scorch marks.

use prebake_core::{
    Background, Blend, Color, DrawList, Error, Gradient, Join, Paint, Path, Pattern, Stroke,
    Surface, Transform,
};

use super::Arena;
use super::board::{Cell, LAST};
use crate::{Art, HEIGHT, Picture, WIDTH};

/// The marks that are kept for a repaint.
const MARKS: usize = 64;

/// What lies under an [`Arena`]. Use one for each renderer.
#[derive(Debug)]
pub struct Ground {
    surface: Surface,
    marks: Vec<[f32; 2]>,
    /// The craters of the last frame, which have their marks.
    craters: Vec<[f32; 2]>,
    painted: bool,
}

impl Ground {
    /// A ground that its first frame paints.
    pub fn new() -> Result<Self, Error> {
        let surface = Surface::new(WIDTH, HEIGHT)?;
        Ok(Self { surface, marks: Vec::new(), craters: Vec::new(), painted: false })
    }

    /// The surface, to ask a renderer whether it still has it.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Makes the next frame paint it anew, with its latest marks.
    pub fn repaint(&mut self) {
        self.painted = false;
    }

    /// Adds the ground to `list`, with a mark for each explosion that is new in `arena`.
    pub fn record(&mut self, arena: &Arena, art: &Art, list: &mut DrawList) {
        if !std::mem::replace(&mut self.painted, true) {
            list.paint(&self.surface, Color::TRANSPARENT, |ground| {
                island(art, ground);
                self.marks.iter().for_each(|&at| scorch(at, ground));
            });
        }
        for &at in arena.craters.iter().filter(|at| !self.craters.contains(at)) {
            list.paint(&self.surface, Background::Keep, |ground| scorch(at, ground));
            self.marks.push(at);
        }
        self.marks.drain(..self.marks.len().saturating_sub(MARKS));
        self.craters.clone_from(&arena.craters);
        list.sprite(self.surface.image(), (0.0, 0.0)).tag("ground");
    }
}

fn island(art: &Art, list: &mut DrawList) {
    let texture = |picture| Pattern::new(&art[picture]);
    let (screen, coast) = ([0.0, 0.0, WIDTH as f32, HEIGHT as f32], coast());
    let round = |width| Stroke::new(width).join(Join::Round);

    list.rect(screen, &texture(Picture::Water));
    for (width, color) in [(130.0, 0x6fdbe6), (64.0, 0x9ff0ec), (16.0, 0xffffff)] {
        let shallows = list.path(&coast, Paint::NONE).stroke(Color::hex(color), round(width));
        shallows.transform(Transform::translate(0.0, 24.0)).alpha(0.45);
    }
    for (drop, color) in [(24.0, 0x6e4a3c), (16.0, 0x96643f), (6.0, 0x5c9c4a)] {
        list.path(&coast, Color::hex(color)).transform(Transform::translate(0.0, drop));
    }
    list.path(&coast, &texture(Picture::Grass));

    let within = |cell: Cell, center: Cell, radius: f32| {
        let wobble = 1.0 + 0.18 * libm::sinf((cell.0 * 3 + cell.1 * 2) as f32 * 0.4);
        libm::hypotf((cell.0 - center.0) as f32, (cell.1 - center.1) as f32) < radius * wobble
    };
    let beach = |cell| within(cell, Cell(2, 31), 9.5) || within(cell, Cell(31, 4), 8.0);
    let plaza = |Cell(x, y)| (x - 17).abs() + (y - 17).abs() <= 8;
    list.path(&cells(beach), &texture(Picture::Sand));
    list.path(&cells(plaza), &texture(Picture::Stone));
    list.path(&cells(|cell| cell.1 % 2 == 1), Color::hex(0x1c4a40)).alpha(0.07);

    let dusk = Color::hex(0x14285a);
    let vignette = Gradient::radial((WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0), 600.0, 1200.0);
    list.rect(screen, &vignette.stop(0.0, dusk.with_alpha(0.0)).stop(1.0, dusk.with_alpha(0.4)));
}

fn scorch([x, y]: [f32; 2], list: &mut DrawList) {
    let soot = Color::hex(0x3a2a28);
    let fading = Gradient::radial((0.0, 0.0), 12.0, 70.0);
    list.circle((0.0, 0.0), 70.0, &fading.stop(0.0, soot).stop(1.0, soot.with_alpha(0.0)))
        .transform(Transform::translate(x, y) * Transform::scale(1.0, 0.5))
        .blend(Blend::SourceAtop)
        .alpha(0.55);
}

/// The chosen cells as one path, so that no seam shows between them.
fn cells(chosen: impl Fn(Cell) -> bool) -> Path {
    let mut path = Path::new();
    for cell in Cell::all().filter(|&cell| chosen(cell)) {
        path.polygon([(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| cell.moved(x, y).position()));
    }
    path
}

/// The outline of all the cells, clockwise.
fn coast() -> Path {
    let out = |step: i32| 1 - step % 2;
    let top = (0..=LAST).map(|step| Cell(step, -out(step)));
    let right = (0..=LAST).map(|step| Cell(LAST + out(step), step));
    let bottom = (0..=LAST).map(|step| Cell(LAST - step, LAST + out(step)));
    let left = (0..=LAST).map(|step| Cell(-out(step), LAST - step));
    let mut path = Path::new();
    path.polygon(top.chain(right).chain(bottom).chain(left).map(Cell::position));
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_has_613_cells() {
        assert_eq!(Cell::all().count(), 613);
    }
}
