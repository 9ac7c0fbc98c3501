//! What agents know of Ludo.

use std::sync::LazyLock;

use super::rules::{END, Ludo, Move, PAWNS, Position, RING, RING_FIELDS, is_at_rest, landing};
use crate::{
    ai::{
        Family, GeneLayout,
        design::Design,
        formula::{Formula, Sum, flag, weigh},
        habits::Observer,
        heuristics::Heuristics,
        patterns::Patterned,
    },
    rules::{Game, Seat, bits::Bits},
};

const DIE: u8 = 6;

#[rustfmt::skip]
static TERMS: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([0.0, 100.0], [
    Family::single("capture", "Capture", "It lands on an enemy."),
    Family::single("threaten", "Threaten an enemy", "It lands within 6 behind an enemy."),
    Family::single("escape", "Escape", "It leaves a field within 6 ahead of an enemy."),
    Family::single("end_field", "Reach the end fields", "It reaches an end field."),
    Family::single("nearness", "Get near the end", "How near to the end fields it lands."),
    Family::single("danger", "Avoid danger", "Against it: it lands within 6 ahead of an enemy."),
    Family::single("begin_field", "Avoid begin fields", "Against it: it lands on another player's begin field."),
]));

#[rustfmt::skip]
static EVENTS: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([0.0, 1.0], [
    Family::single("capture", "Capture", "It lands on an enemy."),
    Family::single("end_field", "Reach the end fields", "It reaches an end field."),
    Family::single("danger", "Land in danger", "It lands within 6 ahead of an enemy."),
    Family::single("safe", "Land out of reach", "It lands on the ring, out of every enemy's reach."),
    Family::single("come_in", "Come in", "It leaves the waiting area."),
    Family::single("plain", "A plain move", "It does none of these."),
    Family::single("sent_back", "Send itself back", "It sends itself back, which never happens on this board."),
    Family::single("star", "Hit a star", "It hits a star, of which this board has none."),
]));

#[rustfmt::skip]
static RACE: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([-1.0, 1.0], [
    Family::single("capture", "Capture", "It lands on an enemy."),
    Family::single("victim", "Capture a leader", "How far that enemy had come."),
    Family::single("end_field", "Reach the end fields", "It leaves the ring for an end field."),
    Family::single("shuffle", "Move up at the end", "It only moves up the end fields."),
    Family::single("progress", "Move the leader", "How far the pawn has come."),
    Family::single("risk", "Pawns at risk", "The pawns that the next roll is expected to cost."),
    Family::single("risked_way", "Progress at risk", "The same, by how far each has come."),
    Family::single("pursued", "Being chased", "The enemies that have yet to pass each pawn, by how far it has come."),
    Family::single("closely_pursued", "Being chased closely", "The same, for those within two rolls."),
    Family::single("chances", "Chances to capture", "The rolls that would capture next."),
    Family::single("prize", "Chances at a leader", "The same, by how far each victim has come."),
    Family::single("stalking", "Enemies ahead", "The enemies that each pawn has yet to pass."),
    Family::single("gate", "Chances to get home", "The rolls that would reach an end field next."),
    Family::single("packed", "Packed at the end", "How far up the end fields the pawns are."),
    Family::single("three_tries", "Three tries for a 6", "There will be three tries for a 6."),
    Family::single("own_begin", "Stay on its begin field", "A pawn stays on its own begin field."),
]));

static FORMULAS: [Formula<Ludo>; 3] = [
    Formula {
        design: Design::of_moves("terms", "round-robin", &TERMS, "The 7 published terms."),
        sum: Sum::Moves(terms),
    },
    Formula {
        design: Design::of_moves("events", "elitist", &EVENTS, "The 8 published genes."),
        sum: Sum::Moves(events),
    },
    Formula {
        design: Design::of_moves(
            "race",
            "cma",
            &RACE,
            "The risks and chances of every pawn after the move.",
        ),
        sum: Sum::Moves(race),
    },
];

fn rivals(game: &Ludo, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
    (0..game.seats()).filter(move |&other| other != seat)
}

/// What the published agents see: the enemies on the ring, by the mover's numbers.
struct Ring(u64);

impl Ring {
    fn of(game: &Ludo, position: &Position) -> Self {
        let seat = game.to_move(position);
        let fields = |other: Seat| {
            Bits(position.pawns[other] & RING)
                .map(move |field| 1 << game.renumbered(field, other, seat))
        };
        Self(rivals(game, seat).flat_map(fields).sum())
    }

    fn has_enemy(&self, field: u8, is_ahead: bool) -> bool {
        let is_near = |enemy: u8| {
            let (back, front) = if is_ahead { (field, enemy) } else { (enemy, field) };
            (1..=DIE).contains(&((front + RING_FIELDS - back) % RING_FIELDS))
        };
        (1..=RING_FIELDS).contains(&field) && Bits(self.0).any(is_near)
    }
}

fn terms(game: &Ludo, position: &Position, chosen @ (from, roll): Move, genes: &[f32]) -> f32 {
    let Some(from) = from else { return 0.0 };
    let (to, ring, seat) = (landing(from, roll), Ring::of(game, position), game.to_move(position));
    let terms = [
        game.captures(position, chosen) as f32,
        flag(ring.has_enemy(to, true)),
        flag(ring.has_enemy(from, false)),
        flag(from <= RING_FIELDS && to > RING_FIELDS),
        way(to.min(RING_FIELDS)),
        -flag(ring.has_enemy(to, false)),
        -flag(rivals(game, seat).any(|other| game.renumbered(1, other, seat) == to)),
    ];
    weigh(genes, terms)
}

fn events(game: &Ludo, position: &Position, chosen @ (from, roll): Move, genes: &[f32]) -> f32 {
    let Some(from) = from else { return 0.0 };
    let to = landing(from, roll);
    let is_in_danger = Ring::of(game, position).has_enemy(to, false);
    let events = [
        game.captures(position, chosen) > 0,
        from <= RING_FIELDS && to > RING_FIELDS,
        is_in_danger,
        to <= RING_FIELDS && !is_in_danger,
        from == 0,
        from > RING_FIELDS,
    ];
    weigh(genes, events.map(flag))
}

/// A field as a share of the ring.
fn way(field: u8) -> f32 {
    f32::from(field) / f32::from(RING_FIELDS)
}

fn race(game: &Ludo, position: &Position, chosen @ (from, roll): Move, genes: &[f32]) -> f32 {
    let Some(from) = from else { return 0.0 };
    let (seat, to, after) =
        (game.to_move(position), landing(from, roll), game.play(position, chosen));
    let own = after.pawns[seat];
    let [mut risk, mut risked_way, mut pursued, mut closely, mut chances, mut prize, mut stalking] =
        [0.0; 7];
    for (field, other) in
        Bits(own & RING).flat_map(|field| rivals(game, seat).map(move |other| (field, other)))
    {
        let (theirs, there) = (after.pawns[other], game.renumbered(field, seat, other));
        let behind = |reach: u8| {
            (theirs & ((1 << there) - (1 << there.saturating_sub(reach)))).count_ones() as f32
        };
        let waiting = (PAWNS - theirs.count_ones()) as f32;
        let tries = if is_at_rest(theirs) { 2.5 } else { 1.0 };
        // One that comes in rolls again, and must leave the begin field.
        let entering = [1.0, 1.0 / 6.0, 0.0][usize::from(there > 1) + usize::from(there > 1 + DIE)];
        let hits = behind(DIE) + tries * entering * flag(waiting > 0.0);
        (risk, risked_way) = (risk + hits, risked_way + hits * way(field));
        pursued += (behind(RING_FIELDS) + 0.5 * waiting) * way(field);
        closely += (behind(2 * DIE) - behind(DIE)) * way(field);
        for enemy in Bits(theirs & RING) {
            let gap = game.renumbered(enemy, other, seat).saturating_sub(field);
            let is_in_reach = flag((1..=DIE).contains(&gap));
            (chances, prize) = (chances + is_in_reach, prize + is_in_reach * way(enemy));
            stalking += flag(gap > 0);
        }
    }
    let victim = game.victim(position, to);
    let gates = (1..=DIE).filter(|roll| (own & RING) << roll & END & !own != 0).count();
    let terms = [
        flag(victim.is_some()),
        3.0 * victim.map_or(0.0, |(_, field)| way(field)),
        flag(from <= RING_FIELDS && to > RING_FIELDS),
        flag(from > RING_FIELDS),
        way(to.min(RING_FIELDS)),
        0.5 * risk,
        risked_way,
        0.3 * pursued,
        0.5 * closely,
        0.3 * chances,
        0.5 * prize,
        0.2 * stalking,
        0.1 * gates as f32,
        0.1 * Bits(own & END).map(|field| f32::from(field - RING_FIELDS)).sum::<f32>(),
        flag(is_at_rest(own)),
        0.5 * flag(own >> 1 & 1 == 1),
    ];
    weigh(genes, terms)
}

impl Patterned for Ludo {}

impl Heuristics for Ludo {
    fn greed(&self, position: &Position, chosen: Move) -> f32 {
        100.0 * self.captures(position, chosen) as f32 + f32::from(chosen.0.unwrap_or(0))
    }

    fn habits() -> Vec<Observer<Self>> {
        vec![Observer::captures(), Observer::danger(), Observer::appetite(), Observer::choices()]
    }

    fn formulas() -> &'static [Formula<Self>] {
        &FORMULAS
    }
}
