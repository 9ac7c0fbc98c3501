//! The rich genome: a move scores a weighted sum of what is true after it.

use std::{array, sync::LazyLock};

use fearless_simd::prelude::*;

use super::features::{Context, MoveFeatures, hindmost, progress, pursuers};
use crate::{
    ai::{Family, GeneLayout, Genome, Policy, Reason},
    games::ur::{
        bitwise::{BoardMasks, Turn},
        moves::{Move, Moves},
        position::Position,
        rule_set::Ur,
    },
    rules::lanes::{Lanes, Word},
};

pub static LAYOUT: LazyLock<GeneLayout> =
    LazyLock::new(|| GeneLayout::new([-1.0, 1.0], families()));

pub const SQUARES: usize = 16;
/// What a gene of 1 adds to a sum for one unit. Sums are whole numbers, and so the same in any order.
const WHOLE: f32 = (1 << 21) as f32;

/// Defines the genes after the squares. Each line has a gene's name, the amount of its feature that
/// counts as one unit, its label, its description, and the feature.
macro_rules! genes {
    (|$masks:ident, $context:ident, $after:ident| $($name:ident / $unit:literal, $label:literal, $about:literal => $measure:expr;)*) => {
        pub const GENES: usize = SQUARES + UNITS.len();
        pub const UNITS: &[i32] = &[$($unit),*];

        pub fn families() -> Vec<Family> {
            let squares = Family::series("square", 1..SQUARES as u8 + 1, "Stand on square {}", "A counter stands on this square of its route.");
            vec![squares, $(Family::single(stringify!($name), $label, $about)),*]
        }

        #[inline(always)]
        pub fn measures<W: Word>($masks: &BoardMasks, $context: &Context<W>, $after: &MoveFeatures<W>) -> [W; UNITS.len()] {
            [$($measure),*]
        }
    };
}

genes! { |masks, context, after|
    home / 1, "Come home", "Counters at home." => after.mover.home;
    home_by_enemies / 6, "Home, enemies to come", "Counters at home, times the enemies still to come." => after.mover.home * context.enemies_behind;
    last_square_by_enemies / 6, "Wait on the last square", "A counter on the last square, times the enemies still to come." => (after.mover.board >> (masks.home - 1)) * context.enemies_behind;
    again / 1, "Roll again", "It rolls again." => after.again & 1;
    capture / 1, "Capture", "It captures." => after.victim.any_bit();
    capture_progress / 6, "Capture a leader", "How far the victim had come." => after.victim;
    capture_progress_holding / 12, "Capture from the centre", "How far the victim had come, while it holds the centre rosette." => after.victim & after.holds_centre;
    furthest_when_ahead / 400, "Run when ahead", "How far the moved counter had come, times the lead." => after.from * context.lead;
    risk / 10, "Risk of capture", "The chance that the enemy's next roll can capture." => after.theirs.capture;
    risk_cost / 60, "Squares at risk", "The squares that the enemy's next roll can be expected to cost." => after.theirs.capture_gain;
    risk_cost_again / 100, "Risk, rolling again", "The squares that the enemy's next roll can be expected to cost, when it rolls again first." => after.theirs.capture_gain & after.again;
    risk_cost_when_ahead / 2400, "Risk when ahead", "The squares that the enemy's next roll can be expected to cost, times the lead." => after.theirs.capture_gain * context.lead;
    threat / 10, "Threaten a capture", "The chance that its own next roll can capture." => after.ours.capture;
    threat_gain / 80, "Threaten a leader", "The squares that its own next roll can be expected to take." => after.ours.capture_gain;
    threat_gain_again / 100, "Threat, rolling again", "The squares that its own next roll can be expected to take, when it rolls again." => after.ours.capture_gain & after.again;
    exposure / 12, "Progress exposed", "How far its counters have come that an enemy has yet to pass." => progress(after.theirs.prey);
    exposure_furthest / 16, "Leader exposed", "How far its furthest counter has come that an enemy has yet to pass." => after.theirs.prey.highest_bit();
    exposed_again / 2, "Exposed, rolling again", "How many of its counters an enemy has yet to pass, when it rolls again." => after.theirs.prey.count_bits() & after.again;
    pursuers / 5, "Being chased", "For each of its counters that can be captured, the enemies on the board behind it." => pursuers(masks, &after.mover, &after.enemy);
    prey / 16, "Enemy to chase", "How far the furthest enemy has come that it has yet to pass." => after.ours.prey.highest_bit();
    prey_again / 16, "Chase, rolling again", "How far the furthest enemy has come that it has yet to pass, when it rolls again." => after.ours.prey.highest_bit() & after.again;
    prey_near_without_centre / 2, "Chase at close range", "Enemies up to three squares ahead, while the enemy holds the centre rosette." => after.ours.near_prey.count_bits() * context.enemy_holds_centre;
    centre_by_enemies / 4, "Block from the centre", "It holds the centre rosette, times the enemies still to pass it." => after.enemies_before_centre() & after.holds_centre;
    centre_by_friends / 5, "Centre, friends behind", "It holds the centre rosette, times its own counters still to pass it." => after.friends_before_centre() & after.holds_centre;
    centre_contested / 1, "Contest the centre", "It holds the centre rosette, and any enemy has yet to pass it." => after.enemies_before_centre().any_bit() & after.holds_centre;
    centre_by_enemy_hand / 3, "Centre, enemies in hand", "It holds the centre rosette, times the counters in the enemy's hand." => after.enemy.hand & after.holds_centre;
    centre_chance / 8, "Aim at the centre", "The chance that its next roll can take the centre rosette." => after.ours.centre;
    centre_chance_again / 8, "Centre, rolling again", "The chance that its next roll can take the centre rosette, when it rolls again." => after.ours.centre & after.again;
    enemy_centre_chance / 6, "Leave the centre open", "The chance that the enemy's next roll can take the centre rosette." => after.theirs.centre;
    enemy_centre_chance_again / 6, "Centre open, roll again", "The chance that the enemy's next roll can take the centre rosette, when it rolls again first." => after.theirs.centre & after.again;
    rosette_chance / 16, "Aim at a rosette", "The chance that its next roll can reach a rosette." => after.ours.rosette;
    rosette_chance_again / 16, "Rosette, rolling again", "The chance that its next roll can reach a rosette, when it rolls again." => after.ours.rosette & after.again;
    enemy_rosette_chance / 10, "Leave a rosette open", "The chance that the enemy's next roll can reach a rosette." => after.theirs.rosette;
    choices / 48, "Keep choices", "The moves that its next roll can be expected to offer." => after.ours.choices;
    blocked / 10, "Risk having no move", "The chance that its next roll has no move." => after.ours.blocked;
    enemy_blocked / 10, "Block the enemy", "The chance that the enemy's next roll has no move." => after.theirs.blocked;
    cornered / 20, "Risk being cornered", "The chance that its next roll has no move but into danger." => after.ours.cornered;
    enemy_cornered / 16, "Corner the enemy", "The chance that the enemy's next roll has no move but into danger." => after.theirs.cornered;
    waiting_holding / 2, "Wait, with the centre", "Counters on its first four squares, while it holds the centre rosette." => after.waiting() & after.holds_centre;
    waiting_without_centre / 2, "Wait, without the centre", "Counters on its first four squares, while the enemy holds the centre rosette." => after.waiting() * context.enemy_holds_centre;
    hindmost_by_friends / 24, "Bring up the rear", "How far its last counter has come, times its counters still to come." => hindmost(masks, &after.mover) * context.friends_behind;
    enemy_hindmost_by_enemies / 16, "Enemy's rear advanced", "How far the enemy's last counter has come, times the enemies still to come." => hindmost(masks, &after.enemy) * context.enemies_behind;
}

/// A rich genome's weights, scaled to whole numbers and divided by each feature's unit.
#[derive(Clone, Debug)]
pub struct Rich {
    pub weights: [i32; GENES],
}

impl Rich {
    pub fn new(genome: &Genome) -> Self {
        let unit = |gene: usize| gene.checked_sub(SQUARES).map_or(1, |gene| UNITS[gene]);
        let weight = |gene| {
            if genome.without.has(gene) {
                0
            } else {
                (genome.genes[gene] * WHOLE) as i32 / unit(gene)
            }
        };
        Self { weights: array::from_fn(weight) }
    }

    /// What each gene adds to the sum for a move, beyond what it would for a pass.
    pub fn reasons(&self, rules: &Ur, position: &Position, candidate: Move) -> Vec<Reason> {
        let ((turn, target), masks) = (Turn::of(position, candidate), BoardMasks::of(rules));
        let context = Context::of(&masks, &turn);
        let reason = |gene: usize| {
            let mut alone = [0; GENES];
            alone[gene] = self.weights[gene];
            let [moved, still] =
                [target, 0].map(|target| sum(&masks, &context, &alone, &turn, target));
            (moved != still).then(|| Reason {
                gene: &LAYOUT.genes[gene],
                worth: (moved - still) as f32 / WHOLE,
            })
        };
        (0..GENES).filter_map(reason).collect()
    }
}

#[inline(always)]
fn sum<W: Word>(
    masks: &BoardMasks,
    context: &Context<W>,
    weights: &[W; GENES],
    turn: &Turn<W>,
    target: W,
) -> W {
    let after = MoveFeatures::after(masks, turn, target);
    let (measures, mut sum) = (measures(masks, context, &after), target.all(0));
    #[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
    for square in 0..SQUARES {
        sum = sum + (weights[square] & !(after.mover.board & 2 << square).is_empty());
    }
    for gene in 0..UNITS.len() {
        sum = sum + weights[SQUARES + gene] * measures[gene];
    }
    sum
}

impl Policy<Ur> for Rich {
    /// The move's sum less the sum for a pass.
    fn score(&self, rules: &Ur, position: &Position, _: &Moves, candidate: Move) -> f32 {
        let ((turn, target), masks) = (Turn::of(position, candidate), BoardMasks::of(rules));
        let context = Context::of(&masks, &turn);
        (sum(&masks, &context, &self.weights, &turn, target)
            - sum(&masks, &context, &self.weights, &turn, 0)) as f32
            / WHOLE
    }

    /// The sums are exact, so only equals tie.
    fn best(&self, rules: &Ur, position: &Position, mut moves: Moves) -> Option<Move> {
        if moves.len() < 2 {
            return moves.next();
        }
        let masks = BoardMasks::of(rules);
        let context = Context::of(&masks, &Turn::of(position, Move::PASS).0);
        moves.max_by_key(|&candidate| {
            let (turn, target) = Turn::of(position, candidate);
            sum(&masks, &context, &self.weights, &turn, target)
        })
    }
}

/// The choice among `moves` of the genome in each lane.
#[inline(always)]
pub fn choose_in_lanes<S: Simd>(
    masks: &BoardMasks,
    weights: &[Lanes<S>],
    turn: &Turn<Lanes<S>>,
    moves: Lanes<S>,
) -> Lanes<S> {
    let context = Context::of(masks, turn);
    let weights = weights.first_chunk().expect("there is a vector for each gene");
    highest_in_lanes(
        moves,
        #[inline(always)]
        |target| sum(masks, &context, weights, turn, target),
    )
}

/// The move in each lane that has the highest sum, and the furthest of equals.
#[inline(always)]
pub fn highest_in_lanes<S: Simd>(
    mut moves: Lanes<S>,
    sum: impl Fn(Lanes<S>) -> Lanes<S>,
) -> Lanes<S> {
    let (mut best, mut highest) = (moves.all(0), moves.all(i32::MIN));
    loop {
        let target = moves.lowest();
        let sum = sum(target);
        moves = moves ^ target;
        (best, highest) = (best.greatest(target & !highest.exceeds(sum)), highest.greatest(sum));
        if !moves.exceeds(moves.all(0)).holds_anywhere() {
            return best;
        }
    }
}
