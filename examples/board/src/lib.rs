//! A board of cards with shadows, wrapped text and curved links, which can be dragged, panned and zoomed.
//!
//! It records the whole board in every frame, and keeps no pixels and no hit regions of its own. It knows
//! nothing of windows: `examples/window` and the demo each give it their events, and draw its list.

mod card;

use card::Card;
use prebake::{Color, DrawList, Error, Options, Paint, Path, Point, Stroke, Transform};

const PAPER: Color = Color::hex(0xeef1f6);
const LINK: Color = Color::hex(0x8894ab);
const ZOOMS: (f32, f32) = (0.2, 5.0);

/// The cards, and the view of them.
pub struct Board {
    /// In painter's order.
    cards: Vec<Card>,
    /// From the board to the window.
    camera: Transform,
    /// Whether the last card is the chosen one.
    has_choice: bool,
    /// Where the pointer is in the window, while it is pressed.
    pointer: Option<Point>,
    list: DrawList,
}

impl Default for Board {
    fn default() -> Self {
        let (cards, camera) = (card::plans(), Transform::translate(30.0, 30.0));
        Self { cards, camera, has_choice: false, pointer: None, list: DrawList::new() }
    }
}

impl Board {
    /// Records the board as it stands.
    pub fn record(&mut self) -> &DrawList {
        let Self { cards, list, .. } = self;
        list.reset(PAPER);
        list.group(self.camera, |list| {
            for card in cards.iter() {
                for before in cards.iter().filter(|it| card.follows.contains(&it.title)) {
                    list.path(&link(before.exit(), card.entry()), Paint::NONE)
                        .stroke(LINK, Stroke::new(2.0));
                }
            }
            for (index, card) in cards.iter().enumerate() {
                card.record(list, self.has_choice && index + 1 == cards.len());
            }
        });
        list
    }

    /// Takes hold of the card at `point` of the window, or else of the board. `options` are the renderer's.
    pub fn press(&mut self, point: Point, options: &Options) -> Result<(), Error> {
        let found = self.record().pick(point, options)?;
        self.choose(
            found.first().and_then(|tag| self.cards.iter().position(|card| card.title == tag)),
        );
        self.pointer = Some(point);
        Ok(())
    }

    /// Moves what is held, if anything is, and says whether it did.
    pub fn drag(&mut self, to: Point) -> bool {
        let Some(from) = self.pointer else { return false };
        self.pointer = Some(to);
        self.nudge(to.x - from.x, to.y - from.y);
        true
    }

    /// Lets go.
    pub fn release(&mut self) {
        self.pointer = None;
    }

    /// Moves the chosen card, or else the board, by so much of the window.
    pub fn nudge(&mut self, right: f32, down: f32) {
        let zoom = self.zoom();
        match self.cards.last_mut().filter(|_| self.has_choice) {
            Some(Card { at, .. }) => *at = Point::new(at.x + right / zoom, at.y + down / zoom),
            None => self.camera = Transform::translate(right, down) * self.camera,
        }
    }

    /// Zooms by `factor`, and keeps what is at the point `about` there.
    pub fn zoom_by(&mut self, factor: f32, about: Point) {
        let factor = (self.zoom() * factor).clamp(ZOOMS.0, ZOOMS.1) / self.zoom();
        self.camera = Transform::translate(about.x, about.y)
            * Transform::scale(factor, factor)
            * Transform::translate(-about.x, -about.y)
            * self.camera;
    }

    /// Chooses each card in turn, or with `false` none.
    pub fn choose_next(&mut self, any: bool) {
        self.choose(any.then_some(0));
    }

    /// The title of the chosen card.
    pub fn chosen(&self) -> Option<&'static str> {
        self.cards.last().filter(|_| self.has_choice).map(|card| card.title)
    }

    fn choose(&mut self, index: Option<usize>) {
        self.has_choice = index.map(|index| self.cards[index..].rotate_left(1)).is_some();
    }

    fn zoom(&self) -> f32 {
        self.camera.0[0]
    }
}

fn link(from: Point, to: Point) -> Path {
    let (reach, mut path) = (((to.x - from.x).abs() / 2.0).max(40.0), Path::new());
    path.move_to(from).cubic_to((from.x + reach, from.y), (to.x - reach, to.y), to);
    path
}

/// Runs the program that the Rust guide starts with. A published crate could not reach that file.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;

#[cfg(test)]
mod tests {
    use super::*;

    fn under(board: &mut Board, x: f32, y: f32) -> Vec<String> {
        board.record().pick((x, y), &Options::new()).unwrap()
    }

    #[test]
    fn a_dragged_card_follows_the_pointer_at_any_zoom_and_comes_to_the_top() {
        let mut board = Board::default();
        board.zoom_by(0.5, Point::ZERO);
        let [first] = &under(&mut board, 40.0, 110.0)[..] else { panic!("not one card") };
        let [second] = &under(&mut board, 180.0, 30.0)[..] else { panic!("not one card") };
        board.press(Point::new(40.0, 110.0), &Options::new()).unwrap();
        assert!(board.drag(Point::new(180.0, 30.0)));
        board.release();
        assert_eq!(under(&mut board, 180.0, 30.0), [first.clone(), second.clone()]);
        assert!(under(&mut board, 40.0, 110.0).is_empty() && !board.drag(Point::ZERO));
    }

    #[test]
    fn dragging_the_paper_pans() {
        let mut board = Board::default();
        let before = under(&mut board, 80.0, 220.0);
        board.press(Point::new(5.0, 5.0), &Options::new()).unwrap();
        board.drag(Point::new(505.0, 405.0));
        assert!(board.chosen().is_none() && before.len() == 1);
        assert_eq!(under(&mut board, 580.0, 620.0), before);
    }
}
