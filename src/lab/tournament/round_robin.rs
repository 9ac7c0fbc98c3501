//! A round-robin tournament.

use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use crate::{
    agents::{Mind, Playable},
    ai::{
        fixture::{Contestant, Fixture},
        pool::{self, Grain},
    },
    games::{Rules, ur::solve::Solution, with_game},
    lab::{
        duel::{nth_pair, pair_count},
        ratings::{self, Rating},
        recording,
        tally::{Reasons, Seen, Tally},
    },
    rules::chance::Seed,
};

/// The results so far. They are all that it takes to go on.
#[derive(Serialize, Deserialize)]
pub struct Tournament {
    players: usize,
    /// The results of each pair's match, in the order of [`nth_pair`].
    duels: Vec<Tally>,
    seen: Seen,
    /// By player.
    reasons: Vec<Reasons>,
}

/// Who plays, and how much.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub rules: Rules,
    pub minds: &'a [Mind],
    pub solution: Option<&'a Solution>,
    pub seed: Seed,
    /// For each pair.
    pub games: u64,
    /// With the players' names, each game is written as a record.
    pub names: Option<&'a [String]>,
}

/// One game's file.
pub struct Record {
    pub players: [usize; 2],
    pub file_name: String,
    pub text: String,
}

/// Is shown the results after each game, and may end the play.
type Watch<'a> = &'a mut (dyn FnMut(&Tournament, Option<Record>) -> ControlFlow<()> + Send);

/// The pairs take turns to play a block of games, so that a tournament that is cut short is still fair.
#[derive(Clone, Copy)]
struct Schedule {
    pairs: u64,
    games: u64,
    block: u64,
}

impl Schedule {
    /// The pair that plays the tournament's `index`th game, and which of their games that is.
    fn at(self, index: u64) -> (u64, u64) {
        let first = index / (self.pairs * self.block) * self.block;
        let (within, block) = (index - first * self.pairs, self.block.min(self.games - first));
        (within / block, first + within % block)
    }
}

impl Tournament {
    pub fn new(players: usize) -> Self {
        let duels = vec![Tally::default(); pair_count(players) as usize];
        Self { players, duels, seen: Seen::default(), reasons: vec![Reasons::default(); players] }
    }

    /// Whether results that were read from a file can be those of so many players.
    pub fn fits(&self, players: usize) -> bool {
        (self.players, self.reasons.len(), self.duels.len() as u64)
            == (players, players, pair_count(players))
    }

    /// Plays the games that are still to come. `None` unless all the minds can play these rules. If the
    /// future is dropped, the games so far stay counted.
    pub async fn play(&mut self, field: Field<'_>, watch: Watch<'_>) -> Option<()> {
        with_game!(field.rules, game => self.play_in(game, field, watch).await)
    }

    async fn play_in<G: Playable>(
        &mut self,
        game: G,
        field: Field<'_>,
        watch: Watch<'_>,
    ) -> Option<()> {
        let Field { rules, minds, solution, seed, games, names } = field;
        let bots: Vec<_> =
            minds.iter().map(|mind| G::bot(mind, solution)).collect::<Option<_>>()?;
        let (pairs, grain) = (pair_count(self.players), Grain::BATCHED.for_players(&bots));
        let schedule = Schedule { pairs, games, block: grain.most().next_multiple_of(2) };
        let is_recorded = names.is_some();
        let work = move |indices: Range<u64>| {
            let fixture = |(pair, number)| {
                Fixture::new(nth_pair(pair).map(|player| &bots[player]), seed.branch(pair), number)
            };
            let places = indices.map(|index| schedule.at(index));
            let fixtures: Vec<_> = places.clone().map(fixture).collect();
            let pairs = places.map(|(pair, _)| pair);
            if is_recorded {
                return pairs
                    .zip(fixtures.iter().map(|fixture| recording::play(&game, fixture)))
                    .collect();
            }
            let results = Contestant::measure_all(&game, &fixtures);
            pairs.zip(results.into_iter().map(|result| (result, Vec::new()))).collect()
        };
        let rest = self.games()..pairs.saturating_mul(games).max(self.games());
        let take = |(pair, (result, turns)): (u64, (_, Vec<_>))| {
            self.seen.add(&mut self.duels[pair as usize], pair, &result);
            if let Some((player, reason)) = result.forfeit() {
                self.reasons[nth_pair(pair)[player]].add(reason);
            }
            let record = names.map(|names| {
                let players = nth_pair(pair);
                let names = players.map(|player| names[player].as_str());
                let text = recording::text(game, &result, &turns, names, seed.branch(pair));
                Record { players, file_name: recording::file_name(rules, result.index + 1), text }
            });
            watch(self, record).break_value().map_or(Ok(()), Err)
        };
        let _stopped = pool::try_for_each(rest, grain, work, take).await;
        Some(())
    }

    /// Why a player has forfeited games.
    pub fn reasons(&self, player: usize) -> &Reasons {
        &self.reasons[player]
    }

    pub fn games(&self) -> u64 {
        self.duels.iter().map(|duel| duel.games).sum()
    }

    /// The sum of each pair's distinct games; `None` where dice make repeats negligible.
    pub fn distinct(&self) -> Option<u64> {
        self.duels.iter().filter_map(|duel| duel.distinct).reduce(|sum, more| sum + more)
    }

    /// Whether every pair has met. Until then the ratings mean nothing.
    pub fn is_rated(&self) -> bool {
        self.duels.iter().all(|duel| duel.games > 0)
    }

    /// The pair with the most repeated games, and their duel.
    pub fn most_repeated(&self) -> Option<([usize; 2], Tally)> {
        let duels = (0..).map(nth_pair).zip(self.duels.iter().copied());
        duels.max_by_key(|(_, duel)| duel.games - duel.evidence())
    }

    /// The duel of two players, with `player` as its first; `None` if they have not met.
    pub fn between(&self, player: usize, rival: usize) -> Option<Tally> {
        let index = pair_count(player.max(rival)) as usize + player.min(rival);
        let mut tally = *self.duels.get(index).filter(|duel| player != rival && duel.games > 0)?;
        if player > rival {
            tally.wins.reverse();
            tally.forfeits.reverse();
        }
        Some(tally)
    }

    /// A player's mean win rate over the rivals that it has met. It is not a number if there are none.
    pub fn win_rate(&self, player: usize) -> f64 {
        let duels = (0..self.players).filter_map(|rival| self.between(player, rival));
        duels.clone().map(|duel| duel.win_rate()).sum::<f64>() / duels.count() as f64
    }

    /// The players, from the highest rating down.
    pub fn standings(&self) -> Vec<(usize, Rating)> {
        let ratings = ratings::fit(self.players, &self.duels);
        let mut standings: Vec<_> = ratings.into_iter().enumerate().collect();
        standings.sort_by(|a, b| b.1.points.total_cmp(&a.1.points));
        standings
    }

    /// Whether some players won every game against all the others. The gap between them could then be
    /// of any size.
    pub fn is_swept(&self, above: &[(usize, Rating)], below: &[(usize, Rating)]) -> bool {
        let sweeps = |player, rival| {
            self.between(player, rival).is_some_and(|duel| duel.wins[0] == duel.games)
        };
        above.iter().all(|&(player, _)| below.iter().all(|&(rival, _)| sweeps(player, rival)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schedule_has_every_game_once_and_keeps_the_pairs_level() {
        for (pairs, games, block) in [(1, 5, 2), (3, 7, 4), (6, 8, 2), (10, 3, 2_048)] {
            let mut played = vec![0; pairs as usize];
            for index in 0..pairs * games {
                let (pair, number) = Schedule { pairs, games, block }.at(index);
                assert_eq!(number, played[pair as usize]);
                played[pair as usize] += 1;
                assert!(played.iter().all(|&other| number < other + block));
            }
            assert!(played.iter().all(|&count| count == games));
        }
    }
}
