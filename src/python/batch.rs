//! Many games that wait together for the moves of a player in Python.

use std::{hint::select_unpredictable, sync::atomic::Ordering};

use bevy_tasks::ParallelSliceMut;
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::calling::{interruptibly, value_error};
use crate::{
    agents::Playable,
    ai::{
        Bot, encoding::Encoded, evaluator::worth, network::Signals, ongoing::Ongoing, pool,
        stepwise::Stepwise,
    },
    rules::{Outcome, Seat},
};

/// Observations and masks, a row a game.
pub type Seen<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>);

pub fn observe<'py, G: Playable>(
    py: Python<'py>,
    game: G,
    games: &[&Stepwise<G>],
) -> PyResult<Seen<'py>> {
    let observations = PyArray2::zeros(py, [games.len(), game.observed()], false);
    let masks = PyArray2::zeros(py, [games.len(), game.actions()], false);
    {
        let (mut observations, mut masks) = (observations.readwrite(), masks.readwrite());
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        py.detach(|| {
            let mut inputs = Signals::new();
            let rows =
                observations.chunks_mut(game.observed()).zip(masks.chunks_mut(game.actions()));
            for (going, (observation, mask)) in games.iter().zip(rows) {
                game.observe(&going.position, Some(going.roll), &mut inputs, observation);
                mark_legal(going, mask);
            }
        });
    }
    Ok((observations, masks))
}

/// Marks the legal moves in a mask that is all false.
#[inline]
pub fn mark_legal<G: Encoded>(going: &Stepwise<G>, mask: &mut [bool]) {
    going.moves().for_each(|legal| mask[going.game.action(&going.position, legal)] = true);
}

/// 1 for a win, 0 for a draw and -1 for a loss.
pub fn reward(outcome: Outcome, seat: Seat) -> f32 {
    2.0 * worth(outcome, seat) - 1.0
}

/// The move with this number, or an error that lists those that there are.
pub fn legal_move<G: Encoded>(going: &Stepwise<G>, action: i64) -> Result<G::Move, String> {
    const MOST_LISTED: usize = 12;
    let (game, position) = (&going.game, &going.position);
    // A search that stopped at the move would stop at an unpredictable place, which is slower.
    let pick = |found, legal| {
        select_unpredictable(game.action(position, legal) as i64 == action, Some(legal), found)
    };
    let found = going.moves().fold(None, pick);
    found.ok_or_else(|| {
        let mut legal: Vec<_> = going.moves().map(|legal| game.action(position, legal)).collect();
        legal.sort_unstable();
        let more = if legal.len() > MOST_LISTED { " and more" } else { "" };
        legal.truncate(MOST_LISTED);
        format!("action {action} is not legal; the legal ones are {legal:?}{more}")
    })
}

/// Each game's move. If any action is not legal, there are none.
pub fn legal_moves<'a, G: Encoded>(
    games: impl ExactSizeIterator<Item = &'a Stepwise<G>>,
    actions: &[i64],
) -> PyResult<Vec<G::Move>> {
    if actions.len() != games.len() {
        return Err(value_error(format!(
            "expected {} actions, one for each game, not {}",
            games.len(),
            actions.len()
        )));
    }
    let legal = |(row, (going, &action))| {
        legal_move(going, action).map_err(|cause| value_error(format!("row {row}: {cause}")))
    };
    games.zip(actions).enumerate().map(legal).collect()
}

/// Plays each game on until it is over, or it is the turn of a player that has no bot. With
/// `plays_forced`, that player's only move is made for it.
pub fn advance<G: Playable>(
    py: Python,
    mut games: &mut [Ongoing<G>],
    bots: &[Option<Bot<G>>; 2],
    plays_forced: bool,
) -> PyResult<()> {
    const PIECES_A_THREAD: usize = 4;
    interruptibly(py, |stop| {
        let advance = |ongoing: &mut Ongoing<G>| {
            while let Some(player) = ongoing.mover().filter(|_| !stop.load(Ordering::Relaxed)) {
                match &bots[player] {
                    Some(bot) => ongoing.step(bot),
                    None if plays_forced && let Some(only) = ongoing.going.forced() => {
                        ongoing.going.play(only)
                    }
                    None => return,
                }
            }
        };
        let pool = pool::start(None);
        let size = games.len().div_ceil(PIECES_A_THREAD * pool.thread_num()).max(1);
        games.par_chunk_map_mut(pool, size, |_, piece| piece.iter_mut().for_each(advance));
        Ok(())
    })
}
