//! How things are placed, nested and moved from frame to frame.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use prebake_core::{DrawList, FillRule, Font, Image, LayerRef, Picture, Snap, Transform};

use super::Dice;
use super::draws::{self, Look};

/// What one frame's things are drawn with.
pub(super) struct Stage<'a> {
    pub frame: usize,
    pub images: &'a [Image],
    pub font: &'a Font,
    /// Whether a group may choose its own grid.
    pub snaps: bool,
    /// About how many pixels a unit is.
    pub scale: f32,
    /// By the things in them.
    pub pictures: &'a RefCell<HashMap<Vec<Vec<u8>>, Picture>>,
}

/// What a thing does over the frames.
#[derive(Clone, Copy, PartialEq)]
enum Life {
    Stays,
    Steps,
    Glides,
    Cycles,
    Fades,
    Changes,
    Blinks,
    Strays,
}

impl Stage<'_> {
    /// Blurs are a few pixels wide, since the reference takes a time that grows with their area.
    fn effects<'l>(&self, layer: LayerRef<'l>, dice: &mut Dice<'_>, look: Look) -> LayerRef<'l> {
        let (kind, color, offset) = (dice.below(7), look.color(dice), dice.point(-4.0, 6.0));
        let [blur, shadow] = [(); 2].map(|()| dice.between(0.0, 5.0) / self.scale);
        match kind {
            0..=2 => layer,
            3 => layer.blur(blur),
            4 => layer.shadow(color, shadow, offset),
            5 => layer.shadow(color, 0.0, offset),
            _ => layer.blur(blur / 2.0).glow(color, shadow),
        }
    }

    /// Draws `things` within about `room` units of the origin. A scope takes the next few as its own.
    pub fn all(&self, list: &mut DrawList, mut things: &[Vec<u8>], room: f32) {
        while let Some((first, rest)) = things.split_first() {
            let dice = &mut Dice::new(first);
            let children = dice.pick(&[0, 0, 0, 0, 0, 0, 1, 2, 3, 4]).min(rest.len());
            self.one(list, dice, &rest[..children], room);
            things = &rest[children..];
        }
    }

    fn one(&self, list: &mut DrawList, dice: &mut Dice<'_>, children: &[Vec<u8>], room: f32) {
        use Life::*;
        let life = match dice.one_in(2) {
            true => dice.pick(&[Steps, Steps, Glides, Cycles, Fades, Changes, Blinks, Strays]),
            false => Stays,
        };
        let (time, odd) = (self.frame as f32, (self.frame % 2) as f32);
        let (x, y) = dice.point(-room / 8.0, room * 0.8);
        let (x, y) = match life {
            Blinks if self.frame == 2 => return,
            Steps => (x + time * 4.0, y),
            Glides => (x + time * 0.37, y - time * 0.21),
            Strays if self.frame == 2 => (x - 90.0, y),
            _ => (x, y),
        };
        let turn = if life == Cycles { Transform::rotate(odd * 0.4) } else { Transform::IDENTITY };
        let place = Transform::translate(x, y) * turn * distortion(dice);
        let mut look = Look::new(dice);
        look.alpha *= if life == Fades { time / 4.0 } else { 1.0 };
        look.changed = life == Changes && self.frame >= 3;
        if children.is_empty() {
            draws::draw(self, list, dice, place, look);
        } else {
            self.scope(list, dice, children, place, look);
        }
    }

    fn scope(
        &self,
        list: &mut DrawList,
        dice: &mut Dice<'_>,
        children: &[Vec<u8>],
        place: Transform,
        look: Look,
    ) {
        let content = |list: &mut DrawList| self.all(list, children, 10.0);
        let snap = dice.pick(&[
            None,
            None,
            Some(Snap::Off),
            Some(Snap::Quarter),
            Some(Snap::Pixel),
            Some(Snap::Rigid),
        ]);
        let snap = snap.filter(|_| self.snaps);
        match dice.below(11) {
            0..=2 => {
                let group = list.group(place, content);
                snap.map(|snap| group.snap(snap));
            }
            3..=5 => {
                let is_card = dice.one_in(5);
                let card = |list: &mut DrawList| {
                    list.rounded_rect(
                        [-6.0, -5.0, 34.0, 30.0],
                        dice.pick(&[0.0, 3.0, 9.0]),
                        look.color(dice),
                    );
                    content(list);
                };
                let layer = match is_card {
                    true => list.layer(place, look.alpha, card),
                    false => list.layer(place, look.alpha, content),
                };
                let layer =
                    self.effects(draws::recolor!(layer.blend(look.blend), dice, look), dice, look);
                snap.map(|snap| layer.snap(snap));
            }
            6 => {
                let ((x, y), (width, height)) = (dice.point(-4.0, 4.0), dice.point(4.0, 20.0));
                list.group(place, |list| _ = list.clip_rect([x, y, width, height], content));
            }
            7 => {
                let rule = dice.pick(&[FillRule::NonZero, FillRule::EvenOdd]);
                let path = draws::path(dice);
                list.group(place, |list| _ = list.clip_path(&path, content).fill_rule(rule));
            }
            8 | 9 => {
                // It is the same picture in every frame, so its things do not move.
                let known = self.pictures.borrow().get(children).cloned();
                let record = || {
                    Picture::record(|list| Stage { frame: 0, ..*self }.all(list, children, 40.0))
                        .ok()
                };
                if let Some(picture) = known.or_else(record) {
                    let group = list.picture(&picture, place);
                    snap.map(|snap| group.snap(snap));
                    self.pictures.borrow_mut().insert(children.to_vec(), picture);
                }
            }
            _ => {
                let depths = [(); 4].map(|()| (dice.below(4) + self.frame / 3) % 3);
                list.group(place, |list| {
                    list.sorted(|order| {
                        for (child, depth) in children.chunks(1).zip(depths) {
                            order.at(depth as f32, |list| self.all(list, child, 10.0));
                        }
                    });
                });
            }
        }
    }
}

fn distortion(dice: &mut Dice<'_>) -> Transform {
    let (kind, a, b) = (dice.below(14), dice.between(0.0, 1.0), dice.between(0.0, 1.0));
    match kind {
        0..=6 => Transform::IDENTITY,
        7 => Transform::scale(-1.0, 1.0),
        8 => Transform::scale(0.3 + a * 1.5, 0.3 + a * 1.5),
        9 => Transform::scale(0.3 + a * 1.5, -0.3 - b * 1.5),
        10 => Transform::rotate(a * 6.0),
        11 => Transform::rotate(FRAC_PI_2 * (a * 3.0).ceil()),
        12 => Transform::shear(a - 0.5, b - 0.5),
        _ => Transform::rotate(a * 6.0) * Transform::scale(-1.0, 0.5 + b),
    }
}
