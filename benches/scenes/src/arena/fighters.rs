//! What each fighter is doing. In every turn it walks, attacks and is hit, each in its own phase.

use std::f32::consts::TAU;

use super::board::Route;
use super::{Arena, Badge, Fighter, Number, Part};
use crate::Picture::{self, *};
use crate::Random;

// In frames, from the start of a turn.
const TURN: f32 = 240.0;
const WALK_LASTS: f32 = 36.0;
const ATTACK: f32 = 70.0;
const SWING_LASTS: f32 = 1.0;
const HIT: f32 = 150.0;
const FLASH_LASTS: f32 = 5.0;
const COUNTDOWN_LASTS: f32 = 20.0;
const NUMBER_LASTS: f32 = 60.0;
const BREATH_LASTS: f32 = 107.0;

/// Each body, with the colour of its hands.
const BODIES: [(Picture, u32); 6] = [
    (Fox, 0xf58a3c),
    (Frog, 0x74cc54),
    (Owl, 0x9a7be0),
    (Axolotl, 0xffb3c7),
    (Raccoon, 0xa3abc2),
    (Panda, 0x5a5070),
];
/// Each hat, with its height when it is 120 wide.
const HATS: [(Picture, f32); 6] = [
    (PirateHat, 60.0),
    (StrawHat, 56.0),
    (WizardHat, 80.0),
    (Crown, 60.0),
    (VikingHat, 66.0),
    (Toadstool, 62.0),
];
const WEAPONS: [Picture; 4] = [Blunderbuss, Sword, Staff, Raygun];
const ICONS: [Picture; 8] = [Shield, Heart, Bolt, Poison, Fire, Frost, Star, Leaf];
const TEAMS: [u32; 4] = [0x3d9bff, 0xff5468, 0xffcf3d, 0xc07bff];
const NAMES: &str = "Ember Puddle Hoot Bubble Bandit Mochi Rusty Lily Sage Coral Pocket Bao Maple \
    Ribbit Dusk Ripple Smudge Tofu Ginger Moss Quill Pearl Nickel Yuzu Flint Clover Wren Minnow \
    Ash Sesame";

/// Adds fighter number `index`, and its damage number if it has one.
pub(super) fn add(arena: &mut Arena, index: u32, route: &Route, badges: u32, time: f32) {
    let (seed, slot) = (Random::new("fighter", index), index as usize);
    let mut random = seed.fork(u32::MAX);
    let clock = time + TURN + random.between(0.0, TURN);
    let (turn, moment) = ((clock / TURN) as u32, clock % TURN);
    let progress = |start: f32, lasts: f32| ((moment - start) / lasts).clamp(0.0, 1.0);

    let (from, to) = (route[turn as usize % 2], route[(turn as usize + 1) % 2]);
    let walked = progress(0.0, WALK_LASTS);
    let [x, y] = [0, 1].map(|axis| mix(from.position()[axis], to.position()[axis], walked));

    let aim_in = |turn: u32| seed.fork(turn).between(-0.5, 0.35);
    let full_life = random.between(1_500.0, 4_000.0).round();
    // Every sixth turn heals.
    let life_after = |turn: u32| {
        let wounds = ((turn + index) % 6) as f32 + seed.fork(turn).fork(0).between(0.0, 0.8);
        (full_life * (1.0 - 0.14 * wounds)).round()
    };
    let (before, after) = (life_after(turn - 1), life_after(turn));
    let life = mix(before, after, progress(HIT, COUNTDOWN_LASTS)).round();

    let scale = random.between(0.95, 1.05);
    let (body, skin) = BODIES[slot % 6];
    let (hat, hat_height) = HATS[(slot + slot / 6) % 6];
    let part = |picture, rect: [f32; 4]| Part { picture, rect: rect.map(|side| side * scale) };
    let plate = [x - 60.0, y - (104.0 + hat_height) * scale - 34.0];
    let name = NAMES.split(' ').cycle().nth(slot).unwrap_or_default();

    arena.fighters.push(Fighter {
        at: [x, y],
        depth: mix(from.depth(1.0), to.depth(1.0), walked),
        facing: if to.0 < from.0 { -1.0 } else { 1.0 },
        body: part(body, [-65.0, -146.0, 130.0, 152.0]),
        hat: part(hat, [-59.0, -104.0 - hat_height, 120.0, hat_height]),
        breath: 1.0 + 0.025 * libm::sinf(TAU * (time / BREATH_LASTS + random.unit())),
        flash: (HIT..HIT + FLASH_LASTS).contains(&moment),
        weapon: WEAPONS[(slot + slot / 12) % 4],
        aim: mix(aim_in(turn - 1), aim_in(turn), progress(ATTACK, SWING_LASTS)),
        skin,
        team: TEAMS[slot % 4],
        label: format!("{name} {life}"),
        health: life / full_life,
        plate,
        badges: badge_rows(&mut random, badges, turn, [x, plate[1]]),
    });

    if (HIT..HIT + NUMBER_LASTS).contains(&moment) {
        let age = progress(HIT, NUMBER_LASTS);
        arena.numbers.push(Number {
            text: format!("{:+}", after - before),
            at: [x + 62.0, y - 90.0 - 60.0 * age],
            alpha: (2.0 - 2.0 * age).min(1.0),
        });
    }
}

/// Rows of five at most, centred above `bottom`. The more there are, the smaller they get.
fn badge_rows(random: &mut Random, count: u32, turn: u32, bottom: [f32; 2]) -> Vec<Badge> {
    let size = (28.0 - random.unit() * 1.25 * count.saturating_sub(1) as f32).max(18.0);
    let (pitch, first_icon) = (size + 2.0, random.below(8));
    let badge = |index: u32| {
        let (row, in_row) = (index / 5, (count - index / 5 * 5).min(5));
        let column = (index % 5) as f32 - in_row as f32 / 2.0;
        Badge {
            picture: ICONS[(first_icon + index) as usize % 8],
            at: [bottom[0] + column * pitch + 1.0, bottom[1] - (row + 1) as f32 * pitch],
            size,
            value: (5 + random.below(95)).to_string(),
            turns: (9 - (random.below(9) + turn) % 9).to_string(),
        }
    };
    (0..count).map(badge).collect()
}

/// Exact at both ends, so that what has stopped stays put.
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from * (1.0 - share) + to * share
}
