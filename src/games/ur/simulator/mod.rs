//! The vector simulator: a game of Ur in each 16-bit lane, and the next one there as soon as it ends.
//!
//! The two players of all the lanes move by turns, so a step needs only one of them, and a lane in
//! which the other has earned a second roll sits that step out.

mod choices;
mod games;
mod seated;
mod seats;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch, prelude::*};

use self::{
    choices::Choices,
    games::{Games, NarrowRules},
    seats::{Kind, MOST_GAMES, Seats},
};
use super::{bitwise::BoardMasks, position::Side, rule_set::Ur};
use crate::{
    ai::{
        Bot,
        fixture::{Fixture, GameResult},
        playout::Played,
    },
    rules::{Game, Outcome, chance::Chance},
};

/// The vectors under way at once. Where choices are gathered there are twice as many, so that those fill whole vectors.
const VECTORS: usize = 4;
const GAMES_A_LANE: usize = 8;
/// A lane counts its rolls in 16 bits, and so hands them over after this many steps of each player.
const ROUNDS_BETWEEN_COUNTS: u32 = if cfg!(test) { 64 } else { 1 << 14 };

pub fn play_at(level: Level, rules: &Ur, fixtures: &[Fixture<Bot<Ur>>]) -> Vec<GameResult<Ur>> {
    let is_neural = |bot: &Bot<Ur>| Kind::of(bot) == Some(Kind::Neural);
    let share_lanes = |first: &Fixture<Bot<Ur>>, second: &Fixture<Bot<Ur>>| {
        let mut sides = first.players.into_iter().zip(second.players);
        sides.all(|(a, b)| std::ptr::eq(a, b) || !is_neural(a) && !is_neural(b))
    };
    let mut batches = fixtures.chunk_by(share_lanes).map(|batch| play_batch(level, rules, batch));
    let mut results = batches.next().unwrap_or_default();
    results.extend(batches.flatten());
    results
}

fn play_batch(level: Level, rules: &Ur, fixtures: &[Fixture<Bot<Ur>>]) -> Vec<GameResult<Ur>> {
    let last = rules.start();
    let unplayed = |fixture: &Fixture<Bot<Ur>>| GameResult {
        index: fixture.index,
        seating: fixture.seating,
        played: Played { outcome: Outcome::Drawn, last, rolls: 0, captures: 0, forfeit: None },
        fingerprint: None,
    };
    let mut queue = Queue {
        rules,
        fixtures,
        results: fixtures.iter().map(unplayed).collect(),
        next: 0,
        playing: [0; MOST_GAMES],
        seats: [Seats::new(fixtures, 0), Seats::new(fixtures, 1)],
    };
    dispatch!(level, simd => play_in_lanes(simd, &mut queue));
    queue.results
}

struct Queue<'a> {
    rules: &'a Ur,
    fixtures: &'a [Fixture<'a, Bot<Ur>>],
    results: Vec<GameResult<Ur>>,
    next: usize,
    /// The fixture in each slot. The slots number the lanes of all the vectors.
    playing: [usize; MOST_GAMES],
    /// By player, not by seat.
    seats: [Seats<'a>; 2],
}

impl Queue<'_> {
    /// Starts the next fixture whose agents fit a lane. Any fixtures before it are played without SIMD.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) {
        let slot = (games.first_slot + lane) % MOST_GAMES;
        while let Some(fixture) = self.fixtures.get(self.next) {
            let seats = [fixture.seating.seat_of(0), fixture.seating.seat_of(1)];
            let seated = |player: usize| fixture.players[player].playing(self.rules, seats[player]);
            let players = [seated(0), seated(1)];
            self.playing[slot] = self.next;
            self.next += 1;
            if let (Some(first), Some(second)) =
                (self.seats[0].kind_of(players[0]), self.seats[1].kind_of(players[1]))
            {
                for (player, kind) in [(0, first), (1, second)] {
                    let seats = &mut self.seats[player];
                    seats.take(slot, kind, players[player]);
                    if kind == Kind::Classic
                        && seats.has_several_genomes
                        && let Some(weights) = seats.weights[slot].first_chunk()
                    {
                        games.genomes[player].seat(lane, weights);
                    }
                }
                let chance = Chance::of_game(fixture.series, fixture.index);
                return games.begin(lane, self.rules.counters(), [first, second], seats, chance);
            }
            self.results[self.playing[slot]] = fixture.play(self.rules);
        }
    }

    #[inline(always)]
    fn count<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) -> &mut GameResult<Ur> {
        let result = &mut self.results[self.playing[(games.first_slot + lane) % MOST_GAMES]];
        let [rolls, captures] = games.take_counts(lane);
        result.played.rolls += rolls;
        result.played.captures += captures;
        result
    }

    #[inline(always)]
    fn end<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) {
        let (result, sides) = (self.count(games, lane), games.end(lane));
        let winner = usize::from(sides[1].home > sides[0].home);
        let seat = result.seating.seat_of(winner);
        result.played.outcome = Outcome::Won(seat);
        result.played.last = sides[winner].victory_over(sides[1 - winner], Side::BOTH[seat]);
    }
}

#[inline(always)]
fn play_in_lanes<S: Simd>(simd: S, queue: &mut Queue) {
    let masks = BoardMasks::of(queue.rules);
    let (rules, lanes) = (NarrowRules::new(simd, queue.rules, &masks), S::u16s::LEN);
    let mut vectors = Vec::with_capacity(VECTORS);
    let mut choices = [Choices::new(simd), Choices::new(simd)];
    // Lanes stand empty as the last games end, which counts for less if each has played several.
    let most_vectors = |queue: &Queue| match queue.seats.iter().any(Seats::gathers_any) {
        true => 2 * VECTORS,
        false => (queue.fixtures.len() / (GAMES_A_LANE * lanes)).clamp(1, VECTORS),
    };
    while vectors.len() < most_vectors(queue) && queue.next < queue.fixtures.len() {
        let mut games = Games::new(simd, vectors.len() * lanes);
        for lane in 0..lanes {
            queue.begin(&mut games, lane);
        }
        vectors.push(games);
    }
    let mut rounds = 0u32;
    while !vectors.is_empty() {
        for (player, choices) in choices.iter_mut().enumerate() {
            step(&mut vectors, &rules, player, &queue.seats[player], choices);
        }
        rounds = (rounds + 1) % ROUNDS_BETWEEN_COUNTS;
        let mut is_any_empty = false;
        for games in &mut vectors {
            if rounds == 0 {
                for lane in 0..lanes {
                    queue.count(games, lane);
                }
            }
            let mut ended = games.ended();
            while ended != 0 {
                let lane = ended.trailing_zeros() as usize % lanes;
                queue.end(games, lane);
                queue.begin(games, lane);
                ended &= ended - 1;
            }
            is_any_empty |= games.is_empty();
        }
        if is_any_empty {
            vectors.retain(|games| !games.is_empty());
        }
    }
}

/// One roll and move of one player. Each stage is a chain of instructions that wait for each other,
/// so all the vectors go through it together.
#[inline(always)]
fn step<S: Simd>(
    vectors: &mut [Games<S>],
    rules: &NarrowRules<S>,
    player: usize,
    seats: &Seats,
    choices: &mut Choices<S>,
) {
    for games in &mut *vectors {
        games.roll(rules, player);
    }
    if seats.has(Kind::Random) {
        for games in &mut *vectors {
            games.choose_at_random(player);
        }
    }
    if seats.has(Kind::Greedy) {
        for games in &mut *vectors {
            games.choose_greedily(rules, player);
        }
    }
    if seats.has(Kind::Classic) && !seats.gathers(Kind::Classic) {
        for games in &mut *vectors {
            games.moves = games.genomes[player].choose(games, &rules.masks, player);
        }
    }
    if seats.gathers_any() {
        choices.make(vectors, &rules.masks, player, seats);
    }
    for games in vectors {
        games.play(rules, player);
    }
}
