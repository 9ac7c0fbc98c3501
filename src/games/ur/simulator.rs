//! The vector simulator: a game of Ur in each lane, and the next one there as soon as it ends.
//!
//! The two players of all the lanes move by turns, so a step needs only one of them, and a lane in
//! which the other has earned a second roll sits that step out.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    agents::lane_players::{LanePlayers, fits_a_lane},
    bitwise::{BoardMasks, SideBits, Turn},
    dice::Dice,
    position::Side,
    rule_set::Ur,
};
use crate::{
    ai::{
        Bot,
        fixture::{Fixture, GameResult},
        playout::Played,
    },
    rules::{
        Game, Outcome,
        chance::Chance,
        lanes::{Lanes, Streams, Word},
    },
};

const VECTORS: usize = 4;
const MOST_LANES: usize = 16;

pub fn play_at(level: Level, rules: &Ur, fixtures: &[Fixture<Bot<Ur>>]) -> Vec<GameResult<Ur>> {
    let unplayed = |fixture: &Fixture<Bot<Ur>>| GameResult {
        index: fixture.index,
        seating: fixture.seating,
        played: Played {
            outcome: Outcome::Drawn,
            last: rules.start(),
            rolls: 0,
            captures: 0,
            forfeit: None,
        },
        fingerprint: None,
    };
    let mut queue =
        Queue { rules, fixtures, results: fixtures.iter().map(unplayed).collect(), next: 0 };
    dispatch!(level, simd => play_in_lanes(simd, &mut queue));
    queue.results
}

struct Queue<'a> {
    rules: &'a Ur,
    fixtures: &'a [Fixture<'a, Bot<Ur>>],
    results: Vec<GameResult<Ur>>,
    next: usize,
}

impl<'a> Queue<'a> {
    /// The next fixture whose agents fit a lane. Any fixtures before it are played without SIMD.
    #[inline(always)]
    fn take(&mut self) -> Option<(usize, [&'a Bot<Ur>; 2])> {
        loop {
            let (number, fixture) = (self.next, self.fixtures.get(self.next)?);
            self.next += 1;
            let seated = |player: usize| {
                fixture.players[player].playing(self.rules, fixture.seating.seat_of(player))
            };
            let players = [seated(0), seated(1)];
            if players.into_iter().all(fits_a_lane) {
                return Some((number, players));
            }
            self.results[number] = fixture.play(self.rules);
        }
    }
}

/// The games in the lanes of one vector. Each array of two is indexed by agent, not by seat.
#[repr(C)]
struct Games<'a, S: Simd> {
    sides: [SideBits<Lanes<S>>; 2],
    /// For each agent, a mask of the lanes where it is to move. An empty lane is in neither.
    is_due: [Lanes<S>; 2],
    dice: Streams<S>,
    roll: Lanes<S>,
    /// The legal moves, and after the agent has chosen, only its move.
    moves: Lanes<S>,
    rolls: Lanes<S>,
    captures: Lanes<S>,
    /// A bit mask of the lanes that hold a game.
    occupied: u64,
    fixtures: [usize; MOST_LANES],
    players: [LanePlayers<'a, S>; 2],
}

#[inline(always)]
fn play_in_lanes<S: Simd>(simd: S, queue: &mut Queue) {
    let (masks, dice) = (BoardMasks::of(queue.rules), queue.rules.dice());
    let mut vectors = Vec::with_capacity(VECTORS);
    while vectors.len() < VECTORS && queue.next < queue.fixtures.len() {
        let mut games = Games::new(simd);
        for lane in 0..Lanes::<S>::COUNT {
            games.begin(lane, queue);
        }
        vectors.push(games);
    }
    while !vectors.is_empty() {
        step::<S, 0>(&mut vectors, &masks, dice);
        step::<S, 1>(&mut vectors, &masks, dice);
        let mut is_any_empty = false;
        for games in &mut vectors {
            let mut ended = games.occupied & !(games.is_due[0] | games.is_due[1]).to_bits();
            while ended != 0 {
                let lane = ended.trailing_zeros() as usize;
                games.end(lane, queue);
                games.begin(lane, queue);
                ended &= ended - 1;
            }
            is_any_empty |= games.occupied == 0;
        }
        if is_any_empty {
            vectors.retain(|games| games.occupied != 0);
        }
    }
}

/// One roll and move of one player. Each stage is a chain of instructions that wait for each other,
/// so all the vectors go through it together.
#[inline(always)]
fn step<S: Simd, const PLAYER: usize>(vectors: &mut [Games<S>], masks: &BoardMasks, dice: Dice) {
    let (spare_bits, rolls) = (u32::from(32 - dice.count()), dice.rolls());
    for games in &mut *vectors {
        games.roll = (games.dice.next(games.is_due[PLAYER]) >> spare_bits).look_up(rolls);
        games.moves = masks.moves(&games.turn(PLAYER)) & games.is_due[PLAYER];
    }
    for games in &mut *vectors {
        games.players[PLAYER].draw(games.moves, games.is_due[PLAYER]);
    }
    for games in &mut *vectors {
        games.moves = games.players[PLAYER].choose(masks, &games.turn(PLAYER), games.moves);
    }
    for games in vectors {
        games.play(masks, PLAYER);
    }
}

impl<'a, S: Simd> Games<'a, S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = Lanes::splat(simd, 0);
        Self {
            sides: [SideBits { board: zero, hand: zero, home: zero }; 2],
            is_due: [zero; 2],
            dice: Streams::new(simd),
            roll: zero,
            moves: zero,
            rolls: zero,
            captures: zero,
            occupied: 0,
            fixtures: [0; MOST_LANES],
            players: [LanePlayers::new(simd), LanePlayers::new(simd)],
        }
    }

    #[inline(always)]
    fn turn(&self, player: usize) -> Turn<Lanes<S>> {
        Turn { mover: self.sides[player], enemy: self.sides[1 - player], roll: self.roll }
    }

    #[inline(always)]
    fn play(&mut self, masks: &BoardMasks, player: usize) {
        let (rival, is_due) = (1 - player, self.is_due[player]);
        let after = masks.play(&self.turn(player), self.moves);
        let has_won = after.mover.home.equals(is_due.all(masks.counters));
        (self.sides[player], self.sides[rival]) = (after.mover, after.enemy);
        self.is_due[player] = after.rolls_again;
        self.is_due[rival] = self.is_due[rival] | is_due & !(after.rolls_again | has_won);
        (self.rolls, self.captures) = (self.rolls - is_due, self.captures - after.has_captured);
    }

    #[inline(always)]
    fn begin(&mut self, lane: usize, queue: &mut Queue<'a>) {
        let Some((number, players)) = queue.take() else { return };
        let fixture = &queue.fixtures[number];
        let chance = Chance::of_game(fixture.series, fixture.index);
        for (player, bits) in self.sides.iter_mut().enumerate() {
            let seat = fixture.seating.seat_of(player);
            (bits.board.0[lane], bits.home.0[lane]) = (0, 0);
            bits.hand.0[lane] = queue.rules.counters().into();
            self.is_due[player].0[lane] = -i32::from(seat == 0);
            self.players[player].seat(lane, players[player], || chance.mind(seat));
        }
        self.dice.seed(lane, chance.dice());
        (self.rolls.0[lane], self.captures.0[lane], self.fixtures[lane]) = (0, 0, number);
        self.occupied |= 1 << lane;
    }

    #[inline(always)]
    fn end(&mut self, lane: usize, queue: &mut Queue) {
        let bits = |player: usize| {
            let SideBits { board, hand, home } = &self.sides[player];
            SideBits { board: board.0[lane], hand: hand.0[lane], home: home.0[lane] }
        };
        let (number, winner) = (self.fixtures[lane], usize::from(bits(1).home > bits(0).home));
        let seat = queue.fixtures[number].seating.seat_of(winner);
        queue.results[number].played = Played {
            forfeit: None,
            outcome: Outcome::Won(seat),
            last: bits(winner).victory_over(bits(1 - winner), Side::BOTH[seat]),
            rolls: self.rolls.0[lane] as u32,
            captures: self.captures.0[lane] as u32,
        };
        self.occupied &= !(1 << lane);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        agents::library,
        ai::{Genome, Species},
        games::{
            GameName,
            ur::{
                agents::{UrPolicy, UrSpecies},
                rule_set::RuleSet,
            },
        },
        rules::chance::{Draw, Seed, Stream},
        testing::{any_rules, seeded, small_solution, ur_bot},
    };

    /// Its genes may take only a few values, and lie a hair apart, so that ties and near ties abound.
    fn any_genome(species: UrSpecies, stream: &mut Stream) -> Bot<Ur> {
        let (layout, values) = (species.layout(), [2, 3, 1 << 20][stream.below(3)]);
        let mut gene = || {
            let near = stream.below(values) as f32 / (values - 1) as f32;
            layout.value_at((near - 2e-6 * stream.below(4) as f32).abs())
        };
        let mut genome = Genome::new(layout.genes.iter().map(|_| gene()).collect());
        let rarity = [1, 3, 1_000][stream.below(3)];
        let without = layout.genes.iter().filter(|_| stream.below(rarity) == 0);
        genome.without =
            layout.select(&without.map(|gene| gene.name.clone()).collect::<Vec<_>>()).unwrap();
        species.express(&genome)
    }

    fn assert_as_plain(rules: Ur, fixtures: &[Fixture<Bot<Ur>>]) {
        let facts = |GameResult { index, played, .. }: GameResult<Ur>| {
            (index, played.outcome, played.last, played.rolls, played.captures)
        };
        let expected: Vec<_> = fixtures.iter().map(|fixture| facts(fixture.play(&rules))).collect();
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            let played: Vec<_> = play_at(level, &rules, fixtures).into_iter().map(facts).collect();
            assert_eq!(played, expected, "{level:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn every_game_is_the_plain_one_on_every_instruction_set(rules in any_rules(), seed: u64, games in 0..150usize) {
            let mut stream = Seed(seed).stream();
            let mut players: Vec<_> = library::built_in_for(GameName::Ur).iter().filter(|agent| agent.file.mind.is_policy() || agent.name == "neuro").map(|agent| ur_bot(&agent.name)).collect();
            for species in UrSpecies::ALL.repeat(4) {
                players.push(any_genome(species, &mut stream));
            }
            players.push(UrSpecies::by_seat([any_genome(UrSpecies::Rich, &mut stream), Bot::Random]));
            stream.shuffle(&mut players);
            players.truncate(1 + stream.below(players.len()));
            let fixture = |_| Fixture::new([(); 2].map(|()| &players[stream.below(players.len())]), Seed(seed), stream.below(1 << 30) as u64);
            assert_as_plain(rules, &(0..games).map(fixture).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_player_that_fits_no_lane_plays_among_those_that_do() {
        let solution = small_solution(RuleSet::Finkel);
        let (rules, players) =
            (solution.rules(), [Bot::Random, Bot::Policy(UrPolicy::Perfect(solution))]);
        let fixture = |index| {
            Fixture::new([&players[usize::from(index % 3 == 0)], &players[0]], Seed(1), index)
        };
        assert_as_plain(rules, &(0..100).map(fixture).collect::<Vec<_>>());
    }
}
