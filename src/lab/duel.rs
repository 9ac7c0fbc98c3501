//! A series of games between two players, who swap seats on the same dice.

use std::ops::Range;

use super::{
    playout::{self, Chance, Played},
    pool::{self, Grain},
    tally::Tally,
};
use crate::{
    ai::{
        Player,
        parlour::{Lore, ParlourPlayer},
    },
    rules::{Game, MOST_SEATS, Outcome, Seat, chance::Seed},
};

/// Which of two players has each seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seating([u8; MOST_SEATS]);

impl Seating {
    /// In every other seat.
    pub fn alternate(index: u64) -> Self {
        Self(std::array::from_fn(|seat| (seat as u64 ^ index) as u8 % 2))
    }

    /// The first player in one seat, which goes round the table, and the second in all the rest.
    pub fn alone(index: u64, seats: usize) -> Self {
        Self(std::array::from_fn(|seat| u8::from(seat as u64 != index % seats as u64)))
    }

    pub fn player_in(self, seat: Seat) -> usize {
        self.0[seat].into()
    }

    /// The first that it has.
    pub fn seat_of(self, player: usize) -> Seat {
        (0..MOST_SEATS).find(|&seat| self.player_in(seat) == player).unwrap_or(0)
    }
}

/// One game of a duel.
#[derive(Debug)]
pub struct Bout<G: Game> {
    pub index: u64,
    pub seating: Seating,
    pub played: Played<G>,
}

impl<G: Game> Bout<G> {
    #[inline]
    pub fn play<P: Player<G>>(
        game: &G,
        players: [&P; 2],
        series: Seed,
        index: u64,
        watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> Self {
        Fixture::new(players, series, index).watched(game, watch)
    }

    /// Which of the two players had this seat.
    pub fn player_in(&self, seat: Seat) -> usize {
        self.seating.player_in(seat)
    }

    /// Which of the two players won.
    pub fn winner(&self) -> Option<usize> {
        match self.played.outcome {
            Outcome::Won(seat) => Some(self.player_in(seat)),
            Outcome::Drawn => None,
        }
    }
}

/// A game to be played.
pub struct Fixture<'a, P> {
    pub players: [&'a P; 2],
    pub series: Seed,
    pub index: u64,
    pub seating: Seating,
}

impl<'a, P> Fixture<'a, P> {
    /// The first player has the first seat if `index` is even.
    pub fn new(players: [&'a P; 2], series: Seed, index: u64) -> Self {
        Self { players, series, index, seating: Seating::alternate(index) }
    }

    /// In the plain simulator.
    #[inline]
    pub fn play<G: Game>(&self, game: &G) -> Bout<G>
    where
        P: Player<G>,
    {
        self.watched(game, |_, _, _| {})
    }

    #[inline]
    pub fn watched<G: Game>(
        &self,
        game: &G,
        watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> Bout<G>
    where
        P: Player<G>,
    {
        let Self { players, series, index, seating } = *self;
        let seats = seating.0.map(|player| players[usize::from(player)]);
        Bout {
            index,
            seating,
            played: playout::play(game, seats, Chance::of_game(series, index), watch),
        }
    }
}

/// A player whose game may have a faster simulator than the plain one. It must play the same games.
pub trait Contestant<G: Game>: Player<G> + Sized {
    fn play_all(game: &G, fixtures: &[Fixture<Self>]) -> Vec<Bout<G>> {
        fixtures.iter().map(|fixture| fixture.play(game)).collect()
    }
}

impl<G: Lore> Contestant<G> for ParlourPlayer<G> {}

/// The work of playing some of a duel's games, for [`pool`].
pub fn games_between<G: Game, P: Contestant<G>>(
    game: G,
    players: [P; 2],
    series: Seed,
) -> impl Fn(Range<u64>) -> Vec<Bout<G>> {
    move |indices| {
        let fixture = |index| Fixture::new(players.each_ref(), series, index);
        P::play_all(&game, &indices.map(fixture).collect::<Vec<_>>())
    }
}

/// Plays a whole duel in the pool.
pub async fn duel<G: Game, P: Contestant<G>>(
    game: G,
    players: [P; 2],
    series: Seed,
    games: u64,
) -> Tally {
    let mut tally = Tally::default();
    let grain = Grain::BATCHED.for_players(&players);
    let work = games_between(game, players, series);
    pool::for_each(0..games, grain, work, |bout| tally.add(&bout)).await;
    tally
}

/// The two members of the `index`th of all pairs: (0, 1), (0, 2), (1, 2), (0, 3) and so on.
pub fn nth_pair(index: u64) -> [usize; 2] {
    let later = (8 * index + 1).isqrt().div_ceil(2);
    [(index - later * (later - 1) / 2) as usize, later as usize]
}

pub fn pair_count(members: usize) -> u64 {
    members as u64 * (members as u64).saturating_sub(1) / 2
}

#[cfg(test)]
mod tests {
    use bevy_tasks::block_on;

    use super::*;
    use crate::{
        ai::{AgentFile, ur::UrPlayer},
        rules::ur::Ur,
        store::document::Document,
        testing::{reference, reference_rows},
    };

    #[test]
    fn win_rates_agree_with_the_reference() {
        let player = |name: &str| match name {
            "random" => UrPlayer::Random,
            "greedy" => UrPlayer::Greedy,
            _ => AgentFile::parse(&reference("sample.agent.ron")).unwrap().mind.player(),
        };
        for [rules, agent, v_random, v_greedy, _, _] in reference_rows("strength.tsv") {
            for (opponent, expected) in [("random", v_random), ("greedy", v_greedy)] {
                let players = [player(&agent), player(opponent)];
                let tally = block_on(duel(rules.parse::<Ur>().unwrap(), players, Seed(1), 100_000));
                // The reference is good to 0.005, and these games to 0.003.
                let error = tally.win_rate() - expected.parse::<f64>().unwrap();
                assert!(
                    error.abs() < 0.006,
                    "{rules}: {agent} against {opponent} is off by {error}"
                );
            }
        }
    }

    #[test]
    fn the_games_of_a_pair_have_the_same_dice_whoever_plays() {
        let rolls = |players, index| {
            let mut rolls = Vec::new();
            Bout::play(&Ur::default(), players, Seed(5), index, |_, roll, _| rolls.push(roll));
            rolls[..60].to_vec()
        };
        let (random, greedy) = (&UrPlayer::Random, &UrPlayer::Greedy);
        assert_eq!(rolls([random, greedy], 2), rolls([random, greedy], 3));
        assert_eq!(rolls([random, greedy], 2), rolls([greedy, greedy], 2));
        assert_ne!(rolls([random, greedy], 2), rolls([random, greedy], 1));
    }

    #[test]
    fn pairs_are_numbered_without_gaps() {
        let expected: Vec<_> = (0..200).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        assert_eq!((0..pair_count(200)).map(nth_pair).collect::<Vec<_>>(), expected);
        assert_eq!(nth_pair(pair_count(100_000) - 1), [99_998, 99_999]);
    }
}
