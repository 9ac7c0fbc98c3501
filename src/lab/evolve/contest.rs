//! The games that decide fitness. A contest can stop and resume between any two games.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::parts::{Dice, Fitness, Seats};
use crate::{
    ai::{
        fixture::{Contestant, Fixture, GameResult, Seating},
        pool::{self, Grain},
    },
    lab::duel::{nth_pair, pair_count},
    rules::{Game, Seat, chance::Seed},
};

pub enum Schedule<P> {
    /// The entrants pair off in this order. An odd one out plays the first entrant, and that game
    /// counts only for the odd one.
    Partners(Vec<usize>),
    AllPairs,
    /// Each entrant plays the `picked` rivals, who get no fitness from it.
    Against {
        rivals: Arc<[P]>,
        picked: Vec<usize>,
        /// Where the entrant sits alone against its rival. With `None` the two alternate seats.
        alone: Option<Seats>,
        dice: Dice,
    },
    /// Each entrant keeps to one seat, and plays the rivals that are listed for it.
    Seated {
        seats: Vec<Seat>,
        rivals: [Vec<P>; 2],
        dice: Dice,
    },
}

/// All the games of a contest, by number.
pub struct Contest<G, P> {
    pub game: G,
    pub entrants: Vec<P>,
    pub schedule: Schedule<P>,
    /// The number of games for each pair that meets.
    pub games: u64,
    pub fitness: Fitness,
    pub seed: Seed,
}

impl Seats {
    /// Seats the fixture's first player alone, with the second player in every other seat.
    pub fn for_one<P>(self, fixture: Fixture<P>, seats: usize) -> Fixture<P> {
        match self {
            Self::Each => Fixture { seating: Seating::alone(fixture.index, seats), ..fixture },
            // Doubles the index, because games 2n and 2n + 1 have the same dice.
            Self::First => {
                Fixture { index: 2 * fixture.index, seating: Seating::alone(0, seats), ..fixture }
            }
        }
    }
}

impl Fitness {
    /// What a game was worth to one of its two players.
    pub fn of<G: Game>(self, game: &G, result: &GameResult<G>, player: usize) -> f64 {
        match self {
            Self::Wins => {
                result.winner().map_or(0.5, |winner| f64::from(u8::from(winner == player)))
            }
            Self::Margin => {
                let seat = result.seating.seat_of(player);
                f64::from(game.margin(&result.played.last, seat))
                    / f64::from(result.played.rolls.max(1))
            }
        }
    }
}

/// A contest's results so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    played: u64,
    /// The sum of each entrant's scores.
    totals: Vec<f64>,
    /// The sum of every score's square, for estimating how much of the spread is luck.
    sum_of_squares: f64,
}

/// For each of a game's two players, the entrant whose fitness it counts towards.
type Stakes = [Option<usize>; 2];

impl<G: Game, P: Contestant<G>> Contest<G, P> {
    fn opponents_each(&self) -> u64 {
        match &self.schedule {
            Schedule::Partners(_) => 1,
            Schedule::AllPairs => self.entrants.len() as u64 - 1,
            Schedule::Against { picked, .. } => picked.len() as u64,
            Schedule::Seated { rivals, .. } => rivals[0].len().max(rivals[1].len()) as u64,
        }
    }

    pub fn games_each(&self) -> u64 {
        self.games * self.opponents_each()
    }

    pub fn total(&self) -> u64 {
        match &self.schedule {
            Schedule::Partners(order) => order.len().div_ceil(2) as u64 * self.games,
            Schedule::AllPairs => pair_count(self.entrants.len()) * self.games,
            _ => self.entrants.len() as u64 * self.games_each(),
        }
    }

    fn fixture(&self, number: u64) -> (Stakes, Fixture<'_, P>) {
        let mutual = |pair: [usize; 2], index| {
            Fixture::new(pair.map(|entrant| &self.entrants[entrant]), self.seed, index)
        };
        let (meeting, each) = (number / self.games, self.games_each());
        let (entrant, index) = ((number / each) as usize, number % each);
        let one_sided = |rival, dice, index| {
            let series = self.seed.branch(if dice == Dice::Shared { 0 } else { entrant as u64 });
            ([Some(entrant), None], Fixture::new([&self.entrants[entrant], rival], series, index))
        };
        match &self.schedule {
            Schedule::Partners(order) => {
                let places = [2 * meeting as usize, 2 * meeting as usize + 1];
                let index = meeting * self.games.next_multiple_of(2) + number % self.games;
                let pair = places.map(|place| order[place % order.len()]);
                (places.map(|place| order.get(place).copied()), mutual(pair, index))
            }
            Schedule::AllPairs => (nth_pair(meeting).map(Some), mutual(nth_pair(meeting), number)),
            Schedule::Against { rivals, picked, alone, dice } => {
                let (stakes, fixture) =
                    one_sided(&rivals[picked[(index / self.games) as usize]], *dice, index);
                let Some(seats) = alone else { return (stakes, fixture) };
                (stakes, seats.for_one(fixture, self.game.seats()))
            }
            Schedule::Seated { seats, rivals, dice } => {
                let seat = seats[entrant];
                let rival = &rivals[seat][(index / self.games) as usize];
                one_sided(rival, *dice, 2 * index + seat as u64)
            }
        }
    }

    /// Plays up to `most` more games, and returns how many.
    pub async fn play(self: &Arc<Self>, scores: &mut Scores, most: u64) -> u64 {
        let (contest, numbers) =
            (Arc::clone(self), scores.played..self.total().min(scores.played + most));
        let work = move |numbers: Range<u64>| {
            let (stakes, fixtures): (Vec<_>, Vec<_>) =
                numbers.map(|number| contest.fixture(number)).unzip();
            let results = P::play_all(&contest.game, &fixtures);
            let worths =
                |result| [0, 1].map(|player| contest.fitness.of(&contest.game, result, player));
            stakes.into_iter().zip(results.iter().map(worths)).collect()
        };
        let take = |(stakes, worths): (Stakes, [f64; 2])| {
            for (entrant, worth) in stakes.into_iter().zip(worths) {
                let Some(entrant) = entrant else { continue };
                scores.totals[entrant] += worth;
                scores.sum_of_squares += worth * worth;
            }
        };
        let grain = Grain::BATCHED.for_players(self.entrants.first());
        let grain = match &self.schedule {
            Schedule::Against { rivals, picked, .. } => {
                grain.for_players(picked.iter().map(|&rival| &rivals[rival]))
            }
            _ => grain,
        };
        pool::for_each(numbers.clone(), grain, work, take).await;
        scores.played = numbers.end;
        numbers.end - numbers.start
    }
}

impl Scores {
    pub fn new(entrants: usize) -> Self {
        Self { played: 0, totals: vec![0.0; entrants], sum_of_squares: 0.0 }
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn fitness(&self, games_each: u64) -> impl Iterator<Item = f64> {
        self.totals.iter().map(move |total| total / games_each as f64)
    }

    /// Whether luck alone explains at least half of the variance in the entrants' fitness.
    pub fn is_mostly_luck(&self, games_each: u64) -> bool {
        let (entrants, games) = (self.totals.len() as f64, games_each as f64);
        let mean = self.fitness(games_each).sum::<f64>() / entrants;
        let square = |fitness: f64| (fitness - mean) * (fitness - mean);
        let spread = self.fitness(games_each).map(square).sum::<f64>() / entrants;
        (self.sum_of_squares / (entrants * games) - mean * mean) / games >= spread / 2.0
    }
}
