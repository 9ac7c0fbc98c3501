//! Who plays whom, and what the games are worth.

use std::sync::Arc;

use super::Method;
use crate::{
    ai::Player,
    lab::{
        duel::{Bout, nth_pair, pair_count},
        pool,
    },
    rules::{
        Game,
        chance::{Draw, Seed},
    },
};

/// Each player's fitness, and the number of games that it took.
pub async fn contest<G: Game, P: Player<G>>(
    method: Method,
    game: &G,
    players: &Arc<[P]>,
    seed: Seed,
) -> (Vec<f64>, u64) {
    match method {
        Method::Paired => paired(game, Arc::clone(players), seed).await,
        Method::RoundRobin => round_robin(game.clone(), Arc::clone(players), seed).await,
    }
}

/// The first of those with the highest fitness.
pub fn fittest(fitness: &[f64]) -> usize {
    let better =
        |best: usize, index: usize| if fitness[index] > fitness[best] { index } else { best };
    (0..fitness.len()).fold(0, better)
}

/// One game each against a random partner, worth the winning margin a roll.
async fn paired<G: Game, P: Player<G>>(game: &G, players: Arc<[P]>, seed: Seed) -> (Vec<f64>, u64) {
    let size = players.len();
    let mut order: Vec<usize> = (0..size).collect();
    seed.branch(0).stream().shuffle(&mut order);
    let (rules, games) = (game.clone(), size.div_ceil(2) as u64);
    let bout = move |table: u64| {
        // The odd one out plays the first in the order, whose own game alone counts for it.
        let seated = [0, 1].map(|seat| order[(2 * table as usize + seat) % size]);
        (
            seated,
            Bout::unwatched(
                &rules,
                seated.map(|player| &players[player]),
                seed.branch(1),
                2 * table,
            ),
        )
    };
    let mut fitness = vec![None; size];
    let take = |(seated, Bout { played, .. }): ([usize; 2], Bout<G>)| {
        for (seat, player) in seated.into_iter().enumerate() {
            fitness[player].get_or_insert(
                f64::from(game.margin(&played.last, seat)) / f64::from(played.rolls),
            );
        }
    };
    pool::for_each(games, bout, take).await;
    (fitness.into_iter().flatten().collect(), games)
}

/// All against all from both seats, worth the share of games won.
async fn round_robin<G: Game, P: Player<G>>(
    game: G,
    players: Arc<[P]>,
    seed: Seed,
) -> (Vec<f64>, u64) {
    let size = players.len();
    let games = 2 * pair_count(size);
    let bout = move |index: u64| {
        let pair = nth_pair(index / 2);
        (pair, Bout::unwatched(&game, pair.map(|player| &players[player]), seed, index).winner())
    };
    let mut half_points = vec![0u32; size];
    let take = |(pair, winner): ([usize; 2], Option<usize>)| {
        for player in winner.map_or(pair, |winner| [pair[winner]; 2]) {
            half_points[player] += 1;
        }
    };
    pool::for_each(games, bout, take).await;
    let share = |half_points| f64::from(half_points) / (4 * (size - 1)) as f64;
    (half_points.into_iter().map(share).collect(), games)
}
