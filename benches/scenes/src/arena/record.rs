//! Draws a fight, the simple way.

use std::f32::consts::FRAC_PI_4;

use prebake_core::{
    Align, Blend, Color, DrawList, Join, Paint, Path, SpriteRef, Stroke, TextStyle, Transform,
};

use super::{Arena, Badge, Fighter, Part};
use crate::{Art, Picture};

const INK: Color = Color::hex(0x2d2440);
const POINT: f32 = 4.0 / 3.0;

impl Arena {
    /// Adds the fight to `list`, with no ground under it.
    pub fn record(&self, art: &Art, list: &mut DrawList) {
        let mut diamond = Path::new();
        diamond.polygon([(0.0, -21.0), (42.0, 0.0), (0.0, 21.0), (-42.0, 0.0)]);
        for fighter in &self.fighters {
            list.path(&diamond, Paint::NONE)
                .stroke(Color::hex(fighter.team), Stroke::new(3.5).join(Join::Round))
                .transform(translate(fighter.at))
                .alpha(0.8)
                .tag("marks");
            shadow(fighter, art, list);
        }

        list.sorted(|order| {
            for obstacle in &self.obstacles {
                order.at(obstacle.depth, |list| {
                    list.sprite(&art[obstacle.picture], obstacle.at).tag("obstacles");
                });
            }
            for fighter in &self.fighters {
                order.at(fighter.depth, |list| figure(fighter, art, list));
            }
        });

        for puff in &self.puffs {
            list.sprite(&art[Picture::Puffs], puff.at)
                .source([puff.source[0], puff.source[1], 20.0, 20.0])
                .size(puff.size, puff.size)
                .alpha(puff.alpha)
                .tag("flames");
        }
        for spark in &self.sparks {
            let color = Color::hex(spark.color);
            list.circle(spark.at, spark.radius, color).alpha(spark.alpha).tag("explosions");
        }

        for fighter in &self.fighters {
            plate(fighter, art, list);
            fighter.badges.iter().for_each(|each| badge(each, art, list));
        }
        let style = white(art, 18.0).weight(700.0).align(Align::Center);
        for number in &self.numbers {
            let text = list.text(&number.text, number.at, &style);
            text.outline(Color::hex(0xb3203c), 2.0).alpha(number.alpha).tag("numbers");
        }
    }
}

fn shadow(fighter: &Fighter, art: &Art, list: &mut DrawList) {
    let on_the_ground = translate(fighter.at)
        * Transform::scale(1.0, -0.5)
        * Transform::rotate(-FRAC_PI_4)
        * Transform::scale(fighter.facing, 1.0);
    list.layer(on_the_ground, 0.55, |shadow| {
        part(fighter.body, art, shadow).silhouette(Color::BLACK);
        part(fighter.hat, art, shadow).silhouette(Color::BLACK);
    })
    .tag("shadows");
}

fn figure(fighter: &Fighter, art: &Art, list: &mut DrawList) {
    let standing = translate(fighter.at) * Transform::scale(fighter.facing, 1.0);
    let (mut body, mut hat) = (fighter.body, fighter.hat);
    body.rect[1] *= fighter.breath;
    body.rect[3] *= fighter.breath;
    hat.rect[1] += body.rect[1] - fighter.body.rect[1];

    part(body, art, list).transform(standing).tag("bodies");
    if fighter.flash {
        part(body, art, list).transform(standing).blend(Blend::Lighter).tag("bodies");
    }
    part(hat, art, list).transform(standing).tag("hats");

    let held = standing * Transform::translate(4.0, -36.0) * Transform::rotate(fighter.aim);
    list.group(held, |weapon| {
        weapon.sprite(&art[fighter.weapon], (-30.0, -19.0)).size(115.0, 38.0);
        for hand in [(-6.0, 5.0), (24.0, 6.0)] {
            weapon.circle(hand, 7.0, Color::hex(fighter.skin)).stroke(INK, 2.0);
        }
    })
    .tag("weapons");
}

fn plate(fighter: &Fighter, art: &Art, list: &mut DrawList) {
    list.group(translate(fighter.plate), |plate| {
        plate.rect([0.0, 0.0, 120.0, 30.0], Color::BLACK).alpha(0.6);
        plate.text(&fighter.label, (60.0, 15.0), &white(art, 11.0).align(Align::Center));
        plate.rect([4.0, 20.0, 112.0 * fighter.health, 6.0], Color::hex(fighter.team));
        plate.rect([3.5, 19.5, 113.0, 7.0], Paint::NONE).stroke(INK, 1.0);
    })
    .tag("plates");
}

fn badge(badge: &Badge, art: &Art, list: &mut DrawList) {
    let (size, style) = (badge.size, white(art, 9.0).weight(700.0));
    let shade = Color::BLACK.with_alpha(0.5);
    list.group(translate(badge.at), |group| {
        group.sprite(&art[badge.picture], (0.0, 0.0)).size(size, size);
        group.rect([0.0, size - 10.0, 16.0, 11.0], shade);
        group.rect([size - 8.0, -1.0, 9.0, 11.0], shade);
        group.text(&badge.value, (0.5, size), &style);
        group.text(&badge.turns, (size - 7.0, 9.0), &style);
    })
    .tag("badges");
}

fn part<'list>(part: Part, art: &Art, list: &'list mut DrawList) -> SpriteRef<'list> {
    let [x, y, width, height] = part.rect;
    list.sprite(&art[part.picture], (x, y)).size(width, height)
}

fn white(art: &Art, points: f32) -> TextStyle {
    TextStyle::new(&art.font, points * POINT).color(Color::WHITE)
}

fn translate([x, y]: [f32; 2]) -> Transform {
    Transform::translate(x, y)
}
